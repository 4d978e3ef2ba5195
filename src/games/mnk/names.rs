//! The names and sizes of the games of K in a row.

use std::fmt;
use std::ops::RangeInclusive;

use super::{FIVE, MAX_K, Mnk};
use crate::base::Size;
use crate::games::names::{self, GameNameError, Name};
use crate::rules::{GameKind, Rule};

const USUAL_SIZE: Size = Size::new(15, 15);
/// The sides of a board under any rule but freestyle.
const RULED_SIDES: RangeInclusive<u8> = 5..=32;

const FREESTYLE: Name = Name {
    word: "mnk",
    aliases: &[("gomoku", &[15, 15, 5]), ("tictactoe", &[3, 3, 3])],
    usage: "mnk:ROWS,COLUMNS,K with sides of 1 to 128 and K of 1 to 32",
    #[cfg(test)]
    samples: &[
        &[1, 1, 1],
        &[3, 2, 2],
        &[2, 2, 3],
        &[3, 3, 3],
        &[1, 12, 3],
        &[5, 6, 4],
        &[7, 7, 5],
        &[15, 15, 5],
        &[9, 8, 6],
        &[10, 11, 7],
        &[3, 40, 32],
    ],
    build: |numbers| match *numbers {
        [rows, columns, k] => Mnk::kind(Size::new(rows, columns), k, Rule::Freestyle),
        _ => None,
    },
};

macro_rules! ruled {
    ($word:literal, $rule:expr) => {
        Name {
            word: $word,
            aliases: &[($word, &[USUAL_SIZE.rows, USUAL_SIZE.columns])],
            usage: concat!($word, ":ROWS,COLUMNS with sides of 5 to 32"),
            #[cfg(test)]
            samples: &[&[7, 9]],
            build: |numbers| match *numbers {
                [rows, columns] => Mnk::kind(Size::new(rows, columns), FIVE, $rule),
                _ => None,
            },
        }
    };
}

/// In the order of [`Rule::ALL`].
pub const NAMES: &[Name] = &[
    FREESTYLE,
    ruled!("standard", Rule::Standard),
    ruled!("renju", Rule::Renju),
    ruled!("caro", Rule::Caro),
    ruled!("caro6", Rule::Caro6),
];

impl Mnk {
    fn kind(size: Size, k: u8, rule: Rule) -> Option<GameKind> {
        let sides = if rule == Rule::Freestyle { 1..=Size::MAX_SIDE } else { RULED_SIDES };
        let fits = sides.contains(&size.rows) && sides.contains(&size.columns);
        (fits && (1..=MAX_K).contains(&k)).then(|| GameKind::new(Mnk { size, k, rule }))
    }
}

impl GameKind {
    pub fn five_in_a_row(rule: Rule, size: Size) -> Result<GameKind, GameNameError> {
        Mnk::kind(size, FIVE, rule).ok_or_else(|| GameNameError::Parameters {
            name: Mnk { size, k: FIVE, rule }.to_string(),
            usage: NAMES[rule as usize].usage,
        })
    }
}

impl fmt::Display for Mnk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rule {
            Rule::Freestyle => write!(f, "mnk:{},{},{}", self.size.rows, self.size.columns, self.k),
            rule => names::write(f, rule.name(), self.size, USUAL_SIZE),
        }
    }
}
