//! The terms of play that `INFO` sets: the rule, time, effort and memory.

use std::time::Duration;

use crate::engine::Options;
use crate::protocol::gomocup::Setting;
use crate::search::{Clock, Limits, Table};

/// The time for a move when the manager has named no limit at all.
const UNLIMITED_TURN: Duration = Duration::from_secs(1);
/// "At once" still allows enough to see a win or a threat, in about a millisecond.
const INSTANT_NODES: u64 = 1000;
/// What the process may need beside its table.
const RESERVED_MIB: u64 = 32;

#[derive(Default)]
pub struct Terms {
    rule: i64,
    turn: Option<Duration>,
    /// Zero means no limit, whatever `time_left` says.
    whole_match: Option<Duration>,
    time_left: Option<Duration>,
    /// Our thinking since the manager last told the time.
    spent: Duration,
    increment: Duration,
    depth: Option<u64>,
    nodes: Option<u64>,
    memory_mib: Option<u64>,
    hash_mib: u64,
    threads: u64,
}

impl Terms {
    pub fn new(options: &Options) -> Terms {
        let (hash_mib, threads) = (options.hash_mib as u64, options.threads as u64);
        Terms { hash_mib, threads, ..Terms::default() }
    }

    pub fn set(&mut self, setting: Setting, value: i64) {
        let time = Duration::from_millis(value.max(0).unsigned_abs());
        let limit = (value > 0).then_some(value.unsigned_abs());
        match setting {
            Setting::Rule => self.rule = value,
            Setting::TimeoutTurn => self.turn = Some(time),
            Setting::TimeoutMatch => self.whole_match = Some(time),
            Setting::TimeLeft => (self.time_left, self.spent) = (Some(time), Duration::ZERO),
            Setting::TimeIncrement => self.increment = time,
            Setting::MaxDepth => self.depth = limit,
            Setting::MaxNode => self.nodes = limit,
            Setting::MaxMemory => self.memory_mib = limit.map(|bytes| bytes >> 20),
            Setting::HashSize => self.hash_mib = limit.map_or(self.hash_mib, |kib| kib >> 10),
            Setting::Pondering => {}
            Setting::ThreadNum => self.threads = limit.unwrap_or(self.threads),
        }
    }

    pub fn new_game(&mut self) {
        // A time that has been played on is the last game's; a fresh one may precede `START`.
        if !std::mem::take(&mut self.spent).is_zero() {
            self.time_left = None;
        }
    }

    pub fn spend(&mut self, time: Duration) {
        self.spent += time;
    }

    pub fn rule(&self) -> i64 {
        self.rule
    }

    pub fn threads(&self) -> usize {
        self.threads.min(Options::MAX_THREADS as u64) as usize
    }

    /// A memory limit only ever shrinks the table: growing it would run on the first move's clock.
    pub fn hash_mib(&self) -> usize {
        let room = self.memory_mib.map_or(u64::MAX, |mib| mib.saturating_sub(RESERVED_MIB));
        self.hash_mib.min(room).clamp(1, Table::MAX_MIB as u64) as usize
    }

    pub fn limits(&self, overhead: Duration) -> Limits {
        let mut limits = Limits {
            clock: self.clock(),
            depth: self.depth,
            nodes: self.nodes,
            ..Limits::default()
        };
        match self.turn {
            Some(Duration::ZERO) => {
                limits.nodes = Some(self.nodes.unwrap_or(INSTANT_NODES).min(INSTANT_NODES));
            }
            Some(turn) => limits.movetime = Some(turn.saturating_sub(overhead).max(turn / 4)),
            None if limits == Limits::default() => limits.movetime = Some(UNLIMITED_TURN),
            None => {}
        }
        limits
    }

    fn clock(&self) -> Option<Clock> {
        let told = self.time_left.or(self.whole_match);
        let remaining = told.filter(|_| self.whole_match != Some(Duration::ZERO))?;
        let remaining = remaining.saturating_sub(self.spent);
        Some(Clock { remaining, increment: self.increment, moves_to_go: None })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVERHEAD: Duration = Duration::from_millis(10);

    fn terms(settings: &[(Setting, i64)]) -> Terms {
        let mut terms = Terms::new(&Options::default());
        settings.iter().for_each(|&(setting, value)| terms.set(setting, value));
        terms
    }

    #[test]
    fn a_turn_is_used_but_for_the_overhead() {
        let terms = terms(&[
            (Setting::TimeoutTurn, 100),
            (Setting::TimeoutMatch, 0),
            (Setting::TimeLeft, 0),
            (Setting::MaxNode, -1),
        ]);
        let movetime = Some(Duration::from_millis(90));
        assert_eq!(terms.limits(OVERHEAD), Limits { movetime, ..Limits::default() });
    }

    #[test]
    fn the_match_clock_runs_down_even_if_the_manager_never_tells_it() {
        let remaining = |terms: &Terms| terms.clock().unwrap().remaining.as_millis();
        let mut terms = terms(&[(Setting::TimeoutMatch, 1000)]);
        terms.spend(Duration::from_millis(300));
        assert_eq!(remaining(&terms), 700);
        terms.set(Setting::TimeLeft, -5);
        assert_eq!(remaining(&terms), 0);
        terms.spend(Duration::from_millis(1));
        terms.new_game();
        assert_eq!(remaining(&terms), 1000);
    }

    #[test]
    fn the_table_fits_the_memory_limit_in_either_order() {
        let (hash, memory) = ((Setting::HashSize, 256 << 10), (Setting::MaxMemory, 100 << 20));
        assert_eq!(terms(&[hash]).hash_mib(), 256);
        assert_eq!(terms(&[hash, memory]).hash_mib(), 68);
        assert_eq!(terms(&[memory, hash]).hash_mib(), 68);
        assert_eq!(terms(&[(Setting::MaxMemory, 1)]).hash_mib(), 1);
    }
}
