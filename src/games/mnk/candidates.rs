//! The cells worth trying in a calm position: those near a stone.

use super::board::{Board, MARGIN};
use super::lines::Lines;
use crate::search::{Candidate, MoveCode};

pub fn candidate(cell: usize) -> Candidate {
    MoveCode(cell as u16).into()
}

/// Lists the empty cells within two steps of a stone or three along a line, or the centre of an
/// empty board.
pub fn near_stones<L: Lines>(board: &Board<L>, moves: &mut Vec<Candidate>) {
    let (size, stones) = (board.size(), board.stones());
    let Some(lowest) = stones.iter().position(|&rank| rank != 0) else {
        return moves.push(candidate(size.index(size.centre())));
    };
    let highest = stones.iter().rposition(|&rank| rank != 0).unwrap_or(lowest);
    let files = u128::MAX >> (128 - size.columns);
    let (bytes, mut end) = (usize::from(size.columns.div_ceil(8)), moves.len());
    moves.resize(end + 8 * bytes * (highest - lowest + 2 * MARGIN + 1), candidate(0));
    // The margin shifts `stones`, so the ranks from `rank` on are those around it.
    for rank in lowest.saturating_sub(2 * MARGIN)..=highest {
        let Some([a, b, c, own, d, e, f]) = stones[rank..].first_chunk() else { break };
        let (column, far) = (b | c | own | d | e, a | f);
        let spread = column | column << 1 | column << 2 | column >> 1 | column >> 2;
        let in_line = far | (far | own) << 3 | (far | own) >> 3;
        let near = (spread | in_line) & files & !own;
        let first = rank * usize::from(size.columns);
        for (byte, &files) in near.to_le_bytes()[..bytes].iter().enumerate() {
            end += write_eight((first + 8 * byte) as u16, files, &mut moves[end..]);
        }
    }
    moves.truncate(end);
}

/// Writes the cells from `first` on that have a bit in `set`, and counts them. Always writing eight
/// is quicker than a loop whose length cannot be foreseen.
#[inline(always)]
fn write_eight(first: u16, set: u8, room: &mut [Candidate]) -> usize {
    static BITS: [([u16; 8], usize); 256] = {
        let (mut table, mut number) = ([([0; 8], 0); 256], 0);
        while number < 8 * 256 {
            let ((bits, count), bit) = (&mut table[number / 8], number % 8);
            bits[*count] = bit as u16;
            *count += number >> 3 >> bit & 1;
            number += 1;
        }
        table
    };
    let (bits, count) = &BITS[usize::from(set)];
    room[..8].copy_from_slice(&bits.map(|bit| MoveCode(first + bit).into()));
    *count
}
