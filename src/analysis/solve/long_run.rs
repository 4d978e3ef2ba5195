//! Solving one position in stages, with its work kept, its progress shown and a certificate written.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Context;
use clap::Args;
use indicatif::{HumanCount, ProgressBar};

use super::proof_file::ProofFile;
use super::verdict::{Found, describe};
use crate::base::Shard;
use crate::search::{Control, Limits, Request};
use crate::solve::{Book, Journal, Team, Uncertified, Watch};

/// A kill loses about this much work.
const SAVE_INTERVAL: Duration = Duration::from_millis(250);
/// How often progress gets a line of its own, where there is no terminal to redraw.
const LINE_INTERVAL: Duration = Duration::from_secs(10);

#[derive(Args, Clone)]
pub struct LongRun {
    /// Write a certificate of one position's value, for `plyline verify`
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,

    /// Keep the work on one position in this folder; the same command resumes it
    #[arg(long, value_name = "DIR")]
    state: Option<PathBuf>,

    /// Prove only part I of N; the shard that ends last, or a run without this flag, joins them
    #[arg(long, value_name = "I/N", requires = "state")]
    shard: Option<Shard>,
}

impl LongRun {
    pub fn is_asked_for(&self) -> bool {
        self.proof.is_some() || self.state.is_some()
    }

    /// The value is looked for within the request's limits, and the certificate within `later`.
    pub fn run(
        &self,
        team: &Team,
        request: &Request,
        later: &Limits,
        all_moves: bool,
    ) -> anyhow::Result<Found> {
        let file =
            self.proof.as_deref().map(|path| ProofFile::new(path, self.shard)).transpose()?;
        let (book, watch) = (&Book::default(), &Watch::default());
        let open = |folder| Journal::open(folder, request.game, team.proofs, book);
        let journal = self.state.as_deref().map(open).transpose()?;
        let team = Team { watch: Some(watch), ..*team };
        let mut keeper = Keeper { journal, book, watch, control: request.control };
        if let Some(shard) =
            self.shard.filter(|shard| shard.count > 1 && request.game.ending().is_none())
            && let Some(found) = keeper.do_shard(&team, request, shard)?
        {
            return Ok(found);
        }
        let mut found = Found::from(keeper.during("solving", || team.solve(request, all_moves))?);
        let score = found.solutions.position.map(|solution| solution.score);
        match file {
            Some(_) if score.is_none() && request.game.ending().is_none() => {
                found.failure =
                    Some("no certificate was written, as the value is unknown".to_owned());
            }
            Some(file) => {
                let request = Request { limits: later, ..*request };
                let write = || file.write(|out| team.certify(&request, score, book, out));
                match keeper.during("certifying", write)?? {
                    Ok(()) => {
                        found.proof = self.proof.as_ref().map(|path| path.display().to_string())
                    }
                    Err(cause) => found.failure = Some(cause.to_string()),
                }
            }
            None => {}
        }
        Ok(found)
    }
}

/// Saves the work and shows the progress, on a thread of its own.
struct Keeper<'a> {
    journal: Option<Journal<'a>>,
    book: &'a Book,
    watch: &'a Watch,
    control: &'a Control,
}

impl Keeper<'_> {
    /// Does one shard's part. `None` once all shards have done theirs.
    fn do_shard(
        &mut self,
        team: &Team,
        request: &Request,
        shard: Shard,
    ) -> anyhow::Result<Option<Found>> {
        let mut found = Found::from(self.during("solving", || team.solve_briefly(request))?);
        // Only the proof of a draw is split.
        let is_decided = found.solutions.position.is_some_and(|it| it.score.merit() != 0);
        if !is_decided && !self.journal.as_ref().is_some_and(|journal| journal.is_done(shard)) {
            let book = self.book;
            let outcome = self.during("sharding", || team.work_on(request, shard, book))?;
            found.solutions.nodes = found.solutions.nodes.max(self.watch.nodes());
            found.failure = outcome.err().map(|cause| match cause {
                Uncertified::Exhausted => format!("time ran out before shard {shard} was done"),
                other => other.to_string(),
            });
        }
        if found.failure.is_some() {
            return Ok(Some(found));
        }
        let left = self.journal.as_mut().context("--shard needs --state")?.finish(shard)?;
        found.remark = Some(format!("shard {shard} is done, with {left} still to finish"));
        Ok((left > 0).then_some(found))
    }

    /// If the work cannot be saved, it is stopped: what was saved before can be resumed.
    fn during<T>(&mut self, stage: &str, work: impl FnOnce() -> T) -> anyhow::Result<T> {
        let control = self.control;
        thread::scope(|scope| {
            let (is_running, has_ended) = mpsc::channel::<()>();
            let keep = move || {
                let kept = self.keep(stage, || {
                    has_ended.recv_timeout(SAVE_INTERVAL) == Err(RecvTimeoutError::Timeout)
                });
                kept.inspect_err(|_| control.stop())
            };
            let keeper = thread::Builder::new()
                .spawn_scoped(scope, keep)
                .context("cannot start a thread")?;
            let outcome = work();
            drop(is_running);
            keeper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            Ok(outcome)
        })
    }

    fn keep(&mut self, stage: &str, waits_on: impl Fn() -> bool) -> anyhow::Result<()> {
        let spinner = io::stderr().is_terminal().then(ProgressBar::new_spinner);
        let mut last_line = self.control.elapsed();
        while waits_on() {
            self.save()?;
            match &spinner {
                Some(spinner) => spinner.set_message(self.progress(stage)),
                // Lines grow rarer, so that a run of days leaves a short log.
                None if self.control.elapsed() >= last_line + LINE_INTERVAL.max(last_line / 10) => {
                    last_line = self.control.elapsed();
                    writeln!(io::stderr(), "{}", self.progress(stage)).ok();
                }
                None => {}
            }
        }
        spinner.inspect(ProgressBar::finish_and_clear);
        self.save()
    }

    fn save(&mut self) -> anyhow::Result<()> {
        self.journal.as_mut().map_or(Ok(()), Journal::save)
    }

    fn progress(&self, stage: &str) -> String {
        let (seconds, nodes) = (self.control.elapsed().as_secs(), HumanCount(self.watch.nodes()));
        let lemmas = Some(self.book.count() as u64).filter(|&count| count > 0);
        let lemmas = lemmas.map(|count| format!("{} lemmas", HumanCount(count)));
        let known = (stage == "solving").then(|| describe(&self.watch.partial())).flatten();
        let parts: Vec<String> =
            [Some(format!("{nodes} nodes")), lemmas, known].into_iter().flatten().collect();
        format!("{seconds} s, {stage}: {}", parts.join("; "))
    }
}
