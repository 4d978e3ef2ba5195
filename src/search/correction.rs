//! Learns the evaluation's errors during a search. What it misses after a move, such as a slow
//! attack that the move allows, it tends to miss wherever that move is played.

use super::Node;
use super::history::HISTORY_LIMIT;
use super::value::{Depth, MAX_EVALUATION, PLY, Value};
use super::worker::Worker;
use crate::base::Bound;

/// A greater error, such as a mate's, teaches no more.
const MOST_ERROR: Value = 400;
const MOST_STEP: i32 = HISTORY_LIMIT / 4;

impl<N: Node> Worker<'_, N> {
    pub fn corrected(&self, evaluation: Value) -> Value {
        let weight = self.style.correction_weight;
        if weight == 0 {
            return evaluation;
        }
        let correction = self.history.error(self.contexts()) * weight / HISTORY_LIMIT;
        (evaluation + correction).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    /// Takes what a search of `depth` made of the position that was evaluated at this ply.
    pub fn learn_error(&mut self, value: Value, bound: Bound, depth: Depth) {
        let Some(evaluation) = self.frames[self.ply].evaluation else { return };
        let error = (value - evaluation).clamp(-MOST_ERROR, MOST_ERROR);
        let is_sure = bound == Bound::Exact || (bound == Bound::Lower) == (error > 0);
        if is_sure && self.style.correction_weight > 0 && !self.aborted {
            let step = 2 * error * (depth.max(0) + PLY) / PLY;
            self.history.add_error(self.contexts(), step.clamp(-MOST_STEP, MOST_STEP));
        }
    }
}
