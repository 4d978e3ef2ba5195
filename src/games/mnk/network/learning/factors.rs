//! What lines have in common, so that the rare ones can learn from the others.

use std::collections::HashMap;

use crate::base::Side;
use crate::games::mnk::lines::{LineTable, Lines, Masks};

pub const FACTORS: usize = 8;

const SLOTS: u32 = 9;
const BEHIND: u64 = 0b0_0000_1111;
const AHEAD: u64 = 0b1_1110_0000;
const INNER: u64 = 0b0_0111_1100;

pub struct Factors {
    /// For each freestyle line, the vectors that add up to its view. The last is its alone.
    pub of_line: Vec<[usize; FACTORS]>,
    /// The vectors from here on are each one line's, and its mirror image's.
    pub first_own: usize,
    pub count: usize,
}

impl Factors {
    pub fn new() -> Factors {
        let table = LineTable::five();
        let keys: Vec<_> = table.all_masks().map(|masks| keys(table, masks)).collect();
        let (mut of_line, mut numbers) = (vec![[0; FACTORS]; keys.len()], HashMap::new());
        let mut first_own = 0;
        for factor in 0..FACTORS {
            first_own = numbers.len();
            for (vectors, keys) in of_line.iter_mut().zip(&keys) {
                let next = numbers.len();
                vectors[factor] = *numbers.entry(keys[factor]).or_insert(next);
            }
        }
        Factors { of_line, first_own, count: numbers.len() }
    }
}

/// From the most widely shared to the line's own.
fn keys(table: &LineTable, masks: Masks) -> [(&'static str, u64); FACTORS] {
    let [x, o] = masks.stones.map(|stones| stones | masks.outside);
    let patterns = table.patterns(table.line(masks)).map(|pattern| pattern.index() as u64);
    [
        ("own pattern", patterns[Side::X]),
        ("other pattern", patterns[Side::O]),
        ("own stones", open_shape(masks.stones[Side::X], o)),
        ("other stones", open_shape(masks.stones[Side::O], x)),
        ("middle", shape(x & INNER, o & INNER)),
        ("half", shape(x & BEHIND, o & BEHIND)),
        ("half", shape(x & AHEAD, o & AHEAD)),
        ("whole", shape(x, o)),
    ]
}

/// A key for two masks that is the same from either end of the line.
fn shape(first: u64, second: u64) -> u64 {
    let mirrored = |mask: u64| mask.reverse_bits() >> (u64::BITS - SLOTS);
    (first << SLOTS | second).min(mirrored(first) << SLOTS | mirrored(second))
}

/// A key for one side's stones, as far as the first block in each direction.
fn open_shape(own: u64, blocked: u64) -> u64 {
    let beyond = |steps| (blocked & BEHIND) >> steps | (blocked & AHEAD) << steps & AHEAD;
    let hidden = (0..SLOTS / 2).map(beyond).fold(0, |all, slots| all | slots);
    shape(own & !hidden, hidden)
}
