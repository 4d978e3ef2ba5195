//! A summary laid out in tables, which the text and the page both show.

use std::collections::HashMap;
use std::fmt;

use super::summary::Pairing;
use super::{Standing, Summary};
use crate::records::Usage;
use crate::referee::stats::Figures;

const UNKNOWN: &str = "-";
/// Over less time than this, start-up and the system's coarse accounts would swamp the ratio.
const LEAST_MS_FOR_CORES: u64 = 1000;

/// The second column names the row, and is the only one aligned to the left.
pub struct Table {
    pub heading: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    fn new(heading: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Table {
        Table {
            heading: heading.iter().map(|&cell| cell.to_owned()).collect(),
            rows: rows.collect(),
        }
    }
}

impl Summary {
    /// Each engine on all boards together, or the one engine on each board.
    pub fn leading_rows(&self) -> Vec<&Standing> {
        match (&self.engine, &self.standings[..]) {
            (None, _) => self.overall().collect(),
            (Some(_), [_, only_board]) => vec![only_board],
            (Some(_), rows) => rows.iter().collect(),
        }
    }

    fn label(&self) -> &'static str {
        if self.engine.is_some() { "Board" } else { "Name" }
    }

    fn rank_and_label(&self, standing: &Standing) -> [String; 2] {
        let label = match self.engine {
            Some(_) => standing.game.as_deref().unwrap_or("all"),
            None => &standing.name,
        };
        [or_unknown(standing.rank, |rank| rank.to_string()), label.to_owned()]
    }

    pub fn standings_table(&self, standings: &[&Standing]) -> Table {
        let row = |&standing: &&Standing| {
            let figures = [
                Figures::with_error(standing.elo, standing.elo_error),
                standing.games.to_string(),
                standing.points.to_string(),
                standing.score.to_string(),
                standing.as_p1.to_string(),
                standing.as_p2.to_string(),
                standing.forfeits.to_string(),
            ];
            self.rank_and_label(standing).into_iter().chain(figures).collect()
        };
        let label = self.label();
        let heading = ["#", label, "Elo", "Games", "Points", "Score", "As p1", "As p2", "Forfeits"];
        Table::new(&heading, standings.iter().map(row))
    }

    pub fn usage_table(&self) -> Table {
        let seconds = |ms| or_unknown(ms, |ms: u64| format!("{:.1} s", ms as f64 / 1000.0));
        let row = |standing: &Standing| {
            let usage = standing.usage;
            let figures = [
                seconds(usage.time_ms),
                seconds(usage.cpu_ms),
                or_unknown(cores(usage), |cores| format!("{cores:.1}")),
                seconds(usage.off_turn_cpu_ms),
                or_unknown(usage.longest_move_ms, |ms| format!("{ms} ms")),
                or_unknown(usage.peak_kib, |kib| format!("{:.1} MiB", kib as f64 / 1024.0)),
                standing.unplayed.to_string(),
            ];
            self.rank_and_label(standing).into_iter().chain(figures).collect()
        };
        #[rustfmt::skip]
        let heading = [
            "#", self.label(), "Clock", "CPU", "Cores", "CPU off turn", "Longest move",
            "Peak memory", "Unplayed",
        ];
        Table::new(&heading, self.leading_rows().into_iter().map(row))
    }

    /// Each engine's points against each other, out of their games.
    pub fn crosstable(&self) -> Table {
        let mut cells = HashMap::new();
        // A game may be worth more than one point, and 12/8 would puzzle.
        let of = if self.scoring.is_some() { " in " } else { "/" };
        for Pairing { name, opponent, score, points, opponent_points, .. } in &self.pairings {
            cells.insert([name, opponent], format!("{points}{of}{}", score.games()));
            cells.insert([opponent, name], format!("{opponent_points}{of}{}", score.games()));
        }
        // Ranks may be shared, so the rows and columns have numbers of their own.
        let names: Vec<&String> = self.overall().map(|standing| &standing.name).collect();
        let row = |(number, &name): (usize, &&String)| {
            let cell = |&other| or_unknown(cells.get(&[name, other]), String::clone);
            [number.to_string(), name.clone()].into_iter().chain(names.iter().map(cell)).collect()
        };
        let mut table = Table::new(&["#", "Name"], (1..).zip(&names).map(row));
        table.heading.extend((1..=names.len()).map(|number| number.to_string()));
        table
    }

    /// The one engine against each other.
    pub fn opponents_table(&self) -> Table {
        let row = |(number, pairing): (usize, &Pairing)| {
            vec![
                number.to_string(),
                pairing.opponent.clone(),
                pairing.score.games().to_string(),
                pairing.points.to_string(),
                pairing.score.to_string(),
            ]
        };
        Table::new(
            &["#", "Opponent", "Games", "Points", "Score"],
            (1..).zip(&self.pairings).map(row),
        )
    }
}

/// How many cores an engine kept busy on its own turns, on average.
fn cores(usage: Usage) -> Option<f64> {
    let on_turn = usage.cpu_ms?.saturating_sub(usage.off_turn_cpu_ms.unwrap_or(0));
    Some(on_turn as f64 / usage.time_ms.filter(|&ms| ms >= LEAST_MS_FOR_CORES)? as f64)
}

fn or_unknown<T>(value: Option<T>, show: impl FnOnce(T) -> String) -> String {
    value.map_or_else(|| UNKNOWN.to_owned(), show)
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const WIDEST: usize = 80;
        let rows = || [&self.heading].into_iter().chain(&self.rows);
        let width = |column: usize| rows().map(|row| row[column].chars().count()).max();
        let widths: Vec<usize> = (0..self.heading.len()).filter_map(width).collect();
        for row in rows() {
            for (column, cell) in row.iter().enumerate() {
                match (column, widths[column].min(WIDEST)) {
                    (0, width) => write!(f, "{cell:>width$}")?,
                    (1, width) => write!(f, "  {cell:<width$}")?,
                    (_, width) => write!(f, "  {cell:>width$}")?,
                }
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
