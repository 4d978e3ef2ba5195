//! Rewrites a fastchess command line as one of ours.

use std::ffi::OsString;

use clap::{ArgMatches, Args};

use super::{Usage, misused};
use crate::client::keys;
use crate::referee::console;

/// These change only what is shown or when it is saved.
#[rustfmt::skip]
const IGNORED: &[&str] = &[
    "ratinginterval", "scoreinterval", "autosaveinterval", "event", "site",
    "show-latency", "check-mate-pvs", "testEnv", "crc32",
];
#[rustfmt::skip]
const LACKING: &[&str] = &[
    "quick", "noswap", "reverse", "wait", "tb", "tbpieces", "tbignore50",
    "tbadjudicate", "epdout", "config", "compliance", "strict", "use-affinity", "startup-ms",
    "ucinewgame-ms", "ping-ms",
];

pub const DEFAULT_ROUNDS: u64 = 2;

/// The flags that `match` takes only for the sake of fastchess's command lines.
#[derive(Args)]
pub struct Flags {
    #[arg(long, hide = true, value_name = "N")]
    games: Option<u64>,
    #[arg(long, hide = true, value_name = "N", num_args = 0..=1, default_missing_value = "2")]
    repeat: Option<u64>,
    /// With penta=false, the statistics count single games and not pairs
    #[arg(long, num_args = 1.., value_name = "KEY=VALUE")]
    report: Vec<String>,
    #[arg(long, hide = true, num_args = 1.., value_name = "KEY=VALUE")]
    output: Vec<String>,
    /// To fastchess, `standard` is the game's usual rules.
    #[arg(long = "variant", hide = true, value_parser = ["standard"])]
    _variant: Option<String>,
    #[arg(long = "recover", hide = true)]
    _recover: bool,
    #[arg(long = "force-concurrency", hide = true)]
    _force_concurrency: bool,
}

impl Flags {
    /// The rounds that were asked for. In fastchess `-games` and `-repeat` both set the games of
    /// a round, the later one counts, and a number above 2 changes places with `-rounds`.
    pub fn rounds(&self, rounds: Option<u64>, matches: &ArgMatches) -> Result<Option<u64>, Usage> {
        let repeat_is_later = matches.index_of("repeat") > matches.index_of("games");
        let (flag, games) =
            if repeat_is_later { ("--repeat", self.repeat) } else { ("--games", self.games) };
        if let Some(lost) = self.games.filter(|&lost| lost > 2 && games == Some(2)) {
            console::warn(format!(
                "as in fastchess, -repeat undoes the -games {lost} before it: -rounds sets the length"
            ));
        }
        match (games.unwrap_or(2), rounds.unwrap_or(DEFAULT_ROUNDS)) {
            (2, _) => Ok(rounds),
            (games @ 3.., 2) => Ok(Some(games)),
            _ => Err(misused(flag)("a round always has 2 games; --rounds sets the length")),
        }
    }

    /// Whether the statistics count pairs, which fastchess's cutechess output also turns off.
    pub fn counts_pairs(&self) -> Result<bool, Usage> {
        let (mut penta, mut is_cutechess) = (true, false);
        keys::for_each(&self.report, |key, value| match key {
            "penta" => keys::boolean(value).map(|value| penta = value),
            _ => Err(keys::unknown("penta")),
        })
        .map_err(misused("--report"))?;
        let formats = [("fastchess", false), ("cutechess", true)];
        keys::for_each(&self.output, |key, value| match key {
            "format" => keys::choice(value, &formats).map(|value| is_cutechess = value),
            _ => Err(keys::unknown("format")),
        })
        .map_err(misused("--output"))?;
        if !self.output.is_empty() {
            let effect = if is_cutechess { ", but for counting single games" } else { "" };
            console::warn(format!("-output is ignored{effect}"));
        }
        Ok(penta && !is_cutechess)
    }
}

/// Supplies `match`, doubles single dashes, and drops the flags that are ignored.
pub fn translate(mut words: Vec<OsString>) -> Result<Vec<OsString>, Usage> {
    let first_flag = words.get(1).and_then(flag_name);
    if first_flag.is_some_and(|name| !matches!(name, "help" | "version")) {
        words.insert(1, "match".into());
    }
    let is_match = words.get(1).is_some_and(|command| command == "match");
    let mut translated = Vec::new();
    let mut words = words.into_iter().peekable();
    while let Some(word) = words.next() {
        match flag_name(&word) {
            Some(name) if is_match && IGNORED.contains(&name) => {
                console::warn(format_args!("-{name} is ignored"));
                while words.next_if(|word| flag_name(word).is_none()).is_some() {}
            }
            Some(name) if is_match && LACKING.contains(&name) => {
                return Err(Usage(format!("fastchess's -{name} is not supported")));
            }
            Some(name) => translated.push(format!("--{name}").into()),
            None => translated.push(word),
        }
    }
    Ok(translated)
}

/// What follows the dashes of a long flag.
fn flag_name(word: &OsString) -> Option<&str> {
    let name = word.to_str()?.strip_prefix('-')?;
    let name = name.strip_prefix('-').unwrap_or(name);
    (name.len() > 1 && name.starts_with(|c: char| c.is_ascii_alphabetic())).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn translated(line: &str) -> Result<OsString, Usage> {
        Ok(translate(line.split(' ').map(OsString::from).collect())?.join(" ".as_ref()))
    }

    #[test]
    fn single_dashes_and_display_flags_are_understood() {
        let line = "r -concurrency -1 -event a b -repeat --game gomoku -h";
        assert_eq!(translated(line).unwrap(), "r match --concurrency -1 --repeat --game gomoku -h");
        assert_eq!(translated("r -version").unwrap(), "r --version");
        assert!(translated("r -noswap").unwrap_err().0.contains("-noswap"));
    }
}
