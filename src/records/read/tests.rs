use super::*;
use crate::base::{Move, Outcome, Random, Side};
use crate::records::review::Grade;
use crate::records::{Details, GameRecord, NodeId, pgn, sgf};

const GAME: &str =
    "h7 g7 i8 g6 g8 i6 h8 j8 h9 h6 j6 f8 i5 f7 f6 h5 e8 g4 h10 h11 j7 g5 g3 i7 f4 k9";
const WHITE_WINS: Option<Outcome> = Some(Outcome::Win(Side::O));

fn sample(name: &str) -> String {
    let path = format!("{}/tests/data/games/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap()
}

fn required(game: &str) -> Named {
    Named::Required(game.parse().unwrap())
}

fn listings(file: impl AsRef<[u8]>, named: Named) -> Vec<Listing> {
    Source::new(file.as_ref()).unwrap().games(named).collect()
}

#[track_caller]
fn only(file: impl AsRef<[u8]>, named: Named) -> GameTree {
    let [listing] = listings(file, named).try_into().unwrap();
    assert_eq!(listing.fault, None);
    listing.tree.unwrap()
}

#[track_caller]
fn first_fault(file: impl AsRef<[u8]>, named: Named) -> String {
    listings(file, named).into_iter().find_map(|listing| listing.fault).unwrap().to_string()
}

fn spelt(tree: &GameTree) -> String {
    tree.main_moves().iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

/// All that a tree holds, in an order that does not depend on how it was built.
fn contents(tree: &GameTree) -> String {
    let mut text = format!("{} {} {:?}", tree.kind, tree.start.setup(), tree.details);
    let mut pending = vec![GameTree::ROOT];
    while let Some(id) = pending.pop() {
        let (node, children) = (tree.node(id), tree.children(id));
        text += &format!("\n{:?} {:?} {:?} {}", node.mv, node.comment, node.grade, children.len());
        pending.extend(children);
    }
    text
}

fn spellings(text: &str) -> Vec<Vec<u8>> {
    let plain = text.replace("\r\n", "\n");
    let utf16 = |encode: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(encode).collect()
    };
    let texts = [
        plain.replace('\n', "\r"),
        format!("\u{feff}\n\n{}", plain.replace('\n', " \r\n\r\n")),
        plain.trim_end().to_lowercase(),
        plain.to_uppercase(),
    ];
    let texts = texts.into_iter().map(String::into_bytes);
    texts.chain([text.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]).collect()
}

#[test]
fn every_format_gives_the_same_game_however_it_is_saved() {
    for (name, named, game) in [
        ("moves.txt", Named::Nothing, "mnk:15,15,5"),
        ("underscores.txt", Named::Nothing, "mnk:15,15,5"),
        ("playok.txt", Named::Nothing, "standard"),
        ("database.rif", Named::Nothing, "renju"),
        ("two-names.rec", required("gomoku"), "mnk:15,15,5"),
        ("club.sgf", Named::Nothing, "mnk:15,15,5"),
        ("variations.sgf", Named::Nothing, "mnk:15,15,5"),
    ] {
        for bytes in spellings(&sample(name)) {
            let tree = only(bytes, named.clone());
            assert_eq!((tree.kind.to_string(), spelt(&tree)), (game.into(), GAME.into()), "{name}");
            assert_eq!(tree.details.result, WHITE_WINS, "{name}");
        }
    }
}

#[test]
fn a_psq_is_played_by_its_leagues_rule() {
    for (name, game) in [("caro.psq", "caro"), ("standard.psq", "standard")] {
        for bytes in spellings(&sample(name)) {
            let tree = only(bytes, Named::Nothing);
            assert_eq!((tree.kind.to_string(), tree.main_moves().len()), (game.into(), 12));
            assert_eq!((tree.details.result, &tree.details.manner[..]), (WHITE_WINS, ""));
        }
        assert!(first_fault(sample(name), required("gomoku")).contains("but --game names"));
        let unnamed = sample(name).rsplit_once("2,").unwrap().0.to_owned();
        assert!(first_fault(&unnamed, Named::Nothing).contains("the file names no rule"));
        assert_eq!(only(unnamed, required(game)).details.result, WHITE_WINS);
    }
}

#[test]
fn a_decided_game_that_stops_early_is_lost_by_the_side_to_move() {
    for (footer, result) in
        [("-1\n1,Renju", WHITE_WINS), ("15", WHITE_WINS), ("-2", WHITE_WINS), ("-1", None)]
    {
        let file = format!("Piskvorky 15x15, 11:11, 0\n8,8,0\n8,9,0\nA\nB\n{footer}");
        let Details { result: found, players, .. } = only(file, Named::Nothing).details;
        assert_eq!((found, players), (result, ["A", "B"].map(String::from)), "{footer}");
    }
}

#[test]
fn an_old_recs_name_says_who_opened() {
    for (name, first) in [("0102AIBe01.rec", "A"), ("x/0102AIBe02.rec", "B"), ("game02.rec", "A")] {
        let mut source = Source::new(&b"A\nB\n10,10,15\n"[..]).unwrap();
        source.path = Some(name.into());
        let tree = source.games(Named::Nothing).next().unwrap().tree.unwrap();
        assert_eq!(tree.details.players[0], first);
    }
}

#[test]
fn a_rec_is_on_gomocups_board_and_counts_from_zero() {
    let tree = only("A\nB\n10,10,15\n0,19,640\n-1\n", Named::Nothing);
    assert_eq!((tree.kind.to_string(), spelt(&tree)), ("mnk:20,20,5".into(), "k10 a1".into()));
    assert_eq!(tree.details.players, ["A", "B"]);
    let joined = listings(sample("two-names.rec").repeat(2), Named::Nothing);
    let results: Vec<_> =
        joined.into_iter().map(|game| game.tree.unwrap().details.result).collect();
    assert_eq!(results, [WHITE_WINS; 2]);
}

#[test]
fn sgf_keeps_variations_comments_and_its_declared_encoding() {
    let tree = only(sample("variations.sgf"), Named::Nothing);
    let fork = tree.children(tree.main_line().nth(7).unwrap());
    assert_eq!((fork.len(), &tree.node(fork[0]).comment[..]), (2, "too slow ] here"));
    assert_eq!(tree.details.players, ["Zoë", "B"]);
    let latin = only(
        b"Saved today\n(;CA[ISO-8859-1]PlayerBlack[Zo\xeb];AB[aa:bb]AE[ab];W[hh])",
        Named::Nothing,
    );
    assert_eq!(latin.details.players[0], "Zoë");
    assert!(latin.start.setup().to_string().starts_with("xx13/1x13/15/"));
    assert_eq!((latin.mover(0), spelt(&latin)), (Side::O, "h8".into()));
}

#[test]
fn damage_is_named_by_its_line() {
    for (file, fault) in [
        (&sample("broken.psq")[..], "line 3: '9;9' is no move"),
        ("Piskvorky 9x9\n1,1,0\n2,x,0\nA\nB\n-1", "line 3: '2,x,0' is no move"),
        ("Piskvorky 9x9\n1,1,0\noops\nA\nB\n-1", "line 3: 'oops' is no move"),
        ("Piskvorky 9x9\n\n1,0,0", "line 3: '1,0,0' is off the 9x9 board"),
        ("Piskvorky 0x20", "line 1: a .psq starts"),
        ("A\nB\n1,1,0\n2,2,0\n3;3\n4,4,0", "line 5: '3;3' is no move"),
        ("(;SZ[9];B[aa]\n;W[aa])", "line 2: game 1, move 2, a9: a9 is occupied"),
        ("(;SZ[9];B[aa](;W[bb])\n(;W[aa]))", "line 2: game 1, move 2 of a variation"),
        ("(;SZ[9];B[aa]\n;B[bb])", "line 2: move 2: Black moves twice"),
        ("(;SZ[9];B[aa]\n;W[zz])", "line 2: [zz] is no point"),
        ("(;SZ[9];B[aa]\n;W bb];B[cc])", "line 2: the SGF is damaged"),
        ("(;SZ[9];B[aa])\n;W[bb])", "line 2: a move stands outside"),
        ("\n(;SZ[9];B[aa]", "line 2: the game that starts here has no closing"),
        ("(;GM[1]SZ[19];B[aa])", "line 1: GM[1] is no game"),
        ("(;RU[Pente];B[aa])", "line 1: RU[Pente] is no game"),
        ("[Variant \"gomoku\"]\n\n1. h8\n8h", "line 4: '8h' is not a move"),
        ("[Variant \"gomoku\"]\n[White A]\n1. h8", "line 2: a tag is written"),
        ("[Variant \"gomoku\"]\n1. h8 {oops\nh9", "line 2: a comment has no"),
        ("<database>\n<games>\n</game>", "line 3: the XML is damaged"),
        ("<database>\n<game><move>h8</move>", "line 2: the XML is cut short"),
        ("# nothing\n", "line 1: the file holds no game"),
    ] {
        let found = first_fault(file, Named::Nothing);
        assert!(found.starts_with(fault), "{found}");
    }
}

#[test]
fn a_damaged_game_spoils_only_itself() {
    for (good, bad) in [
        ("(;SZ[9];B[aa])\n", "(;SZ[9];B aa];W[bb])\n"),
        ("[Variant \"gomoku\"]\n1. h8 *\n", "[Variant \"chess\"]\n1. e4 *\n"),
        ("Piskvorky 9x9\n1,1,0\n", "Piskvorky 9x9\n0,0,0\n"),
    ] {
        let games = listings([good, bad, good].concat(), Named::Nothing);
        let faults: Vec<_> = games.iter().map(|game| game.fault.is_some()).collect();
        assert_eq!(faults, [false, true, false], "{bad}");
    }
}

#[test]
fn a_named_game_fills_in_but_may_not_contradict() {
    let file = "Piskvorky 9x9, 11:11, 1\n1,1,0\nA\nB\n0";
    let tree = only(file, required("mnk:9,9,4"));
    assert_eq!(
        (tree.kind.line_length(), tree.details.players),
        (Some(4), ["B".into(), "A".into()])
    );
    assert!(first_fault(file, required("gomoku")).contains("is mnk:9,9,5, but --game names"));
    let preferred = Named::Preferred("tictactoe".parse().unwrap());
    assert_eq!(only(file, preferred).kind.to_string(), "mnk:9,9,5");
    assert!(
        first_fault("(;SZ[2]RU[1 or more in a row])", required("mnk:2,2,2")).contains("--game")
    );
}

#[test]
fn limits_are_met_without_recursion() {
    let nested =
        |depth| format!("(;RU[neutreeko]SZ[5]{}{})", "(;".repeat(depth), ")".repeat(depth));
    assert_eq!(spelt(&only(nested(50_000), Named::Nothing)), "");
    assert!(
        first_fault(format!("({}(()))", ";".repeat(50_000)), Named::Nothing).contains("damaged")
    );
    assert!(
        first_fault(format!("({})", ";".repeat(MOST_MOVES + 2)), Named::Nothing)
            .contains("at most")
    );
    let pgn = format!("[Variant \"gomoku\"]\n{}", "h8 (".repeat(2000));
    for file in [pgn, "<database>".repeat(2000)] {
        assert!(first_fault(file, Named::Nothing).contains("nest more than 1000 deep"));
    }
}

/// Adds a few random moves after `id`, some with variations of their own.
fn grow(tree: &mut GameTree, mut id: NodeId, mut game: crate::rules::Game, random: &mut Random) {
    while game.moves().len() < 6
        && let Some(&mv) = random.choose(&game.legal_moves())
    {
        let (parent, before) = (id, game.clone());
        game.play(mv).unwrap();
        id = tree.add(parent, mv);
        tree.node_mut(id).comment =
            (*random.choose(&["", "a]b\\ (;[", "<b>é\nline"]).unwrap()).into();
        let grades = [None, Some(Grade::Inaccuracy), Some(Grade::Mistake), Some(Grade::Blunder)];
        tree.node_mut(id).grade = *random.choose(&grades).unwrap();
        if random.choose(&[false, false, false, true]) == Some(&true) {
            grow(tree, parent, before, random);
        }
    }
}

#[test]
fn every_games_sgf_is_read_back_whole() {
    let mut random = Random::new(1);
    for kind in
        crate::games::samples().chain(["mnk:30,52,5", "mnk:60,9,6"].map(|n| n.parse().unwrap()))
    {
        let mut start = kind.new_game();
        start.play(*random.choose(&start.legal_moves()).unwrap()).unwrap();
        let start = start.with_fen(&start.setup().to_string()).unwrap();
        let mut tree = GameTree::new(kind, start.clone());
        let [id, event, round, date, manner, remark] =
            ["7", "e]", "2", "2026-01-02", "T", "a\nb"].map(String::from);
        let players = ["CA[x]\\", "<i>Zoë"].map(String::from);
        tree.details =
            Details { id, players, event, round, date, result: WHITE_WINS, manner, remark };
        tree.node_mut(GameTree::ROOT).comment = "first".into();
        grow(&mut tree, GameTree::ROOT, start, &mut random);
        let read = listings(sgf::write_tree(&tree).repeat(2), Named::Nothing);
        let read: Vec<_> = read.iter().map(|game| contents(game.tree.as_ref().unwrap())).collect();
        assert_eq!(read, [contents(&tree), contents(&tree)]);
    }
}

#[test]
fn a_records_exports_are_read_back() {
    for (game, fen, moves) in [
        ("mnk:3,4,3", "x3/4/4 o", vec!["b2", "d1"]),
        ("neutron", "startpos", vec!["b1b4", "c3c2,a5a2"]),
    ] {
        let line = serde_json::json!({"type": "game", "id": "7", "game": game, "round": 2,
            "p1": "A \"]\\", "p2": "B", "fen": fen, "moves": moves, "result": "p2win",
            "termination": "time forfeit", "reason": "late", "info": [null, {"time_ms": 5}]});
        let record: GameRecord = serde_json::from_value(line.clone()).unwrap();
        let original = only(line.to_string(), Named::Nothing);
        let gist = |tree: &GameTree| {
            let Details { id, players, round, result, manner, .. } = tree.details.clone();
            let game = (tree.kind.clone(), tree.start.setup().clone(), spelt(tree));
            let comment = &tree.node(tree.main_line().last().unwrap()).comment;
            (game, id, players, round, result, manner, comment.starts_with("0.005s"))
        };
        for export in [Some(pgn::write(&record, "")), sgf::write(&record)].into_iter().flatten() {
            assert_eq!(gist(&only(&export, Named::Nothing)), gist(&original), "{export}");
        }
    }
}
