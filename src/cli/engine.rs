//! `plyline`: the engine and its subcommands.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::analysis::{Analyse, Openings, Play, Solve, Verify};
use crate::engine::{Assignment, Engine, Options, bench, ugi};
use crate::games::{self, GameKind};

/// An engine for Neutreeko, Neutron and m,n,k-games
///
/// With no subcommand it speaks UGI on standard input and output.
#[derive(Parser)]
#[command(name = "plyline", version)]
#[command(after_help = "Example:\n  echo \"go movetime 1000\" | plyline --game gomoku")]
struct Arguments {
    #[command(flatten)]
    shared: Shared,

    #[command(subcommand)]
    command: Option<Command>,
}

// The flags that may stand before a subcommand, after it, or both. They are not clap's global
// flags, because those drop an `--option` before the subcommand if there is one after it.
#[derive(Args)]
struct Shared {
    #[arg(long, help = format!("{} [default: neutreeko]", games::names_help()))]
    game: Option<GameKind>,

    /// Set an engine option, such as Hash=256; the UGI command `ugi` lists them
    #[arg(long = "option", value_name = "NAME=VALUE")]
    options: Vec<Assignment>,
}

#[derive(Subcommand)]
enum Command {
    /// Search each position of a file, or review the games of one
    Analyse(Analyse),
    /// Prove each position of a file won, lost or drawn
    Solve(Solve),
    /// Check a certificate of a position's value
    Verify(Verify),
    /// Print a book of level openings for engine matches
    Openings(Openings),
    /// Play a game against the engine in the terminal
    Play(Play),
    /// Search a fixed set of positions, and print the node count and speed
    Bench,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// Runs `plyline` with the arguments of the process.
pub fn run_engine() -> ExitCode {
    crate::base::start_logging();
    super::exit_code(Arguments::from_process().unwrap_or_else(|usage| usage.exit()).run())
}

fn command_line() -> clap::Command {
    Arguments::command().mut_subcommands(Shared::augment_args)
}

impl Arguments {
    fn from_process() -> Result<Arguments, clap::Error> {
        let matches = command_line().try_get_matches()?;
        let mut arguments = Arguments::from_arg_matches(&matches)?;
        if let Some((_, after)) = matches.subcommand() {
            let Shared { game, options } = Shared::from_arg_matches(after)?;
            arguments.shared.game = game.or(arguments.shared.game);
            arguments.shared.options.extend(options);
        }
        Ok(arguments)
    }

    fn run(self) -> anyhow::Result<ExitCode> {
        let options = self.engine_options()?;
        match self.command {
            None => serve(options)?,
            Some(Command::Analyse(analyse)) => {
                let is_game = |option: &Assignment| Options::spells(&option.name, "Game");
                let names_game =
                    self.shared.game.is_some() || self.shared.options.iter().any(is_game);
                return analyse.run(options, names_game);
            }
            Some(Command::Solve(solve)) => return solve.run(options),
            Some(Command::Verify(verify)) => return verify.run(self.shared.game.as_ref()),
            Some(Command::Openings(openings)) => openings.run(options)?,
            Some(Command::Play(play)) => {
                let is_level = |option: &Assignment| option.name.eq_ignore_ascii_case("Level");
                play.run(options, self.shared.options.iter().any(is_level))?;
            }
            Some(Command::Bench) => {
                let names_game = self.shared.game.is_some() || options.game != GameKind::default();
                bench::run(options, names_game, &mut io::stdout())?;
            }
            Some(Command::Completions { shell }) => print_completions(shell)?,
        }
        Ok(ExitCode::SUCCESS)
    }

    fn engine_options(&self) -> anyhow::Result<Options> {
        let mut options = Options::default();
        if let Some(game) = &self.shared.game {
            options.game = game.clone();
        }
        for Assignment { name, value } in &self.shared.options {
            options.set(name, value)?;
        }
        Ok(options)
    }
}

fn serve(options: Options) -> anyhow::Result<()> {
    if io::stdin().is_terminal() {
        let hint = "Try 'go movetime 1000', 'help' or 'quit'; 'plyline play' starts a game.";
        writeln!(io::stderr(), "Plyline speaks UGI. {hint}").ok();
    }
    Ok(ugi::serve(Engine::new(options)?)?)
}

fn print_completions(shell: clap_complete::Shell) -> io::Result<()> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command_line(), "plyline", &mut script);
    io::stdout().write_all(&script)
}
