//! Times an engine's reply without charging it for delays of our own.

use std::time::{Duration, Instant};

/// The longest single wait, and so the most that an engine can be overcharged.
const SLICE: Duration = Duration::from_millis(5);
/// How late the system's timers may wake a thread on an idle machine.
const TIMER_SLACK: Duration = Duration::from_millis(if cfg!(windows) { 20 } else { 2 });
/// A reply this prompt needed no thought: whatever held up the reader held it up too.
const PROMPT: Duration = Duration::from_millis(20);

/// The reader looks for output in short slices. When a slice takes far too long, the reader was
/// not running and cannot know when the reply came. That delay is charged only once a later look
/// shows that the engine had still not replied.
#[derive(Clone, Debug)]
pub struct Stopwatch {
    limit: Duration,
    last_tick: Instant,
    /// The time for which the reader was running.
    attended: Duration,
    /// What `attended` was at the latest delay.
    attended_at_delay: Duration,
    /// The delays that the engine is known to have outlasted.
    outlasted: Duration,
    /// The delays of the last look but one, and of the last.
    in_doubt: [Duration; 2],
    has_had_last_look: bool,
}

impl Stopwatch {
    pub fn start(limit: Duration) -> Stopwatch {
        Stopwatch {
            limit,
            last_tick: Instant::now(),
            attended: Duration::ZERO,
            attended_at_delay: Duration::ZERO,
            outlasted: Duration::ZERO,
            in_doubt: [Duration::ZERO; 2],
            has_had_last_look: false,
        }
    }

    pub fn limit(&self) -> Duration {
        self.limit
    }

    /// The time counted when output was last looked for.
    pub fn elapsed(&self) -> Duration {
        if self.attended < PROMPT { self.attended } else { self.attended + self.outlasted }
    }

    /// How long to wait next, given that the last look found no reply. Once the time is up there
    /// is one last look, without waiting.
    pub(super) fn next_wait(&mut self) -> Option<Duration> {
        let [earlier, latest] = self.in_doubt;
        self.outlasted += earlier;
        self.in_doubt = [latest, Duration::ZERO];
        // A delay may have frozen the engine as well, so none ends its time without warning.
        let grace = PROMPT.saturating_sub(self.attended - self.attended_at_delay);
        let left = self.limit.saturating_sub(self.elapsed()).max(grace);
        let left = left.min(self.limit.saturating_sub(self.attended));
        let is_over = left.is_zero() && std::mem::replace(&mut self.has_had_last_look, true);
        let wait = if latest.is_zero() { left.min(SLICE) } else { Duration::ZERO };
        (!is_over).then_some(wait)
    }

    pub(super) fn tick(&mut self) {
        let now = Instant::now();
        let passed = now - std::mem::replace(&mut self.last_tick, now);
        self.count(passed);
    }

    fn count(&mut self, passed: Duration) {
        if passed <= SLICE + TIMER_SLACK {
            self.attended += passed;
        } else {
            self.attended += SLICE;
            self.attended_at_delay = self.attended;
            self.in_doubt[1] = passed - SLICE;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What a reply that comes after `reply` ms is charged, or None if it is too late. The
    /// reader wakes `delay(n)` ms late from its nth wait.
    fn charge(reply: u64, limit: u64, delay: impl Fn(u64) -> u64) -> Option<u128> {
        let [reply, limit] = [reply, limit].map(Duration::from_millis);
        let (mut watch, mut now, mut waits) = (Stopwatch::start(limit), Duration::ZERO, 0);
        while now < reply {
            let mut passed = watch.next_wait()?.min(reply - now);
            if !passed.is_zero() {
                passed += Duration::from_millis(delay(waits));
                waits += 1;
            }
            watch.count(passed);
            now += passed;
        }
        Some(watch.elapsed().as_millis())
    }

    #[test]
    fn a_busy_machine_does_not_shorten_a_long_move() {
        for (period, late) in [(1, 3), (1, 12), (2, 9), (3, 14), (7, 18)] {
            let delay = |wait| if wait % period == 0 { late } else { 0 };
            let charged = charge(400, 1000, delay).unwrap();
            assert!((380..=420).contains(&charged), "{charged} ms at {period}, {late}");
            assert_eq!(charge(400, 300, |wait| if wait == 9 { 150 } else { 0 }), None);
        }
    }

    #[test]
    fn a_delay_that_the_reply_fell_in_is_not_charged() {
        assert_eq!(charge(1, 25, |_| 1500), Some(5));
        assert_eq!(charge(102, 125, |wait| if wait == 10 { 1500 } else { 0 }), Some(55));
    }

    #[test]
    fn an_engine_that_was_frozen_with_the_reader_does_not_forfeit() {
        assert_eq!(charge(106, 25, |wait| if wait == 0 { 100 } else { 0 }), Some(6));
        assert!(charge(1560, 125, |wait| if wait == 10 { 1500 } else { 0 }).is_some());
    }
}
