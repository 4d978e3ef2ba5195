//! Writes down a win that the tuned search has found, on a board of any size. Where the hero
//! threatens a line of fours, that one line answers every move that does not touch it.

use super::fours::{Board, FOE, HERO};
use super::step;
use crate::base::{Move, Side, Square};
use crate::games::mnk::solver::square_of;
use crate::games::mnk::solver::windows::Windows;
use crate::rules::Game;
use crate::solve::{Brief, Inquiry, Uncertified};

/// Steps of a proof, and the plies that they take.
type Written = Result<(String, u32), Uncertified>;

pub fn prove(
    [mover, other]: &[Windows; 2],
    hero: Side,
    inquiry: &mut Inquiry,
    brief: &Brief,
) -> Result<String, Uncertified> {
    let (game, within) = (inquiry.game, brief.within.ok_or(Uncertified::Inexpressible)?);
    let is_mover = hero == game.side_to_move();
    let board = Board::new(if is_mover { [mover, other] } else { [other, mover] });
    let mut walk = Walk { board, inquiry, brief };
    let steps = if is_mover { walk.heros_turn(game, within) } else { walk.foes_turn(game, within) };
    Ok(steps?.0)
}

struct Walk<'w, 'i, 'b> {
    board: Board,
    inquiry: &'w mut Inquiry<'i>,
    brief: &'w Brief<'b>,
}

impl Walk<'_, '_, '_> {
    fn heros_turn(&mut self, game: &Game, within: u32) -> Written {
        if let Some(line) = self.board.shortest_line(within) {
            let word = |index: usize| {
                if index + 1 == line.len() { "win" } else { ["move", "block"][index % 2] }
            };
            let steps = line.iter().enumerate().map(|(index, &at)| step(word(index), [at]));
            return Ok((steps.collect(), line.len() as u32));
        }
        let square = match self.board.squares_lacking(FOE, 1).first() {
            Some(&block) => block,
            None => {
                square_of((self.brief.oracle)(game, within)?.0).ok_or(Uncertified::Inexpressible)?
            }
        };
        self.play("move", HERO, square, game, within)
    }

    fn foes_turn(&mut self, game: &Game, within: u32) -> Written {
        match self.board.squares_lacking(HERO, 1)[..] {
            [] => {}
            [only] => return self.play("block", FOE, only, game, within),
            [a, b, ..] => return Ok((step("threat", [a]) + &step("threat", [b]) + "end\n", 2)),
        }
        let (book, key) = (self.brief.book, game.setup().key());
        if let Some(lemma) = book.find(key, within) {
            return Ok((lemma.line(0), lemma.plies));
        }
        let (mut text, mut plies, replies) = match self
            .board
            .shortest_line(within.saturating_sub(1))
        {
            Some(line) => {
                (step("threat", line.clone()), line.len() as u32 + 1, self.board.parries(&line))
            }
            None => {
                (String::new(), 0, game.legal_moves().into_iter().filter_map(square_of).collect())
            }
        };
        for reply in replies {
            let (steps, needed) = self.play("reply", FOE, reply, game, within)?;
            text += &steps;
            plies = plies.max(needed);
        }
        Ok((book.add(key, plies, 0, text + "end\n")?.line(0), plies))
    }

    /// One move, and the proof after it.
    fn play(
        &mut self,
        word: &str,
        side: usize,
        square: Square,
        game: &Game,
        within: u32,
    ) -> Written {
        self.inquiry.effort.spend()?;
        let mut next = game.clone();
        if next.play(Move::Place(square)).is_err() || next.ending().is_some() || within < 2 {
            return Err(Uncertified::Inexpressible);
        }
        self.board.put(side, square);
        let rest = if side == HERO {
            self.foes_turn(&next, within - 1)
        } else {
            self.heros_turn(&next, within - 1)
        };
        self.board.lift(side, square);
        let (text, plies) = rest?;
        Ok((step(word, [square]) + &text, plies + 1))
    }
}
