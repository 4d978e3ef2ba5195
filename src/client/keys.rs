//! `KEY=VALUE` words and the kinds of value that they hold.

use std::str::FromStr;
use std::time::Duration;

use crate::base::excerpt;

/// About a year, which keeps every sum of times far from overflow.
const MOST_SECONDS: f64 = 3.2e7;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum KeyError {
    #[error("'{0}' is not of the form KEY=VALUE")]
    Shape(String),
    #[error("{word}: {cause}")]
    Refused { word: String, cause: String },
    #[error("{0}")]
    Combination(&'static str),
}

/// Passes each key and its value to `set`, and names the word that it refuses.
pub fn for_each(
    words: impl IntoIterator<Item = impl AsRef<str>>,
    mut set: impl FnMut(&str, &str) -> Result<(), String>,
) -> Result<(), KeyError> {
    words.into_iter().try_for_each(|word| {
        let word = word.as_ref();
        let (key, value) = word.split_once('=').ok_or_else(|| KeyError::Shape(excerpt(word)))?;
        let outcome = require_one_key(word).and_then(|()| set(key, value));
        outcome.map_err(|cause| KeyError::Refused { word: excerpt(word), cause })
    })
}

/// Text that was pasted from a page may part two keys by something that only looks like a space.
fn require_one_key(word: &str) -> Result<(), String> {
    let hides_a_gap = |c: char| is_odd_space(c) || c == char::REPLACEMENT_CHARACTER;
    let starts_with_key = |text: &str| {
        let is_in_key = |c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '_');
        text.split_once('=').is_some_and(|(key, _)| key.chars().all(is_in_key))
    };
    let mut gaps = word.char_indices().filter(|&(_, c)| hides_a_gap(c));
    match gaps.find(|&(at, c)| starts_with_key(&word[at + c.len_utf8()..])) {
        Some((_, char::REPLACEMENT_CHARACTER)) => {
            Err("a byte that is not UTF-8, perhaps a no-break space, stands before a key".into())
        }
        Some((_, c)) => Err(format!(
            "a no-break or other special space (U+{:04X}) stands before a key: type a plain one",
            u32::from(c)
        )),
        None => Ok(()),
    }
}

fn is_odd_space(c: char) -> bool {
    (c.is_whitespace() && !c.is_ascii()) || matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

/// Makes every kind of space outside quotes a plain one.
pub fn with_plain_spaces(text: &str) -> String {
    let (mut quote, mut is_escaped) = (None, false);
    let plain = |c: char| {
        match (std::mem::take(&mut is_escaped), quote, c) {
            (true, ..) => {}
            (_, None | Some('"'), '\\') => is_escaped = !cfg!(windows),
            (_, None, '"' | '\'') => quote = Some(c),
            (_, None, _) if is_odd_space(c) => return ' ',
            _ => quote = quote.filter(|&open| open != c),
        }
        c
    };
    text.chars().map(plain).collect()
}

/// Splits at spaces outside quotes. Nothing is expanded, and on Windows a backslash is plain.
pub fn split_words(text: &str) -> Result<Vec<String>, String> {
    let text = if cfg!(windows) { text.replace('\\', r"\\") } else { text.to_owned() };
    shlex::split(&text).ok_or_else(|| "a quote is not closed".to_owned())
}

pub fn unknown(keys: &str) -> String {
    format!("unknown key: the keys are {keys}")
}

pub fn choice<T: Copy>(value: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(value));
    chosen.map(|&(_, meaning)| meaning).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
        format!("write {}", names.join(" or "))
    })
}

pub fn boolean(value: &str) -> Result<bool, String> {
    choice(value, &[("true", true), ("false", false)])
}

pub fn switch(value: &str) -> Result<bool, String> {
    choice(value, &[("on", true), ("off", false), ("true", true), ("false", false)])
        .map_err(|_| "write on or off".to_owned())
}

pub fn whole<T: FromStr>(value: &str) -> Result<T, String> {
    value.parse().map_err(|_| "write a whole number, neither negative nor huge".to_owned())
}

pub fn positive(value: &str) -> Result<u64, String> {
    let number = value.parse().ok().filter(|&number| number > 0);
    number.ok_or_else(|| "write a whole number of at least 1".to_owned())
}

pub fn seconds(value: &str) -> Result<Duration, String> {
    let number = value.strip_suffix('s').unwrap_or(value).parse::<f64>().ok();
    number
        .filter(|number| (0.0..=MOST_SECONDS).contains(number))
        .map(|number| Duration::from_micros((number * 1e6).round() as u64))
        .ok_or_else(|| "write a time in seconds, from 0 to a year".to_owned())
}

pub fn positive_seconds(value: &str) -> Result<Duration, String> {
    let time = Some(seconds(value)?).filter(|time| time.as_millis() > 0);
    time.ok_or_else(|| "write a time of at least 0.001 seconds".to_owned())
}
