use serde_json::{Value, json};

use crate::{rows, run};

fn solve(game: &str, flags: &str, positions: &str) -> Vec<Value> {
    run(&format!("solve --game {game} --time 0 --json {flags}"), positions).records()
}

#[test]
fn every_known_value_is_proven() {
    let tables = [include_str!("../data/values.tsv"), include_str!("../data/neutreeko-values.tsv")];
    for rows in tables.map(rows).concat().chunk_by(|a, b| a[0] == b[0]) {
        let fens: Vec<&str> = rows.iter().map(|row| row[1]).collect();
        let records = solve(rows[0][0], "", &fens.join("\n"));
        assert_eq!(records.len(), rows.len());
        for (row, record) in rows.iter().zip(records) {
            let (plies, exact) = (record["plies"].as_u64(), row[3].parse().ok());
            assert_eq!(record["value"], row[2], "{row:?}");
            assert!(plies == exact || plies > exact && !row[0].starts_with("neutreeko"), "{row:?}");
        }
    }
}

#[test]
fn every_known_empty_board_is_proven() {
    for row in rows(include_str!("../data/mnk-results.tsv")) {
        let record = &solve(row[0], "", "")[0];
        assert_eq!(record["value"], row[1], "{row:?}");
        assert_eq!(record["plies"].as_u64(), row[2].parse().ok(), "{row:?}");
    }
}

#[test]
fn only_two_moves_hold_neutreekos_start() {
    let record = &solve("neutreeko", "--all-moves", "")[0];
    let moves = record["moves"].as_array().unwrap();
    let holding: Vec<_> = moves.iter().filter(|mv| mv["value"] != "loss").collect();
    let draw = |mv| json!({"move": mv, "value": "draw", "plies": null});
    assert_eq!((moves.len(), holding), (14, vec![&draw("b1c1"), &draw("d1c1")]));
}

#[test]
fn all_moves_are_valued_for_the_side_that_makes_them() {
    let record = &solve("tictactoe", "--all-moves", "a1 a2 b1 b2")[0];
    assert_eq!((&record["value"], &record["bestmove"]), (&json!("win"), &json!("c1")));
    assert_eq!(record["moves"][0], json!({"move": "c1", "value": "win", "plies": 1}));
    assert_eq!(record["moves"][1], json!({"move": "c2", "value": "draw", "plies": null}));
    assert_eq!(record["moves"][4], json!({"move": "c3", "value": "loss", "plies": 2}));
}

#[test]
fn a_wide_board_is_won_by_search_and_drawn_without() {
    assert_eq!(solve("gomoku", "", "h8 a1 i8 a15 j8 o1")[0]["plies"], 3);
    assert_eq!(solve("mnk:70,70,10", "", "c3 ai35 aj36")[0]["value"], "draw");
}

#[test]
fn a_finished_game_has_its_result() {
    let record = &solve("tictactoe", "", "a1 a2 b1 b2 c1")[0];
    let found = ["result", "value", "plies", "bestmove"].map(|key| record[key].clone());
    assert_eq!(found, [json!("p1win"), json!("loss"), json!(0), Value::Null]);
}

#[test]
fn out_of_time_the_value_is_unknown() {
    for game in ["gomoku", "mnk:10,10,5", "neutreeko:8,8"] {
        let done = run(&format!("solve --game {game} --time 0.05 --all-moves --json"), "");
        let record = &done.records()[0];
        assert_eq!((done.status, &record["value"]), (0, &json!("unknown")), "{game}");
        assert!(record["plies"].is_null());
        assert_eq!(record["proven"]["cannot_lose"], game != "neutreeko:8,8");
        assert_eq!(record["note"].to_string().contains("MiB of memory"), game == "neutreeko:8,8");
    }
}

#[test]
fn a_record_names_its_game_and_release() {
    let record = &solve("tictactoe", "", "")[0];
    assert_eq!(record["game"], "mnk:3,3,3");
    assert_eq!(record["version"], env!("CARGO_PKG_VERSION"));
}
