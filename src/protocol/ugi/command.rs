//! What a runner says to an engine.

use std::fmt;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{all_consuming, eof, opt, rest, value, verify};
use nom::sequence::preceded;

use super::{Dialect, Go};
use crate::base::excerpt;
use crate::protocol::LongLine;
use crate::protocol::words::{keyword, number, phrase, split_verb, write_list};

/// A word takes far more memory than its letters. No legal game on one line has this many.
const MOST_WORDS: usize = 1 << 18;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Handshake(Dialect),
    IsReady,
    NewGame(Dialect),
    /// A button's value is empty.
    SetOption {
        name: String,
        value: String,
    },
    /// No `fen` means the starting position.
    Position {
        fen: Option<String>,
        moves: Vec<String>,
    },
    Moves(Vec<String>),
    Go(Box<Go>),
    Perft(u64),
    Query(Query),
    /// The guess of a `go ponder` was right: its clock starts now.
    PonderHit,
    Stop,
    Quit,
    Diagram,
    Help,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    P1Turn,
    GameOver,
    Result,
    Fen,
    Moves,
    Forbidden,
}

impl Query {
    const ALL: [Query; 6] =
        [Query::P1Turn, Query::GameOver, Query::Result, Query::Fen, Query::Moves, Query::Forbidden];

    fn name(self) -> &'static str {
        match self {
            Query::P1Turn => "p1turn",
            Query::GameOver => "gameover",
            Query::Result => "result",
            Query::Fen => "fen",
            Query::Moves => "moves",
            Query::Forbidden => "forbidden",
        }
    }
}

/// What a command is about, which decides what its refusal entails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// No position is left.
    Position,
    /// A `bestmove` is still owed.
    Search,
    Other,
}

impl Subject {
    fn of_line(line: &str) -> Subject {
        let Some((verb, arguments)) = split_verb(line) else { return Subject::Other };
        match verb.as_str() {
            "position" | "moves" => Subject::Position,
            "go" if keyword("perft").parse(arguments).is_err() => Subject::Search,
            _ => Subject::Other,
        }
    }
}

/// A command that will not be carried out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Refusal {
    pub subject: Subject,
    pub cause: String,
}

impl From<LongLine> for Refusal {
    fn from(line: LongLine) -> Refusal {
        Refusal { subject: Subject::of_line(&line.start), cause: line.to_string() }
    }
}

impl Command {
    /// The command on a line, unless the line is blank.
    pub fn parse(line: &str) -> Option<Result<Command, Refusal>> {
        let (verb, arguments) = split_verb(line)?;
        let command = match verb.as_str() {
            _ if line.split_whitespace().nth(MOST_WORDS).is_some() => {
                Err(format!("the line has more than {MOST_WORDS} words"))
            }
            "ugi" => Ok(Command::Handshake(Dialect::Ugi)),
            "uci" => Ok(Command::Handshake(Dialect::Uci)),
            "isready" => Ok(Command::IsReady),
            "uginewgame" => Ok(Command::NewGame(Dialect::Ugi)),
            "ucinewgame" => Ok(Command::NewGame(Dialect::Uci)),
            "setoption" => set_option(arguments),
            "position" => position(arguments),
            "moves" => Ok(Command::Moves(move_list(arguments))),
            "go" => go(arguments),
            "query" => query(arguments),
            "ponderhit" => Ok(Command::PonderHit),
            "stop" => Ok(Command::Stop),
            "quit" => Ok(Command::Quit),
            "d" => Ok(Command::Diagram),
            "help" => Ok(Command::Help),
            _ => Err(format!("unknown command '{}': try 'help'", excerpt(&verb))),
        };
        Some(command.map_err(|cause| Refusal { subject: Subject::of_line(line), cause }))
    }

    pub fn subject(&self) -> Subject {
        match self {
            Command::Position { .. } | Command::Moves(_) => Subject::Position,
            Command::Go(_) => Subject::Search,
            _ => Subject::Other,
        }
    }
}

fn set_option(arguments: &str) -> Result<Command, String> {
    let name = || {
        let words = verify(phrase(&["name", "value"]), |name: &str| !name.is_empty());
        preceded(keyword("name"), words)
    };
    let name_first = (name(), alt((preceded(keyword("value"), rest), eof)));
    let value_first = (preceded(keyword("value"), phrase(&["name"])), name()).map(|(v, n)| (n, v));
    let (_, (name, value)) = all_consuming(alt((name_first, value_first)))
        .parse(arguments)
        .map_err(|_| "write: setoption name NAME value VALUE")?;
    Ok(Command::SetOption { name: name.to_owned(), value: value.trim().to_owned() })
}

fn position(arguments: &str) -> Result<Command, String> {
    let start = value(None, (opt(keyword("fen")), keyword("startpos")));
    let fen = preceded(keyword("fen"), phrase(&["moves"])).map(Some);
    let (_, (fen, moves)) = (alt((start, fen)), alt((preceded(keyword("moves"), rest), eof)))
        .parse(arguments)
        .map_err(|_| "write: position startpos|fen FEN [moves MOVE...]")?;
    Ok(Command::Position { fen: fen.map(str::to_owned), moves: move_list(moves) })
}

/// cutegames repeats the word `moves` before every move.
fn move_list(text: &str) -> Vec<String> {
    let is_move = |word: &&str| !word.eq_ignore_ascii_case("moves");
    text.split_whitespace().filter(is_move).map(str::to_owned).collect()
}

fn go(arguments: &str) -> Result<Command, String> {
    match keyword("perft").parse(arguments) {
        Ok((depth, _)) => all_consuming(number)
            .parse(depth)
            .map(|(_, depth)| Command::Perft(depth))
            .map_err(|_| "write: go perft DEPTH".to_owned()),
        Err(_) => Go::parse(arguments).map(Command::from),
    }
}

fn query(arguments: &str) -> Result<Command, String> {
    let asked = Query::ALL.into_iter().find(|query| query.name().eq_ignore_ascii_case(arguments));
    asked.map(Command::Query).ok_or_else(|| {
        let names = Query::ALL.map(Query::name).join(", ");
        format!("unknown query '{}': the queries are {names}", excerpt(arguments))
    })
}

impl From<Go> for Command {
    fn from(go: Go) -> Command {
        Command::Go(Box::new(go))
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Command::Handshake(dialect) => dialect.fmt(f),
            Command::IsReady => f.write_str("isready"),
            Command::NewGame(dialect) => write!(f, "{dialect}newgame"),
            Command::SetOption { name, value } if value.is_empty() => {
                write!(f, "setoption name {name}")
            }
            Command::SetOption { name, value } => write!(f, "setoption name {name} value {value}"),
            Command::Position { fen, moves } => {
                match fen {
                    Some(fen) => write!(f, "position fen {fen}")?,
                    None => f.write_str("position startpos")?,
                }
                write_list(f, "moves", moves)
            }
            Command::Moves(moves) => write!(f, "moves {}", moves.join(" ")),
            Command::Go(go) => go.fmt(f),
            Command::Perft(depth) => write!(f, "go perft {depth}"),
            Command::Query(query) => write!(f, "query {}", query.name()),
            Command::PonderHit => f.write_str("ponderhit"),
            Command::Stop => f.write_str("stop"),
            Command::Quit => f.write_str("quit"),
            Command::Diagram => f.write_str("d"),
            Command::Help => f.write_str("help"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<Command, Refusal> {
        Command::parse(line).unwrap()
    }

    #[test]
    fn loose_spellings_are_written_back_plainly() {
        for (loose, plain) in [
            ("position fen startpos moves a1 moves b1", "position startpos moves a1 b1"),
            (" Position\tFEN 3/3/3 x 0 1 moves", "position fen 3/3/3 x 0 1"),
            ("setoption value 4 name Move Overhead", "setoption name Move Overhead value 4"),
            ("setoption name Clear Hash", "setoption name Clear Hash"),
            ("setoption name Book value my  name", "setoption name Book value my  name"),
            ("go searchmoves a1 b2 DEPTH 3", "go depth 3 searchmoves a1 b2"),
            ("go binc 2 wtime -5 btime 10", "go wtime 0 btime 10 binc 2"),
            ("go nodes 18446744073709551615", "go nodes 18446744073709551615"),
            ("go searchmoves a1 Ponder swap2", "go swap2 ponder searchmoves a1"),
            ("go perft 3 ", "go perft 3"),
            ("QUERY P1Turn", "query p1turn"),
        ] {
            assert_eq!(parse(loose).unwrap().to_string(), plain);
        }
    }

    #[test]
    fn a_refusal_knows_what_is_still_owed() {
        for (line, subject) in [
            ("position startpos a1", Subject::Position),
            ("go depth", Subject::Search),
            ("go depth -1", Subject::Search),
            ("go nodes 18446744073709551616", Subject::Search),
            ("go p1time -9223372036854775809", Subject::Search),
            ("go searchmoves", Subject::Search),
            ("go perft x", Subject::Other),
            ("query weather", Subject::Other),
            ("setoption Hash 3", Subject::Other),
        ] {
            assert_eq!(parse(line).unwrap_err().subject, subject, "{line}");
        }
    }
}
