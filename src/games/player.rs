//! What plays a game, as opposed to what judges it.

use std::sync::Arc;

use crate::base::Move;
use crate::classic::Repertoire;
use crate::rules::{Game, Rules};
use crate::search::{Conclusion, Control, Means, Reporter, Request, Searcher, Style};
use crate::solve::Solver;

/// The engine's side of a [`Variant`](crate::rules::Variant).
pub trait Playable {
    /// The tuned player, with the bytes of a network file in place of any built-in network.
    fn player(&self, network: Option<&[u8]>) -> Result<Arc<dyn Player>, NetworkError>;

    /// The game's own way to exact values, if it has one besides the search.
    fn solver(&self) -> Option<&dyn Solver> {
        None
    }

    /// The classic players' evaluations and levels.
    fn repertoire(&self) -> &dyn Repertoire;
}

/// The tuned player of one game, with its tables and weights.
pub trait Player: Send + Sync {
    /// The search's parameters that suit it.
    fn style(&self) -> Style;

    /// The search's node for one of the game's positions.
    fn node(&self, position: &dyn Rules) -> Box<dyn Searcher>;
}

/// Why a network file does not fit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NetworkError {
    #[error("this game is played without a network")]
    Unused,
    #[error("{0}")]
    Unfit(String),
}

impl NetworkError {
    /// For a game that has no network.
    pub fn refuse_any(network: Option<&[u8]>) -> Result<(), NetworkError> {
        network.map_or(Ok(()), |_| Err(NetworkError::Unused))
    }
}

impl dyn Player {
    pub fn search(&self, request: &Request, means: &Means, report: Reporter) -> Conclusion {
        self.node(request.game.position()).search(request, means, report)
    }

    /// The leaves `depth` plies down, by first move, or `None` if stopped. Repetition is ignored.
    pub fn perft(&self, game: &Game, depth: u64, control: &Control) -> Option<Vec<(Move, u64)>> {
        if game.ending().is_some() {
            return Some(Vec::new());
        }
        self.node(game.position()).perft(depth, control)
    }
}
