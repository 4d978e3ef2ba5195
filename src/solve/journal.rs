//! A long run's work on disk: a folder of files that are only ever appended to, one for each run.
//!
//! A line is a checksum and a record in JSON. One that was cut short or damaged is skipped, which
//! loses only its own work. Files are numbered so that each comes after all that its run has read.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::book::{Lemma, digest};
use super::certify::position_line;
use super::proof_table::Costly;
use super::{Book, ProofTable};
use crate::base::{Shard, excerpt, text};
use crate::rules::Game;

const FORMAT: u32 = 1;
const EXTENSION: &str = "journal";
/// Far above any lemma's text.
const LONGEST_LINE: usize = 64 << 20;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Record {
    Header {
        format: u32,
        game: String,
        position: String,
    },
    Result(Costly),
    Lemma(Lemma),
    /// A shard that has done its part, as `I/N`.
    Done(String),
}

impl Record {
    fn line(&self) -> String {
        let json = serde_json::to_string(self).expect("a record is plain data");
        format!("{:016x} {json}\n", digest(&[json.as_bytes()]))
    }

    fn parse(line: &str) -> Option<Record> {
        let (checksum, json) = line.split_once(' ')?;
        let is_whole = u64::from_str_radix(checksum, 16) == Ok(digest(&[json.as_bytes()]));
        is_whole.then(|| serde_json::from_str(json).ok())?
    }
}

pub struct Journal<'a> {
    folder: &'a Path,
    game: &'a Game,
    proofs: &'a ProofTable,
    book: &'a Book,
    /// This run's own, which is begun once the others are read.
    file: Option<(File, PathBuf)>,
    done: HashSet<Shard>,
}

impl<'a> Journal<'a> {
    /// Fills `proofs` and `book` with the earlier work on `game`.
    pub fn open(
        folder: &'a Path,
        game: &'a Game,
        proofs: &'a ProofTable,
        book: &'a Book,
    ) -> anyhow::Result<Journal<'a>> {
        let mut journal = Journal { folder, game, proofs, book, file: None, done: HashSet::new() };
        fs::create_dir_all(folder).with_context(|| cannot("make the folder", folder))?;
        journal.catch_up()?;
        proofs.take_notes();
        Ok(journal)
    }

    /// Writes what has been learned since the last call.
    pub fn save(&mut self) -> anyhow::Result<()> {
        let results = self.proofs.take_notes().into_iter().map(Record::Result);
        self.append(results.chain(self.book.take_notes().into_iter().map(Record::Lemma)))
    }

    /// Records that `shard` has done its part, and tells how many others have not.
    pub fn finish(&mut self, shard: Shard) -> anyhow::Result<u64> {
        self.save()?;
        self.append([Record::Done(shard.to_string())])?;
        self.catch_up()?;
        Ok(shard.count - self.done.iter().filter(|done| done.count == shard.count).count() as u64)
    }

    pub fn is_done(&self, shard: Shard) -> bool {
        self.done.contains(&shard)
    }

    /// Reads every file, and begins a new one after them.
    fn catch_up(&mut self) -> anyhow::Result<()> {
        let files = numbered_files(self.folder).with_context(|| cannot("read", self.folder))?;
        for (_, path) in &files {
            self.read(path).with_context(|| cannot("resume from", path))?;
        }
        let number = files.last().map_or(1, |(number, _)| number.saturating_add(1));
        // Runs on other machines may take the same number, and have the same process id.
        let unique = digest(&[format!("{:?}{}", SystemTime::now(), std::process::id()).as_bytes()]);
        let path = self.folder.join(format!("{number}-{unique:016x}.{EXTENSION}"));
        let file = File::create_new(&path).with_context(|| cannot("write", &path))?;
        self.file = Some((file, path));
        let (game, position) = (self.game.kind().to_string(), position_line(self.game));
        self.append([Record::Header { format: FORMAT, game, position }])
    }

    fn read(&mut self, path: &Path) -> anyhow::Result<()> {
        let mut is_ours = false;
        for line in text::lines(File::open(path)?).longest(LONGEST_LINE) {
            match Record::parse(&line?.text) {
                Some(Record::Header { format, game, position }) => {
                    ensure!(format == FORMAT, "its format {format} is of a later release");
                    is_ours = game == self.game.kind().to_string()
                        && position == position_line(self.game);
                    ensure!(
                        is_ours,
                        "it is about another position: {game}, {}",
                        excerpt(&position)
                    );
                }
                Some(Record::Result(result)) if is_ours => self.proofs.restore(result),
                Some(Record::Lemma(lemma)) if is_ours => self.book.restore(lemma),
                Some(Record::Done(shard)) if is_ours => self.done.extend(shard.parse::<Shard>()),
                _ => {}
            }
        }
        Ok(())
    }

    fn append(&mut self, records: impl IntoIterator<Item = Record>) -> anyhow::Result<()> {
        let lines: String = records.into_iter().map(|record| record.line()).collect();
        let Some((file, path)) = self.file.as_mut().filter(|_| !lines.is_empty()) else {
            return Ok(());
        };
        let written = file.write_all(lines.as_bytes()).and_then(|()| file.sync_data());
        written.with_context(|| cannot("write", path))
    }
}

fn cannot(verb: &str, path: &Path) -> String {
    format!("cannot {verb} {}", path.display())
}

/// The folder's journals, in order.
fn numbered_files(folder: &Path) -> io::Result<Vec<(u64, PathBuf)>> {
    let number = |path: &Path| {
        let name = path.file_stem().filter(|_| path.extension() == Some(EXTENSION.as_ref()))?;
        name.to_str()?.split('-').next()?.parse().ok()
    };
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        files.extend(number(&path).map(|number| (number, path)));
    }
    files.sort();
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::GameKind;
    use crate::solve::Memo;

    #[test]
    fn a_file_cut_anywhere_keeps_its_whole_lines() {
        let (folder, game) = (tempfile::tempdir().unwrap(), GameKind::default().new_game());
        let (proofs, book) = (ProofTable::new(0), Book::default());
        let mut journal = Journal::open(folder.path(), &game, &proofs, &book).unwrap();
        proofs.store(5, Memo(u128::MAX, [1, 2, 3]), 1 << 20);
        book.add(9, 3, 1, "win a1\n".to_owned()).unwrap();
        journal.save().unwrap();
        let bytes = fs::read(&numbered_files(folder.path()).unwrap()[0].1).unwrap();
        for length in (0..=bytes.len()).rev().step_by(13) {
            let folder = tempfile::tempdir().unwrap();
            fs::write(folder.path().join("1-0.journal"), &bytes[..length]).unwrap();
            let (proofs, book) = (ProofTable::new(0), Book::default());
            Journal::open(folder.path(), &game, &proofs, &book).unwrap();
            let whole = bytes.iter().take(length + 1).filter(|&&byte| byte == b'\n').count();
            assert_eq!(proofs.probe(5), (whole >= 2).then_some(Memo(u128::MAX, [1, 2, 3])));
            assert_eq!(book.find(9, 3).is_some(), whole == 3);
        }
    }
}
