//! `--sgf` and `--html`: the reviewed games as files.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;

use super::judge::Reviewed;
use super::page::Page;
use crate::records::annotation::annotate;
use crate::records::{require_distinct, sgf};

#[derive(Args)]
pub struct Destinations {
    /// Write the reviewed games as SGF, with comments and the better lines
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,

    /// Write the review as one self-contained web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Destinations {
    pub fn paths(&self) -> Vec<&Path> {
        self.sgf.iter().chain(&self.html).map(PathBuf::as_path).collect()
    }

    /// Fails before any search if a file cannot be written, or is one of the `inputs`.
    pub fn open(&self, inputs: &[PathBuf]) -> anyhow::Result<Exports> {
        require_distinct(&inputs.iter().map(PathBuf::as_path).collect::<Vec<_>>(), &self.paths())?;
        let open = |path: &Option<PathBuf>| path.as_deref().map(Output::open).transpose();
        let html = open(&self.html)?.map(|output| (output, Page::default()));
        Ok(Exports { sgf: open(&self.sgf)?, html })
    }
}

pub struct Exports {
    sgf: Option<Output>,
    html: Option<(Output, Page)>,
}

impl Exports {
    pub fn add(&mut self, file: &str, mut game: Reviewed) -> anyhow::Result<()> {
        if let Some((_, page)) = &mut self.html {
            page.add(file, &game);
        }
        if let Some(output) = &mut self.sgf {
            let moves = game.moves.iter().map(|judged| (judged.verdict, &judged.lines[0].pv[..]));
            annotate(&mut game.tree, &moves.collect::<Vec<_>>());
            output.write(&sgf::write_tree(&game.tree))?;
        }
        Ok(())
    }

    pub fn finish(self) -> anyhow::Result<()> {
        match self.html {
            Some((mut output, page)) if !page.is_empty() => output.write(&page.html()),
            _ => Ok(()),
        }
    }
}

/// A file that keeps what it held until there is something to put in its place.
struct Output {
    path: PathBuf,
    file: File,
    is_stale: bool,
}

impl Output {
    fn open(path: &Path) -> anyhow::Result<Output> {
        let file = File::options().create(true).write(true).truncate(false).open(path);
        let file = file.with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Output { path: path.to_owned(), file, is_stale: path.is_file() })
    }

    fn write(&mut self, text: &str) -> anyhow::Result<()> {
        let emptied =
            if std::mem::take(&mut self.is_stale) { self.file.set_len(0) } else { Ok(()) };
        let written = emptied.and_then(|()| self.file.write_all(text.as_bytes()));
        written.with_context(|| format!("cannot write {}", self.path.display()))
    }
}
