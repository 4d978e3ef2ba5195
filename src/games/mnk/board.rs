//! An m,n,k board that keeps every empty cell's patterns up to date, at O(K) a move.

use super::lines::Lines;
use super::pattern::{Tally, Threat, is_sharp_change, retally};
use super::strips::Strips;
use crate::base::{Direction, Outcome, Piece, Side, Size, Square, zobrist};
use crate::games::bitboard::bits;
use crate::rules::Rules;
use crate::search::MAX_PLY;

/// The empty ranks on either side of [`Board::stones`].
pub const MARGIN: usize = 3;

/// An empty cell's four lines and their sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell<Line> {
    pub lines: [Line; 4],
    pub tallies: [Tally; 2],
    pub square: Square,
}

/// Told of each change to the empty cells, to keep an evaluation up to date.
pub trait Observer<L: Lines> {
    /// A stone now stands on the cell.
    fn fill(&mut self, _: &Cell<L::Line>) {}

    /// One of a stirred cell's lines has gone from the first to the second, and so have its tallies.
    fn change(&mut self, _: [L::Line; 2], _: [[Tally; 2]; 2]) {}
}

impl<L: Lines> Observer<L> for () {}

/// What one cell's tallies were before a move.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Change {
    tallies: [Tally; 2],
    cell: u16,
    /// For each side, whether the cell's bit in `four_cells` was flipped.
    flips: [bool; 2],
}

/// The part of the state that is copied for each move.
#[derive(Clone, Copy)]
struct State {
    key: u64,
    mover: Side,
    empty_cells: u16,
    /// Whether the last mover has K in a row.
    is_lost: bool,
    /// For each side, how many empty cells are in each class.
    threat_counts: [[u16; Threat::COUNT]; 2],
}

#[derive(Clone, Copy)]
struct Undo {
    state: State,
    cell: u16,
    changes: usize,
}

#[derive(Clone)]
pub struct Board<L: Lines> {
    pub lines: L,
    size: Size,
    /// From a cell's index to its neighbour's, with `L::SLOTS` for each direction.
    steps: [i16; 4 * 64],
    squares: Vec<Square>,
    strips: Strips<L>,
    tallies: Vec<[Tally; 2]>,
    /// The stones on each rank, a bit to a file.
    stones: Vec<u128>,
    /// For each side, a bit for each cell that would make a four or better.
    four_cells: Vec<[u64; 2]>,
    state: State,
    undos: Vec<Undo>,
    /// A stack with its room filled in advance, so that pushing is only a store.
    changes: Vec<Change>,
    change_count: usize,
}

impl<L: Lines> Board<L> {
    pub fn new(lines: L, position: &dyn Rules) -> Board<L> {
        let setup = position.setup();
        let (size, neighbours) = (setup.size(), 8 * lines.reach() as usize);
        let step = |number: usize| {
            let way = Direction::LINES[number / L::SLOTS % 4];
            let stride = i16::from(way.ranks) * i16::from(size.columns) + i16::from(way.files);
            stride * ((number % L::SLOTS) as i16 - lines.reach() as i16)
        };
        let mut board = Board {
            lines,
            size,
            steps: std::array::from_fn(step),
            squares: size.squares().collect(),
            strips: Strips::new(lines, setup),
            tallies: vec![[Tally(0); 2]; size.cells()],
            stones: vec![0; usize::from(size.rows) + 2 * MARGIN],
            four_cells: vec![[0; 2]; size.cells().div_ceil(64)],
            state: State {
                key: setup.key(),
                mover: setup.side_to_move,
                empty_cells: 0,
                is_lost: position
                    .ending()
                    .is_some_and(|ending| ending.outcome == Outcome::Win(!setup.side_to_move)),
                threat_counts: [[0; Threat::COUNT]; 2],
            },
            undos: Vec::with_capacity(MAX_PLY + 1),
            changes: vec![Change::default(); (MAX_PLY + 1) * (neighbours + 1)],
            change_count: 0,
        };
        for (index, piece) in setup.cells().iter().enumerate() {
            if piece.is_some() {
                let square = board.square(index);
                board.stones[MARGIN + usize::from(square.rank)] |= 1 << square.file;
            } else {
                let add = |sum, line| retally(sum, [Tally(0); 2], lines.tallies(line));
                board.tallies[index] = board.lines_at(index).into_iter().fold([Tally(0); 2], add);
                board.state.empty_cells += 1;
                board.reclassify(index, [Tally(0); 2], board.tallies[index]);
            }
        }
        board
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn key(&self) -> u64 {
        self.state.key
    }

    pub fn key_after(&self, index: usize) -> u64 {
        let stone = zobrist::piece(Piece::from(self.state.mover), self.squares[index]);
        self.state.key ^ stone ^ zobrist::O_TO_MOVE
    }

    pub fn mover(&self) -> Side {
        self.state.mover
    }

    pub fn is_lost(&self) -> bool {
        self.state.is_lost
    }

    pub fn is_full(&self) -> bool {
        self.state.empty_cells == 0
    }

    pub fn square(&self, index: usize) -> Square {
        self.squares[index]
    }

    #[inline(always)]
    pub fn lines_at(&self, index: usize) -> [L::Line; 4] {
        self.strips.lines_at(index)
    }

    /// The sums of an empty cell's four lines.
    pub fn tallies(&self, index: usize) -> [Tally; 2] {
        self.tallies[index]
    }

    #[inline(always)]
    pub fn cell(&self, index: usize) -> Cell<L::Line> {
        Cell {
            lines: self.lines_at(index),
            tallies: self.tallies(index),
            square: self.square(index),
        }
    }

    /// What a stone of `side` would make on an empty cell.
    pub fn threat(&self, index: usize, side: Side) -> Threat {
        self.lines.threat(self.tallies[index][side], side)
    }

    /// The stones on each rank, a bit to a file, between two margins.
    pub fn stones(&self) -> &[u128] {
        &self.stones
    }

    pub fn is_empty(&self, index: usize) -> bool {
        let is_free = |at: Square| self.stones[MARGIN + usize::from(at.rank)] >> at.file & 1 == 0;
        self.squares.get(index).copied().is_some_and(is_free)
    }

    pub fn empty_cells(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.squares.len()).filter(|&index| self.is_empty(index))
    }

    /// How many empty cells are in the class for `side`.
    pub fn count(&self, side: Side, threat: Threat) -> u16 {
        self.state.threat_counts[side][threat as usize]
    }

    /// How many empty cells are in the class or a better one for `side`.
    pub fn count_from(&self, side: Side, least: Threat) -> u16 {
        self.state.threat_counts[side][least as usize..].iter().sum()
    }

    /// How many stones have been placed on this board.
    pub fn ply(&self) -> usize {
        self.undos.len()
    }

    /// The cells that got a stone after an earlier `ply`.
    pub fn filled_since(&self, ply: usize) -> impl DoubleEndedIterator<Item = usize> + '_ {
        self.undos[ply..].iter().map(|undo| undo.cell.into())
    }

    /// Visits the empty cells that see a stone placed on this board.
    #[inline(always)]
    pub fn for_each_neighbour(&self, index: usize, mut visit: impl FnMut(usize)) {
        let (lines, seen) = (self.lines, self.lines_at(index));
        for (first, slots) in packed::<L>(|direction| lines.empty_slots(seen[direction])) {
            for bit in bits(slots) {
                visit(index.wrapping_add_signed(self.steps[first + bit] as isize));
            }
        }
    }

    /// Where the side to move played last, if that was on this board.
    pub fn movers_last_stone(&self) -> Option<Square> {
        let undo = self.undos.iter().nth_back(1)?;
        Some(self.squares[usize::from(undo.cell)])
    }

    /// The empty cells where `side` would make `least` or better, which is at least a four.
    pub fn cells_making(&self, side: Side, least: Threat) -> impl Iterator<Item = usize> + '_ {
        let words = self.four_cells.iter().enumerate();
        words
            .flat_map(move |(word, set)| bits(set[side]).map(move |bit| 64 * word + bit))
            .filter(move |&index| self.threat(index, side) >= least)
            .take(self.count_from(side, least).into())
    }

    /// The cell in `slot` of the line through `index`, which must be on the board.
    pub fn neighbour(&self, index: usize, direction: usize, slot: usize) -> usize {
        index.wrapping_add_signed(self.steps[direction * L::SLOTS + slot] as isize)
    }

    /// The direction and slot in which another square appears on the lines through `centre`.
    pub fn slot_of(&self, square: Square, centre: Square) -> Option<(usize, usize)> {
        let files = i32::from(square.file) - i32::from(centre.file);
        let ranks = i32::from(square.rank) - i32::from(centre.rank);
        let (steps, reach) = (if ranks == 0 { files } else { ranks }, self.lines.reach() as i32);
        let leads_there = |way: &Direction| {
            steps * i32::from(way.files) == files && steps * i32::from(way.ranks) == ranks
        };
        let direction = Direction::LINES.iter().position(leads_there)?;
        (steps != 0 && steps.abs() <= reach).then_some((direction, (reach + steps) as usize))
    }

    /// Places the mover's stone on an empty cell.
    pub fn place(&mut self, index: usize, observer: &mut impl Observer<L>) {
        let (mover, placed, ply) = (self.state.mover, self.cell(index), self.ply());
        self.undos.push(Undo { state: self.state, cell: index as u16, changes: self.change_count });
        self.state.key = self.key_after(index);
        self.state.mover = !mover;
        self.state.empty_cells -= 1;
        self.state.is_lost = self.threat(index, mover) == Threat::Five;
        self.stones[MARGIN + usize::from(placed.square.rank)] ^= 1 << placed.square.file;
        let flips = self.reclassify(index, placed.tallies, [Tally(0); 2]);
        self.changes[self.change_count] =
            Change { tallies: placed.tallies, cell: index as u16, flips };
        self.change_count += 1;
        observer.fill(&placed);
        self.strips.place(ply, index, mover);
        let lines = self.lines;
        for stirred in packed::<L>(|direction| lines.stirred_slots(placed.lines[direction], mover))
        {
            let first = self.change_count;
            for offset in bits(self.retally_neighbours(index, stirred, observer)) {
                let Change { cell, tallies, .. } = self.changes[first + offset];
                self.changes[first + offset].flips =
                    self.reclassify(cell.into(), tallies, self.tallies[usize::from(cell)]);
            }
        }
    }

    /// Updates the tallies in some slots around the last stone. Returns a bit for each change that
    /// may alter a threat class, which keeps this hot loop free of branches.
    #[inline(always)]
    fn retally_neighbours(
        &mut self,
        index: usize,
        (first, slots): (usize, u64),
        observer: &mut impl Observer<L>,
    ) -> u64 {
        let (lines, change_of) = (self.lines, self.strips.changes(self.undos.len() - 1, index));
        let (tallies, changes) = (&mut self.tallies[..], &mut self.changes[self.change_count..]);
        let (mut count, mut sharp_changes) = (0, 0);
        for bit in bits(slots).map(|bit| first + bit) {
            let cell = index.wrapping_add_signed(self.steps[bit] as isize);
            let ([line, new_line], old) =
                (change_of(bit / L::SLOTS, bit % L::SLOTS), tallies[cell]);
            let new = retally(old, lines.tallies(line), lines.tallies(new_line));
            observer.change([line, new_line], [old, new]);
            tallies[cell] = new;
            changes[count] = Change { tallies: old, cell: cell as u16, flips: [false; 2] };
            sharp_changes |= u64::from(is_sharp_change(old, new)) << count;
            count += 1;
        }
        self.change_count += count;
        sharp_changes
    }

    /// Takes back the last stone placed.
    pub fn take_back(&mut self) {
        let undo = self.undos.pop().expect("a stone was placed");
        self.strips.take_back(self.undos.len(), undo.cell.into());
        let (tallies, four_cells) = (&mut self.tallies[..], &mut self.four_cells[..]);
        for change in &self.changes[undo.changes..self.change_count] {
            tallies[usize::from(change.cell)] = change.tallies;
            flip(four_cells, change.cell.into(), change.flips);
        }
        self.change_count = undo.changes;
        let square = self.squares[usize::from(undo.cell)];
        self.stones[MARGIN + usize::from(square.rank)] ^= 1 << square.file;
        self.state = undo.state;
    }

    /// Returns the flips. The count of `Threat::None` is never read, and may wrap.
    #[inline(always)]
    fn reclassify(&mut self, index: usize, old: [Tally; 2], new: [Tally; 2]) -> [bool; 2] {
        let mut flips = [false; 2];
        for side in Side::BOTH {
            let (old, new) =
                (self.lines.threat(old[side], side), self.lines.threat(new[side], side));
            let counts = &mut self.state.threat_counts[side];
            counts[old as usize] = counts[old as usize].wrapping_sub(1);
            counts[new as usize] = counts[new as usize].wrapping_add(1);
            flips[side] = (old >= Threat::Four) != (new >= Threat::Four);
        }
        flip(&mut self.four_cells, index, flips);
        flips
    }
}

#[inline(always)]
fn flip(sets: &mut [[u64; 2]], index: usize, flips: [bool; 2]) {
    for (set, flips) in sets[index / 64].iter_mut().zip(flips) {
        *set ^= u64::from(flips) << (index % 64);
    }
}

/// The four directions' slots in as few words as hold them, since each loop over a word ends in a
/// branch that cannot be foreseen. Each comes with the number of its first bit.
#[inline(always)]
fn packed<L: Lines>(slots: impl Fn(usize) -> u64) -> impl Iterator<Item = (usize, u64)> {
    let in_a_word = 64 / L::SLOTS;
    (0..4 / in_a_word).map(
        #[inline(always)]
        move |word| {
            let shifted = |i: usize| slots(word * in_a_word + i) << (i * L::SLOTS);
            (64 * word, (0..in_a_word).map(shifted).fold(0, |all, slots| all | slots))
        },
    )
}
