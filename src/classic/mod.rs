//! The classic players: minimax, alpha-beta, negamax and Monte Carlo tree search.
//!
//! They are plain on purpose. They play on the referee's own [`Rules`](crate::rules::Rules),
//! copying the position for every move, and share only the request and its budget with the
//! tuned search. What they need to know of a game comes from its [`Repertoire`].

mod deepening;
mod mcts;
mod memory;
mod minimax;
mod player;
mod repertoire;
mod scratch;
mod search;
mod settings;
mod value;
mod walk;

pub use player::{Player, UnfitEvaluation};
pub use repertoire::{Evaluation, Preset, Repertoire, Step, TERMINAL, evaluation_names};
pub use scratch::Scratch;
pub use settings::{Algorithm, Choice, DEFAULT, Level, Ordering, Settings};
