//! `go mate`: a search that asks only whether there is a win within so many plies.
//!
//! It evaluates nothing, and in the end tries every move, so it finds every such win.

use super::alphabeta::Window;
use super::ordering::Picker;
use super::root::{Finding, RootMove};
use super::table::Entry;
use super::value::{self, Depth, INFINITE, MAX_DEPTH, PLY, Value};
use super::worker::Worker;
use super::{Line, MoveCode, Node, Pressure, Reporter, Request};
use crate::base::Bound;

/// Up to this horizon, trying every move is cheap on any board.
const SHORT_HORIZON: usize = 5;

/// Which moves the attacker tries. The defender always tries every defence.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Attack {
    Threats = 1,
    Everything = 2,
}

pub struct Prover<'a, N> {
    worker: Worker<'a, N>,
    attack: Attack,
    /// The ply by which the root's mover must have won.
    horizon: usize,
}

impl<'a, N: Node> Prover<'a, N> {
    pub fn new(worker: Worker<'a, N>) -> Self {
        Prover { worker, attack: Attack::Everything, horizon: 0 }
    }

    /// Raises the horizon ply by ply. Most long wins consist of threats, and those are far
    /// quicker to search, so they are tried to the full length first.
    pub fn run(mut self, request: &Request, plies: u64, report: Reporter) -> Vec<Line> {
        let moves = self.worker.root_moves(&request.limits.search_moves);
        let last =
            plies.min(request.limits.depth.unwrap_or(u64::MAX)).min(MAX_DEPTH.into()) as usize;
        let pass = |attack, horizons: std::ops::RangeInclusive<usize>| {
            horizons.map(move |horizon| (attack, horizon))
        };
        let passes = pass(Attack::Everything, last.min(1)..=last.min(SHORT_HORIZON))
            .chain(pass(Attack::Threats, SHORT_HORIZON + 1..=last))
            .chain(pass(Attack::Everything, SHORT_HORIZON + 1..=last));
        let mut finding = self.worker.first_impression(moves[0].code);
        let mut lines = Vec::new();
        self.worker.poll();
        for (attack, horizon) in passes {
            (self.attack, self.horizon) = (attack, horizon);
            self.worker.salt = self.worker.shared.salt(attack as u64);
            let proof = self.prove_root(&moves);
            let is_over = proof.is_some() || self.worker.aborted;
            match proof {
                Some(proof) => finding = proof,
                None if is_over => {}
                None if attack == Attack::Threats => continue,
                None => finding.depth = horizon as u32,
            }
            self.worker.poll();
            lines = vec![self.worker.line(&finding, 1)];
            report(&lines[0], &self.worker.shared.progress());
            if is_over {
                break;
            }
        }
        lines
    }

    fn prove_root(&mut self, moves: &[RootMove]) -> Option<Finding> {
        let (code, value) = moves.iter().find_map(|&RootMove { code, .. }| {
            let has_verdict = self.worker.node.verdict().is_some();
            let is_worth_trying = !self.worker.aborted && (has_verdict || self.is_attack(code));
            let value = if is_worth_trying { self.try_move(code) } else { 0 };
            (!self.worker.aborted && self.is_proof(value)).then_some((code, value))
        })?;
        self.share_win(value, Some(code));
        Some(self.worker.finding(vec![code], value, Bound::Exact, self.horizon as u32))
    }

    fn is_attackers_turn(&self) -> bool {
        self.worker.ply.is_multiple_of(2)
    }

    fn plies_left(&self) -> usize {
        self.horizon.saturating_sub(self.worker.ply)
    }

    /// Whether a value for the side to move has the attacker win in time.
    fn is_proof(&self, value: Value) -> bool {
        (if self.is_attackers_turn() { value } else { -value }) >= value::win_at(self.horizon)
    }

    fn is_attack(&self, code: MoveCode) -> bool {
        let node = &self.worker.node;
        let keeps_the_initiative =
            || node.pressure() == Pressure::Check || node.pressure_after(code) != Pressure::Calm;
        node.could_win_within(code, self.plies_left())
            && (self.attack == Attack::Everything || keeps_the_initiative())
    }

    fn try_move(&mut self, code: MoveCode) -> Value {
        self.worker.make(code);
        let value = -self.decide();
        self.worker.unmake();
        value
    }

    /// A mate score if the attacker wins in time, and otherwise 0.
    fn decide(&mut self) -> Value {
        let value = match self.worker.settled_value() {
            Some(value) => value,
            None if self.plies_left() == 0 || self.worker.aborted => 0,
            None => self.decide_with_table(),
        };
        if self.is_proof(value) { value } else { 0 }
    }

    fn decide_with_table(&mut self) -> Value {
        let (goal, depth) = (value::win_at(self.horizon), self.plies_left() as Depth * PLY);
        let window = Window::above(if self.is_attackers_turn() { goal - 1 } else { -goal });
        let entry = self.worker.probe();
        if let Some(entry) = entry.filter(|entry| entry.decides(window, depth)) {
            return entry.value;
        }
        let hint = entry.and_then(|entry| entry.best);
        let (value, best) = self.decide_by_moves(window, hint);
        let value = if self.is_proof(value) { value } else { 0 };
        self.worker.store(Entry::new(best.or(hint), value, depth, window.bound_of(value)));
        self.share_win(value, best);
        value
    }

    /// Leaves a winning move where the ordinary search looks, so that it can play the mate out.
    fn share_win(&self, value: Value, best: Option<MoveCode>) {
        if value::is_win(value) {
            let entry = Entry::new(best, value, self.plies_left() as Depth * PLY, Bound::Lower);
            self.worker.store_under(self.worker.shared.salt(0), entry);
        }
    }

    /// The attacker looks for one winning move, the defender for one that holds out.
    fn decide_by_moves(
        &mut self,
        window: Window,
        hint: Option<MoveCode>,
    ) -> (Value, Option<MoveCode>) {
        let is_attacker = self.is_attackers_turn();
        let mut picker = Picker::new(&self.worker, hint, false);
        let mut best = (-INFINITE, None);
        while !self.worker.aborted {
            let Some(code) = picker.next(&mut self.worker).map(|choice| choice.code) else {
                let ply = self.worker.ply;
                match picker.coverage.and_then(|coverage| value::of_the_rest(coverage, ply)) {
                    Some(rest) => best.0 = best.0.max(rest),
                    None if is_attacker && self.attack == Attack::Threats => {}
                    None => {
                        picker.widen(&mut self.worker);
                        continue;
                    }
                }
                break;
            };
            if is_attacker && !self.is_attack(code) {
                continue;
            }
            let value = self.try_move(code);
            if value > best.0 {
                best = (value, Some(code).filter(|_| value != 0 || !is_attacker));
            }
            if value >= window.beta {
                let depth = self.plies_left() as Depth * PLY;
                picker.reward(&mut self.worker, code, depth);
                break;
            }
        }
        picker.finish(&mut self.worker);
        best
    }
}
