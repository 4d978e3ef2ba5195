//! The order in which a proof tries moves. The factors are fitted to the size of proofs on 8,8,5.

use super::cells::{Cell, Cells, MAX_CELLS};
use super::duel::Duel;
use super::goals::Goals;

/// What a goal counts for in a cell's weight before the goals that cross it are added.
const LONE_GOAL: u32 = 300;
/// Factors for forcing moves count in these parts.
const FIFTHS: u32 = 5;

/// How much each cell is worth to the side that may take it.
pub struct Weights([u32; MAX_CELLS]);

impl<C: Cells> Duel<C> {
    pub fn attackers_weights(&self) -> Weights {
        let mut weights = Weights::of([(&self.attack, 2), (&self.defence, 1)]);
        weights.scale(self.attack.cells_of_size(2), 15);
        weights
    }

    /// Every answer to a move needs a proof, so the defender favours those that leave few.
    pub fn defenders_weights(&self) -> Weights {
        let own = &self.defence;
        let mut weights = Weights::of([(&self.attack, 8), (own, 3)]);
        let (threats, fork_threats) = (own.cells_of_size(2), own.fork_threats());
        weights.scale(threats, 19);
        weights.scale(fork_threats & !threats, 9);
        weights.scale(own.cells_of_size(3) & !fork_threats & !threats, 6);
        weights
    }
}

impl Weights {
    pub fn heaviest<C: Cells>(&self, cells: C) -> Option<Cell> {
        cells.iter().max_by_key(|&cell| self.0[cell])
    }

    fn of<C: Cells>(sides: [(&Goals<C>, u32); 2]) -> Weights {
        let mut weights = Weights([0; MAX_CELLS]);
        sides.into_iter().for_each(|(goals, emphasis)| weights.add(goals, emphasis));
        weights
    }

    /// A goal is worth more the fewer stones it lacks, and the more goals cross its other cells.
    fn add<C: Cells>(&mut self, goals: &Goals<C>, emphasis: u32) {
        let worth = |size: u32| 1 << 8u32.saturating_sub(size);
        let mut through = [0u32; MAX_CELLS];
        for goal in goals.all() {
            goal.cells.iter().for_each(|cell| through[cell] += worth(goal.size));
        }
        for goal in goals.all() {
            let worth = worth(goal.size);
            let crossing = |cell: Cell| through[cell] - worth;
            let support = LONE_GOAL + goal.cells.iter().map(crossing).sum::<u32>();
            for cell in goal.cells.iter() {
                self.0[cell] += emphasis * worth * (support - crossing(cell));
            }
        }
    }

    fn scale<C: Cells>(&mut self, cells: C, fifths: u32) {
        cells.iter().for_each(|cell| self.0[cell] = self.0[cell] / FIFTHS * fifths);
    }
}
