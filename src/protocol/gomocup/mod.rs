//! The Gomocup protocol, with the extensions that Yixin-Board and c-gomoku-cli send.
//!
//! A manager sends [`Command`]s and a brain answers with [`Reply`]s. A command may span lines, so
//! a [`CommandParser`] reads them. What only Yixin-Board reads is in [`yixin`].

mod command;
mod parser;
mod reply;
pub mod yixin;

use std::fmt;

use nom::Parser;
use nom::character::complete::{char, i64 as integer};
use nom::sequence::{delimited, separated_pair};

pub use command::{Command, Owner, Setting, Stone};
pub use parser::CommandParser;
pub use reply::Reply;

use super::words::{Parsed, blank};
use crate::base::{Size, Square};

/// A cell, written `x,y` and counted from 0 at the top left. It may lie off any given board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub x: i64,
    pub y: i64,
}

impl Cell {
    pub fn of(square: Square, size: Size) -> Cell {
        Cell { x: square.file.into(), y: i64::from(size.rows) - 1 - i64::from(square.rank) }
    }

    /// The same place as a square, unless it is off the board.
    pub fn square(self, size: Size) -> Option<Square> {
        let rank = (size.rows - 1).checked_sub(u8::try_from(self.y).ok()?)?;
        Some(Square::new(u8::try_from(self.x).ok()?, rank)).filter(|&at| size.contains(at))
    }

    fn parse(input: &str) -> Parsed<'_, Cell> {
        let coordinate = || delimited(blank, integer, blank);
        separated_pair(coordinate(), char(','), coordinate())
            .map(|(x, y)| Cell { x, y })
            .parse(input)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_count_from_the_top_left() {
        let size = Size::new(10, 20);
        assert_eq!(Cell { x: 19, y: 0 }.square(size).unwrap().to_string(), "t10");
        assert!(size.squares().all(|at| Cell::of(at, size).square(size) == Some(at)));
        for (x, y) in [(20, 0), (0, 10), (-1, 0), (256, 0)] {
            assert_eq!(Cell { x, y }.square(size), None);
        }
    }
}
