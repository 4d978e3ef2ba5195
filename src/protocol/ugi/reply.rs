//! What an engine says to a runner.

use std::fmt;

use nom::Parser;
use nom::combinator::{opt, recognize, rest};
use nom::multi::many0;
use nom::sequence::preceded;

use super::{Dialect, Info};
use crate::protocol::words::{Parsed, keyword, phrase, split_verb, word, write_field};

/// What stands after `bestmove` when there is none.
pub const NO_MOVE: &str = "(none)";
/// What stands after `bestmove` to take Black in Swap2.
pub const SWAP: &str = "swap";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Name(String),
    Author(String),
    Option(Declaration),
    HandshakeDone(Dialect),
    ReadyOk,
    Info(Box<Info>),
    /// The text after `info string`.
    Remark(String),
    BestMove {
        /// The first word after `bestmove`, or empty if there was none. It may be [`NO_MOVE`] or,
        /// after `go swap2`, [`SWAP`] or squares joined by commas.
        best: String,
        /// The reply that the engine would like to think about.
        ponder: Option<String>,
    },
    Response(String),
}

/// An `option` line of the handshake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Declaration {
    pub name: String,
    pub kind: OptionKind,
    pub default: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptionKind {
    Check,
    Spin { min: i128, max: i128 },
    Combo(Vec<String>),
    Button,
    String,
}

impl Reply {
    /// The reply on a line, unless it is something else, such as a banner.
    pub fn parse(line: &str) -> Option<Reply> {
        let (verb, arguments) = split_verb(line)?;
        let after = |name| {
            let (_, text) = preceded(keyword(name), rest).parse(arguments).ok()?;
            Some(text.trim().to_owned())
        };
        match verb.as_str() {
            "id" => after("name").map(Reply::Name).or_else(|| after("author").map(Reply::Author)),
            "option" => declaration(arguments).ok().map(|(_, option)| Reply::Option(option)),
            "ugiok" => Some(Reply::HandshakeDone(Dialect::Ugi)),
            "uciok" => Some(Reply::HandshakeDone(Dialect::Uci)),
            "readyok" => Some(Reply::ReadyOk),
            "info" => {
                Some(after("string").map_or_else(|| Info::parse(arguments).into(), Reply::Remark))
            }
            "bestmove" => Some(best_move(arguments)),
            "response" => Some(Reply::Response(arguments.to_owned())),
            _ => None,
        }
    }
}

fn best_move(input: &str) -> Reply {
    let (rest, best) = word(input).unwrap_or_default();
    let ponder = preceded(keyword("ponder"), word).parse(rest).ok();
    Reply::BestMove { best: best.to_owned(), ponder: ponder.map(|(_, mv)| mv.to_owned()) }
}

fn declaration(input: &str) -> Parsed<'_, Declaration> {
    // A value is at least one word, because `default` is a common value of a combo.
    let value = recognize((opt(word), phrase(&["default", "min", "max", "var"])));
    let name = preceded(keyword("name"), phrase(&["type"]));
    let kind = opt(preceded(keyword("type"), word));
    let (rest, (name, kind, fields)) = (name, kind, many0((word, value))).parse(input)?;
    let values =
        |key| fields.iter().filter(move |field| field.0 == key).map(|field| field.1.trim());
    let limit = |key| values(key).find_map(|text| text.parse().ok());
    let kind = match kind {
        Some("check") => OptionKind::Check,
        Some("spin") => OptionKind::Spin {
            min: limit("min").unwrap_or(i128::MIN),
            max: limit("max").unwrap_or(i128::MAX),
        },
        Some("combo") => OptionKind::Combo(values("var").map(str::to_owned).collect()),
        Some("button") => OptionKind::Button,
        _ => OptionKind::String,
    };
    let default = values("default").next().unwrap_or_default().to_owned();
    Ok((rest, Declaration { name: name.to_owned(), kind, default }))
}

impl From<Info> for Reply {
    fn from(info: Info) -> Reply {
        Reply::Info(Box::new(info))
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reply::Name(name) => write!(f, "id name {name}"),
            Reply::Author(author) => write!(f, "id author {author}"),
            Reply::Option(declaration) => declaration.fmt(f),
            Reply::HandshakeDone(dialect) => write!(f, "{dialect}ok"),
            Reply::ReadyOk => f.write_str("readyok"),
            Reply::Info(info) => info.fmt(f),
            Reply::Remark(text) => write!(f, "info string {text}"),
            Reply::BestMove { best, ponder } => {
                write!(f, "bestmove {best}")?;
                write_field(f, "ponder", ponder.as_ref())
            }
            Reply::Response(text) if text.is_empty() => f.write_str("response"),
            Reply::Response(text) => write!(f, "response {text}"),
        }
    }
}

impl fmt::Display for Declaration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Declaration { name, kind, default } = self;
        write!(f, "option name {name} type ")?;
        match kind {
            OptionKind::Check => write!(f, "check default {default}"),
            OptionKind::Spin { min, max } => {
                write!(f, "spin default {default} min {min} max {max}")
            }
            OptionKind::Combo(choices) => {
                write!(f, "combo default {default} var {}", choices.join(" var "))
            }
            OptionKind::Button => f.write_str("button"),
            OptionKind::String => write!(f, "string default {default}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replies_round_trip() {
        for line in [
            "id name Some Engine 1.0",
            "option name Clear Hash type button",
            "option name Hash type spin default 32 min 1 max 1024",
            "option name Eval type combo default default var default var two words",
            "option name Game type string default mnk:3,3,3",
            "uciok",
            "info depth 3 seldepth 4 multipv 1 score mate -2 upperbound nodes 9 time 0 pv a1 b2",
            "info score cp 0 proven",
            "info string error: depth 3",
            "info score cp 7 wdl 450 120 430 nodes 1",
            "bestmove (none)",
            "bestmove a1 ponder b2",
            "response",
        ] {
            assert_eq!(Reply::parse(line).unwrap().to_string(), line);
        }
    }

    #[test]
    fn a_best_move_is_one_word_or_blank() {
        let best = |best: &str| Some(Reply::BestMove { best: best.to_owned(), ponder: None });
        assert_eq!(Reply::parse("bestmove a1 b2"), best("a1"));
        assert_eq!(Reply::parse("bestmove "), best(""));
        assert_eq!(Reply::parse("Some Engine by somebody"), None);
    }
}
