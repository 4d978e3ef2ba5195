//! Network files on disk, and the command that gives one rule's network to another.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};

use crate::games::features::K;
use crate::games::learning::Weights;
use crate::games::{GameKind, Rule};

#[derive(clap::Args)]
pub struct Adapt {
    #[arg(long, default_value = "gomoku")]
    game: GameKind,
    /// A network of any rule, in place of the game's built-in one
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Adapt {
    pub fn run(&self) -> anyhow::Result<()> {
        let rule = rule_of(&self.game)?;
        let weights = match &self.start {
            Some(path) => read_weights(path)?,
            None => Weights::built_in(rule),
        };
        write_weights(weights.for_rule(rule), &self.out)
    }
}

/// The rule of a game that networks play.
pub fn rule_of(kind: &GameKind) -> anyhow::Result<Rule> {
    let rule = kind.rule().filter(|_| kind.line_length() == Some(K));
    rule.with_context(|| format!("{kind} is no game of {K} in a row"))
}

pub fn read_weights(path: &Path) -> anyhow::Result<Weights> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Weights::read(&bytes).map_err(|cause| anyhow!("cannot use {}: {cause}", path.display()))
}

/// The file is either whole or as it was.
pub fn write_weights(weights: Weights, path: &Path) -> anyhow::Result<()> {
    let draft = with_suffix(path, &format!("{}.part", std::process::id()));
    let written = fs::write(&draft, weights.into_bytes()).and_then(|()| fs::rename(&draft, path));
    written.with_context(|| format!("cannot write {}", path.display()))
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.extend([".".as_ref(), std::ffi::OsStr::new(suffix)]);
    name.into()
}
