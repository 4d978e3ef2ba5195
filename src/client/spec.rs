//! An engine as the user describes it: `cmd=./engine name=A tc=10+0.1 option.Hash=64`.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fmt, io};

use super::keys::{self, KeyError};
use super::limits::Limits;
use crate::games::GameKind;

const LEAST_START_UP: Duration = Duration::from_secs(10);
const MOST_MEMORY_MIB: u64 = 1 << 22;
const OUR_ENGINE: &str = "plyline";
const KEYS: &str = "cmd, arg, args, name, dir, option.NAME, restart, proto, tc, st, depth, plies, \
                    nodes, timemargin, stall, memory, suspend, ponder, sendboard";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protocol {
    #[default]
    Ugi,
    /// UGI in UCI's spelling.
    Uci,
    /// The Gomocup protocol.
    Pbrain,
}

impl fmt::Display for Protocol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Protocol::Ugi => "ugi",
            Protocol::Uci => "uci",
            Protocol::Pbrain => "pbrain",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Argument {
    text: String,
    /// A later `args` replaces an earlier one, whereas `arg` adds up.
    is_from_args: bool,
}

/// The default is the `plyline` beside the running program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EngineSpec {
    pub cmd: Option<String>,
    pub name: String,
    pub dir: Option<PathBuf>,
    pub options: Vec<(String, String)>,
    /// Whether each game gets a new process.
    pub restart: bool,
    pub protocol: Protocol,
    pub limits: Limits,
    /// The longest wait for a reply that no clock covers.
    pub stall: Duration,
    /// The most memory for all its processes together.
    pub memory_mib: Option<u64>,
    /// Whether it is stopped while it is not its turn.
    pub suspend: bool,
    /// Whether it is told that it may think on the opponent's time.
    pub ponder: bool,
    /// Whether a Gomocup engine gets the whole board at every move.
    pub sends_board: bool,
    arguments: Vec<Argument>,
}

impl Default for EngineSpec {
    fn default() -> EngineSpec {
        EngineSpec {
            cmd: None,
            name: OUR_ENGINE.to_owned(),
            dir: None,
            options: Vec::new(),
            restart: false,
            protocol: Protocol::default(),
            limits: Limits::default(),
            stall: Duration::from_secs(60),
            memory_mib: None,
            suspend: false,
            ponder: false,
            sends_board: false,
            arguments: Vec::new(),
        }
    }
}

impl EngineSpec {
    /// Reads `KEY=VALUE` words. A later word overrides an earlier one.
    pub fn parse(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<EngineSpec, KeyError> {
        let mut spec = EngineSpec { name: String::new(), ..EngineSpec::default() };
        keys::for_each(words, |key, value| spec.set(key, value))?;
        spec.limits.validate()?;
        if spec.ponder && spec.suspend {
            return Err(KeyError::Combination("an engine takes ponder=on or suspend=on, not both"));
        }
        if spec.name.is_empty() {
            let stem = spec.cmd.as_ref().and_then(|cmd| Path::new(cmd).file_stem()?.to_str());
            spec.name = stem.unwrap_or(OUR_ENGINE).replace(char::is_control, "?");
        }
        Ok(spec)
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key {
            "cmd" if value.is_empty() => return Err("name a program".to_owned()),
            "cmd" => self.cmd = Some(value.to_owned()),
            "name" => self.name = one_line(value)?,
            "dir" => self.dir = Some(value).filter(|dir| !dir.is_empty()).map(PathBuf::from),
            "arg" => self.arguments.push(Argument { text: value.to_owned(), is_from_args: false }),
            "args" => {
                self.arguments.retain(|argument| !argument.is_from_args);
                let words = keys::split_words(value)?.into_iter();
                self.arguments.extend(words.map(|text| Argument { text, is_from_args: true }));
            }
            "restart" => self.restart = keys::switch(value)?,
            "suspend" => self.suspend = keys::switch(value)?,
            "ponder" => self.ponder = keys::switch(value)?,
            "sendboard" => self.sends_board = keys::switch(value)?,
            "memory" => self.memory_mib = mebibytes(value)?,
            "proto" => {
                use Protocol::{Pbrain, Uci, Ugi};
                self.protocol =
                    keys::choice(value, &[("ugi", Ugi), ("uci", Uci), ("pbrain", Pbrain)])?;
            }
            "tc" => self.limits.set_time_control(value)?,
            "st" => self.limits.move_time = Some(keys::positive_seconds(value)?),
            "depth" | "plies" => self.limits.depth = Some(keys::positive(value)?),
            "nodes" => self.limits.nodes = Some(keys::positive(value)?),
            "timemargin" => {
                self.limits.margin = Duration::from_millis(keys::whole::<u32>(value)?.into());
            }
            "stall" => self.stall = keys::positive_seconds(value)?,
            _ => match key.strip_prefix("option.").filter(|name| !name.is_empty()) {
                Some(name) => self.set_option(one_line(name)?, one_line(value)?),
                None => return Err(keys::unknown(KEYS)),
            },
        }
        Ok(())
    }

    fn set_option(&mut self, name: String, value: String) {
        self.options.retain(|(earlier, _)| !earlier.eq_ignore_ascii_case(&name));
        self.options.push((name, value));
    }

    pub fn option(&self, name: &str) -> Option<&str> {
        let option = self.options.iter().find(|(given, _)| given.eq_ignore_ascii_case(name));
        option.map(|(_, value)| value.as_str())
    }

    /// Whether its arguments tell it anything of `game`.
    pub fn has_blanks_for(&self, game: &GameKind) -> bool {
        self.arguments(Some(game)) != self.arguments(None)
    }

    pub fn start_up_limit(&self) -> Duration {
        self.stall.max(LEAST_START_UP)
    }

    /// The arguments, with `{game}`, `{m}`, `{n}` and `{k}` filled in where `game` has them.
    pub fn arguments(&self, game: Option<&GameKind>) -> Vec<String> {
        let mut blanks = Vec::new();
        if let Some(game) = game {
            blanks.push(("{game}", game.to_string()));
            blanks.push(("{m}", game.size().rows.to_string()));
            blanks.push(("{n}", game.size().columns.to_string()));
            blanks.extend(game.line_length().map(|k| ("{k}", k.to_string())));
        }
        let fill = |argument: &Argument| {
            let text = argument.text.clone();
            blanks.iter().fold(text, |text, (blank, value)| text.replace(blank, value))
        };
        self.arguments.iter().map(fill).collect()
    }

    /// Where a path that the engine is given leads, seen from here.
    pub fn in_dir(&self, path: &str) -> PathBuf {
        self.dir.as_deref().unwrap_or(Path::new("")).join(path)
    }

    /// The program's absolute path. It is sought in `dir`, then on `PATH` if it has no slash.
    pub fn program(&self) -> io::Result<PathBuf> {
        let Some(cmd) = &self.cmd else {
            let name = format!("{OUR_ENGINE}{}", env::consts::EXE_SUFFIX);
            return Ok(env::current_exe()?.with_file_name(name));
        };
        let has_slash = cmd.contains(std::path::is_separator);
        let mut places: Vec<PathBuf> = self.dir.iter().map(|dir| dir.join(cmd)).collect();
        if has_slash {
            places.push(cmd.into());
        } else {
            let path = env::var_os("PATH").unwrap_or_default();
            places.extend(env::split_paths(&path).map(|dir| dir.join(cmd)));
        }
        let spellings = places.into_iter().flat_map(|place| {
            let mut suffixed = place.clone().into_os_string();
            suffixed.push(env::consts::EXE_SUFFIX);
            [place, suffixed.into()]
        });
        let missing = |cause: String| Err(io::Error::new(io::ErrorKind::NotFound, cause));
        match { spellings }.find(|place| place.is_file()) {
            Some(found) => std::path::absolute(found),
            None if has_slash => missing(format!("there is no file {cmd}")),
            None if Path::new(cmd).is_file() => {
                missing(format!("write ./{cmd}: it is not on PATH"))
            }
            None => missing(format!("{cmd} is not on PATH")),
        }
    }
}

/// None for 0, which is no limit. A huge number was meant as bytes.
fn mebibytes(text: &str) -> Result<Option<u64>, String> {
    match text.parse() {
        Ok(mib @ ..=MOST_MEMORY_MIB) => Ok(Some(mib).filter(|&mib| mib > 0)),
        _ => Err(format!("write a number of MiB up to {MOST_MEMORY_MIB}, or 0 for no limit")),
    }
}

/// A line break would end a command early, and make the rest another command.
fn one_line(text: &str) -> Result<String, String> {
    if text.contains(char::is_control) {
        return Err("control characters are not allowed".to_owned());
    }
    Ok(text.to_owned())
}

/// Renames the later of two engines with one name: `A`, `A-2`, `A-3`.
pub fn make_names_unique(specs: &mut [EngineSpec]) {
    let mut taken: HashSet<String> = specs.iter().map(|spec| spec.name.clone()).collect();
    let mut last_numbers: HashMap<String, usize> = HashMap::new();
    for spec in specs {
        let Some(number) = last_numbers.get_mut(&spec.name) else {
            last_numbers.insert(spec.name.clone(), 1);
            continue;
        };
        let stem = spec.name.clone();
        while !taken.insert(spec.name.clone()) {
            *number += 1;
            spec.name = format!("{stem}-{number}");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arguments_keep_their_order_and_learn_the_board() {
        let words = ["arg=a b", "args=old", "args=--size '{m} {n}'", "arg={k}/{game}"];
        let game = "mnk:7,6,4".parse().unwrap();
        let arguments = EngineSpec::parse(words).unwrap().arguments(Some(&game));
        assert_eq!(arguments, ["a b", "--size", "7 6", "4/mnk:7,6,4"]);
    }

    #[test]
    fn names_come_from_the_program_and_are_made_unique() {
        let words = ["cmd=bin/A.exe", "name=A", "name=A-2", "name=A"];
        let mut specs = words.map(|word| EngineSpec::parse([word]).unwrap());
        make_names_unique(&mut specs);
        assert_eq!(specs.map(|spec| spec.name), ["A", "A-3", "A-2", "A-4"]);
    }

    #[test]
    fn a_bad_word_is_named() {
        for word in ["nodes", "ponder=2", "st=-1", "st=1e99", "depth=0", "proto=xboard", "cmd="] {
            assert!(EngineSpec::parse([word]).unwrap_err().to_string().contains(word), "{word}");
        }
        assert!(EngineSpec::parse(["option.Hash=1\nquit"]).is_err());
        assert!(EngineSpec::parse(["ponder=on", "suspend=on"]).is_err());
        assert!(EngineSpec::parse(["memory=367001600"]).is_err());
    }
}
