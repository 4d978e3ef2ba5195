//! Where on the board things are: each cell's activation, and their sums over tiles of 3 x 3 cells.
//!
//! A *window* is 2 x 2 tiles, so windows overlap. The square of a window's sum is large only where
//! a channel's cells lie close together, which a sum over the whole board cannot tell.

use std::ops::RangeInclusive;

use crate::base::{Side, Size, Square};
use crate::games::mnk::FIVE;

/// The channels of one side's view.
pub const CHANNELS: usize = 32;
/// `x`'s view comes first, then `o`'s.
pub const WIDTH: usize = 2 * CHANNELS;
/// What stands for 1 in a row or an activation.
pub const ONE: u8 = 16;
/// Low enough that four activations add up within a byte.
pub const CEILING: u8 = 63;
/// The squares of the windows count in these units.
pub const SQUARE_UNIT: u32 = 256;
const TILE_SIDE: u8 = 3;

/// One cache line, or two.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Channels<T>(pub [T; WIDTH]);

/// What one line adds to the cell in its middle.
pub type Row = Channels<i8>;
/// The same line's rows where it is straight, and where it is diagonal.
pub type Slants = [Row; 2];
pub type Activation = Channels<u8>;
pub type Sum = Channels<u16>;

impl<T: Copy + Default> Default for Channels<T> {
    #[inline(always)]
    fn default() -> Self {
        Channels([T::default(); WIDTH])
    }
}

impl<T: Copy> Channels<T> {
    #[inline(always)]
    pub fn view(&self, side: Side) -> &[T; CHANNELS] {
        &self.0.as_chunks().0[side as usize]
    }

    #[inline(always)]
    pub fn view_mut(&mut self, side: Side) -> &mut [T; CHANNELS] {
        &mut self.0.as_chunks_mut().0[side as usize]
    }

    /// Unlike the standard helpers for arrays, this always compiles to vector instructions.
    #[inline(always)]
    pub fn update<U: Copy>(&mut self, other: &Channels<U>, update: impl Fn(T, U) -> T) {
        let (mut own, other) = (self.0, other.0);
        for channel in 0..WIDTH {
            own[channel] = update(own[channel], other[channel]);
        }
        self.0 = own;
    }
}

impl Activation {
    /// Straight lines are added first, and diagonal ones, so that saturation keeps the symmetry.
    #[inline(always)]
    pub fn of(rows: &[Slants], [a, b, c, d]: [usize; 4]) -> Activation {
        let (a, b, c, d) = (&rows[a][0], &rows[b][1], &rows[c][0], &rows[d][1]);
        let mut activation = Activation::default();
        for (i, channel) in activation.0.iter_mut().enumerate() {
            let sum = a.0[i].saturating_add(c.0[i]).saturating_add(b.0[i].saturating_add(d.0[i]));
            *channel = sum.max(0).min(CEILING as i8) as u8;
        }
        activation
    }
}

/// The rectangle around some stones.
#[derive(Clone, Copy)]
pub struct Area {
    low: Square,
    high: Square,
}

impl Area {
    pub const NOWHERE: Area = Area { low: Square::new(u8::MAX, u8::MAX), high: Square::new(0, 0) };

    #[inline(always)]
    pub fn including(self, Square { file, rank }: Square) -> Area {
        let Area { low, high } = self;
        Area {
            low: Square::new(low.file.min(file), low.rank.min(rank)),
            high: Square::new(high.file.max(file), high.rank.max(rank)),
        }
    }
}

/// Where a cell is kept, and its tile.
#[derive(Clone, Copy, Default)]
#[repr(C, align(4))]
pub struct Place {
    pub cell: u16,
    pub tile: u16,
}

/// Both grids have a border of zeros, so that every cell and tile has eight neighbours.
#[derive(Clone)]
pub struct Field {
    size: Size,
    pub cell_stride: usize,
    pub tile_stride: usize,
    pub cells: Vec<Activation>,
    pub tiles: Vec<Sum>,
}

impl Field {
    pub fn new(size: Size) -> Field {
        let tiles_along = |side: u8| usize::from(side.div_ceil(TILE_SIDE)) + 2;
        let (cell_stride, tile_stride) = (usize::from(size.columns) + 1, tiles_along(size.columns));
        let cells = vec![Activation::default(); (usize::from(size.rows) + 2) * cell_stride + 1];
        let tiles = vec![Sum::default(); tiles_along(size.rows) * tile_stride];
        Field { size, cell_stride, tile_stride, cells, tiles }
    }

    #[inline(always)]
    pub fn place(&self, Square { file, rank }: Square) -> Place {
        let index = |file: u8, rank: u8, stride: usize| {
            (usize::from(rank) + 1) * stride + usize::from(file) + 1
        };
        Place {
            cell: index(file, rank, self.cell_stride) as u16,
            tile: index(file / TILE_SIDE, rank / TILE_SIDE, self.tile_stride) as u16,
        }
    }

    #[inline(always)]
    pub fn editor(&mut self) -> Editor<'_> {
        Editor { cells: &mut self.cells, tiles: &mut self.tiles }
    }

    /// Visits every window that sees the `stones`, by the first of its four tiles.
    #[inline(always)]
    pub fn for_each_window(&self, stones: Area, mut visit: impl FnMut(usize, &Sum)) {
        let tiles_in_sight = |low: u8, high: u8, side: u8| {
            let (low, high) = (low.saturating_sub(FIVE - 1), (high + FIVE - 1).min(side - 1));
            usize::from(low / TILE_SIDE)..usize::from(high / TILE_SIDE) + 2
        };
        let files = tiles_in_sight(stones.low.file, stones.high.file, self.size.columns);
        for rank in tiles_in_sight(stones.low.rank, stones.high.rank, self.size.rows) {
            let (start, mut last) = (rank * self.tile_stride + files.start, Sum::default());
            let row = |start: usize| &self.tiles[start + 1..][..files.len()];
            for ((lower, upper), first) in
                row(start).iter().zip(row(start + self.tile_stride)).zip(start..)
            {
                let mut column = *lower;
                column.update(upper, u16::wrapping_add);
                last.update(&column, u16::wrapping_add);
                visit(first, &last);
                last = column;
            }
        }
    }

    /// The sum of the windows, and the sum of their squares.
    #[inline(always)]
    pub fn pool(&self, stones: Area) -> [Sum; 2] {
        let (mut sums, mut squares) = (Sum::default(), Sum::default());
        self.for_each_window(
            stones,
            #[inline(always)]
            |_, window| {
                sums.update(window, capped_sum);
                squares.update(window, |squares, sum| {
                    // The high half of a product is what vector units give at once.
                    let raised = u32::from(sum * (65536 / SQUARE_UNIT).isqrt() as u16);
                    capped_sum(squares, ((raised * raised) >> 16) as u16)
                });
            },
        );
        [sums, squares]
    }

    /// From the first tile of rank `low` to the last of rank `high`.
    #[inline(always)]
    pub fn tiles_of_ranks(&self, low: u8, high: u8) -> RangeInclusive<usize> {
        let tile = |file, rank| usize::from(self.place(Square::new(file, rank)).tile);
        tile(0, low)..=tile(self.size.columns - 1, high)
    }

    #[cfg(feature = "training")]
    pub fn inner_tiles(&self) -> RangeInclusive<usize> {
        self.tiles_of_ranks(0, self.size.rows - 1)
    }

    /// Visits each of some tiles with its *surroundings*: the sum of the four windows that hold it.
    #[inline(always)]
    pub fn for_each_tile(&self, tiles: RangeInclusive<usize>, mut visit: impl FnMut(usize, &Sum)) {
        let (first, last) = tiles.into_inner();
        let (mut left, mut middle) = (self.column(first - 1), self.column(first));
        for tile in first..last + 1 {
            let right = self.column(tile + 1);
            visit(tile, &weighted([&left, &middle, &right]));
            (left, middle) = (middle, right);
        }
    }

    #[inline(always)]
    fn column(&self, tile: usize) -> Sum {
        let Field { tiles, tile_stride, .. } = self;
        weighted([&tiles[tile - tile_stride], &tiles[tile], &tiles[tile + tile_stride]])
    }

    #[inline(always)]
    pub fn neighbourhoods(&self) -> Neighbourhoods<'_> {
        let (cells, stride) = (&self.cells[..], self.cell_stride);
        let shifted = |ranks: usize| &cells[ranks * stride..][..cells.len() - 2 * stride];
        Neighbourhoods { ranks: [shifted(0), shifted(1), shifted(2)], corner: stride + 1 }
    }
}

/// A field's cells from three ranks on. They are equally long, so one check of bounds serves all.
pub struct Neighbourhoods<'a> {
    ranks: [&'a [Activation]; 3],
    /// How far a cell is from its first neighbour.
    corner: usize,
}

impl<'a> Neighbourhoods<'a> {
    /// A cell, and one view of it, of the sum of its straight neighbours, and of its diagonal ones.
    #[inline(always)]
    pub fn of(&self, cell: u16, side: Side) -> (&'a Activation, [[u8; CHANNELS]; 3]) {
        let first = usize::from(cell - self.corner as u16);
        let three = |rank: usize| {
            let cells = &self.ranks[rank][first..first + 3];
            (cells[0].view(side), cells[1].view(side), cells[2].view(side))
        };
        let (below, beside, above) = (three(0), three(1), three(2));
        let (mut straight, mut diagonal) = ([0; CHANNELS], [0; CHANNELS]);
        for i in 0..CHANNELS {
            straight[i] = below.1[i] + beside.0[i] + beside.2[i] + above.1[i];
            diagonal[i] = below.0[i] + below.2[i] + above.0[i] + above.2[i];
        }
        (&self.ranks[1][first + 1], [*beside.1, straight, diagonal])
    }
}

/// Changes a field. Unlike the field's own vectors, its slices stay in registers during a loop.
pub struct Editor<'a> {
    cells: &'a mut [Activation],
    tiles: &'a mut [Sum],
}

impl Editor<'_> {
    /// Returns the activation that was there.
    #[inline(always)]
    pub fn replace(&mut self, place: Place, new: Activation) -> Activation {
        let old = std::mem::replace(&mut self.cells[usize::from(place.cell)], new);
        let mut gain = new;
        gain.update(&old, u8::wrapping_sub);
        let tile = &mut self.tiles[usize::from(place.tile)];
        tile.update(&gain, |sum, gain| sum.wrapping_add_signed(gain.cast_signed().into()));
        old
    }
}

/// At most `i16::MAX`, as vector units multiply only signed numbers in pairs.
#[inline(always)]
fn capped_sum(a: u16, b: u16) -> u16 {
    a.cast_signed().saturating_add(b.cast_signed()).cast_unsigned()
}

/// Their sum, with the middle one counted twice.
#[inline(always)]
fn weighted([first, middle, last]: [&Sum; 3]) -> Sum {
    let mut sum = *first;
    sum.update(middle, |first, middle| first + 2 * middle);
    sum.update(last, u16::wrapping_add);
    sum
}
