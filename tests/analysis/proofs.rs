//! `solve --proof`, `--state` and `--shard`, and `verify`.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::{PLYLINE, rows, run};

/// Solves a position, and gives its record once `verify` has agreed with it.
fn certify(game: &str, position: &str, flags: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("it.proof").display().to_string();
    let solved =
        run(&format!("solve --game {game} --time 0 --json --proof {file} {flags}"), position);
    assert_eq!(solved.status, 0, "{game} {position}: {}", solved.stderr);
    let (record, claim) =
        (solved.records().remove(0), run(&format!("verify --json {file}"), "").records().remove(0));
    for key in ["game", "fen", "value", "plies"] {
        assert_eq!(claim[key], record[key], "{game} {position}");
    }
    record
}

fn certify_values(is_wanted: impl Fn(usize, &[&str]) -> bool) {
    for (index, row) in rows(include_str!("../data/values.tsv")).iter().enumerate() {
        if is_wanted(index, row) {
            assert_eq!(certify(row[0], row[1], "")["value"], row[2], "{row:?}");
        }
    }
}

#[test]
fn every_known_empty_board_has_a_certificate() {
    for row in rows(include_str!("../data/mnk-results.tsv")) {
        assert_eq!(certify(row[0], "", "")["value"], row[1], "{row:?}");
    }
}

#[test]
fn a_sample_of_the_known_values_have_certificates() {
    let is_short =
        |row: &[&str]| row[0] != "neutreeko" || row[3].parse().is_ok_and(|plies: u32| plies < 12);
    certify_values(|index, row| index % 16 == 0 && is_short(row));
}

#[test]
#[ignore = "takes minutes"]
fn every_known_value_has_a_certificate() {
    certify_values(|_, _| true);
    assert_eq!(certify("neutreeko", "", "")["value"], "draw");
    assert_eq!(certify("neutron", "", "")["value"], "win");
}

#[test]
fn wide_boards_other_rules_and_finished_games_have_certificates() {
    for (game, position, value) in [
        ("mnk:1,128,3", "", "draw"),
        ("mnk:2,128,3", "bl1", "draw"),
        ("mnk:70,70,10", "c3 ai35 aj36", "draw"),
        ("gomoku", "h8 a1 i8 a15 j9 o1 j10 o15", "win"),
        ("gomoku", "h8 a1 i8 a15 j9 o1 j10 o15 j8", "loss"),
        ("renju:7,7", "c4 a1 d4 a7 e4 g1", "win"),
        ("caro:7,7", "b4 a1 c4 a7 d4 g1 e4", "loss"),
        ("tictactoe", "a1 a2 b1 b2 c1", "loss"),
    ] {
        assert_eq!(certify(game, position, "")["value"], value, "{game} {position}");
    }
}

#[test]
fn threads_share_a_proof() {
    assert_eq!(certify("mnk:7,4,4", "", "--option Threads=3")["value"], "draw");
}

fn journal_bytes(folder: &Path) -> u64 {
    let sizes = fs::read_dir(folder).into_iter().flatten().flat_map(|entry| entry?.metadata());
    sizes.map(|metadata| metadata.len()).sum()
}

#[test]
fn a_run_that_is_killed_three_times_ends_in_a_certificate() {
    let folder = tempfile::tempdir().unwrap();
    let state = folder.path().join("state");
    for _ in 0..3 {
        let before = journal_bytes(&state);
        let mut command = Command::new(PLYLINE);
        command.args("solve --game mnk:7,4,4 --time 0 --proof it.proof --state state".split(' '));
        let mut child = command
            .current_dir(&folder)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        while journal_bytes(&state) < before + 1000 && child.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(5));
        }
        child.kill().unwrap();
        child.wait().unwrap();
    }
    let flags = format!("--state {}", state.display());
    assert_eq!(certify("mnk:7,4,4", "", &flags)["value"], "draw");
    let nodes = |record: Value| record["nodes"].as_u64().unwrap();
    let afresh = nodes(run("solve --game mnk:7,4,4 --time 0 --json", "").records().remove(0));
    assert!(nodes(certify("mnk:7,4,4", "", &flags)) < afresh / 2);
    let other = run(&format!("solve --game mnk:5,5,4 {flags}"), "");
    assert!(other.status == 1 && other.stderr.contains("another position: mnk:7,4,4"));
}

#[test]
fn the_last_of_four_shards_writes_the_certificate() {
    for game in ["mnk:5,5,4", "mnk:6,5,4"] {
        let folder = tempfile::tempdir().unwrap();
        let (state, file) = (folder.path().display(), folder.path().join("it.proof"));
        for index in [3, 1, 4, 2] {
            let flags =
                format!("--time 0 --state {state} --shard {index}/4 --proof {}", file.display());
            assert_eq!(run(&format!("solve --game {game} {flags}"), "").status, 0);
            assert_eq!(file.exists(), index == 2);
        }
        assert_eq!(run(&format!("verify {}", file.display()), "").status, 0);
    }
    assert_eq!(run("solve --shard 1/4", "").status, 2);
}

#[test]
fn out_of_time_it_says_what_is_proven_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("it.proof");
    let done =
        run(&format!("solve --game mnk:10,10,5 --time 0.05 --json --proof {}", file.display()), "");
    assert_eq!((done.status, &done.records()[0]["proven"]["cannot_lose"]), (1, &json!(true)));
    assert!(done.stderr.contains("no certificate") && fs::read_dir(&folder).unwrap().count() == 0);
}

#[test]
fn a_certificate_takes_one_position_and_replaces_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("positions.txt");
    let solve = |input| run(&format!("solve --game tictactoe --proof {}", file.display()), input);
    assert!(solve("a1\nb2\n").stderr.contains("exactly one position"));
    fs::write(&file, "b2\n").unwrap();
    assert_eq!((solve("").status, fs::read_to_string(&file).unwrap()), (1, "b2\n".to_owned()));
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    let good = include_str!("../data/proofs/tictactoe.proof");
    assert_eq!(run("verify -", good).stdout, "proven: in mnk:3,3,3, 3/3/3 x is a draw\n");
    let bad = run("verify --json -", good.replace("value draw", "value win 9"));
    assert_eq!((bad.status, bad.stdout.as_str()), (1, ""));
    assert!(bad.stderr.contains("line 5: the claim needs no such proof"), "{}", bad.stderr);
    assert!(run("verify --game gomoku -", good).stderr.contains("another game"));
}
