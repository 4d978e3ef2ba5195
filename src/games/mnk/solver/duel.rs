//! A position as a proof sees it: one side attacks, and the other need only not lose.

use super::cells::{Cell, Cells};
use super::goals::{COMPLETE, Goals};
use super::pairing;

/// Above this potential a pairing is too rare to look for, but on a narrow board.
const PAIRING_POTENTIAL: u64 = 2 * COMPLETE;
/// Below this potential the defender usually holds without making threats.
const PASSIVE_POTENTIAL: u64 = COMPLETE * 13 / 10;

/// Keeping only the goals makes positions one that differ in stones that no longer matter.
#[derive(Clone, Debug, Default)]
pub struct Duel<C> {
    pub attack: Goals<C>,
    pub defence: Goals<C>,
}

/// A defence that needs no search, and the cells that it depends on.
pub enum Shield<C> {
    Pairing(C),
    Potential(C),
}

pub struct Mirror {
    /// Where a symmetry of the board takes each cell.
    pub cells: Vec<u8>,
    /// The number of the symmetry that takes them back.
    pub inverse: usize,
}

impl Mirror {
    pub fn image<C: Cells>(&self, cells: C) -> C {
        C::union(cells.iter().map(|cell| C::only(self.cells[cell].into())))
    }
}

impl<C: Cells> Duel<C> {
    pub fn with_roles_swapped(&self) -> Duel<C> {
        Duel { attack: self.defence.clone(), defence: self.attack.clone() }
    }

    /// Becomes `before` with a stone of the attacker on `cell`.
    pub fn attack_from(&mut self, before: &Duel<C>, cell: Cell) {
        self.attack.advance_from(&before.attack, cell);
        self.defence.block_from(&before.defence, cell);
    }

    /// Becomes `before` with a stone of the defender on `cell`.
    pub fn defend_from(&mut self, before: &Duel<C>, cell: Cell) {
        self.attack.block_from(&before.attack, cell);
        self.defence.advance_from(&before.defence, cell);
    }

    /// Takes out the attacker's goals that twin cells block, and returns those cells.
    pub fn remove_twins(&mut self, note: impl FnMut(C)) -> C {
        self.attack.remove_twins(self.defence.cells(), note)
    }

    /// The attacker is to move.
    pub fn shield(&self, note: impl FnMut(C)) -> Option<Shield<C>> {
        let (attack, potential) = (&self.attack, self.attack.potential());
        let may_pair =
            potential < PAIRING_POTENTIAL || attack.all().len() <= attack.cells().count() as usize;
        if may_pair && let Some(paired) = pairing::find(attack, note) {
            return Some(Shield::Pairing(paired));
        }
        // Erdős and Selfridge: by always taking the cell of most potential, the defender keeps
        // it from ever doubling, which a completed goal would need.
        (potential < COMPLETE / 2).then(|| Shield::Potential(attack.cells()))
    }

    /// Whether a defence that ignores the defender's own goals is worth a try.
    pub fn invites_passive_defence(&self) -> bool {
        !self.defence.all().is_empty() && self.attack.potential() < PASSIVE_POTENTIAL
    }

    /// Whether the sides have the same goals, so that either could steal the other's strategy.
    pub fn is_level(&self) -> bool {
        self.attack.key(|cells| cells) == self.defence.key(|cells| cells)
    }

    /// The cells that matter to either side.
    pub fn cells(&self) -> C {
        self.attack.cells() | self.defence.cells()
    }

    /// The cells that `cell` does not dominate. One that lies in no goal without `cell` is no
    /// better to take than `cell` is, for either side.
    pub fn undominated_by(&self, cell: Cell) -> C {
        self.attack.cells_apart_from(cell) | self.defence.cells_apart_from(cell)
    }

    pub fn key(&self) -> u64 {
        self.key_of_image(|cells| cells)
    }

    pub fn is_symmetric(&self, mirror: &Mirror) -> bool {
        self.key_of_image(|cells| mirror.image(cells)) == self.key()
    }

    fn key_of_image(&self, image: impl Fn(C) -> C + Copy) -> u64 {
        self.attack.key(image) ^ self.defence.key(image).rotate_left(17)
    }
}
