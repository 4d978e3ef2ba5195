//! Standard, renju, caro and Swap2 under the referee.

use serde_json::{Value, json};

use crate::harness::{Folder, OUT, all_end, duel, essence, loser};

fn duel_on(game: &str, second: &str, flags: &str) -> String {
    duel(second, flags).replacen("mnk:5,5,4", game, 1)
}

/// The game in which Black plays h8 after `opening`, and White gets one move at most.
fn after_h8(folder: &Folder, game: &str, opening: &str) -> Value {
    folder.write("book", opening);
    let flags = "--openings file=book --each arg=play=h8 --maxmoves 1 --rounds 1";
    folder.play(&duel_on(game, "", flags)).remove(0)
}

#[test]
fn each_rule_judges_an_overline_and_an_enclosed_five() {
    let lines = ["e8 a1 f8 a3 g8 a5 i8 a7 j8 a9", "f8 e8 g8 k8 i8 a1 j8 a3"];
    for (game, results) in [
        ("gomoku", ["p1win", "p1win"]),
        ("standard", ["draw", "p1win"]),
        ("renju", ["p2win", "p1win"]),
        ("caro", ["draw", "draw"]),
        ("caro6", ["p1win", "draw"]),
    ] {
        assert_eq!(
            lines.map(|line| after_h8(&Folder::new(), game, line)["result"].clone()),
            results
        );
    }
}

#[test]
fn a_foul_is_a_normal_loss_that_is_named_in_every_export() {
    let folder = Folder::new();
    let game = after_h8(&folder, "renju", "f8 a1 g8 a3 h6 a5 h7 a7");
    assert_eq!(
        json!([game["result"], game["termination"], game["moves"][8]]),
        json!(["p2win", "normal", "h8"])
    );
    assert!(game["reason"].as_str().unwrap().contains("double three"), "{game}");
    folder.run("report out.jsonl --pgn p --sgf s --html h").expect(0, "");
    for export in ["p", "s", "h"] {
        let text = folder.read(export);
        assert!(text.contains("double three") && text.to_lowercase().contains("renju"), "{export}");
    }
}

#[test]
fn our_engine_is_told_each_rule_over_the_gomocup_protocol() {
    let brain = format!("'cmd={}' proto=pbrain", env!("CARGO_BIN_EXE_pbrain-plyline"));
    let folder = Folder::new();
    let games = folder.play(&format!(
        "match --game standard renju:9,9 caro:7,9 caro6 --engine --engine {brain} --rounds 1 \
         --each nodes=20 --openings random=3 --maxmoves 3 --log file=log --out {OUT}"
    ));
    assert!(games.len() == 8 && games.iter().all(|game| game.get("stderr").is_none()));
    let log = folder.read("log");
    assert!([1, 4, 9, 8].iter().all(|rule| log.contains(&format!("<- INFO rule {rule}\n"))));
}

#[test]
fn a_renju_opening_whose_stones_hide_the_colours_is_refused() {
    let folder = Folder::new();
    folder.write("book", "7/7/7/3x3/7/7/7 o\n7/7/7/2xo3/7/7/7 o\n");
    let line = duel_on("renju:7,7", "proto=pbrain", "--openings file=book");
    folder.run(&line).expect(1, "book, line 2");
}

/// In the first game A opens, and B chooses.
#[test]
fn swap2_seats_the_engines_as_they_choose() {
    for protocol in ["ugi", "pbrain"] {
        for (opener, chooser, black, stones) in [
            ("white", "black", "B", 3),
            ("black", "white", "A", 3),
            ("black", "extend", "A", 5),
            ("white", "extend", "B", 5),
        ] {
            let flags = format!("--swap2 --rounds 1 --each proto={protocol}");
            let line = duel_on("mnk:7,7,5", &format!("arg=swap2={chooser}"), &flags);
            let games =
                Folder::new().play(&line.replace("name=A", &format!("name=A arg=swap2={opener}")));
            let seating = json!([games[0]["opener"], games[0]["p1"], games[0]["opening_plies"]]);
            assert_eq!(seating, json!(["A", black, stones]), "{protocol} {opener} {chooser}");
            assert!(games[1]["opener"] == "B" && all_end(&games, "normal"), "{games:?}");
            let length = |key: &str| games[0][key].as_array().unwrap().len();
            assert_eq!(length("info"), length("moves"));
        }
    }
}

#[test]
fn a_wrong_answer_in_swap2_loses_for_whoever_gave_it() {
    let games = Folder::new().play(&duel("arg=fault=illegal", "--swap2 --rounds 1"));
    assert!(all_end(&games, "illegal move") && games.iter().all(|game| loser(game) == "B"));
    let games = Folder::new().play(&duel("", "--swap2 --rounds 1 --each arg=swap2=extend"));
    assert!(all_end(&games, "illegal move") && games.iter().all(|g| *loser(g) == g["opener"]));
    Folder::new().run(&duel("", "--swap2 --game neutron")).expect(2, "--swap2");
    Folder::new().run(&duel("", "--swap2 --openings random=2")).expect(2, "--swap2");
}

/// B takes Black whenever it may, and A never does, so that B is Black in every game.
#[test]
fn a_swap2_match_resumes_and_pairs_its_games_by_opener() {
    let line = |rounds| duel("arg=swap2=black", &format!("--swap2 --rounds {rounds}"));
    let folder = Folder::new();
    folder.play(&line(1));
    let games = essence(folder.play(&line(2)));
    assert!(games.len() == 4 && games.iter().all(|game| game["p1"] == "B"));
    assert_eq!(games, essence(Folder::new().play(&line(2))));
    let report = folder.run("report out.jsonl --json").json();
    let pairs = report["pairings"][0]["pairs"].as_array().unwrap();
    assert_eq!(pairs.iter().filter_map(Value::as_u64).sum::<u64>(), 2);
}

#[test]
fn our_engine_negotiates_swap2_with_itself_across_the_protocols() {
    let brain = format!("'cmd={}' proto=pbrain", env!("CARGO_BIN_EXE_pbrain-plyline"));
    let games = Folder::new().play(&format!(
        "match --game standard:9,9 --swap2 --engine --engine {brain} --each nodes=50 \
         --rounds 1 --maxmoves 2 --out {OUT}"
    ));
    assert!(games.len() == 2 && all_end(&games, "adjudication"), "{games:?}");
    assert_ne!(games[0]["opener"], games[1]["opener"]);
}
