//! `plyline` and `pbrain-plyline`, tested as a runner meets them: through pipes.
//!
//! No test asserts how long anything takes. "At once" is shown with a search that would
//! otherwise outlast the test; `scripts/speed.py` measures the milliseconds.

mod bench;
mod brain;
mod command_line;
mod hostile;
#[cfg(target_os = "linux")]
mod memory;
mod pbrain;
mod pondering;
mod process;
mod reference;
mod rules;
mod searching;
mod swap2;
mod transcripts;
mod turns;
mod yixin;
