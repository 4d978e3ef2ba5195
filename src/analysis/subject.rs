//! What the records of `analyse` and `solve` say about the position itself.

use serde::Serialize;

use super::output::Record;
use crate::base::{Outcome, excerpt};
use crate::rules::Game;
use crate::rules::position_file::PositionLine;

#[derive(Serialize)]
pub struct Subject {
    input: String,
    fen: String,
    /// Only for a finished game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<Outcome>,
}

impl Subject {
    /// The record for a line: what `answer` makes of its position, or why it has none.
    pub fn record<A>(
        line: PositionLine,
        answer: impl FnOnce(Subject, &Game) -> anyhow::Result<A>,
    ) -> anyhow::Result<Record<A>> {
        let PositionLine { number, text: input, game } = line;
        let game = match game {
            Ok(game) => game,
            Err(cause) => return Ok(Record::refused(number, Some(input), cause)),
        };
        let result = game.ending().map(|ending| ending.outcome);
        let subject = Subject { input, fen: game.setup().to_string(), result };
        Ok(Record::answered(number, answer(subject, &game)?))
    }

    /// The input, cut to fit a column of a table.
    pub fn label(&self) -> String {
        excerpt(&self.input.replace('\t', " "))
    }
}
