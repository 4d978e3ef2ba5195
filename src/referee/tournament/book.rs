//! An opening file, checked in full before any game and held compactly.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};

use crate::base::Random;
use crate::base::text;
use crate::referee::files::{Hashing, cannot_read};
use crate::referee::play::Board;

const MOST_BYTES: usize = 48 << 20;
const MOST_OPENINGS: usize = 2_000_000;

pub struct Book {
    pub path: PathBuf,
    /// The SHA-256 of the file.
    pub hash: String,
    text: String,
    entries: Vec<Entry>,
}

struct Entry {
    line: u32,
    /// Where the position stands in the book's text.
    span: Range<u32>,
}

impl Book {
    /// Reads a position file, every line of which must be an unfinished game on every board.
    pub fn read(path: &Path, boards: &[Board]) -> anyhow::Result<Book> {
        Book::of(File::open(path).with_context(|| cannot_read(path))?, path, boards)
    }

    /// As [`Book::read`], where `path` only names the text in messages.
    pub fn of(input: impl Read, path: &Path, boards: &[Board]) -> anyhow::Result<Book> {
        let mut file = Hashing::new(input);
        let (hash, text, entries) = Default::default();
        let mut book = Book { path: path.to_owned(), hash, text, entries };
        for line in text::lines(&mut file) {
            let line = line.with_context(|| cannot_read(path))?;
            let (position, comment) = line.text.split_once('#').unwrap_or((&line.text, ""));
            let position = position.trim_matches(|c: char| c.is_whitespace() || c == '"');
            let place = || format!("{}, line {}", path.display(), line.number);
            ensure!(!line.is_cut || !comment.is_empty(), "{}: it is over 1 MiB long", place());
            if !position.is_empty() {
                book.add(position, line.number, boards).with_context(place)?;
            }
        }
        ensure!(!book.entries.is_empty(), "{} holds no opening", path.display());
        Ok(Book { hash: file.finish(), ..book })
    }

    fn add(&mut self, position: &str, line: usize, boards: &[Board]) -> anyhow::Result<()> {
        for board in boards {
            board.opening(position).map_err(|cause| anyhow!("in {board}, {cause}"))?;
        }
        let (start, end) = (self.text.len(), self.text.len() + position.len());
        ensure!(
            end <= MOST_BYTES && self.entries.len() < MOST_OPENINGS,
            "a book holds at most {MOST_OPENINGS} openings and {} MiB",
            MOST_BYTES >> 20
        );
        self.text.push_str(position);
        self.entries.push(Entry { line: line as u32, span: start as u32..end as u32 });
        Ok(())
    }

    /// The line number and text of each opening.
    pub fn lines(&self) -> impl Iterator<Item = (u32, &str)> {
        (0..self.entries.len() as u128).map(|index| self.get(index))
    }

    pub fn shuffle(&mut self, seed: u64) {
        Random::new(seed).shuffle(&mut self.entries);
    }

    /// The line number and text of an opening. The book starts again after its last.
    pub fn get(&self, index: u128) -> (u32, &str) {
        let Entry { line, span } = &self.entries[(index % self.entries.len() as u128) as usize];
        (*line, &self.text[span.start as usize..span.end as usize])
    }
}
