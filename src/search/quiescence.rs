//! The horizon: before an evaluation is trusted, look for a win by checks alone.

use std::cmp::Reverse;

use super::Node;
use super::alphabeta::Window;
use super::table::Entry;
use super::value::{self, MAX_PLY, Value};
use super::worker::Worker;
use crate::base::Bound;

/// The most checks in one attack.
const MOST_CHECKS: usize = 16;

impl<N: Node> Worker<'_, N> {
    /// The evaluation, from the table if the position was a leaf before.
    pub fn recall_or_evaluate(&mut self, entry: Option<Entry>) -> Value {
        let leaf = entry.filter(|entry| N::IS_SLOW_TO_EVALUATE && entry.is_leaf());
        leaf.map(|leaf| leaf.value).unwrap_or_else(|| {
            let evaluation = self.evaluate();
            value::damped(self.corrected(evaluation), self.style.clear_lead)
        })
    }

    /// Keeps a leaf's evaluation, unless the table has something better. It is exact once no win
    /// by checks was found.
    pub fn remember_leaf(&self, evaluation: Value, bound: Bound, entry: Option<Entry>) {
        if N::IS_SLOW_TO_EVALUATE
            && entry.is_none_or(|old| old.is_leaf() && old.bound == Bound::Lower)
        {
            self.store(Entry::new(None, evaluation, 0, bound));
        }
    }

    /// A mate score if the mover wins by checks, and otherwise `evaluation`.
    pub fn quiesce(&mut self, window: Window, evaluation: Value, entry: Option<Entry>) -> Value {
        if evaluation >= window.beta {
            self.remember_leaf(evaluation, Bound::Lower, entry);
            return evaluation;
        }
        if entry.is_some_and(|entry| entry.is_leaf() && entry.bound == Bound::Exact) {
            return evaluation;
        }
        self.win_by_checks(0).unwrap_or_else(|| {
            self.remember_leaf(evaluation, Bound::Exact, entry);
            evaluation
        })
    }

    /// A mate score, whose checks are left in the table. Nothing is evaluated on the way.
    fn win_by_checks(&mut self, checks_given: usize) -> Option<Value> {
        if checks_given >= MOST_CHECKS || self.ply + 2 > MAX_PLY || self.aborted {
            return None;
        }
        let start = self.moves.len();
        self.node.checks(checks_given > 0, &mut self.moves);
        self.moves[start..].sort_unstable_by_key(|check| (Reverse(check.prior), check.code));
        let win = (start..self.moves.len()).find_map(|index| {
            let check = self.moves[index].code;
            self.make(check);
            let value = -self.answer_check(checks_given + 1);
            self.unmake();
            value::is_win(value).then_some((value, check))
        });
        self.moves.truncate(start);
        let (value, check) = win?;
        self.extend_line(check);
        self.store(Entry::new(Some(check), value, 0, Bound::Lower));
        Some(value)
    }

    /// A losing mate score if no answer escapes the checks, and otherwise no loss.
    fn answer_check(&mut self, checks_given: usize) -> Value {
        self.frames[self.ply].line.clear();
        if let Some(value) = self.settled_value() {
            return value;
        }
        let start = self.moves.len();
        let mut best = value::of_the_rest(self.generate(), self.ply).unwrap_or(0);
        for index in start..self.moves.len() {
            if !value::is_loss(best) {
                break;
            }
            let answer = self.moves[index].code;
            self.make(answer);
            self.frames[self.ply].line.clear();
            let attack = self.settled_value().or_else(|| self.win_by_checks(checks_given));
            self.unmake();
            let value = -attack.unwrap_or(0);
            if value > best {
                best = value;
                self.extend_line(answer);
            }
        }
        self.moves.truncate(start);
        best
    }
}
