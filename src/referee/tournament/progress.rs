//! What a running match shows: a bar on a terminal, and a line for each game in a pipe.

use std::collections::HashSet;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::Tournament;
use crate::client::EngineSpec;
use crate::records::{GameRecord, pgn};
use crate::referee::console::{self, counted};

/// How many games pass between two lines of score in a pipe.
const SCORE_INTERVAL: u64 = 10;
const MOST_WARNINGS: usize = 200;

pub struct Progress {
    bar: ProgressBar,
    warned: HashSet<String>,
}

pub fn announce(tournament: &Tournament, concurrency: usize, file: &Path, resumed: u64) {
    let Tournament { boards, engines, openings, shard, .. } = tournament;
    let boards: Vec<String> = boards.iter().map(ToString::to_string).collect();
    console::say(format_args!("Games:    {}", boards.join(" ")));
    for engine in engines {
        let memory = engine.memory_mib.map(|mib| format!(" memory={mib}")).unwrap_or_default();
        let suspend = if engine.suspend { " suspend=on" } else { "" };
        let ponder = if engine.ponder { " ponder=on" } else { "" };
        let EngineSpec { name, limits, .. } = engine;
        console::say(format_args!("Engine:   {name} ({limits}{memory}{suspend}{ponder})"));
    }
    let book = openings.book.as_ref().map(|book| format!(" ({})", book.path.display()));
    let book = book.unwrap_or_default();
    console::say(format_args!("Openings: {openings}{book}, seed {}", openings.seed));
    let length = tournament.length().map_or("until decided".into(), |games| counted(games, "game"));
    console::say(format_args!("Schedule: {length}, {concurrency} at a time, shard {shard}"));
    if let Some(sprt) = tournament.sprt {
        console::say(format_args!("SPRT:     {sprt}"));
    }
    let resumed = (resumed > 0).then(|| format!(", resumed after {}", counted(resumed, "game")));
    console::say(format_args!("File:     {}{}", file.display(), resumed.unwrap_or_default()));
}

impl Progress {
    pub fn new(length: Option<u64>, done: u64) -> Progress {
        let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::stdout());
        let template = match length {
            Some(_) => "{wide_bar} {pos}/{len} games, {eta} left\n{wide_msg}",
            None => "{spinner} {pos} games in {elapsed}\n{wide_msg}",
        };
        bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
        bar.set_position(done);
        bar.reset_eta();
        if io::stdout().is_terminal() {
            bar.enable_steady_tick(Duration::from_millis(250));
        }
        Progress { bar, warned: HashSet::new() }
    }

    /// One that only warns.
    pub fn hidden() -> Progress {
        Progress { bar: ProgressBar::hidden(), warned: HashSet::new() }
    }

    pub fn show_game(&self, game: &GameRecord, score: impl Fn() -> String) {
        self.bar.inc(1);
        let (number, is_plain) = (self.bar.position(), self.bar.is_hidden());
        if is_plain || game.termination.is_forfeit() {
            let GameRecord { game: board, round, p1, p2, termination, reason, .. } = game;
            let result = pgn::result(game.result);
            let line = format!(
                "Game {number} ({board}, round {round}): {p1} - {p2} {result}, \
                 {termination}: {reason}"
            );
            self.bar.suspend(|| console::say(line));
        }
        if !is_plain {
            self.bar.set_message(score());
        } else if number % SCORE_INTERVAL == 0 {
            console::say(score());
        }
    }

    /// Warns once of each `topic`.
    pub fn warn(&mut self, topic: &str, message: &str) {
        if self.warned.len() < MOST_WARNINGS && self.warned.insert(topic.to_owned()) {
            self.bar.suspend(|| console::warn(message));
        }
    }

    pub fn error(&self, message: &str) {
        self.bar.suspend(|| console::error(message));
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }
}
