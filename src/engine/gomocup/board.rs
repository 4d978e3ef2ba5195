//! The stones that a manager has told of.

use anyhow::{Context, anyhow, bail, ensure};

use crate::base::{Move, Piece, Side, Size, Square};
use crate::games::{GameKind, Rule};
use crate::protocol::gomocup::{Cell, Owner, Stone};
use crate::rules::{Game, Setup};

const LINE: i64 = 5;

/// The protocol names no colours, only whose a stone is, and the rule may yet change.
#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    /// Our stones are `x` here, and the side to move is the one that is expected to.
    stones: Setup,
}

fn side_of(owner: Owner) -> Side {
    if owner == Owner::Own { Side::X } else { Side::O }
}

impl Board {
    pub fn new(width: i64, height: i64) -> anyhow::Result<Board> {
        let longest = Size::MAX_SIDE;
        ensure!(
            width.min(height) > 0 && (LINE..=longest.into()).contains(&width.max(height)),
            "unsupported size {width}x{height}: the longer side must be {LINE} to {longest}"
        );
        Ok(Board { stones: Setup::empty(Size::new(height as u8, width as u8)) })
    }

    pub fn size(&self) -> Size {
        self.stones.size()
    }

    pub fn kind(&self, rule: Rule) -> anyhow::Result<GameKind> {
        GameKind::five_in_a_row(rule, self.size()).map_err(|cause| {
            let Size { rows, columns } = self.size();
            anyhow!(
                "unsupported size {columns}x{rows} under rule {}: {cause}",
                rule.gomocup_number()
            )
        })
    }

    /// A board of the same size that holds just `stones`. The turn is ours, unless we are one ahead.
    pub fn with_stones(&self, stones: &[Stone]) -> anyhow::Result<Board> {
        let mut board = Board { stones: Setup::empty(self.size()) };
        stones.iter().try_for_each(|&stone| board.place(stone))?;
        let has_moved = board.count(Side::X) == board.count(Side::O) + 1;
        board.stones.side_to_move = if has_moved { Side::O } else { Side::X };
        Ok(board)
    }

    /// The same with stones that were played in turn, the first by `first`.
    pub fn with_turns(&self, cells: &[Cell], first: Owner) -> anyhow::Result<Board> {
        let second = if first == Owner::Own { Owner::Opponent } else { Owner::Own };
        let owners = [first, second].into_iter().cycle();
        let stones = cells.iter().zip(owners).map(|(&cell, owner)| Stone { cell, owner });
        self.with_stones(&stones.collect::<Vec<_>>())
    }

    pub fn place(&mut self, Stone { cell, owner }: Stone) -> anyhow::Result<()> {
        let square = self.square(cell)?;
        ensure!(self.stones.at(square).is_none(), "{cell} is occupied");
        self.stones.set(square, Some(side_of(owner).into()));
        self.stones.side_to_move = !side_of(owner);
        Ok(())
    }

    pub fn remove(&mut self, cell: Cell) -> anyhow::Result<()> {
        let square = self.square(cell)?;
        let piece = self.stones.at(square).with_context(|| format!("{cell} is empty"))?;
        self.stones.set(square, None);
        self.stones.side_to_move = if piece == Piece::X { Side::X } else { Side::O };
        Ok(())
    }

    /// Who is expected to move.
    pub fn mover(&self) -> Owner {
        if self.stones.side_to_move == Side::X { Owner::Own } else { Owner::Opponent }
    }

    /// The position with `mover` to move, unless there is nothing left to play for. The mover is
    /// Black, unless the other side has more stones.
    pub fn unfinished_game(&self, rule: Rule, mover: Owner) -> anyhow::Result<Game> {
        let mover = side_of(mover);
        let mut setup = Setup::empty(self.size());
        let colour = if self.count(mover) >= self.count(!mover) { Side::X } else { Side::O };
        setup.side_to_move = colour;
        for (side, colour) in [(mover, colour), (!mover, !colour)] {
            self.stones.squares_of(side.into()).for_each(|at| setup.set(at, Some(colour.into())));
        }
        // The one way for these stones to be invalid is that the side to move has won.
        let position = self.kind(rule)?.new_game().start().arrange(setup);
        let game = Game::new(position.map_err(|_| anyhow!("the game is over: five in a row"))?);
        if let Some(ending) = game.ending() {
            bail!("the game is over: {}", ending.reason);
        }
        Ok(game)
    }

    pub fn square(&self, cell: Cell) -> anyhow::Result<Square> {
        cell.square(self.size()).with_context(|| format!("{cell} is off the board"))
    }

    fn count(&self, side: Side) -> usize {
        self.stones.squares_of(side.into()).count()
    }
}

pub fn cells_of(moves: &[Move], size: Size) -> Vec<Cell> {
    let cell = |mv: &Move| match *mv {
        Move::Place(square) => Some(Cell::of(square, size)),
        Move::Slide(_) | Move::Turn(..) => None,
    };
    moves.iter().filter_map(cell).collect()
}
