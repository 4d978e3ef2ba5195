//! Stored games: match files, the files that players have, game trees and their reviews.

pub mod annotation;
mod distinct;
mod game;
mod gauge;
mod header;
mod naming;
pub mod pgn;
mod read;
mod reader;
pub mod review;
pub mod sgf;
mod tree;

pub use distinct::require_distinct;
pub use game::{GameRecord, MoveInfo, Termination, Usage, Usages};
pub use header::{Entrant, FORMAT, Header, Settings};
pub use naming::Named;
pub use read::{Fault, Format, LARGEST_FILE, Listing, Source};
pub use reader::{Bookmark, Entry, MatchReader};
pub use tree::{Details, GameTree, Node, NodeId};
