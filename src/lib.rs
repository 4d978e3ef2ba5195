//! An engine and referee for Neutreeko, Neutron and m,n,k-games.
//!
//! The library exposes one entry point for each binary. A module imports only from those
//! declared above it.

// The layers, from the bottom up. The blank lines keep rustfmt from sorting them.
mod base;

mod rules;

mod protocol;

mod search;

mod solve;

mod classic;

mod games;

mod records;

mod pages;

mod engine;

mod analysis;

mod client;

mod referee;

#[cfg(feature = "board")]
mod board;

#[cfg(feature = "training")]
mod training;

mod cli;

#[cfg(feature = "board")]
pub use board::run_board;
pub use cli::{run_engine, run_pbrain};
pub use referee::run_referee;
#[cfg(feature = "training")]
pub use training::run_training;
