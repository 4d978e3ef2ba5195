//! The entrants, from `--engine`, `--engines`, `--each` and `--league`.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::path::Path;

use anyhow::{Context, anyhow, ensure};

use super::{Usage, misused};
use crate::base::text;
use crate::client::keys::{self, KeyError};
use crate::client::{EngineSpec, Protocol, unenforced};
use crate::games::GameKind;
use crate::referee::console;
use crate::referee::files::cannot_read;
use crate::referee::play::Board;
use crate::referee::tournament::League;

pub const MOST_ENGINES: usize = 1000;
/// For an engine that is given no limit.
const DEFAULT_LIMIT: &str = "st=0.1";

/// Clap turns `{n}` into a line break, unless a style that shows as nothing interrupts it.
pub fn keys_help() -> String {
    include_str!("engine_keys.txt").replace("{n}", &format!("{{{}n}}", anstyle::Reset))
}

/// The league's keys give way to an engine's own. As in fastchess, those of `each` override them.
pub struct SharedKeys<'a> {
    pub league: Option<League>,
    pub each: &'a [String],
}

impl SharedKeys<'_> {
    /// The engine that `own` describes. `place` says where those words were, for a warning.
    pub fn engine(&self, own: &[String], place: &str) -> Result<EngineSpec, KeyError> {
        self.require_one_engine(own, place)?;
        let given = own.iter().chain(self.each).map(String::as_str);
        let program = given.clone().filter_map(|word| word.strip_prefix("cmd=")).next_back();
        let league = self.league.iter().flat_map(|league| league.engine_keys(program));
        let words = || league.clone().map(|word| -> &str { word }).chain(given.clone());
        let mut spec = EngineSpec::parse(words())?;
        if spec.limits.is_empty() {
            spec = EngineSpec::parse(words().chain([DEFAULT_LIMIT]))?;
        }
        if self.league.is_some() {
            spec.limits.carries_overruns = true;
            spec.suspend |= !spec.ponder && !words().any(|word| word.starts_with("suspend="));
        }
        Ok(spec)
    }

    /// Reads one engine's keys a line, quoted as in a shell. `#` starts a comment.
    pub fn read(&self, path: &Path) -> anyhow::Result<Vec<EngineSpec>> {
        let mut engines = Vec::new();
        for line in text::lines(File::open(path).with_context(|| cannot_read(path))?) {
            let line = line.with_context(|| cannot_read(path))?;
            let place = format!("{}, line {}", path.display(), line.number);
            ensure!(!line.is_cut, "{place}: it is over 1 MiB long");
            let words = keys::split_words(&keys::with_plain_spaces(&line.text));
            let words = words.map_err(|cause| anyhow!("{place}: {cause}"))?;
            if !words.is_empty() {
                let most = MOST_ENGINES;
                ensure!(engines.len() < most, "{place}: at most {most} engines play");
                engines.push(self.engine(&words, &place).context(place)?);
            }
        }
        Ok(engines)
    }

    /// Two engines run together when an `--engine` or a line break between them is forgotten.
    /// Scripts do override a key by repeating it, so a second name is refused only where it cannot
    /// be that: right after the first, or with a second program.
    fn require_one_engine(&self, own: &[String], place: &str) -> Result<(), KeyError> {
        const ADVICE: &str = "each engine needs its own --engine, or its own line of --engines";
        let programs = own.iter().filter(|word| word.starts_with("cmd=")).count();
        let mut earlier_words: HashMap<&str, &String> = HashMap::new();
        for (index, word) in own.iter().chain(self.each).enumerate() {
            let key = word.split('=').next().unwrap_or_default();
            let Some(earlier) = earlier_words.insert(key, word).filter(|&w| w != word) else {
                continue;
            };
            match (key, index < own.len()) {
                ("name", true) if programs > 1 || own[index - 1] == *earlier => {
                    let cause = format!("it follows {earlier}, and {ADVICE}");
                    return Err(KeyError::Refused { word: word.clone(), cause });
                }
                ("arg", _) => {}
                ("name" | "cmd", _) | (_, true) => {
                    console::warn(format!("{place}: {word} replaces {earlier}; {ADVICE}"));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// The Gomocup protocol can only place stones.
pub fn require_playable(engine: &EngineSpec, board: &Board) -> Result<(), Usage> {
    let places_stones = board.kind().is_some_and(|kind| kind.line_length().is_some());
    if engine.protocol == Protocol::Pbrain && !places_stones {
        return Err(misused(&engine.name)(format!("proto=pbrain cannot play {board}")));
    }
    Ok(())
}

/// Says where an engine will not play under the conditions that it seems to have been given.
pub fn warn_of_mismatches(engines: &[EngineSpec], boards: &[Board]) {
    let mut concerned: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for engine in engines {
        let games = boards.iter().filter_map(Board::kind);
        let mismatches = games.filter_map(|game| game_mismatch(engine, game));
        let unenforced = unenforced(engine).map(str::to_owned);
        for warning in mismatches.chain(clock_mismatch(engine)).chain(unenforced) {
            concerned.entry(warning).or_default().push(&engine.name);
        }
    }
    for (warning, names) in concerned {
        console::warn(format!("{}: {warning}", names.join(", ")));
    }
}

/// Where the engine is told one game, and judged by another.
fn game_mismatch(engine: &EngineSpec, game: &GameKind) -> Option<String> {
    if engine.protocol != Protocol::Pbrain {
        let told: GameKind = engine.option("Game")?.parse().ok()?;
        return (told != *game).then(|| format!("option.Game is {told}, but {game} is judged"));
    }
    let rule = game.rule()?.gomocup_number();
    if let Some(told) = engine.option("rule").filter(|told| told.trim().parse() != Ok(rule)) {
        return Some(format!(
            "option.rule is {told}, but {game} is judged, which is rule {rule}: --game sets both"
        ));
    }
    let length = game.line_length().filter(|&length| length != 5)?;
    let tells_length = |text: &String| text.contains("{k}") || text.contains("{game}");
    (!engine.arguments(None).iter().any(tells_length)).then(|| {
        format!("proto=pbrain can only ask for five in a row, but {game} is won by {length}")
    })
}

fn clock_mismatch(engine: &EngineSpec) -> Option<String> {
    let control = engine.limits.time_control.filter(|_| engine.protocol == Protocol::Pbrain)?;
    let (moves, seconds) = (control.moves?, control.time.as_secs_f64());
    Some(format!(
        "tc={control} means {moves} moves in {seconds} s here; for c-gomoku-cli's meaning, \
         write tc={moves} st={seconds}"
    ))
}
