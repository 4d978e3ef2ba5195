//! Judges how much more or less time than usual a move deserves.

use super::{MoveCode, Value};

/// A drop in the score of this much doubles the time.
const WORRYING_DROP: f64 = 120.0;
/// The factors where the best move took none of the work, and where it took all.
const SCATTERED: f64 = 1.7;
const FOCUSED: f64 = 0.5;

#[derive(Default)]
pub struct Unrest {
    last: Option<(MoveCode, f64)>,
    changes: f64,
}

impl Unrest {
    /// Takes an iteration's result, and the share of all work that went to its move. A falling
    /// score and a changing mind ask for time. Rivals that are quickly refuted give it back.
    pub fn update(&mut self, best: MoveCode, value: Value, focus: f64) -> f64 {
        let value = f64::from(value);
        let (last_best, usual_value) = self.last.unwrap_or((best, value));
        self.last = Some((best, usual_value.midpoint(value)));
        self.changes = self.changes / 2.0 + if best == last_best { 0.0 } else { 0.5 };
        let worry = ((usual_value - value) / WORRYING_DROP).clamp(0.0, 1.0);
        (1.0 + worry) * (1.0 + self.changes) * (SCATTERED + (FOCUSED - SCATTERED) * focus)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unrest_after(iterations: &[(u16, Value)], focus: f64) -> f64 {
        let mut unrest = Unrest::default();
        let update = |&(code, value): &(u16, Value)| unrest.update(MoveCode(code), value, focus);
        iterations.iter().map(update).fold(0.0, |_, latest| latest)
    }

    #[test]
    fn a_falling_score_or_a_new_move_asks_for_time_and_a_clear_best_gives_it_back() {
        let steady = [(1, 20), (1, 30), (1, 90)];
        let usual = unrest_after(&steady, 0.6);
        assert!(unrest_after(&[(1, 20), (1, 30), (1, -90)], 0.6) > 1.5 * usual);
        assert!(unrest_after(&[(1, 20), (1, 30), (2, 30)], 0.6) > 1.2 * usual);
        assert!(unrest_after(&steady, 0.95) < 0.6 * usual);
    }
}
