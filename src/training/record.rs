//! A self-play file: JSON Lines, one game a line.

use std::fs;
use std::io;
use std::path::Path;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::network_file::rule_of;
use crate::rules::{Game, GameKind, Rule};

pub const FORMAT: u32 = 1;
/// The score that stands for a proven win.
pub const WON: i32 = 30_000;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub format: u32,
    pub game: String,
    pub seed: u64,
    pub round: u64,
    pub opening: Vec<String>,
    pub turns: Vec<Turn>,
}

/// The best move, its score for the mover, and the move that was played instead, if any.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn(pub String, pub i32, pub Option<String>);

impl Record {
    pub fn parse(line: &[u8]) -> anyhow::Result<Record> {
        let record: Record = serde_json::from_slice(line)?;
        ensure!(record.format == FORMAT, "format {} is not known", record.format);
        Ok(record)
    }

    /// The rule of a game of five in a row, and the game after its opening.
    pub fn start(&self) -> anyhow::Result<(Rule, Game)> {
        let kind: GameKind = self.game.parse()?;
        let (rule, mut game) = (rule_of(&kind)?, kind.new_game());
        game.play_all(self.opening.iter().map(String::as_str))?;
        Ok((rule, game))
    }
}

/// The file's games and the bytes that they take, leaving out a half-written last line.
pub fn read(path: &Path) -> anyhow::Result<(Vec<Record>, u64)> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |newline| newline + 1);
    let lines = bytes[..whole].split_inclusive(|&byte| byte == b'\n').zip(1..);
    let records = lines.map(|(line, number)| {
        Record::parse(line).with_context(|| format!("{}:{number}", path.display()))
    });
    Ok((records.collect::<anyhow::Result<_>>()?, whole as u64))
}

/// Appends a game in one write, so that a kill can spoil only the last line.
pub fn append(file: &mut impl io::Write, record: &Record) -> anyhow::Result<()> {
    let mut line = serde_json::to_vec(record)?;
    line.push(b'\n');
    Ok(file.write_all(&line)?)
}
