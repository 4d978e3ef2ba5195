//! `plyline solve`: proves the value of each position of a file.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::ensure;
use clap::Args;
use serde::Serialize;

use super::input::{Contents, Input};
use super::jobs::Jobs;
use super::output::{Answer, Format, progress_bar};
use super::subject::Subject;
use crate::base::{Move, Outcome, Score};
use crate::engine::{Engine, Options, Task};
use crate::rules::Game;
use crate::search::Limits;
use crate::solve::Solutions;

#[derive(Args)]
#[command(after_help = "Examples:\n  \
    plyline solve --game mnk:7,7,5\n  \
    echo \"b1c1\" | plyline solve --all-moves --json")]
pub struct Solve {
    /// Give up on a position after this long, and call it unknown
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time: Duration,

    /// Solve every legal move as well, within the same time
    #[arg(long)]
    all_moves: bool,

    #[command(flatten)]
    jobs: Jobs,

    #[command(flatten)]
    format: Format,

    /// Positions, one a line [default: stdin, or else the starting position]
    #[arg(value_name = "FILE|-")]
    file: Option<PathBuf>,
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
        let progress = progress_bar("lines", || input.count_lines());
        let Solve { time, all_moves, .. } = *self;
        let records =
            self.jobs.map(&options, input.positions(&options.game), move |engine, line| {
                Subject::record(line?, |subject, game| {
                    Verdict::new(engine, subject, game, time, all_moves)
                })
            })?;
        let always = "line input fen value plies bestmove nodes time_ms result error";
        let columns: Vec<_> = always.split(' ').chain(all_moves.then_some("moves")).collect();
        self.format.print(records.map(Result::flatten), &columns, &progress)
    }
}

/// What a position or a move is worth to the side that is to move.
#[derive(Clone, Copy, Serialize)]
struct Worth {
    value: &'static str,
    plies: Option<u32>,
}

impl Worth {
    fn of_score(score: Option<Score>) -> Worth {
        match score {
            Some(Score::Mate(plies)) => Worth::decided(plies > 0, plies.unsigned_abs()),
            Some(Score::ProvenDraw) => Worth { value: "draw", plies: None },
            _ => Worth { value: "unknown", plies: None },
        }
    }

    fn decided(is_won: bool, plies: u32) -> Worth {
        Worth { value: if is_won { "win" } else { "loss" }, plies: Some(plies) }
    }

    fn table_cells(self) -> String {
        let plies = self.plies.map(|plies| plies.to_string());
        format!("{:<7}  {:>5}", self.value, plies.unwrap_or_default())
    }
}

#[derive(Serialize)]
struct MoveWorth {
    r#move: String,
    #[serde(flatten)]
    worth: Worth,
}

#[derive(Serialize)]
struct Verdict {
    #[serde(flatten)]
    subject: Subject,
    #[serde(flatten)]
    worth: Worth,
    bestmove: Option<String>,
    nodes: u64,
    time_ms: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<MoveWorth>>,
}

impl Verdict {
    fn new(
        engine: &mut Engine,
        subject: Subject,
        game: &Game,
        time: Duration,
        all_moves: bool,
    ) -> anyhow::Result<Verdict> {
        engine.new_game();
        engine.prepare()?;
        let limits = Limits { movetime: Some(time), ..Limits::default() };
        let task = Task::new(game, &limits);
        let Solutions { position, mut moves, nodes } = engine.solve(task.clone(), all_moves)?;
        let worth = match subject.result {
            Some(Outcome::Win(side)) => Worth::decided(side == game.side_to_move(), 0),
            Some(Outcome::Draw) => Worth::of_score(Some(Score::ProvenDraw)),
            None => Worth::of_score(position.map(|solution| solution.score)),
        };
        moves.sort_by_key(|&(mv, score)| (-score.map_or(-1, Score::merit), mv));
        let listed = |(mv, score): (Move, _)| MoveWorth {
            r#move: mv.to_string(),
            worth: Worth::of_score(score),
        };
        Ok(Verdict {
            subject,
            worth,
            bestmove: position.map(|solution| solution.best.to_string()),
            nodes,
            time_ms: task.control.elapsed().as_millis() as u64,
            moves: all_moves.then(|| moves.into_iter().map(listed).collect()),
        })
    }
}

impl Answer for Verdict {
    const HEADING: &str = "position                                     \
                           value    plies  best             nodes      ms";

    fn table_rows(&self) -> String {
        let Verdict { nodes, time_ms, .. } = self;
        let (label, worth) = (self.subject.label(), self.worth.table_cells());
        let best = self.bestmove.as_deref().unwrap_or("-");
        let first = format!("{label:<43}  {worth}  {best:<9}  {nodes:>11}  {time_ms:>6}");
        let moves = self.moves.iter().flatten().map(|MoveWorth { r#move: mv, worth }| {
            format!("\n  {mv:<41}  {}", worth.table_cells().trim_end())
        });
        std::iter::once(first).chain(moves).collect()
    }
}
