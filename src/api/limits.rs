//! When a search ends.

use std::time::Duration;

use crate::search::{self, Clock};

/// A search ends at the first limit that it meets. A limit of 0 asks for a legal move at once.
///
/// ```
/// use std::time::Duration;
///
/// let limits = plyline::Limits::new().depth(12).movetime(Duration::from_millis(500));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Limits(pub(super) search::Limits);

impl Limits {
    /// No limit: the search runs until it is stopped or has nothing left to learn.
    pub fn new() -> Limits {
        Limits::default()
    }

    /// The most plies of nominal depth.
    pub fn depth(mut self, plies: u64) -> Limits {
        self.0.depth = Some(plies);
        self
    }

    /// The most nodes. On one thread, a new game's search gives the same answer every time.
    pub fn nodes(mut self, nodes: u64) -> Limits {
        self.0.nodes = Some(nodes);
        self
    }

    /// The most time for this move.
    pub fn movetime(mut self, time: Duration) -> Limits {
        self.0.movetime = Some(time);
        self
    }

    /// The mover's clock, of which the engine decides how much to spend.
    pub fn clock(mut self, remaining: Duration, increment: Duration) -> Limits {
        self.0.clock = Some(Clock { remaining, increment, ..Clock::default() });
        self
    }
}
