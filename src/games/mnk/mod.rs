//! Games of K in a row: m,n,k-games from tic-tac-toe to Gomoku and beyond, and five in a row under
//! the standard, renju and caro rules.

mod board;
mod candidates;
mod classic;
mod evaluation;
#[cfg(feature = "training")]
pub mod features;
mod forbidden;
mod fouls;
mod freestyle_table;
mod lines;
#[cfg(test)]
mod mate_checker;
mod names;
mod network;
mod node;
mod pattern;
mod player;
mod rule_table;
#[cfg(test)]
mod rule_tests;
mod rules;
#[cfg(feature = "training")]
mod snapshot;
mod solver;
mod strips;
mod styles;
mod threats;
#[cfg(feature = "training")]
mod watch;
mod weights;

pub use self::names::NAMES;
#[cfg(feature = "training")]
pub use self::network::learning;
#[cfg(feature = "training")]
pub use self::snapshot::{Snapshot, Viewpoint};
#[cfg(feature = "training")]
pub use self::watch::WatchedPlayer;
use crate::base::Size;
use crate::rules::Rule;

/// The greatest K. A line of 2K - 1 cells then fits a 64-bit mask.
const MAX_K: u8 = 32;
/// K under every rule but freestyle, and the one that the networks play.
const FIVE: u8 = 5;

#[derive(Clone, Copy, Debug)]
pub struct Mnk {
    size: Size,
    k: u8,
    rule: Rule,
}
