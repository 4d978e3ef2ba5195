//! The one dynamic call between a command and the search of one game.

use super::deepening::Deepening;
use super::proof::Prover;
use super::worker::{Shared, Worker};
use super::{Conclusion, Control, Crew, Line, Means, Node, Reporter, Request, perft};
use crate::base::Move;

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

/// Every thread searches the whole tree, and they help each other only through the table.
fn deepen_in_parallel<N: Node>(
    node: N,
    request: &Request,
    crew: &Crew,
    shared: &Shared,
    report: Reporter,
) -> Vec<Line> {
    let helper = |number| {
        let node = node.clone();
        move || Deepening::new(Worker::new(node, shared), request).help(number)
    };
    let numbers = (1..request.threads).take_while(|_| !shared.budget.is_spent(0));
    let helpers: Vec<_> = numbers.map(helper).collect();
    crew.together(helpers.into_iter(), || {
        let lines = Deepening::new(Worker::new(node, shared), request).run(report);
        shared.finish();
        lines
    })
}
