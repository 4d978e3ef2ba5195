//! c-gomoku-cli's order of games: all of one pairing's, and then the next's, in each round.

use super::book::Book;
use crate::referee::tournament::Fixture;

/// The schedule is held whole, so this bounds the memory.
pub const MOST_GAMES: usize = 1_000_000;

#[derive(Clone, Copy)]
pub struct Order {
    pub engines: usize,
    pub is_gauntlet: bool,
    /// Of one pairing in one round.
    pub games: usize,
    pub rounds: usize,
    /// Whether two games in a row have one opening.
    pub repeats: bool,
    /// Whether each pass through the book has a symmetry of its own.
    pub turns: bool,
}

/// A round of ours has one opening, so each game is one, unless it makes a pair with the last.
#[derive(Default)]
pub struct Schedule {
    pub fixtures: Vec<Fixture>,
    /// For each of our rounds. Empty without a book.
    pub openings: Vec<String>,
}

impl Order {
    fn pairings(self) -> impl Iterator<Item = [usize; 2]> {
        let seeds = if self.is_gauntlet { 1 } else { self.engines };
        (0..seeds).flat_map(move |first| (first + 1..self.engines).map(move |other| [first, other]))
    }

    pub fn games_a_round(self) -> usize {
        self.pairings().count().saturating_mul(self.games)
    }

    pub fn schedule(self, book: Option<&Book>) -> Schedule {
        let pairings = (0..self.rounds).flat_map(|_| self.pairings());
        let games = pairings.flat_map(|pairing| (0..self.games).map(move |game| (pairing, game)));
        let mut schedule = Schedule::default();
        let (mut round, mut unanswered) = (0, None);
        for (index, (mut engines, game)) in games.enumerate() {
            let opening_index = if self.repeats { index / 2 } else { index };
            let opening = book.map(|book| book.line(opening_index, self.turns));
            // The engines take turns to make the first move after the opening.
            let plies = opening.as_ref().map_or(0, |line| line.split(' ').count());
            engines.rotate_left((game + plies) % 2);
            let fixture = Fixture { round, board: 0, engines };
            if unanswered.take() == Some(fixture.reversed())
                && schedule.openings.last() == opening.as_ref()
            {
                schedule.fixtures.push(fixture);
            } else {
                round += 1;
                schedule.fixtures.push(*unanswered.insert(Fixture { round, ..fixture }));
                schedule.openings.extend(opening);
            }
        }
        schedule
    }
}
