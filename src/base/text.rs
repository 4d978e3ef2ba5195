//! The one way to read users' text, however it was saved.
//!
//! A byte-order mark chooses UTF-8 or UTF-16. Without one the text is UTF-8, and bytes that are
//! not become U+FFFD. A line ends in LF, CRLF or CR.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// The most bytes of a line that are kept, unless a reader asks for more.
pub const LONGEST_LINE: usize = 1 << 20;

/// A stream of valid UTF-8.
pub type Decoded<R> = BufReader<DecodeReaderBytes<R, Vec<u8>>>;

/// `input` needs no buffer of its own.
pub fn decode<R: Read>(input: R) -> Decoded<R> {
    decode_as(input, UTF_8)
}

/// For a format that declares its encoding. A byte-order mark still comes first.
pub fn decode_as<R: Read>(input: R, encoding: &'static Encoding) -> Decoded<R> {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(Some(encoding)).bom_override(true);
    BufReader::with_capacity(1 << 16, builder.build(input))
}

/// The lines of a file.
pub fn lines<R: Read>(input: R) -> TextLines<Decoded<R>> {
    TextLines::of_utf8(decode(input))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextLine {
    /// From 1.
    pub number: usize,
    /// Without the line ending.
    pub text: String,
    /// Whether the line went on past the limit, where `text` stops.
    pub is_cut: bool,
}

/// Lines in bounded memory. It ends after the first read error.
pub struct TextLines<R> {
    input: R,
    longest: usize,
    count: usize,
    after_carriage_return: bool,
    has_failed: bool,
}

impl<R: BufRead> TextLines<R> {
    /// For text that is already decoded, and for a conversation, where [`decode`] would wait
    /// for three bytes before it passed on a shorter first line.
    pub fn of_utf8(input: R) -> TextLines<R> {
        let longest = LONGEST_LINE;
        TextLines { input, longest, count: 0, after_carriage_return: false, has_failed: false }
    }

    pub fn longest(self, bytes: usize) -> TextLines<R> {
        TextLines { longest: bytes, ..self }
    }

    fn read_line(&mut self) -> io::Result<Option<TextLine>> {
        let (mut bytes, mut is_cut) = (Vec::new(), false);
        loop {
            let chunk = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok([]) if bytes.is_empty() => return Ok(None),
                Ok([]) => break,
                chunk => chunk?,
            };
            if std::mem::take(&mut self.after_carriage_return) && chunk[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let ending = chunk.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let (length, room) = (ending.unwrap_or(chunk.len()), self.longest - bytes.len());
            is_cut |= length > room;
            bytes.extend_from_slice(&chunk[..length.min(room)]);
            self.after_carriage_return = chunk.get(length) == Some(&b'\r');
            self.input.consume(length + usize::from(ending.is_some()));
            if ending.is_some() {
                break;
            }
        }
        self.count += 1;
        // Files that were joined together have byte-order marks inside.
        let text = UTF_8.decode_with_bom_removal(&bytes).0.into_owned();
        Ok(Some(TextLine { number: self.count, text, is_cut }))
    }
}

impl<R: BufRead> Iterator for TextLines<R> {
    type Item = io::Result<TextLine>;

    fn next(&mut self) -> Option<io::Result<TextLine>> {
        if self.has_failed {
            return None;
        }
        self.read_line().inspect_err(|_| self.has_failed = true).transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(lines: TextLines<impl BufRead>) -> Vec<String> {
        lines.map(|line| line.unwrap().text).collect()
    }

    #[test]
    fn every_ending_ends_one_line_wherever_the_reads_fall() {
        let input = b"\xef\xbb\xbfa\r\nb\rc\n\n\xffd";
        for capacity in 1..input.len() {
            let lines = TextLines::of_utf8(BufReader::with_capacity(capacity, &input[..]));
            assert_eq!(texts(lines), ["a", "b", "c", "", "\u{fffd}d"]);
        }
    }

    #[test]
    fn a_byte_order_mark_chooses_the_encoding() {
        for encode in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = "\u{feff}Ċ\rb".encode_utf16().flat_map(encode).collect();
            assert_eq!(texts(lines(&bytes[..])), ["Ċ", "b"]);
        }
        let declared = |bytes| io::read_to_string(decode_as(bytes, encoding_rs::WINDOWS_1252));
        assert_eq!(declared(&b"\xe9"[..]).unwrap(), "é");
        assert_eq!(declared("\u{feff}é".as_bytes()).unwrap(), "é");
    }

    #[test]
    fn a_line_is_cut_just_past_the_limit_and_spoils_only_itself() {
        let read = lines(&b"abc\nabcd\ne"[..]).longest(3).map(Result::unwrap);
        let read: Vec<_> = read.map(|line| (line.number, line.text, line.is_cut)).collect();
        assert_eq!(
            read,
            [(1, "abc".into(), false), (2, "abc".into(), true), (3, "e".into(), false)]
        );
    }
}
