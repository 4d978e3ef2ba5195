//! Tells the formats apart by how they start, so that a pipe is as good as a file.

use std::io;

use encoding_rs::{Encoding, UTF_8};

use super::piskvork;
use crate::base::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A position or a string of moves on each line. What is nothing else is taken for this.
    Lines,
    Match,
    Sgf,
    /// Ours, or PlayOK's.
    Pgn,
    Rif,
    Psq,
    Rec,
}

fn decoded(head: &[u8]) -> String {
    io::read_to_string(text::decode(head)).unwrap_or_default()
}

impl Format {
    /// `None` while the first line is unfinished, unless `head` `is_all` there is to go by.
    pub(super) fn of(head: &[u8], is_all: bool) -> Option<Format> {
        let lines = text::lines(head).filter_map(|line| Some(line.ok()?.text.trim().to_owned()));
        let lines: Vec<String> = lines.filter(|line| !line.is_empty()).collect();
        if !is_all && !decoded(head).trim_start().contains(['\n', '\r']) {
            return None;
        }
        // A title, or the head of a mail, may stand above a game.
        let openings = lines.iter().take_while(|line| !looks_like_position(line));
        Some(match openings.enumerate().find_map(|(index, line)| opened_by(line, index == 0)) {
            Some(format) => format,
            None if piskvork::is_rec(&lines) => Format::Rec,
            None => Format::Lines,
        })
    }

    /// The encoding that SGF's `CA` or XML's declaration names, or else UTF-8.
    pub(super) fn declared_encoding(self, head: &[u8]) -> &'static Encoding {
        let head = decoded(head).to_ascii_lowercase();
        let declaration = match self {
            Format::Sgf => head.split_once("ca["),
            Format::Rif => head.split("?>").next().and_then(|tag| tag.split_once("encoding")),
            _ => None,
        };
        let is_in_label = |c: &char| c.is_alphanumeric() || "-_".contains(*c);
        let label = declaration.map(|(_, rest)| rest.chars().skip_while(|c| !is_in_label(c)));
        let label: String = label.into_iter().flatten().take_while(is_in_label).collect();
        // A declaration that could be read without a byte-order mark is not in UTF-16.
        Encoding::for_label(label.as_bytes()).map_or(UTF_8, Encoding::output_encoding)
    }
}

/// Whether the line is a comment of a position file, or starts as its positions do.
fn looks_like_position(line: &str) -> bool {
    let word = line.split_whitespace().next().unwrap_or_default().to_ascii_lowercase();
    let is_move = matches!(word.as_bytes(), [b'a'..=b'z', b'1'..=b'9', ..]);
    let is_fen =
        word.contains('/') && word.chars().all(|c| c.is_ascii_digit() || "xon/".contains(c));
    is_move || is_fen || word.starts_with('#') || ["startpos", "position"].contains(&word.as_str())
}

fn opened_by(line: &str, is_first: bool) -> Option<Format> {
    let compact = line.replace(char::is_whitespace, "").to_ascii_lowercase();
    let is_tag = |tag: &str| tag.split_once('"').is_some_and(|(name, _)| is_word(name));
    match compact.split_at_checked(1).unwrap_or_default() {
        ("{", rest) if is_first && rest.contains(r#""type":"#) => Some(Format::Match),
        ("(", rest) if rest.is_empty() || rest.starts_with(';') => Some(Format::Sgf),
        ("[", tag) if is_tag(tag) => Some(Format::Pgn),
        ("<", tag) if ["?xml", "database", "game", "!"].iter().any(|s| tag.starts_with(s)) => {
            Some(Format::Rif)
        }
        _ => piskvork::is_psq_header(line).then_some(Format::Psq),
    }
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(char::is_alphanumeric)
}
