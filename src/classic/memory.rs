//! Negamax's transposition table. It lasts for one search, and a new entry always replaces the old.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::scratch::Cells;
use super::value::Value;
use crate::base::Bound;

/// What an earlier visit learned about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub value: Value,
    pub bound: Bound,
    pub depth: u32,
    /// The best move's place in the position's list of moves.
    pub best: usize,
}

/// Keeps each entry in two cells.
pub struct Memory<'a> {
    cells: &'a Cells,
    /// Marks this search's entries, so that nothing needs clearing.
    stamp: u32,
    filled: usize,
}

impl<'a> Memory<'a> {
    pub fn new(cells: &'a Cells) -> Memory<'a> {
        static SEARCHES: AtomicU32 = AtomicU32::new(1);
        Memory { cells, stamp: SEARCHES.fetch_add(1, Relaxed), filled: 0 }
    }

    pub fn probe(&self, key: u64) -> Option<Entry> {
        let cell = self.first_cell(key);
        let [value, depth_and_bound, best] = self.cells[cell + 1].get();
        (self.cells[cell].get() == self.label(key)).then(|| Entry {
            value: value.cast_signed(),
            bound: [Bound::Exact, Bound::Lower, Bound::Upper][depth_and_bound as usize % 3],
            depth: depth_and_bound / 3,
            best: best as usize,
        })
    }

    pub fn store(&mut self, key: u64, entry: Entry) {
        let cell = self.first_cell(key);
        let [stamp, ..] = self.cells[cell].get();
        self.filled += usize::from(stamp != self.stamp);
        let depth_and_bound = entry.depth * 3 + entry.bound as u32;
        let contents = [entry.value.cast_unsigned(), depth_and_bound, entry.best as u32];
        self.cells[cell].set(self.label(key));
        self.cells[cell + 1].set(contents);
    }

    /// The share in use, in thousandths.
    pub fn fullness(&self) -> u32 {
        (self.filled as u64 * 2000 / self.cells.len() as u64) as u32
    }

    fn label(&self, key: u64) -> [u32; 3] {
        [self.stamp, key as u32, (key >> 32) as u32]
    }

    fn first_cell(&self, key: u64) -> usize {
        (key % (self.cells.len() as u64 / 2)) as usize * 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::classic::Scratch;

    #[test]
    fn an_entry_is_found_under_its_full_key_by_its_own_search() {
        let mut scratch = Scratch::new(1);
        let cells = scratch.cells();
        let mut memory = Memory::new(cells);
        for bound in [Bound::Exact, Bound::Lower, Bound::Upper] {
            let entry = Entry { value: -5_000_000, bound, depth: 64, best: 16_383 };
            memory.store(42, entry);
            assert_eq!(memory.probe(42), Some(entry));
        }
        assert_eq!(memory.probe(42 | 1 << 63), None);
        assert_eq!(Memory::new(cells).probe(42), None);
    }
}
