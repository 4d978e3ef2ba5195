//! The files that a report writes.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::html::Page;
use crate::records::{GameRecord, Header, pgn, sgf};
use crate::referee::console::{self, counted};
use crate::referee::files::{cannot_write, open_output};
use crate::referee::results::Standing;

#[rustfmt::skip]
const CSV_HEADING: [&str; 27] = [
    "game", "name", "games", "wins", "draws", "losses", "points", "elo", "elo_error",
    "time_forfeit", "illegal_move", "abandoned", "as_p1_wins", "as_p1_draws", "as_p1_losses",
    "as_p2_wins", "as_p2_draws", "as_p2_losses", "memory_forfeit", "rank", "group", "cpu_ms",
    "longest_move_ms", "peak_kib", "unplayed", "off_turn_cpu_ms", "time_ms",
];

#[derive(clap::Args)]
pub struct Exports {
    /// Write the standings as CSV
    #[arg(long, value_name = "F")]
    csv: Option<PathBuf>,
    /// Write a page with the standings, the crosstable, curves and replayable games
    #[arg(long, value_name = "F")]
    html: Option<PathBuf>,
    /// Write the games as PGN
    #[arg(long, value_name = "F")]
    pgn: Option<PathBuf>,
    /// Write the m,n,k-games as SGF
    #[arg(long, value_name = "F")]
    sgf: Option<PathBuf>,
}

impl Exports {
    pub fn paths(&self) -> Vec<&Path> {
        let paths = [&self.csv, &self.html, &self.pgn, &self.sgf];
        paths.into_iter().filter_map(Option::as_deref).collect()
    }

    pub(super) fn has_page(&self) -> bool {
        self.html.is_some()
    }

    pub fn write_summary(&self, page: &Page) -> anyhow::Result<()> {
        if let Some(path) = &self.csv {
            Sink::new(path).finish_with(&standings_csv(&page.summary.standings)?)?;
        }
        if let Some(path) = &self.html {
            Sink::new(path).finish_with(page.to_html().as_bytes())?;
        }
        Ok(())
    }
}

fn standings_csv(standings: &[Standing]) -> anyhow::Result<Vec<u8>> {
    // A spreadsheet would run a cell that starts like a formula.
    let as_text = |cell: &str| {
        format!(
            "{}{cell}",
            if cell.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" }
        )
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(CSV_HEADING)?;
    for row in standings {
        let Standing { score, forfeits, usage, .. } = row;
        let [score, as_p1, as_p2] =
            [score, &row.as_p1, &row.as_p2].map(|s| (s.wins, s.draws, s.losses));
        writer.serialize((
            (row.game.as_deref().map(as_text), as_text(&row.name), row.games),
            (score, row.points, row.elo, row.elo_error),
            (forfeits.time, forfeits.illegal, forfeits.abandoned),
            (as_p1, as_p2, forfeits.memory, row.rank, row.group),
            (usage.cpu_ms, usage.longest_move_ms, usage.peak_kib, row.unplayed),
            (usage.off_turn_cpu_ms, usage.time_ms),
        ))?;
    }
    Ok(writer.into_inner()?)
}

/// The exports that get each game as it is read.
pub(super) struct GameFiles<'a> {
    pgn: Option<Sink<'a>>,
    sgf: Option<Sink<'a>>,
    /// The games that SGF cannot hold.
    unfit: u64,
}

impl<'a> GameFiles<'a> {
    pub fn new(exports: &'a Exports) -> GameFiles<'a> {
        let [pgn, sgf] = [&exports.pgn, &exports.sgf].map(|path| path.as_deref().map(Sink::new));
        GameFiles { pgn, sgf, unfit: 0 }
    }

    pub fn write(&mut self, game: &GameRecord, header: &Header) -> anyhow::Result<()> {
        if let Some(sink) = &mut self.pgn {
            sink.write(pgn::write(game, &header.date).as_bytes())?;
        }
        if let Some(sink) = &mut self.sgf {
            match sgf::write(game) {
                Some(text) => sink.write(text.as_bytes())?,
                None => self.unfit += 1,
            }
        }
        Ok(())
    }

    /// False if SGF was asked for, and could hold none of the games.
    pub fn finish(self) -> anyhow::Result<bool> {
        let is_useless =
            self.unfit > 0 && self.sgf.as_ref().is_some_and(|sink| sink.file.is_none());
        if self.unfit > 0 {
            let (side, unfit) = (sgf::LONGEST_SIDE, counted(self.unfit, "game"));
            let message =
                format!("SGF holds only m,n,k-games up to {side}x{side}: {unfit} left out");
            if is_useless { console::error(message) } else { console::warn(message) }
        }
        for sink in self.pgn.into_iter().chain(self.sgf.filter(|_| !is_useless)) {
            sink.finish_with(b"")?;
        }
        Ok(!is_useless)
    }
}

/// Replaces its file only once there is something to write.
struct Sink<'a> {
    path: &'a Path,
    file: Option<BufWriter<File>>,
}

impl<'a> Sink<'a> {
    fn new(path: &'a Path) -> Sink<'a> {
        Sink { path, file: None }
    }

    fn write(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(BufWriter::with_capacity(1 << 16, open_output(self.path, false)?)),
        };
        file.write_all(bytes).with_context(|| cannot_write(self.path))
    }

    fn finish_with(mut self, bytes: &[u8]) -> anyhow::Result<()> {
        self.write(bytes)?;
        self.file.map_or(Ok(()), |mut file| file.flush()).with_context(|| cannot_write(self.path))
    }
}
