//! Counts a solver's nodes against a budget.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use crate::search::{Budget, Crew};

/// A solver's node takes up to 20 microseconds, so the clock is still read every millisecond.
const NODES_BETWEEN_POLLS: u64 = 32;

/// The work ended before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exhausted;

pub struct Effort<'a> {
    nodes: u64,
    budget: Budget<'a>,
    /// The threads that may share the work, and how many of them to use.
    crew: Option<(&'a Crew, usize)>,
    /// Set once another thread has the answer.
    is_answered: Option<&'a AtomicBool>,
    /// Told of the nodes as they are spent, for those who watch.
    meter: Option<&'a AtomicU64>,
}

impl<'a> Effort<'a> {
    /// Work for one thread.
    pub fn new(budget: Budget<'a>) -> Effort<'a> {
        Effort { nodes: 0, budget, crew: None, is_answered: None, meter: None }
    }

    pub fn with_crew(self, crew: &'a Crew, threads: usize) -> Effort<'a> {
        Effort { crew: Some((crew, threads)), ..self }
    }

    pub fn metered(self, meter: Option<&'a AtomicU64>) -> Effort<'a> {
        Effort { meter, ..self }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn nodes_left(&self) -> u64 {
        self.budget.node_limit() - self.nodes
    }

    pub fn threads(&self) -> usize {
        self.crew.map_or(1, |(_, threads)| threads)
    }

    /// The time that the work may take from its start, unless it has no limit.
    pub fn time(&self) -> Option<Duration> {
        self.budget.expected_time()
    }

    /// Pays for one move made.
    pub fn spend(&mut self) -> Result<(), Exhausted> {
        if self.nodes_left() == 0 || self.nodes.is_multiple_of(NODES_BETWEEN_POLLS) {
            self.check()?;
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_POLLS) {
            self.meter.map(|meter| meter.fetch_add(NODES_BETWEEN_POLLS, Relaxed));
        }
        Ok(())
    }

    /// Whether any work may still be done.
    pub fn check(&self) -> Result<(), Exhausted> {
        let is_answered = self.is_answered.is_some_and(|flag| flag.load(Relaxed));
        if is_answered || self.budget.is_spent(self.nodes) { Err(Exhausted) } else { Ok(()) }
    }

    /// For work that counts no nodes, and that may go on until `share` of the time has gone.
    pub fn until(&self, share: f64) -> Effort<'a> {
        let time = self.time().map(|time| time.min(Duration::from_secs(1 << 32)).mul_f64(share));
        Effort::new(self.budget.with_time(time).with_nodes(u64::MAX))
    }

    /// Lets `work` spend at most `nodes` of what is left.
    pub fn share<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Effort<'a>) -> T) -> T {
        let budget = self.budget.with_nodes(nodes.min(self.nodes_left()));
        let mut part = Effort { nodes: 0, budget, ..*self };
        let outcome = work(&mut part);
        self.nodes += part.nodes;
        outcome
    }

    /// Runs `work` on every thread, each with an equal part of what is left. The first thread
    /// that has an answer ends the others.
    pub fn race<T: Send + Sync>(
        &mut self,
        work: impl Fn(&mut Effort) -> Result<T, Exhausted> + Sync,
    ) -> Result<T, Exhausted> {
        let Some((crew, threads @ 2..)) = self.crew else { return work(self) };
        let (answer, is_answered) = (OnceLock::new(), AtomicBool::new(false));
        let (budget, meter) =
            (self.budget.with_nodes(self.nodes_left() / threads as u64), self.meter);
        let spent = AtomicU64::new(0);
        let run = || {
            let mut part = Effort { is_answered: Some(&is_answered), meter, ..Effort::new(budget) };
            if let Ok(found) = work(&mut part) {
                answer.get_or_init(|| found);
                is_answered.store(true, Relaxed);
            }
            spent.fetch_add(part.nodes, Relaxed);
        };
        crew.together((1..threads).map(|_| run), run);
        self.nodes += spent.into_inner();
        answer.into_inner().ok_or(Exhausted)
    }
}
