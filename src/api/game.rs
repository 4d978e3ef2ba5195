//! Games and moves.

use std::fmt;
use std::str::FromStr;

use super::error::Error;
use crate::engine::Diagram;
use crate::rules::position_file::PositionFile;
use crate::{base, rules};

/// A game and its size, read from any name that `--game` takes.
///
/// ```
/// use plyline::GameKind;
///
/// let gomoku: GameKind = "gomoku".parse()?;
/// assert_eq!(gomoku, "mnk:15,15,5".parse()?);
/// assert_eq!(gomoku.to_string(), "mnk:15,15,5");
/// # Ok::<(), plyline::Error>(())
/// ```
///
/// The default is Neutreeko, as it is for the programs.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct GameKind(pub(super) rules::GameKind);

/// A move of any game, written as `h8`, `b1c1` or `c3c2,a5a2`. It is always one ply.
///
/// Parsing checks only the spelling. [`Game::play`] says whether the move is legal.
///
/// ```
/// let slide: plyline::Move = "B1-C1".parse()?;
/// assert_eq!(slide.to_string(), "b1c1");
/// # Ok::<(), plyline::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move(pub(super) base::Move);

/// Reads, displays and debugs a wrapper by its inner type's notation.
macro_rules! written_as_inner {
    ($wrapper:ident) => {
        impl FromStr for $wrapper {
            type Err = Error;

            fn from_str(text: &str) -> Result<$wrapper, Error> {
                text.trim().parse().map($wrapper).map_err(Error::new)
            }
        }

        impl fmt::Display for $wrapper {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl fmt::Debug for $wrapper {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    };
}

written_as_inner!(GameKind);
written_as_inner!(Move);

/// A player, displayed as `x` or `o`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The first player, who is Black in the five-in-a-row games.
    X,
    /// The second player.
    O,
}

impl Side {
    fn new(side: base::Side) -> Side {
        [Side::X, Side::O][side]
    }

    fn inner(self) -> base::Side {
        base::Side::BOTH[self as usize]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner().fmt(f)
    }
}

/// The result of a finished game, displayed as `p1win`, `p2win` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side has won.
    Win(Side),
    /// Neither side has.
    Draw,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Outcome::Win(side) => base::Outcome::Win(side.inner()).fmt(f),
            Outcome::Draw => base::Outcome::Draw.fmt(f),
        }
    }
}

/// A starting position and the moves since, under the rules that the referee uses. It displays
/// as a diagram.
///
/// ```
/// use plyline::{Game, Outcome, Side};
///
/// let mut game = Game::from_position(&"tictactoe".parse()?, "a1 b1 a2 b2")?;
/// assert_eq!(game.legal_moves().len(), 5);
/// assert!(game.play("a1".parse()?).is_err());
///
/// game.play("a3".parse()?)?;
/// assert_eq!(game.outcome(), Some(Outcome::Win(Side::X)));
///
/// game.undo();
/// assert_eq!(game.fen(), "3/xo1/xo1 x");
/// # Ok::<(), plyline::Error>(())
/// ```
#[derive(Clone)]
pub struct Game(pub(super) rules::Game);

impl Game {
    /// A game at its starting position.
    pub fn new(kind: &GameKind) -> Game {
        Game(kind.0.new_game())
    }

    /// Reads a position in any form that a line of a position file may take: moves, a FEN, or a
    /// FEN and moves. It may run over several lines, and a blank one is the starting position.
    pub fn from_position(kind: &GameKind, position: &str) -> Result<Game, Error> {
        let uncommented = position.split(['\n', '\r']).filter_map(|line| line.split('#').next());
        let line = uncommented.collect::<Vec<_>>().join(" ");
        match PositionFile::new(line.as_bytes(), kind.0.new_game()).next() {
            Some(read) => read.map_err(Error::new)?.game.map(Game).map_err(Error::new),
            None => Ok(Game::new(kind)),
        }
    }

    /// The whole game as one line, which [`Game::from_position`] reads back.
    ///
    /// ```
    /// let game = plyline::Game::from_position(&"renju".parse()?, "1. H8 i9")?;
    /// assert_eq!(game.position(), "startpos moves h8 i9");
    /// # Ok::<(), plyline::Error>(())
    /// ```
    pub fn position(&self) -> String {
        let start = self.0.start().setup();
        let is_usual = start == self.0.kind().start().setup();
        let mut words = vec![if is_usual { "startpos".to_owned() } else { format!("fen {start}") }];
        words.extend((self.moves().len() > 0).then(|| "moves".to_owned()));
        words.extend(self.moves().map(|mv| mv.to_string()));
        words.join(" ")
    }

    /// Which game this is.
    pub fn kind(&self) -> GameKind {
        GameKind(self.0.kind().clone())
    }

    /// The current position, without its history.
    pub fn fen(&self) -> String {
        self.0.setup().to_string()
    }

    /// Whose turn it is, or would be in a finished game.
    pub fn side_to_move(&self) -> Side {
        Side::new(self.0.side_to_move())
    }

    /// The moves played, first to last.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator {
        self.0.moves().iter().copied().map(Move)
    }

    /// The result, once the game has ended.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.ending().map(|ending| match ending.outcome {
            base::Outcome::Win(side) => Outcome::Win(Side::new(side)),
            base::Outcome::Draw => Outcome::Draw,
        })
    }

    /// What ended the game, in words for people, such as "third repetition".
    pub fn reason(&self) -> Option<&str> {
        self.0.ending().map(|ending| &*ending.reason)
    }

    /// Every legal move but renju's fouls: none once the game has ended.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.0.legal_moves().into_iter().map(Move).collect()
    }

    /// The moves that would be fouls. One can be played, and loses the game.
    ///
    /// ```
    /// use plyline::{Game, Outcome, Side};
    ///
    /// let mut game = Game::from_position(&"renju".parse()?, "f8 a1 g8 a3 h6 a5 h7 a7")?;
    /// assert_eq!(game.forbidden_moves(), ["h8".parse()?]);
    /// game.play("h8".parse()?)?;
    /// assert_eq!(game.outcome(), Some(Outcome::Win(Side::O)));
    /// # Ok::<(), plyline::Error>(())
    /// ```
    pub fn forbidden_moves(&self) -> Vec<Move> {
        self.0.fouls().into_iter().map(|(square, _)| Move(base::Move::Place(square))).collect()
    }

    /// Plays a move, or says why it cannot and leaves the game as it was.
    pub fn play(&mut self, mv: Move) -> Result<(), Error> {
        self.0.play(mv.0).map_err(|cause| Error::new(format!("cannot play {mv}: {cause}")))
    }

    /// Takes back the last move, if there is one, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        self.0.undo().map(Move)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Diagram(self.0.setup()).fmt(f)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Game").field(self.0.kind()).field(&self.position()).finish()
    }
}
