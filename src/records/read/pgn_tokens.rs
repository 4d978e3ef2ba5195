//! The words and signs of Portable Game Notation.

use super::{Fault, Unread};

#[derive(Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// The name in lower case, and the value.
    Tag(String, String),
    Comment(&'a str),
    Open,
    Close,
    Word(&'a str),
}

/// The next token and its line. Even a fault uses up some of the text.
pub fn next<'a>(unread: &mut Unread<'a>) -> Option<Result<(Token<'a>, usize), Fault>> {
    unread.skip_blanks();
    let line = unread.line;
    let token = match unread.text.chars().next()? {
        '[' => tag(unread).ok_or("a tag is written [Name \"value\"]"),
        '{' => {
            let comment = &unread.take_until(|c| c == '}')[1..];
            let closing = unread.take(unread.text.len().min(1));
            if closing.is_empty() {
                Err("a comment has no '}'")
            } else {
                Ok(Token::Comment(comment))
            }
        }
        ';' | '%' => Ok(Token::Comment(&unread.take_until(|c| c == '\n')[1..])),
        '(' | ')' => Ok(if unread.take(1) == "(" { Token::Open } else { Token::Close }),
        _ => Ok(Token::Word(unread.take_until(|c| c.is_whitespace() || "[{;()".contains(c)))),
    };
    Some(token.map(|token| (token, line)).map_err(|cause| Fault::new(line, cause)))
}

fn tag<'a>(unread: &mut Unread) -> Option<Token<'a>> {
    let name = unread.take_until(|c| c == '"' || c == '\n')[1..].trim().to_ascii_lowercase();
    let (mut value, mut is_escaped) = (String::new(), false);
    unread.text = unread.text.strip_prefix('"')?;
    unread.take_until(|c| {
        let ends = c == '\n' || (c == '"' && !is_escaped);
        is_escaped = c == '\\' && !is_escaped;
        value.extend((!ends && !is_escaped).then_some(c));
        ends
    });
    let after = unread.take_until(|c| c == ']' || c == '\n');
    unread.text = unread.text.strip_prefix(']')?;
    (after.trim_end() == "\"").then_some(Token::Tag(name, value))
}
