//! Runs the referee in a folder of its own, and reads what it wrote.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde_json::Value;
use tempfile::TempDir;

pub const REFEREE: &str = env!("CARGO_BIN_EXE_plyline-referee");
pub const OUT: &str = "out.jsonl";

pub static DUMMY: LazyLock<PathBuf> = LazyLock::new(|| example("dummy_engine"));

/// A plain `cargo test` builds the examples, but `cargo test --test referee` does not.
pub fn example(name: &str) -> PathBuf {
    let file = format!("examples/{name}{}", env::consts::EXE_SUFFIX);
    let path = Path::new(REFEREE).with_file_name(file);
    if !path.exists() {
        let profile = if cfg!(debug_assertions) { "dev" } else { "release" };
        let build = ["build", "--example", name, "--profile", profile];
        assert!(Command::new(env!("CARGO")).args(build).status().unwrap().success());
    }
    path
}

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `line` is split as by a shell. In it, `DUMMY` stands for `cmd=` and the dummy's path.
    pub fn command(&self, program: &str, line: &str) -> Command {
        let dummy = format!("cmd={}", DUMMY.display());
        let words = shlex::split(line).unwrap();
        let mut command = Command::new(program);
        command.args(words.iter().map(|word| if word == "DUMMY" { &dummy } else { word }));
        command.current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    pub fn run(&self, line: &str) -> Run {
        Run::of(&mut self.command(REFEREE, line))
    }

    pub fn spawn(&self, line: &str) -> Running {
        let mut command = self.command(REFEREE, line);
        Running(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    }

    /// Runs a match that must succeed, and returns the games in its file.
    pub fn play(&self, line: &str) -> Vec<Value> {
        self.run(line).expect(0, "");
        self.games(OUT)
    }

    pub fn games(&self, name: &str) -> Vec<Value> {
        let text = self.read(name);
        let records = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        records.filter(|record| record["type"] == "game").collect()
    }

    pub fn wait_for_games(&self, count: usize) {
        let lines = || fs::read(self.path(OUT)).unwrap_or_default().split(|&b| b == b'\n').count();
        wait_until(|| lines() >= count + 2);
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Run {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
        Run { status: output.status.code(), stdout, stderr }
    }

    /// Requires an exit status, and some words on stderr.
    #[track_caller]
    pub fn expect(self, status: i32, words: &str) -> Run {
        assert!(self.status == Some(status) && self.stderr.contains(words), "{self:#?}");
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// A referee that is killed when it is dropped.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A match on a small board between dummies A and B, where B has the keys `second`.
pub fn duel(second: &str, flags: &str) -> String {
    format!(
        "match --game mnk:5,5,4 --engine DUMMY name=A arg=seed=1 nodes=1 \
         --engine DUMMY name=B arg=seed=2 nodes=1 {second} --out {OUT} {flags}"
    )
}

/// The games without what was measured, in an order that does not depend on when each ended.
pub fn essence(mut games: Vec<Value>) -> Vec<Value> {
    for game in &mut games {
        (game["info"], game["usage"]) = (Value::Null, Value::Null);
    }
    games.sort_by_key(|game| game["id"].to_string());
    games
}

pub fn all_end(games: &[Value], termination: &str) -> bool {
    !games.is_empty() && games.iter().all(|game| game["termination"] == termination)
}

/// Plays a round in which B, with these keys, must forfeit both games.
pub fn forfeits(keys: &str, termination: &str) -> Vec<Value> {
    let games = Folder::new().play(&duel(keys, "--rounds 1 --concurrency 2"));
    assert_eq!(games.len(), 2);
    for game in &games {
        assert!(game["termination"] == termination && loser(game) == "B", "{game}");
    }
    games
}

pub fn loser(game: &Value) -> &Value {
    match game["result"].as_str().unwrap() {
        "p1win" => &game["p2"],
        "p2win" => &game["p1"],
        _ => &Value::Null,
    }
}

#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        thread::sleep(Duration::from_millis(2));
    }
}
