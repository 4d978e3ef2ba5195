//! `plyline-referee match`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;

use clap::{ArgMatches, Args, FromArgMatches, ValueEnum, value_parser};

use super::engines::{self, SharedKeys};
use super::fastchess::{self, DEFAULT_ROUNDS};
use super::{SprtArgument, Usage, misused};
use crate::client::keys::{self, KeyError};
use crate::client::{EngineSpec, Protocol, make_names_unique};
use crate::games::GameKind;
use crate::referee::play::{Adjudication, Board, DrawRule, ResignRule};
use crate::referee::tournament::{
    self, Arrangements, Format, League, OpeningSource, Openings, Output, Shard, Tournament,
};
use crate::referee::{console, files};

const MOST_TABLES: i64 = 256;
/// The keys of fastchess's `-pgnout` and `-log` that only choose what is shown.
#[rustfmt::skip]
const DISPLAY_KEYS: &[&str] = &[
    "notation", "nodes", "seldepth", "nps", "hashfull", "tbhits", "pv", "timeleft", "latency",
    "min", "match_line", "level", "compress", "realtime", "engine",
];

#[derive(Args)]
#[command(args_override_self = true, after_help = engines::keys_help())]
pub struct Arguments {
    #[arg(long, num_args = 1.., help = Board::help())]
    game: Vec<Board>,
    /// Gomocup's board, rule, clock, memory and suspension, unless other flags and keys say
    /// otherwise
    #[arg(long, value_enum, value_name = "NAME", ignore_case = true)]
    league: Option<League>,
    /// An engine; give two or more [default: two copies of plyline]
    #[arg(long, num_args = 0.., value_name = "KEY=VALUE")]
    engine: Vec<String>,
    /// A file of more engines, with one engine's keys a line
    #[arg(long, value_name = "FILE")]
    engines: Vec<PathBuf>,
    /// Keys for every engine, which override its own
    #[arg(long, num_args = 1.., value_name = "KEY=VALUE")]
    each: Vec<String>,
    /// Openings to play, each twice by every pairing [default: 2, or until the SPRT decides]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    rounds: Option<u64>,
    /// Games at a time; 0 is one for each CPU, and -N leaves N CPUs free
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(i64).range(-MOST_TABLES..=MOST_TABLES))]
    concurrency: i64,
    /// Who meets whom
    #[arg(long, value_enum, default_value_t = Pairings::Roundrobin)]
    tournament: Pairings,
    /// How many of the first engines run the gauntlet
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..))]
    seeds: u16,
    /// The seed of random openings and of a book's random order
    #[arg(long, value_name = "SEED", default_value_t = 0)]
    srand: u64,
    /// file=F [order=sequential|random] [start=N], or random=PLIES [default: the start]
    #[arg(long, num_args = 1.., value_name = "KEY=VALUE")]
    openings: Vec<String>,
    /// Let the engines choose the opening and their colours by Swap2; each opens once a round
    #[arg(long, conflicts_with = "openings")]
    swap2: bool,
    #[command(flatten)]
    sprt: SprtArgument,
    /// Call a draw after N moves by each side, the opening aside
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    maxmoves: Option<u64>,
    /// Call a draw after N plies, the opening included
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    drawafter: Option<u64>,
    /// Call a level game a draw: movenumber=N movecount=N score=CP
    #[arg(long, num_args = 1.., value_name = "KEY=VALUE")]
    draw: Option<Vec<String>>,
    /// Call a lost game lost: movecount=N score=CP [twosided=true]
    #[arg(long, num_args = 1.., value_name = "KEY=VALUE")]
    resign: Option<Vec<String>>,
    /// The match file, which is resumed if it exists [default: a new dated file]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Resume although an engine's files or the opening file have changed
    #[arg(long)]
    allow_changed: bool,
    /// Also write the games as PGN: [file=]F [append=false]
    #[arg(long, num_args = 0.., value_name = "KEY=VALUE")]
    pgnout: Option<Vec<String>>,
    /// Write every line to and from the engines: file=F [append=false]
    #[arg(long, num_args = 1.., value_name = "KEY=VALUE")]
    log: Option<Vec<String>>,
    /// Play only rounds I, I+N, I+2N and so on
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    #[command(flatten)]
    fastchess: fastchess::Flags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Pairings {
    Roundrobin,
    Gauntlet,
}

/// The match that these words after `match` ask for.
pub(super) fn plan(words: &[String]) -> anyhow::Result<(Tournament, Arrangements)> {
    let command = Arguments::augment_args(clap::Command::new("match").no_binary_name(true));
    let matches = command.try_get_matches_from(words).map_err(|error| {
        let text = error.to_string();
        Usage(text.lines().next().unwrap_or_default().trim_start_matches("error: ").to_owned())
    })?;
    Arguments::from_arg_matches(&matches)?.plan(&matches)
}

impl Arguments {
    /// `matches` are those of the whole command line.
    pub fn run(self, matches: &ArgMatches) -> anyhow::Result<ExitCode> {
        let (tournament, arrangements) =
            self.plan(matches.subcommand().map_or(matches, |(_, own)| own))?;
        tournament::run(&tournament, &arrangements)
    }

    fn plan(mut self, matches: &ArgMatches) -> anyhow::Result<(Tournament, Arrangements)> {
        self.rounds = self.fastchess.rounds(self.rounds, matches)?;
        let mut keys = engine_keys(matches);
        if keys.is_empty() && self.engines.is_empty() {
            keys = vec![Vec::new(); 2];
            self.fill_in_demonstration();
        }
        let source = match self.swap2 {
            true => OpeningSource::swap2(),
            false => OpeningSource::parse(&self.openings).map_err(misused("--openings"))?,
        };
        let arrangements = self.arrangements(source.file())?;
        let tournament = self.tournament(&keys, source)?;
        let is_timed = |engine: &EngineSpec| {
            engine.limits.time_control.is_some() || engine.limits.move_time.is_some()
        };
        if arrangements.concurrency > cpus() && tournament.engines.iter().any(is_timed) {
            console::warn("more games run at a time than there are CPUs, so clocks will mislead");
        }
        engines::warn_of_mismatches(&tournament.engines, &tournament.boards);
        Ok((tournament, arrangements))
    }

    /// With nothing to go by, plays a few quick games that differ.
    fn fill_in_demonstration(&mut self) {
        let lists = [&self.each, &self.openings, &self.sprt.words];
        let names_game = !self.game.is_empty() || self.league.is_some();
        if !names_game && self.rounds.is_none() && lists.iter().all(|list| list.is_empty()) {
            self.each.push("nodes=10000".to_owned());
            self.openings.push("random=4".to_owned());
            self.rounds = Some(5);
        }
    }

    fn tournament(
        &self,
        keys: &[Vec<String>],
        source: OpeningSource,
    ) -> anyhow::Result<Tournament> {
        let engines = self.entrants(keys)?;
        let boards = self.boards(&engines)?;
        let sprt = self.sprt.parse()?;
        if sprt.is_some() && engines.len() != 2 {
            return Err(misused("--sprt")("it tests exactly two engines").into());
        }
        let draw = self.draw.as_deref().map(DrawRule::parse).transpose();
        let resign = self.resign.as_deref().map(ResignRule::parse).transpose();
        let openings = Openings::load(source, self.srand, &boards)?;
        if engines.iter().any(|engine| engine.protocol == Protocol::Pbrain) {
            let mut renju = boards.iter().filter(|board| board.has_fouls());
            renju.try_for_each(|board| openings.require_colours_by_count(board))?;
        }
        Ok(Tournament {
            format: match self.tournament {
                Pairings::Roundrobin => Format::RoundRobin,
                Pairings::Gauntlet => {
                    Format::Gauntlet { seeds: engines.len().min(self.seeds.into()) }
                }
            },
            rounds: self.rounds.or(sprt.is_none().then_some(DEFAULT_ROUNDS)),
            shard: self.shard,
            adjudication: Adjudication {
                max_moves: self.maxmoves,
                draw_after: self.drawafter.or(self.league.and_then(League::draw_after)),
                draw: draw.map_err(misused("--draw"))?,
                resign: resign.map_err(misused("--resign"))?,
            },
            counts_pairs: self.fastchess.counts_pairs()?,
            openings,
            boards,
            engines,
            sprt,
        })
    }

    fn entrants(&self, keys: &[Vec<String>]) -> anyhow::Result<Vec<EngineSpec>> {
        let shared = SharedKeys { league: self.league, each: &self.each };
        let given = keys.iter().map(|own| shared.engine(own, "--engine"));
        let mut entrants = given.collect::<Result<Vec<_>, _>>().map_err(misused("--engine"))?;
        for path in &self.engines {
            entrants.extend(shared.read(path)?);
        }
        if !(2..=engines::MOST_ENGINES).contains(&entrants.len()) {
            let (most, found) = (engines::MOST_ENGINES, entrants.len());
            return Err(Usage(format!("a match needs 2 to {most} engines, not {found}")).into());
        }
        make_names_unique(&mut entrants);
        Ok(entrants)
    }

    fn boards(&self, entrants: &[EngineSpec]) -> Result<Vec<Board>, Usage> {
        let mut boards = Vec::new();
        for board in &self.game {
            if !boards.contains(board) {
                boards.push(board.clone());
            }
        }
        if let (true, Some(league)) = (boards.is_empty(), self.league) {
            boards.push(league.game().parse().map_err(misused("--league"))?);
        }
        if boards.is_empty() {
            if entrants.iter().any(|engine| engine.cmd.is_some()) {
                return Err(Usage("--game is required once an engine has a cmd".to_owned()));
            }
            boards.push(Board::Known(GameKind::default()));
        }
        if let Some(board) = boards.iter().find(|board| self.swap2 && !board.suits_swap2()) {
            let cause = format!("{board} is no placing game that is still open after six stones");
            return Err(misused("--swap2")(cause));
        }
        for engine in entrants {
            boards.iter().try_for_each(|board| engines::require_playable(engine, board))?;
        }
        Ok(boards)
    }

    fn arrangements(&self, book: Option<&Path>) -> Result<Arrangements, Usage> {
        let output = |flag, words: &Option<Vec<String>>, extension| {
            let parsed = words.as_deref().map(|words| parse_output(flag, words, extension));
            parsed.transpose().map_err(misused(flag))
        };
        let (pgn, log) =
            (output("--pgnout", &self.pgnout, "pgn")?, output("--log", &self.log, "log")?);
        let inputs: Vec<&Path> = self.engines.iter().map(PathBuf::as_path).chain(book).collect();
        let outputs = pgn.iter().chain(&log).map(|output| &*output.path).chain(self.out.as_deref());
        files::require_distinct(&inputs, &outputs.collect::<Vec<_>>())
            .map_err(|error| Usage(error.to_string()))?;
        let tables = if self.concurrency > 0 { 0 } else { cpus() as i64 } + self.concurrency;
        Ok(Arrangements {
            concurrency: tables.clamp(1, MOST_TABLES) as usize,
            out: self.out.clone(),
            allow_changed: self.allow_changed,
            pgn,
            log,
        })
    }
}

fn cpus() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// The words of each `--engine`, which the derived parser runs together.
pub(super) fn engine_keys(matches: &ArgMatches) -> Vec<Vec<String>> {
    let groups = matches.get_occurrences::<String>("engine");
    groups.into_iter().flatten().map(|words| words.cloned().collect()).collect()
}

fn parse_output(flag: &str, words: &[String], extension: &str) -> Result<Output, KeyError> {
    let dated = files::dated_stem();
    let mut output = Output { path: format!("{dated}.{extension}").into(), append: true };
    let with_key =
        |word: &String| format!("{}{word}", if word.contains('=') { "" } else { "file=" });
    keys::for_each(words.iter().map(with_key), |key, value| {
        match key {
            "file" => output.path = value.into(),
            "append" => output.append = keys::boolean(value)?,
            _ if DISPLAY_KEYS.contains(&key) => console::warn(format!("{flag} {key} is ignored")),
            _ => return Err(keys::unknown("file, append")),
        }
        Ok(())
    })?;
    Ok(output)
}
