//! Sets of cells as machine words.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

/// The most cells that a proof search can tell apart.
pub const MAX_CELLS: usize = 128;

/// A cell's number, below [`MAX_CELLS`].
pub type Cell = usize;

pub trait Cells:
    Copy
    + Default
    + Eq
    + Send
    + Sync
    + Into<u128>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitAndAssign
    + BitOrAssign
{
    const NONE: Self;
    const CAPACITY: usize;

    fn only(cell: Cell) -> Self;
    fn truncate(bits: u128) -> Self;
    fn count(self) -> u32;
    /// The lowest cell of a set that is not empty.
    fn first(self) -> Cell;
    /// The highest cell of a set that is not empty.
    fn last(self) -> Cell;
    fn without_first(self) -> Self;

    fn is_empty(self) -> bool {
        self == Self::NONE
    }

    fn has_several(self) -> bool {
        !self.without_first().is_empty()
    }

    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    fn is_within(self, other: Self) -> bool {
        !self.meets(!other)
    }

    fn iter(mut self) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            let cell = (!self.is_empty()).then(|| self.first());
            self = self.without_first();
            cell
        })
    }

    fn union(sets: impl Iterator<Item = Self>) -> Self {
        sets.fold(Self::NONE, Self::bitor)
    }
}

macro_rules! impl_cells {
    ($($word:ty),*) => {$(
        impl Cells for $word {
            const NONE: Self = 0;
            const CAPACITY: usize = Self::BITS as usize;

            fn only(cell: Cell) -> Self {
                1 << cell
            }

            fn truncate(bits: u128) -> Self {
                bits as Self
            }

            fn count(self) -> u32 {
                self.count_ones()
            }

            fn first(self) -> Cell {
                self.trailing_zeros() as Cell % Self::CAPACITY
            }

            fn last(self) -> Cell {
                self.ilog2() as Cell
            }

            fn without_first(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    )*};
}

impl_cells!(u64, u128);
