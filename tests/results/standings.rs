//! Ranks, points and what each engine used.

use serde_json::{Value, json};

use crate::harness::{Folder, OUT, duel};
use crate::records::{game, header, overall};

#[test]
fn equal_records_share_a_rating_and_a_rank_in_any_order() {
    let folder = Folder::new();
    let standings = ["A B C D E", "E D C B A", "C E A D B"].map(|order| {
        let names: Vec<&str> = order.split(' ').collect();
        let seatings = names.iter().flat_map(|&p1| names.iter().map(move |&p2| [p1, p2]));
        let games = seatings.filter(|[p1, p2]| p1 != p2).map(|players| match players {
            ["E", _] => game(players, "p2win", json!({})),
            [_, "E"] => game(players, "p1win", json!({})),
            _ => game(players, "draw", json!({})),
        });
        folder.write_records(OUT, &games.collect::<Vec<_>>());
        overall(&folder.report(OUT), &["rank", "elo", "elo_error", "name"])
    });
    assert!(standings.iter().all(|rows| *rows == standings[0]), "{standings:#?}");
    let rows = standings[0].as_array().unwrap();
    let figures = |row: &Value| row.as_array().unwrap()[..3].to_vec();
    assert!(rows[..4].iter().all(|row| figures(row) == figures(&rows[0])), "{rows:?}");
    assert_eq!([&rows[3][0], &rows[4][0]], [1, 5]);
    let text = folder.run("report out.jsonl").stdout;
    assert!(text.contains("\n1  D ") && text.contains("\n5  E "), "{text}");
}

#[test]
fn groups_that_never_met_are_named() {
    let folder = Folder::new();
    let games = [["A", "B"], ["C", "D"], ["D", "E"]].map(|two| game(two, "p1win", json!({})));
    folder.write_records(OUT, &games);
    let text = folder.run("report out.jsonl --html h").expect(0, "").stdout;
    for output in [text, folder.read("h")] {
        assert!(output.contains("never met") && output.contains("[A, B], [C, D, E]"), "{output}");
    }
    let groups = json!([["C", 2], ["A", 1], ["D", 2], ["B", 1], ["E", 2]]);
    assert_eq!(overall(&folder.report(OUT), &["name", "group"]), groups);
}

#[test]
fn points_depend_on_the_colour_and_decide_the_ranks() {
    let folder = Folder::new();
    let games = [
        game(["A", "C"], "p1win", json!({})),
        game(["C", "A"], "p2win", json!({"termination": "time forfeit"})),
        game(["B", "C"], "draw", json!({})),
        game(["C", "B"], "p2win", json!({"termination": "adjudication"})),
    ];
    folder.write_records(OUT, &games);
    let ranking = |points: &str| {
        overall(&folder.report(&format!("{OUT} {points}")), &["rank", "name", "points"])
    };
    assert_eq!(ranking(""), json!([[1, "A", 2.0], [2, "B", 1.5], [3, "C", 0.5]]));
    let course = "--points p1win=2 p2win=3 draw=1 forfeit=2";
    assert_eq!(ranking(course), json!([[1, "A", 4.0], [1, "B", 4.0], [3, "C", 1.0]]));
    assert_eq!(ranking("--points forfeit=0"), json!([[1, "B", 1.5], [2, "A", 1.0], [3, "C", 0.5]]));
    assert_eq!(ranking("--points p2win=3")[0], json!([1, "A", 4.0]));
    let text = folder.run(&format!("report {OUT} {course}")).stdout;
    assert!(text.contains("3  C     0 in 2  1 in 2  "), "{text}");
    for (bad, cause) in [("win=1", "p1win, p2win"), ("draw=0,5", "0.5"), ("draw=nan", "number")] {
        folder.run(&format!("report {OUT} --points {bad}")).expect(2, cause);
    }
}

#[test]
fn every_form_shows_what_each_engine_used() {
    let folder = Folder::new();
    let used = |cpu_ms: u64, peak_kib: u64, longest: u64| -> Value {
        json!({"cpu_ms": cpu_ms, "peak_kib": peak_kib, "time_ms": 1000, "longest_move_ms": longest})
    };
    let idler = json!({"cpu_ms": 2500, "off_turn_cpu_ms": 1500, "time_ms": 1000, "peak_kib": null});
    let games = [
        game(["A", "B"], "p1win", json!({"usage": {"p1": used(3000, 4096, 70), "p2": idler}})),
        game(["B", "A"], "draw", json!({"usage": {"p2": used(5000, 2048, 90)}})),
        game(
            ["B", "A"],
            "p2win",
            json!({"termination": "memory forfeit", "info": [{"time_ms": 8}]}),
        ),
    ];
    folder.write_records(OUT, &games);
    let report = folder.report("out.jsonl --csv c --html h");
    let usage = overall(&report, &["cpu_ms", "peak_kib", "longest_move_ms", "unplayed"]);
    assert_eq!(usage, json!([[8000, 4096, 90, 0], [2500, null, 8, 0]]));
    assert_eq!(report["standings"][1]["forfeits"]["memory forfeit"], 1);

    let text = folder.run("report out.jsonl").stdout;
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        text.contains("A 2.0 s 8.0 s 4.0 - 90 ms 4.0 MiB 0 2 B 1.0 s 2.5 s 1.0 1.5 s"),
        "{text}"
    );
    assert!(folder.read("h").contains(r#"<td title="Cores">4.0</td>"#));

    let csv = folder.read("c");
    let [heading, row] = [0, 1].map(|line| csv.lines().nth(line).unwrap());
    let released = "game,name,games,wins,draws,losses,points,elo,elo_error,time_forfeit,\
                    illegal_move,abandoned,";
    assert!(heading.starts_with(released), "{heading}");
    let cell = |name| heading.split(',').zip(row.split(',')).find(|c| c.0 == name).unwrap().1;
    let columns = ["as_p1_wins", "as_p1_draws", "as_p2_wins", "as_p2_draws", "cpu_ms", "peak_kib"];
    assert_eq!(columns.map(cell), ["1", "0", "1", "1", "8000", "4096"]);
}

#[test]
fn an_entry_that_never_started_has_a_row() {
    let folder = Folder::new();
    folder.run(&duel("", "--engine name=C cmd=./missing --rounds 3")).expect(1, "cannot start");
    let report = folder.report("out.jsonl out.jsonl");
    let rows = overall(&report, &["name", "games", "unplayed", "rank", "elo"]);
    assert_eq!(rows[2], json!(["C", 0, 12, null, null]));
    assert!(folder.run("report out.jsonl").stdout.contains("C could not start 12 games: "));
    assert_eq!(folder.report("out.jsonl --engine C")["standings"][1]["unplayed"], 12);
    assert_eq!(overall(&folder.report("out.jsonl --exclude C"), &[]), json!([[], []]));
}

#[test]
fn unplayed_games_add_up_over_shards_and_a_resume_clears_them() {
    let folder = Folder::new();
    let shard = |shard, unplayed| {
        header(json!([{"name": "A", "unplayed": unplayed}]), json!({"shard": shard}))
    };
    folder.write_records("1", &[shard("1/3", json!({"neutron": 4}))]);
    folder.write_records("2", &[shard("2/3", json!({"neutron": 2}))]);
    folder.write_records("3", &[shard("3/3", json!({"neutron": 8})), shard("3/3", json!({}))]);
    assert_eq!(overall(&folder.report("1 2 3 1"), &["unplayed"]), json!([[6]]));
}

#[test]
fn swap2_games_pair_up_by_their_opener() {
    let folder = Folder::new();
    let opened = |opener, result, moves| {
        game(["A", "B"], result, json!({"opener": opener, "moves": moves, "opening_plies": 3}))
    };
    let games = [opened("A", "p1win", ["a1", "b2", "c3"]), opened("B", "draw", ["h8", "h9", "i9"])];
    folder.write_records(OUT, &games);
    assert_eq!(folder.report(OUT)["pairings"][0]["pairs"], json!([0, 0, 0, 1, 0]));
}
