use std::fs::read_to_string;

use serde_json::{Value, json};

use crate::run;

fn match_line(game: &str, moves: &str) -> String {
    let moves: Vec<&str> = moves.split(' ').collect();
    let record = json!({"type": "game", "id": game, "game": game, "round": 1, "p1": "A", "p2": "B",
        "fen": "startpos", "moves": moves, "result": "draw", "termination": "normal"});
    format!("{record}\n")
}

fn thrown_away(records: &[Value]) -> Vec<Option<&str>> {
    for record in records {
        assert_eq!(record["blunder"], record["threw_away"].is_string());
    }
    records.iter().map(|record| record["threw_away"].as_str()).collect()
}

#[test]
fn a_match_file_is_reviewed_under_each_games_own_rules() {
    let file = [
        "{\"type\":\"header\",\"format\":1}\n".to_owned(),
        match_line("mnk:3,3,3", "a1 a2 b3 b2"),
        match_line("generic", "z9"),
        match_line("neutreeko", "b1c1 c2c3 c1c1"),
        match_line("neutreeko", "c4a4 b5a5"),
    ];
    let done = run("analyse --json --nodes 5000 --jobs 2", file.concat());
    let (errors, moves): (Vec<_>, Vec<_>) =
        done.records().into_iter().partition(|record| record["error"].is_string());
    assert_eq!(errors.iter().map(|error| &error["line"]).collect::<Vec<_>>(), [3, 4]);
    let (draw, win) = (Some("draw"), Some("win"));
    assert_eq!(thrown_away(&moves), [None, draw, win, None, None, None, draw, win]);
    let last =
        ["game", "ply", "player", "move", "bestmove", "best_score"].map(|key| &moves[7][key]);
    assert_eq!(json!(last), json!([4, 2, "B", "b5a5", "c2c5", {"mate": 1}]));
    assert_eq!(done.status, 1);
}

#[test]
fn a_psq_gives_its_own_board() {
    let file = "Piskvorky 20x20, 11:11, 0\r\n8,8,0\r\n1,1,0\r\n9,8,0\r\n1,2,0\r\n10,8,0\r\n\
                1,3,5\r\n11,8,5\r\n1,4,5\r\n20,20,5\r\nA.zip\r\nB.zip\r\n-1\r\n";
    let done = run("analyse --json --nodes 2000", file);
    let records = done.records();
    assert_eq!((done.status, records.len(), &records[0]["move"]), (0, 9, &json!("h13")));
    assert_eq!(records[8]["score"], json!({"mate": -2}));
    assert_eq!(thrown_away(&records)[8], Some("win"));
}

fn sample(name: &str) -> String {
    format!("tests/data/games/{name}")
}

fn column(records: &[Value], key: &str) -> Vec<Value> {
    records.iter().map(|record| record[key].clone()).collect()
}

#[test]
fn each_of_several_files_is_read_by_its_own_rule_and_spoils_only_itself() {
    let names = ["underscores.txt", "broken.psq", "none.sgf", "caro.psq", "database.rif"];
    let done = run(&format!("analyse --json --nodes 20 {}", names.map(sample).join(" ")), "");
    let records = done.records();
    let ends = records.chunk_by(|a, b| a["file"] == b["file"]).map(|file| {
        let last = &file[file.len() - 1];
        json!([last["file"], last["line"], last["rule"], last["ply"], last["result"]])
    });
    let expected = [
        json!([sample(names[0]), 1, "mnk:15,15,5", 26, "p2win"]),
        json!([sample(names[1]), 3, null, null, null]),
        json!([sample(names[2]), 0, null, null, null]),
        json!([sample(names[3]), 13, "caro", 12, "p2win"]),
        json!([sample(names[4]), 4, "renju", 26, "p2win"]),
    ];
    assert_eq!(ends.collect::<Vec<_>>(), expected);
    assert!(done.status == 1 && done.stderr.contains("broken.psq: line 3: '9;9'"));
    for naming in ["--game renju", "--option game=renju"] {
        let refused = run(&format!("analyse {naming} {}", sample("caro.psq")), "");
        assert!(refused.status == 1 && refused.stderr.contains("is caro, but --game names renju"));
    }
}

#[test]
fn a_review_never_contradicts_itself_and_is_the_same_for_any_jobs() {
    let review = |jobs| {
        let flags = format!("--json --nodes 200 --multipv 3 --jobs {jobs}");
        run(&format!("analyse {flags} {}", sample("playok.txt")), "").records()
    };
    let records = review(1);
    assert_eq!(review(3), records);
    for record in &records {
        let rate = |key: &str| record[key].as_f64().unwrap();
        assert!((0.0..=rate("best_win_rate")).contains(&rate("win_rate")), "{record}");
        assert_eq!(record["grade"] == "best", record["move"] == record["bestmove"], "{record}");
        assert_eq!(record["best_pv"][0], record["bestmove"]);
        assert_eq!(record["lines"][0]["pv"], record["best_pv"]);
        assert!(record["lines"].as_array().unwrap().len() <= 3);
    }
    for [before, after] in records.windows(2).map(|pair| [&pair[0], &pair[1]]) {
        assert!(after["best_win_rate"] != 1.0 || before["win_rate"] == 0.0, "{before}");
    }
    let turns: Vec<_> = records.iter().filter(|record| record["turning_point"] == true).collect();
    assert_eq!((turns.len(), &turns[0]["player"]), (1, &json!("a")));
    let summaries = records.iter().filter_map(|record| record["summary"]["moves"].as_u64());
    assert_eq!(summaries.collect::<Vec<_>>(), [13, 13]);
}

#[test]
fn a_foul_is_a_move_that_loses() {
    let flags = "analyse --review --game renju --json --nodes 50";
    let records = run(flags, "f8-a1-g8-a3-h9-a5-h10-a7-h8").records();
    let last = ["score", "grade", "result"].map(|key| &records[8][key]);
    assert_eq!(json!(last), json!([{"mate": -1}, "blunder", "p2win"]));
}

#[test]
fn the_written_review_reads_back_and_keeps_markup_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second, page] = ["1.sgf", "2.sgf", "review.html"]
        .map(|name| folder.path().join(name).display().to_string());
    let game =
        r"(;SZ[3]RU[3 or more in a row]PB[</script><b>\]$style$];B[ac]C[<!--mine];W[ab];B[ba])";
    let written = run(&format!("analyse --json --nodes 500 --sgf {first} --html {page}"), game);
    let again = run(&format!("analyse --json --nodes 500 --sgf {second} {first}"), "");
    for key in ["player", "move", "fen", "grade", "rule"] {
        assert_eq!(column(&written.records(), key), column(&again.records(), key));
    }
    let [sgf, rewritten, html] = [&first, &second, &page].map(|path| read_to_string(path).unwrap());
    assert_eq!(sgf, rewritten);
    assert!(
        sgf.contains("C[<!--mine\nReview: best, draw.]") && sgf.contains("(;W[ab]BM[2]"),
        "{sgf}"
    );
    assert!(html.contains("mine") && !html.contains("<!--mine") && !html.contains("<b>]"));

    let onto_itself = run(&format!("analyse --sgf {first} {first}"), "");
    let of_nothing = run(&format!("analyse --sgf {first}"), "(;oops");
    assert_eq!((onto_itself.status, of_nothing.status), (1, 1));
    assert_eq!(read_to_string(first).unwrap(), sgf);
}

#[test]
fn new_columns_follow_the_old_ones() {
    let done = run("analyse --review --csv --game tictactoe", "a1 a2");
    let old = "line,game,id,ply,player,fen,move,cp,mate,proven,bestmove,best_cp,best_mate,\
               best_proven,blunder,threw_away,error,";
    assert!(done.stdout.starts_with(old));
    assert!(done.stdout.lines().nth(2).unwrap().contains(",0.0,0.5,b2"), "{}", done.stdout);
    let table = run("analyse --review --game tictactoe", "a1 a2").stdout;
    assert!(table.contains("Turning point: ply 2, a2 by o") && table.contains("x: best 1 of 1"));
}
