//! The order of the games. It is computed as it is needed, so any number of rounds costs nothing.

use std::collections::HashMap;

use super::Tournament;
pub use crate::base::Shard;
use crate::records::GameRecord;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Format {
    RoundRobin,
    /// The first `seeds` engines meet all the others, and each other.
    Gauntlet {
        seeds: usize,
    },
    /// Just these games, in this order, whatever the rounds and the shard.
    Listed(Vec<Fixture>),
}

/// One game to be played. Boards and engines are indices into the tournament's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fixture {
    pub round: u64,
    pub board: usize,
    /// Indexed by side. Under Swap2 the first is the opener.
    pub engines: [usize; 2],
}

impl Fixture {
    /// The other game of its pair.
    pub fn reversed(self) -> Fixture {
        Fixture { engines: [self.engines[1], self.engines[0]], ..self }
    }
}

impl Tournament {
    pub(super) fn pairings(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let (seeds, engines) = (self.seeds(), self.engines.len());
        (0..seeds).flat_map(move |first| (first + 1..engines).map(move |second| [first, second]))
    }

    pub(super) fn fixtures(&self) -> Box<dyn Iterator<Item = Fixture> + '_> {
        if let Format::Listed(fixtures) = &self.format {
            return Box::new(fixtures.iter().copied());
        }
        let rounds = self.shard.index..=self.rounds.unwrap_or(u64::MAX);
        let rounds = rounds.step_by(usize::try_from(self.shard.count).unwrap_or(usize::MAX));
        Box::new(rounds.flat_map(move |round| {
            (0..self.boards.len()).flat_map(move |board| {
                let firsts = self.pairings().map(move |engines| Fixture { round, board, engines });
                firsts.flat_map(|first| [first, first.reversed()])
            })
        }))
    }

    /// How many fixtures there are, unless there is no end to them.
    pub(super) fn length(&self) -> Option<u64> {
        if let Format::Listed(fixtures) = &self.format {
            return Some(fixtures.len() as u64);
        }
        let in_a_round = 2 * self.boards.len() * self.pairings().count();
        Some(self.own_rounds()?.saturating_mul(in_a_round as u64))
    }

    /// How many fixtures an engine has on a board, unless there is no end to them.
    pub(super) fn games_of(&self, engine: usize, board: usize) -> Option<u64> {
        if let Format::Listed(fixtures) = &self.format {
            let is_its_own =
                |game: &&Fixture| game.board == board && game.engines.contains(&engine);
            return Some(fixtures.iter().filter(is_its_own).count() as u64);
        }
        let opponents = if engine < self.seeds() { self.engines.len() - 1 } else { self.seeds() };
        Some(self.own_rounds()?.saturating_mul(2 * opponents as u64))
    }

    pub(super) fn includes_round(&self, round: u64) -> bool {
        let Shard { index, count } = self.shard;
        matches!(self.format, Format::Listed(_))
            || ((index..=self.rounds.unwrap_or(u64::MAX)).contains(&round)
                && (round - index).is_multiple_of(count))
    }

    /// Finds the fixture that a recorded game filled, if it is one of this tournament.
    pub(super) fn fixture_finder(&self) -> impl Fn(&GameRecord) -> Option<Fixture> {
        let engines: HashMap<_, _> = self.engines.iter().map(|e| &e.name).zip(0..).collect();
        let boards: HashMap<_, _> = self.boards.iter().map(ToString::to_string).zip(0..).collect();
        move |game| {
            let (round, board) = (game.round, *boards.get(&game.game)?);
            let engines = [*engines.get(&game.p1)?, *engines.get(&game.p2)?];
            let fixture = Fixture { round, board, engines };
            Some(if game.opener.as_ref() == Some(&game.p2) { fixture.reversed() } else { fixture })
        }
    }

    /// How many of the first engines meet all the others.
    fn seeds(&self) -> usize {
        match self.format {
            Format::Gauntlet { seeds } => seeds,
            Format::RoundRobin | Format::Listed(_) => self.engines.len(),
        }
    }

    /// How many rounds fall to this shard.
    fn own_rounds(&self) -> Option<u64> {
        Some(self.rounds?.saturating_sub(self.shard.index - 1).div_ceil(self.shard.count))
    }
}

/// Holds a bit for each round, so that millions of games take little memory.
#[derive(Default)]
pub struct FixtureSet {
    words: HashMap<Fixture, u64>,
}

impl FixtureSet {
    /// Whether the fixture is new to the set.
    pub fn insert(&mut self, fixture: Fixture) -> bool {
        let (word, bit) = FixtureSet::place(fixture);
        let word = self.words.entry(word).or_default();
        std::mem::replace(word, *word | bit) & bit == 0
    }

    pub fn contains(&self, fixture: Fixture) -> bool {
        let (word, bit) = FixtureSet::place(fixture);
        self.words.get(&word).is_some_and(|word| word & bit != 0)
    }

    fn place(fixture: Fixture) -> (Fixture, u64) {
        (Fixture { round: fixture.round / 64, ..fixture }, 1 << (fixture.round % 64))
    }
}
