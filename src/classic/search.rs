//! Hands a request to the player's algorithm.

use super::walk::Walk;
use super::{Algorithm, Player, Scratch, deepening, mcts};
use crate::search::{Conclusion, Reporter, Request};

impl Player<'_> {
    /// Searches on one thread, and finds a legal move unless the game is over.
    pub fn search(&self, request: &Request, scratch: &mut Scratch, report: Reporter) -> Conclusion {
        if request.root_moves().is_empty() {
            return Conclusion::default();
        }
        let walk = Walk::new(self, request, scratch.cells());
        match self.algorithm {
            Algorithm::Mcts => mcts::search(walk, report),
            _ => deepening::search(walk, report),
        }
    }
}
