//! Iterative deepening with aspiration windows and several best lines.

use std::cmp::Reverse;

use super::alphabeta::Window;
use super::ordering::Choice;
use super::root::{Finding, RootMove};
use super::table::Entry;
use super::value::{self, Depth, INFINITE, MAX_DEPTH, PLY, Value};
use super::worker::Worker;
use super::{Line, MoveCode, Node, Reporter, Request};
use crate::base::{Bound, Score};

/// Earlier scores swing too much to aim a window at.
const FIRST_ASPIRATION_DEPTH: u32 = 4;
/// A drop in the score of this much doubles the time for a move.
const WORRYING_DROP: f64 = 120.0;

pub struct Deepening<'a, N> {
    worker: Worker<'a, N>,
    request: &'a Request<'a>,
    /// The best lines first, in order.
    moves: Vec<RootMove>,
    /// Whether a best line has changed since it was last reported.
    has_news: bool,
}

impl<'a, N: Node> Deepening<'a, N> {
    pub fn new(mut worker: Worker<'a, N>, request: &'a Request<'a>) -> Self {
        let moves = worker.root_moves(&request.limits.search_moves);
        let mut deepening = Deepening { worker, request, moves, has_news: true };
        deepening.resume_win();
        deepening
    }

    fn resume_win(&mut self) {
        let Some((code, value)) = self.worker.recall_win() else { return };
        if let Some(index) = self.moves.iter().position(|root| root.code == code) {
            let finding = self.worker.finding(vec![code], value, Bound::Exact, 0);
            self.promote(index, 0, finding);
        }
    }

    /// Deepens alongside the main thread, to fill the table. Every other helper skips half
    /// the depths, so that the threads do not all search the same tree.
    pub fn help(mut self, number: usize) {
        for depth in (1 + number as u32 % 2..=MAX_DEPTH).step_by(1 + number % 2) {
            self.search_line(0, depth);
        }
        self.worker.poll();
    }

    /// Deepens until a limit is met, and returns the best lines.
    pub fn run(mut self, report: Reporter) -> Vec<Line> {
        let limit = self.request.limits.depth.unwrap_or(u64::MAX).min(MAX_DEPTH.into()) as u32;
        let mut unrest = Unrest::default();
        self.worker.poll();
        for depth in 1..=limit {
            for rank in 0..self.line_count() {
                self.search_line(rank, depth);
            }
            if self.worker.aborted {
                break;
            }
            self.report(report);
            let Some(best) = &self.moves[0].finding else { break };
            let may_go_on = self.worker.shared.budget.allows_iteration(unrest.update(best));
            if !may_go_on || self.is_more_time_wasted(best) {
                break;
            }
        }
        self.worker.poll();
        if self.has_news { self.report(report) } else { self.lines() }
    }

    fn line_count(&self) -> usize {
        self.request.multi_pv.clamp(1, self.moves.len())
    }

    /// Whether the move is settled, so that a timed search may as well answer now.
    fn is_more_time_wasted(&self, best: &Finding) -> bool {
        let limits = self.request.limits;
        let is_choice_forced = self.moves.iter().filter(|root| !root.is_reserve).count() == 1;
        match best.score {
            _ if self.line_count() > 1 => false,
            // The extra depth gives a shorter mate the chance to show.
            Score::Mate(plies) => limits.is_timed() && best.depth >= plies.unsigned_abs() + 8,
            _ => limits.clock.is_some() && is_choice_forced && best.depth >= 4,
        }
    }

    /// Brings the best of `moves[rank..]` to `rank`, widening the window until it holds the value.
    fn search_line(&mut self, rank: usize, depth: u32) {
        let last_value = self.moves[rank].finding.as_ref().map(|finding| finding.value);
        let mut margin = self.worker.style.aspiration;
        let mut window = match last_value {
            Some(value) if depth >= FIRST_ASPIRATION_DEPTH => {
                Window { alpha: widened(value, -margin), beta: widened(value, margin) }
            }
            _ => Window::FULL,
        };
        while !self.worker.aborted {
            let value = self.search_root(rank, window, depth);
            margin += margin / 2;
            match window.bound_of(value) {
                Bound::Exact => break,
                Bound::Lower => window.beta = widened(value, margin),
                Bound::Upper => window.alpha = widened(value, -margin),
            }
        }
        let value_of = |root: &RootMove| root.finding.as_ref().map(|finding| finding.value);
        if !self.worker.aborted {
            self.moves[..=rank].sort_by_key(|root| Reverse(value_of(root)));
        }
    }

    fn search_root(&mut self, rank: usize, mut window: Window, depth: u32) -> Value {
        let mut best = -INFINITE;
        let mut slowest_loss = None;
        for index in rank..self.moves.len() {
            let RootMove { code, shortfall, is_reserve, .. } = self.moves[index];
            if is_reserve && !value::is_loss(best) && index > rank {
                continue;
            }
            let choice = Choice { code, tried: (index - rank) as i32, shortfall };
            let value = self.worker.search_root_move(choice, window, depth as Depth * PLY);
            if self.worker.aborted {
                return best;
            }
            best = best.max(value);
            if value > window.alpha {
                self.worker.extend_line(code);
                let line = self.worker.frames[0].line.clone();
                let finding = self.worker.finding(line, value, window.bound_of(value), depth);
                // A loss is the position's only once every move has been tried.
                if value::is_loss(value) {
                    slowest_loss = Some((index, finding));
                } else {
                    self.promote(index, rank, finding);
                }
                if value >= window.beta {
                    break;
                }
                window.alpha = value;
            }
        }
        if let Some((index, finding)) = slowest_loss.filter(|_| value::is_loss(best)) {
            self.promote(index, rank, finding);
        }
        best
    }

    /// Takes a better move at once, even from an iteration that will not finish.
    fn promote(&mut self, index: usize, rank: usize, finding: Finding) {
        self.has_news = true;
        // A proof stays true when a later iteration fails to find it again.
        if let Some(proof) = &mut self.moves[rank].finding
            && value::is_win(proof.value)
            && proof.value > finding.value
        {
            proof.depth = finding.depth;
            return;
        }
        let code = self.moves[index].code;
        if rank == 0 && value::is_win(finding.value) {
            let depth = finding.depth as Depth * PLY;
            self.worker.store(Entry::new(Some(code), finding.value, depth, Bound::Lower));
        }
        self.moves[index] =
            RootMove { code, shortfall: 0, is_reserve: false, finding: Some(finding) };
        self.moves[rank..=index].rotate_right(1);
    }

    fn lines(&mut self) -> Vec<Line> {
        if self.moves[0].finding.is_none() {
            self.moves[0].finding = Some(self.worker.first_impression(self.moves[0].code));
        }
        let findings =
            self.moves[..self.line_count()].iter().map_while(|root| root.finding.as_ref());
        findings.zip(1..).map(|(finding, rank)| self.worker.line(finding, rank)).collect()
    }

    fn report(&mut self, report: Reporter) -> Vec<Line> {
        self.worker.poll();
        self.has_news = false;
        let (lines, progress) = (self.lines(), self.worker.shared.progress());
        lines.iter().for_each(|line| report(line, &progress));
        lines
    }
}

/// One edge of an aspiration window. Near a mate only the exact value is of use.
fn widened(value: Value, margin: Value) -> Value {
    let is_lost_in_the_noise = value::is_decisive(value) || margin.abs() > 1000;
    if is_lost_in_the_noise { margin.signum() * INFINITE } else { value + margin }
}

/// Judges how much longer than usual a move deserves.
#[derive(Default)]
struct Unrest {
    last: Option<(MoveCode, f64)>,
    changes: f64,
}

impl Unrest {
    /// Takes an iteration's result. A falling score and a changing mind both ask for time.
    fn update(&mut self, best: &Finding) -> f64 {
        let (code, value) = (best.line[0], f64::from(best.value));
        let (last_code, usual_value) = self.last.unwrap_or((code, value));
        self.last = Some((code, usual_value.midpoint(value)));
        self.changes = self.changes / 2.0 + if code == last_code { 0.0 } else { 0.5 };
        (1.0 + ((usual_value - value) / WORRYING_DROP).clamp(0.0, 1.0)) * (1.0 + self.changes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unrest_after(iterations: &[(u16, Value)]) -> f64 {
        let mut unrest = Unrest::default();
        let update = |&(code, value): &(u16, Value)| {
            let line = vec![MoveCode(code)];
            unrest.update(&Finding {
                value,
                bound: Bound::Exact,
                depth: 1,
                selective_depth: 1,
                line,
                score: Score::Cp(value),
            })
        };
        iterations.iter().map(update).fold(0.0, |_, latest| latest)
    }

    #[test]
    fn a_falling_score_or_a_new_move_asks_for_more_time() {
        assert_eq!(unrest_after(&[(1, 20), (1, 30), (1, 90)]), 1.0);
        assert!(unrest_after(&[(1, 20), (1, 30), (1, -90)]) > 1.5);
        assert!(unrest_after(&[(1, 20), (1, 30), (2, 30)]) > 1.2);
    }
}
