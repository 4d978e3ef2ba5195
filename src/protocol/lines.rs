//! Reads commands from a source that cannot be trusted to keep them short or in UTF-8.

use std::io::BufRead;

use crate::base::text::TextLines;

/// How many characters of a long line are kept, to tell what it was meant to be.
const KEPT: usize = 256;

/// A line that was skipped for its length.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the line is longer than 1 MiB")]
pub struct LongLine {
    pub start: String,
}

/// The lines of a conversation, up to the end of input or the first read error.
pub struct LineReader<R>(TextLines<R>);

impl<R: BufRead> LineReader<R> {
    pub fn new(source: R) -> LineReader<R> {
        LineReader(TextLines::of_utf8(source))
    }
}

impl<R: BufRead> Iterator for LineReader<R> {
    type Item = Result<String, LongLine>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.0.next()?;
        let line = line.inspect_err(|error| log::warn!("cannot read a line: {error}")).ok()?;
        Some(if line.is_cut {
            Err(LongLine { start: line.text.chars().take(KEPT).collect() })
        } else {
            Ok(line.text)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_over_one_mebibyte_is_skipped() {
        let fits = "x".repeat(1 << 20);
        let input = format!("{fits}\ngo {fits}\nnext");
        let lines: Vec<_> = LineReader::new(input.as_bytes()).collect();
        assert_eq!(lines[0], Ok(fits));
        assert!(lines[1].as_ref().unwrap_err().start.starts_with("go xx"));
        assert_eq!(lines[2], Ok("next".into()));
    }
}
