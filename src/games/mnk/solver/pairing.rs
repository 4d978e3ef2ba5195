//! Looks for a pairing strategy: disjoint pairs of cells, with a whole pair in every goal.
//! The defender then answers a stone on either cell of a pair with the other.
//!
//! Sets of goals are kept in the same words as sets of cells, by their places in the list.

use super::cells::{Cells, MAX_CELLS};
use super::goals::Goals;

/// Goals with more unpaired cells than this are all alike in having plenty.
const PLENTY: usize = 7;

/// The cells of a pairing, if a greedy search finds one. It serves the goal with the least room
/// first, by the pair that does most for the others, and notes each pair as it goes.
pub fn find<C: Cells>(goals: &Goals<C>, mut note: impl FnMut(C)) -> Option<C> {
    let goals = goals.all();
    if goals.len() > C::CAPACITY {
        return None;
    }
    let mut through = [C::NONE; MAX_CELLS];
    let mut unserved = Unserved([C::NONE; PLENTY + 1]);
    for (index, goal) in goals.iter().enumerate() {
        goal.cells.iter().for_each(|cell| through[cell] |= C::only(index));
        unserved.0[PLENTY.min(goal.size as usize)] |= C::only(index);
    }
    let mut paired = C::NONE;
    while let Some(tightest) = unserved.tightest() {
        let pair = unserved.best_pair(goals[tightest].cells & !paired, &through)?;
        note(pair.cells);
        paired |= pair.cells;
        unserved.take(&pair);
    }
    Some(paired)
}

struct Pair<C> {
    cells: C,
    /// The goals that hold both cells.
    served: C,
    /// The goals that hold one, and so have less room for a pair of their own.
    narrowed: C,
}

/// The goals that have no pair yet, by how many unpaired cells they have.
struct Unserved<C>([C; PLENTY + 1]);

impl<C: Cells> Unserved<C> {
    fn tightest(&self) -> Option<usize> {
        self.0.into_iter().find(|goals| !goals.is_empty()).map(C::first)
    }

    fn best_pair(&self, mut free: C, through: &[C; MAX_CELLS]) -> Option<Pair<C>> {
        let all = C::union(self.0.into_iter());
        let (mut best, mut least_cost) = (None, i32::MAX);
        while free.has_several() {
            let first = free.first();
            free = free.without_first();
            for second in free.iter() {
                let served = through[first] & through[second] & all;
                let narrowed = (through[first] | through[second]) & all & !served;
                if narrowed.meets(self.0[2]) {
                    continue;
                }
                let harm = narrowed.count() + (narrowed & self.0[3]).count();
                let cost = harm as i32 - 2 * served.count() as i32;
                if cost < least_cost {
                    let cells = C::only(first) | C::only(second);
                    (best, least_cost) = (Some(Pair { cells, served, narrowed }), cost);
                }
            }
        }
        best
    }

    fn take(&mut self, pair: &Pair<C>) {
        for room in 1..=PLENTY {
            let moved = self.0[room] & pair.narrowed;
            self.0[room - 1] |= moved;
            self.0[room] &= !(pair.served | pair.narrowed);
        }
    }
}
