//! One game of a collection, as the page gets it.

use anyhow::Result;
use serde::Serialize;

use super::listing::Summary;
use crate::board::position::Line;
use crate::board::study::Study;
use crate::records::{GameRecord, GameTree, MoveInfo};

#[derive(Serialize)]
pub struct RecordedGame {
    #[serde(flatten)]
    summary: Summary,
    #[serde(flatten)]
    line: Line,
    study: Study,
    info: Vec<Option<MoveInfo>>,
    /// The scores of `info`, as the mover's win rates.
    win_rates: Vec<Option<f64>>,
    /// The last lines of an engine that forfeited.
    stderr: Vec<String>,
    /// Why the moves stop short of the record's.
    pub warning: Option<String>,
    pub is_rule_assumed: bool,
}

impl RecordedGame {
    pub fn new(summary: Summary, study: Study, warning: Option<String>) -> RecordedGame {
        let (line, info, win_rates, stderr) = (study.main_line(), vec![], vec![], vec![]);
        RecordedGame {
            summary,
            line,
            study,
            info,
            win_rates,
            stderr,
            warning,
            is_rule_assumed: false,
        }
    }

    /// A match's game, as far as its moves are legal.
    pub fn of_record(summary: Summary, mut record: GameRecord) -> Result<RecordedGame> {
        let fen = Some(record.fen.clone()).filter(|fen| fen != "startpos");
        let mut game = Line { game: record.game.clone(), fen, moves: Vec::new() }.start()?;
        let warning = game.play_all(&record.moves).err().map(|fault| fault.to_string());
        record.moves.truncate(game.moves().len());
        // The page draws these figures, which would otherwise become a comment on every move.
        let info = std::mem::take(&mut record.info);
        let win_rates = info.iter().map(|&info| Some(info?.score?.win_rate())).collect();
        let game = RecordedGame::new(summary, Study::of(&GameTree::of_record(&record)?), warning);
        Ok(RecordedGame { info, win_rates, stderr: record.stderr, ..game })
    }
}
