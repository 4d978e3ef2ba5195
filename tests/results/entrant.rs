//! `report --engine`.

use serde_json::{Value, json};

use crate::harness::{Folder, OUT};
use crate::records::{game, overall};

fn class() -> Folder {
    let folder = Folder::new();
    let small = |mut more: Value| {
        (more["game"], more["fen"], more["moves"]) =
            ("mnk:3,3,3".into(), "3/3/3 x".into(), json!(["b2"]));
        more
    };
    let crash = |who: &str| {
        let (reason, stderr) = (format!("{who} crashed"), [format!("{who}'s trace")]);
        small(json!({"termination": "abandoned", "reason": reason, "stderr": stderr}))
    };
    let games = [
        game(["Ann", "Cy"], "p1win", small(json!({"id": "not Bo's"}))),
        game(["Ann", "Bo"], "p1win", crash("Bo")),
        game(["Bo", "Cy"], "p1win", crash("Cy")),
        game(["Cy", "Bo"], "draw", json!({})),
    ];
    folder.write_records(OUT, &games);
    folder
}

#[test]
fn an_entrant_gets_its_own_games_with_its_place_in_the_field() {
    let folder = class();
    let (all, own) = (folder.report(OUT), folder.report("out.jsonl --engine Bo"));
    let keys = ["name", "rank", "elo", "points"];
    assert_eq!(overall(&own, &keys), json!([overall(&all, &keys)[1]]));
    assert_eq!([&own["engine"], &own["games"]], [&json!("Bo"), &json!(3)]);
    let column = |list: &str, key: &str| -> Value {
        own[list].as_array().unwrap().iter().map(|row| row[key].clone()).collect()
    };
    assert_eq!(column("standings", "game"), json!([null, "mnk:3,3,3", "mnk:99,99,5"]));
    assert_eq!(column("pairings", "opponent"), json!(["Ann", "Cy"]));
    assert_eq!(column("pairings", "points"), json!([0.0, 1.5]));
    assert_eq!(column("played", "outcome"), json!(["loss", "win", "draw"]));
    assert_eq!(column("forfeited", "stderr"), json!([["Bo's trace"]]));
}

#[test]
fn every_form_holds_that_engine_alone() {
    let folder = class();
    let flags = "--engine Bo --csv c --html h --pgn p --sgf s";
    let text = folder.run(&format!("report {OUT} {flags}")).expect(0, "").stdout;
    let forfeit = "mnk:3,3,3, round 1, as p2 against Ann: loss (Bo crashed)\n    Bo's trace\n";
    assert!(text.contains(forfeit) && text.contains("mnk:99,99,5"), "{text}");
    let [csv, page, pgn, sgf] = ["c", "h", "p", "s"].map(|name| folder.read(name));
    assert_eq!([csv.lines().count(), csv.matches(",Bo,").count()], [4, 3]);
    assert_eq!([pgn.matches("[Round ").count(), sgf.matches("PB[").count()], [3, 2]);
    assert!(page.contains("Bo's trace") && page.contains("<title>Bo, 2 boards"));
    for output in [text, page, pgn, sgf] {
        assert!(!output.contains("not Bo's") && !output.contains("Cy's trace"), "{output}");
    }
}

#[test]
fn an_unknown_name_is_refused_and_replaces_no_file() {
    let folder = class();
    folder.write("p", "kept");
    folder.run("report out.jsonl --engine bo --pgn p").expect(2, "Ann, Cy, Bo");
    assert_eq!(folder.read("p"), "kept");
}
