//! `pbrain-plyline`: the engine over the Gomocup protocol.

use std::process::ExitCode;

use clap::Parser;

use crate::engine::gomocup;

/// Plyline as a Gomoku, renju and caro engine for Gomocup managers and GUIs
///
/// It speaks the Gomocup protocol on standard input and output, reads NAME=VALUE options from a
/// plyline.cfg beside it, and ignores other arguments.
#[derive(Parser)]
#[command(name = "pbrain-plyline", version)]
struct Arguments {}

/// Runs `pbrain-plyline` with the arguments of the process.
pub fn run_pbrain() -> ExitCode {
    crate::base::start_logging();
    // GUIs pass flags that were meant for other engines, so only --help and --version count.
    if let Err(answer) = Arguments::try_parse()
        && !answer.use_stderr()
    {
        answer.exit();
    }
    super::exit_code(gomocup::serve().map(|()| ExitCode::SUCCESS))
}
