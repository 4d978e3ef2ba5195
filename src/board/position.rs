//! What the page is told about a position, so that it needs no rules of its own.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::catalogue::{choice_of, title};
use crate::base::Outcome;
use crate::games::GameKind;
use crate::rules::Game;
use crate::rules::position_file::PositionFile;

/// The least side of a board on which Swap2 is offered.
const SWAP2_SIDE: u8 = 9;

/// One line of a game.
#[derive(Debug, Deserialize, Serialize)]
pub struct Line {
    pub game: String,
    /// The starting position, unless it is the usual one.
    pub fen: Option<String>,
    #[serde(default)]
    pub moves: Vec<String>,
}

impl Line {
    /// Writes a game in the notation's one output form.
    pub fn of(game: &Game) -> Line {
        let (kind, start) = (game.kind(), game.start().setup());
        Line {
            game: kind.to_string(),
            fen: (start != kind.new_game().setup()).then(|| start.to_string()),
            moves: names(game.moves()),
        }
    }

    /// Reads pasted text as a line of a position file.
    pub fn parse(game: &str, text: &str) -> Result<Line> {
        let kind: GameKind = game.parse()?;
        let line = PositionFile::new(text.as_bytes(), kind.new_game()).next();
        let game = line.context("there is no FEN or move list in the text")??.game?;
        Ok(Line::of(&game))
    }

    /// The game before its first move.
    pub fn start(&self) -> Result<Game> {
        let usual = self.game.parse::<GameKind>()?.new_game();
        Ok(match &self.fen {
            Some(fen) => usual.with_fen(fen)?,
            None => usual,
        })
    }

    pub fn play(&self) -> Result<Game> {
        let mut game = self.start()?;
        game.play_all(&self.moves)?;
        Ok(game)
    }
}

#[derive(Debug, Serialize)]
pub struct Position {
    game: String,
    family: &'static str,
    summary: &'static str,
    rows: u8,
    columns: u8,
    line_length: Option<u8>,
    fen: String,
    first_mover: String,
    mover: String,
    pieces: BTreeMap<String, char>,
    legal: Vec<String>,
    ending: Option<Ending>,
    /// The foul that each forbidden point would be.
    fouls: BTreeMap<String, String>,
    title: String,
    /// The name of the game's entry in the catalogue.
    choice: &'static str,
    takes_swap2: bool,
}

#[derive(Debug, Serialize)]
struct Ending {
    winner: Option<String>,
    reason: String,
    squares: Vec<String>,
}

impl Position {
    pub fn of(game: &Game) -> Position {
        let (kind, setup) = (game.kind(), game.setup());
        let shorter_side = setup.size().rows.min(setup.size().columns);
        let ending = game.ending().map(|ending| Ending {
            winner: match ending.outcome {
                Outcome::Win(side) => Some(side.to_string()),
                Outcome::Draw => None,
            },
            reason: ending.reason.to_string(),
            squares: names(&game.position().winning_squares()),
        });
        Position {
            game: kind.to_string(),
            family: kind.family(),
            summary: kind.summary(),
            rows: setup.size().rows,
            columns: setup.size().columns,
            line_length: kind.line_length(),
            fen: setup.to_string(),
            first_mover: game.start().setup().side_to_move.to_string(),
            mover: game.side_to_move().to_string(),
            pieces: setup.pieces().map(|(at, piece)| (at.to_string(), piece.letter())).collect(),
            legal: names(&game.legal_moves()),
            ending,
            fouls: game
                .fouls()
                .iter()
                .map(|(at, foul)| (at.to_string(), foul.to_string()))
                .collect(),
            title: title(kind),
            choice: choice_of(kind).name,
            takes_swap2: kind.line_length() == Some(5) && shorter_side >= SWAP2_SIDE,
        }
    }
}

pub fn names(items: &[impl ToString]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}
