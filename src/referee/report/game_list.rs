//! One engine's games, a line each, and what it did wrong in those that it forfeited.

use std::fmt;

use serde::Serialize;

use crate::base::{Outcome, Side};
use crate::records::{GameRecord, Termination};
use crate::referee::console::counted;

const MOST_GAMES: usize = 10_000;
/// Forfeits have room of their own, since they are what an entrant must mend.
const MOST_FORFEITS: usize = 1000;

#[derive(Default, Serialize)]
pub struct GameList {
    played: Vec<Line>,
    forfeited: Vec<Line>,
    /// The games that `played` had no room for.
    unlisted: u64,
}

#[derive(Clone, Serialize)]
struct Line {
    id: String,
    game: String,
    round: u64,
    side: &'static str,
    opponent: String,
    outcome: &'static str,
    termination: Termination,
    reason: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stderr: Vec<String>,
}

impl GameList {
    /// `side` is the engine's.
    pub fn add(&mut self, game: &GameRecord, side: Side) {
        let line = Line {
            id: game.id.clone(),
            game: game.game.clone(),
            round: game.round,
            side: ["p1", "p2"][side],
            opponent: game.player(!side).to_owned(),
            outcome: match game.result {
                Outcome::Win(winner) if winner == side => "win",
                Outcome::Win(_) => "loss",
                Outcome::Draw => "draw",
            },
            termination: game.termination,
            reason: game.reason.clone(),
            stderr: Vec::new(),
        };
        let is_forfeit = game.termination.is_forfeit() && game.result == Outcome::Win(!side);
        if is_forfeit && self.forfeited.len() < MOST_FORFEITS {
            self.forfeited.push(Line { stderr: game.stderr.clone(), ..line.clone() });
        }
        if self.played.len() < MOST_GAMES {
            self.played.push(line);
        } else {
            self.unlisted += 1;
        }
    }
}

impl fmt::Display for GameList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (title, lines) in [("Forfeits", &self.forfeited), ("Games", &self.played)] {
            if !lines.is_empty() {
                write!(f, "\n\n{title}")?;
            }
            for Line { game, round, side, opponent, outcome, reason, stderr, .. } in lines {
                write!(f, "\n{game}, round {round}, as {side} against {opponent}: ")?;
                write!(f, "{outcome} ({reason})")?;
                stderr
                    .iter()
                    .try_for_each(|line| write!(f, "\n    {}", line.replace('\t', "  ")))?;
            }
        }
        if self.unlisted > 0 {
            write!(f, "\nand {}", counted(self.unlisted, "more game"))?;
        }
        Ok(())
    }
}
