//! Results as plain text.

use std::collections::BTreeMap;
use std::fmt;

use super::summary::Pairing;
use super::{Standing, Summary, Tally, Viewpoint};
use crate::referee::console::counted;
use crate::referee::stats::{Figures, Sprt, Wdl, elos};

pub const REPEATS_ADVICE: &str =
    "the error bars and the SPRT count them as new evidence, so vary the games with --openings";
/// A wider crosstable would fit no terminal.
const WIDEST_CROSSTABLE: usize = 24;
/// A larger field is not rated after every game, which would cost more than the games.
const MOST_RATED_LIVE: usize = 32;

/// The state of a running match, on one line.
pub fn score_line(tally: &Tally, sprt: Option<Sprt>) -> String {
    if tally.engines.len() != 2 {
        return format!("Leading: {}", leaders(tally).join(", "));
    }
    let view = Viewpoint { sprt, ..Viewpoint::default() };
    let Pairing { name, opponent, score, figures, sprt, .. } =
        Pairing::of(tally, [0, 1], tally.encounter([0, 1]), view);
    let elo = Figures::with_error(figures.elo, figures.elo_error);
    let sprt = sprt.map(|state| format!(", {state}")).unwrap_or_default();
    format!("{name} vs {opponent}: {score}, Elo {elo}{sprt}")
}

fn leaders(tally: &Tally) -> Vec<String> {
    let count = tally.engines.len();
    let mut scores = vec![Wdl::default(); count];
    for (&(engine, _), account) in &tally.accounts {
        scores[engine] += account.results.total();
    }
    let elos =
        if count <= MOST_RATED_LIVE { elos(count, &tally.meetings()) } else { vec![None; count] };
    let merit = |engine: usize| elos[engine].unwrap_or(scores[engine].points());
    let mut engines: Vec<usize> = (0..count).filter(|&e| scores[e].games() > 0).collect();
    engines.sort_by(|&a, &b| merit(b).total_cmp(&merit(a)));
    let entry = |&engine: &usize| {
        let (name, score) = (&tally.engines[engine], scores[engine]);
        let elo = elos[engine].map(|elo| format!(" (Elo {elo:+.1})")).unwrap_or_default();
        format!("{name} {}/{}{elo}", score.points(), score.games())
    };
    engines.iter().take(3).map(entry).collect()
}

impl Summary {
    /// The lines that follow the tables.
    pub fn remarks(&self) -> Vec<String> {
        let games = counted(self.games, "game");
        let mut lines = vec![format!("{games}; the first player scored {}", self.first_player)];
        if let [Pairing { name, opponent, score, pairs, figures, sprt, .. }] = &self.pairings[..] {
            lines.push(format!("{name} vs {opponent}: {score}, pairs {pairs:?}"));
            lines.push(figures.to_string());
            lines.extend(sprt.map(|state| state.to_string()));
        }
        lines.extend(self.scoring.map(|points| format!("Ranked by points: {points}")));
        for Standing { name, unplayed, start_error, .. } in self.overall() {
            let cause = start_error.as_ref().map(|error| format!(": {error}")).unwrap_or_default();
            let games = counted(*unplayed, "game");
            lines.extend((*unplayed > 0).then(|| format!("{name} could not start {games}{cause}")));
        }
        lines.extend(self.strangers());
        if self.repeats > 0 {
            let repeats = counted(self.repeats, "game");
            lines.push(format!("{repeats} repeated an earlier one: {REPEATS_ADVICE}"));
        }
        lines
    }

    /// Names the groups that no game links.
    fn strangers(&self) -> Option<String> {
        let mut groups: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
        for standing in self.overall() {
            if let Some(group) = standing.group {
                groups.entry(group).or_default().push(&standing.name);
            }
        }
        let lists: Vec<String> = groups.values().map(|names| names.join(", ")).collect();
        let warning = "These groups never met, so ratings compare only within each";
        (lists.len() > 1).then(|| format!("{warning}: [{}]", lists.join("], [")))
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(engine) = &self.engine {
            writeln!(f, "{engine}\n")?;
        }
        writeln!(f, "{}", self.standings_table(&self.leading_rows()))?;
        if self.engine.is_some() {
            writeln!(f, "{}", self.opponents_table())?;
        } else if (3..=WIDEST_CROSSTABLE).contains(&self.overall().count()) {
            writeln!(f, "{}", self.crosstable())?;
        }
        writeln!(f, "{}", self.usage_table())?;
        f.write_str(&self.remarks().join("\n"))
    }
}
