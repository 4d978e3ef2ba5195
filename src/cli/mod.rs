//! The command lines of `plyline` and `pbrain-plyline`.

mod engine;
mod pbrain;

use std::io::{self, Write};
use std::process::ExitCode;

pub use engine::run_engine;
pub use pbrain::run_pbrain;

/// Names a failure on stderr. A reader that has closed the output has had all that it wanted.
fn exit_code(outcome: anyhow::Result<ExitCode>) -> ExitCode {
    outcome.unwrap_or_else(|error| {
        let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
        if causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        writeln!(io::stderr(), "error: {error:#}").ok();
        ExitCode::FAILURE
    })
}
