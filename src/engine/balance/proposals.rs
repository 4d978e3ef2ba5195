//! Random stones to add to a position, most of them near those that stand.

use std::collections::HashSet;

use super::after;
use crate::base::{Move, Random, Size, Square};
use crate::rules::Game;

/// After this many useless draws in a row, there is taken to be nothing new.
const PATIENCE: usize = 1000;
/// How far a new stone may be from an old one, each as likely as the others.
const REACHES: [u8; 8] = [1, 2, 2, 2, 3, 3, 4, Size::MAX_SIDE];

/// Each leads to a new position in which the game goes on.
pub struct Proposals<'a> {
    game: &'a Game,
    /// Sorted.
    first_moves: Vec<Move>,
    count: usize,
    standing: Vec<Square>,
    seen: HashSet<u64>,
    random: Random,
}

impl<'a> Proposals<'a> {
    pub fn new(game: &'a Game, mut first_moves: Vec<Move>, count: usize, random: Random) -> Self {
        first_moves.sort_unstable();
        let standing = game.setup().pieces().map(|(square, _)| square).collect();
        Proposals { game, first_moves, count, standing, seen: HashSet::new(), random }
    }

    fn draw(&mut self) -> Option<Vec<Move>> {
        let mut squares = self.standing.clone();
        for _ in 0..self.count {
            let square = self.square_near(&squares);
            squares.push(square);
        }
        let stones: Vec<_> = squares.drain(self.standing.len()..).map(Move::Place).collect();
        self.first_moves.binary_search(&stones[0]).ok()?;
        let is_new = self.seen.insert(after(self.game, &stones)?.setup().key());
        is_new.then_some(stones)
    }

    fn square_near(&mut self, stones: &[Square]) -> Square {
        let size = self.game.setup().size();
        let (centre, reach) = match self.random.choose(stones) {
            Some(&stone) => (stone, REACHES[self.random.below(REACHES.len())]),
            None => (size.centre(), Size::MAX_SIDE),
        };
        let mut near = |at: u8, length: u8| {
            let (low, high) = (at.saturating_sub(reach), at.saturating_add(reach).min(length - 1));
            low + self.random.below(usize::from(high - low) + 1) as u8
        };
        Square::new(near(centre.file, size.columns), near(centre.rank, size.rows))
    }
}

impl Iterator for Proposals<'_> {
    type Item = Vec<Move>;

    fn next(&mut self) -> Option<Vec<Move>> {
        (0..PATIENCE).find_map(|_| self.draw())
    }
}
