//! `plyline openings`: a book of level positions for engine matches.

mod notation;
mod walks;

use std::io::{self, Write};

use anyhow::{Context, bail, ensure};
use clap::Args;

use self::notation::Notation;
use self::walks::Walks;
use super::jobs::Jobs;
use super::output::progress_bar;
use crate::base::Score;
use crate::engine::{Engine, Options};
use crate::rules::position_file::parse_position;
use crate::rules::{Game, GameKind};
use crate::search::{Conclusion, Limits};

/// After this many lopsided positions in a row, there are taken to be no level ones.
const PATIENCE: usize = 2000;
/// While every position is decided, patience lasts for the work of only this many searches.
const TRIALS: u64 = 100;
const LEAST_TRIAL_NODES: u64 = 10_000;
/// A score past this is as good as a proof.
const DECIDED_CP: u32 = 1000;

#[derive(Args)]
#[command(after_help = "Examples:\n  \
    plyline openings --game gomoku --count 1000 > book.txt\n  \
    plyline openings --game renju --count 50 --from \"h8 h9\" --format offsets")]
pub struct Openings {
    /// How many openings to print
    #[arg(long, value_name = "N")]
    count: u64,

    /// The length of each opening, past --from [default: 4, and longer once those run out]
    #[arg(long, value_name = "P", value_parser = clap::value_parser!(u16).range(..=200))]
    plies: Option<u16>,

    /// Extend this position, written as a line of a position file
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    from: Option<String>,

    /// How to write each opening
    #[arg(long, value_enum, ignore_case = true, default_value = "lines")]
    format: Notation,

    /// Keep the positions whose score is at most this far from 0
    #[arg(long, value_name = "CP", default_value_t = 100)]
    max_score: u32,

    /// The same seed and settings give the same book
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Judge each position by a search of this many nodes
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    nodes: u64,

    #[command(flatten)]
    jobs: Jobs,
}

impl Openings {
    pub fn run(&self, options: Options) -> anyhow::Result<()> {
        let Openings { count, max_score, .. } = *self;
        let start = self.format.admit(self.start(&options.game)?)?;
        let walks = Walks::new(start, self.plies.map(usize::from), self.seed);
        let limits = Limits { nodes: Some(self.nodes), ..Limits::default() };
        let judge = move |engine: &mut Engine, game: Game| {
            let Conclusion { lines, progress } = super::search_afresh(engine, &game, &limits)?;
            anyhow::Ok((game, lines[0].score, progress.nodes))
        };
        let mut judged = self.jobs.map(&options, walks, judge)?.map(Result::flatten);
        let mut hope = Hope::Waning(self.nodes.max(LEAST_TRIAL_NODES).saturating_mul(TRIALS));
        let progress = progress_bar("openings", || Some(count));
        for found in 0..count {
            let mut level = None;
            for candidate in judged.by_ref().take(PATIENCE) {
                let (game, score, nodes) = candidate?;
                // A large board takes long to set up, however short its search.
                hope = hope.after(score, nodes + game.setup().size().cells() as u64);
                if is_level(score, max_score) {
                    level = Some(game);
                    hope = Hope::Founded;
                    break;
                }
                ensure!(
                    hope != Hope::Waning(0),
                    "found only 0 of {count} level openings: every one that was tried is decided, \
                     so {} seems to have none of this length",
                    options.game
                );
            }
            let Some(game) = level else {
                bail!(
                    "found only {found} of {count} distinct level openings: try other --plies, \
                     a larger --max-score, or --option Tables=false for a solved game"
                );
            };
            progress.suspend(|| writeln!(io::stdout(), "{}", self.format.write(&game)))?;
            progress.inc(1);
        }
        Ok(())
    }

    fn start(&self, kind: &GameKind) -> anyhow::Result<Game> {
        let from = self.from.as_deref().unwrap_or("startpos");
        let start = parse_position(from, &kind.new_game()).context("--from is no position")?;
        ensure!(start.ending().is_none(), "--from is a finished game");
        Ok(start)
    }
}

/// Whether the game has level openings at all.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Hope {
    /// Every position so far was decided. This many more nodes may go to finding one that is not.
    Waning(u64),
    Founded,
}

impl Hope {
    fn after(self, score: Score, nodes: u64) -> Hope {
        match self {
            Hope::Waning(left) if !is_level(score, DECIDED_CP) => {
                Hope::Waning(left.saturating_sub(nodes))
            }
            _ => Hope::Founded,
        }
    }
}

fn is_level(score: Score, max_score: u32) -> bool {
    match score {
        Score::Cp(cp) => cp.unsigned_abs() <= max_score,
        Score::Mate(_) => false,
        Score::ProvenDraw => true,
    }
}
