//! The one dynamic call between a command and the search of one game.

use super::deepening::Deepening;
use super::proof::Prover;
use super::worker::{Shared, Worker};
use super::{Conclusion, Control, Crew, Line, Means, Node, Reporter, Request, perft};
use crate::base::{Move, Score};

/// Everything that can be asked of a [`Node`], without knowing its type.
pub trait Searcher {
    /// Searches the node, which must stand at the request's current position.
    fn search(self: Box<Self>, request: &Request, means: &Means, report: Reporter) -> Conclusion;

    fn perft(self: Box<Self>, depth: u64, control: &Control) -> Option<Vec<(Move, u64)>>;

    /// Plays a random game, holding the node to the plain rules and to nodes built afresh.
    #[cfg(test)]
    fn conform(self: Box<Self>, trial: super::conformance::Trial);

    #[cfg(test)]
    fn snapshot(&mut self) -> super::conformance::Snapshot;
}

impl<N: Node> Searcher for N {
    fn search(self: Box<Self>, request: &Request, means: &Means, report: Reporter) -> Conclusion {
        if request.game.ending().is_some() {
            return Conclusion::default();
        }
        means.table.begin_search();
        let shared = Shared::new(request, means);
        let lines = match request.limits.mate {
            Some(plies) => Prover::new(Worker::new(*self, &shared)).run(request, plies, report),
            None => deepen_in_parallel(*self, request, means.crew, &shared, report),
        };
        Conclusion { lines, progress: shared.progress() }
    }

    fn perft(self: Box<Self>, depth: u64, control: &Control) -> Option<Vec<(Move, u64)>> {
        perft::divide(*self, depth, control)
    }

    #[cfg(test)]
    fn conform(self: Box<Self>, trial: super::conformance::Trial) {
        trial.run(*self);
    }

    #[cfg(test)]
    fn snapshot(&mut self) -> super::conformance::Snapshot {
        super::conformance::Snapshot::of(self)
    }
}

/// Every thread searches the whole tree, and they help each other through the table. A helper that
/// has seen further than the main thread has the last word.
fn deepen_in_parallel<N: Node>(
    node: N,
    request: &Request,
    crew: &Crew,
    shared: &Shared,
    report: Reporter,
) -> Vec<Line> {
    let numbers = (1..request.threads).take_while(|_| !shared.budget.is_spent(0));
    let nodes: Vec<N> = numbers.map(|_| node.clone()).collect();
    let mut helped = vec![None; nodes.len()];
    let helpers = nodes.into_iter().zip(&mut helped).zip(1..).map(|((node, line), number)| {
        move || *line = Deepening::new(Worker::new(node, shared), request).help(number)
    });
    let mut lines = crew.together(helpers, || {
        let lines = Deepening::new(Worker::new(node, shared), request).run(report);
        shared.finish();
        lines
    });
    let furthest = helped.into_iter().flatten().max_by_key(Line::authority);
    if let ([own], Some(theirs)) = (&mut lines[..], furthest)
        && theirs.authority() > own.authority()
    {
        report(&theirs, &shared.progress());
        *own = theirs;
    }
    lines
}

impl Line {
    /// A proof counts before any estimate, and the shortest first. Estimates count by depth.
    fn authority(&self) -> (bool, i64) {
        match self.score {
            Score::Mate(plies) => (true, -i64::from(plies.abs())),
            _ => (false, self.depth.into()),
        }
    }
}
