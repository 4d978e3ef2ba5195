//! Counts games as they come, without keeping them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::ops::Deref;

use super::accounts::{Account, Encounter};
use crate::base::{Outcome, Side};
use crate::records::{Entrant, GameRecord, Header};
use crate::referee::stats::{Meeting, Sample};

/// Repeats are sought among this many different games, which bounds the memory.
const MOST_REMEMBERED: usize = 800_000;

/// Names, numbered in the order in which they appear.
#[derive(Default)]
pub struct Names {
    list: Vec<String>,
    numbers: HashMap<String, usize>,
}

impl Names {
    pub fn find(&self, name: &str) -> Option<usize> {
        self.numbers.get(name).copied()
    }

    fn number(&mut self, name: &str) -> usize {
        self.find(name).unwrap_or_else(|| {
            self.numbers.insert(name.to_owned(), self.list.len());
            self.list.push(name.to_owned());
            self.list.len() - 1
        })
    }
}

impl Deref for Names {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.list
    }
}

#[derive(Default)]
pub struct Tally {
    pub engines: Names,
    pub boards: Names,
    /// Whether the match asked for the statistics of single games, in place of pairs.
    pub ignores_pairs: bool,
    games: u64,
    repeats: u64,
    /// By pairing, lower number first, and board.
    pub(super) encounters: BTreeMap<([usize; 2], usize), Encounter>,
    /// By engine and board.
    pub(super) accounts: BTreeMap<(usize, usize), Account>,
    /// By match or shard, and by engine, the entry in the latest header that has one.
    entrants: BTreeMap<String, BTreeMap<usize, Entrant>>,
    /// The lower-numbered engine's half points in games whose return game is still to come.
    unpaired: HashMap<u64, Vec<usize>>,
    seen: HashSet<u64>,
    hasher: RandomState,
}

/// What one game added to a tally, as the lower-numbered of its engines counts it.
#[derive(Clone, Copy)]
pub struct Counted {
    pub round: u64,
    pub pairing: [usize; 2],
    pub half_points: usize,
    /// The half points of the pair that the game completed.
    pub pair: Option<usize>,
}

impl Tally {
    pub fn new<'a>(engines: impl IntoIterator<Item = &'a str>) -> Tally {
        let mut tally = Tally::default();
        for name in engines {
            tally.engines.number(name);
        }
        tally
    }

    /// Learns who entered, and who could not start. A header that comes twice counts once.
    pub fn note_header(&mut self, header: &Header) {
        self.ignores_pairs = header.plan.get("penta").is_some_and(|value| value == "false");
        let mut boards = header.games.clone();
        boards.sort_unstable();
        let run = format!("{:?}", (boards, &header.settings, header.plan.get("shard")));
        let entrants = self.entrants.entry(run).or_default();
        for entrant in &header.engines {
            entrants.insert(self.engines.number(&entrant.name), entrant.clone());
            for board in entrant.unplayed.keys() {
                self.boards.number(board);
            }
        }
    }

    pub fn add(&mut self, game: &GameRecord) -> Counted {
        let board = self.boards.number(&game.game);
        let players = Side::BOTH.map(|side| self.engines.number(game.player(side)));
        let lower = if players[0] <= players[1] { Side::X } else { Side::O };
        let pairing = [players[lower], players[!lower]];
        let mut encounter = Encounter::default();
        for (seat, side) in [lower, !lower].into_iter().enumerate() {
            let account = account_of(game, side);
            encounter.results[seat] = account.results;
            *self.accounts.entry((players[side], board)).or_default() += account;
        }
        let fingerprint = self.hasher.hash_one((board, players, &game.fen, &game.moves));
        encounter.repeats = u64::from(!game.termination.is_forfeit() && self.is_old(fingerprint));
        self.games += 1;
        self.repeats += encounter.repeats;

        let half_points = half_points(game, lower);
        let partner = self.pair_up(game, players, half_points);
        let total = self.encounters.entry((pairing, board)).or_default();
        *total += encounter;
        match partner {
            Some(partner) => {
                *total.singles.count_of(partner) -= 1;
                total.pairs[partner + half_points] += 1;
            }
            None => *total.singles.count_of(half_points) += 1,
        }
        let pair = partner.map(|partner| partner + half_points);
        Counted { round: game.round, pairing, half_points, pair }
    }

    /// The half points of the game that this one makes a pair with, if that has come.
    fn pair_up(&mut self, game: &GameRecord, seats: [usize; 2], halves: usize) -> Option<usize> {
        // Under Swap2 the engines choose the opening and the colours, and take turns to open.
        let (opening, [leader, other]) = match &game.opener {
            Some(opener) if *opener == game.p2 => (None, [seats[1], seats[0]]),
            Some(_) => (None, seats),
            None => (Some((&game.fen, game.moves.get(..game.opening_plies))), seats),
        };
        let key = |players| self.hasher.hash_one((&game.game, game.round, opening, players));
        let (own, reverse) = (key([leader, other]), key([other, leader]));
        let Some(mut waiting) = self.unpaired.remove(&reverse) else {
            self.unpaired.entry(own).or_default().push(halves);
            return None;
        };
        let partner = waiting.remove(0);
        if !waiting.is_empty() {
            self.unpaired.insert(reverse, waiting);
        }
        Some(partner)
    }

    fn is_old(&mut self, fingerprint: u64) -> bool {
        if self.seen.len() < MOST_REMEMBERED {
            return !self.seen.insert(fingerprint);
        }
        self.seen.contains(&fingerprint)
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    /// The games that had the players and the moves of an earlier one.
    pub fn repeats(&self) -> u64 {
        self.repeats
    }

    pub fn has_played(&self, name: &str) -> bool {
        let accounts = |engine| self.accounts.range((engine, 0)..=(engine, usize::MAX));
        self.engines.find(name).is_some_and(|engine| accounts(engine).next().is_some())
    }

    /// How many engines have a game.
    pub fn active(&self) -> usize {
        self.engines.iter().filter(|name| self.has_played(name)).count()
    }

    /// Each entry of each match, with its engine's number.
    pub(super) fn entrants(&self) -> impl Iterator<Item = (usize, &Entrant)> {
        self.entrants.values().flatten().map(|(&engine, entrant)| (engine, entrant))
    }

    /// The games of every two engines that met, on all boards together.
    pub(super) fn pairings(&self) -> BTreeMap<[usize; 2], Encounter> {
        let mut totals: BTreeMap<[usize; 2], Encounter> = BTreeMap::new();
        for (&(pairing, _), &encounter) in &self.encounters {
            *totals.entry(pairing).or_default() += encounter;
        }
        totals
    }

    pub(super) fn meetings(&self) -> Vec<Meeting> {
        self.pairings().iter().map(|(&players, encounter)| encounter.meeting(players)).collect()
    }

    /// The games of two engines, lower number first, on all boards together.
    pub(super) fn encounter(&self, pairing: [usize; 2]) -> Encounter {
        let mut total = Encounter::default();
        let boards = self.encounters.range((pairing, 0)..=(pairing, usize::MAX));
        boards.for_each(|(_, &encounter)| total += encounter);
        total
    }

    /// What an SPRT of two engines, lower number first, is judged by.
    pub fn sample(&self, pairing: [usize; 2]) -> Sample {
        self.encounter(pairing).sample(self.ignores_pairs)
    }
}

/// What a side took of a game.
pub fn half_points(game: &GameRecord, side: Side) -> usize {
    match game.result {
        Outcome::Win(winner) => 2 * usize::from(winner == side),
        Outcome::Draw => 1,
    }
}

fn account_of(game: &GameRecord, side: Side) -> Account {
    let mut account = Account { usage: game.usage_of(side), ..Account::default() };
    *account.results.as_side[side].count_of(half_points(game, side)) = 1;
    if game.result == Outcome::Win(side) {
        account.results.walkovers[side] = u64::from(game.termination.is_forfeit());
    } else if game.result == Outcome::Win(!side) {
        account.forfeits.note(game.termination);
    }
    account
}
