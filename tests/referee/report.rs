//! `report`, its exports, and `stats`.

use serde_json::{Value, json};

use crate::harness::{Folder, OUT, duel};

const HOSTILE: &str = r#"<b>"&]"#;

fn record(id: u32, players: [&str; 2], result: &str, termination: &str) -> String {
    let game = json!({
        "type": "game", "id": id.to_string(), "game": "mnk:3,4,3", "round": id / 2 + 1,
        "p1": players[0], "p2": players[1], "fen": "x3/4/4 o", "moves": ["d1", "b2"],
        "opening_plies": 1, "result": result, "termination": termination, "reason": "a} {b",
        "info": [null, {"time_ms": 97, "score": {"cp": -12}, "depth": 14}],
    });
    format!("{game}\n")
}

fn folder_of_five_games() -> Folder {
    let folder = Folder::new();
    let games = [
        record(0, ["A", "B"], "p1win", "normal"),
        record(1, ["B", "A"], "draw", "normal"),
        record(2, ["A", "B"], "p1win", "time forfeit"),
        record(3, ["B", "A"], "p2win", "illegal move"),
        record(4, ["=C", "A"], "p2win", "abandoned"),
    ];
    folder.write(OUT, games.concat());
    folder
}

#[test]
fn standings_count_results_colours_and_forfeits() {
    let folder = folder_of_five_games();
    let report = folder.run("report out.jsonl out.jsonl --json --csv c").expect(0, "").json();
    assert_eq!(report["games"], 5);
    assert_eq!(report["pairings"][0]["pairs"], json!([0, 0, 0, 1, 1]));
    let rows = report["standings"].as_array().unwrap();
    let b = rows.iter().find(|row| row["name"] == "B" && row["game"].is_null()).unwrap();
    assert_eq!(json!([b["games"], b["wins"], b["draws"], b["points"]]), json!([4, 0, 1, 0.5]));
    assert_eq!(
        b["forfeits"],
        json!({"time forfeit": 1, "illegal move": 1, "abandoned": 0, "memory forfeit": 0})
    );
    assert_eq!(b["as_p2"], json!({"wins": 0, "draws": 0, "losses": 2}));
    assert!(
        rows.len() == 6 && rows[0]["name"] == "A" && rows.iter().all(|row| row["elo"].is_f64())
    );
    let csv = folder.read("c");
    assert!(csv.lines().count() == 7 && csv.contains("\n\"mnk:3,4,3\",'=C,1,0,0,1,0.0,"), "{csv}");
}

#[test]
fn an_sprt_needs_the_other_engines_excluded() {
    let folder = folder_of_five_games();
    let line = "report out.jsonl --json --sprt elo0=0 elo1=5";
    folder.run(line).expect(2, "--exclude");
    let report = folder.run(&format!("{line} --exclude =C")).expect(0, "").json();
    let stats = folder.run("stats --pairs 0,0,0,1,1 --sprt elo0=0 elo1=5 --json").json();
    assert_eq!(report["games"], 4);
    assert!(stats.as_object().unwrap().iter().all(|(key, value)| report[key] == *value));
}

#[test]
fn pgn_and_sgf_hold_the_position_and_the_moves() {
    let folder = Folder::new();
    folder.write(OUT, record(0, ["A", "B"], "p2win", "time forfeit"));
    folder.run("report out.jsonl --pgn new/p --sgf s").expect(0, "");
    let (pgn, sgf) = (folder.read("new/p"), folder.read("s"));
    let moves = "[FEN \"x3/4/4 o\"]\n\n1... d1 {book} 2. b2 {-0.12/14 0.097s} {a) (b} 0-1\n\n";
    assert!(pgn.ends_with(moves), "{pgn}");
    assert!(sgf.starts_with("(;FF[4]GM[4]CA[UTF-8]SZ[4:3]RE[W+T]PB[A]PW[B]"), "{sgf}");
    assert!(sgf.ends_with("AB[aa]PL[W]\n;W[dc];B[bb]C[-0.12/14 0.097s])\n"), "{sgf}");
}

#[test]
fn a_hostile_name_stays_text_everywhere() {
    let folder = Folder::new();
    let flags = "--pgnout file=live --engine DUMMY nodes=1 'name=</script>$games$'";
    folder.play(&duel(&format!("'name={HOSTILE}' arg=fault=crash"), flags));
    let run = folder.run("report out.jsonl --json --html h --pgn p --sgf s --csv c").expect(0, "");
    assert!(run.json()["standings"].as_array().unwrap().iter().any(|row| row["name"] == HOSTILE));
    assert!(folder.read("p").contains(r#"[White "<b>\"&]"]"#));
    assert_eq!(folder.read("live"), folder.read("p"));
    assert!(folder.read("s").contains(r#"PB[<b>"&\]]"#));
    assert!(folder.read("c").contains(r#""<b>""&]""#));
    let page = folder.read("h");
    assert!(page.contains("<td>&lt;b&gt;&quot;&amp;]</td>") && !page.contains("<b>"));
    assert_eq!(page.matches("</script>").count(), 2);
    let data = page.split(r#"application/json">"#).nth(1).unwrap().split("</script>").next();
    assert_eq!(serde_json::from_str::<Vec<Value>>(data.unwrap()).unwrap(), folder.games(OUT));
}

#[test]
fn a_bad_line_is_named_and_the_rest_is_counted() {
    let folder = folder_of_five_games();
    folder.write("torn", folder.read(OUT) + r#"{"type":"game","id""#);
    assert_eq!(folder.run("report torn --json").expect(0, "half-written").json()["games"], 5);
    folder.write("bad", format!("oops\n{}", folder.read(OUT)));
    assert_eq!(folder.run("report bad --json").expect(1, "bad: line 1").json()["games"], 5);
    folder.write("empty", "");
    assert_eq!(folder.run("report empty --json --html h").expect(0, "").json()["games"], 0);
}

#[test]
fn no_export_overwrites_a_match_file() {
    let folder = folder_of_five_games();
    let before = folder.read(OUT);
    folder.run("report out.jsonl --html ./out.jsonl").expect(2, "two purposes");
    folder.run("report missing --pgn out.jsonl").expect(1, "cannot read missing");
    folder.run(&duel("", "--pgnout out.jsonl")).expect(2, "two purposes");
    assert_eq!(folder.read(OUT), before);
}

#[test]
fn stats_gives_null_for_what_is_undefined() {
    let folder = Folder::new();
    let stats =
        folder.run("stats --wdl 4250,0,0 --sprt elo0=0 elo1=10 --json").expect(0, "").json();
    assert!(stats["elo"].is_null() && stats["llr"].is_f64() && stats["verdict"] == "H1");
    let text = folder.run("stats --pairs 34,54,63,64,75").expect(0, "").stdout;
    assert!(text.starts_with("Elo +55.6 +/- 27.7, nElo +57.9"), "{text}");
}
