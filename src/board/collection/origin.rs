//! Where a collection's bytes are.

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Seek};
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use axum::body::Bytes;

pub enum Origin {
    Disk(PathBuf),
    Sent { name: String, bytes: Bytes },
}

/// Differs once the bytes have changed.
#[derive(PartialEq)]
pub struct Stamp {
    pub length: u64,
    modified: Option<SystemTime>,
}

pub trait Input: BufRead + Seek + Send {}

impl<T: BufRead + Seek + Send> Input for T {}

impl Origin {
    /// A file's name, without the folders that it is in.
    pub fn name(&self) -> String {
        match self {
            Origin::Disk(path) => path.file_name().unwrap_or_default().to_string_lossy().into(),
            Origin::Sent { name, .. } => name.clone(),
        }
    }

    pub fn stamp(&self) -> Result<Stamp> {
        match self {
            Origin::Sent { bytes, .. } => Ok(Stamp { length: bytes.len() as u64, modified: None }),
            Origin::Disk(path) => {
                let stamp = || {
                    let facts = path.metadata()?;
                    // A pipe could not be read a second time.
                    ensure!(facts.is_file(), "it is not a plain file");
                    Ok(Stamp { length: facts.len(), modified: facts.modified().ok() })
                };
                stamp().with_context(|| format!("cannot read {}", path.display()))
            }
        }
    }

    pub fn open(&self) -> Result<Box<dyn Input>> {
        Ok(match self {
            Origin::Sent { bytes, .. } => Box::new(Cursor::new(bytes.clone())),
            Origin::Disk(path) => Box::new(BufReader::new(
                File::open(path).with_context(|| format!("cannot read {}", path.display()))?,
            )),
        })
    }
}
