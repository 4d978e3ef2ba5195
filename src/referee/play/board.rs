//! What is played, and from where.

use std::fmt;
use std::str::FromStr;

use crate::base::Side;
use crate::games::{GameKind, GameNameError};
use crate::protocol::ugi::Command;
use crate::rules::Game;
use crate::rules::position_file::parse_position;

/// What `--game` names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Board {
    Known(GameKind),
    /// Any other UGI game. Only the engines know its rules.
    Generic,
}

#[derive(Clone, Debug)]
pub struct Opening {
    /// None for the starting position.
    pub fen: Option<String>,
    pub moves: Vec<String>,
    /// The game after those moves, where its rules are known.
    pub game: Option<Game>,
}

impl Board {
    /// The help on `--game`.
    pub fn help() -> String {
        format!("{}, or generic for any UGI game", crate::games::names_help())
    }

    pub fn kind(&self) -> Option<&GameKind> {
        match self {
            Board::Known(kind) => Some(kind),
            Board::Generic => None,
        }
    }

    /// Whether the two colours play by different rules.
    pub fn has_fouls(&self) -> bool {
        self.kind().and_then(GameKind::rule).is_some_and(|rule| rule.has_fouls(Side::X))
    }

    /// Whether stones are placed, and the six of Swap2 cannot end the game.
    pub fn suits_swap2(&self) -> bool {
        self.kind().is_some_and(|kind| kind.line_length() > Some(3) && kind.size().cells() > 6)
    }

    pub fn start(&self) -> Opening {
        Opening { fen: None, moves: Vec::new(), game: self.kind().map(GameKind::new_game) }
    }

    /// Reads a line of a position file.
    pub fn opening(&self, text: &str) -> Result<Opening, String> {
        let Board::Known(kind) = self else { return Ok(Opening::unjudged(text)) };
        let game = parse_position(text, &kind.new_game()).map_err(|error| error.to_string())?;
        match game.ending() {
            Some(ending) => Err(format!("the game is already over ({})", ending.reason)),
            None => Ok(Opening::of(game, kind)),
        }
    }
}

impl Opening {
    pub fn of(game: Game, kind: &GameKind) -> Opening {
        let start = game.start().setup();
        Opening {
            fen: (start != kind.new_game().setup()).then(|| start.to_string()),
            moves: game.moves().iter().map(ToString::to_string).collect(),
            game: Some(game),
        }
    }

    /// Splits a line into a FEN and moves, whatever game they are of.
    fn unjudged(text: &str) -> Opening {
        let words: Vec<&str> = text.split_whitespace().collect();
        let words = words.strip_prefix(&["position"]).unwrap_or(&words);
        let end = words.iter().position(|&word| word == "moves").unwrap_or(words.len());
        let (fen, moves) = match &words[..end] {
            ["startpos"] | ["fen", "startpos"] => (None, &words[end..]),
            ["fen", fen @ ..] => (Some(fen), &words[end..]),
            fen @ [first, ..] if first.contains('/') => (Some(fen), &words[end..]),
            _ => (None, words),
        };
        let moves = moves.iter().filter(|&&word| word != "moves").map(|&word| word.to_owned());
        Opening { fen: fen.map(|fen| fen.join(" ")), moves: moves.collect(), game: None }
    }

    pub fn position(&self) -> Command {
        Command::Position { fen: self.fen.clone(), moves: self.moves.clone() }
    }

    /// The position before the first move, as a record gives it.
    pub fn start_fen(&self) -> String {
        match &self.game {
            Some(game) => game.start().setup().to_string(),
            None => self.fen.as_deref().unwrap_or("startpos").to_owned(),
        }
    }
}

impl FromStr for Board {
    type Err = GameNameError;

    fn from_str(text: &str) -> Result<Board, GameNameError> {
        if text.trim().eq_ignore_ascii_case("generic") {
            return Ok(Board::Generic);
        }
        text.parse().map(Board::Known)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Board::Known(kind) => kind.fmt(f),
            Board::Generic => f.write_str("generic"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_generic_opening_is_split_without_rules() {
        for (line, fen, moves) in [
            ("startpos", "startpos", ""),
            ("position startpos moves g2 0000", "startpos", "g2 0000"),
            ("x5o/7/o5x x 0 1 moves g2", "x5o/7/o5x x 0 1", "g2"),
            ("fen 21 first", "21 first", ""),
            ("g2 a2", "startpos", "g2 a2"),
        ] {
            let opening = Board::Generic.opening(line).unwrap();
            assert_eq!((&*opening.start_fen(), &*opening.moves.join(" ")), (fen, moves));
        }
    }
}
