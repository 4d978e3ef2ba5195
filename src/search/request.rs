//! What a search is asked, and what it answers.

use std::time::Duration;

use super::{Control, Crew, Style, Table};
use crate::base::{Bound, Move, Score};
use crate::rules::Game;

/// The mover's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
    /// Moves until the clock is refilled; `None` is sudden death.
    pub moves_to_go: Option<u64>,
}

/// A search ends at the first limit that it meets. A limit of 0 asks for a legal move at once.
/// With none, it runs until it is stopped or has nothing left to learn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub clock: Option<Clock>,
    pub movetime: Option<Duration>,
    pub depth: Option<u64>,
    pub nodes: Option<u64>,
    /// Only look for a proof of a win within this many plies.
    pub mate: Option<u64>,
    /// The legal moves to choose from; empty means all.
    pub search_moves: Vec<Move>,
}

impl Limits {
    /// Whether the result may depend on the speed of the machine.
    pub fn is_timed(&self) -> bool {
        self.clock.is_some() || self.movetime.is_some()
    }
}

/// One search's task.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub control: &'a Control,
    /// Time lost on each move outside the engine, which a clock has to pay for.
    pub overhead: Duration,
    pub multi_pv: usize,
    pub threads: usize,
}

/// What the tuned search works with.
#[derive(Clone, Copy)]
pub struct Means<'a> {
    /// Must be cleared when the kind of game changes, since keys do not include it.
    pub table: &'a Table,
    pub crew: &'a Crew,
    pub style: Style,
}

impl<'a> Request<'a> {
    /// A search for one line on one thread.
    pub fn new(game: &'a Game, limits: &'a Limits, control: &'a Control) -> Request<'a> {
        Request { game, limits, control, overhead: Duration::ZERO, multi_pv: 1, threads: 1 }
    }

    /// The moves to choose from: none in a finished game.
    pub fn root_moves(&self) -> Vec<Move> {
        let mut moves = self.game.legal_moves();
        if !self.limits.search_moves.is_empty() {
            let mut wanted = self.limits.search_moves.clone();
            wanted.sort_unstable();
            moves.retain(|mv| wanted.binary_search(mv).is_ok());
        }
        moves
    }
}

/// One of the best lines found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub depth: u32,
    pub selective_depth: u32,
    /// Its place among the best lines, from 1.
    pub rank: usize,
    /// A `Mate` is a proof whatever the bound.
    pub score: Score,
    pub bound: Bound,
    /// In thousandths, where the evaluation has a view on it.
    pub draw_chance: Option<u16>,
    /// Never empty.
    pub moves: Vec<Move>,
}

/// The work done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub nodes: u64,
    pub elapsed: Duration,
    /// The share of the table that this search has filled, in thousandths.
    pub hashfull: u32,
}

impl Progress {
    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }
}

/// Told of each line as it is found, on the thread that asked for the search.
pub type Reporter<'a> = &'a mut dyn FnMut(&Line, &Progress);

/// A search's last word.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conclusion {
    /// Best first, and each reported already. Empty only in a finished game.
    pub lines: Vec<Line>,
    pub progress: Progress,
}

impl Conclusion {
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first().map(|line| line.moves[0])
    }
}
