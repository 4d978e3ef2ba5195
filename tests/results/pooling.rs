//! Reports on files whose headers differ.

use serde_json::{Value, json};

use crate::harness::{Folder, OUT};
use crate::records::{game, header};

fn entrants(limits: &str, hash: &str) -> Value {
    let new = json!({"name": "new", "settings": {"limits": limits}, "hashes": {"program": hash}});
    header(json!([new, {"name": "old", "settings": {"limits": "nodes=1"}}]), json!({}))
}

fn draw() -> Value {
    game(["new", "old"], "draw", json!({}))
}

#[test]
fn one_name_with_two_settings_is_named_with_the_difference() {
    let folder = Folder::new();
    folder.write_records("a", &[entrants("nodes=10", "1"), draw()]);
    folder.write_records("b", &[entrants("nodes=99", "1"), draw()]);
    let difference =
        "new's games are pooled, although limits is 'nodes=10' in a and 'nodes=99' in b";
    let run = folder.run("report a b --json --html h").expect(0, difference);
    assert_eq!(run.json()["warnings"], json!([difference]));
    assert!(folder.read("h").contains("limits is &#39;nodes=10&#39; in a"));

    folder.write_records(
        "c",
        &[entrants("nodes=10", "1"), draw(), entrants("nodes=10", "2"), draw()],
    );
    folder.run("report c").expect(0, "its program has one hash");
}

#[test]
fn settings_that_played_no_game_raise_no_warning() {
    let folder = Folder::new();
    folder.write_records("a", &[entrants("nodes=10", "1"), entrants("nodes=99", "2"), draw()]);
    folder.write_records("b", &[entrants("nodes=99", "2"), draw(), entrants("nodes=5", "3")]);
    folder.write_records("headless", &[draw()]);
    assert_eq!(folder.run("report a b headless").expect(0, "").stderr, "");
}

fn wins_of_b() -> Vec<Value> {
    let pair = |round: u64| {
        let more = json!({"round": round});
        [game(["A", "B"], "p2win", more.clone()), game(["B", "A"], "p1win", more)]
    };
    (1..=40).flat_map(pair).collect()
}

#[test]
fn an_sprt_tests_the_engine_that_the_match_tested() {
    let folder = Folder::new();
    let plan = json!({"sprt": "elo0=0 elo1=100"});
    let listing = |[first, second]: [&str; 2]| {
        vec![header(json!([{"name": first}, {"name": second}]), plan.clone())]
    };
    folder.write_records(OUT, &[listing(["A", "B"]), wins_of_b(), listing(["B", "A"])].concat());
    for flags in ["", "--sprt elo0=0 elo1=100", "--engine B"] {
        let report = folder.report(&format!("{OUT} {flags}"));
        assert_eq!([&report["pairings"][0]["name"], &report["verdict"]], ["B", "H1"], "{flags}");
    }
    assert!(folder.report("out.jsonl --engine A")["verdict"].is_null());
}

#[test]
fn a_match_judged_by_single_games_is_reported_by_them() {
    let folder = Folder::new();
    let plan = json!({"sprt": "elo0=0 elo1=5", "penta": "false"});
    let header = vec![header(json!([{"name": "B"}, {"name": "A"}]), plan)];
    folder.write_records(OUT, &[header, wins_of_b()].concat());
    let stats = folder.run("stats --wdl 80,0,0 --sprt elo0=0 elo1=5 --json").json();
    assert_eq!(folder.report(OUT)["llr"], stats["llr"]);
}
