//! Two ways to follow the patterns of one line through one cell as stones are placed.
//!
//! A line has *slots* in the order of its direction: the cell itself, and its *reach* to each side.

use std::fmt::Debug;
use std::sync::OnceLock;

use super::FIVE;
use super::pattern::{Pattern, Tally, Threat};
use crate::base::Side;
use crate::games::bitboard::bits;
use crate::rules::Rule;

/// Room for the slots of any line that has a table.
pub const TABLE_SLOTS: usize = 16;

/// The stones in a line's slots, and the slots that are off the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Masks {
    pub stones: [u64; 2],
    pub outside: u64,
}

impl Masks {
    /// The same line with the colours exchanged.
    pub fn swapped(self) -> Masks {
        Masks { stones: [self.stones[1], self.stones[0]], ..self }
    }

    fn pattern(self, k: u32, side: Side) -> Pattern {
        Pattern::classify(k, self.stones[side], self.stones[!side] | self.outside)
    }

    pub fn empty_slots(self, reach: u32) -> u64 {
        let neighbours = ((2 << (2 * reach)) - 1) ^ 1 << reach;
        neighbours & !(self.stones[0] | self.stones[1] | self.outside)
    }
}

pub trait Lines: Copy + Send + Sync {
    type Line: Copy + Debug + Default + Eq + Send;

    /// Known when compiling, so that freestyle pays nothing for the other rules.
    const IS_FREESTYLE: bool = true;

    /// Room for a line's slots: a power of two, up to 64.
    const SLOTS: usize = TABLE_SLOTS;

    fn rule(self) -> Rule {
        Rule::Freestyle
    }

    fn has_fouls(self, side: Side) -> bool {
        self.rule().has_fouls(side)
    }

    fn k(self) -> u32;

    fn reach(self) -> u32 {
        self.k() - 1
    }

    /// How many lines [`Lines::show_stone`] takes.
    fn span(self) -> usize {
        Self::SLOTS
    }

    fn line(self, masks: Masks) -> Self::Line;

    /// The line with a stone in `slot`, which was empty.
    fn with_stone(self, line: Self::Line, slot: usize, side: Side) -> Self::Line;

    /// Shows a new stone to the lines of the cells in its own line's slots. It may spoil those of
    /// slots off the board.
    fn show_stone(self, run: &mut [Self::Line], side: Side);

    fn patterns(self, line: Self::Line) -> [Pattern; 2];

    /// The ranks of [`Lines::patterns`].
    fn tallies(self, line: Self::Line) -> [Tally; 2] {
        self.patterns(line).map(|pattern| Tally::of(pattern.rank()))
    }

    fn threat(self, tally: Tally, _side: Side) -> Threat {
        tally.threat()
    }

    /// The empty slots on the board, other than the cell's own.
    fn empty_slots(self, line: Self::Line) -> u64;

    /// Those of them whose tallies a stone of `side` on the cell may change.
    fn stirred_slots(self, line: Self::Line, _side: Side) -> u64 {
        self.empty_slots(line)
    }
}

/// For any K: keeps the masks, and counts their windows again at each change.
#[derive(Clone, Copy)]
pub struct Windows {
    pub k: u32,
}

/// A slot off the board is set in both masks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CountedLine {
    taken: [u64; 2],
    patterns: [Pattern; 2],
}

impl CountedLine {
    fn masks(self) -> Masks {
        let outside = self.taken[0] & self.taken[1];
        Masks { stones: self.taken.map(|taken| taken ^ outside), outside }
    }
}

impl Lines for Windows {
    type Line = CountedLine;

    const SLOTS: usize = 64;

    fn k(self) -> u32 {
        self.k
    }

    fn span(self) -> usize {
        2 * self.reach() as usize + 1
    }

    fn line(self, masks: Masks) -> CountedLine {
        CountedLine {
            taken: masks.stones.map(|stones| stones | masks.outside),
            patterns: Side::BOTH.map(|side| masks.pattern(self.k, side)),
        }
    }

    fn with_stone(self, line: CountedLine, slot: usize, side: Side) -> CountedLine {
        let mut masks = line.masks();
        masks.stones[side] |= 1 << slot;
        self.line(masks)
    }

    fn show_stone(self, run: &mut [CountedLine], side: Side) {
        let last = run.len() - 1;
        for slot in bits(self.empty_slots(run[last / 2])) {
            run[slot] = self.with_stone(run[slot], last - slot, side);
        }
    }

    fn patterns(self, line: CountedLine) -> [Pattern; 2] {
        line.patterns
    }

    fn empty_slots(self, line: CountedLine) -> u64 {
        line.masks().empty_slots(self.reach())
    }
}

/// For small K: numbers every possible line, and looks its patterns up.
///
/// Each half of a line is a number in base 3, nearest cell lowest, placed after all the halves
/// that the edge cuts shorter. A stone then adds a constant to the line's number.
pub struct LineTable {
    k: u32,
    halves: u32,
    /// What an `x` in each slot adds. An `o` adds twice that.
    steps: [u32; TABLE_SLOTS],
    /// What an `x` adds to the lines of the cells in its own line's slots.
    gains: [u32; TABLE_SLOTS],
    rows: Vec<Row>,
}

#[derive(Clone, Copy, Default)]
pub struct Row {
    tallies: [Tally; 2],
    patterns: [Pattern; 2],
    empty_slots: u16,
}

impl Row {
    pub fn new(patterns: [Pattern; 2], empty_slots: u64) -> Row {
        Row { tallies: patterns.map(Pattern::tally), patterns, empty_slots: empty_slots as u16 }
    }
}

/// The number of halves with fewer than `room` cells.
fn halves_below(room: u32) -> u32 {
    3u32.pow(room) / 2
}

impl LineTable {
    /// The table for K = 7 would take 10 MB, and miss the cache more than counting costs.
    const MAX_K: usize = 6;

    pub fn of(k: u8) -> Option<&'static LineTable> {
        static BY_K: [OnceLock<LineTable>; LineTable::MAX_K + 1] =
            [const { OnceLock::new() }; LineTable::MAX_K + 1];
        Some(BY_K.get(usize::from(k))?.get_or_init(|| LineTable::new(k.into())))
    }

    pub fn five() -> &'static LineTable {
        LineTable::of(FIVE).expect("small K has a table")
    }

    fn new(k: u32) -> LineTable {
        LineTable::from_fullest(k - 1, |_, _, masks| {
            Row::new(Side::BOTH.map(|side| masks.pattern(k, side)), masks.empty_slots(k - 1))
        })
    }

    /// Fills in each line's row after those of the lines that have a stone more.
    pub fn from_fullest(reach: u32, row: impl Fn(&LineTable, u32, Masks) -> Row) -> LineTable {
        let halves = halves_below(reach + 1);
        let rows = vec![Row::default(); halves.pow(2) as usize];
        let mut steps = [0; TABLE_SLOTS];
        for distance in 1..=reach {
            steps[(reach + distance) as usize] = 3u32.pow(distance - 1);
            steps[(reach - distance) as usize] = 3u32.pow(distance - 1) * halves;
        }
        let mut gains = steps;
        gains[..=2 * reach as usize].reverse();
        let mut table = LineTable { k: reach + 1, halves, steps, gains, rows };
        for (masks, line) in table.all_masks().rev().zip((0..halves.pow(2)).rev()) {
            table.rows[line as usize] = row(&table, line, masks);
        }
        table
    }

    /// The masks of every line, in the order of their numbers.
    pub fn all_masks(&self) -> impl DoubleEndedIterator<Item = Masks> + use<> {
        let centre = self.k - 1;
        let behind = self.all_halves(|distance| centre - distance);
        let ahead = self.all_halves(|distance| centre + distance);
        (0..behind.len() * ahead.len()).map(move |number| {
            let (a, b) = (behind[number / ahead.len()], ahead[number % ahead.len()]);
            let stones = Side::BOTH.map(|side| a.stones[side] | b.stones[side]);
            Masks { stones, outside: a.outside | b.outside }
        })
    }

    fn all_halves(&self, slot_at: impl Fn(u32) -> u32) -> Vec<Masks> {
        let half = |room: u32, digits: u32| {
            let mut masks = Masks::default();
            for distance in 1..self.k {
                let slot = 1 << slot_at(distance);
                match digits / 3u32.pow(distance - 1) % 3 {
                    _ if distance > room => masks.outside |= slot,
                    0 => {}
                    digit => masks.stones[digit as usize - 1] |= slot,
                }
            }
            masks
        };
        let of_room = |room: u32| (0..3u32.pow(room)).map(move |digits| (room, digits));
        (0..self.k).flat_map(of_room).map(|(room, digits)| half(room, digits)).collect()
    }
}

impl Lines for &LineTable {
    type Line = u32;

    fn k(self) -> u32 {
        self.k
    }

    fn line(self, masks: Masks) -> u32 {
        let reach = self.k - 1;
        let room = |outside: u64| reach - (outside & ((1 << reach) - 1)).count_ones();
        let (behind, ahead) = (room(masks.outside), room(masks.outside >> self.k));
        let mut line = halves_below(behind) * self.halves + halves_below(ahead);
        for side in Side::BOTH {
            for slot in bits(masks.stones[side]) {
                line = self.with_stone(line, slot, side);
            }
        }
        line
    }

    fn with_stone(self, line: u32, slot: usize, side: Side) -> u32 {
        line + (self.steps[slot % TABLE_SLOTS] << side as u32)
    }

    #[inline(always)]
    fn show_stone(self, run: &mut [u32], side: Side) {
        for (line, gain) in run.iter_mut().zip(self.gains) {
            *line = line.wrapping_add(gain << side as u32);
        }
    }

    fn patterns(self, line: u32) -> [Pattern; 2] {
        self.rows[line as usize].patterns
    }

    fn tallies(self, line: u32) -> [Tally; 2] {
        self.rows[line as usize].tallies
    }

    fn empty_slots(self, line: u32) -> u64 {
        self.rows[line as usize].empty_slots.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_agree_with_counting_windows() {
        for k in 1..=LineTable::MAX_K as u8 {
            let (table, windows) = (LineTable::of(k).unwrap(), Windows { k: k.into() });
            for (masks, number) in table.all_masks().zip(0..) {
                let counted = windows.line(masks);
                assert_eq!(table.line(masks), number);
                assert_eq!(table.tallies(number), windows.tallies(counted));
                assert_eq!(table.empty_slots(number), windows.empty_slots(counted));
                for slot in bits(table.empty_slots(number)) {
                    let side = Side::BOTH[(number as usize + slot) % 2];
                    assert_eq!(
                        table.patterns(table.with_stone(number, slot, side)),
                        windows.patterns(windows.with_stone(counted, slot, side))
                    );
                }
            }
        }
    }
}
