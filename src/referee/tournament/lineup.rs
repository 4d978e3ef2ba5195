//! Which game comes next, given what has been played and which engines have dropped out.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::iter::Peekable;

use super::Tournament;
use super::ledger::Past;
use super::schedule::{Fixture, FixtureSet};
use super::table::Job;
use crate::client::{Fault, StartError};
use crate::records::Entrant;

pub struct Lineup<'a> {
    tournament: &'a Tournament,
    upcoming: Peekable<Box<dyn Iterator<Item = Fixture> + 'a>>,
    /// The games that are played or under way.
    begun: FixtureSet,
    /// Engines and boards: where each has started, and where it cannot.
    started: HashSet<(usize, usize)>,
    left_out: BTreeMap<(usize, usize), String>,
    /// How many scheduled games each engine has played on each board.
    games_played: HashMap<(usize, usize), u64>,
    has_playable_pairing: bool,
}

impl<'a> Lineup<'a> {
    pub fn new(tournament: &'a Tournament, past: Past) -> Lineup<'a> {
        Lineup {
            tournament,
            upcoming: tournament.fixtures().peekable(),
            begun: past.played,
            started: HashSet::new(),
            left_out: BTreeMap::new(),
            games_played: past.games_played,
            has_playable_pairing: true,
        }
    }

    /// The next game. Once an SPRT `is_decided`, only a pair that has begun is completed.
    pub fn next(&mut self, is_decided: bool) -> Option<Job> {
        while self.has_playable_pairing {
            let fixture = *self.upcoming.peek()?;
            let Fixture { board, engines, .. } = fixture;
            let is_due = !self.begun.contains(fixture) && self.is_playable(engines, board);
            if is_due && is_decided && !self.begun.contains(fixture.reversed()) {
                return None;
            }
            self.upcoming.next();
            if is_due {
                self.begun.insert(fixture);
                let has_started = engines.map(|engine| self.started.contains(&(engine, board)));
                return Some(Job { fixture, has_started });
            }
        }
        None
    }

    pub fn note_played(&mut self, fixture: Fixture) {
        for place in fixture.engines.map(|engine| (engine, fixture.board)) {
            self.started.insert(place);
            *self.games_played.entry(place).or_default() += 1;
        }
    }

    /// Leaves out an engine that cannot start. Returns the message, unless it was out already.
    pub fn leave_out(&mut self, engine: usize, board: usize, error: &StartError) -> Option<String> {
        if self.left_out.contains_key(&(engine, board)) {
            return None;
        }
        let cause = error.to_string();
        self.left_out.insert((engine, board), cause.clone());
        let Tournament { boards, engines, .. } = self.tournament;
        // An engine that refuses or crashes on one board may yet play on the others.
        let blames_board = matches!(
            error,
            StartError::Handshake { fault: Fault::Refused(_) | Fault::Crashed(_), .. }
        );
        let scope = if blames_board && boards.len() > 1 {
            format!(" on {}", boards[board])
        } else {
            self.left_out.extend((0..boards.len()).map(|board| ((engine, board), cause.clone())));
            String::new()
        };
        self.has_playable_pairing = (0..boards.len())
            .any(|board| self.tournament.pairings().any(|pair| self.is_playable(pair, board)));
        Some(format!("{} cannot start{scope}, and is left out: {error}", engines[engine].name))
    }

    /// Notes what each of the tournament's `entrants` could not start. A match with no set
    /// length owes an engine one pair.
    pub fn note_unplayed(&self, entrants: &mut [Entrant]) {
        for (&(engine, board), cause) in &self.left_out {
            let played = self.games_played.get(&(engine, board)).copied().unwrap_or(0);
            let scheduled = self.tournament.games_of(engine, board);
            let unplayed = scheduled.map_or(2, |games| games.saturating_sub(played));
            entrants[engine].unplayed.insert(self.tournament.boards[board].to_string(), unplayed);
            entrants[engine].start_error.get_or_insert_with(|| cause.clone());
        }
    }

    fn is_playable(&self, engines: [usize; 2], board: usize) -> bool {
        engines.iter().all(|&engine| !self.left_out.contains_key(&(engine, board)))
    }
}
