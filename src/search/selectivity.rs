//! What to search less, more or not at all. None of it can make a mate false: no guess returns
//! a mate score, and no move is skipped until one has been found that does not lose.

use super::alphabeta::{Visit, Window};
use super::ordering::Choice;
use super::value::{self, Depth, PLY, Value};
use super::worker::Worker;
use super::{Node, Pressure};
use crate::base::Bound;

const MAX_RAZORING_DEPTH: Depth = 4 * PLY;
const MIN_UNHINTED_DEPTH: Depth = 4 * PLY;
const MIN_SINGULAR_DEPTH: Depth = 6 * PLY;
/// Beyond this, a lower prior says no more about a move.
const MAX_SHORTFALL: i32 = 800;
/// Beyond this, the distance from alpha says no more about a position.
const MAX_DEFICIT: Value = 300;
/// How many moves are usually refuted at a ply, and how many more still tell something.
const USUAL_REFUTATIONS: i32 = 2;
const MAX_EXTRA_REFUTATIONS: i32 = 4;

/// The natural logarithm in 64ths, to within 0.06.
fn logarithm(number: i32) -> i32 {
    let number = number.max(1);
    let doublings = number.ilog2();
    let fraction = (number << 6 >> doublings) - 64;
    (64 * doublings as i32 + fraction) * 45 / 64
}

impl<N: Node> Worker<'_, N> {
    /// Evaluates the position, and returns a value if that alone puts it outside the window.
    pub fn guess(&mut self, visit: &mut Visit) -> Option<Value> {
        let earlier = self.ply.checked_sub(2).and_then(|ply| self.frames[ply].evaluation);
        if visit.pressure == Pressure::Check {
            self.frames[self.ply].evaluation = earlier;
            return None;
        }
        let evaluation = self.recall_or_evaluate(visit.entry);
        self.frames[self.ply].evaluation = Some(evaluation);
        visit.is_improving = earlier.is_none_or(|earlier| evaluation > earlier);
        let (window, estimate) = (visit.window, visit.refine(evaluation));
        visit.estimate = Some(estimate);
        if window.is_open() || value::is_decisive(window.alpha) || value::is_decisive(window.beta) {
            return None;
        }
        if self.is_far_ahead(visit, estimate) {
            self.remember_leaf(evaluation, Bound::Lower, visit.entry);
            return Some(estimate.midpoint(window.beta));
        }
        self.is_far_behind(visit, estimate).then(|| self.quiesce(window, estimate, visit.entry))
    }

    fn is_far_ahead(&self, visit: &Visit, estimate: Value) -> bool {
        let depth = visit.depth - if visit.is_improving { PLY / 2 } else { 0 };
        visit.pressure == Pressure::Calm
            && estimate - self.style.futility.at(depth.max(0)) >= visit.window.beta
    }

    fn is_far_behind(&self, visit: &Visit, estimate: Value) -> bool {
        visit.depth <= MAX_RAZORING_DEPTH
            && estimate + self.style.razoring.at(visit.depth) <= visit.window.alpha
    }

    /// A deep node that the table knows no move for is unlikely to matter.
    pub fn node_reduction(&self, visit: &Visit) -> Depth {
        let is_unhinted = visit.hint().is_none() && visit.pressure == Pressure::Calm;
        if is_unhinted && visit.depth >= MIN_UNHINTED_DEPTH {
            self.style.unhinted_reduction
        } else {
            0
        }
    }

    /// Whether this move and all after it can be left out.
    pub fn is_too_late(&self, visit: &Visit, choice: Choice) -> bool {
        let (style, depth) = (&self.style, visit.depth.max(0));
        let sixteenths = style.move_count.at(depth);
        let allowed = if visit.is_improving { sixteenths * 3 / 2 } else { sixteenths };
        let leniency = if visit.window.is_open() { style.principal_leniency } else { 0 };
        let strictness = style.deficit_strictness * visit.deficit() / 100;
        16 * choice.tried >= allowed
            || choice.shortfall > style.shortfall.at(depth) + leniency - strictness
    }

    /// How much shallower a later move's first search is.
    pub fn reduction(&self, visit: &Visit, choice: Choice) -> Depth {
        let (style, log_depth) = (&self.style, logarithm(visit.depth / PLY + 1));
        let lateness = log_depth * logarithm(choice.tried + 1) / 64;
        let per_shortfall =
            style.shortfall_reduction + style.shortfall_reduction_growth * log_depth / 64;
        let is_threat = self.node.pressure_after(choice.code) == Pressure::Threat;
        let reduction = style.lateness_reduction * lateness / 64
            + per_shortfall * choice.shortfall.min(MAX_SHORTFALL) / 100
            + self.hopelessness(visit)
            - if is_threat { style.threat_relief } else { 0 };
        reduction.max(0)
    }

    /// The part of a reduction that the position earns, whatever the move.
    fn hopelessness(&self, visit: &Visit) -> Depth {
        let style = &self.style;
        let expectation = match self.frames[self.ply].expects_cutoff {
            _ if visit.window.is_open() => -style.principal_relief,
            true => style.cutoff_reduction,
            false => 0,
        };
        let refutations = self.frames[self.ply + 1].cutoffs - USUAL_REFUTATIONS;
        expectation
            + style.deficit_reduction * visit.deficit() / 100
            + style.refutation_reduction * refutations.min(MAX_EXTRA_REFUTATIONS)
            + if visit.is_improving { 0 } else { style.decline_reduction }
            + if self.is_besieged(visit) { style.siege_reduction } else { 0 }
    }

    /// Whether the mover can at best hold the other side to a clear lead.
    fn is_besieged(&self, visit: &Visit) -> bool {
        visit.window.beta < -self.style.clear_lead
    }

    /// The extension of every move from here.
    pub fn forced_extension(&self, visit: &Visit) -> Depth {
        match visit.pressure {
            Pressure::Calm => 0,
            Pressure::Threat if self.is_besieged(visit) => self.style.siege_extension,
            Pressure::Threat => self.style.threat_extension,
            Pressure::Check => self.style.check_extension,
        }
    }

    /// The extension of the table's move, if a shallow search finds no other that comes near.
    pub fn singular_extension(&mut self, visit: &Visit) -> Depth {
        let Some(entry) = visit.entry.filter(|entry| entry.best.is_some()) else { return 0 };
        let is_worth_testing = self.style.singular_extension > 0
            && visit.depth >= MIN_SINGULAR_DEPTH
            && visit.pressure != Pressure::Check
            && entry.bound != Bound::Upper
            && entry.depth() >= visit.depth - 3 * PLY
            && !value::is_decisive(entry.value);
        if !is_worth_testing {
            return 0;
        }
        let window = Window::above(entry.value - self.style.singular_margin.at(visit.depth));
        let others = Visit { window, depth: visit.depth / 2, skips_hint: true, ..*visit };
        let (value, _) = self.search_moves(others, 0);
        self.frames[self.ply].line.clear();
        if value <= window.alpha { self.style.singular_extension } else { 0 }
    }
}

impl Visit {
    /// How far the position seems to be below alpha. It is negative above.
    fn deficit(&self) -> Value {
        let deficit = self.estimate.map_or(0, |estimate| self.window.alpha - estimate);
        deficit.clamp(-MAX_DEFICIT, MAX_DEFICIT)
    }

    /// The table's value where it is a better estimate than the evaluation.
    fn refine(&self, evaluation: Value) -> Value {
        let known = self.entry.filter(|entry| !value::is_decisive(entry.value));
        known.map_or(evaluation, |entry| match entry.bound {
            Bound::Exact => entry.value,
            Bound::Lower => entry.value.max(evaluation),
            Bound::Upper => entry.value.min(evaluation),
        })
    }
}
