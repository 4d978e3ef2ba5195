//! What `plyline-referee` makes of games: standings, pages for entrants, tuning and `gomoku-cli`.

mod entrant;
mod gomoku_cli;
#[allow(dead_code, reason = "the referee's own tests use the rest")]
#[path = "../referee/harness.rs"]
mod harness;
mod pooling;
mod records;
mod standings;
mod tune;
