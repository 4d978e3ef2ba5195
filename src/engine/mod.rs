//! The engine: its options, one typed facade, and a front end for each protocol.

mod balance;
pub mod bench;
mod console;
mod diagram;
mod error;
mod facade;
pub mod gomocup;
mod inbox;
mod options;
mod output;
#[cfg(test)]
mod parser_properties;
mod running;
mod swap2;
mod tuning;
pub mod ugi;
mod workshop;

pub use diagram::Diagram;
pub use error::EngineError;
pub use facade::Engine;
pub use options::{Assignment, Options};
pub use running::Running;
pub use workshop::Task;

use std::time::Duration;

use crate::base::Score;
use crate::protocol::ugi::{Dialect, Info};
use crate::search::{Line, Progress};

const NAME: &str = "Plyline";
const VERSION: &str = env!("CARGO_PKG_VERSION");
const AUTHOR: &str = "the Plyline developers";

/// How long to think if the move must arrive within `cap`.
fn within_cap(cap: Duration, overhead: Duration) -> Duration {
    cap.saturating_sub(overhead).max(cap / 4)
}

fn join(items: impl IntoIterator<Item: ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// The work done so far, as both protocols show it.
fn progress_info(progress: &Progress) -> Info {
    Info {
        nodes: Some(progress.nodes),
        nodes_per_second: Some(progress.nodes_per_second()),
        hashfull: Some(progress.hashfull.into()),
        time_ms: Some(progress.elapsed.as_millis() as u64),
        ..Info::default()
    }
}

/// A line of the search, as both protocols show it.
fn line_info(line: &Line, progress: &Progress, dialect: Dialect, shows_odds: bool) -> Info {
    let score = match line.score {
        Score::Mate(plies) => Score::Mate(dialect.mate_count(plies)),
        other => other,
    };
    Info {
        depth: Some(line.depth.into()),
        selective_depth: Some(line.selective_depth.into()),
        multi_pv: Some(line.rank as u64),
        score: Some((score, line.bound)),
        wdl: shows_odds.then(|| line.score.wdl(line.draw_chance)),
        pv: line.moves.iter().map(ToString::to_string).collect(),
        ..progress_info(progress)
    }
}
