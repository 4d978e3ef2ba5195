//! Reads a match file a line at a time.
//!
//! ```text
//! for entry in MatchReader::new(BufReader::new(file)) {
//!     if let Entry::Game(game) = entry? { ... }
//! }
//! ```

use std::io::{self, BufRead};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::gauge::{Gauge, Gauged};
use super::{FORMAT, GameRecord, Header};
use crate::base::text::{self, Decoded, TextLines};

const LONGEST_LINE: usize = 16 << 20;
/// How the referee starts a game's line. Such a line needs no first pass to learn its type.
const GAME_PREFIX: &str = r#"{"type":"game","#;

/// A line of a match file. `G` may be a type that reads fewer of a game's fields.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry<G = GameRecord> {
    /// The first line, an update to it, or the header of a file that was joined on.
    Header(Box<Header>),
    Game(G),
}

#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("line {line} is no match record: {cause}")]
    Malformed { line: u64, cause: String },
    #[error("line {0} is longer than {mib} MiB", mib = LONGEST_LINE >> 20)]
    TooLong(u64),
    #[error("the file has format {0}, but this version reads only format {FORMAT}")]
    Format(u32),
    #[error("the file is in UTF-16, but a match can be added only to a file in UTF-8")]
    Utf16,
}

impl RecordError {
    /// Whether the lines after this error can still be read.
    pub fn is_one_line(&self) -> bool {
        matches!(self, RecordError::Malformed { .. })
    }
}

/// Where a reader stopped, so that one for a file that has grown since can go on from there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bookmark {
    /// In bytes of the file.
    pub offset: u64,
    line: u64,
}

/// Skips blank lines, lines of a type that a later release added, and a half-written last line.
pub struct MatchReader<R> {
    lines: TextLines<Gauged<Decoded<Gauged<R>>>>,
    /// How far the file's bytes, and the text that they hold, have been read.
    bytes: Arc<Gauge>,
    decoded: Arc<Gauge>,
    start: Bookmark,
    is_utf16: bool,
    /// What to report before reading on.
    failure: Option<RecordError>,
    text: String,
    line: u64,
    torn_at: Option<u64>,
    ended: bool,
}

impl<R: BufRead> MatchReader<R> {
    pub fn new(input: R) -> MatchReader<R> {
        MatchReader::resume(input, Bookmark::default())
    }

    /// For a file that records will be added to. They are UTF-8, so it must be that too.
    pub fn for_appending(input: R) -> MatchReader<R> {
        let reader = MatchReader::new(input);
        MatchReader { failure: reader.is_utf16.then_some(RecordError::Utf16), ..reader }
    }

    /// `input` stands at the bookmark's offset.
    pub fn resume(mut input: R, start: Bookmark) -> MatchReader<R> {
        let mark = input.fill_buf().ok().and_then(Encoding::for_bom);
        let (input, bytes) = Gauged::new(input);
        let (input, decoded) = Gauged::new(text::decode(input));
        MatchReader {
            lines: TextLines::of_utf8(input).longest(LONGEST_LINE),
            bytes,
            decoded,
            start,
            is_utf16: mark.is_some_and(|(encoding, _)| encoding != UTF_8),
            failure: None,
            text: String::new(),
            line: start.line,
            torn_at: None,
            ended: false,
        }
    }

    /// The number of the line read last, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Where a half-written last line starts, once it has been met.
    pub fn torn_at(&self) -> Option<u64> {
        self.torn_at
    }

    /// The end of the last whole record, once all have been read. UTF-16 has to be read afresh.
    pub fn bookmark(&self) -> Option<Bookmark> {
        let offset = self.torn_at.unwrap_or(self.start.offset + self.bytes.length());
        let line = self.line - u64::from(self.decoded.is_within_line());
        (self.ended && !self.is_utf16).then_some(Bookmark { offset, line })
    }

    pub fn next_as<G: DeserializeOwned>(&mut self) -> Option<Result<Entry<G>, RecordError>> {
        while !self.ended {
            match self.read_line().and_then(|()| self.parse_entry()) {
                Ok(None) => {}
                Ok(Some(entry)) => return Some(Ok(entry)),
                Err(error) if error.is_one_line() && self.is_torn() => {
                    self.torn_at = Some(self.start.offset + self.bytes.start_of_line());
                    self.ended = true;
                }
                Err(error) => {
                    self.ended |= !error.is_one_line();
                    return Some(Err(error));
                }
            }
        }
        None
    }

    /// Parses the line read last.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, RecordError> {
        serde_json::from_str(self.content()).map_err(|error| {
            let place = format!(" at line {} column", error.line());
            let cause = error.to_string().replace(&place, " at column");
            RecordError::Malformed { line: self.line, cause: cause.chars().take(200).collect() }
        })
    }

    fn content(&self) -> &str {
        self.text.trim_ascii()
    }

    /// A crash leaves the start of a record, or after a power cut zeros, and no line ending.
    fn is_torn(&self) -> bool {
        let starts_as_record =
            r#"{"type":""#.chars().zip(self.content().chars()).all(|(a, b)| a == b);
        self.decoded.is_within_line()
            && serde_json::from_str::<IgnoredAny>(self.content()).is_err()
            && (self.line > 1 || starts_as_record)
    }

    fn read_line(&mut self) -> Result<(), RecordError> {
        self.failure.take().map_or(Ok(()), Err)?;
        let Some(line) = self.lines.next().transpose()? else {
            (self.text, self.ended) = (String::new(), true);
            return Ok(());
        };
        (self.text, self.line) = (line.text, self.line + 1);
        if line.is_cut { Err(RecordError::TooLong(self.line)) } else { Ok(()) }
    }

    fn parse_entry<G: DeserializeOwned>(&self) -> Result<Option<Entry<G>>, RecordError> {
        #[derive(Deserialize)]
        #[serde(expecting = "a JSON object")]
        struct Label {
            r#type: String,
            format: Option<u32>,
            termination: Option<IgnoredAny>,
        }
        if self.content().is_empty() {
            return Ok(None);
        }
        if self.content().starts_with(GAME_PREFIX) {
            return Ok(Some(Entry::Game(self.parse()?)));
        }
        let label: Label = self.parse()?;
        match (label.r#type.as_str(), label.format) {
            ("game", _) => Ok(Some(Entry::Game(self.parse()?))),
            ("header" | "update", Some(format)) if format != FORMAT => {
                Err(RecordError::Format(format))
            }
            // Games stand on their own, so a header of another shape does not hide them.
            ("header" | "update", _) => Ok(Some(Entry::Header(self.parse().unwrap_or_default()))),
            _ if label.termination.is_some() => Err(RecordError::Malformed {
                line: self.line,
                cause: "it holds a game, but its type is not 'game'".to_owned(),
            }),
            _ => Ok(None),
        }
    }
}

impl<R: BufRead> Iterator for MatchReader<R> {
    type Item = Result<Entry, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_as()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: &str = r#"{"type":"header","format":1}"#;
    const GAME: &str = concat!(
        r#"{"type":"game","id":"1","game":"mnk:3,3,3","round":1,"p1":"A","p2":"é","#,
        r#""fen":"3/3/3 x","moves":["b2","a1"],"opening_plies":1,"result":"p2win","#,
        r#""termination":"time forfeit","reason":"late","#,
        r#""info":[null,{"time_ms":97,"score":{"cp":0,"proven":true},"depth":9}]}"#
    );

    fn read(text: &[u8]) -> Result<Vec<Entry>, RecordError> {
        MatchReader::new(text).collect()
    }

    #[test]
    fn a_game_is_written_as_it_was_read() {
        let entries = read(GAME.as_bytes()).unwrap();
        let [Entry::Game(game)] = &entries[..] else { panic!("{entries:?}") };
        assert_eq!(serde_json::to_string(game).unwrap(), GAME);
    }

    #[test]
    fn a_last_line_cut_anywhere_is_dropped() {
        let file = format!("{HEADER}\n{GAME}");
        for end in HEADER.len() + 2..file.len() {
            let mut reader = MatchReader::new(&file.as_bytes()[..end]);
            assert_eq!(reader.by_ref().map(Result::unwrap).count(), 1);
            assert_eq!(reader.torn_at(), Some(HEADER.len() as u64 + 1));
        }
    }

    #[test]
    fn windows_text_and_future_types_change_nothing() {
        let edited = format!("\u{feff}{HEADER}\r\n\r\n{{\"type\":\"note\"}}\r\n {GAME}\r\n");
        let plain = format!("{HEADER}\n{GAME}\n");
        let utf16: Vec<u8> = edited.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [edited.as_bytes(), edited.replace('\n', "").as_bytes(), &utf16] {
            assert_eq!(read(bytes).unwrap(), read(plain.as_bytes()).unwrap());
        }
        let appending = MatchReader::for_appending(&utf16[..]).next();
        assert!(matches!(appending, Some(Err(RecordError::Utf16))));
    }

    #[test]
    fn a_growing_file_is_read_on_from_any_bookmark() {
        let file = format!("\u{feff}{HEADER}\n{GAME}\n{GAME}\n").into_bytes();
        for end in 4..=file.len() {
            let mut first = MatchReader::new(&file[..end]);
            let early = first.by_ref().map(Result::unwrap).count();
            let bookmark = first.bookmark().unwrap();
            let mut second = MatchReader::resume(&file[bookmark.offset as usize..], bookmark);
            let late = second.by_ref().map(Result::unwrap).count();
            assert_eq!((early + late, second.line()), (3, 3), "cut at {end}");
        }
    }

    #[test]
    fn other_files_are_refused() {
        assert!(read(format!("{HEADER}\n{{\"type\n").as_bytes()).is_err());
        assert!(read(GAME.replacen("game", "Game", 1).as_bytes()).is_err());
        assert!(matches!(read(b"shopping list"), Err(RecordError::Malformed { line: 1, .. })));
        assert!(matches!(read(br#"{"type":"header","format":2}"#), Err(RecordError::Format(2))));
    }
}
