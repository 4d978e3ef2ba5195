//! `plyline solve`: proves the value of each position of a file.

mod long_run;
mod proof_file;
mod verdict;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{anyhow, bail, ensure};
use clap::Args;
use indicatif::ProgressBar;

use self::long_run::LongRun;
use self::verdict::Verdict;
use super::input::{Contents, Input};
use super::jobs::Jobs;
use super::output::{Format, Record, progress_bar};
use super::subject::Subject;
use crate::engine::{Engine, Options, Task};
use crate::rules::position_file::PositionLine;
use crate::search::Limits;

const DEFAULT_TIME: Duration = Duration::from_secs(10);

#[derive(Args)]
#[command(after_help = "Examples:\n  \
    plyline solve --game mnk:7,7,5 --proof 775.proof\n  \
    plyline solve --game mnk:8,8,5 --time 0 --state 885 --option Threads=2 --option Hash=2048\n  \
    echo \"b1c1\" | plyline solve --all-moves --json")]
pub struct Solve {
    #[command(flatten)]
    plan: Plan,

    #[command(flatten)]
    jobs: Jobs,

    #[command(flatten)]
    format: Format,

    /// Positions, one a line [default: stdin, or else the starting position]
    #[arg(value_name = "FILE|-")]
    file: Option<PathBuf>,
}

/// What is done with each position.
#[derive(Args, Clone)]
struct Plan {
    /// Give up on a position after this long, and call it unknown; 0 is no limit [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,

    /// Solve every legal move as well, within the same time
    #[arg(long)]
    all_moves: bool,

    #[command(flatten)]
    long_run: LongRun,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a number of seconds, such as 10 or 0.5")
}

impl Solve {
    pub fn run(&self, options: Options) -> anyhow::Result<ExitCode> {
        let input = Input::open(self.file.as_deref())?;
        ensure!(
            input.contents == Contents::Positions,
            "the input holds games, but solve reads positions: review games with analyse"
        );
        let first = "line input fen value plies bestmove nodes time_ms result error".split(' ');
        let later = "game version proven note proof".split(' ');
        let columns: Vec<_> =
            first.chain(self.plan.all_moves.then_some("moves")).chain(later).collect();
        let plan = self.plan.clone();
        if plan.long_run.is_asked_for() {
            let lines: Vec<_> = input.positions(&options.game).take(2).collect::<Result<_, _>>()?;
            let Ok([line]) = <[_; 1]>::try_from(lines) else {
                bail!("--proof and --state take exactly one position");
            };
            let record = plan.record(&mut Engine::new(options)?, line)?;
            let failure = record.body.as_ref().ok().and_then(|verdict| verdict.failure.clone());
            let status =
                self.format.print([Ok(record)].into_iter(), &columns, &ProgressBar::hidden())?;
            return failure.map_or(Ok(status), |failure| Err(anyhow!(failure)));
        }
        let progress = if plan.is_long() {
            ProgressBar::hidden()
        } else {
            progress_bar("lines", || input.count_lines())
        };
        let lines = input.positions(&options.game);
        let records =
            self.jobs.map(&options, lines, move |engine, line| plan.record(engine, line?))?;
        self.format.print(records.map(Result::flatten), &columns, &progress)
    }
}

impl Plan {
    /// Whether each position shows its own progress.
    fn is_long(&self) -> bool {
        self.long_run.is_asked_for()
            || self.time.is_some_and(|time| time.is_zero() || time > DEFAULT_TIME)
    }

    fn record(&self, engine: &mut Engine, line: PositionLine) -> anyhow::Result<Record<Verdict>> {
        // Without --time, a value that is found gets all the time that its certificate needs.
        let (first, later) = (limits(self.time.or(Some(DEFAULT_TIME))), limits(self.time));
        Subject::record(line, |subject, game| {
            engine.new_game();
            engine.prepare()?;
            let task = Task::new(game, &first);
            let found = if self.is_long() {
                engine.prove(task.clone(), |team, request| {
                    self.long_run.run(team, request, &later, self.all_moves)
                })??
            } else {
                engine.solve(task.clone(), self.all_moves)?.into()
            };
            Ok(Verdict::new(subject, game, found, task.control.elapsed(), self.all_moves))
        })
    }
}

/// A time of 0 is no limit.
fn limits(time: Option<Duration>) -> Limits {
    Limits { movetime: time.filter(|time| !time.is_zero()), ..Limits::default() }
}
