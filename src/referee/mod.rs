//! Matches and tournaments between engine processes, and what can be learnt from their records.
//!
//! As in the crate's root, a module imports only from those declared above it.

mod console;

mod files;

mod stats;

mod results;

mod play;

mod tournament;

mod tuning;

mod report;

mod check;

mod cli;

pub use cli::run_referee;
