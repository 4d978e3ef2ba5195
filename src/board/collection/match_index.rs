//! Where each game of a match file lies. Only summaries are held, so a long match costs little.

use std::io::{BufRead, Read, SeekFrom};

use anyhow::{Context, Result};

use super::listing::{Damage, Summary};
use super::origin::{Input, Origin};
use super::recorded::RecordedGame;
use crate::records::{Bookmark, Entry, GameRecord, MatchReader};

/// Finding a game parses about this many bytes.
const BLOCK: u64 = 256 << 10;
/// This many bytes before the bookmark tell a file that has grown from one that was replaced.
const TAIL: u64 = 1024;

#[derive(Default)]
pub struct MatchIndex {
    pub summaries: Vec<Summary>,
    pub has_header: bool,
    /// For each game: its block, and the games before it there.
    places: Vec<(Bookmark, usize)>,
    damage: Damage,
    /// The number of a last line that is cut short.
    torn_line: Option<u64>,
    /// Whether a fault has hidden the rest of the file.
    is_broken_off: bool,
    /// Where the reading ended, and the bytes before that. None if it cannot go on from there.
    resumption: Option<(Bookmark, Vec<u8>)>,
}

impl MatchIndex {
    pub fn damage(&self) -> Damage {
        let mut damage = self.damage.clone();
        self.torn_line.inspect(|line| damage.note(format!("line {line} is cut short")));
        damage
    }

    /// Takes in what has been added to the file, or all of a file that is another.
    pub fn read_on(&mut self, origin: &Origin) -> Result<()> {
        let input = &mut *origin.open()?;
        let mut start = match self.resumption.take() {
            Some((end, known)) if tail(input, end)? == known => end,
            _ => self.clear(),
        };
        loop {
            input.seek(SeekFrom::Start(start.offset))?;
            let mut block = Vec::new();
            input.take(BLOCK).read_to_end(&mut block)?;
            input.take(64 * BLOCK).read_until(b'\n', &mut block)?;
            let is_last = input.fill_buf()?.is_empty();
            let Some(end) = self.read_block(&block[..], start) else {
                // UTF-16 has no bookmarks, so all of it is one block.
                input.rewind()?;
                let start = self.clear();
                self.read_block(input, start);
                return Ok(());
            };
            if is_last || end == start || self.is_broken_off {
                self.resumption = (!self.is_broken_off).then_some((end, tail(input, end)?));
                return Ok(());
            }
            start = end;
        }
    }

    pub fn game(&self, origin: &Origin, index: usize, summary: Summary) -> Result<RecordedGame> {
        let (block, before) = self.places[index];
        let mut input = origin.open()?;
        input.seek(SeekFrom::Start(block.offset))?;
        let mut records = MatchReader::resume(input, block).filter_map(|entry| match entry {
            Ok(Entry::Game(record)) => Some(record),
            _ => None,
        });
        RecordedGame::of_record(summary, records.nth(before).context("the file has changed")?)
    }

    fn clear(&mut self) -> Bookmark {
        *self = MatchIndex::default();
        Bookmark::default()
    }

    fn read_block(&mut self, block: impl BufRead, start: Bookmark) -> Option<Bookmark> {
        let (mut reader, earlier) = (MatchReader::resume(block, start), self.places.len());
        for entry in &mut reader {
            match entry {
                Ok(Entry::Header(_)) => self.has_header = true,
                Ok(Entry::Game(record)) => {
                    self.places.push((start, self.places.len() - earlier));
                    self.summaries.push(summarise(record));
                }
                Err(error) => {
                    self.is_broken_off = !error.is_one_line();
                    self.damage.note(error);
                }
            }
        }
        self.torn_line = reader.torn_at().map(|_| reader.line());
        reader.bookmark()
    }
}

fn tail(input: &mut dyn Input, end: Bookmark) -> Result<Vec<u8>> {
    let from = input.seek(SeekFrom::Start(end.offset.saturating_sub(TAIL)))?;
    let mut bytes = Vec::new();
    input.take(end.offset - from).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn summarise(record: GameRecord) -> Summary {
    let GameRecord { game, round, p1, p2, result, reason, termination, .. } = record;
    let reason = if reason.is_empty() { termination.to_string() } else { reason };
    let is_forfeit = termination.is_forfeit();
    Summary { game, round: Some(round), p1, p2, result: Some(result), reason, is_forfeit }
}
