//! The store of kept games.

use std::fs;

use serde_json::{Value, json};

use crate::server::Server;

/// A game's file in format 1, which every later release must read.
const FORMAT_1: &str = r#"{"format":1,"id":"old","revision":3,"game":"mnk:3,3,3","fen":null,
"details":{"id":"","players":["Ann","Bo"],"event":"","round":"","date":"2026-01-02",
"result":null,"manner":"","remark":""},
"nodes":[{},{"move":"b2","comment":"centre","evaluation":{"score":{"cp":0},"pv":["a1"],"ms":200}},
{"move":"b1","grade":"blunder"},{"parent":1,"move":"a1"}],"end":2,
"play":{"seats":{"x":{"engine":null,"strength":"medium","amount":1},
"o":{"engine":0,"strength":"depth","amount":2}},"swap2":null}}"#;

fn study(id: &str, revision: u64) -> Value {
    let mut study: Value = serde_json::from_str(FORMAT_1).unwrap();
    study.as_object_mut().unwrap().remove("format");
    (study["id"], study["revision"]) = (json!(id), json!(revision));
    study
}

#[test]
fn a_game_of_format_1_is_read_whole() {
    let server = Server::start(&[]);
    fs::write(server.store.path().join("game-old.json"), FORMAT_1).unwrap();
    assert_eq!(server.call("kept/get", &json!({"id": "old"})), study("old", 3));
    let list = server.call("kept/list", &json!({"first": 0, "count": 9}));
    assert_eq!(list["games"][0]["fen"], "3/1x1/1o1 x");
    assert_eq!(list["games"][0]["has_variations"], true);
}

#[test]
fn a_game_is_written_only_over_the_revision_that_it_was_made_from() {
    let server = Server::start(&[]);
    assert_eq!(server.call("kept/put", &study("a", 0)), json!({"revision": 1}));
    assert_eq!(server.call("kept/put", &study("a", 1)), json!({"revision": 2}));
    assert_eq!(server.call("kept/put", &study("a", 1)), json!({"newer": study("a", 2)}));
    server.call("kept/delete", &json!({"id": "a"}));
    assert_eq!(server.call("kept/get", &json!({"id": "a"})), json!(null));
}

#[test]
fn a_damaged_or_later_file_is_named_and_left_alone() {
    let server = Server::start(&[]);
    let later = FORMAT_1.replace(r#""format":1"#, r#""format":2"#);
    for (content, cause) in [(&later[..], "it has format 2"), (&FORMAT_1[..99], "EOF")] {
        let path = server.store.path().join("game-old.json");
        fs::write(&path, content).unwrap();
        let list = server.call("kept/list", &json!({"first": 0, "count": 9}));
        assert!(list["warnings"][0].as_str().unwrap().contains(cause), "{list}");
        assert_eq!(server.post("kept/put", &study("old", 3)).0, 400);
        assert_eq!(fs::read_to_string(path).unwrap(), content);
    }
}

#[test]
fn what_is_no_tree_or_no_id_is_refused() {
    let server = Server::start(&[]);
    for (field, value, cause) in [
        ("id", json!("../a"), "is no game's id"),
        ("end", json!(4), "ends at no node"),
        ("nodes", json!([{}, {"parent": 2, "move": "a1"}, {"move": "b1"}]), "before its parent"),
        ("nodes", json!([{}, {"move": "a1"}, {"move": "]"}]), "node 2"),
    ] {
        let mut study = study("a", 0);
        study[field] = value;
        let (status, reply) = server.post("kept/put", &study);
        assert!(status == 400 && reply.contains(cause), "{reply}");
    }
    assert_eq!(server.store.path().read_dir().unwrap().count(), 0);
}
