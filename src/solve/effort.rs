//! Counts a solver's nodes against a budget.

use crate::search::Budget;

/// A solver's node takes about a microsecond, so the clock is read far more than once a millisecond.
const NODES_BETWEEN_POLLS: u64 = 64;

/// The work ended before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exhausted;

#[derive(Debug)]
pub struct Effort<'a> {
    nodes: u64,
    budget: Budget<'a>,
}

impl<'a> Effort<'a> {
    pub fn new(budget: Budget<'a>) -> Effort<'a> {
        Effort { nodes: 0, budget }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn nodes_left(&self) -> u64 {
        self.budget.node_limit() - self.nodes
    }

    /// Pays for one move made.
    pub fn spend(&mut self) -> Result<(), Exhausted> {
        if self.nodes_left() == 0 || self.nodes.is_multiple_of(NODES_BETWEEN_POLLS) {
            self.check()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Whether any work may still be done.
    pub fn check(&self) -> Result<(), Exhausted> {
        if self.budget.is_spent(self.nodes) { Err(Exhausted) } else { Ok(()) }
    }

    /// Lets `work` spend at most `nodes` of what is left.
    pub fn share<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Effort<'a>) -> T) -> T {
        let mut part = Effort::new(self.budget.with_nodes(nodes.min(self.nodes_left())));
        let outcome = work(&mut part);
        self.nodes += part.nodes;
        outcome
    }
}
