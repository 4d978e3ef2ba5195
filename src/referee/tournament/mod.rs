//! Many games: who meets whom from which opening, on which thread, and into which file.

mod book;
mod conductor;
mod engine_files;
mod identity;
mod journal;
mod league;
mod ledger;
mod lineup;
mod openings;
mod pgn_file;
mod progress;
mod random_walk;
mod resume;
mod schedule;
mod table;

use std::path::PathBuf;

pub use conductor::{run, run_watched};
pub use identity::header_of;
pub use journal::Journal;
pub use league::League;
pub use openings::{OpeningSource, Openings};
pub use random_walk::random_walk;
pub use resume::reconcile;
pub use schedule::{Fixture, Format, Shard};
pub use table::play_round;

use super::play::{Adjudication, Board};
use super::stats::Sprt;
use crate::client::EngineSpec;

/// Everything that decides which games are played, and how.
pub struct Tournament {
    pub boards: Vec<Board>,
    pub engines: Vec<EngineSpec>,
    pub format: Format,
    /// None to play until the SPRT decides.
    pub rounds: Option<u64>,
    pub shard: Shard,
    pub openings: Openings,
    pub adjudication: Adjudication,
    pub sprt: Option<Sprt>,
    /// Whether the statistics count pairs of games, or else single ones.
    pub counts_pairs: bool,
}

/// How one run of a tournament is carried out. None of it changes a game.
pub struct Arrangements {
    pub concurrency: usize,
    /// None for a new dated file.
    pub out: Option<PathBuf>,
    pub allow_changed: bool,
    pub pgn: Option<Output>,
    pub log: Option<Output>,
}

pub struct Output {
    pub path: PathBuf,
    pub append: bool,
}
