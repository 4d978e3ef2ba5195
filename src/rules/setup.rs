//! Pieces on a board, before any game has judged them valid.

use crate::base::{Piece, Side, Size, Square, zobrist};

/// What a FEN says. `FromStr` and `Display` read and write that notation.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Setup {
    size: Size,
    cells: Vec<Option<Piece>>,
    pub side_to_move: Side,
    /// Whether Neutron's first turn is still to come.
    pub opening: bool,
}

impl Setup {
    /// An empty board with `x` to move.
    pub fn empty(size: Size) -> Setup {
        Setup { size, cells: vec![None; size.cells()], side_to_move: Side::X, opening: false }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The contents of the board, in the order of [`Size::index`].
    pub fn cells(&self) -> &[Option<Piece>] {
        &self.cells
    }

    /// What stands on `square`, which must be on the board.
    pub fn at(&self, square: Square) -> Option<Piece> {
        self.cells[self.size.index(square)]
    }

    pub fn set(&mut self, square: Square, piece: Option<Piece>) {
        self.cells[self.size.index(square)] = piece;
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> + '_ {
        let occupied = |(index, cell): (usize, &Option<Piece>)| {
            cell.map(|piece| (self.size.square(index), piece))
        };
        self.cells.iter().enumerate().filter_map(occupied)
    }

    pub fn squares_of(&self, wanted: Piece) -> impl Iterator<Item = Square> + '_ {
        self.pieces().filter(move |&(_, piece)| piece == wanted).map(|(square, _)| square)
    }

    /// The Zobrist key, which every search node keeps incrementally.
    pub fn key(&self) -> u64 {
        let side = if self.side_to_move == Side::O { zobrist::O_TO_MOVE } else { 0 };
        let opening = if self.opening { zobrist::OPENING } else { 0 };
        self.pieces().fold(side ^ opening, |key, (at, piece)| key ^ zobrist::piece(piece, at))
    }

    pub fn require_size(&self, expected: Size) -> Result<(), SetupError> {
        let found = self.size;
        if found == expected { Ok(()) } else { Err(SetupError::Size { expected, found }) }
    }

    pub fn require_count(&self, piece: Piece, expected: usize) -> Result<(), SetupError> {
        let found = self.squares_of(piece).count();
        if found == expected { Ok(()) } else { Err(SetupError::Count { piece, expected, found }) }
    }

    /// Refuses the two things that only Neutron has.
    pub fn require_no_neutron(&self) -> Result<(), SetupError> {
        self.require_count(Piece::Neutron, 0)?;
        let refusal = SetupError::Other("only Neutron positions can be marked 'opening'");
        if self.opening { Err(refusal) } else { Ok(()) }
    }
}

/// Why a well-spelt FEN is no position of the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("the FEN's board is {found}, but the game's is {expected}")]
    Size { expected: Size, found: Size },
    #[error("the FEN has {found} of '{piece}', but the game has {expected}")]
    Count { piece: Piece, expected: usize, found: usize },
    #[error("{0} is to move, but already holds a winning line")]
    MoverHasWon(Side),
    /// A cause that is particular to one game.
    #[error("{0}")]
    Other(&'static str),
}
