//! The tuned search. It knows no game: each game hands it a [`Node`].
//!
//! A mate score is a proof. Every function that returns a value keeps this contract: a winning
//! mate score above alpha is a true win within that many plies, and a losing one below beta is a
//! true loss.

mod alphabeta;
mod budget;
#[cfg(test)]
pub mod conformance;
mod control;
mod correction;
mod crew;
mod deepening;
mod errors;
mod history;
mod mate_line;
mod memory;
mod node;
mod ordering;
mod perft;
mod proof;
mod quiescence;
mod request;
mod root;
mod searcher;
mod selectivity;
mod style;
mod table;
mod unrest;
mod value;
mod worker;

pub use budget::Budget;
pub use control::Control;
pub use crew::Crew;
pub use memory::available as available_memory;
pub use node::{Candidate, Coverage, MoveCode, Node, Pressure, Verdict};
pub use request::{Clock, Conclusion, Limits, Line, Means, Progress, Reporter, Request};
pub use searcher::Searcher;
pub use style::{Ramp, Style};
pub use table::{Table, TableError};
pub use value::{MAX_PLY, PLY, Value};
