//! A game's opening, and every move since.

use super::board::Opening;
use crate::base::excerpt;
use crate::protocol::ugi::NO_MOVE;
use crate::rules::Game;

/// In a generic game any word may be a move, up to this many bytes.
const LONGEST_MOVE: usize = 64;

#[derive(Clone)]
pub struct Line {
    pub moves: Vec<String>,
    /// None where only the engines know the rules.
    pub game: Option<Game>,
    /// The `position` command. It grows by a move, since it is sent at every ply.
    pub position: String,
}

impl Line {
    pub fn new(opening: &Opening) -> Line {
        let Opening { moves, game, .. } = opening.clone();
        Line { moves, game, position: opening.position().to_string() }
    }

    /// Plays what an engine answered, or says what the engine did wrong.
    pub fn play(&mut self, text: &str) -> Result<(), String> {
        let spelling = match &mut self.game {
            _ if text.is_empty() || text == NO_MOVE => return Err("gave no move".to_owned()),
            Some(game) => game
                .play_text(text)
                .map_err(|cause| format!("played {}: {cause}", excerpt(text)))?
                .to_string(),
            None if text.len() > LONGEST_MOVE || text.contains(char::is_control) => {
                return Err(format!("played {}, which is no move", excerpt(text)));
            }
            None => text.to_owned(),
        };
        self.position += if self.moves.is_empty() { " moves " } else { " " };
        self.position += &spelling;
        self.moves.push(spelling);
        Ok(())
    }

    /// The spelling of `text`, if the rules say that it is a move after which the game goes on.
    pub fn continuation(&self, text: &str) -> Option<String> {
        let mut game = self.game.clone()?;
        let mv = game.play_text(text).ok()?;
        game.ending().is_none().then(|| mv.to_string())
    }
}
