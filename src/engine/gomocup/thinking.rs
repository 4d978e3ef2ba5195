//! The commands that make the engine think.

use std::time::Duration;

use anyhow::{Context, ensure};

use super::board::cells_of;
use super::display::Display;
use super::session::Session;
use crate::base::Move;
use crate::engine::Task;
use crate::engine::balance::Goal;
use crate::engine::console::Job;
use crate::engine::swap2::{Stage, Turn};
use crate::protocol::gomocup::yixin::Notice;
use crate::protocol::gomocup::{Cell, Owner, Reply, Stone};
use crate::rules::Game;
use crate::search::{Limits, Line};

/// Managers send their commands in bursts, and pondering waits for the end of one.
const LULL: Duration = Duration::from_millis(2);

impl Session<'_> {
    /// Searches while showing `lines` lines, then plays the best move.
    pub fn play(&mut self, lines: usize) -> anyhow::Result<()> {
        let game = self.game(Owner::Own)?;
        let best = self.think(&game, None, lines)?;
        self.make_moves(&best.moves[..1])?;
        self.board_after_move = self.board.clone();
        Ok(())
    }

    /// Plays the stones that leave the score nearest `score`.
    pub fn balance(&mut self, stones: usize, score: i64) -> anyhow::Result<()> {
        let score = score.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        let game = self.game(Owner::Own)?;
        let best = self.think(&game, Some(Goal { stones, score }), 1)?;
        self.make_moves(&best.moves)
    }

    /// Answers `SWAP2BOARD`. The opener's stones stay as Black's, which a `TURN` would confirm.
    pub fn swap2(&mut self, cells: &[Cell]) -> anyhow::Result<()> {
        self.board = Some(self.board()?.with_turns(cells, Owner::Opponent)?);
        let (stage, best) = self.negotiate()?;
        match stage.turn(&best) {
            Turn::Place(stones) => self.make_moves(stones)?,
            Turn::Swap => {
                self.board = Some(self.board()?.with_turns(cells, Owner::Own)?);
                self.output.send(Reply::Swap);
            }
        }
        Ok(())
    }

    /// Answers Yixin-Board, which sets the board itself before it asks for the next move.
    pub fn swap2_step(&mut self, step: u8) -> anyhow::Result<()> {
        let board = self.board()?;
        let size = board.size();
        if step == 1 {
            *board = board.with_stones(&[])?;
        }
        let (stage, best) = self.negotiate()?;
        ensure!((stage == Stage::Open) == (step == 1), "there are no stones to choose from");
        if stage == Stage::Open {
            for (cell, number) in cells_of(&best.moves, size).into_iter().zip(1..) {
                self.output.send(Notice::Swap2Stone(number, cell));
            }
        } else {
            let takes_black = stage.turn(&best) == Turn::Swap;
            self.output.send(Notice::Swap2Choice { offer: step - 1, takes_black });
        }
        Ok(())
    }

    /// Searches the opponent's position until the next command, for what that leaves in the table.
    pub fn ponder(&mut self) -> anyhow::Result<()> {
        let is_due = self.engine.options().ponder
            && self.board.is_some()
            && self.board == self.board_after_move;
        if is_due && self.engine.has_own_thread() && self.console.stays_quiet(LULL) {
            let (game, limits) = (&self.game(Owner::Opponent)?, &Limits::default());
            self.console.supervise(
                Job::Idle,
                |control| self.engine.start_search(Task { game, limits, control }, |_, _| {}),
                drop,
            )?;
        }
        Ok(())
    }

    fn negotiate(&mut self) -> anyhow::Result<(Stage, Line)> {
        let game = self.game(Owner::Own)?;
        let stage = Stage::of(&game)?;
        Ok((stage, self.think(&game, stage.goal(), 1)?))
    }

    /// The best line, or the stones that meet `goal`.
    fn think(&mut self, game: &Game, goal: Option<Goal>, lines: usize) -> anyhow::Result<Line> {
        let mut moves = game.legal_moves();
        moves.retain(|mv| !matches!(mv, Move::Place(at) if self.blocked.contains(at)));
        ensure!(!moves.is_empty(), "every move is blocked");
        let lines = lines.clamp(1, moves.len());
        let search_moves = if self.blocked.is_empty() { Vec::new() } else { moves };
        let limits = &Limits { search_moves, ..self.limits() };
        self.get_ready(limits)?;
        let options = self.engine.options();
        let (usual_lines, shows_odds) = (options.multi_pv, options.show_wdl);
        let display = Display { size: game.setup().size(), detail: self.detail, lines, shows_odds };
        self.adjust(|options| options.multi_pv = lines)?;
        let Session { console, output, engine, .. } = self;
        let conclusion = console.supervise(
            Job::Graced,
            |control| {
                let report =
                    output.reporter(&control, move |line, progress| display.show(line, progress));
                let task = Task { game, limits, control };
                match goal {
                    Some(goal) => engine.start_balancing(task, goal, report),
                    None => engine.start_search(task, report),
                }
            },
            drop,
        );
        self.adjust(|options| options.multi_pv = usual_lines)?;
        let conclusion = conclusion?;
        self.terms.spend(conclusion.progress.elapsed);
        for shortfall in self.engine.take_shortfalls() {
            self.output.send(Reply::Message(shortfall));
        }
        conclusion.lines.into_iter().next().context("any such stones would end the game")
    }

    /// Plays the moves, ours first, and answers with them.
    fn make_moves(&mut self, moves: &[Move]) -> anyhow::Result<()> {
        let board = self.board()?;
        let cells = cells_of(moves, board.size());
        let owners = [Owner::Own, Owner::Opponent].into_iter().cycle();
        cells
            .iter()
            .zip(owners)
            .try_for_each(|(&cell, owner)| board.place(Stone { cell, owner }))?;
        self.output.send(Reply::Moves(cells));
        Ok(())
    }
}
