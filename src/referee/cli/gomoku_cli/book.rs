//! c-gomoku-cli's opening files. They count rows from the top, as the Gomocup protocol does.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Context, anyhow, ensure};
use nom::Parser;
use nom::character::complete::{char, i8 as offset, satisfy, space0, u8 as number};
use nom::combinator::{all_consuming, opt};
use nom::multi::many1;
use nom::sequence::terminated;

use crate::base::{Random, Size, text};
use crate::client::keys::{self, KeyError};
use crate::protocol::gomocup::Cell;
use crate::referee::files::cannot_read;
use crate::referee::play::Board;

const MOST_OPENINGS: usize = 2_000_000;

#[derive(Clone, Copy, Default)]
enum Notation {
    /// From the centre: `8,-3, 6,-4`.
    #[default]
    Offset,
    /// `b7d6`.
    Pos,
}

/// What `-openings` asks for.
#[derive(Default)]
pub struct BookSource {
    file: Option<PathBuf>,
    notation: Notation,
    is_shuffled: bool,
    /// 0 takes one from the clock.
    seed: u64,
}

pub struct Book {
    openings: Vec<Vec<Cell>>,
    size: Size,
}

impl BookSource {
    pub fn parse(words: &[String]) -> Result<BookSource, KeyError> {
        let mut source = BookSource::default();
        keys::for_each(words, |key, value| {
            match key {
                "file" => source.file = Some(value.into()),
                "type" => {
                    let notations = [("offset", Notation::Offset), ("pos", Notation::Pos)];
                    source.notation = keys::choice(value, &notations)?;
                }
                "order" => {
                    source.is_shuffled =
                        keys::choice(value, &[("random", true), ("sequential", false)])?;
                }
                "srand" => source.seed = keys::whole(value)?,
                _ => return Err(keys::unknown("file, type, order, srand")),
            }
            Ok(())
        })?;
        Ok(source)
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// None if no file was named.
    pub fn read(&self, board: &Board, size: Size) -> anyhow::Result<Option<Book>> {
        let Some(path) = &self.file else { return Ok(None) };
        let mut openings = Vec::new();
        for line in text::lines(File::open(path).with_context(|| cannot_read(path))?) {
            let line = line.with_context(|| cannot_read(path))?;
            if !line.text.trim().is_empty() {
                let place = || format!("{}, line {}", path.display(), line.number);
                ensure!(openings.len() < MOST_OPENINGS, "a book holds {MOST_OPENINGS} openings");
                let cells = self.notation.read(&line.text, size).with_context(place)?;
                let moves = moves(cells.iter().copied(), size).with_context(place)?;
                board.opening(&moves).map_err(|cause| anyhow!("{}: {cause}", place()))?;
                openings.push(cells);
            }
        }
        ensure!(!openings.is_empty(), "{} holds no opening", path.display());
        if self.is_shuffled {
            let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos() as u64;
            Random::new(if self.seed == 0 { now } else { self.seed }).shuffle(&mut openings);
        }
        Ok(Some(Book { openings, size }))
    }
}

impl Notation {
    fn read(self, line: &str, size: Size) -> anyhow::Result<Vec<Cell>> {
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_lowercase();
        let centre = i64::from(size.rows / 2);
        let coordinate = || {
            let gap = (space0::<_, ()>, opt(char(',')), space0);
            terminated(offset, gap).map(|offset| centre + i64::from(offset))
        };
        let offsets = (coordinate(), coordinate()).map(|(x, y)| Cell { x, y });
        let letter = satisfy::<_, _, ()>(|letter| letter.is_ascii_lowercase());
        let pos = (letter, terminated(number, space0))
            .map(|(letter, row)| Cell { x: letter as i64 - 'a' as i64, y: i64::from(row) - 1 });
        let (cells, form) = match self {
            Notation::Offset => (
                all_consuming(many1(offsets)).parse(line.as_str()),
                "pairs such as 8,-3, 6,-4; type=pos reads b7d6",
            ),
            Notation::Pos => (
                all_consuming(many1(pos)).parse(line.as_str()),
                "moves such as b7d6; type=offset reads 8,-3, 6,-4",
            ),
        };
        cells.map(|(_, cells)| cells).map_err(|_| anyhow!("it is not a list of {form}"))
    }
}

impl Book {
    /// An opening as a line of a position file. The book starts again after its last, and if it
    /// `turns`, then in the next of the board's eight symmetries.
    pub fn line(&self, index: usize, turns: bool) -> String {
        let (lap, last) = (index / self.openings.len(), i64::from(self.size.rows) - 1);
        let turned = |&Cell { x, y }| {
            #[rustfmt::skip]
            let images = [
                (x, y), (y, last - x), (last - x, last - y), (last - y, x),
                (x, last - y), (last - x, y), (y, x), (last - y, last - x),
            ];
            let (x, y) = images[if turns { lap % images.len() } else { 0 }];
            Cell { x, y }
        };
        let cells = self.openings[index % self.openings.len()].iter().map(turned);
        moves(cells, self.size).expect("a symmetry keeps a stone on the board")
    }
}

fn moves(cells: impl Iterator<Item = Cell>, size: Size) -> anyhow::Result<String> {
    let name = |(number, cell): (usize, Cell)| match cell.square(size) {
        Some(square) => Ok(square.to_string()),
        None => Err(anyhow!("move {number} is off a board of size {}", size.rows)),
    };
    Ok((1..).zip(cells).map(name).collect::<Result<Vec<_>, _>>()?.join(" "))
}
