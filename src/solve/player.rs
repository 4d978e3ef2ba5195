//! Choosing a move: the solver goes first, and the search chooses among what it leaves open.

use super::{Advice, Facts, Team};
use crate::base::Score;
use crate::search::{Budget, Conclusion, Limits, Line, Progress, Reporter, Request};

/// With no node or time limit, the solver's nodes: this many at depth 0, doubling with each ply.
const NODES_AT_NO_DEPTH: u64 = 500;
const MOST_DOUBLINGS: u64 = 11;
/// The most nodes spent looking for a win among the moves that are not proven safe.
const SCOUT_NODES: u64 = 200_000;
/// Stands for a mate that is not the one that `go mate` asked for.
const DECIDED_CP: i32 = 20_000;

impl Team<'_> {
    /// Answers as the search alone would, but never worse than what can be proven.
    pub fn play(&self, request: &Request, report: Reporter) -> Conclusion {
        let (budget, moves) = (Budget::new(request), request.root_moves());
        let has_choice = !moves.is_empty() && budget.node_limit() > 0;
        let Some(solver) = self.solver.filter(|_| self.tables && has_choice) else {
            return (self.search)(request, report);
        };
        let wanted = request.multi_pv.clamp(1, moves.len());
        let half = budget.with_time(budget.expected_time().map(|time| time / 2));
        let alone = Request { threads: 1, ..*request };
        let mut inquiry = self.inquiry(&alone, half.with_nodes(solver_nodes(request.limits)));
        let advice = solver.advise(&mut inquiry, &moves, wanted);
        let spent = inquiry.effort.nodes();
        match advice {
            Some(Advice::Perfect(lines)) => announce(request, lines, report),
            Some(Advice::Partial(facts)) if request.limits.mate.is_none() => {
                self.search_with(facts, request, wanted, spent, report)
            }
            _ => self.search_after(spent, request, request.limits.clone(), report),
        }
    }

    fn search_with(
        &self,
        mut facts: Facts,
        request: &Request,
        wanted: usize,
        mut spent: u64,
        report: Reporter,
    ) -> Conclusion {
        let mut limits = request.limits.clone();
        let mut shortlist = facts.shortlist(wanted);
        // Even a search with no time sets up its board, which on the largest takes milliseconds.
        let has_time = !Budget::new(request).is_spent(spent);
        if has_time && !shortlist.is_empty() && facts.may_hide_win() {
            let scouted = self.scout(request);
            spent += scouted.progress.nodes;
            if let line @ Line { score: Score::Mate(1..), .. } = &scouted.lines[0] {
                facts.add_win(line);
                shortlist.clear();
            }
        }
        if !shortlist.is_empty() {
            limits.search_moves = shortlist;
        }
        // Revising may reorder the lines, so each set is held back until it is complete.
        let (mut batch, mut reported) = (Vec::new(), Vec::new());
        let mut revise = |line: &Line, progress: &Progress| {
            batch.truncate(line.rank - 1);
            batch.push(line.clone());
            if line.rank == wanted {
                reported = facts.revise(&batch);
                reported.iter().for_each(|line| report(line, progress));
            }
        };
        let Conclusion { lines, progress } = self.search_after(spent, request, limits, &mut revise);
        let lines = facts.revise(&lines);
        if lines != reported {
            lines.iter().for_each(|line| report(line, &progress));
        }
        Conclusion { lines, progress }
    }

    /// A short search of every move. A win needs no other proof of its safety.
    fn scout(&self, request: &Request) -> Conclusion {
        let budget = Budget::new(request);
        let used = request.control.on_the_clock().unwrap_or_default();
        let limits = Limits {
            clock: None,
            movetime: budget.expected_time().map(|time| used.saturating_add(time / 6)),
            nodes: Some(SCOUT_NODES.min(budget.node_limit() / 6)),
            ..request.limits.clone()
        };
        let request = Request { limits: &limits, multi_pv: 1, threads: 1, ..*request };
        (self.search)(&request, &mut |_, _| {})
    }

    /// Searches with `spent` nodes already counted.
    fn search_after(
        &self,
        spent: u64,
        request: &Request,
        mut limits: Limits,
        report: Reporter,
    ) -> Conclusion {
        limits.nodes = limits.nodes.map(|nodes| nodes.saturating_sub(spent));
        let in_all = |progress: &Progress| Progress { nodes: progress.nodes + spent, ..*progress };
        let request = Request { limits: &limits, ..*request };
        let found = (self.search)(&request, &mut |line, progress| report(line, &in_all(progress)));
        Conclusion { progress: in_all(&found.progress), ..found }
    }
}

/// Half of a node limit. A time limit needs no other.
fn solver_nodes(limits: &Limits) -> u64 {
    let is_open_ended = limits.nodes.is_none() && !limits.is_timed();
    let depth = limits.mate.map(|_| 0).or(limits.depth).or(is_open_ended.then_some(u64::MAX));
    let by_depth = depth.map_or(u64::MAX, |depth| NODES_AT_NO_DEPTH << depth.min(MOST_DOUBLINGS));
    limits.nodes.map_or(u64::MAX, |nodes| nodes.div_ceil(2)).min(by_depth)
}

/// Reports exact lines, which hold at any depth that was asked for.
fn announce(request: &Request, mut lines: Vec<Line>, report: Reporter) -> Conclusion {
    let Limits { depth, mate, .. } = *request.limits;
    for line in &mut lines {
        line.depth = depth.map_or(line.depth, |depth| depth.try_into().unwrap_or(u32::MAX));
        if let (Some(most), Score::Mate(plies)) = (mate, line.score)
            && u64::try_from(plies).ok().is_none_or(|plies| plies > most)
        {
            line.score = Score::Cp(plies.signum() * DECIDED_CP);
        }
    }
    let nodes = lines.iter().map(|line| line.moves.len() as u64).sum();
    let progress = Progress { nodes, elapsed: request.control.elapsed(), hashfull: 0 };
    lines.iter().for_each(|line| report(line, &progress));
    Conclusion { lines, progress }
}
