//! `plyline-referee` as its users run it, mostly against the dummy engine of `examples/`.

mod check;
mod command_line;
mod conditions;
mod faults;
mod gomocup;
mod harness;
mod report;
mod resume;
mod rules;
mod schedule;
#[cfg(unix)]
mod signals;
