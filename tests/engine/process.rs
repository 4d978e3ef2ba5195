//! An engine process, and a conversation with it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

pub const PLYLINE: &str = env!("CARGO_BIN_EXE_plyline");
pub const PBRAIN: &str = env!("CARGO_BIN_EXE_pbrain-plyline");
pub const ERROR: &str = "info string error: ";
pub const NO_MOVE: &str = "bestmove (none)";
/// A bounded search that no test could wait for.
pub const ENDLESS: &str = "go movetime 100000000";

/// Turns a hang into a failure, and is far more than a loaded machine needs.
const PATIENCE: Duration = Duration::from_secs(300);

pub struct Process {
    child: Child,
    lines: Receiver<String>,
}

impl Process {
    pub fn start(command: &mut Command) -> Process {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || output.try_for_each(|line| sender.send(line.unwrap())));
        Process { child, lines }
    }

    /// The UGI engine, with the search alone choosing its moves.
    pub fn ugi(game: &str) -> Process {
        Process::start(Command::new(PLYLINE).args(["--game", game, "--option", "Tables=false"]))
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.child.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, lines: &str) {
        self.write(format!("{lines}\n").as_bytes());
    }

    /// The next line, or `None` once the engine has exited.
    fn next_line(&mut self) -> Option<String> {
        match self.lines.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => panic!("the engine has fallen silent"),
            line => line.ok(),
        }
    }

    pub fn line(&mut self) -> String {
        self.next_line().expect("the engine has exited")
    }

    /// Sends `lines`, and reads up to and including the first reply that starts with `last`.
    pub fn ask(&mut self, lines: &str, last: &str) -> Vec<String> {
        self.send(lines);
        let mut replies = vec![self.line()];
        while !replies.last().unwrap().starts_with(last) {
            replies.push(self.line());
        }
        replies
    }

    /// All that the engine says to `lines`, none of which may be an infinite search.
    pub fn replies_to(&mut self, lines: &str) -> Vec<String> {
        // Unlike `isready`, a query never overtakes a search.
        let mut replies = self.ask(&format!("{lines}\nquery p1turn\nisready"), "readyok");
        replies.truncate(replies.len() - 2);
        replies
    }

    pub fn query(&mut self, question: &str) -> String {
        self.send(&format!("query {question}"));
        self.line().strip_prefix("response").unwrap().trim().to_owned()
    }

    /// Runs a search, and checks that it ends in a legal move.
    pub fn search(&mut self, go: &str) -> Vec<String> {
        let replies = self.ask(go, "bestmove");
        let chosen = best_move(&replies);
        assert!(self.query("moves").split(' ').any(|mv| mv == chosen), "{go}: {replies:?}");
        replies
    }

    /// Waits for a clean exit with the input still open, and returns what is left to read.
    pub fn exit(mut self) -> Vec<String> {
        let rest = std::iter::from_fn(|| self.next_line()).collect();
        assert!(self.child.wait().unwrap().success());
        rest
    }

    /// Ends the input, waits for a clean exit, and returns what is left to read.
    pub fn finish(mut self) -> Vec<String> {
        self.child.stdin = None;
        self.exit()
    }

    /// The processor time that the process has used, in clock ticks.
    #[cfg(target_os = "linux")]
    pub fn ticks(&self) -> u64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.child.id())).unwrap();
        stat.rsplit(')').next().unwrap().split(' ').nth(12).unwrap().parse().unwrap()
    }

    /// The most memory that the process has ever held, in MiB.
    #[cfg(target_os = "linux")]
    pub fn peak_memory(&self) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        field(&status, "VmHWM:").parse::<u64>().unwrap() >> 10
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// The word after `name`.
pub fn field<'a>(line: &'a str, name: &str) -> &'a str {
    let mut words = line.split_whitespace().skip_while(|&word| word != name);
    words.nth(1).unwrap_or_else(|| panic!("no {name} in: {line}"))
}

pub fn best_move(replies: &[String]) -> &str {
    replies.last().unwrap().strip_prefix("bestmove ").unwrap()
}

/// The last line that has a score.
pub fn last_scored(replies: &[String]) -> &str {
    replies.iter().rfind(|line| line.contains(" score ")).unwrap()
}

/// The order of events: search output is dropped, and errors and moves lose their details.
pub fn outline(replies: &[String]) -> Vec<&str> {
    fn gist(line: &str) -> Option<&str> {
        match line {
            _ if line.starts_with(ERROR) => Some("error"),
            _ if line.starts_with("info ") => None,
            _ if line.starts_with("bestmove ") && line != NO_MOVE => Some("bestmove"),
            _ => Some(line),
        }
    }
    replies.iter().filter_map(|line| gist(line)).collect()
}
