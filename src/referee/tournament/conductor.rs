//! Runs a tournament. Each table is a thread that only plays; this thread deals out the games
//! and does all the writing, so a slow disk or terminal never holds up a clock.

use std::ops::ControlFlow;
use std::process::ExitCode;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, Scope};

use anyhow::{Context, bail};

use super::ledger::Ledger;
use super::lineup::Lineup;
use super::progress::{self, Progress};
use super::schedule::Fixture;
use super::table::{Job, Outcome, Table};
use super::{Arrangements, Tournament, identity};
use crate::client::Supervisor;
use crate::records::GameRecord;
use crate::referee::console;
use crate::referee::files::open_output;
use crate::referee::play::{Halt, Played, Remark};
use crate::referee::results::{REPEATS_ADVICE, Summary, score_line};

/// What a table has to tell after a job.
struct Message {
    table: usize,
    fixture: Fixture,
    outcome: Outcome,
    warnings: Vec<String>,
}

/// Is shown each game once it is in the match file. After a `Break` no more games start.
pub type Watcher<'a> = dyn FnMut(&GameRecord, &[Remark]) -> anyhow::Result<ControlFlow<()>> + 'a;

pub fn run(tournament: &Tournament, arrangements: &Arrangements) -> anyhow::Result<ExitCode> {
    run_with(tournament, arrangements, None)
}

/// As [`run`], with `watcher` in place of the display of progress.
pub fn run_watched(
    tournament: &Tournament,
    arrangements: &Arrangements,
    watcher: &mut Watcher,
) -> anyhow::Result<ExitCode> {
    run_with(tournament, arrangements, Some(watcher))
}

fn run_with(
    tournament: &Tournament,
    arrangements: &Arrangements,
    watcher: Option<&mut Watcher>,
) -> anyhow::Result<ExitCode> {
    let mut supervisor = Supervisor::measuring();
    let on_signal = supervisor.clone();
    ctrlc::set_handler(move || on_signal.cancel()).context("cannot catch Ctrl-C")?;
    let (ledger, past) = Ledger::open(tournament, arrangements)?;
    if let Some(log) = &arrangements.log {
        supervisor = supervisor.with_transcript(open_output(&log.path, log.append)?);
    }
    let concurrency = arrangements.concurrency;
    progress::announce(tournament, concurrency, &ledger.journal.path, ledger.tally.games());
    let mut conductor = Conductor {
        tournament,
        supervisor: &supervisor,
        ledger,
        progress: match watcher {
            Some(_) => Progress::hidden(),
            None => Progress::new(tournament.length(), past.scheduled),
        },
        lineup: Lineup::new(tournament, past),
        watcher,
        is_called_off: false,
    };
    let outcome = thread::scope(|scope| {
        conductor.conduct(scope, concurrency).inspect_err(|_| supervisor.cancel())
    });
    conductor.close(outcome, arrangements)
}

struct Conductor<'a, 'w> {
    tournament: &'a Tournament,
    supervisor: &'a Supervisor,
    ledger: Ledger,
    lineup: Lineup<'a>,
    progress: Progress,
    watcher: Option<&'a mut Watcher<'w>>,
    is_called_off: bool,
}

impl<'a> Conductor<'a, '_> {
    fn conduct<'s>(&mut self, scope: &'s Scope<'s, 'a>, concurrency: usize) -> anyhow::Result<()> {
        let (reports, inbox) = channel();
        let mut tables: Vec<Sender<Job>> = Vec::new();
        let mut idle: Vec<usize> = Vec::new();
        let mut unwritten = None;
        loop {
            while tables.len() - idle.len() < concurrency
                && !self.supervisor.is_cancelled()
                && !self.is_called_off
                && let Some(job) = self.lineup.next(self.ledger.is_decided)
            {
                if idle.is_empty() {
                    idle.push(tables.len());
                    tables.push(self.open_table(scope, tables.len(), reports.clone())?);
                }
                let table = idle.pop().expect("a table is idle");
                tables[table].send(job).ok().context("a table has failed")?;
            }
            unwritten.take().map_or(Ok(()), |message| self.receive(message))?;
            if idle.len() == tables.len() {
                return Ok(());
            }
            let message: Message = inbox.recv()?;
            idle.push(message.table);
            let is_played = matches!(message.outcome, Outcome::Played(_));
            if is_played {
                self.lineup.note_played(message.fixture);
            }
            // A game is written while the next is played, unless it may end the match.
            if is_played && self.tournament.sprt.is_none() && self.watcher.is_none() {
                unwritten = Some(message);
            } else {
                self.receive(message)?;
            }
        }
    }

    fn open_table<'s>(
        &self,
        scope: &'s Scope<'s, 'a>,
        number: usize,
        reports: Sender<Message>,
    ) -> anyhow::Result<Sender<Job>> {
        let (orders, jobs): (_, Receiver<Job>) = channel();
        let (tournament, supervisor) = (self.tournament, self.supervisor);
        let serve = move || {
            let mut table = Table::new(tournament, supervisor);
            for job in jobs {
                let outcome = table.play(&job);
                let warnings = std::mem::take(&mut table.warnings);
                let message = Message { table: number, fixture: job.fixture, outcome, warnings };
                if reports.send(message).is_err() {
                    break;
                }
            }
            table.dismiss_all();
        };
        thread::Builder::new().spawn_scoped(scope, serve).context("cannot start a thread")?;
        Ok(orders)
    }

    fn receive(&mut self, message: Message) -> anyhow::Result<()> {
        let Message { fixture, outcome, warnings, .. } = message;
        warnings.iter().for_each(|warning| self.progress.warn(warning, warning));
        match outcome {
            // A signal that stops the referee may have hit the engines too.
            Outcome::Played(game) if game.culprit.is_some() && self.supervisor.is_cancelled() => {}
            Outcome::Played(game) => self.record(fixture, *game)?,
            Outcome::NotStarted(errors) => {
                for (engine, error) in fixture.engines.into_iter().zip(errors) {
                    let leave_out = |error| self.lineup.leave_out(engine, fixture.board, &error);
                    error.and_then(leave_out).inspect(|message| self.progress.error(message));
                }
            }
            Outcome::Halted(Halt::Cancelled) => {}
            Outcome::Halted(Halt::BadOpening(cause)) => {
                bail!("{}: {cause}", self.tournament.openings.describe_round(fixture.round));
            }
        }
        Ok(())
    }

    fn record(&mut self, fixture: Fixture, played: Played) -> anyhow::Result<()> {
        let board = &self.tournament.boards[fixture.board];
        let id = identity::game_id(&self.ledger.header, fixture, board);
        let game = GameRecord { id, ..played.record };
        self.ledger.enter(&game)?;

        let tally = &self.ledger.tally;
        match &mut self.watcher {
            Some(watcher) => self.is_called_off |= watcher(&game, &played.remarks)?.is_break(),
            None => self.progress.show_game(&game, || score_line(tally, self.tournament.sprt)),
        }
        if tally.repeats() > 0 {
            self.progress.warn("repeats", &format!("games repeat move for move: {REPEATS_ADVICE}"));
        }
        if let Some(claim) = played.false_mate {
            let (name, id) = (game.player(claim.side), &game.id);
            let message = format!(
                "{name} announced mate in {} plies at ply {} of game {id} ({board}, round {}), \
                 which did not come true",
                claim.plies, claim.ply, game.round
            );
            self.progress.warn(id, &message);
        }
        Ok(())
    }

    fn close(self, outcome: anyhow::Result<()>, run: &Arrangements) -> anyhow::Result<ExitCode> {
        self.progress.finish();
        let Ledger { mut journal, mut tally, mut header, .. } = self.ledger;
        self.lineup.note_unplayed(&mut header.engines);
        let absentees = header.engines.iter().filter(|entrant| !entrant.unplayed.is_empty());
        let absentees: Vec<&str> = absentees.map(|entrant| &*entrant.name).collect();
        let noted = if absentees.is_empty() { Ok(()) } else { journal.append_header(&header) };
        let (path, synced) = (journal.path.clone(), noted.and_then(|()| journal.sync()));
        tally.note_header(&header);
        if tally.games() > 0 {
            console::say(format_args!("\n{}", Summary::of(&tally, self.tournament.sprt)));
        } else if run.out.is_none() {
            journal.discard();
        }
        outcome.and(synced)?;
        if self.supervisor.is_cancelled() {
            bail!("interrupted; to resume, run the same command with --out {}", path.display());
        } else if !absentees.is_empty() {
            bail!("games are missing, because {} could not start", absentees.join(" and "));
        }
        Ok(ExitCode::SUCCESS)
    }
}
