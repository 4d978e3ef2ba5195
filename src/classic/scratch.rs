//! The classic players' memory: plain cells, which each algorithm uses in its own way.

use std::cell::Cell;

/// A cell takes 12 bytes, and is charged 16.
const CELLS_PER_MIB: usize = 1 << 16;

pub type Cells = [Cell<[u32; 3]>];

/// Plain numbers come from the system as untouched zeros, so unused cells cost nothing.
pub struct Scratch(Vec<[u32; 3]>);

impl Scratch {
    pub fn new(mib: usize) -> Scratch {
        Scratch(vec![[0; 3]; mib.max(1) * CELLS_PER_MIB])
    }

    /// They hold whatever the last search left in them.
    pub fn cells(&mut self) -> &Cells {
        Cell::from_mut(&mut self.0[..]).as_slice_of_cells()
    }
}
