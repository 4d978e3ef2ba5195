//! The games of any file but a match's, held in memory.

use anyhow::Result;

use super::listing::{Damage, Summary};
use super::recorded::RecordedGame;
use crate::board::study::Study;
use crate::records::Listing;

/// A file that opens with this many faults is given up.
const MOST_FAULTS_AT_FIRST: usize = 1000;

#[derive(Default)]
pub struct ReadWhole {
    pub summaries: Vec<Summary>,
    pub damage: Damage,
    games: Vec<Held>,
}

struct Held {
    /// A [`Study`]. As JSON it takes a tenth of the room.
    json: Box<str>,
    fault: Option<String>,
    is_rule_assumed: bool,
}

impl ReadWhole {
    pub fn new(listings: impl Iterator<Item = Listing>) -> ReadWhole {
        let mut all = ReadWhole::default();
        for Listing { tree, fault, is_rule_assumed, .. } in listings {
            let fault = fault.map(|fault| fault.to_string());
            let Some(tree) = tree else {
                all.damage.note(fault.unwrap_or_default());
                if all.games.is_empty() && all.damage.count == MOST_FAULTS_AT_FIRST {
                    break;
                }
                continue;
            };
            let json = Study::of(&tree).json().into();
            all.games.push(Held { json, fault, is_rule_assumed });
            let (reason, is_forfeit) = match tree.details.manner.to_ascii_uppercase().chars().next()
            {
                Some('R') => ("resignation", false),
                Some('T') => ("time forfeit", true),
                Some('F') => ("forfeit", true),
                _ => ("", false),
            };
            let ([p1, p2], result) = (tree.details.players, tree.details.result);
            let (game, reason) = (tree.kind.to_string(), reason.to_owned());
            all.summaries.push(Summary { game, round: None, p1, p2, result, reason, is_forfeit });
        }
        all
    }

    pub fn game(&self, index: usize, summary: Summary) -> Result<RecordedGame> {
        let Held { json, fault, is_rule_assumed } = &self.games[index];
        let mut game = RecordedGame::new(summary, serde_json::from_str(json)?, fault.clone());
        game.is_rule_assumed = *is_rule_assumed;
        Ok(game)
    }
}
