//! How a search is steered from outside while it runs.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// One search's stop flag, and the moment from which its time limits count.
#[derive(Debug)]
pub struct Control {
    is_stopped: AtomicBool,
    began: Instant,
    armed: OnceLock<Instant>,
}

impl Control {
    /// The clock starts now.
    pub fn now() -> Control {
        Control::since(Instant::now())
    }

    /// The clock has been running since `began`.
    pub fn since(began: Instant) -> Control {
        Control { is_stopped: AtomicBool::new(false), began, armed: OnceLock::from(began) }
    }

    /// For thinking on the opponent's time: no time limit holds until [`Control::arm`].
    pub fn unarmed() -> Control {
        Control { armed: OnceLock::new(), ..Control::now() }
    }

    /// Starts the clock, unless it is running.
    pub fn arm(&self, at: Instant) {
        self.armed.get_or_init(|| at);
    }

    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }

    /// The time since the search began.
    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// The time that the limits count, or `None` before they are armed.
    pub fn on_the_clock(&self) -> Option<Duration> {
        self.armed.get().map(Instant::elapsed)
    }
}
