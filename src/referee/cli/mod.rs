//! The command line of `plyline-referee`.

mod check_command;
mod engines;
mod fastchess;
mod gomoku_cli;
mod match_command;
mod report_command;
mod stats_command;
mod tune_command;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use super::console;
use super::stats::Sprt;

/// Matches and tournaments between engines for Neutreeko, Neutron, m,n,k and other UGI games
#[derive(Parser)]
#[command(name = "plyline-referee", version, propagate_version = true)]
#[command(after_help = "Example:\n  plyline-referee match --game gomoku --openings random=4 \
    --rounds 50 \\\n    --engine cmd=./new --engine cmd=./old --each tc=10+0.1")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play a match or tournament, or resume one
    Match(Box<match_command::Arguments>),
    /// Sum up match files, and export them
    Report(report_command::Arguments),
    /// Work out Elo and SPRT figures from counts
    Stats(stats_command::Arguments),
    /// Show, point by point, where an engine breaks its protocol
    Check(check_command::Arguments),
    /// Tune an engine's numeric options by SPSA, or resume that
    Tune(tune_command::Arguments),
    /// Run a command line of c-gomoku-cli, with its meanings
    GomokuCli(Box<gomoku_cli::Arguments>),
}

/// A command line that makes no sense, as opposed to a job that failed.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);

/// Turns the cause into an error that names `flag`.
fn misused<E: Display>(flag: &str) -> impl Fn(E) -> Usage {
    move |cause| Usage(format!("{flag}: {cause}"))
}

#[derive(clap::Args)]
struct SprtArgument {
    /// Test the first engine: elo0=A elo1=B [alpha=0.05] [beta=0.05] [model=normalized|logistic]
    #[arg(long = "sprt", num_args = 1.., value_name = "KEY=VALUE")]
    words: Vec<String>,
}

impl SprtArgument {
    fn parse(&self) -> Result<Option<Sprt>, Usage> {
        let sprt = (!self.words.is_empty()).then(|| Sprt::parse(&self.words));
        sprt.transpose().map_err(misused("--sprt"))
    }
}

/// Runs `plyline-referee` with the arguments of the process.
pub fn run_referee() -> ExitCode {
    crate::base::start_logging();
    // With a handler, a file-size limit fails a write as a full disk does, and kills nothing.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    run().unwrap_or_else(|error| {
        console::error(format_args!("{error:#}"));
        ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
    })
}

fn run() -> anyhow::Result<ExitCode> {
    let words = fastchess::translate(std::env::args_os().collect())?;
    let matches = Arguments::command().get_matches_from(words);
    let (_, own_matches) = matches.subcommand().expect("a subcommand is required");
    match Arguments::from_arg_matches(&matches)?.command {
        Command::Match(arguments) => arguments.run(&matches),
        Command::Report(arguments) => arguments.run(),
        Command::Stats(arguments) => arguments.run(),
        Command::Check(arguments) => arguments.run(),
        Command::Tune(arguments) => arguments.run(own_matches),
        Command::GomokuCli(arguments) => arguments.run(own_matches),
    }
}

/// Prints a command's result. A reader that has closed the output has had all that it wanted.
fn print(text: impl Display) -> anyhow::Result<()> {
    match io::stdout().write_all(console::printable(text).as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(anyhow::Error::new(error).context("cannot write the output"))
        }
        _ => Ok(()),
    }
}
