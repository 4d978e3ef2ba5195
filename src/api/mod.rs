//! The library's public types. Each wraps an inner one, which is thus free to change.

mod engine;
mod error;
mod findings;
mod game;
mod limits;

pub use engine::{Engine, Goal, Running};
pub use error::Error;
pub use findings::{Analysis, Line, Score, Solution, Value};
pub use game::{Game, GameKind, Move, Outcome, Side};
pub use limits::Limits;
