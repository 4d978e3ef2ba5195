//! A game: a starting position, the moves since, and the repetition rule.

use std::collections::HashMap;

use super::{FenError, GameKind, IllegalMove, Rules, Setup};
use crate::base::{Ending, Foul, Move, MoveSyntaxError, Side, Square, excerpt};

/// The most moves that taking one back replays, once the game has its marks.
const PLIES_BETWEEN_MARKS: usize = 16;

#[derive(Clone, Debug)]
pub struct Game {
    kind: GameKind,
    start: Box<dyn Rules>,
    position: Box<dyn Rules>,
    moves: Vec<Move>,
    /// How often each position has stood. Empty in games where none can recur.
    visits: HashMap<Setup, u8>,
    /// Those that have stood twice or more. Every search asks, and a long game has few.
    repeated: Vec<Setup>,
    ending: Option<Ending>,
    /// The positions after each [`PLIES_BETWEEN_MARKS`], as far as [`Game::undo`] has passed them.
    marks: Vec<Box<dyn Rules>>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error(transparent)]
    Syntax(#[from] MoveSyntaxError),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

/// The first bad move of a list.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}, {text}: {cause}")]
pub struct MoveListError {
    pub number: usize,
    pub text: String,
    pub cause: MoveError,
}

impl GameKind {
    /// A game at its starting position.
    pub fn new_game(&self) -> Game {
        Game::new(self.start())
    }
}

impl Game {
    pub fn new(start: Box<dyn Rules>) -> Game {
        let (kind, position) = (start.kind(), start.clone());
        let (moves, visits, repeated, marks) = Default::default();
        let mut game = Game { kind, start, position, moves, visits, repeated, ending: None, marks };
        game.judge();
        game
    }

    /// A new game of the same kind and size that starts from `fen`.
    pub fn with_fen(&self, fen: &str) -> Result<Game, FenError> {
        Ok(Game::new(self.start.arrange(fen.parse()?)?))
    }

    pub fn kind(&self) -> &GameKind {
        &self.kind
    }

    pub fn start(&self) -> &dyn Rules {
        &*self.start
    }

    pub fn position(&self) -> &dyn Rules {
        &*self.position
    }

    /// The current position's pieces. Its `Display` is the FEN.
    pub fn setup(&self) -> &Setup {
        self.position.setup()
    }

    pub fn side_to_move(&self) -> Side {
        self.setup().side_to_move
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// Every legal move but the fouls: none once the game has ended, by repetition too.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.ending.is_some() { Vec::new() } else { self.position.legal_moves() }
    }

    /// The foul that `mv` would be, if it can be played.
    pub fn foul(&self, mv: Move) -> Option<Foul> {
        self.check(mv).ok().and_then(|()| self.position.foul(mv))
    }

    /// The points that are forbidden to the side to move: none once the game has ended.
    pub fn fouls(&self) -> Vec<(Square, Foul)> {
        let foul_at = |at| Some((at, self.foul(Move::Place(at))?));
        self.setup().size().squares().filter_map(foul_at).collect()
    }

    /// How often each position has stood, in no fixed order. None are kept if none can recur.
    pub fn visits(&self) -> impl Iterator<Item = (&Setup, u8)> {
        self.visits.iter().map(|(setup, &visits)| (setup, visits))
    }

    /// The positions that would draw by standing once more.
    pub fn stood_twice(&self) -> impl Iterator<Item = &Setup> {
        self.repeated.iter()
    }

    pub fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        if self.ending.is_some() { Err(IllegalMove::GameOver) } else { self.position.check(mv) }
    }

    /// Plays `mv`, or leaves the game as it was.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.check(mv)?;
        self.position.play(mv);
        self.moves.push(mv);
        self.judge();
        Ok(())
    }

    /// Plays a written move, or leaves the game as it was.
    pub fn play_text(&mut self, text: &str) -> Result<Move, MoveError> {
        let mv = text.parse()?;
        self.play(mv)?;
        Ok(mv)
    }

    /// Plays written moves up to the first bad one.
    pub fn play_all(
        &mut self,
        texts: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<(), MoveListError> {
        for (text, number) in texts.into_iter().zip(1..) {
            let text = text.as_ref();
            self.play_text(text).map_err(|cause| MoveListError {
                number,
                text: excerpt(text),
                cause,
            })?;
        }
        Ok(())
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        let undone = self.moves.pop()?;
        if let Some((setup, visits @ 2..)) = self.visits.remove_entry(self.position.setup()) {
            self.visits.insert(setup, visits - 1);
            self.repeated.pop_if(|_| visits == 2);
        }
        self.marks.truncate(self.moves.len() / PLIES_BETWEEN_MARKS);
        self.position = self.marks.last().unwrap_or(&self.start).clone();
        for stretch in self.moves.chunks(PLIES_BETWEEN_MARKS).skip(self.marks.len()) {
            stretch.iter().for_each(|&mv| self.position.play(mv));
            if stretch.len() == PLIES_BETWEEN_MARKS {
                self.marks.push(self.position.clone());
            }
        }
        self.ending = None;
        Some(undone)
    }

    /// The game as it stood after its first `plies` moves.
    pub fn truncated(&self, plies: usize) -> Game {
        let mut game = Game::new(self.start.clone());
        for &mv in self.moves.iter().take(plies) {
            game.play(mv).expect("the move was legal the first time");
        }
        game
    }

    fn judge(&mut self) {
        self.ending = self.position.ending();
        if self.position.can_repeat() {
            let visits = self.visits.entry(self.position.setup().clone()).or_default();
            *visits += 1;
            match *visits {
                2 => self.repeated.push(self.position.setup().clone()),
                3 => self.ending = Some(Ending::draw("third repetition")),
                _ => {}
            }
        }
    }
}
