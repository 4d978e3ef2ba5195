//! Opening, telling apart and hashing the files that the user names.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read};
use std::path::Path;
use std::time::SystemTime;

use anyhow::Context;
use sha2::{Digest, Sha256};

pub use crate::records::require_distinct;

/// Opens `path` to append to it or to replace it, and makes its folder if need be.
pub fn open_output(path: &Path, append: bool) -> anyhow::Result<File> {
    let mut options = OpenOptions::new();
    options.create(true).write(true).append(append).truncate(!append);
    make_folder_of(path).and_then(|()| options.open(path)).with_context(|| cannot_write(path))
}

/// Such as `2026-01-31T23:59:59Z`.
pub fn now() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now()).to_string()
}

/// Such as `match-20260131-235959`.
pub fn dated_stem() -> String {
    format!("match-{}", now().replace(['-', ':', 'Z'], "").replace('T', "-"))
}

pub fn make_folder_of(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

/// Takes the SHA-256 of all that is read through it, so that a pipe need be read only once.
pub struct Hashing<R> {
    input: R,
    hasher: Sha256,
}

impl<R: Read> Hashing<R> {
    pub fn new(input: R) -> Hashing<R> {
        Hashing { input, hasher: Sha256::new() }
    }

    pub fn finish(self) -> String {
        format!("{:x}", self.hasher.finalize())
    }
}

impl<R: Read> Read for Hashing<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.hasher.update(&buffer[..length]);
        Ok(length)
    }
}

/// The SHA-256 of `path`, if that is a plain file that can be read.
pub fn hash_file(path: &Path) -> Option<String> {
    let mut file = Hashing::new(path.is_file().then(|| File::open(path))?.ok()?);
    io::copy(&mut file, &mut io::sink()).ok()?;
    Some(file.finish())
}
