//! The programs' log, on standard error.

use std::io::Write;
use std::time::SystemTime;

/// Logs what `RUST_LOG` asks for, and otherwise nothing.
pub fn start_logging() {
    let mut builder =
        env_logger::Builder::from_env(env_logger::Env::new().default_filter_or("off"));
    // env_logger's own timestamps come from a calendar library that is slow to build.
    builder.format(|out, record| {
        let now = humantime::format_rfc3339_seconds(SystemTime::now());
        writeln!(out, "[{now} {:<5} {}] {}", record.level(), record.target(), record.args())
    });
    builder.try_init().ok();
}
