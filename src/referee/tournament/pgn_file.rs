//! The PGN file that grows beside a match file, and may hold other matches' games too.

use std::collections::HashSet;
use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::Output;
use crate::records::{GameRecord, pgn};
use crate::referee::files::{cannot_read, cannot_write, open_output};

const FIRST_TAG: &[u8] = b"[Event \"Plyline match\"]";
const ID_TAG: &[u8] = b"[GameId \"";
const RESULTS: [&[u8]; 3] = [b"1-0", b"0-1", b"1/2-1/2"];
const LONGEST_LINE: u64 = 1 << 16;

pub struct PgnFile {
    file: File,
    path: PathBuf,
}

impl PgnFile {
    /// Drops a last game that was only half written. Also returns the ids of the whole ones.
    pub fn open(output: &Output) -> anyhow::Result<(PgnFile, HashSet<Vec<u8>>)> {
        let file = open_output(&output.path, output.append)?;
        let (pgn, path) = (PgnFile { file, path: output.path.clone() }, &output.path);
        let contents = if path.is_file() { survey(path) } else { Ok(Contents::default()) };
        let Contents { ids, torn_at } = contents.with_context(|| cannot_read(path))?;
        if let Some(length) = torn_at {
            pgn.cut_back(length).with_context(|| cannot_write(path))?;
        }
        Ok((pgn, ids))
    }

    /// Writes all of the game or none of it.
    pub fn append(&mut self, game: &GameRecord, date: &str) -> anyhow::Result<()> {
        let length = self.file.metadata()?.len();
        let written = self.file.write_all(pgn::write(game, date).as_bytes());
        if written.is_err() && self.path.is_file() {
            // Should this fail too, the next run drops the half-written game.
            let _ = self.cut_back(length);
        }
        written.with_context(|| cannot_write(&self.path))
    }

    /// Windows lets no handle that appends shorten a file, so this takes another.
    fn cut_back(&self, length: u64) -> io::Result<()> {
        OpenOptions::new().write(true).open(&self.path)?.set_len(length)
    }
}

#[derive(Default)]
struct Contents {
    ids: HashSet<Vec<u8>>,
    /// Where a last game of ours starts that lacks its result, or the blank line after it.
    torn_at: Option<u64>,
}

/// Works on bytes, since the file is to be cut at one.
fn survey(path: &Path) -> io::Result<Contents> {
    let mut input = BufReader::new(File::open(path)?);
    let (mut contents, mut offset, mut line) = (Contents::default(), 0, Vec::new());
    let (mut id, mut follows_result) = (None, false);
    while (&mut input).take(LONGEST_LINE).read_until(b'\n', &mut line)? > 0 {
        let text = line.trim_ascii_end();
        if text.is_empty() {
            if follows_result {
                contents.torn_at = None;
                contents.ids.extend(id.take());
            }
        } else if text == FIRST_TAG {
            (contents.torn_at, id) = (Some(offset), None);
        } else if FIRST_TAG.starts_with(&line) {
            contents.torn_at = contents.torn_at.or(Some(offset));
        } else if text.starts_with(b"[Event \"") {
            (contents.torn_at, id) = (None, None);
        } else if let Some(value) = text.strip_prefix(ID_TAG) {
            id = value.strip_suffix(b"\"]").map(<[u8]>::to_vec);
        }
        follows_result = RESULTS.iter().any(|result| text.ends_with(result));
        offset += line.len() as u64;
        line.clear();
    }
    Ok(contents)
}
