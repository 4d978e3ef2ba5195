//! `plyline-board` from outside, without a browser. The page's tests are in `tests/browser`.

#![cfg(feature = "board")]

mod files;
mod keeping;
mod server;
#[cfg(unix)]
mod stand_ins;

use std::net::TcpListener;

use serde_json::json;

use server::{Server, refusal};

#[test]
fn a_foreign_host_or_origin_is_refused_on_every_route() {
    let server = Server::start(&[]);
    let own = format!("Host: 127.0.0.1:{}", server.port);
    let local = format!("Host: localhost:{0}\r\nOrigin: http://localhost:{0}", server.port);
    for request in ["GET /", "GET /main.js", "POST /api/settings", "GET /nowhere"] {
        for headers in [
            "Accept: */*".to_owned(),
            "Host: 127.0.0.1:1".to_owned(),
            format!("Host: board.example:{}", server.port),
            format!("{own}.example"),
            format!("{own}\r\nOrigin: http://board.example"),
            format!("{own}\r\nOrigin: http://127.0.0.1:1"),
            format!("{own}\r\nOrigin: null"),
        ] {
            assert_eq!(server.exchange(request, &headers, "").0, 403, "{request} {headers}");
        }
        for headers in [&own, &local] {
            let expected = if request.ends_with("nowhere") { 404 } else { 200 };
            assert_eq!(server.exchange(request, headers, "").0, expected, "{request} {headers}");
        }
    }
}

#[test]
fn the_page_can_name_no_file_and_no_program() {
    let server = Server::start(&[]);
    assert_eq!(server.exchange("GET /../Cargo.toml", &server.headers(), "").0, 404);
    for engine in [json!(1), json!("cmd=true")] {
        let order =
            json!({"position": {"game": "neutron"}, "engine": engine, "strength": {"depth": 1}});
        assert!(matches!(server.post("search", &order).0, 400 | 422));
    }
}

#[test]
fn a_large_request_is_refused() {
    let server = Server::start(&[]);
    let padding = " ".repeat((256 << 10) - 1);
    assert_eq!(server.exchange("POST /api/parse", &server.headers(), &(padding + "{}")).0, 413);
}

#[test]
fn a_position_comes_with_its_legal_moves_and_its_ending() {
    let server = Server::start(&[]);
    let start = server.call("position", &json!({"game": "Neutreeko"}));
    assert_eq!(start["legal"].as_array().unwrap().len(), 14);
    assert_eq!(start["pieces"]["c4"], "x");
    let won =
        server.call("position", &json!({"game": "neutreeko", "moves": ["b1b4", "b5a5", "d1d4"]}));
    let ending = json!({"winner": "x", "reason": "three in a row", "squares": ["b4", "c4", "d4"]});
    assert_eq!(won["ending"], ending);
}

#[test]
fn pasted_text_is_read_as_a_line_of_a_position_file() {
    let server = Server::start(&[]);
    let pasted = |text| json!({"game": "tictactoe", "text": text});
    let line = server.call("parse", &pasted("position fen 3/1X1/3 o moves A1"));
    assert_eq!(line, json!({"game": "mnk:3,3,3", "fen": "3/1x1/3 o", "moves": ["a1"]}));
    let (status, cause) = server.post("parse", &pasted("b2 b2"));
    assert_eq!((status, cause.as_str()), (400, "move 2, b2: b2 is occupied"));
}

#[test]
fn our_engine_finds_a_win_and_reports_its_proof() {
    let server = Server::start(&[]);
    let position = json!({"game": "mnk:9,9,3", "moves": ["a1", "h8", "b1", "e7"]});
    let reports = server.search(&position, json!({"depth": 2}));
    let [.., last, best] = &reports[..] else { panic!("{reports:?}") };
    assert_eq!(last["progress"]["lines"], json!([{"score": {"mate": 1}, "pv": ["c1"]}]));
    assert_eq!(best["bestmove"], "c1");
}

#[test]
fn a_port_in_use_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let (status, cause) = refusal(&["--port", &port]);
    assert!(status == 1 && cause.contains(&format!("port {port} is in use")), "{cause}");
}

#[test]
fn bad_arguments_are_refused_before_listening() {
    for (arguments, expected_status, expected_cause) in [
        ("--game chess", 2, "unknown game"),
        ("--engine colour=red", 2, "unknown key"),
        ("--engine proto=pbrain", 2, "only proto=ugi"),
        ("--engine cmd=./absent", 1, "there is no file ./absent"),
        ("--engine name=A absent.jsonl", 1, "cannot read absent.jsonl"),
        ("Cargo.toml", 1, "Cargo.toml holds no game: line 1"),
    ] {
        let (status, cause) = refusal(&arguments.split(' ').collect::<Vec<_>>());
        assert!(
            status == expected_status && cause.contains(expected_cause),
            "{arguments}: {cause}"
        );
    }
}

#[test]
fn the_games_on_offer_are_those_of_the_registry_with_their_sizes() {
    let server = Server::start(&[]);
    let settings = server.call("settings", &json!({}));
    let games = settings["games"].as_array().unwrap();
    let rows = |name| &games.iter().find(|game| game["name"] == name).unwrap()["dimensions"][0];
    assert_eq!(
        *rows("neutron"),
        json!({"label": "Rows", "usual": 5, "min": 5, "max": 7, "step": 2})
    );
    for name in ["standard", "renju", "caro", "caro6"] {
        assert_eq!(rows(name)["max"], 32);
    }
}
