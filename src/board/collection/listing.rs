//! A page of a collection's games, filtered by player and result.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::base::{Outcome, Side};

/// The most games in one list.
const LONGEST_PAGE: usize = 1000;

#[derive(Clone, Serialize)]
pub struct Summary {
    #[serde(skip)]
    pub game: String,
    /// Only a match has rounds that are numbers.
    pub round: Option<u64>,
    pub p1: String,
    pub p2: String,
    pub result: Option<Outcome>,
    pub reason: String,
    pub is_forfeit: bool,
}

#[derive(Default, Deserialize)]
pub struct Query {
    first: usize,
    count: usize,
    player: Option<String>,
    result: Option<Fate>,
}

/// `Won` and `Lost` are said of the query's player.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Fate {
    P1Win,
    P2Win,
    Draw,
    Forfeit,
    Won,
    Lost,
}

impl Query {
    fn admits(&self, game: &Summary) -> bool {
        let plays =
            |side: Side| self.player.as_ref().is_none_or(|name| name == [&game.p1, &game.p2][side]);
        let has_won = |side| game.result == Some(Outcome::Win(side));
        Side::BOTH.into_iter().filter(|&side| plays(side)).any(|side| match self.result {
            None => true,
            Some(Fate::P1Win) => has_won(Side::X),
            Some(Fate::P2Win) => has_won(Side::O),
            Some(Fate::Draw) => game.result == Some(Outcome::Draw),
            Some(Fate::Forfeit) => game.is_forfeit,
            Some(Fate::Won) => has_won(side),
            Some(Fate::Lost) => has_won(!side),
        })
    }
}

#[derive(Serialize)]
struct ListedGame {
    /// Its place in the file.
    index: usize,
    game: String,
    #[serde(flatten)]
    summary: Summary,
}

#[derive(Serialize)]
pub struct GameList {
    /// The games that the query admits.
    total: usize,
    games: Vec<ListedGame>,
    /// What was left out because it is damaged.
    pub warning: Option<String>,
    unfiltered: usize,
    players: BTreeSet<String>,
    is_match: bool,
}

impl GameList {
    pub fn new(
        all: &[Summary],
        query: &Query,
        warning: Option<String>,
        is_match: bool,
    ) -> GameList {
        let admitted = || all.iter().enumerate().filter(|(_, game)| query.admits(game));
        let listed = |(index, game): (usize, &Summary)| ListedGame {
            index,
            game: game.game.clone(),
            summary: game.clone(),
        };
        let page = admitted().skip(query.first).take(query.count.min(LONGEST_PAGE));
        let names: BTreeSet<&String> = all.iter().flat_map(|game| [&game.p1, &game.p2]).collect();
        GameList {
            total: admitted().count(),
            games: page.map(listed).collect(),
            warning,
            unfiltered: all.len(),
            players: names.into_iter().filter(|name| !name.is_empty()).cloned().collect(),
            is_match,
        }
    }
}

/// The parts of a file that could not be read.
#[derive(Clone, Default)]
pub struct Damage {
    pub first: Option<String>,
    pub count: usize,
}

impl Damage {
    pub fn note(&mut self, fault: impl ToString) {
        self.first.get_or_insert_with(|| fault.to_string());
        self.count += 1;
    }

    pub fn warning(&self, file: &str, is_match: bool) -> Option<String> {
        let part = if is_match { "line" } else { "game" };
        let left_out = match self.count {
            1 => format!("That {part} is"),
            count => format!("{count} {part}s are"),
        };
        Some(format!("{file} is damaged: {}. {left_out} left out.", self.first.as_ref()?))
    }
}
