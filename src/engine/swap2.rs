//! Swap2: the opener places three stones, and the other side chooses a colour.

use super::balance::Goal;
use crate::base::{Move, Piece, Side};
use crate::rules::Game;
use crate::search::Line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The board is empty.
    Open,
    /// Three or five stones are on offer, with White to move.
    Choose,
}

/// The chooser never adds two stones: at best that gives a level game, and it can have the
/// better side of this one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Turn<'a> {
    /// Take Black.
    Swap,
    Place(&'a [Move]),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StageError {
    #[error("Swap2 is for the games in which stones are placed")]
    Game,
    #[error(
        "Swap2 takes 0, 3 or 5 stones, placed in turn from x, not {x} of x and {o} of o with {mover} to move"
    )]
    Stones { x: usize, o: usize, mover: Side },
}

impl Stage {
    pub fn of(game: &Game) -> Result<Stage, StageError> {
        game.kind().rule().ok_or(StageError::Game)?;
        let [x, o] = [Piece::X, Piece::O].map(|piece| game.setup().squares_of(piece).count());
        match (x, o, game.side_to_move()) {
            (0, 0, Side::X) => Ok(Stage::Open),
            (2, 1, Side::O) | (3, 2, Side::O) => Ok(Stage::Choose),
            (x, o, mover) => Err(StageError::Stones { x, o, mover }),
        }
    }

    /// What to balance, unless a plain search decides.
    pub fn goal(self) -> Option<Goal> {
        (self == Stage::Open).then_some(Goal { stones: 3, score: 0 })
    }

    /// The turn to take, given the best line that the stage's search found.
    pub fn turn(self, best: &Line) -> Turn<'_> {
        match self {
            Stage::Open => Turn::Place(&best.moves),
            Stage::Choose if best.score.merit() < 0 => Turn::Swap,
            Stage::Choose => Turn::Place(&best.moves[..1]),
        }
    }
}
