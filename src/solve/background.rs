//! A table that is built on a thread of its own, so that waiting for it can be given up. All who
//! want it share it, and it goes when the last of them lets go, built or not.

use std::any::Any;
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::thread;
use std::time::Duration;

use super::{Effort, Exhausted, lock};

const POLL_INTERVAL: Duration = Duration::from_micros(250);

/// Keeps one table alive from one move to the next.
#[derive(Default)]
pub struct Shelf(Mutex<Option<Arc<dyn Any + Send + Sync>>>);

impl Shelf {
    pub const fn new() -> Shelf {
        Shelf(Mutex::new(None))
    }
}

pub struct Background<T>(Mutex<Weak<Pending<T>>>);

pub struct Pending<T>(OnceLock<T>);

impl<T: Send + Sync + 'static> Background<T> {
    pub const fn new() -> Background<T> {
        Background(Mutex::new(Weak::new()))
    }

    /// Puts the table on `shelf`, and starts to build it unless another has. `build` can ask
    /// whether the table is still wanted.
    pub fn start(
        &self,
        shelf: &Shelf,
        build: impl Fn(&dyn Fn() -> bool) -> T + Copy + Send + 'static,
    ) -> Arc<Pending<T>> {
        let mut shared = lock(&self.0);
        let pending = shared.upgrade().unwrap_or_else(|| {
            let pending = Arc::new(Pending(OnceLock::new()));
            *shared = Arc::downgrade(&pending);
            let weak = shared.clone();
            let work = move || {
                let value = build(&|| weak.strong_count() > 0);
                weak.upgrade().map(|pending| pending.0.set(value).is_ok())
            };
            if let Err(error) = thread::Builder::new().spawn(work) {
                log::warn!("building a table in the foreground, as no thread starts: {error}");
                pending.0.get_or_init(|| build(&|| true));
            }
            pending
        });
        *lock(&shelf.0) = Some(pending.clone());
        pending
    }
}

impl<T> Pending<T> {
    pub fn get(&self) -> Option<&T> {
        self.0.get()
    }

    /// Waits for as long as it takes.
    pub fn wait(&self) -> &T {
        self.0.wait()
    }

    /// Waits for as long as `effort` allows. The building goes on for the next caller.
    pub fn wait_within(&self, effort: &Effort) -> Result<&T, Exhausted> {
        loop {
            if let Some(value) = self.get() {
                return Ok(value);
            }
            effort.check()?;
            thread::sleep(POLL_INTERVAL);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_is_shared_while_a_shelf_holds_it() {
        let (table, shelf) = (Background::new(), Shelf::new());
        assert_eq!(*table.start(&shelf, |_| 1).wait(), 1);
        assert_eq!(*table.start(&Shelf::new(), |_| 2).wait(), 1);
        drop(shelf);
        // The builder may hold it for a moment longer.
        while *table.start(&Shelf::new(), |_| 3).wait() != 3 {
            thread::yield_now();
        }
    }
}
