//! A walk through the game tree: making moves, judging positions and keeping to the budget.

use std::collections::BTreeMap;

use super::Player;
use super::scratch::Cells;
use crate::base::{Move, Outcome, Random};
use crate::rules::{Rules, Setup};
use crate::search::{Budget, Progress, Request};

/// The budget ran out, or the search was stopped.
#[derive(Debug)]
pub struct Halt;

pub struct Walk<'a> {
    pub player: &'a Player<'a>,
    pub request: &'a Request<'a>,
    pub budget: Budget<'a>,
    pub cells: &'a Cells,
    pub random: Random,
    pub nodes: u64,
    /// Whether a legal move was left out anywhere, so that a win may have an unseen defence.
    pub is_partial: bool,
    /// How often each position has stood in the game, the root included.
    past: BTreeMap<&'a Setup, u8>,
    /// The positions after each move made since the root.
    line: Vec<Box<dyn Rules>>,
}

impl<'a> Walk<'a> {
    pub fn new(player: &'a Player<'a>, request: &'a Request<'a>, cells: &'a Cells) -> Walk<'a> {
        Walk {
            player,
            request,
            budget: Budget::new(request),
            cells,
            random: player.chances(request),
            nodes: 0,
            is_partial: false,
            past: request.game.visits().collect(),
            line: Vec::new(),
        }
    }

    /// How many moves have been made since the root.
    pub fn ply(&self) -> usize {
        self.line.len()
    }

    pub fn position(&self) -> &dyn Rules {
        self.position_at(self.ply())
    }

    pub fn position_at(&self, ply: usize) -> &dyn Rules {
        ply.checked_sub(1).map_or(self.request.game.position(), |index| &*self.line[index])
    }

    /// Asked before every move, since one move on the largest board can take 0.1 ms.
    pub fn check_budget(&self) -> Result<(), Halt> {
        if self.budget.is_spent(self.nodes) { Err(Halt) } else { Ok(()) }
    }

    pub fn progress(&self, hashfull: u32) -> Progress {
        Progress { nodes: self.nodes, elapsed: self.budget.elapsed(), hashfull }
    }

    pub fn make(&mut self, mv: Move) {
        let mut position = self.position().boxed_clone();
        position.play(mv);
        self.line.push(position);
    }

    /// Takes moves back until `ply` are left.
    pub fn back_to(&mut self, ply: usize) {
        self.line.truncate(ply);
    }

    /// How the game has ended after at least one move, by repetition too.
    pub fn outcome(&self) -> Option<Outcome> {
        let position = self.position();
        if position.can_repeat() {
            let setup = position.setup();
            let same_mover = self.line.iter().rev().step_by(2);
            let on_line = same_mover.skip(1).filter(|earlier| earlier.setup() == setup).count();
            if on_line + self.past.get(setup).map_or(0, |&visits| visits.into()) >= 2 {
                return Some(Outcome::Draw);
            }
        }
        position.ending().map(|ending| ending.outcome)
    }

    /// The moves to try here, always in the same order.
    pub fn moves(&mut self) -> Vec<Move> {
        let position = self.position();
        let near = self.player.is_level().then(|| self.player.game.near_moves(position.setup()));
        let is_fair = |&mv: &Move| position.foul(mv).is_none();
        let near =
            near.flatten().map(|moves| moves.into_iter().filter(is_fair).collect::<Vec<_>>());
        match near.filter(|moves| !moves.is_empty()) {
            Some(moves) => {
                self.is_partial = true;
                moves
            }
            None => position.legal_moves(),
        }
    }

    /// The moves to choose from. A level shuffles them, and so breaks ties at random.
    pub fn root_moves(&mut self) -> Vec<Move> {
        let is_free = self.request.limits.search_moves.is_empty();
        let mut moves = if is_free { self.moves() } else { self.request.root_moves() };
        if self.player.is_level() {
            self.random.shuffle(&mut moves);
        }
        moves
    }

    /// Those of `moves` that win at once.
    pub fn wins(&mut self, moves: &[Move]) -> Result<Vec<Move>, Halt> {
        let setup = self.position().setup();
        if let Some([wins, _]) = self.player.game.winning_moves(setup) {
            return Ok(among(moves, wins));
        }
        let win = Some(Outcome::Win(setup.side_to_move));
        self.select(moves, |walk| Ok(walk.outcome() == win))
    }

    /// Those of `moves` that leave the opponent no win at once. If it has several and only one
    /// can be stopped, then those that stop one.
    pub fn blocks(&mut self, moves: &[Move]) -> Result<Vec<Move>, Halt> {
        let setup = self.position().setup();
        if let Some([_, threats]) = self.player.game.winning_moves(setup) {
            return Ok(if threats.is_empty() { moves.to_vec() } else { among(moves, threats) });
        }
        self.select(moves, |walk| match walk.outcome() {
            Some(outcome) => Ok(outcome != Outcome::Win(walk.position().setup().side_to_move)),
            None => Ok(walk.wins(&walk.position().legal_moves())?.is_empty()),
        })
    }

    /// Those of `moves` after which `test` holds.
    fn select(
        &mut self,
        moves: &[Move],
        test: impl Fn(&mut Self) -> Result<bool, Halt>,
    ) -> Result<Vec<Move>, Halt> {
        let (ply, mut selected) = (self.ply(), Vec::new());
        for &mv in moves {
            self.check_budget()?;
            self.make(mv);
            let holds = test(self);
            self.back_to(ply);
            selected.extend(holds?.then_some(mv));
        }
        Ok(selected)
    }
}

fn among(moves: &[Move], mut wanted: Vec<Move>) -> Vec<Move> {
    wanted.sort_unstable();
    moves.iter().copied().filter(|mv| wanted.binary_search(mv).is_ok()).collect()
}
