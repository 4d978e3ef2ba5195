//! `plyline-referee gomoku-cli`: c-gomoku-cli's command lines, with its meanings and its output.
//!
//! A module imports only from those declared above it.

mod entrant;

mod book;

mod schedule;

mod formats;

mod scribe;

mod command;

pub use command::Arguments;
