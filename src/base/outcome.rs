//! How games end.

use std::borrow::Cow;
use std::fmt;

use super::Side;

/// The result of a finished game, shown as `p1win`, `p2win` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Win(Side),
    Draw,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Outcome::Win(Side::X) => "p1win",
            Outcome::Win(Side::O) => "p2win",
            Outcome::Draw => "draw",
        })
    }
}

/// An outcome and the rule that brought it about, such as "five in a row".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    pub outcome: Outcome,
    pub reason: Cow<'static, str>,
}

impl Ending {
    pub fn win(winner: Side, reason: impl Into<Cow<'static, str>>) -> Ending {
        Ending { outcome: Outcome::Win(winner), reason: reason.into() }
    }

    pub fn draw(reason: &'static str) -> Ending {
        Ending { outcome: Outcome::Draw, reason: reason.into() }
    }
}

/// A move that renju forbids Black. It can be played, and loses the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    Overline,
    DoubleFour,
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Foul::Overline => "overline",
            Foul::DoubleFour => "double four",
            Foul::DoubleThree => "double three",
        })
    }
}
