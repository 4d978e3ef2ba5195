//! The windows of K cells that a side could still fill, on a board of any size.

use crate::base::{Direction, Side, Size, Square};
use crate::games::bitboard::bits;
use crate::rules::Setup;

/// A set of squares, as a word of files for each rank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plane(pub Vec<u128>);

impl Plane {
    pub fn empty(size: Size) -> Plane {
        Plane(vec![0; size.rows.into()])
    }

    pub fn stones(setup: &Setup, side: Side) -> Plane {
        let ranks = setup.cells().chunks(setup.size().columns.into());
        let add = |files, &cell: &Option<_>| files << 1 | u128::from(cell == Some(side.into()));
        Plane(ranks.map(|rank| rank.iter().rev().fold(0, add)).collect())
    }

    pub fn contains(&self, square: Square) -> bool {
        self.0[usize::from(square.rank)] >> square.file & 1 != 0
    }

    pub fn insert(&mut self, square: Square) {
        self.0[usize::from(square.rank)] |= 1 << square.file;
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|files| files.count_ones() as usize).sum()
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.0.iter().enumerate().flat_map(|(rank, &files)| squares_of_rank(rank, files))
    }

    /// The files of `rank` from which `steps` along `line` lead into the set.
    pub fn ahead(&self, rank: usize, line: Direction, steps: usize) -> u128 {
        let files = self.0.get(rank + steps * line.ranks as usize).copied().unwrap_or(0);
        look_ahead(files, line, steps)
    }
}

/// Moves each file of a rank back to where `steps` along `line` would have started.
pub fn look_ahead(files: u128, line: Direction, steps: usize) -> u128 {
    match line.files {
        0 => files,
        1 => files >> steps,
        _ => files << steps,
    }
}

pub fn squares_of_rank(rank: usize, files: u128) -> impl Iterator<Item = Square> {
    let all = bits(files as u64).chain(bits((files >> 64) as u64).map(|file| file + 64));
    all.map(move |file| Square::new(file as u8, rank as u8))
}

/// K cells in a row, from `start` along `line`.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub start: Square,
    pub line: Direction,
    pub k: u8,
}

impl Window {
    pub fn squares(self) -> impl Iterator<Item = Square> {
        let Window { start, line, k } = self;
        (0..k as i8).map(move |steps| {
            let file = start.file.wrapping_add_signed(steps * line.files);
            Square::new(file, start.rank.wrapping_add_signed(steps * line.ranks))
        })
    }
}

/// One side's windows that hold no stone of the other.
pub struct Windows {
    pub size: Size,
    pub k: u8,
    pub stones: Plane,
    /// Where they start, for each of [`Direction::LINES`].
    pub starts: [Plane; 4],
}

impl Windows {
    /// The windows of the side to move, and then of the other.
    pub fn of(setup: &Setup, k: u8) -> [Windows; 2] {
        let (size, mover) = (setup.size(), setup.side_to_move);
        let [ours, theirs] = [mover, !mover].map(|side| Plane::stones(setup, side));
        [Windows::new(size, k, ours.clone(), &theirs), Windows::new(size, k, theirs, &ours)]
    }

    fn new(size: Size, k: u8, stones: Plane, blocked: &Plane) -> Windows {
        let board = u128::MAX >> (128 - size.columns);
        let open = Plane(blocked.0.iter().map(|files| board & !files).collect());
        let starts = Direction::LINES.map(|line| {
            let all_open = |rank| {
                (0..k.into()).fold(board, |files, steps| files & open.ahead(rank, line, steps))
            };
            Plane((0..size.rows.into()).map(all_open).collect())
        });
        Windows { size, k, stones, starts }
    }

    /// Whether both sides have the same windows, with the same stones in them.
    pub fn is_level_with(&self, other: &Windows) -> bool {
        let is_bare =
            |side: &Windows| side.count_by_gaps()[usize::from(side.k)] == side.count() as u64;
        self.starts == other.starts && is_bare(self) && is_bare(other)
    }

    pub fn count(&self) -> usize {
        self.starts.iter().map(Plane::count).sum()
    }

    /// How many windows lack each number of stones, from 0 to K.
    pub fn count_by_gaps(&self) -> Vec<u64> {
        let k = usize::from(self.k);
        let mut counts = vec![0; k + 1];
        for (starts, line) in self.starts.iter().zip(Direction::LINES) {
            for (rank, &files) in starts.0.iter().enumerate().filter(|(_, files)| **files != 0) {
                // A whole rank's windows at once: entry N has those with N stones so far.
                let mut by_stones = vec![files];
                for steps in 0..k {
                    let (gainers, mut risen) = (self.stones.ahead(rank, line, steps), 0);
                    for set in &mut by_stones {
                        (*set, risen) = (*set & !gainers | risen, *set & gainers);
                    }
                    by_stones.extend((risen != 0).then_some(risen));
                }
                for (stones, set) in by_stones.into_iter().enumerate() {
                    counts[k - stones] += u64::from(set.count_ones());
                }
            }
        }
        counts
    }

    pub fn iter(&self) -> impl Iterator<Item = Window> {
        let lines = self.starts.iter().zip(Direction::LINES);
        lines.flat_map(move |(starts, line)| {
            starts.squares().map(move |start| Window { start, line, k: self.k })
        })
    }

    /// The squares of `window` that are still to be filled.
    pub fn gaps(&self, window: Window) -> impl Iterator<Item = Square> {
        window.squares().filter(|&square| !self.stones.contains(square))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;

    #[test]
    fn counting_whole_ranks_agrees_with_counting_each_window() {
        let (size, mut random) = (Size::new(33, Size::MAX_SIDE), Random::new(2));
        for (k, stones) in [(1, 100), (5, 3000), (12, 400), (32, 9000)] {
            let [mut windows, _] = Windows::of(&Setup::empty(size), k);
            for _ in 0..stones {
                windows.stones.insert(size.square(random.below(size.cells())));
            }
            let mut counts = vec![0; usize::from(k) + 1];
            windows.iter().for_each(|window| counts[windows.gaps(window).count()] += 1);
            assert_eq!(windows.count_by_gaps(), counts);
        }
    }
}
