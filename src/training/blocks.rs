//! Self-play files in small blocks, so that any amount of games can be read in a shuffled order.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::record::Record;

/// Some tens of games.
const BLOCK_BYTES: u64 = 1 << 15;

/// The games whose lines begin in one stretch of a file.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    path: &'a Path,
    start: u64,
}

impl<'a> Block<'a> {
    pub fn all_of(files: &'a [PathBuf]) -> anyhow::Result<Vec<Block<'a>>> {
        let mut blocks = Vec::new();
        for path in files {
            let file =
                fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?;
            let starts = (0..file.len()).step_by(BLOCK_BYTES as usize);
            blocks.extend(starts.map(|start| Block { path, start }));
        }
        Ok(blocks)
    }

    /// Leaves out a half-written last line.
    pub fn for_each_game(
        self,
        mut visit: impl FnMut(Record) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let name = self.path.display();
        let mut file =
            BufReader::new(File::open(self.path).with_context(|| format!("cannot read {name}"))?);
        let mut offset = file.seek(SeekFrom::Start(self.start.saturating_sub(1)))?;
        if self.start > 0 {
            offset += file.skip_until(b'\n')? as u64;
        }
        let mut line = Vec::new();
        while offset < self.start + BLOCK_BYTES {
            line.clear();
            file.read_until(b'\n', &mut line).with_context(|| format!("cannot read {name}"))?;
            if !line.ends_with(b"\n") {
                break;
            }
            let visited = Record::parse(&line).and_then(&mut visit);
            visited.with_context(|| format!("{name}, the game at byte {offset}"))?;
            offset += line.len() as u64;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::record::{self, FORMAT};
    use super::*;

    #[test]
    fn the_blocks_hold_each_whole_game_once() {
        let (folder, mut bytes) = (tempfile::tempdir().unwrap(), Vec::new());
        for round in 0..300 {
            let (game, opening) = (" ".repeat(round as usize * round as usize / 2), Vec::new());
            let record =
                Record { format: FORMAT, game, seed: 0, round, opening, turns: Vec::new() };
            record::append(&mut bytes, &record).unwrap();
        }
        let files = [folder.path().join("games")];
        fs::write(&files[0], &bytes[..bytes.len() - 1]).unwrap();
        let mut rounds = Vec::new();
        for block in Block::all_of(&files).unwrap() {
            let note = |record: Record| {
                rounds.push(record.round);
                Ok(())
            };
            block.for_each_game(note).unwrap();
        }
        assert!(rounds.into_iter().eq(0..299));
    }
}
