//! What the search needs of a game.

use crate::base::Move;

/// A score for the side to move. About 200 points multiply the odds of winning by e.
pub type Value = i32;

/// A move in a node's own encoding, below [`Node::MOVE_CODES`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct MoveCode(pub u16);

impl MoveCode {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A move and how good it looks before any search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub struct Candidate {
    pub code: MoveCode,
    /// About 100 points make a move e times as likely to be the best.
    pub prior: i16,
}

impl From<MoveCode> for Candidate {
    fn from(code: MoveCode) -> Candidate {
        Candidate { code, prior: 0 }
    }
}

/// A result that is certain without a search, within this many plies. 0 is a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Win(u8),
    Loss(u8),
    /// The game has ended in a draw.
    Draw,
}

impl Verdict {
    pub fn is_game_over(self) -> bool {
        matches!(self, Verdict::Win(0) | Verdict::Loss(0) | Verdict::Draw)
    }
}

/// What a list of moves says about the legal moves that it leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// There are none.
    All,
    /// Each loses within this many plies, its own included, repetition aside.
    Forced(u8),
    /// Nothing: they only look worse.
    Partial,
}

/// How urgently the side to move must defend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pressure {
    Calm,
    /// The opponent threatens a win that takes more than one move.
    Threat,
    /// The opponent threatens to win with the next move.
    Check,
}

/// A position built for speed. The conformance tests hold it to the game's plain rules.
///
/// Methods that list moves append to `moves`, and the rest expect an unfinished game.
pub trait Node: Clone + Send {
    const MOVE_CODES: usize;
    const CAN_REPEAT: bool;
    /// Whether an evaluation is worth a place in the table.
    const IS_SLOW_TO_EVALUATE: bool = false;

    /// Equals [`Setup::key`](crate::rules::Setup::key).
    fn key(&self) -> u64;

    /// The key after a move, if making it takes long enough to fetch a table entry meanwhile.
    fn key_after(&self, _code: MoveCode) -> Option<u64> {
        None
    }

    fn make(&mut self, code: MoveCode);

    /// Roughly how many moves could be listed in the time that one takes to make.
    fn move_cost(&self) -> usize {
        4
    }

    /// Takes back the last move made.
    fn unmake(&mut self);

    /// A finished game always has a verdict; others may.
    fn verdict(&self) -> Option<Verdict>;

    fn pressure(&self) -> Pressure;

    /// The pressure that a move would put on the opponent, as far as that is cheap to tell.
    fn pressure_after(&self, _code: MoveCode) -> Pressure {
        Pressure::Calm
    }

    /// An estimate. The search clamps it, so it can never pass for a mate.
    fn evaluate(&mut self) -> Value;

    /// A key for the last move and its surroundings. The evaluation tends to err alike wherever
    /// this is the same.
    fn local_key(&self) -> u64 {
        0
    }

    /// The chance of a draw in thousandths, if the evaluation has a view on it.
    fn draw_chance(&mut self) -> Option<u16> {
        None
    }

    /// Lists the moves worth searching. They include one that achieves a winning verdict.
    fn generate(&mut self, moves: &mut Vec<Candidate>) -> Coverage;

    /// Lists the checks that might win by force. A follow-up comes straight after the mover's
    /// last check was answered.
    fn checks(&self, _is_follow_up: bool, _moves: &mut Vec<Candidate>) {}

    fn legal_moves(&self, moves: &mut Vec<Candidate>);

    /// Takes any code, since a table entry may be another position's.
    fn is_legal(&self, code: MoveCode) -> bool;

    /// False only if a position with no verdict cannot be won within `plies` by this move.
    fn could_win_within(&self, _code: MoveCode, _plies: usize) -> bool {
        true
    }

    fn decode(&self, code: MoveCode) -> Move;
}
