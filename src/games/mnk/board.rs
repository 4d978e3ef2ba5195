//! An m,n,k board that keeps every empty cell's patterns up to date, at O(K) a move.

use super::lines::{Lines, Masks};
use super::pattern::{Tally, Threat, is_sharp_change, retally};
use crate::base::{Direction, Outcome, Piece, Side, Size, Square, zobrist};
use crate::games::bitboard::bits;
use crate::rules::{Rules, Setup};
use crate::search::MAX_PLY;

/// A cell's four lines and their sum. Only an empty cell's are current: a stone freezes them,
/// and they are right again when it is taken back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell<Line> {
    pub lines: [Line; 4],
    pub tallies: [Tally; 2],
    pub square: Square,
}

/// Told of each change to the empty cells, to keep an evaluation up to date.
pub trait Observer<L: Lines> {
    /// A stone now stands on the cell.
    fn fill(&mut self, _: &Cell<L::Line>) {}

    /// The cell is about to get a new line in one direction, and with it new tallies.
    fn change(&mut self, _: &Cell<L::Line>, _direction: usize, _: L::Line, _: [Tally; 2]) {}
}

impl<L: Lines> Observer<L> for () {}

/// What one neighbour was before a move.
#[derive(Clone, Copy, Default)]
struct Change<Line> {
    line: Line,
    tallies: [Tally; 2],
    cell: u16,
    direction: u16,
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
    toggles: usize,
}

#[derive(Clone)]
pub struct Board<L: Lines> {
    pub lines: L,
    size: Size,
    /// The step between cell indices in each direction.
    strides: [isize; 4],
    cells: Vec<Cell<L::Line>>,
    /// The stones on each rank, a bit to a file.
    stones: Vec<u128>,
    /// For each side, a bit for each cell that would make a four or better.
    four_cells: Vec<[u64; 2]>,
    state: State,
    undos: Vec<Undo>,
    /// A stack with its room filled in advance, so that pushing is only a store.
    changes: Vec<Change<L::Line>>,
    change_count: usize,
    /// The bits of `four_cells` flipped by the moves made.
    toggles: Vec<(u16, Side)>,
}

impl<L: Lines> Board<L> {
    pub fn new(lines: L, position: &dyn Rules) -> Board<L> {
        let setup = position.setup();
        let (size, neighbours) = (setup.size(), 8 * lines.reach() as usize);
        let columns = isize::from(size.columns);
        let mut board = Board {
            lines,
            size,
            strides: Direction::LINES
                .map(|way| isize::from(way.ranks) * columns + isize::from(way.files)),
            cells: size.squares().map(|square| Cell { square, ..Cell::default() }).collect(),
            stones: vec![0; size.rows.into()],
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
            changes: vec![Change::default(); (MAX_PLY + 1) * neighbours],
            change_count: 0,
            toggles: Vec::with_capacity((MAX_PLY + 1) * 2 * (neighbours + 1)),
        };
        (0..4).for_each(|direction| board.read_lines(setup, direction));
        for (index, piece) in setup.cells().iter().enumerate() {
            let Cell { square, tallies, .. } = board.cells[index];
            if piece.is_some() {
                board.stones[usize::from(square.rank)] |= 1 << square.file;
            } else {
                board.state.empty_cells += 1;
                board.reclassify(index, [Tally(0); 2], tallies);
            }
        }
        board.toggles.clear();
        board
    }

    /// Slides a window of slots along every line of the board in one direction.
    fn read_lines(&mut self, setup: &Setup, direction: usize) {
        let (size, lines, way) = (self.size, self.lines, Direction::LINES[direction]);
        let (reach, top) = (lines.reach(), 2 * lines.reach());
        let mut last = None;
        for first in size.squares().filter(|&square| size.step(square, way.reversed()).is_none()) {
            let squares = || [first].into_iter().chain(size.ray(first, way));
            let mut entering = squares().map(|square| setup.at(square));
            let mut masks = Masks { stones: [0; 2], outside: (2 << top) - 1 };
            let mut advance = || {
                let next = entering.next();
                let stone = |side: Side| u64::from(next == Some(Some(side.into()))) << top;
                masks.stones = Side::BOTH.map(|side| masks.stones[side] >> 1 | stone(side));
                masks.outside = masks.outside >> 1 | u64::from(next.is_none()) << top;
                masks
            };
            (0..reach).for_each(|_| _ = advance());
            for square in squares() {
                let masks = advance();
                if setup.at(square).is_none() {
                    // Most of a large board is open space, where one line is like the last.
                    let known = last.filter(|&(last_masks, _)| last_masks == masks);
                    let line = known.map_or_else(|| lines.line(masks), |(_, line)| line);
                    last = Some((masks, line));
                    let cell = &mut self.cells[size.index(square)];
                    cell.lines[direction] = line;
                    cell.tallies = retally(cell.tallies, [Tally(0); 2], lines.tallies(line));
                }
            }
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn key(&self) -> u64 {
        self.state.key
    }

    pub fn key_after(&self, index: usize) -> u64 {
        let stone = zobrist::piece(Piece::from(self.state.mover), self.cells[index].square);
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

    pub fn cells(&self) -> &[Cell<L::Line>] {
        &self.cells
    }

    pub fn cell(&self, index: usize) -> &Cell<L::Line> {
        &self.cells[index]
    }

    /// What a stone of `side` would make on an empty cell.
    pub fn threat(&self, index: usize, side: Side) -> Threat {
        self.lines.threat(self.cells[index].tallies[side], side)
    }

    /// The stones on each rank, a bit to a file.
    pub fn stones(&self) -> &[u128] {
        &self.stones
    }

    pub fn is_empty(&self, index: usize) -> bool {
        let is_free = |at: Square| self.stones[usize::from(at.rank)] >> at.file & 1 == 0;
        self.cells.get(index).is_some_and(|cell| is_free(cell.square))
    }

    pub fn empty_cells(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.cells.len()).filter(|&index| self.is_empty(index))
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
    pub fn filled_since(&self, ply: usize) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.undos[ply..].iter().map(|undo| undo.cell.into())
    }

    /// The cells that got a new line after an earlier `ply`, once for each.
    pub fn changed_since(&self, ply: usize) -> impl ExactSizeIterator<Item = usize> + '_ {
        let changes = &self.changes[self.undos[ply].changes..self.change_count];
        changes.iter().map(|change| change.cell.into())
    }

    /// Where the side to move played last, if that was on this board.
    pub fn movers_last_stone(&self) -> Option<Square> {
        let undo = self.undos.iter().nth_back(1)?;
        Some(self.cells[usize::from(undo.cell)].square)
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
        let steps = slot as isize - self.lines.reach() as isize;
        index.wrapping_add_signed(steps * self.strides[direction])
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
        let (mover, placed) = (self.state.mover, self.cells[index]);
        let (changes, toggles) = (self.change_count, self.toggles.len());
        self.undos.push(Undo { state: self.state, cell: index as u16, changes, toggles });
        self.state.key = self.key_after(index);
        self.state.mover = !mover;
        self.state.empty_cells -= 1;
        self.state.is_lost = self.threat(index, mover) == Threat::Five;
        self.stones[usize::from(placed.square.rank)] ^= 1 << placed.square.file;
        self.reclassify(index, placed.tallies, [Tally(0); 2]);
        observer.fill(&placed);
        for (direction, line) in placed.lines.into_iter().enumerate() {
            let first = self.change_count;
            for offset in bits(self.update_neighbours(index, direction, line, mover, observer)) {
                let Change { cell, tallies, .. } = self.changes[first + offset];
                self.reclassify(cell.into(), tallies, self.cells[usize::from(cell)].tallies);
            }
        }
    }

    /// Shows a new stone to the empty cells along one of its lines. Returns a bit for each
    /// change that may alter a threat class, which keeps this hottest of loops free of branches.
    #[inline(never)]
    fn update_neighbours(
        &mut self,
        index: usize,
        direction: usize,
        line: L::Line,
        mover: Side,
        observer: &mut impl Observer<L>,
    ) -> u64 {
        let (lines, stride) = (self.lines, self.strides[direction]);
        let (first_cell, last_slot) = (self.neighbour(index, direction, 0), 2 * lines.reach());
        let (cells, changes) = (&mut self.cells[..], &mut self.changes[self.change_count..]);
        let (mut count, mut sharp_changes) = (0, 0);
        for slot in bits(lines.empty_slots(line)) {
            let neighbour = first_cell.wrapping_add_signed(slot as isize * stride);
            let cell = &mut cells[neighbour];
            let (line, tallies) = (cell.lines[direction], cell.tallies);
            let new_line = lines.with_stone(line, last_slot as usize - slot, mover);
            let new_tallies = retally(tallies, lines.tallies(line), lines.tallies(new_line));
            observer.change(cell, direction, new_line, new_tallies);
            (cell.lines[direction], cell.tallies) = (new_line, new_tallies);
            changes[count] =
                Change { line, tallies, cell: neighbour as u16, direction: direction as u16 };
            sharp_changes |= u64::from(is_sharp_change(tallies, new_tallies)) << count;
            count += 1;
        }
        self.change_count += count;
        sharp_changes
    }

    /// Takes back the last stone placed.
    pub fn take_back(&mut self) {
        let undo = self.undos.pop().expect("a stone was placed");
        for change in &self.changes[undo.changes..self.change_count] {
            let cell = &mut self.cells[usize::from(change.cell)];
            cell.lines[usize::from(change.direction % 4)] = change.line;
            cell.tallies = change.tallies;
        }
        for &(cell, side) in &self.toggles[undo.toggles..] {
            self.four_cells[usize::from(cell / 64)][side] ^= 1 << (cell % 64);
        }
        self.change_count = undo.changes;
        self.toggles.truncate(undo.toggles);
        let square = self.cells[usize::from(undo.cell)].square;
        self.stones[usize::from(square.rank)] ^= 1 << square.file;
        self.state = undo.state;
    }

    /// The count of `Threat::None` is never read, and may wrap.
    fn reclassify(&mut self, index: usize, old: [Tally; 2], new: [Tally; 2]) {
        let classes = |of: [Tally; 2]| Side::BOTH.map(|side| self.lines.threat(of[side], side));
        let (old, new) = (classes(old), classes(new));
        for side in Side::BOTH {
            let counts = &mut self.state.threat_counts[side];
            counts[old[side] as usize] = counts[old[side] as usize].wrapping_sub(1);
            counts[new[side] as usize] = counts[new[side] as usize].wrapping_add(1);
            if (old[side] >= Threat::Four) != (new[side] >= Threat::Four) {
                self.four_cells[index / 64][side] ^= 1 << (index % 64);
                self.toggles.push((index as u16, side));
            }
        }
    }
}
