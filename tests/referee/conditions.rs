//! Clocks, memory, suspension, pondering and leagues, and what each engine is seen to use.

use serde_json::{Value, json};

use crate::harness::{Folder, OUT, all_end, duel, essence, forfeits};

/// One figure of an engine's usage, in each game.
fn usage(games: &[Value], name: &str, key: &str) -> Vec<u64> {
    let side = |game: &Value| if game["p1"] == name { "p1" } else { "p2" };
    games.iter().map(|game| game["usage"][side(game)][key].as_u64().unwrap()).collect()
}

#[test]
fn a_move_is_held_to_its_cap_and_a_game_to_its_clock() {
    forfeits("arg=fault=stall tc=900 st=0.05", "time forfeit");
    forfeits("arg=fault=stall tc=0.05 st=900", "time forfeit");
    let folder = Folder::new();
    folder.play(&duel("proto=pbrain", "--each tc=180 st=30 --rounds 1 --log file=log"));
    let log = folder.read("log");
    for told in ["p2inc 0 movetime 30000", "timeout_turn 30000", "timeout_match 180000"] {
        assert!(log.contains(told), "{told} in {log}");
    }
}

#[test]
fn too_much_memory_forfeits_from_the_start_or_in_children() {
    for keys in ["arg=hold=64", "arg=fault=hidden-hoard"] {
        for game in forfeits(&format!("{keys} memory=40"), "memory forfeit") {
            assert!(game["reason"].as_str().unwrap().contains("with 40 allowed"), "{game}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_peak_counts_however_brief_it_is() {
    let games = forfeits("arg=fault=brief-hoard memory=40", "memory forfeit");
    assert!(usage(&games, "B", "peak_kib").iter().all(|&kib| kib > 40 << 10));
}

#[test]
fn memory_within_the_limit_is_told_and_recorded() {
    let folder = Folder::new();
    let games = folder.play(&duel("arg=hold=16 memory=40 proto=pbrain", "--log file=log"));
    assert!(all_end(&games, "normal") && folder.read("log").contains("max_memory 41943040"));
    if cfg!(target_os = "linux") {
        assert!(usage(&games, "B", "peak_kib").iter().all(|kib| (16..40).contains(&(kib >> 10))));
        assert!(usage(&games, "A", "peak_kib").iter().all(|&kib| kib < 16 << 10));
    }
}

/// A sleeps through its moves, and B has a thread that never rests.
#[cfg(target_os = "linux")]
#[test]
fn thinking_off_turn_is_seen_and_suspension_ends_it() {
    let play = |keys: &str| {
        let line = duel(&format!("arg=fault=busy {keys}"), "--rounds 1 --maxmoves 3");
        Folder::new().play(&line.replace("name=A", "name=A arg=delay=300"))
    };
    let total = |games: &[Value], name, key| usage(games, name, key).iter().sum::<u64>();
    let (free, suspended) = (play(""), play("suspend=on"));
    let off_turn = total(&free, "B", "off_turn_cpu_ms");
    assert!(off_turn >= 30 && off_turn <= total(&free, "B", "cpu_ms"), "{free:?}");
    assert!(total(&free, "A", "off_turn_cpu_ms") <= 20, "{free:?}");
    assert!(total(&suspended, "B", "off_turn_cpu_ms") <= 20, "{suspended:?}");
    assert!(all_end(&suspended, "adjudication"));
    assert!(usage(&free, "A", "longest_move_ms").iter().all(|&ms| ms > 100), "{free:?}");
}

/// A dummy expects the move that it would play itself, which is right if the seeds are equal.
#[test]
fn pondering_changes_no_move_whether_its_guess_is_right_or_wrong() {
    for (seed, command) in [(1, "<- ponderhit"), (2, "<- stop")] {
        let moves = |folder: &Folder, keys: &str| -> Vec<Value> {
            let flags = format!("--openings random=2 --log file=log --each {keys}");
            let games = folder.play(&duel(&format!("arg=seed={seed}"), &flags));
            assert!(all_end(&games, "normal"));
            games.iter().map(|game| game["moves"].clone()).collect()
        };
        let folder = Folder::new();
        assert_eq!(moves(&folder, "ponder=on"), moves(&Folder::new(), "ponder=off"));
        assert!(folder.read("log").contains(command));
    }
    let folder = Folder::new();
    folder.play(&duel("proto=pbrain ponder=on", "--log file=log"));
    assert!(folder.read("log").contains("<- INFO pondering 1"));
}

#[test]
fn a_league_sets_what_no_other_flag_or_key_does() {
    let terms = |flags: &str| {
        let folder = Folder::new();
        folder.play(&format!("match --engine DUMMY --engine DUMMY {flags} --rounds 1 --out {OUT}"));
        let header: Value = serde_json::from_str(folder.read(OUT).lines().next().unwrap()).unwrap();
        let keys = &header["engines"][1]["settings"];
        let draw = &header["settings"]["drawafter"];
        json!([header["games"][0], keys["limits"], keys["memory"], keys["suspend"], draw])
    };
    for (flags, expected) in [
        ("--league fastgame", json!(["mnk:20,20,5", "tc=120 st=5", "350", "on", null])),
        ("--league renju", json!(["renju", "tc=180 st=30", "350", "on", "200"])),
        ("ponder=on --league caro", json!(["caro", "tc=180 st=30", "350", null, null])),
        (
            "memory=0 suspend=off --league standard --game tictactoe --each tc=9",
            json!(["mnk:3,3,3", "tc=9 st=30", null, null, null]),
        ),
    ] {
        assert_eq!(terms(flags), expected, "{flags}");
    }
}

#[test]
fn a_league_knows_a_gomocup_entry_by_its_name() {
    let engine = format!("--engine 'cmd={}'", env!("CARGO_BIN_EXE_pbrain-plyline"));
    let flags = "--each nodes=20 memory=100 --maxmoves 2 --rounds 1 --log file=log";
    let folder = Folder::new();
    let games = folder.play(&format!("--league freestyle15 {engine} {engine} {flags} --out {OUT}"));
    assert!(all_end(&games, "adjudication") && folder.read("log").contains("<- START 15"));
}

#[test]
fn a_match_under_a_league_resumes() {
    let line =
        |rounds| duel("", &format!("--league fastgame --openings random=2 --rounds {rounds}"));
    let folder = Folder::new();
    folder.play(&line(1));
    assert_eq!(essence(folder.play(&line(2))), essence(Folder::new().play(&line(2))));
    folder.run(&duel("", "--openings random=2")).expect(1, "A's limits was");
}

/// The wrapper's child is a dummy that holds too much.
#[cfg(target_os = "linux")]
#[test]
fn wines_shared_server_is_no_part_of_the_engine_that_started_it() {
    for (name, termination) in [("wineserver", "normal"), ("helper", "memory forfeit")] {
        let folder = Folder::new();
        let dummy = crate::harness::DUMMY.display();
        let script = format!(
            "[ -e {name} ] || cp '{dummy}' {name}
             (echo isready; sleep 900) | ./{name} hold=64 | (read ok; touch up$$) &
             until [ -e up$$ ]; do sleep 0.05; done
             exec '{dummy}'"
        );
        folder.write("wrapper.sh", script);
        let line =
            duel("memory=40", "--rounds 1").replace("DUMMY name=B", "cmd=sh arg=wrapper.sh name=B");
        assert!(all_end(&folder.play(&line), termination), "{name}");
    }
}
