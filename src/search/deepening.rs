//! Iterative deepening with aspiration windows and several best lines.

use std::cmp::Reverse;

use super::alphabeta::Window;
use super::ordering::Choice;
use super::root::{Finding, RootMove};
use super::table::Entry;
use super::unrest::Unrest;
use super::value::{self, Depth, INFINITE, MAX_DEPTH, PLY, Value};
use super::worker::Worker;
use super::{Line, Node, Reporter, Request};
use crate::base::{Bound, Score};

/// Earlier scores swing too much to aim a window at.
const FIRST_ASPIRATION_DEPTH: u32 = 4;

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

    /// Deepens alongside the main thread, and returns the best line so far once that stops. Helpers
    /// count from 1, and take the even and the odd depths in turn, so that they repeat less work.
    pub fn help(mut self, number: u32) -> Option<Line> {
        let depths = (1 + number % 2..=self.depth_limit()).step_by(2);
        depths.for_each(|depth| self.search_line(0, depth));
        self.worker.poll();
        Some(self.worker.line(self.moves[0].finding.as_ref()?, 1))
    }

    /// Deepens until a limit is met, and returns the best lines.
    pub fn run(mut self, report: Reporter) -> Vec<Line> {
        let mut unrest = Unrest::default();
        self.worker.poll();
        for depth in 1..=self.depth_limit() {
            for rank in 0..self.line_count() {
                self.search_line(rank, depth);
            }
            if self.worker.aborted {
                break;
            }
            self.report(report);
            let Some(best) = &self.moves[0].finding else { break };
            let focus = self.moves[0].work as f64 / self.worker.work_done() as f64;
            let unrest = unrest.update(best.line[0], best.value, focus);
            if !self.worker.shared.budget.allows_iteration(unrest) || self.is_more_time_wasted(best)
            {
                break;
            }
        }
        self.worker.poll();
        if self.has_news { self.report(report) } else { self.lines() }
    }

    fn depth_limit(&self) -> u32 {
        self.request.limits.depth.unwrap_or(u64::MAX).min(MAX_DEPTH.into()) as u32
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
            let is_unlikely = shortfall > self.worker.style.root_shortfall.at(depth as Depth * PLY);
            if (is_reserve || is_unlikely) && !value::is_loss(best) && index > rank {
                continue;
            }
            let choice = Choice { code, tried: (index - rank) as i32, shortfall };
            let work_before = self.worker.work_done();
            let value = self.worker.search_root_move(choice, window, depth as Depth * PLY);
            self.moves[index].work += self.worker.work_done() - work_before;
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
        // A proof stays when a later iteration fails to find it again, or to play a shorter one out.
        if let Some(proof) = &mut self.moves[rank].finding
            && value::is_win(proof.value)
            && (proof.value > finding.value || proof.is_whole() && !finding.is_whole())
        {
            proof.depth = finding.depth;
            return;
        }
        let code = self.moves[index].code;
        if rank == 0 && value::is_win(finding.value) {
            let depth = finding.depth as Depth * PLY;
            self.worker.store(Entry::new(Some(code), finding.value, depth, Bound::Lower));
        }
        let root = &mut self.moves[index];
        (root.shortfall, root.is_reserve, root.finding) = (0, false, Some(finding));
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
