//! The match file. It has one writer, grows by whole lines, and survives any crash.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use serde::Serialize;

use crate::records::{Entry, GameRecord, Header, MatchReader};
use crate::referee::console;
use crate::referee::files::{cannot_write, dated_stem, make_folder_of};

/// A killed referee loses nothing that it wrote. This bounds what a power cut can lose.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);
/// The lock of a referee that was just killed may take a moment to lapse.
const LOCK_PATIENCE: Duration = Duration::from_millis(300);

pub struct Journal {
    pub path: PathBuf,
    file: File,
    /// A device or a pipe is only written to.
    is_plain_file: bool,
    /// Where the last whole line ends.
    length: u64,
    synced: Instant,
}

#[derive(Serialize)]
struct Labelled<'a> {
    r#type: &'static str,
    #[serde(flatten)]
    header: &'a Header,
}

impl Journal {
    /// Opens and locks `path`, without changing it.
    pub fn open(path: &Path) -> anyhow::Result<Journal> {
        let is_plain_file = path.is_file() || !path.exists();
        let open = |()| OpenOptions::new().read(is_plain_file).append(true).create(true).open(path);
        let file = make_folder_of(path).and_then(open).with_context(|| cannot_write(path))?;
        if is_plain_file {
            lock(&file, path)?;
        }
        let length = file.metadata()?.len();
        Ok(Journal { path: path.to_owned(), file, is_plain_file, length, synced: Instant::now() })
    }

    /// Opens a file of a new name, such as `match-20260131-235959.jsonl`.
    pub fn create_dated() -> anyhow::Result<Journal> {
        let stem = dated_stem();
        let mut path = PathBuf::from(format!("{stem}.jsonl"));
        for number in 2.. {
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                _ => break,
            }
            path = format!("{stem}-{number}.jsonl").into();
        }
        Journal::open(&path)
    }

    /// Shows `visit` every game in the file, and returns the header in force, if there is one.
    pub fn read(
        &mut self,
        mut visit: impl FnMut(&GameRecord) -> anyhow::Result<()>,
    ) -> anyhow::Result<Option<Header>> {
        if !self.is_plain_file {
            return Ok(None);
        }
        self.file.rewind()?;
        let mut reader = MatchReader::for_appending(BufReader::new(&self.file));
        let mut header = None;
        for entry in reader.by_ref() {
            match entry? {
                Entry::Header(latest) => header = Some(*latest),
                Entry::Game(game) => visit(&game)?,
            }
        }
        self.length = reader.torn_at().unwrap_or(self.length);
        ensure!(header.is_some() || self.length == 0, "it has no header, so it is no match file");
        Ok(header)
    }

    /// Drops a half-written last line, and ends a whole one that lacks only its line feed.
    pub fn repair(&mut self) -> anyhow::Result<()> {
        if !self.is_plain_file {
            return Ok(());
        }
        if self.file.metadata()?.len() > self.length {
            self.cut_back().with_context(|| cannot_write(&self.path))?;
        }
        let mut last = [b'\n'];
        if self.length > 0 {
            self.file.seek(SeekFrom::End(-1))?;
            self.file.read_exact(&mut last)?;
        }
        if last == [b'\n'] { Ok(()) } else { self.write(b"\n") }
    }

    pub fn append_header(&mut self, header: &Header) -> anyhow::Result<()> {
        let r#type = if self.length == 0 { "header" } else { "update" };
        self.append(&Labelled { r#type, header })
    }

    pub fn append(&mut self, record: &impl Serialize) -> anyhow::Result<()> {
        let mut line = serde_json::to_vec(record)?;
        line.push(b'\n');
        self.write(&line)?;
        if self.synced.elapsed() >= SYNC_INTERVAL { self.sync() } else { Ok(()) }
    }

    pub fn sync(&mut self) -> anyhow::Result<()> {
        if self.is_plain_file {
            self.file.sync_data().with_context(|| cannot_write(&self.path))?;
        }
        self.synced = Instant::now();
        Ok(())
    }

    pub fn discard(self) {
        drop(self.file);
        let _ = fs::remove_file(self.path);
    }

    fn write(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        if let Err(error) = self.file.write_all(bytes) {
            // Should this fail too, the next run drops the half-written line.
            let _ = self.cut_back();
            bail!("{}: {error}; once that is mended, the match resumes", cannot_write(&self.path));
        }
        self.length += bytes.len() as u64;
        Ok(())
    }

    /// Windows lets no handle that appends shorten a file, so this takes another.
    fn cut_back(&self) -> io::Result<()> {
        if !self.is_plain_file {
            return Ok(());
        }
        OpenOptions::new().write(true).open(&self.path)?.set_len(self.length)
    }
}

fn lock(file: &File, path: &Path) -> anyhow::Result<()> {
    let start = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(()),
            Err(TryLockError::WouldBlock) if start.elapsed() < LOCK_PATIENCE => {
                thread::sleep(LOCK_PATIENCE / 20);
            }
            Err(TryLockError::WouldBlock) => {
                bail!("{} is locked: another referee is writing it", path.display())
            }
            // Some cluster file systems have no locks, and shards must still run there.
            Err(TryLockError::Error(error)) => {
                console::warn(format!("cannot lock {}: {error}", path.display()));
                return Ok(());
            }
        }
    }
}
