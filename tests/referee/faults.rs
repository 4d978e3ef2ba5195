//! Engines that misbehave. Most tests are faults that users of other runners have reported.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{DUMMY, Folder, OUT, duel, forfeits, loser};

/// fastchess 1029 and OpenBench 201. Had the crash gone unnoticed, the test would take a day.
#[test]
fn a_crash_at_fixed_nodes_is_a_prompt_forfeit_with_the_last_of_stderr() {
    for game in forfeits("arg=fault=crash stall=86400", "abandoned") {
        assert_eq!(game["stderr"], json!(["the dummy's last words"]));
        assert!(game["reason"].as_str().unwrap().starts_with("B crashed"));
    }
}

/// fastchess 953.
#[test]
fn a_blank_or_illegal_move_loses() {
    forfeits("arg=fault=blank", "illegal move");
    let games = forfeits("arg=fault=illegal", "illegal move");
    assert!(games[0]["reason"].as_str().unwrap().contains("z99 is off the 5x5 board"));
}

/// fastchess 231: the referee exits, although the engine sleeps for ten minutes.
#[test]
fn silence_loses_on_time_or_else_as_a_stall() {
    forfeits("arg=fault=stall tc=0.05", "time forfeit");
    forfeits("arg=fault=stall stall=0.1", "abandoned");
    forfeits("arg=fault=stall st=0.05 proto=pbrain", "time forfeit");
}

#[test]
fn a_flood_does_not_hold_off_the_clock() {
    forfeits("arg=fault=flood st=0.1", "time forfeit");
    forfeits("arg=fault=endless-line st=0.1", "time forfeit");
}

/// fastchess 486: a late move must not land in the next game.
#[test]
fn a_fault_costs_its_own_game_and_no_other() {
    let flags = "--rounds 6 --openings random=2 --concurrency 2";
    let clean = Folder::new().play(&duel("", flags));
    for fault in ["late st=1", "crash", "illegal"] {
        let games = Folder::new().play(&duel(&format!("arg=odds=30 arg=fault={fault}"), flags));
        let (whole, lost): (Vec<_>, Vec<_>) =
            games.iter().partition(|g| g["termination"] == "normal");
        assert!(games.len() == 12 && !whole.is_empty() && !lost.is_empty(), "{fault}");
        assert!(lost.iter().all(|game| loser(game) == "B"));
        assert!(whole.iter().all(|game| clean.iter().any(|twin| twin["moves"] == game["moves"])));
    }
}

#[test]
fn nonsense_and_stderr_cost_nothing() {
    let games = Folder::new().play(&duel("arg=fault=noise", "--rounds 1"));
    assert!(games.len() == 2 && games.iter().all(|game| game["termination"] == "normal"));
}

/// fastchess 634.
#[test]
fn an_engine_that_never_starts_scores_nothing() {
    for (keys, cause) in [("arg=fault=no-start", "lacks its weights"), ("cmd=./gone", "./gone")] {
        let folder = Folder::new();
        folder.run(&duel(keys, "--rounds 10000000")).expect(1, cause);
        assert_eq!(folder.games(OUT).len(), 0);
        assert_eq!(folder.play(&duel("", "--rounds 1")).len(), 2, "once mended, it plays");
    }
}

#[test]
fn among_three_the_others_play_on() {
    let folder = Folder::new();
    folder.run(&duel("arg=fault=no-start", "--engine DUMMY name=C nodes=1")).expect(1, "B cannot");
    let games = folder.games(OUT);
    assert!(games.len() == 4 && games.iter().all(|game| game["p1"] != "B" && game["p2"] != "B"));
}

#[test]
fn an_engine_is_left_out_only_of_the_boards_that_it_cannot_play() {
    let folder = Folder::new();
    folder.run(&duel("", "--game mnk:3,30,3")).expect(1, "cannot start on mnk:3,30,3");
    assert_eq!(folder.games(OUT).len(), 4);
}

/// c-chess-cli 22.
#[test]
fn a_slow_start_is_no_stall() {
    let games = Folder::new().play(&duel("arg=fault=slow-start stall=2", "--rounds 1"));
    assert!(games.len() == 2 && games.iter().all(|game| game["termination"] == "normal"));
}

/// cutechess 465.
#[test]
fn a_path_with_spaces_is_used_as_given() {
    let folder = Folder::new();
    folder.write("my", "not the engine");
    // A link, because a copy that another thread's child still holds open could not be run.
    #[cfg(unix)]
    std::os::unix::fs::symlink(&*DUMMY, folder.path("my engine; $x.exe")).unwrap();
    #[cfg(not(unix))]
    fs::copy(&*DUMMY, folder.path("my engine; $x.exe")).unwrap();
    assert_eq!(folder.play(&duel("'cmd=./my engine; $x.exe'", "--rounds 1")).len(), 2);
}

/// Wine and Pela crash when they are asked to move on a full board.
#[test]
fn nobody_is_asked_to_move_on_a_full_board() {
    let line = duel("proto=pbrain", "").replace("mnk:5,5,4", "mnk:4,4,5");
    let games = Folder::new().play(&line);
    assert!(games.len() == 4 && games.iter().all(|game| game["reason"] == "full board"));
}

#[test]
fn a_mate_that_does_not_come_true_is_named() {
    let warning = "B announced mate in 1 plies";
    Folder::new().run(&duel("'arg=score=mate 1'", "")).expect(0, warning);
    let honest = "match --game mnk:4,4,3 --each nodes=20000 --openings random=1";
    assert_eq!(Folder::new().run(honest).expect(0, "").stderr, "");
}

#[test]
fn restarting_for_each_game_changes_no_move() {
    let folder = Folder::new();
    fs::create_dir(folder.path("pids")).unwrap();
    let moves = |games: Vec<Value>| {
        let mut moves: Vec<_> = games.iter().map(|g| g["moves"].to_string()).collect();
        moves.sort();
        moves
    };
    let restarted = folder.play(&duel("restart=on arg=pids=pids", ""));
    assert_eq!(fs::read_dir(folder.path("pids")).unwrap().count(), 4);
    assert_eq!(moves(restarted), moves(Folder::new().play(&duel("", ""))));
}

#[test]
fn an_entry_that_never_started_is_in_the_file_with_the_games_that_it_missed() {
    let folder = Folder::new();
    let line = |keys| duel(keys, "--engine DUMMY name=C nodes=1 --rounds 3");
    let unplayed = || {
        let report = folder.run("report out.jsonl --json").expect(0, "").json();
        let rows = report["standings"].as_array().unwrap();
        let row = rows.iter().find(|row| row["name"] == "B" && row["game"].is_null()).unwrap();
        json!([row["games"], row["unplayed"]])
    };
    for _ in 0..2 {
        folder.run(&line("cmd=./gone")).expect(1, "B could not start");
        assert_eq!(unplayed(), json!([0, 12]));
    }
    folder.play(&line(""));
    assert_eq!(unplayed(), json!([12, 0]));
}
