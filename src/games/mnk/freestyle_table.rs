//! The lines of freestyle five in a row, cut down to what threats need.
//!
//! The network judges everything weaker than a three, so tallies here leave out open twos. Then a
//! stone changes the tallies of few of its neighbours, and its own lines tell which.

use std::sync::OnceLock;

use super::FIVE;
use super::lines::{LineTable, Lines, Masks, TABLE_SLOTS};
use super::pattern::{Pattern, Rank, Tally};
use crate::base::Side;

/// A power of two, so that indexing needs no bounds check.
const LINES: usize = 1 << 14;

pub struct FreestyleTable {
    table: &'static LineTable,
    /// What a stone of each side adds to the lines around it.
    gains: [[u16; TABLE_SLOTS]; 2],
    tallies: Box<[[Tally; 2]; LINES]>,
    slots: Box<[Slots; LINES]>,
}

#[derive(Clone, Copy, Default)]
struct Slots {
    empty: u16,
    stirred: [u16; 2],
}

impl FreestyleTable {
    pub fn get() -> &'static FreestyleTable {
        static TABLE: OnceLock<FreestyleTable> = OnceLock::new();
        TABLE.get_or_init(FreestyleTable::new)
    }

    fn new() -> FreestyleTable {
        let table = LineTable::five();
        let mut tallies = Box::new([[Tally(0); 2]; LINES]);
        let mut slots = Box::new([Slots::default(); LINES]);
        for (line, masks) in table.all_masks().enumerate() {
            let tally = |pattern: Pattern| match pattern.rank() {
                Rank::OpenTwo => Tally(0),
                rank => Tally::of(rank),
            };
            let empty = table.empty_slots(line as u32) as u16;
            let stirred = Side::BOTH.map(|side| empty & lively_windows(masks, side) as u16);
            tallies[line] = table.patterns(line as u32).map(tally);
            slots[line] = Slots { empty, stirred };
        }
        let gains = Side::BOTH.map(|side| {
            let mut gains = [0; TABLE_SLOTS];
            table.show_stone(&mut gains, side);
            gains.map(|gain| gain as u16)
        });
        FreestyleTable { table, gains, tallies, slots }
    }
}

/// The windows where a stone of `side` in the middle slot makes room for its three, or takes the
/// room for the other side's.
fn lively_windows(masks: Masks, side: Side) -> u64 {
    let is_lively = |&window: &u64| {
        let count = |side: Side| (masks.stones[side] & window).count_ones();
        window & masks.outside == 0 && matches!((count(side), count(!side)), (1.., 0) | (0, 2..))
    };
    let windows = (0..FIVE).map(|start| ((1 << FIVE) - 1) << start);
    windows.filter(is_lively).fold(0, |all, window| all | window)
}

impl Lines for &'static FreestyleTable {
    type Line = u16;

    fn k(self) -> u32 {
        FIVE.into()
    }

    fn line(self, masks: Masks) -> u16 {
        self.table.line(masks) as u16
    }

    fn with_stone(self, line: u16, slot: usize, side: Side) -> u16 {
        self.table.with_stone(line.into(), slot, side) as u16
    }

    #[inline(always)]
    fn show_stone(self, run: &mut [u16], side: Side) {
        for (line, gain) in run.iter_mut().zip(self.gains[side]) {
            *line = line.wrapping_add(gain);
        }
    }

    fn patterns(self, line: u16) -> [Pattern; 2] {
        self.table.patterns(line.into())
    }

    fn tallies(self, line: u16) -> [Tally; 2] {
        self.tallies[usize::from(line) % LINES]
    }

    fn empty_slots(self, line: u16) -> u64 {
        self.slots[usize::from(line) % LINES].empty.into()
    }

    fn stirred_slots(self, line: u16, side: Side) -> u64 {
        self.slots[usize::from(line) % LINES].stirred[side].into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::bitboard::bits;

    #[test]
    fn every_neighbour_whose_tally_changes_is_stirred() {
        let (table, mut changes) = (FreestyleTable::get(), 0);
        for (masks, line) in LineTable::five().all_masks().zip(0..) {
            for slot in bits(table.empty_slots(line)) {
                // The stone's own line. Cells that the neighbour cannot see can only stir more.
                let moved = |mask: u64| mask << 4 >> slot & 0x1ff;
                let outside = !moved(!masks.outside & 0x1ff) & 0x1ff;
                let own = table.line(Masks { stones: masks.stones.map(moved), outside });
                for side in Side::BOTH {
                    if table.tallies(table.with_stone(line, slot, side)) != table.tallies(line) {
                        assert_eq!(table.stirred_slots(own, side) >> (8 - slot) & 1, 1);
                        changes += 1;
                    }
                }
            }
        }
        assert!(changes > 10_000);
    }
}
