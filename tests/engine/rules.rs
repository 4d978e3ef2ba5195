//! Standard, renju and caro over both protocols.

use crate::brain::{QUICK, answer, board, outline, piped, start};
use crate::process::Process;

/// The move under `rule`, which is the same whether that is told before `START` or after it.
fn reply(brain: &mut Process, rule: u8, position: &str) -> String {
    let orders = [format!("INFO rule {rule}\nSTART 15"), format!("START 15\nINFO rule {rule}")];
    let [before, after] = orders.map(|order| {
        assert_eq!(answer(brain, &format!("INFO max_depth 2\nINFO rule 0\n{order}")), "OK");
        answer(brain, position)
    });
    assert_eq!(before, after);
    before
}

#[test]
fn an_overline_wins_only_where_the_rule_and_the_colour_allow() {
    // 5,7 makes six. Failing that, the four on the top row must be blocked.
    let (own, opponent) = ("2,7 3,7 4,7 6,7 7,7", "0,0 1,0 2,0 3,0 12,12");
    let as_black = board("BOARD", own, opponent);
    let as_white = board("BOARD", own, &format!("{opponent} 14,3"));
    let mut brain = start();
    for (rule, black, white) in [
        (0, "5,7", "5,7"),
        (1, "4,0", "4,0"),
        (2, "4,0", "5,7"),
        (4, "4,0", "5,7"),
        (8, "5,7", "5,7"),
        (9, "4,0", "4,0"),
    ] {
        let replies = [&as_black, &as_white].map(|position| reply(&mut brain, rule, position));
        assert_eq!(replies, [black, white], "{rule}");
    }
}

#[test]
fn an_enclosed_five_does_not_win_caro() {
    let position = board("BOARD", "3,7 4,7 5,7 6,7 12,12 14,3", "2,7 8,7 0,0 1,0 2,0 3,0");
    let mut brain = start();
    assert_eq!([1, 8, 9].map(|rule| reply(&mut brain, rule, &position)), ["7,7", "4,0", "4,0"]);
}

#[test]
fn a_board_outside_the_rules_sizes_is_named() {
    let replies = piped(&format!("{QUICK}\nSTART 33\nINFO rule 4\nBEGIN\nRECTSTART 9,4\nSTART 9"));
    assert_eq!(outline(&replies), ["OK", "ERROR", "ERROR", "OK"]);
    assert!(replies[1].contains("33x33") && replies[2].contains("9x4"), "{replies:?}");
}

#[test]
fn only_black_to_move_in_renju_has_forbidden_points() {
    let mut engine = Process::ugi("renju");
    engine.send("position startpos moves f8 a1 g8 a15 h7 o1 h6");
    assert_eq!(engine.query("forbidden"), "");
    engine.send("moves o15");
    assert_eq!(engine.query("forbidden"), "h8");
    engine.send("moves h8");
    assert_eq!([engine.query("forbidden"), engine.query("result")], ["", "p2win"]);

    let (black, white) = ("5,7 6,7 7,8 7,9", "0,0 0,14 14,0");
    let mut brain = start();
    assert_eq!(answer(&mut brain, "START 15\nINFO rule 2"), "OK");
    let mut fouls = |lines: &str| brain.ask(&format!("{lines}\nYXSHOWFORBID"), "FORBID").pop();
    let (none, one) = (Some("FORBID .".to_owned()), Some("FORBID 0707.".to_owned()));
    assert_eq!(fouls(&board("YXBOARD", black, white)), none);
    assert_eq!(fouls(&board("YXBOARD", white, black)), none);
    assert_eq!(fouls("PLAY 14,14"), one);
    assert_eq!(fouls("TAKEBACK 14,14"), none);
    assert_eq!(fouls(&board("YXBOARD", black, &format!("{white} 14,14"))), one);
    assert_eq!(fouls("INFO rule 1"), none);
}
