//! Simultaneous perturbation stochastic approximation. Nothing here knows a game or an engine.
//!
//! Every parameter is nudged up or down at random, the two opposite nudges play each other, and
//! the centre moves towards the winner. Distances are shares of each parameter's range. None
//! depends on the planned length, so a run can be extended.

use super::parameter::Parameter;
use crate::base::Random;

/// A game's result says little, so the nudges must be wide to show through its noise.
const FIRST_NUDGE: f64 = 0.25;
/// Spall's exponent.
const NUDGE_DECAY: f64 = 0.101;
/// After round k, a sweep moves the centre by `STEP / sqrt(k + STEP_DELAY)`.
const STEP: f64 = 0.25;
const STEP_DELAY: f64 = 20.0;
/// The answer is the mean of all centres, where round k weighs about k to this power.
const RECENCY: f64 = 3.0;

pub struct Spsa<'a> {
    parameters: &'a [Parameter],
    /// A factor on every step.
    rate: f64,
    rounds: u64,
    centre: Vec<f64>,
    mean: Vec<f64>,
}

/// The values of the two sides of a round.
pub type Rivals = [Vec<f64>; 2];

impl<'a> Spsa<'a> {
    pub fn new(parameters: &'a [Parameter], rate: f64) -> Spsa<'a> {
        let start: Vec<f64> = parameters.iter().map(|parameter| parameter.start).collect();
        Spsa { parameters, rate, rounds: 0, centre: start.clone(), mean: start }
    }

    pub fn rounds(&self) -> u64 {
        self.rounds
    }

    pub fn rivals(&self, random: &mut Random) -> Rivals {
        let share = FIRST_NUDGE * ((self.rounds + 1) as f64).powf(-NUDGE_DECAY);
        let nudge = |(parameter, centre): (&Parameter, &f64)| {
            // Whole numbers that were nudged by less could come out equal.
            let least = if parameter.is_whole { 0.5 } else { 0.0 };
            let nudge = (share * parameter.range()).max(least) * [1.0, -1.0][random.below(2)];
            let dither = random.next_u64() as f64 / u64::MAX as f64;
            (parameter.rounded(centre + nudge, dither), parameter.rounded(centre - nudge, dither))
        };
        let (first, second) = self.parameters.iter().zip(&self.centre).map(nudge).unzip();
        [first, second]
    }

    /// The next centre, if the first of `rivals` took `points` of their two games.
    pub fn next_centre(&self, [first, second]: &Rivals, points: f64) -> Vec<f64> {
        let step = self.rate * STEP * (points - 1.0) / (self.rounds as f64 + STEP_DELAY).sqrt();
        let moved = |(index, parameter): (usize, &Parameter)| {
            let direction = first[index].total_cmp(&second[index]) as i8;
            parameter.clamp(self.centre[index] + f64::from(direction) * step * parameter.range())
        };
        self.parameters.iter().enumerate().map(moved).collect()
    }

    /// Ends a round.
    pub fn move_to(&mut self, centre: Vec<f64>) {
        self.rounds += 1;
        let weight = (RECENCY + 1.0) / (RECENCY + self.rounds as f64);
        self.mean.iter_mut().zip(&centre).for_each(|(mean, now)| *mean += weight * (now - *mean));
        self.centre = centre;
    }

    /// The tuned values. The centre itself is noisier.
    pub fn best(&self) -> Vec<f64> {
        self.parameters.iter().zip(&self.mean).map(|(p, &mean)| p.rounded(mean, 0.5)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tunes against simulated games, which `elo` of some values decides.
    fn tuned(parameters: &[&str], rounds: u64, seed: u64, elo: impl Fn(&[f64]) -> f64) -> Vec<f64> {
        let parameters: Vec<Parameter> = parameters.iter().map(|p| p.parse().unwrap()).collect();
        let (mut spsa, mut random) = (Spsa::new(&parameters, 1.0), Random::new(seed));
        while spsa.rounds() < rounds {
            let rivals = spsa.rivals(&mut random);
            for (parameter, value) in rivals.iter().flat_map(|side| parameters.iter().zip(side)) {
                assert!((parameter.min..=parameter.max).contains(value));
                assert!(!parameter.is_whole || value.fract() == 0.0);
            }
            let odds = 10f64.powf((elo(&rivals[0]) - elo(&rivals[1])) / 400.0);
            let wins =
                (0..2).filter(|_| (random.below(1000) as f64) < 1000.0 * odds / (1.0 + odds));
            spsa.move_to(spsa.next_centre(&rivals, wins.count() as f64));
        }
        spsa.best()
    }

    #[test]
    fn it_finds_the_top_of_a_hill_whatever_the_scale_of_each_parameter() {
        let parameters = ["A=150,0,1000", "B=0.009,0.001,0.011", "C=-10,-60,40"];
        let (top, ranges) = ([620.0, 0.004, 15.0], [1000.0, 0.01, 100.0]);
        let misses = |values: &[f64]| [0, 1, 2].map(|i| (values[i] - top[i]) / ranges[i]);
        // Half a range from the top costs 100 Elo.
        let elo = |values: &[f64]| misses(values).iter().map(|miss| -400.0 * miss * miss).sum();
        let all: Vec<f64> =
            (0..20).flat_map(|seed| misses(&tuned(&parameters, 2000, seed, elo))).collect();
        let typical = (all.iter().map(|miss| miss * miss).sum::<f64>() / all.len() as f64).sqrt();
        println!("root mean square miss, as a share of the range: {typical:.3}");
        assert!(typical < 0.05, "{typical}");
    }

    #[test]
    fn it_settles_switches_and_reaches_a_bound() {
        let elo = |values: &[f64]| 60.0 * (values[0] - values[1]) + 3.0 * values[2];
        let best = tuned(&["On=0,0,1", "Off=1,0,1", "More=10,0,100"], 2000, 1, elo);
        assert!(best[..2] == [1.0, 0.0] && best[2] > 90.0, "{best:?}");
    }
}
