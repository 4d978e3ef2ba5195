//! The file of a tuning run: a match file's header, and then a line for each round.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::spsa::Rivals;
use crate::base::text;
use crate::records::Header;
use crate::referee::files::cannot_read;
use crate::referee::tournament::{Journal, reconcile};

/// The lists are in the order of the header's `parameters`.
#[derive(Serialize, Deserialize)]
pub struct Trial {
    pub round: u64,
    pub rivals: Rivals,
    /// What the first of the rivals took of their two games.
    pub points: f64,
    /// Where the search stood after this round.
    pub centre: Vec<f64>,
    /// The reason for each game that was forfeited.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forfeits: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Line {
    Trial(Trial),
    #[serde(other)]
    Other,
}

pub struct TrialFile(Journal);

impl TrialFile {
    /// Shows `recall` every stored trial. A file that cannot be resumed is left as it was.
    pub fn open(
        path: &Path,
        mut header: Header,
        allow_changed: bool,
        recall: impl FnMut(Trial) -> anyhow::Result<()>,
    ) -> anyhow::Result<TrialFile> {
        let mut journal = Journal::open(path)?;
        let refusal = || format!("cannot resume {}", path.display());
        let stored = journal.read(|_| anyhow::bail!("it holds a match")).with_context(refusal)?;
        if let Some(stored) = &stored {
            let has_trials = read_trials(path, recall).with_context(refusal);
            // Other parameters explain a trial that does not fit, so they are named first.
            if !matches!(has_trials, Ok(false)) {
                header =
                    reconcile(stored, header, |_| true, allow_changed).with_context(refusal)?;
            }
            has_trials?;
        }
        journal.repair()?;
        if stored.is_none_or(|stored| Header { date: header.date.clone(), ..stored } != header) {
            journal.append_header(&header)?;
        }
        Ok(TrialFile(journal))
    }

    pub fn append(&mut self, trial: Trial) -> anyhow::Result<()> {
        self.0.append(&Line::Trial(trial))
    }

    pub fn sync(&mut self) -> anyhow::Result<()> {
        self.0.sync()
    }
}

/// Returns whether there was any.
fn read_trials(
    path: &Path,
    mut recall: impl FnMut(Trial) -> anyhow::Result<()>,
) -> anyhow::Result<bool> {
    let mut has_trials = false;
    for line in text::lines(File::open(path).with_context(|| cannot_read(path))?) {
        let line = line?;
        match serde_json::from_str(&line.text) {
            Ok(Line::Trial(trial)) => {
                recall(trial).with_context(|| format!("line {}", line.number))?;
                has_trials = true;
            }
            Ok(Line::Other) => {}
            // The journal has refused every line that is no JSON, but for a half-written last one.
            Err(error) => ensure!(!error.is_data(), "line {} is no trial: {error}", line.number),
        }
    }
    Ok(has_trials)
}
