//! `plyline-referee gomoku-cli`. The expected orders and lines are those of c-gomoku-cli 0891174.

use std::fs;

use serde_json::Value;

use crate::harness::{DUMMY, Folder, Run};

const LOG: &str = "c-gomoku-cli.1.log";

/// `-engine`, where the dummy gets `arguments`.
fn engine(name: &str, arguments: &str) -> String {
    let program = DUMMY.to_str().unwrap().replace('\\', "/");
    let command = format!(r#"cmd="{program}" {arguments}"#);
    format!("-engine name={name} {}", shlex::try_quote(&command).unwrap())
}

fn two(folder: &Folder, flags: &str) -> Run {
    folder.run(&format!("gomoku-cli {} {} {flags}", engine("A", "seed=1"), engine("B", "seed=2")))
}

fn records(folder: &Folder) -> Vec<Value> {
    let files = fs::read_dir(folder.path("")).unwrap().map(|file| file.unwrap().file_name());
    let name = files.map(|name| name.into_string().unwrap()).find(|name| name.ends_with(".jsonl"));
    folder.games(&name.unwrap())
}

/// Each game's players, Black first, and its opening.
fn starts(folder: &Folder) -> Vec<String> {
    let start = |game: &Value| {
        let plies = game["opening_plies"].as_u64().unwrap() as usize;
        let words = [&game["p1"], &game["p2"]].into_iter();
        let words = words.chain(&game["moves"].as_array().unwrap()[..plies]);
        words.map(|word| word.as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    records(folder).iter().map(start).collect()
}

fn values<'a>(text: &'a str, before: &str, after: &str) -> Vec<&'a str> {
    text.split(before).skip(1).map(|rest| rest.split(after).next().unwrap()).collect()
}

#[test]
fn every_kind_of_output_is_written_in_the_order_of_the_games() {
    let folder = Folder::new();
    folder.write("book", "1,-3, 2,0\n-1,1, 0,0, 3,3\n");
    let flags = "-each tc=180/30 -rule 0 -boardsize 9 -rounds 2 -games 4 -debug -repeat \
        -concurrency 3 -drawafter 60 -pgn p -sgf s -msg m -openings file=book order=random";
    let engines =
        [engine("A", r#"seed=1 "score=so far so good""#), engine("B", "seed=2")].join(" ");
    let output = folder.run(&format!("gomoku-cli {engines} {flags}")).expect(0, "").stdout;
    let [pgn, sgf, messages] = ["p", "s", "m"].map(|name| folder.read(name));
    let numbers = ["1", "2", "3", "4", "5", "6", "7", "8"];
    assert_eq!(values(&pgn, "[Event \"", "\""), numbers);
    assert_eq!(values(&sgf, "GN[", "]"), numbers);
    assert_eq!(values(&messages, "Game ID: ", "\n"), numbers);
    assert_eq!(values(&pgn, "[Round \"", "\"")[3..5], ["1.4", "2.1"]);
    assert_eq!(values(&pgn, "[Black \"", "\""), values(&sgf, "PB[", "]"));
    let results = values(&pgn, "[Result \"", "\"").into_iter().zip(values(&sgf, "RE[", "]"));
    for (number, (in_pgn, in_sgf)) in (1..).zip(results) {
        let line = values(&output, &format!("Finished game {number} "), "\n")[0];
        let ending = match (in_pgn, in_sgf) {
            ("0-1", "B+1") => "): 1-0 {Black win by five connection}",
            ("1-0", "W+1") => "): 0-1 {White win by five connection}",
            ("1/2-1/2", "0") => "): 1/2-1/2 {Draw by adjudication}",
            other => panic!("{other:?}"),
        };
        assert!(line.ends_with(ending), "{line}");
    }
    let games = records(&folder);
    let count = |name| games.iter().filter(|game| crate::harness::loser(game) == name).count();
    let (wins, losses) = (count("B"), count("A"));
    let score = format!("Score of A vs B: {wins} - {losses} - {}  [", 8 - wins - losses);
    assert!(output.contains(&score) && output.matches("Tournament update:").count() == 2);
    assert!([output, messages].iter().all(|text| text.contains(") A: so far so good\n")));
    assert!(folder.read(LOG).contains("INFO timeout_turn 30000"));
}

#[test]
fn openings_and_colours_come_in_its_order() {
    for (flags, expected) in [
        ("-games 3", &["A B a9 b9", "A B c8", "A B a9 b9"][..]),
        ("-games 4 -repeat", &["A B a9 b9", "B A a9 b9", "B A c8", "A B c8"]),
        ("-rounds 3 -repeat", &["A B a9 b9", "A B a9 b9", "B A c8"]),
        ("-rounds 5 -transform", &["A B a9 b9", "B A c8", "A B a1 a2", "B A b3", "A B i1 h1"]),
    ] {
        for (book, notation) in [("-4,-4, -3,-4\n-2,-3\n", ""), ("a1b1\r\nC2\r\n\r\n", "type=pos")]
        {
            let folder = Folder::new();
            folder.write("book", book);
            let flags = format!("-boardsize 9 -drawafter 4 -openings file=book {notation} {flags}");
            two(&folder, &flags).expect(0, "");
            assert_eq!(starts(&folder), expected, "{flags}");
        }
    }
}

#[test]
fn a_gauntlet_can_keep_only_the_first_engine_s_losses() {
    let folder = Folder::new();
    let third = engine("C", "fault=crash");
    let flags = format!("{third} -gauntlet -loseonly -games 2 -rounds 2 -boardsize 9 -pgn p");
    two(&folder, &flags).expect(0, "");
    assert_eq!(starts(&folder), ["A B", "B A", "A C", "C A"].repeat(2));
    let games = (1..).zip(records(&folder)).filter(|(_, game)| crate::harness::loser(game) == "A");
    let lost: Vec<String> = games.map(|(number, _)| number.to_string()).collect();
    assert!(!lost.is_empty());
    assert_eq!(values(&folder.read("p"), "[Event \"", "\""), lost);
}

#[test]
fn the_keys_reach_the_engines_as_its_info_lines() {
    let told = |keys: &str| {
        let folder = Folder::new();
        two(&folder, &format!("{keys} -drawafter 4 -log")).expect(0, "");
        let log = folder.read(LOG);
        let own = log.lines().filter(|line| line.contains(" B[") && line.contains(" <- "));
        own.map(|line| line.splitn(4, ' ').last().unwrap().to_owned()).collect::<Vec<_>>()
    };
    let has = |lines: &[String], wanted: &str| lines.iter().any(|line| line.starts_with(wanted));
    for (keys, wanted, unwanted) in [
        ("", "INFO max_memory 367001600|START 15|INFO rule 0|TURN", "INFO timeout_turn"),
        ("tc=20", "INFO timeout_match 20000|INFO timeout_turn 20000", "INFO thread_num"),
        ("tc=0/7", "INFO timeout_match 0|INFO timeout_turn 7000", "INFO max_depth"),
        (
            "tc=60/5 -each tc=0/9",
            "INFO timeout_match 60000|INFO timeout_turn 9000",
            "INFO timeout_turn 5",
        ),
        (
            "depth=3 nodes=5000 thread=2",
            "INFO max_depth 3|INFO max_node 5000|INFO thread_num 2",
            "INFO max_depth 0",
        ),
        ("maxmemory=1e3 option.a=b", "INFO max_memory 1000|INFO a b", "INFO max_memory 3"),
        ("-rule 4 -boardsize 17 -sendbyboard", "INFO rule 4|START 17|BOARD", "TURN"),
        ("-rule 1", "INFO rule 1", "INFO rule 0"),
    ] {
        let lines = told(keys);
        assert!(wanted.split('|').all(|line| has(&lines, line)), "{keys}: {lines:?}");
        assert!(!has(&lines, unwanted), "{keys}: {lines:?}");
    }
}

#[test]
fn an_sprt_stops_the_match_and_a_crash_can() {
    let folder = Folder::new();
    let engines = [engine("A", "seed=1"), engine("B", "fault=crash")].join(" ");
    let run = |flags| folder.run(&format!("gomoku-cli {engines} -games 1000 {flags}"));
    let output = run("-sprt elo1=100").expect(0, "").stdout;
    assert!(output.contains("{Black win by opponent crash}"), "{output}");
    assert!(output.contains("[-2.944,2.944]. H1 accepted.") && records(&folder).len() < 30);
    run("-fatalerror").expect(1, "-fatalerror: B crashed");
}

#[test]
fn what_cannot_be_done_is_refused_by_name() {
    let folder = Folder::new();
    folder.write("pos", "h8i9\n");
    folder.write("far", "0,0\n\n0,0, 8,0\n");
    for (flags, status, cause) in [
        ("-sample freq=0.25 format=csv", 2, "-sample is not supported"),
        ("-resign 3 500", 2, "-resign is not supported"),
        ("-draw 8 10", 2, "-draw is not supported"),
        ("-rule 9", 2, "rule"),
        ("-boardsize 23", 2, "boardsize"),
        ("-bogus", 2, "bogus"),
        ("st=1", 2, "st=1: unknown key"),
        ("-engine name=C", 2, "needs a cmd"),
        ("-games 2000000", 2, "at most 1000000"),
        ("-openings file=pos -pgn pos", 2, "two purposes"),
        ("-openings file=pos", 1, "type=pos"),
        ("-openings file=far", 1, "far, line 3: move 2 is off"),
    ] {
        two(&folder, flags).expect(status, cause);
    }
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn an_engine_without_a_name_is_asked_for_it() {
    let folder = Folder::new();
    let program = env!("CARGO_BIN_EXE_pbrain-plyline").replace('\\', "/");
    let command = shlex::try_quote(&format!("cmd=\"{program}\"")).unwrap().into_owned();
    let line = format!("gomoku-cli -engine -engine -each {command} nodes=1 -drawafter 1");
    let output = folder.run(&line).expect(0, "").stdout;
    assert!(output.contains("Score of Plyline vs Plyline-2: 0 - 0 - 1  [0.500] 1"), "{output}");
}
