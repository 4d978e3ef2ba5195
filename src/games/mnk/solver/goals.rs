//! A player's ways to win, which is all that a proof needs to know of the board.

use super::cells::{Cell, Cells, MAX_CELLS};
use crate::base::Random;

/// The empty cells of a window of K that holds none of the opponent's stones.
#[derive(Clone, Copy, Debug)]
pub struct Goal<C> {
    pub cells: C,
    pub size: u32,
}

/// The Erdős–Selfridge potential of a completed goal. Each missing stone halves it.
pub const COMPLETE: u64 = 1 << 32;

impl<C: Cells> Goal<C> {
    pub fn potential(&self) -> u64 {
        COMPLETE >> self.size
    }
}

/// One player's goals, line by line.
#[derive(Clone, Debug, Default)]
pub struct Goals<C>(Vec<Goal<C>>);

/// What a player's forks, the moves that make two threats at once, ask of the opponent.
pub struct Forks<C> {
    /// One of the forks, and the cells of the goals that it brings to the brink.
    pub cell: Cell,
    pub star: C,
    /// The cells where one stone stops every fork.
    pub parries: C,
    /// Every cell that the forks use.
    pub cells: C,
}

impl<C: Cells> Goals<C> {
    pub fn all(&self) -> &[Goal<C>] {
        &self.0
    }

    pub fn add(&mut self, cells: C) {
        self.push(Goal { cells, size: cells.count() });
    }

    /// A goal that contains another adds nothing. Such goals are neighbours along a line.
    fn push(&mut self, goal: Goal<C>) {
        while self.0.pop_if(|last| goal.cells.is_within(last.cells)).is_some() {}
        if !self.0.last().is_some_and(|last| last.cells.is_within(goal.cells)) {
            self.0.push(goal);
        }
    }

    /// Becomes `before` with a stone of its own player on `cell`.
    pub fn advance_from(&mut self, before: &Goals<C>, cell: Cell) {
        let stone = C::only(cell);
        self.0.clear();
        for goal in &before.0 {
            let size = goal.size - u32::from(goal.cells.meets(stone));
            self.push(Goal { cells: goal.cells & !stone, size });
        }
    }

    /// Becomes `before` with a stone of the opponent on `cell`.
    pub fn block_from(&mut self, before: &Goals<C>, cell: Cell) {
        self.copy_from(before);
        self.block(C::only(cell));
    }

    pub fn copy_from(&mut self, other: &Goals<C>) {
        self.0.clone_from(&other.0);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    fn block(&mut self, cells: C) {
        let mut kept = 0;
        for index in 0..self.0.len() {
            let goal = self.0[index];
            self.0[kept] = goal;
            kept += usize::from(!goal.cells.meets(cells));
        }
        self.0.truncate(kept);
    }

    pub fn cells(&self) -> C {
        C::union(self.0.iter().map(|goal| goal.cells))
    }

    /// The cells of the goals that lack `size` stones. For 1 they win, and for 2 they threaten to.
    pub fn cells_of_size(&self, size: u32) -> C {
        C::union(self.0.iter().map(|goal| if goal.size == size { goal.cells } else { C::NONE }))
    }

    /// The cells of the goals that a stone on `cell` has no part in.
    pub fn cells_apart_from(&self, cell: Cell) -> C {
        let apart =
            |goal: &Goal<C>| if goal.cells.meets(C::only(cell)) { C::NONE } else { goal.cells };
        C::union(self.0.iter().map(apart))
    }

    pub fn potential(&self) -> u64 {
        self.0.iter().map(Goal::potential).sum()
    }

    /// Each fork, with the cells of the goals that it brings to the brink.
    pub fn stars(&self) -> impl Iterator<Item = (Cell, C)> {
        let pairs = || self.0.iter().filter(|goal| goal.size == 2).map(|goal| goal.cells);
        let (mut seen, mut shared) = (C::NONE, C::NONE);
        for pair in pairs() {
            shared |= seen & pair;
            seen |= pair;
        }
        let star = move |cell| (cell, C::union(pairs().filter(|pair| pair.meets(C::only(cell)))));
        // Two windows may lack the very same cells, and then they make just one threat.
        shared.iter().map(star).filter(|(_, star)| star.count() > 2)
    }

    pub fn forks(&self) -> Option<Forks<C>> {
        let mut forks = None;
        for (cell, star) in self.stars() {
            let parries = if star.count() == 3 { star } else { C::only(cell) };
            let forks = forks.get_or_insert(Forks { cell, star, parries, cells: star });
            forks.parries &= parries;
            forks.cells |= star;
        }
        forks
    }

    /// The cells where a stone would leave a fork to be played next.
    pub fn fork_threats(&self) -> C {
        let triples = || self.0.iter().filter(|goal| goal.size == 3).map(|goal| goal.cells);
        let shared = triples().zip(triples().skip(1)).map(|(first, next)| first & next);
        let threats = self.cells_of_size(2);
        let crossing = triples()
            .flat_map(|cells| (cells & threats).iter().map(move |fork| cells & !C::only(fork)));
        C::union(shared.filter(|cells| cells.has_several()).chain(crossing))
    }

    /// Grows `zone` until it holds `wanted` cells of each goal, or the whole goal. No stones
    /// outside it can then leave a goal with fewer than that to go.
    pub fn pad(&self, zone: C, wanted: u32) -> C {
        self.pad_unless_blocked(zone, wanted, C::NONE)
    }

    /// Taking the highest cells every time makes the zones of sibling moves overlap.
    pub fn pad_unless_blocked(&self, mut zone: C, wanted: u32, blocked: C) -> C {
        for goal in self.0.iter().filter(|goal| !goal.cells.meets(blocked)) {
            for _ in (goal.cells & zone).count()..wanted.min(goal.size) {
                zone |= C::only((goal.cells & !zone).last());
            }
        }
        zone
    }

    /// Removes the goals that the opponent blocks at no cost, by pairing two cells that lie in
    /// just the same goals and outside `reserved`. Notes each pair, and returns their cells.
    pub fn remove_twins(&mut self, reserved: C, mut note: impl FnMut(C)) -> C {
        let mut paired = C::NONE;
        loop {
            let mut companions = [!C::NONE; MAX_CELLS];
            let free = self.cells() & !reserved;
            for goal in &self.0 {
                (goal.cells & free).iter().for_each(|cell| companions[cell] &= goal.cells);
            }
            let mut twins = C::NONE;
            for cell in free.iter() {
                let others = companions[cell] & free & !C::only(cell);
                if !companions[cell].meets(twins)
                    && let Some(twin) =
                        others.iter().find(|&other| companions[other].meets(C::only(cell)))
                {
                    let pair = C::only(cell) | C::only(twin);
                    note(pair);
                    twins |= pair;
                }
            }
            if twins.is_empty() {
                return paired;
            }
            self.block(twins);
            paired |= twins;
        }
    }

    /// A hash of the goals, in any order, with each one's cells passed through `image`.
    pub fn key(&self, image: impl Fn(C) -> C) -> u64 {
        let hash = |goal: &Goal<C>| {
            let bits: u128 = image(goal.cells).into();
            let high = (bits >> 64) as u64;
            mix(bits as u64 ^ if high == 0 { 0 } else { mix(!high) })
        };
        self.0.iter().map(hash).fold(0, u64::wrapping_add)
    }
}

fn mix(bits: u64) -> u64 {
    Random::new(bits).next_u64()
}
