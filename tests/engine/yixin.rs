//! Yixin-Board's extensions, sent as that GUI sends them.

use crate::brain::{QUICK, answer, board, outline, piped, start};
use crate::process::field;

/// The opponent has an open three, from 6,7 to 8,7.
fn threatened() -> String {
    format!("start 15\n{}", board("yxboard", "0,0 14,0", "6,7 7,7 8,7"))
}

fn after<'a>(replies: &'a [String], prefix: &str) -> Vec<&'a str> {
    replies.iter().filter_map(|line| line.strip_prefix(prefix)).collect()
}

#[test]
fn it_gets_only_the_moves_that_it_asks_for() {
    let script = "yxshowinfo\nSTART 15\nINFO max_node -1\nINFO max_depth 3\n\
        INFO hash_size 4096\nINFO thread_num 1\nyxstop\nstart 15 15\nyxboard\n7,7,2\ndone\n\
        yxshowforbid\nyxquerydatabaseallt\n7,7\ndone\nyxhashclear\nyxnbest 3\n\
        yxquerydatabaseallt\n7,7\n8,8\ndone";
    let replies = piped(script);
    assert_eq!(outline(&replies), ["OK", "OK", "FORBID", "move"]);
    let last_line = &replies[replies.len() - 2];
    assert!(last_line.starts_with("MESSAGE depth 3 ") && last_line.contains(" multipv 3 "));
}

#[test]
fn the_original_gui_is_sent_no_info_and_counts_rows_first() {
    let replies = piped(&format!("info show_detail 1\n{QUICK}\nSTART 20 6\nturn 5,19"));
    assert_eq!(outline(&replies), ["OK", "move"]);
    assert_eq!(after(&replies, "MESSAGE REALTIME BEST ").pop(), replies.last().map(|cell| &**cell));
}

#[test]
fn a_win_is_drawn_in_the_guis_own_terms() {
    let four = board("board", "2,3 2,4 2,5 2,6", "2,2 9,9 9,11 0,0");
    let replies = piped(&format!("info show_detail 3\ninfo max_depth 1\nstart 15\n{four}"));
    let drawn = ["PV 0", "NUMPV 1", "DEPTH 1", "EVAL +M1", "WINRATE 1", "BESTLINE 2,7", "PV DONE"];
    assert_eq!(after(&replies, "INFO "), drawn);
    assert_eq!(after(&replies, "MESSAGE REALTIME "), ["BEST 2,7", "VAL 29999", "PV H13"]);
}

#[test]
fn every_move_but_the_defences_is_marked_as_lost() {
    let three = board("yxboard", "0,0 6,0", "2,3 3,3 4,3");
    let script = format!("info show_detail 3\ninfo max_depth 2\nstart 7\n{three}\nyxsearchdefend");
    let replies = piped(&script);
    let lost = after(&replies, "MESSAGE REALTIME LOSE ");
    assert_eq!(after(&replies, "INFO NUMPV ").pop(), Some("44"));
    assert!(lost.contains(&"3,2") && !lost.contains(&"1,3") && !lost.contains(&"5,3"));
    assert!(["1,3", "5,3"].contains(&&**replies.last().unwrap()));
}

#[test]
fn blocked_cells_are_not_chosen_until_they_are_freed() {
    let mut brain = start();
    assert_eq!(answer(&mut brain, &format!("{QUICK}\nstart 15")), "OK");
    let mut choice = |lines: &str| {
        assert_eq!(answer(&mut brain, &format!("{lines}\n{}", threatened())), "OK");
        answer(&mut brain, "yxnbest 1")
    };
    assert_eq!(choice("yxblock\n5,7\ndone"), "9,7");
    assert_eq!(choice("yxblock\n9,7\ndone\nyxblockundo\n5,7\ndone"), "5,7");
    assert!(!["5,7", "9,7"].contains(&&*choice("yxblock\n5,7\ndone")));
    assert!(["5,7", "9,7"].contains(&&*choice("yxblockreset")));
}

#[test]
fn balancing_declines_a_win_and_keeps_the_game_going() {
    let four = board("yxboard", "1,1 2,1 3,1 4,1", "0,1 0,6 6,6 3,5");
    for (command, stones) in [("yxbalanceone 0", 1), ("yxbalancetwo 0", 2)] {
        let replies = piped(&format!("INFO max_node 5000\nstart 7\n{four}\n{command}"));
        let cells: Vec<_> = replies.last().unwrap().split(' ').collect();
        assert!(cells.len() == stones && cells[0] != "5,1", "{cells:?}");
        assert_eq!(outline(&replies), ["OK", "move"]);
    }
}

#[test]
fn the_table_outlasts_a_start_but_not_a_restart() {
    let mut brain = start();
    brain.send("info max_depth 5");
    let mut nodes = |command: &str| -> u64 {
        brain.send(&format!("{command}\n{}", board("board", "7,7", "8,8")));
        let replies = brain.ask("about", "name=");
        field(&replies[replies.len() - 3], "nodes").parse().unwrap()
    };
    let first = nodes("start 15");
    assert!(nodes("start 15") < first);
    assert_eq!(nodes("restart"), first);
}
