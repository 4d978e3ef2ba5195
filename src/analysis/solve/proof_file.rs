//! The file that `--proof` names. It only ever holds a whole certificate that has been checked.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::base::Shard;
use crate::search::available_memory;
use crate::solve::Uncertified;
use crate::verify::verify;

pub struct ProofFile<'a> {
    path: &'a Path,
    /// Where it is written first. A run that is killed leaves this for the next to replace.
    draft: PathBuf,
}

impl<'a> ProofFile<'a> {
    /// Finds out now, and not after a long run, whether it can be written.
    pub fn new(path: &'a Path, shard: Option<Shard>) -> anyhow::Result<ProofFile<'a>> {
        let mut draft = path.as_os_str().to_owned();
        draft.push(shard.map_or(".part".to_owned(), |shard| format!(".part{}", shard.index)));
        let file = ProofFile { path, draft: draft.into() };
        let is_free = file.may_replace().with_context(|| file.failure())?;
        ensure!(
            is_free && path != Path::new("-"),
            "--proof needs a new file or an old certificate, and {} is neither",
            path.display()
        );
        File::create(&file.draft)
            .and_then(|_| fs::remove_file(&file.draft))
            .with_context(|| file.failure())?;
        Ok(file)
    }

    fn may_replace(&self) -> io::Result<bool> {
        const START: &[u8] = b"plyline proof";
        if !self.path.is_file() {
            return Ok(!self.path.exists());
        }
        let mut start = Vec::new();
        File::open(self.path)?.take(START.len() as u64).read_to_end(&mut start)?;
        Ok(START.starts_with(&start))
    }

    /// Lets `certify` write, and checks what it wrote. The inner error is its own.
    pub fn write(
        &self,
        certify: impl FnOnce(&mut dyn Write) -> Result<(), Uncertified>,
    ) -> anyhow::Result<Result<(), Uncertified>> {
        let outcome = self.write_draft(certify);
        fs::remove_file(&self.draft).ok();
        outcome.with_context(|| self.failure())
    }

    fn write_draft(
        &self,
        certify: impl FnOnce(&mut dyn Write) -> Result<(), Uncertified>,
    ) -> anyhow::Result<Result<(), Uncertified>> {
        let mut file =
            File::options().read(true).write(true).create(true).truncate(true).open(&self.draft)?;
        let mut out = BufWriter::new(&mut file);
        match certify(&mut out) {
            Ok(()) => out.into_inner().map_err(io::IntoInnerError::into_error)?.sync_all()?,
            Err(Uncertified::Io(error)) => return Err(error.into()),
            Err(cause) => return Ok(Err(cause)),
        }
        file.rewind()?;
        let memory = available_memory().and_then(|bytes| bytes.try_into().ok());
        verify(&mut file, memory.unwrap_or(usize::MAX)).context("the checker refuses it")?;
        drop(file);
        Ok(Ok(fs::rename(&self.draft, self.path)?))
    }

    fn failure(&self) -> String {
        format!("cannot write the certificate {}", self.path.display())
    }
}
