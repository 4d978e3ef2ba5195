//! Runs a tournament. Each table is a thread that only plays; this thread deals out the games
//! and does all the writing, so a slow disk or terminal never holds up a clock.

use std::process::ExitCode;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, Scope};

use anyhow::{Context, bail};

use super::ledger::{Ledger, Past};
use super::lineup::Lineup;
use super::progress::{self, Progress};
use super::schedule::Fixture;
use super::table::{Job, Outcome, Table};
use super::{Arrangements, Tournament, identity};
use crate::client::Supervisor;
use crate::records::GameRecord;
use crate::referee::console;
use crate::referee::files::open_output;
use crate::referee::play::{Halt, Opening, Played};
use crate::referee::results::{REPEATS_ADVICE, Summary, score_line};

/// What a table has to tell after a job.
struct Message {
    table: usize,
    fixture: Fixture,
    outcome: Outcome,
    warnings: Vec<String>,
}

pub fn run(tournament: &Tournament, arrangements: &Arrangements) -> anyhow::Result<ExitCode> {
    let mut supervisor = Supervisor::default();
    let on_signal = supervisor.clone();
    ctrlc::set_handler(move || on_signal.cancel()).context("cannot catch Ctrl-C")?;
    let (ledger, Past { played, scheduled }) = Ledger::open(tournament, arrangements)?;
    if let Some(log) = &arrangements.log {
        supervisor = supervisor.with_transcript(open_output(&log.path, log.append)?);
    }
    let concurrency = arrangements.concurrency;
    progress::announce(tournament, concurrency, &ledger.journal.path, ledger.tally.games());
    let mut conductor = Conductor {
        tournament,
        supervisor: &supervisor,
        ledger,
        lineup: Lineup::new(tournament, played),
        progress: Progress::new(tournament.length(), scheduled),
    };
    let outcome = thread::scope(|scope| {
        conductor.conduct(scope, concurrency).inspect_err(|_| supervisor.cancel())
    });
    conductor.close(outcome, arrangements)
}

struct Conductor<'a> {
    tournament: &'a Tournament,
    supervisor: &'a Supervisor,
    ledger: Ledger,
    lineup: Lineup<'a>,
    progress: Progress,
}

impl<'a> Conductor<'a> {
    fn conduct<'s>(&mut self, scope: &'s Scope<'s, 'a>, concurrency: usize) -> anyhow::Result<()> {
        let (reports, inbox) = channel();
        let mut tables: Vec<Sender<Job>> = Vec::new();
        let mut idle: Vec<usize> = Vec::new();
        loop {
            while tables.len() - idle.len() < concurrency
                && !self.supervisor.is_cancelled()
                && let Some(job) = self.lineup.next(self.ledger.is_decided)
            {
                if idle.is_empty() {
                    idle.push(tables.len());
                    tables.push(self.open_table(scope, tables.len(), reports.clone())?);
                }
                let table = idle.pop().expect("a table is idle");
                tables[table].send(job).ok().context("a table has failed")?;
            }
            if idle.len() == tables.len() {
                return Ok(());
            }
            let message: Message = inbox.recv()?;
            idle.push(message.table);
            self.receive(message)?;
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
            Outcome::Played(game) if game.1.culprit.is_some() && self.supervisor.is_cancelled() => {
            }
            Outcome::Played(game) => self.record(fixture, game.0, game.1)?,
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

    fn record(&mut self, fixture: Fixture, opening: Opening, played: Played) -> anyhow::Result<()> {
        let board = &self.tournament.boards[fixture.board];
        let [p1, p2] = fixture.engines.map(|engine| self.tournament.engines[engine].name.clone());
        let game = GameRecord {
            id: identity::game_id(&self.ledger.header, fixture, board),
            game: board.to_string(),
            round: fixture.round,
            p1,
            p2,
            fen: opening.start_fen(),
            moves: played.moves,
            opening_plies: opening.moves.len(),
            result: played.decision.outcome,
            termination: played.decision.termination,
            reason: played.decision.reason,
            info: played.info,
            stderr: played.stderr,
            opener: None,
            usage: None,
        };
        self.ledger.enter(&game)?;
        self.lineup.note_played(fixture);
        let tally = &self.ledger.tally;
        self.progress.show_game(&game, || score_line(tally, self.tournament.sprt));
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
        let Ledger { mut journal, tally, .. } = self.ledger;
        let (path, synced) = (journal.path.clone(), journal.sync());
        if tally.games() > 0 {
            console::say(format_args!("\n{}", Summary::of(&tally, self.tournament.sprt)));
        } else if run.out.is_none() {
            journal.discard();
        }
        outcome.and(synced)?;
        let absentees = self.lineup.absentees();
        if self.supervisor.is_cancelled() {
            bail!("interrupted; to resume, run the same command with --out {}", path.display());
        } else if !absentees.is_empty() {
            bail!("games are missing, because {} could not start", absentees.join(" and "));
        }
        Ok(ExitCode::SUCCESS)
    }
}
