//! Which opening each round gets. It depends only on the seed, the game and the round.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};

use super::book::Book;
use super::random_walk::random_walk;
use crate::base::Side;
use crate::client::keys::{self, KeyError};
use crate::referee::play::{Board, Opening};

const MOST_RANDOM_PLIES: usize = 200;
const FORMATS: [&str; 5] = ["epd", "lines", "pos", "offsets", "offset"];

/// What `--openings` asks for.
#[derive(Clone, Debug, Default)]
pub struct OpeningSource {
    file: Option<PathBuf>,
    is_shuffled: bool,
    /// How many of the file's openings come before the first round's.
    skipped: u64,
    random_plies: Option<usize>,
    /// Whether the engines choose the opening themselves.
    is_swap2: bool,
}

impl OpeningSource {
    pub fn swap2() -> OpeningSource {
        OpeningSource { is_swap2: true, ..OpeningSource::default() }
    }

    pub fn parse(words: &[String]) -> Result<OpeningSource, KeyError> {
        let mut source = OpeningSource::default();
        keys::for_each(words, |key, value| {
            match key {
                "file" => source.file = Some(value.into()),
                // Each line shows its own form.
                "format" => keys::choice(value, &FORMATS.map(|name| (name, ())))?,
                "order" => {
                    let orders = [("sequential", false), ("random", true)];
                    source.is_shuffled = keys::choice(value, &orders)?;
                }
                "start" => source.skipped = keys::positive(value)? - 1,
                "random" => match keys::whole(value)? {
                    plies @ ..=MOST_RANDOM_PLIES => source.random_plies = Some(plies),
                    _ => return Err(format!("write at most {MOST_RANDOM_PLIES} plies")),
                },
                _ => return Err(keys::unknown("file, format, order, start, random")),
            }
            Ok(())
        })?;
        if !words.is_empty() && source.file.is_some() == source.random_plies.is_some() {
            return Err(KeyError::Combination("give either file=F or random=PLIES"));
        }
        Ok(source)
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }
}

/// Displayed without the file's name, since a file is known by its hash and may move.
pub struct Openings {
    source: OpeningSource,
    pub(super) seed: u64,
    pub(super) book: Option<Book>,
}

impl Openings {
    pub fn load(source: OpeningSource, seed: u64, boards: &[Board]) -> anyhow::Result<Openings> {
        let mut book = source.file().map(|path| Book::read(path, boards)).transpose()?;
        if let Some(book) = book.as_mut().filter(|_| source.is_shuffled) {
            book.shuffle(seed);
        }
        if let Some(plies) = source.random_plies {
            for board in boards {
                let Some(kind) = board.kind() else {
                    bail!("random={plies} needs the rules of the game: give a generic one a file");
                };
                let found = random_walk(kind, plies, seed, 1).moves().len();
                ensure!(found == plies, "random={plies} is too long for {kind}: try {found}");
            }
        }
        Ok(Openings { source, seed, book })
    }

    /// A sequential book of the lines of a position file.
    pub fn listed(lines: Vec<String>, boards: &[Board]) -> anyhow::Result<Openings> {
        let name = PathBuf::from("the openings");
        let book = Some(Book::of(lines.join("\n").as_bytes(), &name, boards)?);
        let source = OpeningSource { file: Some(name), ..OpeningSource::default() };
        Ok(Openings { source, seed: 0, book })
    }

    /// Over the Gomocup protocol an engine learns its colour only by counting stones.
    pub fn require_colours_by_count(&self, board: &Board) -> anyhow::Result<()> {
        let Some(book) = &self.book else { return Ok(()) };
        for (line, text) in book.lines().filter(|(_, text)| text.contains('/')) {
            let Ok(Opening { game: Some(game), .. }) = board.opening(text) else { continue };
            let [x, o] = Side::BOTH.map(|side| game.setup().squares_of(side.into()).count());
            ensure!(
                x == o + usize::from(game.side_to_move() == Side::O),
                "{}, line {line}: with {x} stones of x and {o} of o, an engine with \
                 proto=pbrain cannot tell that {} is to move in {board}",
                book.path.display(),
                game.side_to_move()
            );
        }
        Ok(())
    }

    pub(super) fn is_swap2(&self) -> bool {
        self.source.is_swap2
    }

    pub(super) fn of_round(&self, round: u64, board: &Board) -> Opening {
        match (self.line_of_round(round), self.source.random_plies, board.kind()) {
            (Some((_, text)), ..) => board.opening(text).expect("the book was checked"),
            (_, Some(plies), Some(kind)) => {
                Opening::of(random_walk(kind, plies, self.seed, round), kind)
            }
            _ => board.start(),
        }
    }

    /// Names a round's opening, for an error.
    pub(super) fn describe_round(&self, round: u64) -> String {
        match self.book.as_ref().zip(self.line_of_round(round)) {
            Some((book, (line, _))) => format!("{}, line {line}", book.path.display()),
            None => "the starting position".to_owned(),
        }
    }

    fn line_of_round(&self, round: u64) -> Option<(u32, &str)> {
        Some(self.book.as_ref()?.get(u128::from(self.source.skipped) + u128::from(round - 1)))
    }
}

impl fmt::Display for Openings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let OpeningSource { file, is_shuffled, skipped, random_plies, is_swap2 } = &self.source;
        let order = if *is_shuffled { "random" } else { "sequential" };
        match (file, random_plies) {
            (Some(_), _) => write!(f, "file order={order} start={}", skipped + 1),
            (_, Some(plies)) => write!(f, "random={plies}"),
            _ => f.write_str(if *is_swap2 { "swap2" } else { "startpos" }),
        }
    }
}
