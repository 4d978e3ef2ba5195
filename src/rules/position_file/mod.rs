//! Position files: opening books, and the input of `analyse` and `solve`.
//!
//! ```text
//! startpos moves b1c1
//! 1o1o1/2x2/5/2o2/1x1x1 x   # a FEN
//! 1. b1b4 c2e4
//! ```

mod parse;
#[cfg(test)]
mod tests;

use std::io::{self, Read};

pub use parse::{PositionError, parse_position};

use super::Game;
use crate::base::excerpt;
use crate::base::text::{self, Decoded, TextLine, TextLines};

/// A line that is neither blank nor a comment.
#[derive(Clone, Debug)]
pub struct PositionLine {
    /// From 1, counting every line of the file.
    pub number: usize,
    /// The line without its comment, or the quotes and spaces around it.
    pub text: String,
    pub game: Result<Game, PositionError>,
}

impl PositionLine {
    /// Reads a line of a file of positions of `start`'s game, unless it holds none.
    pub fn parse(line: &TextLine, start: &Game) -> Option<PositionLine> {
        let (content, comment) = line.text.split_at(line.text.find('#').unwrap_or(line.text.len()));
        let text = content.trim_matches(is_padding);
        let (text, game) = if line.is_cut && comment.is_empty() {
            (excerpt(text), Err(PositionError::TooLong))
        } else if text.is_empty() {
            return None;
        } else {
            (text.to_owned(), parse_position(text, start))
        };
        Some(PositionLine { number: line.number, text, game })
    }
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || c == '"'
}

/// The positions of a file, read one at a time. It ends after the first read error.
pub struct PositionFile<R> {
    lines: TextLines<Decoded<R>>,
    start: Game,
}

impl<R: Read> PositionFile<R> {
    /// `start` is the game at its starting position. `input` needs no buffer of its own.
    pub fn new(input: R, start: Game) -> PositionFile<R> {
        PositionFile { lines: text::lines(input), start }
    }
}

impl<R: Read> Iterator for PositionFile<R> {
    type Item = io::Result<PositionLine>;

    fn next(&mut self) -> Option<io::Result<PositionLine>> {
        self.lines
            .find_map(|line| line.map(|line| PositionLine::parse(&line, &self.start)).transpose())
    }
}
