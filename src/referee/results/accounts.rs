//! The sums that are kept for an engine, and for two that met.

use std::fmt;
use std::ops::AddAssign;

use serde::Serialize;

use crate::records::{Termination, Usage};
use crate::referee::stats::{Meeting, Sample, Wdl};

/// One engine's results, indexed by the side that it played.
#[derive(Clone, Copy, Default)]
pub struct Results {
    pub as_side: [Wdl; 2],
    /// Those of the wins that the opponent forfeited.
    pub walkovers: [u64; 2],
}

impl Results {
    pub fn total(self) -> Wdl {
        let [mut total, as_second] = self.as_side;
        total += as_second;
        total
    }
}

impl AddAssign for Results {
    fn add_assign(&mut self, other: Results) {
        for side in 0..2 {
            self.as_side[side] += other.as_side[side];
            self.walkovers[side] += other.walkovers[side];
        }
    }
}

/// The games between two engines. `pairs` and `singles` are as the first counts them.
#[derive(Clone, Copy, Default)]
pub struct Encounter {
    pub results: [Results; 2],
    pub pairs: [u64; 5],
    /// The games that are in no pair.
    pub singles: Wdl,
    pub repeats: u64,
}

impl Encounter {
    /// The same games, with the other engine first.
    pub fn reversed(mut self) -> Encounter {
        self.results.reverse();
        self.pairs.reverse();
        Encounter { singles: self.singles.reversed(), ..self }
    }

    pub fn meeting(&self, players: [usize; 2]) -> Meeting {
        Meeting { players, pairs: self.pairs, singles: self.singles }
    }

    pub fn sample(&self, ignores_pairs: bool) -> Sample {
        if ignores_pairs {
            Sample::Games(self.results[0].total())
        } else {
            Sample::Pairs(self.pairs)
        }
    }
}

impl AddAssign for Encounter {
    fn add_assign(&mut self, other: Encounter) {
        self.results.iter_mut().zip(other.results).for_each(|(own, more)| *own += more);
        self.pairs.iter_mut().zip(other.pairs).for_each(|(own, more)| *own += more);
        self.singles += other.singles;
        self.repeats += other.repeats;
    }
}

/// The games that an engine lost by its own fault.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Forfeits {
    #[serde(rename = "time forfeit")]
    pub time: u64,
    #[serde(rename = "illegal move")]
    pub illegal: u64,
    pub abandoned: u64,
    #[serde(rename = "memory forfeit")]
    pub memory: u64,
}

impl Forfeits {
    pub fn note(&mut self, termination: Termination) {
        match termination {
            Termination::TimeForfeit => self.time += 1,
            Termination::IllegalMove => self.illegal += 1,
            Termination::Abandoned => self.abandoned += 1,
            Termination::MemoryForfeit => self.memory += 1,
            Termination::Normal | Termination::Adjudication => {}
        }
    }
}

impl fmt::Display for Forfeits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kinds = [
            (self.time, "on time"),
            (self.illegal, "illegal"),
            (self.abandoned, "abandoned"),
            (self.memory, "on memory"),
        ];
        let kinds = kinds.iter().filter(|&&(count, _)| count > 0);
        let kinds: Vec<String> = kinds.map(|(count, kind)| format!("{count} {kind}")).collect();
        f.write_str(&if kinds.is_empty() { "0".to_owned() } else { kinds.join(", ") })
    }
}

/// All that is known of one engine, on one board or on several.
#[derive(Clone, Copy, Default)]
pub struct Account {
    pub results: Results,
    pub forfeits: Forfeits,
    /// The times are sums, but the longest move and the memory are the greatest.
    pub usage: Usage,
    /// The scheduled games that it could not start.
    pub unplayed: u64,
}

impl AddAssign for Account {
    fn add_assign(&mut self, other: Account) {
        self.results += other.results;
        self.forfeits.time += other.forfeits.time;
        self.forfeits.illegal += other.forfeits.illegal;
        self.forfeits.abandoned += other.forfeits.abandoned;
        self.forfeits.memory += other.forfeits.memory;
        self.unplayed = self.unplayed.saturating_add(other.unplayed);
        let sum = |a: Option<u64>, b| a.into_iter().chain(b).reduce(u64::saturating_add);
        let (own, more) = (self.usage, other.usage);
        self.usage = Usage {
            cpu_ms: sum(own.cpu_ms, more.cpu_ms),
            off_turn_cpu_ms: sum(own.off_turn_cpu_ms, more.off_turn_cpu_ms),
            time_ms: sum(own.time_ms, more.time_ms),
            peak_kib: own.peak_kib.max(more.peak_kib),
            longest_move_ms: own.longest_move_ms.max(more.longest_move_ms),
        };
    }
}
