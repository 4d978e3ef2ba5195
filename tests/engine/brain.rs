//! A conversation with `pbrain-plyline`.

use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::process::{PBRAIN, Process};

pub const QUICK: &str = "INFO max_node 2000";
pub const ENDLESS: &str = "INFO timeout_turn 100000000";

pub fn start() -> Process {
    Process::start(&mut Command::new(PBRAIN))
}

pub fn piped(script: &str) -> Vec<String> {
    let mut engine = start();
    engine.send(script);
    engine.finish()
}

/// The first word of each reply but the messages, with `move` for any cell.
pub fn outline(replies: &[String]) -> Vec<&str> {
    let words = replies.iter().map(|line| line.split(' ').next().unwrap());
    let answers = words.filter(|&word| word != "MESSAGE");
    answers.map(|word| if word.starts_with(char::is_numeric) { "move" } else { word }).collect()
}

/// Sends `lines`, and reads the first reply that is not a message.
pub fn answer(engine: &mut Process, lines: &str) -> String {
    engine.send(lines);
    std::iter::repeat_with(|| engine.line()).find(|line| !line.starts_with("MESSAGE")).unwrap()
}

/// Starts it under another name, as Yixin-Board does, beside a `plyline.cfg` that holds `options`.
pub fn start_with_options(options: &str) -> (Process, TempDir) {
    // A link, because another test's fork could inherit a fresh copy still open for writing.
    let folder = tempfile::tempdir_in(Path::new(PBRAIN).parent().unwrap()).unwrap();
    let program = folder.path().join("engine.exe");
    std::fs::hard_link(PBRAIN, &program).unwrap();
    std::fs::write(folder.path().join("plyline.cfg"), options).unwrap();
    (Process::start(Command::new(program).args(["--force-utf8", "gomocup"])), folder)
}

/// The block that sets a board, from each side's cells.
pub fn board(verb: &str, own: &str, opponent: &str) -> String {
    let stones = |cells: &str, owner| -> String {
        cells.split_whitespace().map(|cell| format!("{cell},{owner}\n")).collect()
    };
    format!("{verb}\n{}{}DONE", stones(own, 1), stones(opponent, 2))
}
