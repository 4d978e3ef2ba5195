//! What a score means for the result: the one curve that the engine and the reviews share.

use super::Score;

// `scripts/calibration.py` fits and checks these three.
// The leader's odds are (1 + estimate / SCALE) ^ POWER, and DRAWS of the level games are drawn.
const SCALE: f64 = 1500.0;
const POWER: f64 = 4.41;
const DRAWS: f64 = 0.4;

/// Engines use larger numbers than this for wins that they have not proved.
const LARGEST_ESTIMATE: i32 = 3000;

impl Score {
    /// The score as people are shown it, with no engine's private numbers.
    pub fn presentable(self) -> Score {
        match self {
            Score::Cp(cp) => Score::Cp(cp.clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE)),
            proof => proof,
        }
    }

    /// The expected points, from 0 to 1 and rounded to thousandths. Only a proof reaches an end.
    pub fn win_rate(self) -> f64 {
        match self.presentable() {
            Score::Cp(cp) => {
                let power = POWER * f64::from(cp.signum());
                let odds = libm::pow(1.0 + f64::from(cp.abs()) / SCALE, power);
                (1000.0 * odds / (1.0 + odds)).round().clamp(1.0, 999.0) / 1000.0
            }
            Score::Mate(plies) => f64::from(plies > 0),
            Score::ProvenDraw => 0.5,
        }
    }

    /// The chances of a win, a draw and a loss in thousandths. They add up to the win rate, so an
    /// evaluation's own `draw_chance` counts only as far as that leaves room.
    pub fn wdl(self, draw_chance: Option<u16>) -> [u16; 3] {
        let points = (1000.0 * self.win_rate()).round() as u16;
        let half_draws = match (self, draw_chance) {
            (Score::ProvenDraw, _) => 500,
            (_, Some(draws)) => (draws / 2).min(points.min(1000 - points).saturating_sub(1)),
            (_, None) => (f64::from(points) * f64::from(1000 - points) * DRAWS / 500.0) as u16,
        };
        [points - half_draws, 2 * half_draws, 1000 - points - half_draws]
    }
}

#[cfg(test)]
mod tests {
    use super::Score::{self, Cp, Mate, ProvenDraw};

    #[test]
    fn only_a_proof_is_certain() {
        let ends = [Mate(-2), Cp(0), ProvenDraw, Mate(9)];
        assert_eq!(ends.map(Score::win_rate), [0.0, 0.5, 0.5, 1.0]);
        let rising = [Mate(-2), Cp(i32::MIN), Cp(-50), Cp(0), Cp(50), Cp(20_000), Mate(9)];
        assert!(rising.map(Score::win_rate).is_sorted_by(|a, b| a < b));
    }

    #[test]
    fn the_three_chances_add_up_to_the_win_rate() {
        let proofs = [Mate(3), ProvenDraw, Mate(-4)];
        for chance in [None, Some(0), Some(300), Some(1000)] {
            let odds = proofs.map(|proof| proof.wdl(chance));
            assert_eq!(odds, [[1000, 0, 0], [0, 1000, 0], [0, 0, 1000]]);
            for cp in (-4000..4000).step_by(7) {
                let [wins, draws, losses] = Cp(cp).wdl(chance);
                assert_eq!([losses, draws, wins], Cp(-cp).wdl(chance));
                assert_eq!(f64::from(wins + draws / 2) / 1000.0, Cp(cp).win_rate());
            }
        }
        assert_eq!(Cp(0).wdl(Some(300)), [350, 300, 350]);
    }
}
