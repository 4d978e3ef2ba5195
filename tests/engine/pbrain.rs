//! The Gomocup protocol, as managers and GUIs speak it.

use crate::brain::{ENDLESS, QUICK, answer, outline, piped, start, start_with_options};

#[test]
fn two_brains_play_a_game_to_its_end_and_start_again() {
    let mut brains = [start(), start()];
    for size in ["START 15", "START 20", "RECTSTART 9,5"] {
        for brain in &mut brains {
            assert_eq!(answer(brain, &format!("{size}\r\nINFO timeout_turn 0\r")), "OK");
        }
        let (mut reply, mut plies) = (answer(&mut brains[0], "BEGIN"), 1);
        while !reply.starts_with("ERROR") {
            reply = answer(&mut brains[plies % 2], &format!("TURN {reply}"));
            plies += 1;
        }
        assert!(plies > 9 && reply.contains("the game is over"), "{size}: {reply}");
    }
}

#[test]
fn stones_come_in_any_order_and_x_is_the_column() {
    let own_four = "19,4,1\n15,4,2\n17,4,1\n0,0,2\n16,4,1\n0,1,2\n0,2,2\n0,3,2\n18,3,1\n15,3,1";
    let replies = piped(&format!("{QUICK}\nRECTSTART 21,6\nBOARD\n{own_four}\n18,4,1\nDONE"));
    assert_eq!(replies.last().unwrap(), "20,4");
    let replies = piped(&format!("{QUICK}\nRECTSTART 21,6\nBOARD\n{own_four}\nDONE"));
    assert_eq!(replies.last().unwrap(), "0,4");
}

#[test]
fn another_rule_gets_an_error_and_never_a_move() {
    for rule in [3, 5, 16, -1, 257] {
        let requests = "BEGIN\nTURN 7,7\nBOARD\nDONE\nyxnbest 1";
        let replies =
            piped(&format!("INFO rule {rule}\n{QUICK}\nSTART 15\n{requests}\nINFO rule 0\nBEGIN"));
        assert_eq!(outline(&replies), ["OK", "ERROR", "ERROR", "ERROR", "ERROR", "move"]);
        assert!(replies[1].starts_with(&format!("ERROR rule {rule} is not played")));
    }
}

#[test]
fn a_bad_command_gets_one_error_and_the_game_goes_on() {
    let mut engine = start();
    assert!(answer(&mut engine, &format!("{QUICK}\nBEGIN")).starts_with("ERROR"));
    let stones =
        (0..25).map(|at| format!("{},{},{}\n", at % 5, at / 5, 1 + (at % 5 / 2 + at / 5) % 2));
    let full_board = format!("BOARD\n{}DONE", stones.collect::<String>());
    let long_line = format!("TURN {}", "1".repeat(2 << 20));
    for bad in [
        "START 4",
        "START 129",
        "START -15",
        "START 99999999999999999999",
        "RECTSTART 20,0",
        "TURN 0,0",
        "TURN 5,0",
        "TURN -1,2",
        "TURN 256,1",
        "TURN one,two",
        "PLAY 0,0",
        "TAKEBACK 1,1",
        "BOARD\n1,1,1\n1,1,2\nDONE",
        "SWAP2BOARD\n1,1\nDONE",
        "SWAP2BOARD\n1,1\n1,1\n2,2\nDONE",
        "SWAP2BOARD\n1,1,1\nDONE",
        "YXBLOCK\n5,5\nDONE",
        "YXSWAP2STEP2",
        "BOARD\n9,9,1\nnonsense\nDONE",
        &full_board,
        &long_line,
    ] {
        assert_eq!(answer(&mut engine, "START 5"), "OK");
        assert_eq!(answer(&mut engine, "PLAY 0,0"), "0,0");
        assert!(answer(&mut engine, bad).starts_with("ERROR "), "{bad:.40}");
    }
    engine.write(b"\xff\xfe\nINFO \xff\nINFO timeout_turn soon\nINFO folder C:\\a b\nTURN 2,2\n");
    assert_eq!(outline(&engine.finish()), ["UNKNOWN", "move"]);
}

#[test]
fn a_spent_clock_gives_a_move_at_once() {
    for clock in ["timeout_turn 0", "time_left 0", "time_left -300", "timeout_match 1"] {
        let replies = piped(&format!("START 20\n{ENDLESS}\nINFO {clock}\nTURN 9,9"));
        assert_eq!(outline(&replies), ["OK", "move"], "{clock}");
    }
}

#[test]
fn yxstop_and_end_cut_a_search_short() {
    let mut engine = start();
    engine.send(&format!("START 15\n{ENDLESS}\nTURN 7,7\nYXSTOP\nRESTART\nTURN 7,7\nEND"));
    assert_eq!(outline(&engine.exit()), ["OK", "move", "OK", "move"]);
}

#[test]
fn under_any_name_it_reads_the_options_beside_it() {
    let options = "\u{feff}# Two lines\r\n\r\nContempt=9\r\nmultipv = 2 # or more\r\n";
    let (mut engine, _folder) = start_with_options(options);
    engine.send("START 15\nINFO max_depth 1\nTURN 7,7");
    let replies = engine.finish();
    assert!(replies[0].starts_with("MESSAGE plyline.cfg, line 3: unknown option 'Contempt'"));
    assert_eq!(outline(&replies), ["OK", "move"]);
    assert!(replies[replies.len() - 2].contains(" multipv 2 "));
}
