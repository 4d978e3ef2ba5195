//! One search that a tab has asked for, reported as JSON lines until it ends or the tab hangs up.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc::Sender;

use super::engines::Engines;
use super::position::{Line, names};
use super::progress::{Gatherer, Progress};
use crate::base::{Move, excerpt};
use crate::client::{Fault, Limits, UgiClient};
use crate::protocol::ugi::{Command, Go, OptionKind, Reply, SWAP};
use crate::rules::Game;

/// The time for a move at any level, unless the engine's description sets a limit.
const MOVE_TIME_MS: u64 = 1000;
const POLL: Duration = Duration::from_millis(10);
const REPORT_INTERVAL: Duration = Duration::from_millis(120);
/// How far an engine may overrun before it is told to stop, and how long it then has to obey.
const OVERRUN: Duration = Duration::from_secs(1);
const STOP_LIMIT: Duration = Duration::from_secs(10);
const LONGEST_REMARK: usize = 300;

#[derive(Deserialize)]
pub struct Order {
    position: Line,
    /// An index into the command line's engines. The page never names a program.
    engine: usize,
    strength: Strength,
    lines: Option<u16>,
    /// The moves to choose from, if not all.
    #[serde(default)]
    among: Vec<String>,
    /// Asks for a turn of Swap2 in place of a move.
    #[serde(default)]
    swap2: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Strength {
    Level(Level),
    Movetime(u32),
    Depth(u16),
    Nodes(u64),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Level {
    Easy,
    Medium,
    Hard,
    Full,
}

impl Level {
    fn name(self) -> &'static str {
        ["easy", "medium", "hard", "full"][self as usize]
    }

    /// What stands in for the level with an engine that has none.
    fn depth(self) -> Option<u64> {
        [Some(1), Some(3), Some(6), None][self as usize]
    }
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Report {
    Progress(Progress),
    Bestmove(String),
    Error(String),
}

impl Report {
    fn line(&self) -> String {
        serde_json::to_string(self).expect("a report has only string keys") + "\n"
    }
}

/// An order that has been checked.
pub struct Search {
    engine: usize,
    game: Game,
    strength: Strength,
    lines: u16,
    among: Vec<Move>,
    swap2: bool,
}

/// How an engine ended its search.
struct Answer {
    bestmove: String,
    progress: Progress,
    /// The last error that the engine reported.
    complaint: Option<String>,
}

impl Search {
    pub fn new(order: Order, engines: &Engines) -> Result<Search> {
        let Order { position, engine, strength, lines, among, swap2 } = order;
        engines.spec(engine)?;
        let game = position.play()?;
        ensure!(game.ending().is_none(), "the game is over");
        let among = among.iter().map(|text| text.parse()).collect::<Result<_, _>>()?;
        Ok(Search { engine, game, strength, lines: lines.unwrap_or(1).max(1), among, swap2 })
    }

    /// Sends reports while the engine thinks, and returns the last ones.
    pub fn run(&self, engines: &Engines, tab: &Sender<String>) -> String {
        match self.attempt(engines, tab) {
            Ok(reports) => reports.iter().map(Report::line).collect(),
            Err(error) => Report::Error(format!("{error:#}")).line(),
        }
    }

    fn attempt(&self, engines: &Engines, tab: &Sender<String>) -> Result<[Report; 2]> {
        let spec = engines.spec(self.engine)?;
        let mut client = engines.take(self.engine, self.game.kind())?;
        let go = self.prepare(&mut client, &spec.limits);
        let answer = self.follow(&mut client, go, tab).map_err(|fault| {
            let last_words = client.process.kill().into_iter().map(|line| format!("\n{line}"));
            anyhow!("{} {fault}{}", spec.name, last_words.collect::<String>())
        })?;
        let choice = self.check(&answer.bestmove).map_err(|cause| {
            let played = excerpt(&answer.bestmove);
            let fault = match &answer.complaint {
                Some(complaint) => format!("says: {complaint}"),
                None => format!("answered with the move '{played}': {cause}"),
            };
            let warnings = client.warnings.iter().map(|warning| format!("\nIt {warning}"));
            anyhow!("{} {fault}{}", spec.name, warnings.collect::<String>())
        })?;
        engines.give_back(self.engine, self.game.kind().clone(), client);
        Ok([Report::Progress(answer.progress), Report::Bestmove(choice)])
    }

    /// The engine's answer in the notation's one output form, if it may be played.
    fn check(&self, answer: &str) -> Result<String> {
        let mut game = self.game.clone();
        if !self.swap2 {
            return Ok(game.play_text(answer)?.to_string());
        }
        let stones = game.setup().pieces().count();
        if stones > 0 && answer.eq_ignore_ascii_case(SWAP) {
            return Ok(SWAP.to_owned());
        }
        game.play_all(answer.split(','))?;
        let placed = &game.moves()[self.game.moves().len()..];
        // One stone is always taken, so that an engine that knows no Swap2 can play on.
        let is_whole_turn = matches!((stones, placed.len()), (_, 1) | (0, 3) | (3, 2));
        ensure!(is_whole_turn, "Swap2 allows no {} stones after {stones}", placed.len());
        Ok(names(placed).join(","))
    }

    /// Sets the position and both options, which the process's last search may have changed.
    fn prepare(&self, client: &mut UgiClient, limits: &Limits) -> Go {
        let (dialect, search_moves) = (client.dialect, names(&self.among));
        let mut go = Go { dialect, search_moves, swap2: self.swap2, ..Go::default() };
        let mut level = Level::Full;
        match self.strength {
            Strength::Movetime(time) => go.movetime = Some(time.into()),
            Strength::Depth(depth) => go.depth = Some(depth.into()),
            Strength::Nodes(nodes) => go.nodes = Some(nodes),
            Strength::Level(chosen) => {
                level = chosen;
                (go.depth, go.nodes) = (limits.depth, limits.nodes);
                let usual = go.depth.or(go.nodes).is_none().then_some(MOVE_TIME_MS);
                go.movetime = limits.move_time.map(|time| time.as_millis() as u64).or(usual);
            }
        }
        match client.declared("Level") {
            Some(OptionKind::Combo(levels)) if levels.iter().any(|name| name == level.name()) => {
                client.send(&set_option("Level", level.name()));
            }
            _ => go.depth = go.depth.into_iter().chain(level.depth()).min(),
        }
        if let Some(&OptionKind::Spin { max, .. }) = client.declared("MultiPV") {
            client.send(&set_option("MultiPV", max.min(self.lines.into())));
        }
        let Line { fen, moves, .. } = Line::of(&self.game);
        client.send(&Command::Position { fen, moves });
        go
    }

    fn follow(
        &self,
        client: &mut UgiClient,
        go: Go,
        tab: &Sender<String>,
    ) -> Result<Answer, Fault> {
        let start = Instant::now();
        let limit = go.movetime.map_or(Duration::MAX, |time| Duration::from_millis(time) + OVERRUN);
        client.send(&go.into());
        let mut gatherer = Gatherer::new(&self.game, self.lines.into());
        let (mut complaint, mut stopped) = (None, None);
        let (mut reported, mut has_news) = (start, false);
        loop {
            match client.poll(POLL)? {
                Some(Reply::BestMove { best: bestmove, .. }) => {
                    return Ok(Answer {
                        progress: gatherer.finish(&bestmove),
                        bestmove,
                        complaint,
                    });
                }
                Some(Reply::Info(mut info)) => {
                    info.score = info.score.map(|(score, bound)| (client.in_plies(score), bound));
                    gatherer.note(*info);
                    has_news = true;
                }
                Some(Reply::Remark(text)) if text.starts_with("error") => {
                    complaint = Some(text.chars().take(LONGEST_REMARK).collect());
                }
                _ => {}
            }
            if has_news && reported.elapsed() >= REPORT_INTERVAL {
                has_news = tab.try_send(Report::Progress(gatherer.progress()).line()).is_err();
                reported = Instant::now();
            }
            if stopped.is_none() && (tab.is_closed() || start.elapsed() > limit) {
                client.send(&Command::Stop);
                stopped = Some(Instant::now());
            }
            if stopped.is_some_and(|stopped| stopped.elapsed() > STOP_LIMIT) {
                return Err(Fault::Silent(start.elapsed()));
            }
        }
    }
}

fn set_option(name: &str, value: impl ToString) -> Command {
    Command::SetOption { name: name.to_owned(), value: value.to_string() }
}
