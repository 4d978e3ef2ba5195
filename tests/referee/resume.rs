//! However a match is cut up, it has the games of one unbroken run.

use std::time::Duration;
use std::{fs, thread};

use crate::harness::{Folder, OUT, duel, essence};

/// fastchess 952, with real engines.
#[test]
fn a_match_that_is_killed_again_and_again_has_the_games_of_an_unbroken_one() {
    let line = |concurrency: u64| {
        format!(
            "match --game mnk:7,7,4 neutron --engine name=A nodes=600 --engine name=B nodes=200 \
             --each option.Hash=1 option.Tables=false --openings random=3 --rounds 20 \
             --maxmoves 20 --out {OUT} --concurrency {concurrency}"
        )
    };
    let (folder, mut random) = (Folder::new(), 7_u64);
    for kill in 0..8 {
        random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let referee = folder.spawn(&line(1 + kill % 3));
        folder.wait_for_games(kill as usize * 8);
        thread::sleep(Duration::from_micros(random >> 50));
        drop(referee);
        let bytes = fs::read(folder.path(OUT)).unwrap();
        folder.write(OUT, &bytes[..bytes.len() - (kill % 2 * (random >> 56)) as usize]);
    }
    let resumed = essence(folder.play(&line(2)));
    assert_eq!(resumed.len(), 80);
    assert_eq!(resumed, essence(Folder::new().play(&line(1))));
}

#[test]
fn a_file_cut_at_any_kind_of_place_resumes() {
    let (folder, line) = (Folder::new(), duel("", "--openings random=2"));
    let whole = essence(folder.play(&line));
    let text = folder.read(OUT);
    let header = text.find('\n').unwrap();
    for end in [0, 3, header - 1, header, header + 1, header + 9, text.len() - 2, text.len() - 1] {
        folder.write(OUT, &text[..end]);
        assert_eq!(essence(folder.play(&line)), whole, "cut at {end}");
    }
}

#[test]
fn shards_add_up_to_the_whole() {
    let line = |flags: &str| duel("", &format!("--rounds 7 --openings random=3 --srand 5 {flags}"));
    let folder = Folder::new();
    let whole = essence(folder.play(&line("")));
    let mut pieces = Vec::new();
    for shard in 1..=3 {
        folder.run(&line(&format!("--shard {shard}/3 --out {shard}.jsonl"))).expect(0, "");
        let games = folder.games(&format!("{shard}.jsonl"));
        assert!(games.iter().all(|game| game["round"].as_u64().unwrap() % 3 == shard % 3));
        pieces.extend(games);
    }
    assert_eq!(essence(pieces), whole);
    let report = |files| {
        let mut report = folder.run(&format!("report {files} --json")).expect(0, "").json();
        for row in report["standings"].as_array_mut().unwrap() {
            row.as_object_mut()
                .unwrap()
                .retain(|key, _| !key.ends_with("_ms") && !key.ends_with("_kib"));
        }
        report
    };
    assert_eq!(report("3.jsonl 1.jsonl 2.jsonl 1.jsonl"), report(OUT));
}

#[test]
fn more_rounds_and_more_engines_extend_a_match() {
    let folder = Folder::new();
    folder.play(&duel("", "--openings random=2"));
    let before = folder.read(OUT);
    let larger = duel("", "--openings random=2 --rounds 3 --engine DUMMY name=C nodes=1");
    assert_eq!(essence(folder.play(&larger)), essence(Folder::new().play(&larger)));
    assert!(folder.read(OUT).starts_with(&before));
    folder.run(&duel("", "--openings random=2")).expect(1, "it has games of C");
}

#[test]
fn other_settings_are_refused_and_the_file_is_left_alone() {
    let folder = Folder::new();
    folder.play(&duel("", ""));
    let torn = folder.read(OUT) + r#"{"type":"ga"#;
    folder.write(OUT, &torn);
    for (second, flags, cause) in [
        ("nodes=2", "", "B's limits was 'nodes=1', and is now 'nodes=2'"),
        ("option.Hash=1", "--allow-changed", "option.hash"),
        ("", "--srand 1", "srand"),
        ("", "--maxmoves 9", "maxmoves"),
        ("", "--openings random=1", "openings"),
        ("", "--game tictactoe", "--game mnk:5,5,4"),
    ] {
        folder.run(&duel(second, flags)).expect(1, cause);
        assert_eq!(folder.read(OUT), torn);
    }
    folder.write(OUT, "a shopping list");
    folder.run(&duel("", "")).expect(1, "line 1 is no match record");
    assert_eq!(folder.read(OUT), "a shopping list");
}

#[test]
fn a_changed_file_needs_leave_once() {
    for (file, cause) in [("weights", "B's arg weights"), ("book", "the opening file")] {
        let folder = Folder::new();
        folder.write("weights", "1");
        folder.write("book", "a1");
        let line = |flags| duel("arg=weights", &format!("--openings file=book {flags}"));
        folder.play(&line("--rounds 1"));
        folder.write(file, "b2");
        folder.run(&line("--rounds 2")).expect(1, cause);
        assert_eq!(folder.play(&line("--rounds 2 --allow-changed")).len(), 4);
        assert_eq!(folder.play(&line("--rounds 3")).len(), 6);
    }
}

/// The fixture is never rewritten. It also pins the random openings, which may never change.
#[test]
fn a_file_of_format_1_still_opens_and_resumes() {
    let folder = Folder::new();
    folder.write(OUT, include_str!("../data/format-1.jsonl"));
    let report =
        folder.run("report out.jsonl --json --pgn p --sgf s --html h").expect(0, "").json();
    assert_eq!((&report["games"], report["standings"].as_array().unwrap().len()), (&12.into(), 8));
    let line = "match --game gomoku neutreeko neutron --engine name=A nodes=300 \
                --engine name=B nodes=100 --each option.Tables=false --openings random=3 \
                --srand 1 --maxmoves 8 --allow-changed --out out.jsonl";
    let openings = |games: &[serde_json::Value]| -> Vec<_> {
        games.iter().map(|game| game["moves"].as_array().unwrap()[..3].to_vec()).collect()
    };
    let resumed = folder.play(&format!("{line} --rounds 3"));
    assert_eq!(resumed.len(), 18);
    assert!(folder.read(OUT).starts_with(include_str!("../data/format-1.jsonl")));
    assert_eq!(openings(&resumed[..12]), openings(&Folder::new().play(line)));
}

#[test]
fn an_sprt_keeps_the_engine_that_it_tests() {
    let line = |names: [&str; 2]| {
        let engines = names.map(|name| format!("--engine DUMMY name={name} nodes=1")).join(" ");
        format!("--game tictactoe {engines} --sprt elo0=0 elo1=5 --rounds 2 --out {OUT}")
    };
    let folder = Folder::new();
    folder.play(&line(["A", "B"]));
    let before = folder.read(OUT);
    folder.run(&line(["B", "A"])).expect(1, "its SPRT tests A");
    assert_eq!(folder.read(OUT), before);
}

#[test]
fn changed_code_in_a_folder_is_noticed_and_a_log_there_is_not() {
    for (keys, cause) in [
        ("'args=-cp classes Main'", "B's arg classes"),
        ("arg=--class-path=classes", "B's arg classes"),
        ("dir=classes", "B's folder"),
    ] {
        let folder = Folder::new();
        fs::create_dir_all(folder.path("classes/game")).unwrap();
        folder.write("classes/game/Player.class", "1");
        folder.play(&duel(keys, "--rounds 1"));
        folder.write("classes/player.log", "it played");
        folder.play(&duel(keys, "--rounds 2"));
        folder.write("classes/game/Player.class", "2");
        folder.run(&duel(keys, "--rounds 3")).expect(1, cause);
    }
}

#[test]
fn a_round_robin_of_many_engines_resumes_at_its_last_game() {
    let folder = Folder::new();
    let line =
        format!("--game tictactoe --engines list --each DUMMY nodes=1 --rounds 1 --out {OUT}");
    let enter = |count| {
        folder.write("list", (0..count).map(|n| format!("name=E{n}\n")).collect::<String>())
    };
    enter(2);
    folder.play(&line);
    let mut text = folder.read(OUT).lines().next().unwrap().to_owned();
    let pairings = (0..100).flat_map(|a| (0..100).map(move |b| (a, b))).filter(|(a, b)| a != b);
    for (a, b) in pairings.filter(|&pairing| pairing != (99, 98)) {
        text += &format!(
            "\n{{\"type\":\"game\",\"id\":\"{a}-{b}\",\"game\":\"mnk:3,3,3\",\"round\":1,\
             \"p1\":\"E{a}\",\"p2\":\"E{b}\",\"fen\":\"3/3/3 x\",\"moves\":[],\
             \"result\":\"draw\",\"termination\":\"adjudication\"}}"
        );
    }
    folder.write(OUT, text);
    enter(100);
    let games = folder.play(&line);
    assert_eq!((games.len(), &games[9899]["p1"]), (9900, &"E99".into()));
}
