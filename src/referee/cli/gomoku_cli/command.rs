//! Reads the flags, and has `match` plan all of them that it can.

use std::path::Path;
use std::process::ExitCode;

use clap::{ArgMatches, Args, value_parser};

use super::book::BookSource;
use super::entrant::{Entrant, own_name};
use super::schedule::{MOST_GAMES, Order, Schedule};
use super::scribe::{Outputs, Scribe};
use crate::base::Size;
use crate::client::{EngineSpec, make_names_unique};
use crate::referee::cli::match_command::{self, engine_keys};
use crate::referee::cli::{Usage, misused};
use crate::referee::files::require_distinct;
use crate::referee::tournament::{self, Format, Openings};

const LOG: &str = "c-gomoku-cli.1.log";
const KEYS_HELP: &str = "One dash before a flag is enough.

Engine keys:
  cmd=\"PROGRAM ARGS\"   a program named by a path runs in its own folder
  name=NAME            [default: the one that it gives]
  tc=GAME[/MOVE][+INC] in seconds; a GAME of 0 is no limit
  depth=N, nodes=N, thread=N, maxmemory=BYTES, option.NAME=V   sent as INFO lines
  tolerance=SECONDS    the overrun that is forgiven [default: 3]";

#[derive(Args)]
#[command(args_override_self = true, after_help = KEYS_HELP)]
pub struct Arguments {
    /// An engine; give two or more
    #[arg(long, required = true, num_args = 0.., value_name = "KEY=VALUE")]
    engine: Vec<String>,
    /// Keys for every engine, which override its own
    #[arg(long, num_args = 0.., value_name = "KEY=VALUE")]
    each: Vec<String>,
    /// 0 is freestyle, 1 standard and 4 renju
    #[arg(long, default_value = "0", value_parser = ["0", "1", "4"])]
    rule: String,
    /// The side of the board
    #[arg(long, value_name = "N", default_value_t = 15)]
    #[arg(value_parser = value_parser!(u8).range(5..=22))]
    boardsize: u8,
    /// Games of each pairing in a round
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// How often all pairings meet
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    rounds: u32,
    /// Pair only the first engine with the others
    #[arg(long)]
    gauntlet: bool,
    /// file=F [type=offset|pos] [order=sequential|random] [srand=N]
    #[arg(long, num_args = 1.., value_name = "KEY=VALUE")]
    openings: Vec<String>,
    /// Play each opening twice in a row
    #[arg(long)]
    repeat: bool,
    /// Turn or mirror the openings anew for each pass through their file
    #[arg(long)]
    transform: bool,
    /// Call a draw after N plies, the opening included; 0 is never
    #[arg(long, value_name = "N", default_value_t = 0)]
    drawafter: u64,
    /// Stop once a test decides: [elo0=0] elo1=E [alpha=0.05] [beta=0.05], in logistic Elo
    #[arg(long, num_args = 1.., value_name = "KEY=VALUE")]
    sprt: Vec<String>,
    /// Games at a time
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    concurrency: u16,
    /// Send BOARD for every move, and never TURN
    #[arg(long)]
    sendbyboard: bool,
    /// Write every line to and from the engines to c-gomoku-cli.1.log
    #[arg(long)]
    log: bool,
    #[command(flatten)]
    outputs: Outputs,
    #[command(flatten)]
    lacking: Lacking,
}

#[derive(Args)]
struct Lacking {
    #[arg(long, hide = true, num_args = 0..)]
    sample: Option<Vec<String>>,
    #[arg(long, hide = true, num_args = 0.., allow_negative_numbers = true)]
    draw: Option<Vec<String>>,
    #[arg(long, hide = true, num_args = 0.., allow_negative_numbers = true)]
    resign: Option<Vec<String>>,
}

impl Lacking {
    fn refuse(&self) -> Result<(), Usage> {
        const NO_SCORES: &str = "c-gomoku-cli takes every score for 0, but `match` reads them";
        let flags = [
            ("sample", &self.sample, "the match file has every game, with the engines' scores"),
            ("draw", &self.draw, NO_SCORES),
            ("resign", &self.resign, NO_SCORES),
        ];
        match flags.iter().find(|(_, words, _)| words.is_some()) {
            Some((flag, _, advice)) => Err(Usage(format!("-{flag} is not supported: {advice}"))),
            None => Ok(()),
        }
    }
}

impl Arguments {
    /// `matches` are those of this subcommand.
    pub fn run(self, matches: &ArgMatches) -> anyhow::Result<ExitCode> {
        self.lacking.refuse()?;
        let entrants = self.entrants(matches)?;
        let order = self.order(entrants.len())?;
        let source = BookSource::parse(&self.openings).map_err(misused("-openings"))?;
        let (mut tournament, arrangements) = match_command::plan(&self.match_words(&entrants)?)?;
        let log = arrangements.log.iter().map(|log| &*log.path);
        let outputs: Vec<&Path> = self.outputs.paths().chain(log).collect();
        require_distinct(source.file().as_slice(), &outputs).map_err(|e| Usage(e.to_string()))?;

        let size = Size { rows: self.boardsize, columns: self.boardsize };
        let book = source.read(&tournament.boards[0], size)?;
        let Schedule { fixtures, openings } = order.schedule(book.as_ref());
        if book.is_some() {
            tournament.openings = Openings::listed(openings, &tournament.boards)?;
        }
        tournament.format = Format::Listed(fixtures.clone());
        tournament.rounds = fixtures.last().map(|last| last.round);
        tournament.counts_pairs = self.repeat && tournament.sprt.is_none();
        complete(&mut tournament.engines, &entrants);

        let mut scribe = Scribe::new(&tournament, &fixtures, order, &self.outputs)?;
        let mut watcher = |game: &_, remarks: &_| scribe.note(game, remarks);
        let outcome = tournament::run_watched(&tournament, &arrangements, &mut watcher);
        let finished = scribe.finish();
        outcome.and_then(|status| finished.map(|()| status))
    }

    fn entrants(&self, matches: &ArgMatches) -> Result<Vec<Entrant>, Usage> {
        let each = Entrant::parse(&self.each).map_err(misused("-each"))?;
        let entrant = |own: &Vec<String>| Entrant::parse(own).map(|own| own.overridden_by(&each));
        engine_keys(matches)
            .iter()
            .map(entrant)
            .collect::<Result<_, _>>()
            .map_err(misused("-engine"))
    }

    fn order(&self, engines: usize) -> Result<Order, Usage> {
        let order = Order {
            engines,
            is_gauntlet: self.gauntlet,
            games: self.games as usize,
            rounds: self.rounds as usize,
            repeats: self.repeat,
            turns: self.transform,
        };
        if order.games_a_round().saturating_mul(order.rounds) > MOST_GAMES {
            return Err(misused("-games")(format!("one run plays at most {MOST_GAMES} games")));
        }
        Ok(order)
    }

    fn match_words(&self, entrants: &[Entrant]) -> Result<Vec<String>, Usage> {
        let size = self.boardsize;
        let game = match self.rule.as_str() {
            "1" => format!("standard:{size},{size}"),
            "4" => format!("renju:{size},{size}"),
            _ => format!("mnk:{size},{size},5"),
        };
        let flags = [
            (true, format!("--game {game} --concurrency {}", self.concurrency)),
            (self.drawafter > 0, format!("--drawafter {}", self.drawafter)),
            (self.sendbyboard, "--each sendboard=on".to_owned()),
            (self.log || self.outputs.debug, format!("--log file={LOG} append=false")),
            (!self.sprt.is_empty(), "--sprt elo0=0 model=logistic".to_owned()),
        ];
        let given = flags.iter().filter(|(is_given, _)| *is_given);
        let mut words: Vec<String> =
            given.flat_map(|(_, text)| text.split(' ')).map(str::to_owned).collect();
        words.extend(self.sprt.clone());
        for entrant in entrants {
            words.push("--engine".to_owned());
            words.extend(entrant.keys().map_err(misused("-engine"))?);
        }
        Ok(words)
    }
}

/// Where `match` fills in a name or a time of its own, c-gomoku-cli leaves them to the engine.
fn complete(engines: &mut [EngineSpec], entrants: &[Entrant]) {
    for (engine, entrant) in engines.iter_mut().zip(entrants) {
        if !entrant.has_limit() {
            engine.limits.move_time = None;
        }
        if entrant.name.is_empty() {
            engine.name = own_name(engine).unwrap_or(engine.name.clone());
        } else {
            engine.name.clone_from(&entrant.name);
        }
    }
    make_names_unique(engines);
}
