//! How a search is shown: in messages, and on Yixin-Board's own board.

use super::board::cells_of;
use crate::base::{Score, Size};
use crate::engine::{join, line_info};
use crate::protocol::gomocup::yixin::{self, Notice};
use crate::protocol::gomocup::{Cell, Reply};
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
    /// The line in UGI's words, but with cells for moves.
    pub fn show(&self, line: &Line, progress: &Progress) -> String {
        let cells = cells_of(&line.moves, self.size);
        let info = line_info(line, progress, Dialect::Ugi, self.shows_odds);
        if self.detail != 0 {
            return self.draw(line, cells, info);
        }
        message(Info { pv: cells.iter().map(Cell::to_string).collect(), ..info })
    }

    /// What Yixin-Board draws, then a line that is short enough for its log.
    fn draw(
        &self,
        &Line { rank, depth, score, .. }: &Line,
        cells: Vec<Cell>,
        info: Info,
    ) -> String {
        let pv: Vec<_> = cells.iter().map(|&cell| yixin::label(cell, self.size.columns)).collect();
        let (cell, marks) = (cells[0], self.detail & MARKS != 0);
        let is_lost = matches!(score, Score::Mate(..0));
        let notices = [
            (marks && rank == 1).then(|| Notice::Best { cell, score, line: pv.join(" ") }),
            (marks && is_lost).then_some(Notice::Loses(cell)),
            (self.detail & VALUES != 0).then_some(Notice::Line {
                rank,
                lines: self.lines,
                depth,
                score,
                cells,
            }),
        ];
        let Info { depth, multi_pv, score, wdl, nodes, .. } = info;
        let brief = Info { depth, multi_pv, score, wdl, nodes, pv, ..Info::default() };
        // Among the defences, hundreds of lost moves would bury the few that hold.
        let logged = (rank == 1 || !is_lost || !marks).then(|| message(brief));
        join(notices.iter().flatten().map(Notice::to_string).chain(logged), "\n")
    }
}

fn message(info: Info) -> String {
    Reply::Message(info.to_string().trim_start_matches("info ").to_owned()).to_string()
}
