//! How large a table to hold.
//!
//! A manager may name its memory limit after `START`, and forfeits a brain for its peak. So the
//! table stays at its smallest until the limit is known or a move is asked for.

use std::time::Duration;

use crate::engine::Options;
use crate::search::{Limits, Table, available_memory};

/// What the process may need beside its table, on up to two threads.
const RESERVED_MIB: u64 = 32;
const MIB_PER_FURTHER_THREAD: u64 = 2;
/// What one thread fills in a second, twice over.
const MIB_PER_SECOND: f64 = 32.0;
/// The most that is taken unasked.
const LARGEST_CHOSEN_MIB: u64 = 1024;
/// Setting up a MiB takes up to two milliseconds, and may cost a move a fifth of its time.
const TIME_PER_NEW_MIB: Duration = Duration::from_millis(10);
/// About the share of its clock that an early move takes.
const MOVES_PER_CLOCK: u32 = 16;

pub struct Memory {
    /// `max_memory`, once it is told.
    limit_mib: Option<u64>,
    /// `Hash` or `hash_size`, if either is set.
    pub asked_mib: Option<u64>,
    pub asked_threads: u64,
    /// What the machine or the container had to spare at the start.
    spare_mib: u64,
}

impl Memory {
    pub fn new() -> Memory {
        let spare_mib = available_memory().map_or(u64::MAX, |bytes| bytes >> 20);
        Memory { limit_mib: None, asked_mib: None, asked_threads: 1, spare_mib }
    }

    /// `None` means that there is no limit.
    pub fn limit(&mut self, bytes: Option<u64>) {
        self.limit_mib = Some(bytes.unwrap_or(u64::MAX) >> 20);
    }

    pub fn is_limit_known(&self) -> bool {
        self.limit_mib.is_some()
    }

    /// Threads beyond the second may take half of what is left for the table.
    pub fn threads(&self) -> usize {
        let most = 2 + self.shared_mib() / 2 / MIB_PER_FURTHER_THREAD;
        self.asked_threads.min(most).min(Options::MAX_THREADS as u64) as usize
    }

    /// The largest table that keeps within the limits.
    pub fn room_mib(&self) -> usize {
        let for_threads = (self.threads() as u64).saturating_sub(2) * MIB_PER_FURTHER_THREAD;
        (self.shared_mib() - for_threads).clamp(1, Table::MAX_MIB as u64) as usize
    }

    /// The table for searches under `limits`: as asked, or else what they can fill.
    pub fn wanted_mib(&self, limits: &Limits) -> usize {
        let useful = time_for_move(limits)
            .map(|time| (time.as_secs_f64() * MIB_PER_SECOND * self.threads() as f64) as u64);
        let chosen = useful.filter(|_| self.is_limit_known()).unwrap_or(0);
        let chosen = chosen.min(LARGEST_CHOSEN_MIB).min(self.spare_mib / 2);
        let wanted = self.asked_mib.unwrap_or(chosen.max(Table::DEFAULT_MIB as u64));
        wanted.clamp(1, self.room_mib() as u64) as usize
    }

    /// The table to search with now. Growing it runs on the clock and empties it.
    pub fn on_the_clock_mib(&self, held_mib: usize, limits: &Limits) -> usize {
        let wanted = self.wanted_mib(limits);
        let affordable = time_for_move(limits)
            .map_or(usize::MAX, |time| time.div_duration_f64(TIME_PER_NEW_MIB) as usize);
        let grown = wanted.min(affordable);
        let is_worth_it = grown >= 2 * held_mib || self.asked_mib == Some(grown as u64);
        if is_worth_it { grown } else { held_mib }
    }

    /// What to say if less can be had than was asked for.
    pub fn shortfall(&self) -> Option<String> {
        let (room, threads) = (self.room_mib(), self.threads());
        let is_short = self.asked_mib.is_some_and(|asked| asked > room as u64)
            || (threads as u64) < self.asked_threads.min(Options::MAX_THREADS as u64);
        is_short.then(|| format!("memory allows Hash={room} with Threads={threads}"))
    }

    fn shared_mib(&self) -> u64 {
        self.limit_mib.unwrap_or(u64::MAX).min(self.spare_mib).saturating_sub(RESERVED_MIB)
    }
}

/// A node counts as a microsecond.
fn time_for_move(limits: &Limits) -> Option<Duration> {
    let share = limits.clock.map(|clock| {
        (clock.remaining / MOVES_PER_CLOCK).saturating_add(clock.increment).min(clock.remaining)
    });
    share.into_iter().chain(limits.movetime).chain(limits.nodes.map(Duration::from_micros)).min()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Clock;

    fn memory(limit_mib: Option<u64>, asked_mib: Option<u64>) -> Memory {
        Memory { limit_mib, asked_mib, asked_threads: 1, spare_mib: 8000 }
    }

    fn timed(move_ms: u64, game_ms: u64) -> Limits {
        let clock = Clock { remaining: Duration::from_millis(game_ms), ..Clock::default() };
        let movetime = Some(Duration::from_millis(move_ms));
        Limits { movetime, clock: Some(clock), ..Limits::default() }
    }

    #[test]
    fn what_is_given_is_used_as_far_as_the_clock_can_fill_it() {
        let gomocup = memory(Some(350), None);
        assert_eq!(gomocup.wanted_mib(&timed(30_000, 180_000)), 318);
        assert_eq!(gomocup.wanted_mib(&timed(5000, 120_000)), 160);
        assert_eq!(gomocup.wanted_mib(&timed(100, 120_000)), 32);
        assert_eq!(memory(None, None).wanted_mib(&timed(30_000, 180_000)), 32);
    }

    #[test]
    fn the_limit_and_the_container_outrank_what_is_asked() {
        let limits = timed(30_000, 180_000);
        assert_eq!(memory(None, Some(256)).wanted_mib(&limits), 256);
        assert_eq!(memory(Some(80), Some(256)).wanted_mib(&limits), 48);
        assert_eq!(memory(Some(0), None).wanted_mib(&limits), 1);
        assert_eq!(Memory { spare_mib: 50, ..memory(Some(350), None) }.wanted_mib(&limits), 18);
        let crowded = Memory { asked_threads: 200, ..memory(Some(80), None) };
        assert_eq!((crowded.threads(), crowded.room_mib()), (14, 24));
        assert!(crowded.shortfall().is_some() && memory(Some(80), Some(48)).shortfall().is_none());
    }

    #[test]
    fn a_short_move_pays_for_little_growth() {
        let large = memory(None, Some(256));
        assert_eq!(large.on_the_clock_mib(1, &timed(100, 120_000)), 10);
        assert_eq!(large.on_the_clock_mib(10, &timed(150, 120_000)), 10);
        assert_eq!(large.on_the_clock_mib(200, &timed(5000, 120_000)), 256);
        assert_eq!(large.on_the_clock_mib(256, &timed(0, 0)), 256);
    }
}
