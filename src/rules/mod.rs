//! The plain rules that the referee trusts, and whole games played under them.

mod fen;
mod game;
mod kind;
pub mod position_file;
mod row;
mod setup;
pub mod sliding;
mod symmetry;

use std::fmt;

pub use fen::FenError;
pub use game::{Game, MoveError, MoveListError};
pub use kind::{GameKind, Variant};
pub use row::{Rule, Run};
pub use setup::{Setup, SetupError};
pub use symmetry::Symmetry;

use crate::base::{Ending, Foul, Move, Piece, Size, Square};

/// A valid position of some game, without its history. Written to be plainly right, not fast.
pub trait Rules: fmt::Debug + Send + Sync {
    fn kind(&self) -> GameKind;

    /// The pieces and the side to move. Its `Display` is the FEN.
    fn setup(&self) -> &Setup;

    /// Another position of the same game and size, if `setup` is a valid one.
    fn arrange(&self, setup: Setup) -> Result<Box<dyn Rules>, SetupError>;

    /// How the game has ended, if it has. Repetition is for [`Game`] to judge.
    fn ending(&self) -> Option<Ending>;

    /// The squares that decided a won game, for showing to people.
    fn winning_squares(&self) -> Vec<Square>;

    /// Every legal move but the fouls: none once the game has ended.
    fn legal_moves(&self) -> Vec<Move>;

    /// Says why `mv` cannot be played in this unfinished position.
    fn check(&self, mv: Move) -> Result<(), IllegalMove>;

    /// The foul that a move would be, given that [`Rules::check`] passes it.
    fn foul(&self, _mv: Move) -> Option<Foul> {
        None
    }

    /// Plays a move that [`Rules::check`] passes.
    fn play(&mut self, mv: Move);

    /// Whether positions can recur, so that standing for the third time draws.
    fn can_repeat(&self) -> bool;

    /// The reflections and rotations that preserve the rules, the identity first.
    fn symmetries(&self) -> Vec<Symmetry> {
        Symmetry::all(self.setup().size())
    }

    fn boxed_clone(&self) -> Box<dyn Rules>;
}

impl Clone for Box<dyn Rules> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

/// Why a well-spelt move cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    #[error("the game is over")]
    GameOver,
    /// The move has the wrong shape; the text says what is expected.
    #[error("{0}")]
    Shape(&'static str),
    #[error("{0} is off the {1} board")]
    OffBoard(Square, Size),
    #[error("{0} is occupied")]
    Occupied(Square),
    #[error("there is no {0} on {1}")]
    Missing(Piece, Square),
    #[error("{0} and {1} are not two squares of one rank, file or diagonal")]
    Crooked(Square, Square),
    #[error("{0} is in the way")]
    Blocked(Square),
    #[error("a slide cannot stop short: this one runs on to {0}")]
    StopsShort(Square),
}
