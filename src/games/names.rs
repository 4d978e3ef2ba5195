//! How games are named: a word, and perhaps a colon and some numbers.

use std::fmt;

use nom::Parser;
use nom::character::complete::{char, space0, u8 as number};
use nom::combinator::all_consuming;
use nom::multi::separated_list1;
use nom::sequence::delimited;

use crate::base::{Size, excerpt};
use crate::rules::GameKind;

/// The name of a game in all its sizes.
pub struct Name {
    pub word: &'static str,
    /// Words that stand for fixed numbers. The game's own word may be one.
    pub aliases: &'static [(&'static str, &'static [u8])],
    /// How to write the numbers, and their limits.
    pub usage: &'static str,
    /// Numbers that the conformance tests cover.
    #[cfg(test)]
    pub samples: &'static [&'static [u8]],
    /// The game with these numbers, unless they are out of range.
    pub build: fn(&[u8]) -> Option<GameKind>,
}

impl Name {
    /// The game in its usual size.
    pub fn example(&self) -> Option<GameKind> {
        (self.build)(self.aliases.first()?.1)
    }

    /// The ways to write it, such as `neutron[:R,C]`, or `mnk:R,C,K` and `gomoku`.
    pub fn short_forms(&self) -> impl Iterator<Item = String> {
        let count = self.aliases.first().map_or(0, |(_, numbers)| numbers.len());
        let numbers = ["R", "C", "K"].into_iter().take(count).collect::<Vec<_>>().join(",");
        let (word, aliases) = (self.word, self.aliases.iter().map(|&(alias, _)| alias));
        let sized = match aliases.clone().any(|alias| alias == word) {
            true => format!("{word}[:{numbers}]"),
            false => format!("{word}:{numbers}"),
        };
        [sized].into_iter().chain(aliases.filter(move |&alias| alias != word).map(str::to_owned))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GameNameError {
    #[error("unknown game '{name}': the games are {known}")]
    Unknown { name: String, known: String },
    #[error("bad size in game '{name}': write {usage}")]
    Parameters { name: String, usage: &'static str },
}

pub fn parse(text: &str, names: &[&Name]) -> Result<GameKind, GameNameError> {
    let whole = text.trim().to_ascii_lowercase();
    let (word, tail) = whole.split_once(':').unwrap_or((&whole, ""));
    for name in names {
        let numbers = match name.aliases.iter().find(|&&(alias, _)| alias == whole) {
            Some(&(_, numbers)) => Some(numbers.to_vec()),
            None if word == name.word => parse_numbers(tail),
            None => continue,
        };
        let refusal = GameNameError::Parameters { name: excerpt(text), usage: name.usage };
        return numbers.and_then(|numbers| (name.build)(&numbers)).ok_or(refusal);
    }
    let known = names.iter().flat_map(|name| name.short_forms()).collect::<Vec<_>>().join(", ");
    Err(GameNameError::Unknown { name: excerpt(text), known })
}

fn parse_numbers(text: &str) -> Option<Vec<u8>> {
    let padded = delimited(space0::<_, ()>, number, space0);
    Some(all_consuming(separated_list1(char(','), padded)).parse(text).ok()?.1)
}

/// Writes `word:ROWS,COLUMNS`, or the word alone for the usual size.
pub fn write(f: &mut fmt::Formatter<'_>, word: &str, size: Size, usual: Size) -> fmt::Result {
    if size == usual {
        f.write_str(word)
    } else {
        write!(f, "{word}:{},{}", size.rows, size.columns)
    }
}
