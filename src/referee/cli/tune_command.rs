//! `plyline-referee tune`.

use std::collections::HashSet;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command, value_parser};

use super::match_command::{self, engine_keys};
use super::{Usage, engines, misused, print};
use crate::referee::console;
use crate::referee::tuning::{Parameter, Tuning};

const MOST_PARAMETERS: usize = 1000;
/// The flags of `match` that mean the same here.
#[rustfmt::skip]
const SHARED_FLAGS: &[&str] = &[
    "game", "league", "each", "concurrency", "srand", "openings", "swap2", "maxmoves", "drawafter",
    "draw", "resign", "allow_changed",
];

#[derive(Args)]
#[command(args_override_self = true, after_help = engines::keys_help(), args = shared_flags())]
pub struct Arguments {
    /// The engine to tune [default: plyline]
    #[arg(long, num_args = 0.., value_name = "KEY=VALUE")]
    engine: Vec<String>,
    /// An option to tune. It gets whole numbers, unless one of the three has a decimal point
    #[arg(long, required = true, num_args = 1.., value_name = "NAME=START,MIN,MAX")]
    param: Vec<Parameter>,
    /// Pairs of games to play, in all
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    rounds: u64,
    /// The file of the rounds, which is resumed if it exists
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// A factor on each step; try 0.25 for many options that are already good
    #[arg(long, value_name = "R", default_value_t = 1.0, value_parser = rate)]
    rate: f64,
}

fn rate(text: &str) -> Result<f64, &'static str> {
    let rate = text.parse().ok().filter(|&rate| 0.0 < rate && rate <= 10.0);
    rate.ok_or("write a number above 0, and at most 10")
}

fn shared_flags() -> Vec<Arg> {
    let command = match_command::Arguments::augment_args(Command::new("match"));
    let is_shared = |flag: &&Arg| SHARED_FLAGS.contains(&flag.get_id().as_str());
    // In the help they come after this command's own.
    let flags = command.get_arguments().filter(is_shared).zip(100..);
    flags.map(|(flag, place)| flag.clone().display_order(place)).collect()
}

impl Arguments {
    /// `matches` are those of this subcommand.
    pub fn run(self, matches: &ArgMatches) -> anyhow::Result<ExitCode> {
        let (mut tournament, arrangements) = match_command::plan(&self.match_words(matches)?)?;
        tournament.engines.truncate(1);
        self.require_distinct_names(|name| tournament.engines[0].option(name).is_some())?;
        if !matches.contains_id("openings") && !matches.get_flag("swap2") {
            console::warn(
                "every round starts alike, so the values may suit only it: see --openings",
            );
        }
        let tuning = Tuning {
            tournament,
            parameters: self.param,
            rounds: self.rounds,
            rate: self.rate,
            seed: matches.get_one("srand").copied().unwrap_or_default(),
            concurrency: arrangements.concurrency,
            out: self.out,
            allow_changed: arrangements.allow_changed,
        };
        print(tuning.run()?)?;
        Ok(ExitCode::SUCCESS)
    }

    /// A match of the engine against itself.
    fn match_words(&self, matches: &ArgMatches) -> Result<Vec<String>, Usage> {
        if engine_keys(matches).len() > 1 {
            return Err(misused("--engine")("one engine is tuned, against itself"));
        }
        let mut words = vec![format!("--out={}", self.out.display())];
        for _ in 0..2 {
            words.extend(["--engine".to_owned()].into_iter().chain(self.engine.clone()));
        }
        for flag in shared_flags() {
            let id = flag.get_id().as_str();
            if matches.value_source(id) == Some(ValueSource::CommandLine) {
                words.extend(flag.get_long().map(|name| format!("--{name}")));
                let values = matches.get_raw(id).filter(|_| flag.get_action().takes_values());
                words.extend(values.into_iter().flatten().map(|value| value.display().to_string()));
            }
        }
        Ok(words)
    }

    fn require_distinct_names(&self, is_fixed: impl Fn(&str) -> bool) -> Result<(), Usage> {
        let refuse = |cause| Err(misused("--param")(cause));
        if self.param.len() > MOST_PARAMETERS {
            return refuse(format!("at most {MOST_PARAMETERS} options are tuned at once"));
        }
        let mut names = HashSet::new();
        for Parameter { name, .. } in &self.param {
            if !names.insert(name.to_lowercase()) {
                return refuse(format!("{name} is given twice"));
            } else if is_fixed(name) {
                return refuse(format!("{name} is also fixed by option.{name}"));
            }
        }
        Ok(())
    }
}
