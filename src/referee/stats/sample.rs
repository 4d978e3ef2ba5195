//! Counts of results, and the Elo figures that follow from them.

use std::fmt;
use std::ops::AddAssign;

use serde::Serialize;

use super::{ELO_SCALE, Z_95, finite};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Wdl {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Wdl {
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The count of the games that scored 0, 1 or 2 half points.
    pub fn count_of(&mut self, half_points: usize) -> &mut u64 {
        match half_points {
            0 => &mut self.losses,
            1 => &mut self.draws,
            _ => &mut self.wins,
        }
    }

    /// The same games, as the opponent counts them.
    pub fn reversed(self) -> Wdl {
        Wdl { wins: self.losses, draws: self.draws, losses: self.wins }
    }
}

impl AddAssign for Wdl {
    fn add_assign(&mut self, other: Wdl) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
    }
}

impl fmt::Display for Wdl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} ={} -{}", self.wins, self.draws, self.losses)
    }
}

/// Independent trials: single games, or pairs of games that share an opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sample {
    Games(Wdl),
    /// The pairs that scored 0, 0.5, 1, 1.5 and 2 points.
    Pairs([u64; 5]),
}

/// An undefined figure is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Figures {
    pub elo: Option<f64>,
    /// Half the width of the 95% interval.
    pub elo_error: Option<f64>,
    pub nelo: Option<f64>,
    pub nelo_error: Option<f64>,
    /// The likelihood of superiority, from 0 to 1.
    pub los: Option<f64>,
}

impl Sample {
    /// The counts, from the worst result to the best.
    pub(super) fn counts(self) -> Vec<f64> {
        match self {
            Sample::Games(wdl) => [wdl.losses, wdl.draws, wdl.wins].map(|n| n as f64).to_vec(),
            Sample::Pairs(pairs) => pairs.map(|n| n as f64).to_vec(),
        }
    }

    /// The normalised Elo of a mean score that is one deviation of a trial above one half.
    pub(super) fn nelo_scale(self) -> f64 {
        match self {
            Sample::Games(_) => 2.0 * ELO_SCALE,
            Sample::Pairs(_) => std::f64::consts::SQRT_2 * ELO_SCALE,
        }
    }

    pub fn figures(self) -> Figures {
        let counts = self.counts();
        let root_trials = counts.iter().sum::<f64>().sqrt();
        let (mean, deviation) = mean_and_deviation(&counts);
        let elo = |score: f64| ELO_SCALE * (score / (1.0 - score)).ln();
        let certain = Figures { elo: finite(elo(mean)), ..Figures::default() };
        if deviation.is_nan() || deviation == 0.0 {
            return certain;
        }
        let margin = Z_95 * deviation / root_trials;
        let lead = (mean - 0.5) / deviation;
        Figures {
            elo_error: finite((elo(mean + margin) - elo(mean - margin)) / 2.0),
            nelo: finite(lead * self.nelo_scale()),
            nelo_error: finite(Z_95 / root_trials * self.nelo_scale()),
            los: finite(libm::erfc(-lead * root_trials / std::f64::consts::SQRT_2) / 2.0),
            ..certain
        }
    }
}

/// The scores of `kinds` results, evenly spaced from 0 to 1.
pub(super) fn scores(kinds: usize) -> impl Iterator<Item = f64> {
    (0..kinds).map(move |kind| kind as f64 / (kinds - 1) as f64)
}

pub(super) fn mean_and_deviation(weights: &[f64]) -> (f64, f64) {
    let total: f64 = weights.iter().sum();
    let expect = |value: &dyn Fn(f64) -> f64| {
        scores(weights.len()).zip(weights).map(|(score, w)| w * value(score)).sum::<f64>() / total
    };
    let mean = expect(&|score| score);
    (mean, expect(&|score| (score - mean).powi(2)).sqrt())
}

impl Figures {
    /// Such as `+12.3 +/- 4.5`.
    pub fn with_error(value: Option<f64>, error: Option<f64>) -> String {
        match (value, error) {
            (Some(value), Some(error)) => format!("{value:+.1} +/- {error:.1}"),
            (Some(value), None) => format!("{value:+.1}"),
            (None, _) => "n/a".to_owned(),
        }
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let elo = Figures::with_error(self.elo, self.elo_error);
        let nelo = Figures::with_error(self.nelo, self.nelo_error);
        let los = self.los.map_or("n/a".to_owned(), |los| format!("{:.1}%", los * 100.0));
        write!(f, "Elo {elo}, nElo {nelo}, LOS {los}")
    }
}
