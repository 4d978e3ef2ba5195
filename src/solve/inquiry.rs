//! What a game's solver is asked, and what it answers.

use std::io::Write;

use super::{Book, Effort, Exhausted, Facts, ProofTable, Shelf, Uncertified};
use crate::base::{Move, Score, Shard, Side};
use crate::rules::Game;
use crate::search::Line;

/// A position's value, which is never a [`Score::Cp`], and a move that achieves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    pub score: Score,
    pub best: Move,
}

/// What is proven of a position whose value is not, for the side to move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Partial {
    pub cannot_win: bool,
    pub cannot_lose: bool,
    /// Moves that do not win.
    pub winless_moves: Vec<Move>,
    /// What kept the solver from an answer, other than the time.
    pub obstacle: Option<String>,
}

/// An unfinished position, and the means for solving it.
pub struct Inquiry<'a> {
    pub game: &'a Game,
    /// Whether solved tables and pairing strategies may be used.
    pub tables: bool,
    pub proofs: &'a ProofTable,
    pub shelf: &'a Shelf,
    /// The most bytes for a solved table, besides what the machine sets.
    pub room: usize,
    pub effort: Effort<'a>,
    /// For the solver to fill in, if it finds no value.
    pub partial: Partial,
}

/// What a solver can tell the player.
pub enum Advice {
    /// The best lines with their exact values, so that there is nothing left to search.
    Perfect(Vec<Line>),
    Partial(Facts),
}

/// Finds a move with which the side to move wins within so many plies, and the plies that it
/// needs. It is asked only where there is one.
pub type Oracle<'a> = &'a dyn Fn(&Game, u32) -> Result<(Move, u32), Exhausted>;

/// What a certificate has to prove, and where it goes.
pub struct Brief<'a> {
    /// The sides whose strategies are wanted: the winner, or both in a draw, the mover last.
    pub heroes: &'a [Side],
    /// The plies of the win. In a draw the heroes need only not lose.
    pub within: Option<u32>,
    pub book: &'a Book,
    pub oracle: Oracle<'a>,
    pub out: &'a mut dyn Write,
}

/// A game's own way to exact values. Where it has no hope, it says so at once.
pub trait Solver {
    /// The size of its solved table, if it has one.
    fn table_bytes(&self) -> usize {
        0
    }

    /// Builds any table now, so that no move has to wait for it. A large one is only begun.
    fn prepare(&self, _shelf: &Shelf, _room: usize) {}

    fn solve(&self, inquiry: &mut Inquiry) -> Option<Solution>;

    /// Advises on a choice of the `wanted` best among `moves`.
    fn advise(&self, inquiry: &mut Inquiry, moves: &[Move], wanted: usize) -> Option<Advice>;

    /// Writes the heroes' proofs. `None` leaves that to the search, with nothing written.
    fn certify(&self, inquiry: &mut Inquiry, brief: &mut Brief) -> Option<Result<(), Uncertified>>;

    /// Proves one shard's part of a draw, into `book` and the inquiry's table.
    fn work_on(&self, _: &mut Inquiry, _: Shard, _: &Book) -> Result<(), Uncertified> {
        Ok(())
    }
}
