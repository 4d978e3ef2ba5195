//! Engines that speak the Gomocup protocol, each in its own way.

use std::fs;

use serde_json::json;

use crate::harness::{Folder, all_end, duel, loser};

/// The dummy is like Gomocup's templates, unless it is told not to know `RESTART`.
#[test]
fn later_games_start_with_restart_or_else_with_a_new_process() {
    for (keys, processes) in [("", 1), ("arg=restart=unknown", 6), ("arg=restart=ignored", 6)] {
        let folder = Folder::new();
        fs::create_dir(folder.path("pids")).unwrap();
        let keys = format!("proto=pbrain arg=pids=pids {keys}");
        let games = folder.play(&duel(&keys, "--rounds 3 --openings random=2"));
        assert!(games.len() == 6 && all_end(&games, "normal"), "{games:?}");
        assert_eq!(fs::read_dir(folder.path("pids")).unwrap().count(), processes, "{keys}");
    }
}

#[test]
fn check_passes_an_engine_with_or_without_restart() {
    for (keys, mark) in [("", "ok  "), ("arg=restart=unknown", "note")] {
        let run =
            Folder::new().run(&format!("check --game gomoku DUMMY proto=pbrain stall=2 {keys}"));
        let points = run.expect(0, "").stdout;
        assert!(points.contains(&format!("{mark}  answers 'RESTART'")), "{points}");
    }
}

#[test]
fn the_best_lines_score_is_recorded_and_feeds_resignation() {
    let first = |message: &str| {
        let keys = format!("proto=pbrain 'arg=score={message}'");
        Folder::new().play(&duel(&keys, "--resign movecount=1 score=500 --rounds 1")).remove(0)
    };
    let lost = first("dep 12-20 ev -v6 nd 58k");
    assert_eq!((loser(&lost), &lost["reason"]), (&json!("B"), &json!("resigned")));
    let info = &lost["info"][1];
    assert_eq!(
        json!([info["depth"], info["score"], info["nodes"]]),
        json!([12, {"mate": -6}, 58000])
    );
    let level = first("depth 9 multipv 1 ev 4\ndepth 9 multipv 2 ev -M4");
    assert!(level["termination"] == "normal" && level["info"][1]["score"]["cp"] == 4, "{level}");
}

#[test]
fn terms_that_an_engine_will_take_for_others_are_warned_of() {
    let warnings = |game: &str, keys: &str| {
        let line = duel(keys, "--rounds 1 --maxmoves 1").replacen("mnk:5,5,4", game, 1);
        Folder::new().run(&line).expect(0, "").stderr
    };
    for (game, keys, warning) in [
        ("mnk:9,9,4", "proto=pbrain", "mnk:9,9,4 is won by 4"),
        ("gomoku", "proto=pbrain option.rule=1", "option.rule is 1, but mnk:15,15,5 is judged"),
        ("renju", "proto=pbrain option.RULE=0", "which is rule 4"),
        ("standard", "option.Game=gomoku", "option.Game is mnk:15,15,5, but standard is judged"),
        ("gomoku", "proto=pbrain tc=180/30", "180 moves in 30 s here"),
    ] {
        let said = warnings(game, keys);
        assert!(said.contains(warning), "{said}");
    }
    assert_eq!(warnings("mnk:9,9,4", "proto=pbrain arg=k={k}"), "");
    assert_eq!(warnings("standard", "proto=pbrain option.rule=1 tc=180 st=30"), "");
    assert_eq!(warnings("gomoku", "tc=180/30"), "");
}

#[test]
fn an_engine_that_refuses_a_rule_is_left_out_of_it_and_forfeits_nothing() {
    let folder = Folder::new();
    let run = folder.run(&duel("proto=pbrain", "--game caro --rounds 1"));
    run.expect(1, "B cannot start on caro").expect(1, "INFO rule 9: it knows no caro");
    assert!(folder.games("out.jsonl").iter().all(|game| game["game"] == "mnk:5,5,4"));
}

#[test]
fn what_an_engine_makes_of_its_settings_costs_it_no_game() {
    let keys = "proto=pbrain arg=fault=slow-info memory=99 st=1 suspend=on";
    assert!(all_end(&Folder::new().play(&duel(keys, "--rounds 1")), "normal"));
}

#[test]
fn only_rapfi_is_told_whose_stones_a_swap2_offer_holds() {
    for (name, commas) in [("Rapfi", 2), ("Another", 1)] {
        let folder = Folder::new();
        let keys = format!("proto=pbrain arg=name={name}");
        folder.play(&duel(&keys, "--swap2 --rounds 1 --log file=log"));
        let log = folder.read("log");
        let stone = log.lines().skip_while(|line| !line.ends_with("<- SWAP2BOARD")).nth(1).unwrap();
        assert_eq!(stone.matches(',').count(), commas, "{stone}");
    }
}
