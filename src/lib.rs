//! An engine and referee for Neutreeko, Neutron and m,n,k-games.
//!
//! The engine plays a game against itself:
//!
//! ```
//! use plyline::{Engine, Game, GameKind, Limits, Outcome};
//!
//! let kind: GameKind = "tictactoe".parse()?;
//! let (mut game, mut engine) = (Game::new(&kind), Engine::new(&kind)?);
//! while let Some(best) = engine.search(&game, &Limits::new().nodes(10_000))?.best_move() {
//!     game.play(best)?;
//! }
//! assert_eq!(game.outcome(), Some(Outcome::Draw));
//! # Ok::<(), plyline::Error>(())
//! ```
//!
//! The rules need no engine:
//!
//! ```
//! let mut game = plyline::Game::new(&"neutron".parse()?);
//! game.play("c1c2".parse()?)?;
//! assert_eq!(game.fen(), "ooooo/5/2n2/2x2/xx1xx o");
//! assert!(game.legal_moves().contains(&"c3c4,a5a2".parse()?));
//! # Ok::<(), plyline::Error>(())
//! ```
//!
//! [`Engine::start_search`] reports progress and can be stopped, and [`Engine::solve`] proves a
//! position's value. Each `run_` function is the whole of one program.

// The layers, from the bottom up: a module imports only from those declared above it. The blank
// lines keep rustfmt from sorting them.
mod base;

mod rules;

mod protocol;

mod search;

mod solve;

mod classic;

mod games;

mod verify;

mod records;

mod pages;

mod engine;

mod api;

mod analysis;

mod client;

mod referee;

#[cfg(feature = "board")]
mod board;

#[cfg(feature = "training")]
mod training;

mod cli;

pub use api::{
    Analysis, Engine, Error, Game, GameKind, Goal, Limits, Line, Move, Outcome, Running, Score,
    Side, Solution, Value,
};
#[cfg(feature = "board")]
pub use board::run_board;
pub use cli::{run_engine, run_pbrain};
pub use referee::run_referee;
#[cfg(feature = "training")]
pub use training::run_training;
