//! The entrants, from `--engine`, `--engines` and `--each`.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, anyhow, ensure};

use super::{Usage, misused};
use crate::base::text;
use crate::client::{EngineSpec, Protocol, keys};
use crate::referee::files::cannot_read;
use crate::referee::play::Board;

pub const MOST_ENGINES: usize = 1000;
/// For an engine that is given no limit.
const DEFAULT_LIMIT: &str = "st=0.1";

/// As in fastchess, a key of `each` overrides the engine's own.
pub fn parse(own: &[String], each: &[String]) -> Result<EngineSpec, keys::KeyError> {
    let words = || own.iter().chain(each).map(String::as_str);
    let spec = EngineSpec::parse(words())?;
    if spec.limits.is_empty() {
        EngineSpec::parse(words().chain([DEFAULT_LIMIT]))
    } else {
        Ok(spec)
    }
}

/// Reads one engine's keys a line, quoted as in a shell. `#` starts a comment.
pub fn read(path: &Path, each: &[String]) -> anyhow::Result<Vec<EngineSpec>> {
    let mut engines = Vec::new();
    for line in text::lines(File::open(path).with_context(|| cannot_read(path))?) {
        let line = line.with_context(|| cannot_read(path))?;
        let place = format!("{}, line {}", path.display(), line.number);
        ensure!(!line.is_cut, "{place}: it is over 1 MiB long");
        let words = keys::split_words(&line.text).map_err(|cause| anyhow!("{place}: {cause}"))?;
        if !words.is_empty() {
            ensure!(engines.len() < MOST_ENGINES, "{place}: at most {MOST_ENGINES} engines play");
            engines.push(parse(&words, each).context(place)?);
        }
    }
    Ok(engines)
}

/// The Gomocup protocol can only place stones.
pub fn require_playable(engine: &EngineSpec, board: &Board) -> Result<(), Usage> {
    let places_stones = board.kind().is_some_and(|kind| kind.line_length().is_some());
    if engine.protocol == Protocol::Pbrain && !places_stones {
        return Err(misused(&engine.name)(format!("proto=pbrain cannot play {board}")));
    }
    Ok(())
}
