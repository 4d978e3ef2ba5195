//! The statistics of matches. Nothing here knows a game or an engine.

#[cfg(test)]
mod rating_tests;
mod ratings;
mod sample;
mod sprt;
#[cfg(test)]
mod tests;

pub use ratings::{Meeting, elos, rate};
pub use sample::{Figures, Sample, Wdl};
pub use sprt::{Sprt, SprtState, Verdict};

/// Elo points for each unit of log-odds.
const ELO_SCALE: f64 = 400.0 / std::f64::consts::LN_10;
/// 95% of a normal distribution lies within this many deviations of its mean.
const Z_95: f64 = 1.959_963_984_540_054;

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_SCALE).exp())
}

fn finite(value: f64) -> Option<f64> {
    // Adding zero turns -0 into 0.
    value.is_finite().then_some(value + 0.0)
}
