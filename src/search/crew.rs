//! The threads that an engine keeps from one search to the next.

use std::thread;

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// Ample for the deepest line of any search or proof.
const STACK_BYTES: usize = 16 << 20;

/// A default crew has no threads, and leaves all work to the caller's.
#[derive(Default)]
pub struct Crew(Option<ThreadPool>);

impl Crew {
    /// Starts `threads` threads, or fewer if the system has no more to give.
    pub fn new(threads: usize) -> Crew {
        if threads == 0 {
            return Crew(None);
        }
        let mut started = Vec::new();
        let pool = ThreadPoolBuilder::new().num_threads(threads).spawn_handler(|member| {
            started.push(thread::Builder::new().stack_size(STACK_BYTES).spawn(|| member.run())?);
            Ok(())
        });
        if let Ok(pool) = pool.build() {
            return Crew(Some(pool));
        }
        // What ran out may be address space, so some is left for the work itself.
        let fewer = started.len() - started.len() / 2;
        started.into_iter().for_each(|thread| _ = thread.join());
        Crew::new(fewer)
    }

    pub fn size(&self) -> usize {
        self.0.as_ref().map_or(0, ThreadPool::current_num_threads)
    }

    /// Returns at once, unless there is no thread to give the work to.
    pub fn launch(&self, work: impl FnOnce() + Send + 'static) {
        match &self.0 {
            Some(pool) => pool.spawn(work),
            None => work(),
        }
    }

    /// Runs `lead` on this thread and each of `helpers` on another, and waits for them all.
    pub fn together<T>(
        &self,
        helpers: impl Iterator<Item = impl FnOnce() + Send>,
        lead: impl FnOnce() -> T,
    ) -> T {
        let Some(pool) = &self.0 else { return lead() };
        pool.in_place_scope(|scope| {
            helpers.for_each(|help| scope.spawn(move |_| help()));
            lead()
        })
    }
}
