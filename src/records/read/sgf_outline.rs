//! Finds one game of an SGF file and the line of each node. The parser tells no places, passes
//! over some damage in silence, and frees a tree that it refuses by recursion.

use super::draft::too_many_moves;
use super::{Fault, MOST_MOVES, Unread};
use crate::base::excerpt;

pub struct Outline {
    /// The game, well formed, with its properties' names in capitals.
    pub text: String,
    /// The line of each node, in the order of the text.
    pub lines: Vec<usize>,
}

/// Text between games is passed over. After a fault, so is all up to a root on a line of its own.
pub fn next(unread: &mut Unread) -> Option<Result<Outline, Fault>> {
    let opens_game = |at: &usize| unread.text[at + 1..].trim_start().starts_with(';');
    let start = unread.text.match_indices('(').map(|(at, _)| at).find(opens_game);
    let skipped =
        Unread { line: unread.line, text: unread.take(start.unwrap_or(unread.text.len())) };
    if let Some(line) = stray_move(skipped) {
        return Some(Err(Fault::new(line, "a move stands outside the game's brackets")));
    }
    start?;
    Some(outline(unread).inspect_err(|_| skip_to_root(unread)))
}

fn stray_move(mut skipped: Unread) -> Option<usize> {
    skipped.take(skipped.text.find(";B[").or(skipped.text.find(";W["))?);
    Some(skipped.line)
}

fn skip_to_root(unread: &mut Unread) {
    let is_root = |at: &usize| !matches!(unread.text.get(at + 3..at + 5), Some("B[" | "W["));
    let root = unread.text.match_indices("\n(;").map(|(at, _)| at).find(is_root);
    unread.take(root.unwrap_or(unread.text.len()));
}

fn outline(unread: &mut Unread) -> Result<Outline, Fault> {
    let (first_line, mut outline) =
        (unread.line, Outline { text: String::new(), lines: Vec::new() });
    let (mut depth, mut last) = (0_usize, ' ');
    loop {
        let line = unread.line;
        let Some(next) = unread.text.chars().next() else {
            return Err(Fault::new(first_line, "the game that starts here has no closing ')'"));
        };
        match (last, next) {
            (' ' | ';' | ']' | ')', '(') => depth += 1,
            (';' | ']' | ')', ')') => depth -= 1,
            (_, ';') if outline.lines.len() > MOST_MOVES => return Err(too_many_moves(line)),
            ('(' | ';' | ']', ';') => outline.lines.push(line),
            (';' | ']', 'A'..='Z' | 'a'..='z') | ('A' | ']', '[') => {}
            _ => {
                let found = excerpt(unread.text.lines().next().unwrap_or_default());
                return Err(Fault::new(line, format!("the SGF is damaged at '{found}'")));
            }
        }
        last = match next {
            '[' => {
                outline.text += value(unread).ok_or(Fault::new(line, "a '[' has no ']'"))?;
                ']'
            }
            '(' | ')' | ';' => {
                outline.text += unread.take(1);
                next
            }
            _ => {
                // FF[3] pads names with small letters, as in AddBlack. The parser drops those.
                let name = unread.take_until(|c| !c.is_ascii_alphabetic());
                let is_padded = name.contains(|c: char| c.is_ascii_uppercase());
                outline.text +=
                    &if is_padded { name.to_owned() } else { name.to_ascii_uppercase() };
                'A'
            }
        };
        if depth == 0 {
            return Ok(outline);
        }
        unread.skip_blanks();
    }
}

/// A value, with its brackets.
fn value<'a>(unread: &mut Unread<'a>) -> Option<&'a str> {
    let mut is_escaped = false;
    let end = unread.text.bytes().position(|byte| {
        let ends = byte == b']' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    });
    let taken = unread.take(end.map_or(unread.text.len(), |end| end + 1));
    end.and(Some(taken))
}
