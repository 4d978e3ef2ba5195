//! How the board treats engines, shown with shell scripts that stand in for them.

use std::net::TcpStream;
use std::process::Command;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::server::Server;

/// A board whose engine declares `options`, logs what it is sent, and runs `on_go` for `go`.
struct StandIn {
    server: Server,
    folder: TempDir,
}

impl StandIn {
    fn start(options: &str, on_go: &str) -> StandIn {
        let script = format!(
            r#"echo $$ > pid
            while read -r line; do
                echo "$line" >> log
                case $line in
                    ugi) printf '{options}\nugiok\n' ;;
                    isready) echo readyok ;;
                    stop) echo bestmove a1 ;;
                    go*) {on_go} ;;
                esac
            done"#
        );
        let folder = TempDir::new().unwrap();
        let keys = [format!("dir={}", folder.path().display()), format!("arg={script}")];
        let server = Server::start(&["--engine", "name=E", "cmd=sh", "arg=-c", &keys[0], &keys[1]]);
        StandIn { server, folder }
    }

    fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.folder.path().join(file)).unwrap_or_default()
    }

    fn last_report(&self, strength: Value) -> Value {
        self.server.search(&json!({"game": "tictactoe"}), strength).pop().unwrap()
    }

    /// Starts a search, which goes on while the connection is held.
    fn begin_search(&self) -> TcpStream {
        let order =
            json!({"position": {"game": "tictactoe"}, "engine": 0, "strength": {"depth": 99}});
        let tab = self.server.send("POST /api/search", &self.server.headers(), &order.to_string());
        eventually(|| self.read("log").contains("go depth 99"));
        tab
    }

    fn engine_is_running(&self) -> bool {
        let pid = self.read("pid");
        let state = match std::fs::read_to_string(format!("/proc/{}/stat", pid.trim())) {
            Ok(stat) => stat.rsplit(") ").next().unwrap().bytes().collect(),
            Err(_) if cfg!(target_os = "linux") => Vec::new(),
            Err(_) => Command::new("ps").args(["-o", "stat=", pid.trim()]).output().unwrap().stdout,
        };
        state.first().is_some_and(|&state| state != b'Z')
    }
}

#[track_caller]
fn eventually(holds: impl Fn() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never came to hold");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn a_level_does_not_weaken_the_next_search_of_the_same_process() {
    let options = "option name Level type combo default full var full var easy";
    let board = StandIn::start(options, "echo bestmove B2");
    for strength in [json!({"level": "easy"}), json!({"nodes": 5})] {
        assert_eq!(board.last_report(strength), json!({"bestmove": "b2"}));
    }
    let log = board.read("log");
    let levels: Vec<_> = log.lines().filter_map(|line| line.split_once("Level value ")).collect();
    assert_eq!(levels.iter().map(|&(_, level)| level).collect::<Vec<_>>(), ["easy", "full"]);
    assert_eq!(log.lines().filter(|&line| line == "ugi").count(), 1);
}

#[test]
fn an_engine_without_levels_gets_a_depth_instead() {
    let board = StandIn::start("", "echo bestmove b2");
    board.last_report(json!({"level": "medium"}));
    let log = board.read("log");
    assert!(log.contains("depth 3") && !log.contains("setoption"), "{log}");
}

#[test]
fn an_engines_failure_is_reported_with_its_cause() {
    for (on_go, expected) in [
        ("echo no memory >&2; exit 3", "E crashed (exit status: 3)\nno memory"),
        ("echo bestmove d4", "E answered with the move 'd4': d4 is off the 3x3 board"),
        ("echo info string error: too deep; echo bestmove", "E says: error: too deep"),
    ] {
        let report = StandIn::start("", on_go).last_report(json!({"depth": 1}));
        assert!(report["error"].as_str().unwrap().starts_with(expected), "{report}");
    }
}

#[test]
fn a_turn_of_swap2_is_checked() {
    for (moves, answer, expected) in [
        ("", "H8,h9,i9", r#"{"bestmove":"h8,h9,i9"}"#),
        ("h8 h9 i9", "swap", r#"{"bestmove":"swap"}"#),
        ("", "swap", "answered with the move 'swap'"),
        ("h8 h9 i9", "a1,a2,a3", "allows no 3 stones after 3"),
        ("h8 h9 i9", "a1,h8", "h8 is occupied"),
    ] {
        let board = StandIn::start("", &format!("echo bestmove {answer}"));
        let position =
            json!({"game": "standard", "moves": Vec::from_iter(moves.split_whitespace())});
        let order =
            json!({"position": position, "engine": 0, "strength": {"depth": 1}, "swap2": true});
        let (_, reports) = board.server.post("search", &order);
        assert!(reports.contains(expected) && board.read("log").contains("swap2"), "{reports}");
    }
}

#[test]
fn an_engine_that_died_while_idle_is_replaced() {
    let board = StandIn::start("", "echo bestmove b2; exit");
    for _ in 0..2 {
        assert_eq!(board.last_report(json!({"depth": 1})), json!({"bestmove": "b2"}));
    }
}

#[test]
fn a_search_is_stopped_when_its_tab_hangs_up() {
    let board = StandIn::start("", ":");
    drop(board.begin_search());
    eventually(|| board.read("log").contains("stop"));
}

#[test]
fn a_deaf_engine_does_not_outlive_the_server() {
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        let board = StandIn::start("", "exec sleep 120");
        let _tab = board.begin_search();
        assert!(board.engine_is_running());
        kill_process(Pid::from_child(&board.server.process), signal).unwrap();
        eventually(|| !board.engine_is_running());
    }
}
