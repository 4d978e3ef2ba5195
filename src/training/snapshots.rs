//! Writes the positions that `scripts/training/teach.py` and `distil.py` learn from.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use anyhow::{Context, ensure};

use super::blocks::Block;
use super::network_file::rule_of;
use super::record::Record;
use super::samples::write_numbers;
use super::selfplay::ROOT_SHORTFALL;
use super::targets::Horizon;
use crate::base::{Move, Random};
use crate::games::learning::{Factors, Lesson};
use crate::games::{GameKind, Rule, Snapshot, Solo, Viewpoint, WatchedPlayer, features, playable};
use crate::rules::Game;
use crate::search::{Limits, Table};

const MAGIC: &[u8; 8] = b"PLYLSNAP";
const VERSION: u16 = 1;
const NO_CELL: u16 = u16::MAX;
const SEARCH_NODES: u64 = 3000;

#[derive(clap::Args)]
pub struct Snapshots {
    /// Self-play files
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// A freestyle board. Games of any other are left out
    #[arg(long, default_value = "gomoku")]
    game: GameKind,
    /// Search one in N of the games' positions, and write some that it evaluates instead
    #[arg(long, value_name = "N")]
    search_every: Option<NonZero<usize>>,
    /// Chooses the positions to search
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    horizon: Horizon,
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

struct Writer {
    file: BufWriter<File>,
    solo: Solo,
    paths: Receiver<Vec<usize>>,
    random: Random,
    count: u64,
}

impl Snapshots {
    pub fn run(&self) -> anyhow::Result<()> {
        ensure!(rule_of(&self.game)? == Rule::Freestyle, "snapshots are of freestyle only");
        let blocks = Block::all_of(&self.files)?;
        let cannot_write = || format!("cannot write {}", self.out.display());
        let mut writer = self.writer(File::create(&self.out).with_context(cannot_write)?)?;
        for block in blocks {
            block.for_each_game(|record| self.add_game(&record, &mut writer))?;
        }
        writer.file.flush().with_context(cannot_write)?;
        println!("{} positions", writer.count);
        Ok(())
    }

    fn writer(&self, file: File) -> anyhow::Result<Writer> {
        let (mut file, size) = (BufWriter::new(file), self.game.size());
        file.write_all(MAGIC)?;
        write_numbers(&mut file, &[VERSION, size.columns.into(), size.rows.into()])?;
        for (facts, factors) in features::line_facts().zip(Factors::new().of_line) {
            write_numbers(&mut file, &facts)?;
            write_numbers(&mut file, &factors.map(|factor| factor as u16))?;
        }
        let (sender, paths) = mpsc::channel();
        let mut solo = Solo::new(playable(&self.game), None, Table::new(1)?)?;
        (solo.player, solo.style.root_shortfall) =
            (Arc::new(WatchedPlayer(sender)), ROOT_SHORTFALL);
        Ok(Writer { file, solo, paths, random: Random::new(self.seed), count: 0 })
    }

    fn add_game(&self, record: &Record, writer: &mut Writer) -> anyhow::Result<()> {
        let (rule, mut game) = record.start()?;
        if rule != Rule::Freestyle || game.position().setup().size() != self.game.size() {
            return Ok(());
        }
        for lesson in self.horizon.lessons(&record.turns)? {
            match self.search_every {
                None => writer.add_turn(&game, &lesson)?,
                Some(every) if writer.random.below(every.get()) == 0 => writer.add_search(&game)?,
                Some(_) => {}
            }
            game.play(lesson.played)?;
        }
        Ok(())
    }
}

impl Writer {
    fn add_turn(&mut self, game: &Game, lesson: &Lesson) -> io::Result<()> {
        let snapshot = Viewpoint::new(game.position()).after(&[]);
        let (Some(snapshot), Move::Place(best)) = (snapshot, lesson.best) else { return Ok(()) };
        let best = game.position().setup().size().index(best) as u16;
        let points = (lesson.points * f32::from(u16::MAX)).round() as u16;
        self.add(snapshot, [best, points], lesson.ends_drawn)
    }

    fn add_search(&mut self, game: &Game) -> io::Result<()> {
        self.solo.table.clear();
        self.solo.search(game, &Limits { nodes: Some(SEARCH_NODES), ..Limits::default() });
        let mut viewpoint = Viewpoint::new(game.position());
        while let Ok(path) = self.paths.try_recv() {
            if let Some(snapshot) = viewpoint.after(&path) {
                self.add(snapshot, [NO_CELL, 0], false)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, snapshot: Snapshot, targets: [u16; 2], ends_drawn: bool) -> io::Result<()> {
        let Snapshot { cells, threats: [own, other], wins_by_fours } = snapshot;
        write_numbers(&mut self.file, &targets)?;
        self.file.write_all(&[own, other, wins_by_fours.into(), ends_drawn.into()])?;
        self.count += 1;
        self.file.write_all(&cells)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::super::tests::run;
    use super::*;

    /// The best cell of each position on a board of 9 x 9.
    fn best_cells(file: &[u8]) -> Vec<u16> {
        let header = MAGIC.len() + 2 * (3 + 14 * features::line_facts().count());
        let (positions, rest) = file[header..].as_chunks::<{ 8 + 81usize.div_ceil(4) }>();
        assert!(file.starts_with(MAGIC) && rest.is_empty());
        positions.iter().map(|position| u16::from_le_bytes([position[0], position[1]])).collect()
    }

    #[test]
    fn played_positions_have_a_best_move_and_searched_ones_have_none() {
        let folder = tempfile::tempdir().unwrap();
        let written = |flags: &str| {
            run(folder.path(), &format!("snapshots @games --out @out --game {flags}"))
                .map(|()| best_cells(&fs::read(folder.path().join("out")).unwrap()))
        };
        run(folder.path(), "selfplay --game mnk:9,9,5 --rounds 2 --nodes 50 --out @games").unwrap();
        let played = written("mnk:9,9,5").unwrap();
        assert!(played.len() > 10 && played.iter().all(|&best| best < 81));
        let searched = written("mnk:9,9,5 --search-every 8").unwrap();
        assert!(searched.len() > played.len() && searched.iter().all(|&best| best == NO_CELL));
        assert!(written("gomoku").unwrap().is_empty());
        assert!(written("renju").unwrap_err().to_string().contains("freestyle only"));
    }
}
