//! Turns c-gomoku-cli's keys for an engine into ours.

use std::path::{self, Path};
use std::time::Duration;

use crate::client::keys::{self, KeyError};
use crate::client::{EngineSpec, Process, Stopwatch, Supervisor};
use crate::protocol::gomocup::{Command, Reply};

const KEYS: &str = "cmd, name, tc, depth, nodes, maxmemory, thread, tolerance, option.NAME";
const USUAL_MEMORY: u64 = 350 << 20;
const USUAL_TOLERANCE: Duration = Duration::from_secs(3);

/// To c-gomoku-cli a zero or an empty value is one that was not given.
#[derive(Default)]
pub struct Entrant {
    cmd: String,
    pub name: String,
    game_time: Duration,
    move_time: Duration,
    increment: Duration,
    depth: u64,
    nodes: u64,
    threads: u64,
    memory: Option<u64>,
    tolerance: Option<Duration>,
    options: Vec<String>,
}

impl Entrant {
    pub fn parse(words: &[String]) -> Result<Entrant, KeyError> {
        let mut entrant = Entrant::default();
        keys::for_each(words, |key, value| entrant.set(key, value))?;
        Ok(entrant)
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key {
            "cmd" => self.cmd = value.to_owned(),
            "name" => self.name = value.to_owned(),
            "tc" => {
                let (times, increment) = value.split_once('+').unwrap_or((value, "0"));
                let (game_time, move_time) = times.split_once('/').unwrap_or((times, times));
                self.game_time = keys::seconds(game_time)?;
                self.move_time = keys::seconds(move_time)?;
                self.increment = keys::seconds(increment)?;
            }
            "depth" => self.depth = keys::whole(value)?,
            "nodes" => self.nodes = keys::whole(value)?,
            "thread" => self.threads = keys::whole(value)?,
            "maxmemory" => {
                let bytes = value.parse::<f64>().ok().filter(|bytes| (0.0..1e18).contains(bytes));
                self.memory = Some(bytes.ok_or("write a number of bytes")? as u64);
            }
            "tolerance" => self.tolerance = Some(keys::seconds(value)?),
            _ if key.starts_with("option.") => self.options.push(format!("{key}={value}")),
            _ => return Err(keys::unknown(KEYS)),
        }
        Ok(())
    }

    /// Each part that `-each` gives replaces the engine's own, even a part of `tc`.
    pub fn overridden_by(self, each: &Entrant) -> Entrant {
        fn either<T: Clone + Default + PartialEq>(each: &T, own: T) -> T {
            if *each == T::default() { own } else { each.clone() }
        }
        Entrant {
            cmd: either(&each.cmd, self.cmd),
            name: either(&each.name, self.name),
            game_time: either(&each.game_time, self.game_time),
            move_time: either(&each.move_time, self.move_time),
            increment: either(&each.increment, self.increment),
            depth: either(&each.depth, self.depth),
            nodes: either(&each.nodes, self.nodes),
            threads: either(&each.threads, self.threads),
            memory: either(&each.memory, self.memory),
            tolerance: either(&each.tolerance, self.tolerance),
            options: [self.options, each.options.clone()].concat(),
        }
    }

    pub fn has_limit(&self) -> bool {
        !(self.game_time + self.move_time).is_zero() || self.depth > 0 || self.nodes > 0
    }

    /// The keys of `match`. As in c-gomoku-cli, the memory is told to the engine and not enforced.
    pub fn keys(&self) -> Result<Vec<String>, String> {
        let [game_time, move_time, increment] =
            [self.game_time, self.move_time, self.increment].map(|time| time.as_secs_f64());
        let margin = self.tolerance.unwrap_or(USUAL_TOLERANCE).as_millis();
        let keys = [
            (true, "proto=pbrain".to_owned()),
            (!self.name.is_empty(), format!("name={}", self.name)),
            (game_time > 0.0, format!("tc={game_time}+{increment}")),
            (move_time > 0.0, format!("st={move_time}")),
            (self.depth > 0, format!("depth={}", self.depth)),
            (self.nodes > 0, format!("nodes={}", self.nodes)),
            (true, format!("timemargin={margin}")),
        ];
        let options = [
            (true, format!("option.max_memory={}", self.memory.unwrap_or(USUAL_MEMORY))),
            (self.threads > 0, format!("option.thread_num={}", self.threads)),
        ];
        let is_replaced = |word: &String| {
            self.options.iter().any(|option| option.split('=').next() == word.split('=').next())
        };
        let mut all = self.launch_keys()?;
        let given =
            keys.into_iter().chain(options).filter_map(|(is_given, key)| is_given.then_some(key));
        all.extend(given.filter(|key| !is_replaced(key)));
        Ok([all, self.options.clone()].concat())
    }

    /// A program that is named by a path runs in its own folder.
    fn launch_keys(&self) -> Result<Vec<String>, String> {
        let words = split_command(&self.cmd);
        let (program, arguments) = words.split_first().ok_or("every engine needs a cmd")?;
        let mut keys = match Path::new(program).parent().filter(|_| program.contains('/')) {
            Some(folder) => {
                let program = path::absolute(program).map_err(|error| error.to_string())?;
                vec![format!("cmd={}", program.display()), format!("dir={}", folder.display())]
            }
            None => vec![format!("cmd={program}")],
        };
        keys.extend(arguments.iter().map(|argument| format!("arg={argument}")));
        Ok(keys)
    }
}

/// Splits at spaces. A word may be in double quotes, and a backslash keeps the next character.
fn split_command(command: &str) -> Vec<String> {
    let (mut words, mut word, mut ending) = (Vec::new(), String::new(), ' ');
    let mut characters = command.chars();
    while let Some(character) = characters.next() {
        match character {
            '\\' => word.extend(characters.next()),
            _ if character == ending => {
                words.push(std::mem::take(&mut word));
                ending = ' ';
            }
            '"' if word.is_empty() => ending = '"',
            _ => word.push(character),
        }
    }
    words.into_iter().chain([word]).filter(|word| !word.is_empty()).collect()
}

/// The name that an engine gives in its answer to `ABOUT`.
pub fn own_name(engine: &EngineSpec) -> Option<String> {
    let mut process = Process::spawn(engine, None, &Supervisor::default()).ok()?;
    process.send(Command::About);
    let mut watch = Stopwatch::start(engine.limits.margin.max(USUAL_TOLERANCE));
    let about = loop {
        match Reply::parse(&process.next_line(&mut watch).ok()?) {
            Some(Reply::About(text)) => break text,
            Some(Reply::Unknown(_)) => return None,
            _ => {}
        }
    };
    process.quit(Command::End);
    let pieces: Vec<&str> = about.split('"').collect();
    let is_key = |piece: &str| piece.trim_matches([' ', ',', '=']) == "name";
    let [_, name] = pieces.as_chunks().0.iter().find(|[key, _]| is_key(key))?;
    Some(name.replace(char::is_control, "?")).filter(|name| !name.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_is_split_by_spaces_double_quotes_and_backslashes() {
        let words = split_command(r#""my brain"  bob's a\ b c\\d #1 "x \" y""#);
        assert_eq!(words, ["my brain", "bob's", "a b", r"c\d", "#1", r#"x " y"#]);
    }
}
