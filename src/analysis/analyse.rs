//! `plyline analyse`: searches each position of a file, or reviews the games of one.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;
use serde::Serialize;

use super::input::Inputs;
use super::jobs::Jobs;
use super::output::{Answer, Format, Record, progress_bar, score_text};
use super::review::{Destinations, Review};
use super::subject::Subject;
use super::variation::{Variation, written};
use crate::base::Score;
use crate::engine::{Engine, Options};
use crate::records::Named;
use crate::rules::Game;
use crate::search::{Limits, Line};

const DEFAULT_NODES: u64 = 1_000_000;
const DEFAULT_REVIEW_NODES: u64 = 150_000;

#[derive(Args)]
#[command(after_help = "Examples:\n  \
    echo \"h8 h9\" | plyline analyse --game gomoku --movetime 500\n  \
    plyline analyse --game neutron --depth 8 --jobs 4 --csv positions.txt\n  \
    plyline analyse game.sgf --html review.html\n  \
    echo h8i9j8 | plyline analyse --review --game renju")]
pub struct Analyse {
    /// Search each position to this depth
    #[arg(long, value_name = "D")]
    depth: Option<u64>,

    /// Search this many nodes of each position [default with no other limit: 1000000; in a
    /// review, 150000]
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,

    /// Search each position for this many milliseconds
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,

    /// Show the K best moves of each position
    #[arg(long, value_name = "K")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Options::MAX_MULTI_PV as i64))]
    multipv: Option<u16>,

    #[command(flatten)]
    jobs: Jobs,

    #[command(flatten)]
    format: Format,

    /// Take each line of a position file as a game, and review its moves
    #[arg(long)]
    review: bool,

    #[command(flatten)]
    destinations: Destinations,

    /// Positions, one a line; or games to review: match files, SGF, PGN, .psq, .rec, RIF or
    /// PlayOK's text [default: stdin]
    #[arg(value_name = "FILE|-")]
    files: Vec<PathBuf>,
}

impl Analyse {
    /// `names_game` is whether the user chose the game of `options`.
    pub fn run(&self, mut options: Options, names_game: bool) -> anyhow::Result<ExitCode> {
        options.multi_pv = self.multipv.map_or(options.multi_pv, usize::from);
        let lists_lines = self.multipv.is_some() || options.multi_pv > 1;
        let inputs = Inputs::open(&self.files)?;
        if !self.review && self.destinations.paths().is_empty() && !inputs.hold_games() {
            return self.search_positions(inputs, &options, lists_lines);
        }
        let named = if names_game { Named::Required(options.game.clone()) } else { Named::Nothing };
        let (limits, jobs, format) = (self.limits(DEFAULT_REVIEW_NODES), self.jobs, self.format);
        let exports = self.destinations.open(&self.files)?;
        Review { named, limits, lists_lines, jobs, format }.run(inputs, options, exports)
    }

    fn search_positions(
        &self,
        inputs: Inputs,
        options: &Options,
        lists_lines: bool,
    ) -> anyhow::Result<ExitCode> {
        let progress = progress_bar("lines", || inputs.count_lines());
        let (limits, names_files) = (self.limits(DEFAULT_NODES), self.files.len() > 1);
        let kind = options.game.clone();
        let positions = inputs.read(move |input| input.positions(&kind));
        let records = self.jobs.map(options, positions, move |engine, (file, line)| {
            let record = match line {
                Ok(line) => Subject::record(line?, |subject, game| {
                    Analysis::new(engine, subject, game, &limits, lists_lines)
                })?,
                Err(failure) => Record::unreadable(&failure),
            };
            Ok(if names_files { record.in_file(file) } else { record })
        })?;
        let columns = Analysis::columns(lists_lines, names_files);
        self.format.print(records.map(Result::flatten), &columns, &progress)
    }

    fn limits(&self, default_nodes: u64) -> Limits {
        let has_other_limit = self.depth.is_some() || self.movetime.is_some();
        Limits {
            depth: self.depth,
            nodes: self.nodes.or((!has_other_limit).then_some(default_nodes)),
            movetime: self.movetime.map(Duration::from_millis),
            ..Limits::default()
        }
    }
}

#[derive(Serialize)]
struct Analysis {
    #[serde(flatten)]
    subject: Subject,
    bestmove: Option<String>,
    score: Option<Score>,
    win_rate: Option<f64>,
    depth: u32,
    nodes: u64,
    time_ms: u64,
    pv: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<Vec<Variation>>,
}

impl Analysis {
    fn new(
        engine: &mut Engine,
        subject: Subject,
        game: &Game,
        limits: &Limits,
        lists_lines: bool,
    ) -> anyhow::Result<Analysis> {
        let conclusion = super::search_afresh(engine, game, limits)?;
        let best = conclusion.lines.first();
        let variation = |line: &Line| Variation { score: line.score, pv: line.moves.clone() };
        Ok(Analysis {
            subject,
            bestmove: conclusion.best_move().map(|mv| mv.to_string()),
            score: best.map(|line| line.score),
            win_rate: best.map(|line| line.score.win_rate()),
            depth: best.map_or(0, |line| line.depth),
            nodes: conclusion.progress.nodes,
            time_ms: conclusion.progress.elapsed.as_millis() as u64,
            pv: best.map(|line| written(&line.moves)).unwrap_or_default(),
            lines: lists_lines.then(|| conclusion.lines.iter().map(variation).collect()),
        })
    }

    fn columns(lists_lines: bool, names_files: bool) -> Vec<&'static str> {
        let always = "line input fen bestmove cp mate proven depth nodes time_ms pv result error";
        let more =
            [lists_lines.then_some("lines"), Some("win_rate"), names_files.then_some("file")];
        always.split(' ').chain(more.into_iter().flatten()).collect()
    }
}

impl Answer for Analysis {
    const HEADING: &str = "position                                          \
                           score  depth       nodes      ms  best line";

    fn table_rows(&self) -> String {
        let Analysis { depth, nodes, time_ms, .. } = self;
        let label = self.subject.label();
        if let Some(result) = self.subject.result {
            return format!("{label:<43}  {:>10}  the game is over", result.to_string());
        }
        let (score, pv) = (self.score.map(score_text).unwrap_or_default(), self.pv.join(" "));
        let best = format!("{label:<43}  {score:>10}  {depth:>5}  {nodes:>10}  {time_ms:>6}  {pv}");
        let others = self.lines.iter().flatten().skip(1).map(|Variation { score, pv }| {
            format!("\n{:>55}{:29}{}", score_text(*score), "", written(pv).join(" "))
        });
        std::iter::once(best).chain(others).collect()
    }
}
