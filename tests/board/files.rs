//! Files of games, on the command line or sent by the page.

use std::fs;

use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::server::{Server, refusal};

/// A game of a match. The id pads it, so that a few hundred fill several of the index's blocks.
fn record(round: usize, p1: &str) -> String {
    let record = json!({
        "type": "game", "id": "-".repeat(2000), "game": "mnk:3,3,3", "round": round, "p1": p1,
        "p2": "B", "fen": "startpos", "moves": ["b2"], "result": "p1win",
        "termination": "time forfeit",
    });
    format!("{record}\n")
}

fn file_of(content: impl AsRef<[u8]>) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, content).unwrap();
    file
}

fn board_with(file: &NamedTempFile, arguments: &[&str]) -> Server {
    Server::start(&[arguments, &[file.path().to_str().unwrap()]].concat())
}

fn total(server: &Server) -> Value {
    server.call("games", &json!({"first": 0, "count": 0}))["total"].clone()
}

#[test]
fn a_match_file_is_followed_as_it_grows() {
    let game = record(1, "A");
    let file = file_of(format!("{game}{}", &game[..30]));
    let server = board_with(&file, &["--game", "neutron"]);
    let list = || server.call("games", &json!({"first": 1, "count": 5}));
    assert_eq!(list()["total"], 1);
    assert!(list()["warning"].as_str().unwrap().contains("line 2 is cut short"));
    fs::write(&file, game.repeat(2)).unwrap();
    assert_eq!(list()["games"][0]["reason"], "time forfeit");
    assert_eq!(list()["warning"], json!(null));
    assert_eq!(server.call("game", &json!({"index": 1}))["moves"], json!(["b2"]));
}

#[test]
fn only_the_new_part_of_a_match_is_read_unless_it_is_another() {
    let games = |count, p1| (1..=count).map(|round| record(round, p1)).collect::<String>();
    let file = file_of(games(300, "A"));
    let server = board_with(&file, &[]);
    for index in [0, 124, 125, 299] {
        assert_eq!(server.call("game", &json!({"index": index}))["round"], index + 1);
    }
    // Damage to a part that has been read goes unnoticed, which shows that it is not read again.
    fs::write(&file, games(301, "A").replacen('{', "?", 1)).unwrap();
    assert_eq!(total(&server), 301);
    fs::write(&file, games(302, "C")).unwrap();
    let list = server.call("games", &json!({"first": 0, "count": 1, "player": "C"}));
    assert_eq!((&list["total"], &list["players"]), (&json!(302), &json!(["B", "C"])));
    fs::write(&file, games(2, "A")).unwrap();
    assert_eq!(total(&server), 2);
}

#[test]
fn a_match_is_read_in_utf16_and_after_a_damaged_first_line() {
    let games: String = (1..=100).map(|round| record(round, "A")).collect();
    let utf16 = format!("\u{feff}{games}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for content in [utf16, format!("oops\n{games}").into_bytes()] {
        let file = file_of(content);
        let server = board_with(&file, &[]);
        assert_eq!(total(&server), 100);
        assert_eq!(server.call("game", &json!({"index": 99}))["round"], 100);
    }
}

#[test]
fn every_format_is_replayed_on_its_own_board() {
    let rif = r#"<database><rule id="1" name="RIF" category="1"/>
        <game id="1" rule="1" bresult="0.5"><move>h8 h9</move></game></database>"#;
    for (content, game) in [
        ("(;GM[4]SZ[15]RU[caro];B[hh];W[hg])", "caro"),
        ("[Variant \"mnk:9,9,4\"]\n\n1. h8 h9 *\n", "mnk:9,9,4"),
        ("[GameType \"61,15\"]\n\n1. h8 h9\n", "standard"),
        ("Piskvorky 20x20, 11:11, 0\n8,8,0\n8,9,0\n", "mnk:20,20,5"),
        (rif, "renju"),
        ("h8h9\n", "mnk:15,15,5"),
    ] {
        let file = file_of(content);
        let server = board_with(&file, &[]);
        let (_, sent) = server.exchange("POST /api/open/neutron/a%20b", &server.headers(), content);
        let key = serde_json::from_str::<Value>(&sent).unwrap()["file"].clone();
        for file in [json!(null), key] {
            let shown = server.call("game", &json!({"file": file, "index": 0}));
            assert_eq!(shown["game"], game);
            assert_eq!(shown["moves"].as_array().unwrap().len(), 2, "{content}");
        }
    }
}

#[test]
fn the_named_game_fills_in_what_a_file_leaves_out_and_may_not_contradict_it() {
    let file = file_of("(;GM[4]SZ[15];B[hh])");
    let shown = board_with(&file, &["--game", "renju"]).call("game", &json!({"index": 0}));
    assert_eq!(shown["game"], "renju");
    let (status, cause) = refusal(&["--game", "renju:9,9", file.path().to_str().unwrap()]);
    assert!(status == 1 && cause.contains("--game names renju:9,9"), "{cause}");
}
