//! Runs the rounds of a tuning run, several at a time. Each starts from the latest centre.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Mutex;
use std::thread;

use anyhow::{Context, bail, ensure};

use super::parameter::Parameter;
use super::spsa::{Rivals, Spsa};
use super::trials::{Trial, TrialFile};
use crate::base::{Random, Side};
use crate::client::{EngineSpec, Protocol, Supervisor, UgiClient};
use crate::protocol::ugi::OptionKind;
use crate::records::{GameRecord, Header};
use crate::referee::console::{self, counted};
use crate::referee::results::half_points;
use crate::referee::tournament::{Tournament, header_of, play_round};

const RIVALS: [&str; 2] = ["first", "second"];
const ROUNDS_A_LINE: u64 = 20;
const MOST_WARNINGS: usize = 10;

pub struct Tuning {
    /// Its boards, openings and adjudication, with the engine to tune as its only one.
    pub tournament: Tournament,
    pub parameters: Vec<Parameter>,
    pub rounds: u64,
    pub rate: f64,
    pub seed: u64,
    pub concurrency: usize,
    pub out: PathBuf,
    pub allow_changed: bool,
}

/// What the threads share.
struct Tuner<'a> {
    spsa: Spsa<'a>,
    file: TrialFile,
    /// The rounds that are neither stored nor under way.
    waiting: Box<dyn Iterator<Item = u64> + Send>,
    forfeits: usize,
}

impl Tuning {
    /// Returns the tuned values, as `NAME=VALUE` words.
    pub fn run(&self) -> anyhow::Result<String> {
        let supervisor = Supervisor::measuring();
        let on_signal = supervisor.clone();
        ctrlc::set_handler(move || on_signal.cancel()).context("cannot catch Ctrl-C")?;
        self.require_options(&supervisor)?;
        let tuner = Mutex::new(self.resume()?);
        let work = || self.work(&tuner, &supervisor).inspect_err(|_| supervisor.cancel());
        let outcome = thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work);
            let threads: Result<Vec<_>, _> = (0..self.concurrency).map(spawn).collect();
            let threads = threads.inspect_err(|_| supervisor.cancel());
            let mut threads = threads.context("cannot start a thread")?.into_iter();
            threads.try_for_each(|thread| thread.join().expect("no round panics"))
        });
        let Tuner { spsa, mut file, forfeits, .. } = tuner.into_inner().expect("no round panics");
        outcome.and(file.sync())?;
        if forfeits > 0 {
            let forfeits = counted(forfeits as u64, "game");
            console::warn(format!("{forfeits} ended in a forfeit, which counts as a loss"));
        }
        let values = self.words(&spsa.best());
        ensure!(!supervisor.is_cancelled(), "interrupted at {values}; the same command resumes");
        Ok(values)
    }

    /// An engine that ignores a value would be tuned by pure chance, so this asks it first.
    fn require_options(&self, supervisor: &Supervisor) -> anyhow::Result<()> {
        let (engine, board) = (&self.tournament.engines[0], &self.tournament.boards[0]);
        if engine.protocol == Protocol::Pbrain {
            return Ok(());
        }
        let client = UgiClient::start(engine, board.kind(), supervisor)
            .with_context(|| format!("{} cannot start", engine.name))?;
        client.warnings.iter().for_each(|text| console::warn(format!("{} {text}", engine.name)));
        for parameter @ Parameter { name, .. } in &self.parameters {
            let problem = match client.declared(name) {
                None => format!("declares no option '{name}'"),
                Some(OptionKind::Spin { .. }) if !parameter.is_whole => {
                    format!("takes whole numbers for {name}")
                }
                Some(&OptionKind::Spin { min, max })
                    if parameter.min < min as f64 || parameter.max > max as f64 =>
                {
                    format!("takes {name} only from {min} to {max}")
                }
                Some(OptionKind::Check | OptionKind::Button) => {
                    format!("takes no number for {name}")
                }
                Some(_) => continue,
            };
            bail!("{} {problem}", engine.name);
        }
        client.quit();
        Ok(())
    }

    fn resume(&self) -> anyhow::Result<Tuner<'_>> {
        let (mut spsa, mut stored) = (Spsa::new(&self.parameters, self.rate), HashSet::new());
        let file = TrialFile::open(&self.out, self.header(), self.allow_changed, |trial| {
            ensure!(trial.centre.len() == self.parameters.len(), "it has other parameters");
            if stored.insert(trial.round) {
                spsa.move_to(trial.centre);
            }
            Ok(())
        })?;
        let (name, rounds) = (&self.tournament.engines[0].name, counted(self.rounds, "round"));
        let resumed = (!stored.is_empty()).then(|| format!(", resumed after {}", stored.len()));
        console::say(format_args!("Tuning {name} for {rounds}{}", resumed.unwrap_or_default()));
        let waiting = Box::new((1..=self.rounds).filter(move |round| !stored.contains(round)));
        Ok(Tuner { spsa, file, waiting, forfeits: 0 })
    }

    fn header(&self) -> Header {
        let mut header = header_of(&self.tournament);
        let words: Vec<String> = self
            .parameters
            .iter()
            .map(|parameter| format!("{}={parameter}", parameter.name))
            .collect();
        header.settings.insert("tournament".to_owned(), "spsa".to_owned());
        header.settings.insert("parameters".to_owned(), words.join(" "));
        let plan = [("rounds", self.rounds.to_string()), ("rate", self.rate.to_string())];
        header.plan = plan.map(|(key, value)| (key.to_owned(), value)).into();
        header
    }

    fn work(&self, tuner: &Mutex<Tuner>, supervisor: &Supervisor) -> anyhow::Result<()> {
        let lock = || tuner.lock().expect("no round panics");
        loop {
            let Some(round) = lock().waiting.next() else { return Ok(()) };
            // The openings draw on the seed itself.
            let rivals = lock().spsa.rivals(&mut Random::new(!self.seed).fork(round));
            let engines = [0, 1].map(|side| self.engine(RIVALS[side], &rivals[side]));
            match play_round(&self.tournament, &engines, round, supervisor) {
                Ok(Some(games)) => self.learn(&mut lock(), round, rivals, &games)?,
                Ok(None) => return Ok(()),
                Err(error) => {
                    let [first, second] = rivals.map(|values| self.words(&values));
                    bail!("round {round}, with {first} against {second}: {error}");
                }
            }
        }
    }

    fn engine(&self, name: &str, values: &[f64]) -> EngineSpec {
        let mut engine = self.tournament.engines[0].clone();
        engine.name = name.to_owned();
        let options = self.parameters.iter().zip(values);
        engine
            .options
            .extend(options.map(|(option, value)| (option.name.clone(), value.to_string())));
        engine
    }

    fn learn(
        &self,
        tuner: &mut Tuner,
        round: u64,
        rivals: Rivals,
        games: &[GameRecord],
    ) -> anyhow::Result<()> {
        let side = |game: &GameRecord| if game.p1 == RIVALS[0] { Side::X } else { Side::O };
        let points = games.iter().map(|game| half_points(game, side(game)) as f64 / 2.0).sum();
        let forfeits = games.iter().filter(|game| game.termination.is_forfeit());
        let forfeits: Vec<String> = forfeits.map(|game| game.reason.clone()).collect();
        for reason in forfeits.iter().take(MOST_WARNINGS.saturating_sub(tuner.forfeits)) {
            let [first, second] = rivals.each_ref().map(|values| self.words(values));
            console::warn(format!("round {round}, with {first} against {second}: {reason}"));
        }
        tuner.forfeits += forfeits.len();
        let centre = tuner.spsa.next_centre(&rivals, points);
        tuner.file.append(Trial { round, rivals, points, centre: centre.clone(), forfeits })?;
        tuner.spsa.move_to(centre);
        let done = tuner.spsa.rounds();
        if done.is_multiple_of(ROUNDS_A_LINE) {
            console::say(format_args!("After {done}: {}", self.words(&tuner.spsa.best())));
        }
        Ok(())
    }

    fn words(&self, values: &[f64]) -> String {
        let word = |(parameter, value): (&Parameter, &f64)| {
            let name = shlex::try_quote(&parameter.name).expect("a name has no control character");
            format!("{name}={value}")
        };
        self.parameters.iter().zip(values).map(word).collect::<Vec<_>>().join(" ")
    }
}
