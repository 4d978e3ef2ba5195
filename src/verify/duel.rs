//! A freestyle position as a proof by goals sees it: the sets of cells that each side could still
//! fill. Either side may pass, which never helps it.

use std::iter::once;

use anyhow::{Result, ensure};

use crate::base::{Direction, Side};
use crate::rules::Setup;

/// A cell's index on the board.
pub type Cell = u16;
/// Follows each goal. No board has so many cells.
const END: Cell = Cell::MAX;

/// One side's goals, one after another.
#[derive(Clone, Default)]
pub struct Goals(Vec<Cell>);

fn is_within(part: &[Cell], whole: &[Cell]) -> bool {
    part.len() <= whole.len() && part.iter().all(|cell| whole.contains(cell))
}

impl Goals {
    /// The empty cells of each window of `k` that holds no stone of the other side.
    pub fn of(setup: &Setup, k: usize, side: Side) -> Goals {
        let (size, mut goals) = (setup.size(), Vec::new());
        for (start, line) in
            size.squares().flat_map(|start| Direction::LINES.map(|line| (start, line)))
        {
            let window: Vec<_> = once(start).chain(size.ray(start, line)).take(k).collect();
            if window.len() == k && window.iter().all(|&at| setup.at(at) != Some((!side).into())) {
                let empty = window.into_iter().filter(|&at| setup.at(at).is_none());
                goals.extend(empty.map(|at| size.index(at) as Cell).chain([END]));
            }
        }
        Goals(goals)
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Cell]> + Clone {
        self.0.split_inclusive(|&cell| cell == END).map(|goal| &goal[..goal.len() - 1])
    }

    pub fn has(&self, wanted: &[Cell]) -> bool {
        self.iter().any(|goal| goal == wanted)
    }

    /// Their owner gets the cells that `is_taken`.
    fn fill(&mut self, is_taken: impl Fn(Cell) -> bool) {
        self.0.retain(|&cell| cell == END || !is_taken(cell));
    }

    pub fn drop_if(&mut self, is_lost: impl Fn(&[Cell]) -> bool) {
        let mut kept = Vec::with_capacity(self.0.len());
        for goal in self.iter().filter(|goal| !is_lost(goal)) {
            kept.extend_from_slice(goal);
            kept.push(END);
        }
        self.0 = kept;
    }

    pub fn image(&self, map: impl Fn(Cell) -> Cell) -> Goals {
        Goals(self.0.iter().map(|&cell| if cell == END { END } else { map(cell) }).collect())
    }

    /// A goal of `others` that holds none of these, if there is one.
    pub fn unmatched<'o>(&self, others: &'o Goals) -> Option<&'o [Cell]> {
        // Both lists tend to be in one order, so each look starts where the last one ended.
        let (all, mut start): (Vec<_>, _) = (self.iter().collect(), 0);
        others.iter().find(|other| {
            let found =
                (start..all.len()).chain(0..start).find(|&index| is_within(all[index], other));
            start = found.unwrap_or(0);
            found.is_none()
        })
    }

    /// Whether the sum of 2^-size is below a half, over the goals that hold no other.
    pub fn has_low_potential(&self) -> bool {
        let all: Vec<&[Cell]> = self.iter().collect();
        let share = |index: usize| (1u128 << 64) >> all[index].len();
        // Of equal goals, the first counts.
        let hides =
            |a: usize, b: usize| (all[a].len(), a) < (all[b].len(), b) && is_within(all[a], all[b]);
        let counted =
            (0..all.len()).filter(|&index| !(0..all.len()).any(|other| hides(other, index)));
        let mut sum = 0;
        (0..all.len()).map(share).sum::<u128>() < 1 << 63
            || counted.map(share).all(|share| {
                sum += share;
                sum < 1 << 63
            })
    }

    /// Whether each goal through `cell` runs through `better` too, or holds one that needs no `cell`.
    pub fn prefers(&self, better: Cell, cell: Cell) -> bool {
        let without = self.iter().filter(|goal| !goal.contains(&cell));
        let mut through = self.iter().filter(|goal| goal.contains(&cell));
        through.all(|goal| {
            goal.contains(&better) || without.clone().any(|other| is_within(other, goal))
        })
    }
}

#[derive(Clone)]
pub struct Duel {
    pub hero: Goals,
    /// None is ever complete.
    pub foe: Goals,
    pub is_heros_turn: bool,
}

impl Duel {
    pub fn give_hero(&mut self, cell: Cell) {
        self.hero.fill(|other| other == cell);
        self.foe.drop_if(|goal| goal.contains(&cell));
    }

    pub fn give_foe(&mut self, is_given: impl Fn(Cell) -> bool) -> Result<()> {
        self.foe.fill(&is_given);
        self.hero.drop_if(|goal| goal.iter().any(|&cell| is_given(cell)));
        ensure!(!self.foe.has(&[]), "the foe gets every cell of one of its goals");
        Ok(())
    }

    /// The foe's move is `cell`, as the hero threatens to win there.
    pub fn force(&mut self, cell: Cell) -> Result<()> {
        self.require_no_win_for_foe()?;
        ensure!(self.hero.has(&[cell]), "the hero does not threaten to win where the foe blocks");
        self.give_foe(|other| other == cell)
    }

    pub fn require_no_win_for_foe(&self) -> Result<()> {
        ensure!(self.foe.iter().all(|goal| goal.len() > 1), "the foe can win at once");
        Ok(())
    }

    pub fn require_win(&self, cell: Cell) -> Result<()> {
        ensure!(self.hero.has(&[cell]), "the hero's last stone completes no goal");
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        256 + (self.hero.0.capacity() + self.foe.0.capacity()) * size_of::<Cell>()
    }
}
