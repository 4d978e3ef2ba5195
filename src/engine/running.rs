//! Work that goes on in the background.

use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::error::EngineError;
use crate::search::Control;

/// A search under way. It borrows its engine, and dropping it stops the search.
#[must_use = "dropping it stops the work"]
pub struct Running<'engine, T> {
    control: Arc<Control>,
    shelf: Arc<Shelf<T>>,
    engine: PhantomData<&'engine mut ()>,
}

/// The working thread's end of a [`Running`].
pub struct Promise<T>(Arc<Shelf<T>>);

struct Shelf<T> {
    state: Mutex<State<T>>,
    filled: Condvar,
}

struct State<T> {
    is_done: bool,
    result: Option<thread::Result<Result<T, EngineError>>>,
    bell: Option<Box<dyn FnOnce() + Send>>,
}

impl<T> Shelf<T> {
    fn state(&self) -> MutexGuard<'_, State<T>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn state_when_done(&self) -> MutexGuard<'_, State<T>> {
        let done = self.filled.wait_while(self.state(), |state| !state.is_done);
        done.unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Running<'_, T> {
    pub(super) fn new(control: Arc<Control>) -> (Self, Promise<T>) {
        let state = Mutex::new(State { is_done: false, result: None, bell: None });
        let shelf = Arc::new(Shelf { state, filled: Condvar::new() });
        (Running { control, shelf: shelf.clone(), engine: PhantomData }, Promise(shelf))
    }

    /// Calls `bell` once the work has ended, which may be at once.
    pub fn when_done(&self, bell: impl FnOnce() + Send + 'static) {
        let mut state = self.shelf.state();
        if state.is_done { bell() } else { state.bell = Some(Box::new(bell)) }
    }

    /// Waits for at most `time`, and says whether the work has ended.
    pub fn ends_within(&self, time: Duration) -> bool {
        let Shelf { filled, .. } = &*self.shelf;
        let waited = filled.wait_timeout_while(self.shelf.state(), time, |state| !state.is_done);
        waited.unwrap_or_else(PoisonError::into_inner).0.is_done
    }

    /// Waits for the work to end. A panic in it is passed on.
    pub fn wait(self) -> Result<T, EngineError> {
        let result = self.shelf.state_when_done().result.take();
        result.expect("only this takes the result").unwrap_or_else(|panic| resume_unwind(panic))
    }
}

impl<T> Drop for Running<'_, T> {
    fn drop(&mut self) {
        self.control.stop();
        drop(self.shelf.state_when_done());
    }
}

impl<T> Promise<T> {
    pub fn keep(self, work: impl FnOnce() -> Result<T, EngineError>) {
        let result = catch_unwind(AssertUnwindSafe(work));
        let mut state = self.0.state();
        (state.is_done, state.result) = (true, Some(result));
        state.bell.take().into_iter().for_each(|bell| bell());
        self.0.filled.notify_all();
    }
}
