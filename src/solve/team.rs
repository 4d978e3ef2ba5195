//! A game's search and its solver, and what they share.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::{Effort, Inquiry, Partial, ProofTable, Shelf, Solver, lock};
use crate::search::{Budget, Conclusion, Crew, Limits, Reporter, Request};

#[derive(Clone, Copy)]
pub struct Team<'a> {
    pub search: &'a dyn Fn(&Request, Reporter) -> Conclusion,
    pub solver: Option<&'a dyn Solver>,
    pub tables: bool,
    pub proofs: &'a ProofTable,
    pub shelf: &'a Shelf,
    /// The most bytes for a solved table.
    pub room: usize,
    pub crew: &'a Crew,
    pub watch: Option<&'a Watch>,
}

/// How a long run is getting on, for another thread to show.
#[derive(Default)]
pub struct Watch {
    nodes: AtomicU64,
    partial: Mutex<Partial>,
}

impl Watch {
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn partial(&self) -> Partial {
        lock(&self.partial).clone()
    }

    pub(super) fn show(&self, partial: &Partial) {
        lock(&self.partial).clone_from(partial);
    }
}

impl<'a> Team<'a> {
    /// An inquiry into the request's position, on its threads.
    pub(super) fn inquiry(&self, request: &Request<'a>, budget: Budget<'a>) -> Inquiry<'a> {
        let Team { tables, proofs, shelf, room, crew, watch, .. } = *self;
        let effort = Effort::new(budget).with_crew(crew, request.threads);
        let effort = effort.metered(watch.map(|watch| &watch.nodes));
        let partial = Partial::default();
        Inquiry { game: request.game, tables, proofs, shelf, room, effort, partial }
    }

    pub(super) fn search_quietly(&self, request: &Request, limits: &Limits) -> Conclusion {
        let found = (self.search)(&Request { limits, ..*request }, &mut |_, _| {});
        self.watch.map(|watch| watch.nodes.fetch_add(found.progress.nodes, Relaxed));
        found
    }
}
