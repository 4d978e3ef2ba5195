//! Swap2 over both protocols, as opener and as chooser.

use std::collections::HashSet;

use crate::brain::{QUICK, answer, board, outline, piped, start};
use crate::process::{self, NO_MOVE, Process, best_move, field, last_scored};

// One side's stones lie in the corners.
const GOOD_FOR_BLACK: &str = "h8 a1 i8 o1 h9";
const GOOD_FOR_WHITE: &str = "a1 h8 o15";

#[test]
fn the_opener_offers_level_positions_that_differ() {
    let mut engine = Process::ugi("standard");
    let mut offers = HashSet::new();
    for _ in 0..3 {
        let replies = engine.ask("uginewgame\nposition startpos\ngo swap2 nodes 12000", "bestmove");
        let offer = best_move(&replies).replace(',', " ");
        let score: i32 = field(last_scored(&replies), "cp").parse().unwrap();
        assert!(score.abs() < 400, "{offer}: {score}");
        assert_eq!(engine.replies_to(&format!("moves {offer}")), [""; 0]);
        assert_eq!(offer.split(' ').count(), 3);
        offers.insert(offer);
    }
    assert!(offers.len() > 1);
}

#[test]
fn the_chooser_takes_the_better_side() {
    let mut engine = Process::ugi("standard");
    engine.send(&format!("position startpos moves {GOOD_FOR_BLACK}"));
    assert_eq!(best_move(&engine.ask("go swap2 nodes 2000", "bestmove")), "swap");
    engine.send(&format!("position startpos moves {GOOD_FOR_WHITE}"));
    engine.search("go swap2 nodes 2000");
}

#[test]
fn any_limit_gets_three_stones() {
    for game in ["tictactoe", "renju:5,5", "mnk:128,128,5"] {
        let mut engine = Process::ugi(game);
        for go in ["nodes 0", "movetime 1", "p1time 0", "infinite\nstop"] {
            let replies = engine.ask(&format!("go swap2 {go}"), "bestmove");
            assert_eq!(best_move(&replies).split(',').count(), 3, "{game}, {go}");
        }
    }
}

#[test]
fn other_positions_and_games_are_refused() {
    for (game, position) in
        [("neutreeko", "startpos"), ("gomoku", "startpos moves h8"), ("tictactoe", "fen xox/3/3 x")]
    {
        let replies =
            Process::ugi(game).replies_to(&format!("position {position}\ngo swap2 depth 1"));
        assert_eq!(process::outline(&replies), ["error", NO_MOVE]);
    }
    assert_eq!(
        Process::ugi("mnk:1,2,2").ask("go swap2 depth 1", "bestmove").pop().unwrap(),
        NO_MOVE
    );
}

#[test]
fn a_brain_plays_on_from_each_of_its_turns() {
    let mut brain = start();
    assert_eq!(answer(&mut brain, &format!("{QUICK}\nINFO rule 1\nSTART 15")), "OK");
    let offer = answer(&mut brain, "SWAP2BOARD\nDONE");
    assert_eq!(offer.split(' ').count(), 3);
    for cell in offer.split(' ') {
        assert_eq!(answer(&mut brain, &format!("TAKEBACK {cell}")), "OK");
    }
    let white = answer(&mut brain, "SWAP2BOARD\n0,14\n7,7\n14,0\nDONE");
    assert_eq!(answer(&mut brain, &format!("TAKEBACK {white}")), "OK");
    assert_eq!(answer(&mut brain, "SWAP2BOARD\n7,7\n0,0\n8,7\n14,0\n9,7\nDONE"), "SWAP");
    // The three is ours: it becomes an open four.
    assert!(["6,7", "10,7"].contains(&&*answer(&mut brain, "TURN 0,14")));
}

#[test]
fn yixin_board_is_answered_in_its_own_words() {
    let weak_black = board("yxboard", "7,7", "0,14 14,0");
    let strong_black = board("yxboard", "0,0 14,0", "7,7 8,7 9,7");
    let steps = format!("{weak_black}\nyxswap2step2\n{strong_black}\nyxswap2step3\nyxswap2step1");
    let replies = piped(&format!("{QUICK}\nINFO rule 1\nstart 15\n{steps}"));
    assert_eq!(outline(&replies), ["OK"]);
    let said: Vec<_> =
        replies.iter().filter_map(|line| line.strip_prefix("MESSAGE SWAP2 ")).collect();
    assert_eq!(said[..2], ["SWAP1 NO", "SWAP2 YES"]);
    assert_eq!(
        said[2..].iter().map(|stone| &stone[..5]).collect::<Vec<_>>(),
        ["MOVE1", "MOVE2", "MOVE3"]
    );
}
