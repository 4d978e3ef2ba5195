//! Exact values: what a game's solver is asked, the tools that solvers share, and how their
//! proofs steer the search. Like the search, it knows no game.

mod background;
mod effort;
mod facts;
mod player;
mod proof_table;
pub mod retrograde;
mod rounds;

pub use background::Background;
pub use effort::{Effort, Exhausted};
pub use facts::{Fact, Facts};
pub use proof_table::{Memo, ProofTable};
pub use rounds::Solutions;

use crate::base::{Move, Score};
use crate::rules::Game;
use crate::search::{Conclusion, Line, Reporter, Request};

/// A position's value, which is never a [`Score::Cp`], and a move that achieves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    pub score: Score,
    pub best: Move,
}

/// An unfinished position, and the means for solving it.
pub struct Inquiry<'a> {
    pub game: &'a Game,
    /// Whether solved tables and fixed pairing strategies may be used.
    pub tables: bool,
    pub proofs: &'a mut ProofTable,
    pub effort: Effort<'a>,
}

/// What a solver can tell the player.
pub enum Advice {
    /// The best lines with their exact values, so that there is nothing left to search.
    Perfect(Vec<Line>),
    Partial(Facts),
}

/// A game's own way to exact values. Where it has no hope, it says so at once.
pub trait Solver {
    /// Builds any table now, so that no move has to wait for it.
    fn prepare(&self) {}

    fn solve(&self, inquiry: &mut Inquiry) -> Option<Solution>;

    /// Advises on a choice of the `wanted` best among `moves`.
    fn advise(&self, inquiry: &mut Inquiry, moves: &[Move], wanted: usize) -> Option<Advice>;
}

/// A game's search and its solver, working together.
pub struct Team<'a> {
    pub search: &'a dyn Fn(&Request, Reporter) -> Conclusion,
    pub solver: Option<&'a dyn Solver>,
    pub tables: bool,
    pub proofs: &'a mut ProofTable,
}
