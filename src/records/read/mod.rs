//! Reads the games of any file that players have. The format is known by the content.
//!
//! ```text
//! for listing in Source::new(bytes)?.games(Named::Nothing) { ... }
//! ```

mod draft;
mod format;
mod match_file;
mod move_strings;
mod pgn;
mod pgn_tokens;
mod piskvork;
mod rif;
mod sgf;
mod sgf_outline;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::PathBuf;

use draft::Draft;
pub use format::Format;

use super::{GameTree, Named};
use crate::base::text;

/// The most bytes of a file that is read whole. Match files and strings of moves have no limit.
pub const LARGEST_FILE: usize = 256 << 20;
/// The most moves of one game, with all its variations.
const MOST_MOVES: usize = 1_000_000;
/// How deep variations may lie within variations, and XML's elements within elements.
const DEEPEST_NESTING: usize = 1000;
/// The format is known from this many bytes at most.
const HEAD: usize = 1 << 16;

/// What is wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Fault {
    pub line: usize,
    pub cause: String,
}

impl Fault {
    fn new(line: usize, cause: impl ToString) -> Fault {
        Fault { line, cause: cause.to_string() }
    }
}

/// One game of a file. It has a tree, a fault, or both: then the tree stops short of the fault.
#[derive(Clone, Debug)]
pub struct Listing {
    /// Its place in the file, from 1.
    pub number: usize,
    /// Every move in it is legal.
    pub tree: Option<GameTree>,
    pub fault: Option<Fault>,
    /// Whether neither the file nor a required game named the rule.
    pub is_rule_assumed: bool,
}

type Drafts<'a> = Box<dyn Iterator<Item = Result<Draft, Fault>> + Send + 'a>;

/// A file or a stream, once its format is known.
pub struct Source<R> {
    pub format: Format,
    /// Where it came from, if that is known. An old `.rec` says part of its game in its name.
    pub path: Option<PathBuf>,
    head: Vec<u8>,
    rest: BufReader<R>,
}

impl<R: Read> Source<R> {
    /// Waits only until the format is plain, so that a script may send positions one by one.
    pub fn new(input: R) -> io::Result<Source<R>> {
        let (mut rest, mut head) = (BufReader::with_capacity(HEAD, input), Vec::new());
        loop {
            let length = rest.fill_buf()?.len();
            head.extend_from_slice(rest.buffer());
            rest.consume(length);
            let is_all = length == 0 || head.len() >= HEAD;
            if let Some(format) = Format::of(&head, is_all) {
                return Ok(Source { format, path: None, head, rest });
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.head.is_empty()
    }

    /// The bytes, from the first.
    pub fn into_reader(self) -> impl BufRead {
        Cursor::new(self.head).chain(self.rest)
    }

    /// Every game, read as it is asked for. Only a match that has yet to finish one gives none.
    pub fn games<'a>(self, named: Named) -> impl Iterator<Item = Listing> + Send + 'a
    where
        R: Send + 'a,
    {
        let may_be_empty = self.format == Format::Match;
        let drafts = self.drafts(named).unwrap_or_else(|fault| Box::new([Err(fault)].into_iter()));
        let mut drafts = drafts.fuse();
        (1..).map_while(move |number| {
            let none = (number == 1 && !may_be_empty)
                .then(|| Err(Fault::new(1, "the file holds no game")));
            Some(match drafts.next().or(none)? {
                Ok(draft) => draft.check(number),
                Err(fault) => {
                    Listing { number, tree: None, fault: Some(fault), is_rule_assumed: false }
                }
            })
        })
    }

    fn drafts<'a>(self, named: Named) -> Result<Drafts<'a>, Fault>
    where
        R: Send + 'a,
    {
        Ok(match self.format {
            Format::Lines => Box::new(move_strings::games(self.into_reader(), named)),
            Format::Match => Box::new(match_file::games(self.into_reader(), named)),
            Format::Rif => Box::new(rif::games(&self.text()?, named)),
            Format::Sgf => one_by_one(self.text()?, named, sgf::next_game),
            Format::Pgn => one_by_one(self.text()?, named, pgn::next_game),
            Format::Psq => one_by_one(self.text()?, named, piskvork::next_psq),
            Format::Rec => {
                let is_swapped = self.path.as_deref().is_some_and(piskvork::second_name_opens);
                let drafts = one_by_one(self.text()?, named, piskvork::next_rec);
                Box::new(drafts.map(move |mut draft| {
                    if is_swapped && let Ok(Draft { tree, .. }) = &mut draft {
                        tree.details.players.reverse();
                    }
                    draft
                }))
            }
        })
    }

    /// The whole text, with each line ended by a line feed.
    fn text(self) -> Result<String, Fault> {
        let encoding = self.format.declared_encoding(&self.head);
        let mut bytes = Vec::new();
        let read = self.into_reader().take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes);
        if read.map_err(|error| Fault::new(1, error))? > LARGEST_FILE {
            return Err(Fault::new(1, format!("the file is over {} MiB", LARGEST_FILE >> 20)));
        }
        let lines = text::TextLines::of_utf8(text::decode_as(&bytes[..], encoding));
        let mut text = String::with_capacity(bytes.len() + 1);
        for line in lines.longest(usize::MAX) {
            text += &line.map_err(|error| Fault::new(1, error))?.text;
            text.push('\n');
        }
        Ok(text)
    }
}

/// The part of a text that is still to be read.
#[derive(Clone, Copy)]
struct Unread<'a> {
    text: &'a str,
    /// The line on which it starts.
    line: usize,
}

impl<'a> Unread<'a> {
    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.text.split_at(bytes);
        self.text = rest;
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        taken
    }

    /// Takes all up to the first character that `ends`.
    fn take_until(&mut self, ends: impl FnMut(char) -> bool) -> &'a str {
        self.take(self.text.find(ends).unwrap_or(self.text.len()))
    }

    /// Skips white space, and the control characters that old programs end a file with.
    fn skip_blanks(&mut self) {
        self.take_until(|c| !c.is_whitespace() && !c.is_control());
    }
}

type NextGame = fn(&mut Unread, &Named) -> Option<Result<Draft, Fault>>;

fn one_by_one(text: String, named: Named, next_game: NextGame) -> Drafts<'static> {
    let (mut offset, mut line) = (0, 1);
    Box::new(std::iter::from_fn(move || {
        let mut unread = Unread { text: &text[offset..], line };
        let draft = next_game(&mut unread, &named);
        (offset, line) = (text.len() - unread.text.len(), unread.line);
        draft
    }))
}
