//! What wins a game of K in a row. Every part of the engine asks here, or is tested against it.

use std::fmt;

use crate::base::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// K or more.
    Freestyle,
    /// Exactly five.
    Standard,
    /// Exactly five for Black, who has fouls too. Five or more for White.
    Renju,
    /// Exactly five, unless opposing stones touch both ends.
    Caro,
    /// As caro, and six or more always.
    Caro6,
}

/// One side's stones that stand unbroken along a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub side: Side,
    pub length: usize,
    /// Whether opposing stones touch both of its ends. The edge blocks nothing.
    pub is_enclosed: bool,
}

impl Rule {
    pub const ALL: [Rule; 5] =
        [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro, Rule::Caro6];

    pub fn is_won_by(self, run: Run, k: u8) -> bool {
        let (is_exact, is_longer) = (run.length == usize::from(k), run.length > usize::from(k));
        match self {
            Rule::Freestyle => is_exact || is_longer,
            Rule::Standard => is_exact,
            Rule::Renju => is_exact || is_longer && run.side == Side::O,
            Rule::Caro => is_exact && !run.is_enclosed,
            Rule::Caro6 => is_exact && !run.is_enclosed || is_longer,
        }
    }

    /// Whether some empty cells may be forbidden to `side`.
    pub fn has_fouls(self, side: Side) -> bool {
        self == Rule::Renju && side == Side::X
    }

    pub fn name(self) -> &'static str {
        ["freestyle", "standard", "renju", "caro", "caro6"][self as usize]
    }

    /// The value of the Gomocup protocol's `INFO rule`.
    pub fn gomocup_number(self) -> u8 {
        [0, 1, 4, 9, 8][self as usize]
    }

    pub fn from_gomocup_number(number: impl TryInto<u8>) -> Option<Rule> {
        let number = number.try_into().ok()?;
        Rule::ALL.into_iter().find(|rule| rule.gomocup_number() == number)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
