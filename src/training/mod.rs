//! `plyline-training`: plays the games that the m,n,k evaluations learn from, and trains the
//! networks on them.

mod blocks;
mod network_file;
mod record;
mod samples;
mod selfplay;
mod snapshots;
mod targets;
mod train;

use std::process::ExitCode;

use clap::Parser;

/// Trains the m,n,k evaluations
#[derive(Parser)]
#[command(name = "plyline-training", version)]
enum Step {
    /// Play the engine against itself; the same command resumes
    Selfplay(selfplay::Selfplay),
    /// Train a network on games; the same command resumes
    Train(train::Train),
    /// Write a network under a game's rule, as a start for self-play
    Adapt(network_file::Adapt),
    /// Turn games into the arrays that the patterns are fitted to
    Samples(samples::Samples),
    /// Turn games into the positions that a teacher learns from, or labels
    Snapshots(snapshots::Snapshots),
}

impl Step {
    fn run(&self) -> anyhow::Result<()> {
        match self {
            Step::Selfplay(selfplay) => selfplay.run(),
            Step::Train(train) => train.run(),
            Step::Adapt(adapt) => adapt.run(),
            Step::Samples(samples) => samples.run(),
            Step::Snapshots(snapshots) => snapshots.run(),
        }
    }
}

/// Runs `plyline-training` with the arguments of the process.
pub fn run_training() -> ExitCode {
    if let Err(error) = Step::parse().run() {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    /// A word that begins with `@` names a file in the folder.
    pub fn run(folder: &Path, words: &str) -> anyhow::Result<()> {
        let word =
            |word: &str| word.strip_prefix('@').map_or(word.into(), |name| folder.join(name));
        Step::try_parse_from(["plyline-training"].into_iter().chain(words.split(' ')).map(word))?
            .run()
    }
}
