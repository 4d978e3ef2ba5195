//! What a brain says to a manager.

use std::fmt;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{all_consuming, eof, peek};
use nom::multi::many1;
use nom::sequence::terminated;

use super::Cell;
use crate::protocol::words::split_verb;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Ok,
    Move(Cell),
    /// The answer to `SWAP2BOARD` that takes Black.
    Swap,
    /// One line of several moves, as in Swap2. Only [`Reply::parse_swap2`] reads it.
    Moves(Vec<Cell>),
    /// A move that the brain has not made yet: the manager answers with `PLAY`.
    Suggest(Cell),
    Message(String),
    Debug(String),
    Error(String),
    Unknown(String),
    /// The whole answer to `ABOUT`, such as `name="Plyline", version="1.0"`.
    About(String),
}

impl Reply {
    /// The reply on a line, unless it is something else, such as a banner.
    pub fn parse(line: &str) -> Option<Reply> {
        let (verb, arguments) = split_verb(line)?;
        let text = arguments.to_owned();
        match verb.as_str() {
            "ok" => Some(Reply::Ok),
            "swap" if arguments.is_empty() => Some(Reply::Swap),
            "suggest" => first_cell(arguments).map(Reply::Suggest),
            "message" => Some(Reply::Message(text)),
            "debug" => Some(Reply::Debug(text)),
            "error" => Some(Reply::Error(text)),
            "unknown" => Some(Reply::Unknown(text)),
            _ if line.contains("=\"") => Some(Reply::About(line.trim().to_owned())),
            _ => first_cell(line).map(Reply::Move),
        }
    }

    /// The same after `SWAP2BOARD`, where a line of cells, even of one, is [`Reply::Moves`].
    pub fn parse_swap2(line: &str) -> Option<Reply> {
        let cells = all_consuming(many1(Cell::parse)).parse(line).ok();
        cells.map(|(_, cells)| Reply::Moves(cells)).or_else(|| Reply::parse(line))
    }
}

/// Some brains put a second cell, the reply that they expect, after their move.
fn first_cell(text: &str) -> Option<Cell> {
    let next = alt((eof.map(drop), peek(Cell::parse).map(drop)));
    terminated(Cell::parse, next).parse(text).ok().map(|(_, cell)| cell)
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reply::Ok => f.write_str("OK"),
            Reply::Move(cell) => cell.fmt(f),
            Reply::Swap => f.write_str("SWAP"),
            Reply::Moves(cells) => {
                f.write_str(&cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" "))
            }
            Reply::Suggest(cell) => write!(f, "SUGGEST {cell}"),
            Reply::Message(text) => write!(f, "MESSAGE {text}"),
            Reply::Debug(text) => write!(f, "DEBUG {text}"),
            Reply::Error(text) => write!(f, "ERROR {text}"),
            Reply::Unknown(text) => write!(f, "UNKNOWN {text}"),
            Reply::About(text) => f.write_str(text),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replies_round_trip() {
        for line in ["OK", "7,-1", "SUGGEST 1,2", "MESSAGE 3,4", "ERROR no", "name=\"A\""] {
            assert_eq!(Reply::parse(line).unwrap().to_string(), line);
        }
        assert_eq!(Reply::parse("7,7 8,8"), Some(Reply::Move(Cell { x: 7, y: 7 })));
        assert_eq!(Reply::parse("1,000 nodes"), None);
    }

    #[test]
    fn a_turn_of_swap2_is_read_whole() {
        for line in ["SWAP", "7,7", "7,7 8,7 9,9", "MESSAGE 1,1 2,2"] {
            assert_eq!(Reply::parse_swap2(line).unwrap().to_string(), line);
        }
    }
}
