//! The file or stream that `analyse` and `solve` read.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::base::text;
use crate::games::GameKind;
use crate::records::{Format, Listing, Named, Source};
use crate::rules::position_file::{PositionFile, PositionLine};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    Positions,
    Games,
}

pub struct Input {
    source: Source<Box<dyn Read + Send>>,
    pub contents: Contents,
    /// Set if the input is a plain file, which can be read twice.
    file: Option<PathBuf>,
}

impl Input {
    /// `-` is stdin. So is no path, unless stdin is a terminal or empty: that stands for the
    /// starting position.
    pub fn open(path: Option<&Path>) -> anyhow::Result<Input> {
        let stdin = || Input::new(io::stdin(), None).context("cannot read standard input");
        match path {
            Some(path) if path == Path::new("-") => stdin(),
            Some(path) => File::open(path)
                .and_then(|file| Input::new(file, path.is_file().then(|| path.to_owned())))
                .with_context(|| format!("cannot read {}", path.display())),
            None => match (!io::stdin().is_terminal()).then(stdin).transpose()? {
                Some(input) if !input.source.is_empty() => Ok(input),
                _ => Ok(Input::new(&b"startpos"[..], None)?),
            },
        }
    }

    fn new(bytes: impl Read + Send + 'static, file: Option<PathBuf>) -> io::Result<Input> {
        let mut source = Source::new(Box::new(bytes) as Box<dyn Read + Send>)?;
        source.path.clone_from(&file);
        let is_lines = source.format == Format::Lines;
        let contents = if is_lines { Contents::Positions } else { Contents::Games };
        Ok(Input { source, contents, file })
    }

    /// The number of lines, where that can be known beforehand.
    pub fn count_lines(&self) -> Option<u64> {
        Some(text::lines(File::open(self.file.as_ref()?).ok()?).count() as u64)
    }

    pub fn positions(
        self,
        kind: &GameKind,
    ) -> impl Iterator<Item = anyhow::Result<PositionLine>> + Send + use<> {
        PositionFile::new(self.source.into_reader(), kind.new_game())
            .map(|line| line.context("cannot read the input"))
    }

    /// Each line of a position file is a game.
    pub fn games(self, named: Named) -> impl Iterator<Item = Listing> + Send {
        self.source.games(named)
    }
}

/// The files of one command. Only the first is open, as there may be thousands.
pub struct Inputs {
    paths: Vec<PathBuf>,
    first: anyhow::Result<Input>,
}

impl Inputs {
    /// Fails only if the one file that is named cannot be read.
    pub fn open(paths: &[PathBuf]) -> anyhow::Result<Inputs> {
        let first = Input::open(paths.first().map(PathBuf::as_path));
        let first = if paths.len() > 1 { first } else { Ok(first?) };
        Ok(Inputs { paths: paths.to_vec(), first })
    }

    /// Of the later inputs, only plain files are asked: a pipe cannot be read twice.
    pub fn hold_games(&self) -> bool {
        let holds_games = |input: &anyhow::Result<Input>| {
            input.as_ref().is_ok_and(|input| input.contents == Contents::Games)
        };
        let mut files = self.paths.iter().skip(1).filter(|path| path.is_file());
        holds_games(&self.first) || files.any(|path| holds_games(&Input::open(Some(path))))
    }

    pub fn count_lines(&self) -> Option<u64> {
        self.first.as_ref().ok().filter(|_| self.paths.len() == 1)?.count_lines()
    }

    /// The items of one input after another, each with its input's name, or why it has none.
    pub fn read<I: Iterator + Send>(
        self,
        mut items: impl FnMut(Input) -> I + Send,
    ) -> impl Iterator<Item = (String, anyhow::Result<I::Item>)> + Send
    where
        I::Item: Send,
    {
        let name = |path: &PathBuf| path.display().to_string();
        let first = (self.paths.first().map_or("-".to_owned(), name), self.first);
        let open = move |path: PathBuf| (name(&path), Input::open(Some(&path)));
        let inputs = std::iter::once(first).chain(self.paths.into_iter().skip(1).map(open));
        inputs.flat_map(move |(name, input)| {
            let (items, failure) = match input {
                Ok(input) => (Some(items(input)), None),
                Err(failure) => (None, Some(Err(failure))),
            };
            let items = items.into_iter().flatten().map(Ok).chain(failure);
            items.map(move |item| (name.clone(), item))
        })
    }
}
