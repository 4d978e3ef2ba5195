//! Neutreeko's positions as a numbered graph.
//!
//! A position is the mover's triple of cells and the waiting side's. Only those are stored whose
//! waiting triple is the first among its mirror images, which leaves about one in seven.

use crate::base::{Direction, Size};
use crate::games::bitboard::{Bitboard, Cell, Rays, bitboard_of, bits, square_of};
use crate::rules::Symmetry;
use crate::solve::retrograde::{Graph, Standing};

/// Three cells that one side may hold.
#[derive(Clone, Default)]
struct Triple {
    pieces: Bitboard,
    cells: [u8; 3],
    is_line: bool,
    /// Its number after each symmetry.
    images: [u16; 8],
    /// The symmetries that take it to its first image, one bit each.
    to_first: u8,
    /// The row of the table that its first image has.
    row: u16,
}

/// What a second piece means for a slide that has ended on some cell.
#[derive(Clone, Copy, Default)]
struct Influence {
    /// The slide cannot have come from these cells, since that piece is in the way.
    shadow: Bitboard,
    /// A slide from these cells is stopped by that piece.
    backstop: Bitboard,
}

pub struct Positions {
    rays: &'static Rays,
    triples: Vec<Triple>,
    /// A triple's number, by its cells in any order.
    numbers: Vec<[u16; 64]>,
    /// The waiting triple of each row.
    rows: Vec<u16>,
    /// By the slide's last cell, then the other piece's. The edge stands in for the cell itself.
    influences: Vec<[Influence; 64]>,
}

impl Positions {
    pub fn new(size: Size) -> Positions {
        let rays = Rays::of(size);
        let influences = (0..64).map(|to| std::array::from_fn(|other| influence(rays, to, other)));
        let mut all = Positions {
            rays,
            triples: Vec::new(),
            numbers: vec![[0; 64]; 64 * 64],
            rows: Vec::new(),
            influences: influences.collect(),
        };
        all.number_triples(size);
        all.relate_images(&Symmetry::all(size));
        all
    }

    /// A little more than the positions and their table take.
    pub fn bytes(size: Size) -> usize {
        let cells = size.cells();
        let triples = cells * (cells - 1) * (cells - 2) / 6;
        triples * triples / Symmetry::all(size).len() / 50 * 51 + (1 << 20) + 40 * triples
    }

    fn number_triples(&mut self, size: Size) {
        let board = bitboard_of(size.squares());
        let below = |cell: Cell| bits(board & ((1 << cell) - 1));
        let triples =
            bits(board).flat_map(|c| below(c).flat_map(move |b| below(b).map(move |a| [a, b, c])));
        for (number, [a, b, c]) in triples.enumerate() {
            for [x, y, z] in [[a, b, c], [a, c, b], [b, c, a]] {
                self.numbers[64 * x + y][z] = number as u16;
            }
            let is_beside = |cell: Cell| self.rays.neighbours(b) >> cell & 1 != 0;
            self.triples.push(Triple {
                pieces: 1 << a | 1 << b | 1 << c,
                cells: [a, b, c].map(|cell| cell as u8),
                is_line: b - a == c - b && is_beside(a) && is_beside(c),
                ..Triple::default()
            });
        }
    }

    fn relate_images(&mut self, symmetries: &[Symmetry]) {
        for number in 0..self.triples.len() {
            let pieces = self.triples[number].pieces;
            let images: [u16; 8] = std::array::from_fn(|index| {
                let mirror = |cell| symmetries[index % symmetries.len()].square(square_of(cell));
                self.number(bitboard_of(bits(pieces).map(mirror))) as u16
            });
            let first = images.into_iter().fold(u16::MAX, u16::min);
            if usize::from(first) == number {
                self.triples[number].row = self.rows.len() as u16;
                self.rows.push(first);
            }
            let to_first = (0..8).map(|index| u8::from(images[index] == first) << index).sum();
            let row = self.triples[usize::from(first)].row;
            self.triples[number] = Triple { images, to_first, row, ..self.triples[number] };
        }
    }

    pub fn number(&self, pieces: Bitboard) -> usize {
        let lowest = |set: Bitboard| set.trailing_zeros() as Cell;
        let (a, b, c) = (lowest(pieces), lowest(pieces & (pieces - 1)), pieces.ilog2() as Cell);
        self.numbers[64 * a + b][c].into()
    }

    /// Where a position, or a mirror image of it, is stored.
    pub fn index(&self, mover: Bitboard, waiting: Bitboard) -> usize {
        let waiting = &self.triples[self.number(waiting)];
        let symmetry = waiting.to_first.trailing_zeros() as usize;
        let mover = self.triples[self.number(mover)].images[symmetry];
        usize::from(waiting.row) * self.triples.len() + usize::from(mover)
    }

    pub fn rays(&self) -> &'static Rays {
        self.rays
    }

    /// The cells from which a piece can have slid to `to`, with the `others` where they are.
    pub fn origins(&self, to: Cell, others: impl Iterator<Item = Cell>) -> Bitboard {
        let influences = &self.influences[to];
        let Influence { shadow, backstop } = others.fold(influences[to], |sum, other| {
            let Influence { shadow, backstop } = influences[other % 64];
            Influence { shadow: sum.shadow | shadow, backstop: sum.backstop | backstop }
        });
        backstop & !shadow
    }

    /// Takes back each slide that can have led to `moved`, while `stayed` waited.
    fn take_back(&self, moved: &Triple, stayed: &Triple, visit: &mut impl FnMut(usize)) {
        let row = usize::from(stayed.row) * self.triples.len();
        let ([a, b, c], [x, y, z]) = (moved.cells.map(Cell::from), stayed.cells.map(Cell::from));
        for [to, low, high] in [[a, b, c], [b, a, c], [c, a, b]] {
            let numbers = &self.numbers[64 * low + high];
            for from in bits(self.origins(to, [low, high, x, y, z].into_iter())) {
                visit(row + usize::from(numbers[from]));
            }
        }
    }

    fn standing(&self, mover: &Triple, waiting: &Triple) -> Standing {
        if mover.is_line || mover.pieces & waiting.pieces != 0 {
            return Standing::Void;
        }
        if waiting.is_line {
            return Standing::Lost;
        }
        let empty = !(mover.pieces | waiting.pieces);
        let slides = |cell: u8| (self.rays.neighbours(cell.into()) & empty).count_ones() as u8;
        Standing::Open(mover.cells.into_iter().map(slides).sum())
    }

    #[cfg(test)]
    pub fn unfinished(&self) -> impl Iterator<Item = (Bitboard, Bitboard)> {
        let all = self.triples.iter().flat_map(|a| self.triples.iter().map(move |b| (a, b)));
        all.filter(|(a, b)| matches!(self.standing(a, b), Standing::Open(_)))
            .map(|(mover, waiting)| (mover.pieces, waiting.pieces))
    }
}

fn influence(rays: &Rays, to: Cell, other: Cell) -> Influence {
    let mut sum = Influence::default();
    let ways = Direction::ALL.len();
    for way in 0..ways {
        let (ahead, behind) = (rays.ray(to, way), rays.ray(to, (way + ways / 2) % ways));
        let stops_here = (ahead & rays.neighbours(to)) >> other & 1 != 0;
        if stops_here || other == to && ahead == 0 {
            sum.backstop |= behind;
        }
        if ahead >> other & 1 != 0 {
            sum.shadow |= 1 << other | rays.ray(other, way);
        }
    }
    sum
}

impl Graph for Positions {
    fn count(&self) -> usize {
        self.rows.len() * self.triples.len()
    }

    fn standings(&self) -> impl Iterator<Item = Standing> {
        let waiting = self.rows.iter().map(|&number| &self.triples[usize::from(number)]);
        waiting.flat_map(|waiting| self.triples.iter().map(|mover| self.standing(mover, waiting)))
    }

    /// The mover was the waiting side a ply ago, so the predecessors that are stored belong to
    /// those mirror images of the position that put the mover first. Each must count just once.
    fn for_each_predecessor(&self, index: usize, mut visit: impl FnMut(usize)) {
        let (row, column) = (index / self.triples.len(), index % self.triples.len());
        let (mover, waiting) = (&self.triples[column], &self.triples[usize::from(self.rows[row])]);
        // A symmetric waiting triple has some positions stored twice. The first speaks for all.
        if bits(waiting.to_first.into()).any(|own| usize::from(mover.images[own]) < column) {
            return;
        }
        let stayed = &self.triples[usize::from(self.rows[usize::from(mover.row)])];
        for symmetry in bits(mover.to_first.into()) {
            let image = waiting.images[symmetry];
            let mut earlier = bits(u64::from(mover.to_first) & ((1 << symmetry) - 1));
            if earlier.all(|other| waiting.images[other] != image) {
                self.take_back(&self.triples[usize::from(image)], stayed, &mut visit);
            }
        }
    }
}
