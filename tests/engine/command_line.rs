//! Flags, exit statuses and logging.

use std::process::{Command, Output};

use crate::process::{PLYLINE, Process};

fn run(arguments: &[&str]) -> Output {
    Command::new(PLYLINE).args(arguments).env_remove("RUST_LOG").output().unwrap()
}

#[test]
fn flags_set_the_game_and_the_options() {
    let arguments = ["--game", "Neutron:7,7", "--option", "hash=3", "--option", "MultiPV = 2"];
    let handshake = Process::start(Command::new(PLYLINE).args(arguments)).ask("ugi", "ugiok");
    for setting in [
        "Game type string default neutron:7,7",
        "Hash type spin default 3 ",
        "MultiPV type spin default 2 ",
    ] {
        assert!(handshake.iter().any(|line| line.contains(setting)), "{setting}");
    }
}

#[test]
fn a_failure_names_its_cause_and_sets_the_status() {
    for (arguments, status, cause) in [
        (["--game", "chess"], 2, "unknown game 'chess'"),
        (["--option", "Hash"], 2, "NAME=VALUE"),
        (["--option", "Contempt=9"], 2, "unknown option 'Contempt'"),
        (["bench", "--fast"], 2, "--fast"),
        (["--option", "Hash=1048576"], 1, "1048576 MiB"),
    ] {
        let output = run(&arguments);
        assert_eq!(output.status.code(), Some(status), "{arguments:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
        assert!(output.stdout.is_empty());
    }
}

#[test]
fn with_no_input_and_no_terminal_it_says_nothing() {
    let output = run(&[]);
    assert!(output.status.success() && output.stdout.is_empty() && output.stderr.is_empty());
}

#[test]
fn logs_go_to_stderr_when_asked_for() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let mut command = Command::new(PLYLINE);
    let mut engine = Process::start(command.env("RUST_LOG", "debug").stderr(log.reopen().unwrap()));
    engine.send("isready");
    assert_eq!(engine.finish(), ["readyok"]);
    assert!(std::fs::read_to_string(log).unwrap().contains("< isready"));
}

#[test]
fn completions_know_the_subcommands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = String::from_utf8(run(&["completions", shell]).stdout).unwrap();
        assert!(script.contains("bench") && script.contains("game"), "{shell}");
    }
}
