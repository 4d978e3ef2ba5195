//! The arguments of `go`.

use std::fmt;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::value;

use super::Dialect;
use crate::base::{Side, excerpt};
use crate::protocol::words::{number, owned_words, phrase, split_verb, write_field, write_list};

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "p1time", "p2time", "p1inc", "p2inc", "wtime", "btime", "winc", "binc", "movestogo",
    "movetime", "depth", "nodes", "mate", "infinite", "searchmoves", "ponder", "swap2",
];

/// A request to search. Times are in milliseconds, and a negative one is read as 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go {
    /// How the clocks are spelt.
    pub dialect: Dialect,
    /// Indexed by side.
    pub time: [Option<u64>; 2],
    /// Indexed by side.
    pub increment: [Option<u64>; 2],
    pub moves_to_go: Option<u64>,
    pub movetime: Option<u64>,
    pub depth: Option<u64>,
    pub nodes: Option<u64>,
    /// In the unit of the handshake's [`Dialect`].
    pub mate: Option<u64>,
    pub infinite: bool,
    pub search_moves: Vec<String>,
    /// The position ends in a guess at the opponent's move. The time limits wait for `ponderhit`.
    pub ponder: bool,
    /// Asks for a turn of Swap2 in place of a move.
    pub swap2: bool,
}

impl Go {
    pub(super) fn parse(mut arguments: &str) -> Result<Go, String> {
        let mut go = Go::default();
        while let Some((name, rest)) = split_verb(arguments) {
            arguments = go.read_argument(&name, rest)?;
        }
        Ok(go)
    }

    /// Reads the value of `name` from the front of `input`, and returns what is left.
    fn read_argument<'a>(&mut self, name: &str, input: &'a str) -> Result<&'a str, String> {
        if matches!(name, "wtime" | "btime" | "winc" | "binc") {
            self.dialect = Dialect::Uci;
        }
        match name {
            "p1time" | "wtime" => read_time(&mut self.time[Side::X], name, input),
            "p2time" | "btime" => read_time(&mut self.time[Side::O], name, input),
            "p1inc" | "winc" => read_time(&mut self.increment[Side::X], name, input),
            "p2inc" | "binc" => read_time(&mut self.increment[Side::O], name, input),
            "movetime" => read_time(&mut self.movetime, name, input),
            "movestogo" => read_count(&mut self.moves_to_go, name, input),
            "depth" => read_count(&mut self.depth, name, input),
            "nodes" => read_count(&mut self.nodes, name, input),
            "mate" => read_count(&mut self.mate, name, input),
            "infinite" => raise(&mut self.infinite, input),
            "ponder" => raise(&mut self.ponder, input),
            "swap2" => raise(&mut self.swap2, input),
            "searchmoves" => match phrase(KEYWORDS).parse(input) {
                Ok((rest, moves)) if !moves.is_empty() => {
                    self.search_moves.extend(owned_words(moves));
                    Ok(rest)
                }
                _ => Err("searchmoves needs at least one move".to_owned()),
            },
            _ => Err(format!("unknown word '{}' after go", excerpt(name))),
        }
    }
}

fn raise<'a>(flag: &mut bool, input: &'a str) -> Result<&'a str, String> {
    *flag = true;
    Ok(input)
}

fn read_time<'a>(field: &mut Option<u64>, name: &str, input: &'a str) -> Result<&'a str, String> {
    let (rest, time) = alt((number, value(0, number::<i64>)))
        .parse(input)
        .map_err(|_| format!("{name} needs whole milliseconds that fit in 64 bits"))?;
    *field = Some(time);
    Ok(rest)
}

fn read_count<'a>(field: &mut Option<u64>, name: &str, input: &'a str) -> Result<&'a str, String> {
    let (rest, count) =
        number(input).map_err(|_| format!("{name} needs a whole number from 0 to 2^64 - 1"))?;
    *field = Some(count);
    Ok(rest)
}

impl fmt::Display for Go {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let clock_names = match self.dialect {
            Dialect::Ugi => ["p1time", "p2time", "p1inc", "p2inc"],
            Dialect::Uci => ["wtime", "btime", "winc", "binc"],
        };
        f.write_str("go")?;
        for (word, is_raised) in [(" swap2", self.swap2), (" ponder", self.ponder)] {
            f.write_str(if is_raised { word } else { "" })?;
        }
        for (name, &time) in clock_names.iter().zip(self.time.iter().chain(&self.increment)) {
            write_field(f, name, time)?;
        }
        write_field(f, "movestogo", self.moves_to_go)?;
        write_field(f, "movetime", self.movetime)?;
        write_field(f, "depth", self.depth)?;
        write_field(f, "nodes", self.nodes)?;
        write_field(f, "mate", self.mate)?;
        if self.infinite {
            f.write_str(" infinite")?;
        }
        write_list(f, "searchmoves", &self.search_moves)
    }
}
