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
        let Some(errors) = &self.errors else { return evaluation };
        let after_moves = errors.after_moves(self.contexts()) * self.style.correction_weight;
        let local = errors.local(self.node.local_key()) * self.style.local_correction_weight;
        let correction = (after_moves + local) / HISTORY_LIMIT;
        (evaluation + correction).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    /// Takes what a search of `depth` made of the position that was evaluated at this ply.
    pub fn learn_error(&mut self, value: Value, bound: Bound, depth: Depth) {
        let Some(evaluation) = self.frames[self.ply].evaluation else { return };
        let error = (value - evaluation).clamp(-MOST_ERROR, MOST_ERROR);
        let is_sure = bound == Bound::Exact || (bound == Bound::Lower) == (error > 0);
        let contexts = self.contexts();
        if let Some(errors) = &mut self.errors
            && is_sure
            && !self.aborted
        {
            let step = 2 * error * (depth.max(0) + PLY) / PLY;
            errors.add(contexts, self.node.local_key(), step.clamp(-MOST_STEP, MOST_STEP));
        }
    }
}
