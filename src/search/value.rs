//! Scores and depths inside the tree.

pub use super::node::Value;
use super::node::{Coverage, Verdict};
use crate::base::{Bound, Score};

/// A depth in fractions of a ply, so that reductions and extensions can be small.
pub type Depth = i32;

pub const PLY: Depth = 64;
/// The deepest iteration, which is what a table entry can hold.
pub const MAX_DEPTH: u32 = 63;
/// The longest line, extensions included.
pub const MAX_PLY: usize = 128;

pub const INFINITE: Value = 32_001;
const MATE: Value = 32_000;
/// Scores from here up are mates.
const PROVEN: Value = 31_000;
/// Every reply tried loses, but not every legal one was tried.
pub const LIKELY_WIN: Value = 30_000;
/// Evaluations are clamped to this.
pub const MAX_EVALUATION: Value = 20_000;

/// Points beyond a clear lead count for one in this many.
const DAMPING: Value = 8;

/// A win on this ply, counted from the root.
pub fn win_at(ply: usize) -> Value {
    MATE - ply as Value
}

pub fn is_win(value: Value) -> bool {
    value >= PROVEN
}

pub fn is_loss(value: Value) -> bool {
    value <= -PROVEN
}

/// Whether the value says more than an evaluation can.
pub fn is_decisive(value: Value) -> bool {
    value.abs() >= LIKELY_WIN
}

pub fn of_verdict(verdict: Verdict, ply: usize) -> Value {
    match verdict {
        Verdict::Win(plies) => win_at(ply + usize::from(plies)),
        Verdict::Loss(plies) => -win_at(ply + usize::from(plies)),
        Verdict::Draw => 0,
    }
}

/// The most that the moves left out of a list at `ply` are worth, if that is known. This is
/// what lets a loss become a proof.
pub fn of_the_rest(coverage: Coverage, ply: usize) -> Option<Value> {
    match coverage {
        Coverage::All => Some(-INFINITE),
        Coverage::Forced(plies) => Some(-win_at(ply + usize::from(plies))),
        Coverage::Partial => None,
    }
}

/// Moves a mate's origin `plies` further from the root. The table counts from the position.
pub fn rebase(value: Value, plies: i32) -> Value {
    if value.abs() >= PROVEN { value + value.signum() * plies } else { value }
}

/// Among won positions, evaluations differ widely and mean little. Undamped, those differences
/// would prune the lines that lead to the mate.
pub fn damped(evaluation: Value, clear_lead: Value) -> Value {
    let plain = evaluation.min(clear_lead).max(-clear_lead);
    plain + (evaluation - plain) / DAMPING
}

/// Back on the evaluation's scale.
pub fn undamped(value: Value, clear_lead: Value) -> Value {
    let plain = value.min(clear_lead).max(-clear_lead);
    (plain + (value - plain) * DAMPING).clamp(-MAX_EVALUATION, MAX_EVALUATION)
}

/// A root value as it is reported: a mate only where the bound proves it.
pub fn to_score(value: Value, bound: Bound) -> Score {
    if is_win(value) && bound != Bound::Upper {
        Score::Mate(MATE - value)
    } else if is_loss(value) && bound != Bound::Lower {
        Score::Mate(-MATE - value)
    } else {
        to_estimate(value)
    }
}

pub fn to_estimate(value: Value) -> Score {
    Score::Cp(value.clamp(-MAX_EVALUATION, MAX_EVALUATION))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damped_evaluation_is_reported_on_its_own_scale() {
        assert_eq!([damped(-900, 500), damped(499, 500)], [-550, 499]);
        for evaluation in [-8500, -900, 0, 499, 2500] {
            assert_eq!(undamped(damped(evaluation, 500), 500), evaluation);
        }
    }

    #[test]
    fn a_bound_shows_mate_only_where_it_proves_it() {
        assert_eq!(to_score(win_at(5), Bound::Lower), Score::Mate(5));
        assert_eq!(to_score(-win_at(4), Bound::Upper), Score::Mate(-4));
        assert_eq!(to_score(win_at(5), Bound::Upper), Score::Cp(MAX_EVALUATION));
        assert_eq!(to_score(-win_at(4), Bound::Lower), Score::Cp(-MAX_EVALUATION));
        assert_eq!(to_score(LIKELY_WIN, Bound::Exact), Score::Cp(MAX_EVALUATION));
    }
}
