//! The games that a page can replay: as many as leave it quick to open.

use crate::pages;
use crate::records::GameRecord;

const GAME_BYTES: usize = 2 << 20;
/// Forfeits are what a reader looks for, so they have room of their own.
const FORFEIT_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Gallery {
    /// Each game's round, and its record in JSON.
    games: Vec<(u64, String)>,
    game_bytes: usize,
    forfeit_bytes: usize,
}

impl Gallery {
    pub fn offer(&mut self, game: &GameRecord) {
        let used = if self.game_bytes < GAME_BYTES {
            &mut self.game_bytes
        } else if game.termination.is_forfeit() && self.forfeit_bytes < FORFEIT_BYTES {
            &mut self.forfeit_bytes
        } else {
            return;
        };
        let json = pages::json(game);
        *used += json.len();
        self.games.push((game.round, json));
    }

    pub fn count(&self) -> u64 {
        self.games.len() as u64
    }

    /// A JSON array, in order of rounds, with nothing in it that HTML would read as markup.
    pub fn to_script(&self) -> String {
        let mut games: Vec<&(u64, String)> = self.games.iter().collect();
        games.sort_by_key(|(round, _)| round);
        let games: Vec<&str> = games.iter().map(|(_, json)| json.as_str()).collect();
        format!("[{}]", games.join(",\n"))
    }
}
