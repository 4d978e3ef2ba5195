//! `plyline-referee check`.

use std::process::ExitCode;

use clap::Args;

use super::{Usage, engines};
use crate::client::EngineSpec;
use crate::referee::check;
use crate::referee::play::Board;

/// Nothing that is asked here should take an engine long.
const PATIENCE: &str = "stall=5";

#[derive(Args)]
#[command(after_help = engines::keys_help())]
pub struct Arguments {
    #[arg(long, help = Board::help())]
    game: Board,
    /// The engine; its limits are not used, and stall is 5 by default
    #[arg(value_name = "KEY=VALUE")]
    keys: Vec<String>,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let words = [PATIENCE].into_iter().chain(self.keys.iter().map(String::as_str));
        let engine = EngineSpec::parse(words).map_err(|error| Usage(error.to_string()))?;
        engines::require_playable(&engine, &self.game)?;
        engines::warn_of_mismatches(
            std::slice::from_ref(&engine),
            std::slice::from_ref(&self.game),
        );
        check::run(&engine, &self.game)?;
        Ok(ExitCode::SUCCESS)
    }
}
