//! Principal-variation alpha-beta, fail-soft.

use super::ordering::Picker;
use super::table::Entry;
use super::value::{self, Depth, INFINITE, LIKELY_WIN, MAX_PLY, PLY, Value};
use super::worker::Worker;
use super::{Coverage, MoveCode, Node, Pressure};
use crate::base::Bound;

/// The values that matter to the caller: those strictly between the two.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub alpha: Value,
    pub beta: Value,
}

impl Window {
    pub const FULL: Window = Window { alpha: -INFINITE, beta: INFINITE };

    /// The window that asks only whether a value exceeds `alpha`.
    pub fn above(alpha: Value) -> Window {
        Window { alpha, beta: alpha + 1 }
    }

    /// Whether the exact value is wanted, as it is along the principal variation.
    pub fn is_open(self) -> bool {
        self.beta > self.alpha + 1
    }

    pub fn bound_of(self, value: Value) -> Bound {
        match value {
            _ if value >= self.beta => Bound::Lower,
            _ if value <= self.alpha => Bound::Upper,
            _ => Bound::Exact,
        }
    }
}

/// What is known of a node before its moves are searched.
#[derive(Clone, Copy)]
pub struct Visit {
    pub window: Window,
    pub depth: Depth,
    pub pressure: Pressure,
    pub entry: Option<Entry>,
    /// The evaluation, refined by the table. A position in check has none.
    pub estimate: Option<Value>,
    /// Whether the evaluation has risen since the mover's last turn.
    pub is_improving: bool,
    /// Whether to search every move but the table's.
    pub skips_hint: bool,
}

impl Visit {
    pub fn new(window: Window, depth: Depth, pressure: Pressure, entry: Option<Entry>) -> Visit {
        Visit {
            window,
            depth,
            pressure,
            entry,
            estimate: None,
            is_improving: true,
            skips_hint: false,
        }
    }

    pub fn hint(&self) -> Option<MoveCode> {
        self.entry?.best
    }
}

impl<N: Node> Worker<'_, N> {
    /// The value of the current position, or a bound on it if that lies outside the window.
    fn search(&mut self, window: Window, depth: Depth) -> Value {
        self.frames[self.ply].line.clear();
        if let Some(value) = self.value_without_search(window) {
            return value;
        }
        let entry = self.probe();
        match entry {
            Some(entry) if !window.is_open() && entry.decides(window, depth) => entry.value,
            Some(proof) if proof.is_proof() => self.improve_proof(window, depth, proof),
            _ => self.explore(window, depth, entry),
        }
    }

    /// Looks for a shorter mate, and falls back on the stored one, which a shallower search may
    /// not find again. So a mate that has been announced is also played out.
    fn improve_proof(&mut self, window: Window, depth: Depth, proof: Entry) -> Value {
        let value = self.explore(window, depth, Some(proof));
        if value * proof.value.signum() >= proof.value.abs() {
            // "No sooner than this" is a mate score too, but must not displace the proof.
            if !Entry::new(None, value, depth, window.bound_of(value)).is_proof() {
                self.store(proof);
            }
            return value;
        }
        let line = &mut self.frames[self.ply].line;
        line.clear();
        line.extend(proof.best);
        self.store(proof);
        proof.value
    }

    fn explore(&mut self, window: Window, depth: Depth, entry: Option<Entry>) -> Value {
        let pressure = self.node.pressure();
        let horizon = if pressure == Pressure::Check { -self.style.quiescence } else { 0 };
        if depth <= horizon {
            let evaluation = self.recall_or_evaluate(entry);
            return self.quiesce(window, evaluation, entry);
        }
        let mut visit = Visit::new(window, depth, pressure, entry);
        if let Some(hint) = visit.hint() {
            self.foresee(hint);
        }
        if let Some(value) = self.guess(&mut visit) {
            return value;
        }
        self.frames[self.ply + 2].cutoffs = 0;
        visit.depth -= self.node_reduction(&visit);
        let hint_extension = self.singular_extension(&visit);
        let (value, best) = self.search_moves(visit, hint_extension);
        let bound = window.bound_of(value);
        if pressure != Pressure::Check {
            self.learn_error(value, bound, visit.depth);
        }
        self.store(Entry::new(best.or(visit.hint()), value, visit.depth, bound));
        value
    }

    fn value_without_search(&mut self, window: Window) -> Option<Value> {
        let quickest_win = value::win_at(self.ply + 1);
        if let Some(value) = self.settled_value() {
            Some(value)
        } else if self.has_come_full_circle() {
            Some(0)
        } else if window.alpha >= quickest_win || window.beta <= -quickest_win {
            Some(window.alpha.clamp(-quickest_win, quickest_win))
        } else {
            (self.aborted || self.ply >= MAX_PLY).then(|| self.evaluate())
        }
    }

    /// The best value, and the move that gave it if that exceeds alpha.
    pub fn search_moves(
        &mut self,
        mut visit: Visit,
        hint_extension: Depth,
    ) -> (Value, Option<MoveCode>) {
        let mut picker = Picker::new(self, visit.hint(), visit.skips_hint);
        let (mut best_value, mut best_move) = (-INFINITE, None);
        let depth = visit.depth - PLY + self.forced_extension(&visit);
        while !self.aborted {
            let Some(choice) = picker.next(self) else {
                let Some(value) = self.cover_the_rest(picker.coverage, best_value, visit.window)
                else {
                    picker.widen(self);
                    continue;
                };
                best_value = value;
                break;
            };
            let value = if choice.tried == 0 {
                self.search_first_move(choice.code, visit.window, depth + hint_extension)
            } else if best_value > -LIKELY_WIN && self.is_too_late(&visit, choice) {
                break;
            } else {
                self.search_later_move(
                    choice.code,
                    visit.window,
                    depth,
                    self.reduction(&visit, choice),
                )
            };
            best_value = best_value.max(value);
            if value > visit.window.alpha {
                best_move = Some(choice.code);
                self.extend_line(choice.code);
                if value >= visit.window.beta {
                    self.frames[self.ply].cutoffs += 1;
                    picker.reward(self, choice.code, visit.depth);
                    break;
                }
                visit.window.alpha = value;
            }
        }
        picker.finish(self);
        (best_value, best_move)
    }

    /// The node's value once the listed moves have given `best`, or `None` if the other moves
    /// must be searched too.
    fn cover_the_rest(
        &self,
        coverage: Option<Coverage>,
        best: Value,
        window: Window,
    ) -> Option<Value> {
        match coverage.and_then(|coverage| value::of_the_rest(coverage, self.ply)) {
            Some(rest) => Some(best.max(rest)),
            _ if !value::is_loss(best) => Some(best),
            _ if window.alpha >= -LIKELY_WIN && best > -INFINITE => Some(-LIKELY_WIN),
            _ => None,
        }
    }

    /// The value of a move to its maker.
    pub fn search_first_move(&mut self, code: MoveCode, window: Window, depth: Depth) -> Value {
        let expects_cutoff = !window.is_open() && !self.frames[self.ply].expects_cutoff;
        self.enter(code);
        let value = self.search_reply(window, depth, expects_cutoff);
        self.unmake();
        value
    }

    /// The same for a move that must earn a full search by beating alpha in cheaper ones.
    pub fn search_later_move(
        &mut self,
        code: MoveCode,
        window: Window,
        depth: Depth,
        reduction: Depth,
    ) -> Value {
        let (test, reduced) = (Window::above(window.alpha), (depth - reduction).max(depth.min(0)));
        self.enter(code);
        let mut value = self.search_reply(test, reduced, true);
        if value > window.alpha && reduced < depth && !value::is_win(value) {
            value = self.search_reply(test, depth, true);
        }
        if window.bound_of(value) == Bound::Exact {
            value = self.search_reply(window, depth, false);
        }
        self.unmake();
        value
    }

    /// Searches from the side of the player who has just moved.
    fn search_reply(&mut self, window: Window, depth: Depth, expects_cutoff: bool) -> Value {
        self.frames[self.ply].expects_cutoff = expects_cutoff;
        -self.search(Window { alpha: -window.beta, beta: -window.alpha }, depth)
    }
}

impl Entry {
    pub fn is_proof(&self) -> bool {
        value::is_win(self.value) && self.bound != Bound::Upper
            || value::is_loss(self.value) && self.bound != Bound::Lower
    }

    /// Whether the value is only an evaluation.
    pub fn is_leaf(&self) -> bool {
        self.quarter_plies == 0 && self.best.is_none() && !value::is_decisive(self.value)
    }

    /// Whether the entry puts the value outside the window. A proof holds at any depth.
    pub fn decides(&self, window: Window, depth: Depth) -> bool {
        let is_deep_enough = self.depth() >= depth;
        match window.bound_of(self.value) {
            Bound::Lower => {
                self.bound != Bound::Upper && (is_deep_enough || value::is_win(self.value))
            }
            Bound::Upper => {
                self.bound != Bound::Lower && (is_deep_enough || value::is_loss(self.value))
            }
            Bound::Exact => false,
        }
    }
}
