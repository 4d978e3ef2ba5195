//! Spreads work over threads, and hands back the results in the order of the input.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::Context;
use clap::Args;

use crate::engine::{Engine, Options};

/// How many results may wait behind a slow one, for each job. This bounds the memory.
const BACKLOG: usize = 64;
/// The most Hash, in all, for jobs that the user did not ask for.
const MOST_MIB_UNASKED: usize = 512;

#[derive(Args, Clone, Copy)]
pub struct Jobs {
    /// Positions to work on at once, each with a Hash of its own [default: 1; in a review, the cores]
    #[arg(long, short, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Jobs {
    /// As many as keep the cores busy, unless the user has chosen.
    pub fn or_every_core(self, options: &Options) -> Jobs {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let fitting = (cores / options.threads).min(MOST_MIB_UNASKED / options.hash_mib.max(1));
        Jobs { jobs: self.jobs.or(Some(fitting.max(1) as u16)) }
    }

    /// Starts `work` on each item. Every job has an engine and a copy of `work` of its own.
    ///
    /// The threads are not joined, since one may be waiting for input that never comes. They end
    /// when the items do, or once the results have been dropped.
    pub fn map<I, R>(
        self,
        options: &Options,
        items: I,
        work: impl FnMut(&mut Engine, I::Item) -> R + Clone + Send + 'static,
    ) -> anyhow::Result<Results<R>>
    where
        I: Iterator + Send + 'static,
        R: Send + 'static,
    {
        let jobs = self.jobs.map_or(1, usize::from);
        let (places, order) = mpsc::sync_channel(BACKLOG * jobs);
        let queue = Arc::new(Mutex::new(Queue { items: items.fuse(), places }));
        for _ in 0..jobs {
            let mut engine = Engine::new(options.clone())?;
            let (queue, mut work) = (Arc::clone(&queue), work.clone());
            let job = move || {
                while let Some((item, place)) = queue.lock().ok().and_then(|mut queue| queue.take())
                {
                    place.send(work(&mut engine, item)).ok();
                }
            };
            thread::Builder::new().spawn(job).context("cannot start that many jobs")?;
        }
        Ok(Results { order })
    }
}

struct Queue<I, R> {
    items: I,
    places: SyncSender<Receiver<R>>,
}

impl<I: Iterator, R> Queue<I, R> {
    /// The next item, and the place in the output that is kept for its result.
    fn take(&mut self) -> Option<(I::Item, SyncSender<R>)> {
        let item = self.items.next()?;
        let (place, result) = mpsc::sync_channel(1);
        self.places.send(result).ok()?;
        Some((item, place))
    }
}

pub struct Results<R> {
    order: Receiver<Receiver<R>>,
}

impl<R> Iterator for Results<R> {
    type Item = anyhow::Result<R>;

    fn next(&mut self) -> Option<anyhow::Result<R>> {
        Some(self.order.recv().ok()?.recv().context("a job ended without its result"))
    }
}
