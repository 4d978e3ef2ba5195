//! Finds wins by fours alone, and the moves that could stop one.

use crate::base::{Size, Square};
use crate::games::mnk::solver::windows::{Window, Windows};

/// How many fours one search for a line may play.
const MOST_FOURS: u32 = 300;
pub const HERO: usize = 0;
pub const FOE: usize = 1;

/// A window that one side could fill at the start.
struct Goal {
    window: Window,
    gaps: u8,
    /// The other side's stones in it.
    blocks: u8,
}

/// The hero's goals and the foe's.
pub struct Board {
    size: Size,
    goals: [Vec<Goal>; 2],
    /// For each side and each cell, the goals that hold it.
    through: [Vec<Vec<usize>>; 2],
    is_taken: Vec<bool>,
}

impl Board {
    pub fn new(sides: [&Windows; 2]) -> Board {
        let size = sides[HERO].size;
        let mut through = [(); 2].map(|()| vec![Vec::new(); size.cells()]);
        let goals = [HERO, FOE].map(|side| {
            let goal = |(index, window)| {
                let gaps = sides[side]
                    .gaps(window)
                    .inspect(|&at| through[side][size.index(at)].push(index));
                Goal { window, gaps: gaps.count() as u8, blocks: 0 }
            };
            sides[side].iter().enumerate().map(goal).collect()
        });
        let is_taken = size.squares().map(|at| sides.iter().any(|side| side.stones.contains(at)));
        Board { size, goals, through, is_taken: is_taken.collect() }
    }

    pub fn put(&mut self, side: usize, square: Square) {
        self.change(side, square, 1);
    }

    pub fn lift(&mut self, side: usize, square: Square) {
        self.change(side, square, -1);
    }

    fn change(&mut self, side: usize, square: Square, stones: i8) {
        let cell = self.size.index(square);
        self.is_taken[cell] = stones > 0;
        for owner in [HERO, FOE] {
            for &index in &self.through[owner][cell] {
                let Goal { gaps, blocks, .. } = &mut self.goals[owner][index];
                let (count, change) =
                    if owner == side { (gaps, -stones) } else { (blocks, stones) };
                *count = count.wrapping_add_signed(change);
            }
        }
    }

    /// The empty squares of each live goal that lacks so many stones.
    fn lacking(&self, side: usize, stones: u8) -> impl Iterator<Item = Vec<Square>> {
        let goals =
            self.goals[side].iter().filter(move |goal| goal.gaps == stones && goal.blocks == 0);
        goals.map(|goal| {
            goal.window.squares().filter(|&at| !self.is_taken[self.size.index(at)]).collect()
        })
    }

    pub fn squares_lacking(&self, side: usize, stones: u8) -> Vec<Square> {
        distinct(self.lacking(side, stones).flatten().collect())
    }

    /// The hero's fours and the foe's blocks by turns, and last the stone that wins.
    pub fn shortest_line(&mut self, within: u32) -> Option<Vec<Square>> {
        let mut fours = MOST_FOURS;
        (1..=within).step_by(2).find_map(|plies| self.line(plies, &mut fours))
    }

    fn line(&mut self, within: u32, fours: &mut u32) -> Option<Vec<Square>> {
        if let Some(win) = self.lacking(HERO, 1).next() {
            return Some(win);
        }
        let threats = (within >= 3).then(|| self.squares_lacking(FOE, 1))?;
        let pairs = self.lacking(HERO, 2).flat_map(|pair| [[pair[0], pair[1]], [pair[1], pair[0]]]);
        let pairs =
            distinct(pairs.filter(|[four, _]| threats.iter().all(|at| at == four)).collect());
        // A fork is looked for at no charge, as each one that is missed costs many cases.
        if let Some(fork) = pairs.windows(2).find(|two| two[0][0] == two[1][0]) {
            return Some(vec![fork[0][0], fork[0][1], fork[1][1]]);
        }
        for [four, block] in pairs.into_iter().filter(|_| within >= 5) {
            *fours = fours.checked_sub(1)?;
            self.put(HERO, four);
            self.put(FOE, block);
            let rest = self.line(within - 2, fours);
            self.lift(FOE, block);
            self.lift(HERO, four);
            if let Some(rest) = rest {
                return Some([vec![four, block], rest].concat());
            }
        }
        None
    }

    /// The foe's moves that the line does not answer: its own squares, and those that would give
    /// the foe a win in place of one of its blocks.
    pub fn parries(&mut self, line: &[Square]) -> Vec<Square> {
        let (mut parries, played) = (line.to_vec(), &line[..line.len() - 1]);
        for (index, &square) in played.iter().enumerate() {
            self.put(index % 2, square);
            if index % 2 == HERO {
                parries.extend(self.squares_lacking(FOE, 2));
            }
        }
        played.iter().enumerate().for_each(|(index, &square)| self.lift(index % 2, square));
        distinct(parries)
    }
}

fn distinct<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}
