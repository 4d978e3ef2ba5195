//! Positions as the patterns' trainer sees them: the line numbers of the empty cells, with `x` to move.

use std::sync::LazyLock;

use super::board::Board;
use super::lines::{LineTable, Lines, Masks};
use super::{FIVE, candidates};
use crate::base::{Move, Side};
use crate::rules::Rules;
use crate::search::Pressure;

pub const K: u8 = FIVE;

static MASKS: LazyLock<Vec<Masks>> = LazyLock::new(|| LineTable::five().all_masks().collect());

fn swapped(line: u32) -> u16 {
    LineTable::five().line(MASKS[line as usize].swapped()) as u16
}

/// For each line: the masks of `x`, `o` and the outside; its number with the colours swapped;
/// and the pattern and rank that it gives `x`.
pub fn line_facts() -> impl Iterator<Item = [u16; 6]> {
    MASKS.iter().zip(0..).map(|(masks, line)| {
        let pattern = LineTable::five().patterns(line)[Side::X];
        let [x, o] = masks.stones.map(|stones| stones as u16);
        [x, o, masks.outside as u16, swapped(line), pattern.index() as u16, pattern.rank() as u16]
    })
}

/// The cells that the search would try, or `None` in a position that it never evaluates.
pub(super) fn judged_moves<L: Lines>(board: &Board<L>) -> Option<Vec<usize>> {
    let mut moves = Vec::with_capacity(board.size().cells());
    match board.pressure() {
        _ if !board.is_judged() => return None,
        Pressure::Calm => candidates::near_stones(board, &mut moves),
        _ => board.defences(&mut moves),
    }
    board.drop_forbidden(&mut moves, 0);
    Some(moves.iter().map(|listed| listed.code.index()).collect())
}

pub struct Sample {
    /// The cells that the search would try, then the others that see a stone.
    pub cells: Vec<[u16; 4]>,
    pub candidates: usize,
    /// The best move's place among the candidates.
    pub best: Option<usize>,
}

impl Sample {
    /// `None` for a position that the search never evaluates.
    pub fn of(position: &dyn Rules, best: Move) -> Option<Sample> {
        let board = Board::new(LineTable::five(), position);
        let moves = judged_moves(&board)?;
        let best = moves.iter().position(|&index| Move::Place(board.square(index)) == best);
        let sees_stone = |&index: &usize| {
            board.lines_at(index).iter().any(|&line| MASKS[line as usize].stones != [0; 2])
        };
        let others = board.empty_cells().filter(sees_stone).filter(|index| !moves.contains(index));
        let from_movers_view = |line| match board.mover() {
            Side::X => line as u16,
            Side::O => swapped(line),
        };
        let cell = |index: usize| board.lines_at(index).map(from_movers_view);
        let cells = moves.iter().copied().chain(others).map(cell).collect();
        Some(Sample { cells, candidates: moves.len(), best })
    }
}
