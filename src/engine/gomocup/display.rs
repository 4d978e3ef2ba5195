//! How a search is shown: in messages, and on Yixin-Board's own board.

use super::board::cells_of;
use crate::base::{Score, Size};
use crate::engine::{join, line_info};
use crate::protocol::gomocup::Reply;
use crate::protocol::gomocup::yixin::{self, Notice};
use crate::protocol::ugi::{Dialect, Info};
use crate::search::{Line, Progress};

// The bits of `INFO show_detail`.
const MARKS: i64 = 1;
const VALUES: i64 = 2;

#[derive(Clone, Copy)]
pub struct Display {
    pub size: Size,
    /// `INFO show_detail`.
    pub detail: i64,
    /// How many lines each depth has.
    pub lines: usize,
    pub shows_odds: bool,
}

impl Display {
    /// What is drawn, then the line in UGI's words. Its moves are cells, or the GUI's labels.
    pub fn show(&self, line: &Line, progress: &Progress) -> String {
        let Line { rank, depth, score, .. } = *line;
        let cells = cells_of(&line.moves, self.size);
        let name = |&cell| match self.detail {
            0 => format!("{cell}"),
            _ => yixin::label(cell, self.size.columns),
        };
        let pv: Vec<_> = cells.iter().map(name).collect();
        let (cell, marks) = (cells[0], self.detail & MARKS != 0);
        let notices = [
            (marks && rank == 1).then(|| Notice::Best { cell, score, line: pv.join(" ") }),
            (marks && matches!(score, Score::Mate(..0))).then_some(Notice::Loses(cell)),
            (self.detail & VALUES != 0).then_some(Notice::Line {
                rank,
                lines: self.lines,
                depth,
                score,
                cells,
            }),
        ];
        let info = Info { pv, ..line_info(line, progress, Dialect::Ugi, self.shows_odds) };
        let message = Reply::Message(info.to_string().trim_start_matches("info ").to_owned());
        let drawn = notices.iter().flatten().map(Notice::to_string);
        join(drawn.chain([message.to_string()]), "\n")
    }
}
