//! Thinking on the opponent's time.

use crate::process::{ENDLESS, NO_MOVE, Process, best_move, field, outline};

fn engine() -> Process {
    let mut engine = Process::ugi("gomoku");
    engine.send("position startpos moves h8 i9");
    engine
}

#[test]
fn a_guess_is_offered_only_while_ponder_is_true() {
    let mut engine = engine();
    engine.search("go depth 3");
    let replies = engine.ask("setoption name Ponder value true\ngo depth 3", "bestmove");
    let (best, guess) = best_move(&replies).split_once(" ponder ").unwrap();
    assert_eq!(engine.replies_to(&format!("moves {best} {guess}")), [""; 0]);
}

#[test]
fn the_clock_waits_for_the_hit() {
    let mut engine = engine();
    let replies = engine.ask("go ponder movetime 1 p1time 50", "info depth 4 ");
    assert_eq!(outline(&replies), [""; 0]);
    engine.search("ponderhit");
}

#[test]
fn a_finished_search_holds_its_move_until_it_is_asked() {
    let mut engine = engine();
    for release in ["ponderhit", "stop"] {
        engine.ask("go ponder depth 1", "info depth 1 ");
        assert_eq!(outline(&engine.ask("d\nisready", "readyok")), ["error", "readyok"]);
        engine.search(release);
    }
}

#[test]
fn commands_wait_behind_a_search_that_was_hit_and_a_stray_hit_is_ignored() {
    let mut engine = engine();
    let script = format!("ponderhit\ngo ponder depth 2\nponderhit\nquery p1turn\n{ENDLESS} ponder");
    engine.send(&script);
    let replies = engine.finish();
    assert_eq!(outline(&replies), ["bestmove", "response true", "bestmove"]);
    assert!(!replies.contains(&NO_MOVE.to_owned()));
}

#[test]
fn odds_are_shown_on_request() {
    let mut engine = engine();
    assert!(engine.search("go depth 1").iter().all(|line| !line.contains(" wdl ")));
    let replies = engine.search("setoption name ShowWDL value true\ngo depth 1");
    let odds = replies[0].split(" wdl ").nth(1).unwrap().split(' ').take(3);
    assert_eq!(odds.map(|odds| odds.parse::<u32>().unwrap()).sum::<u32>(), 1000);
    let won = engine.search("position startpos moves h8 a1 i8 a2 j8 a3 k8 a4\ngo depth 1");
    assert_eq!(field(&won[0], "wdl"), "1000");
}

#[cfg(target_os = "linux")]
#[test]
fn a_brain_thinks_off_its_turn_only_when_allowed() {
    use std::thread::sleep;
    use std::time::Duration;

    use crate::brain::{QUICK, answer, start};

    let mut brain = start();
    assert_eq!(answer(&mut brain, &format!("{QUICK}\nSTART 15")), "OK");
    answer(&mut brain, "TURN 7,7");
    let before = brain.ticks();
    sleep(Duration::from_millis(300));
    assert!(brain.ticks() <= before + 2);
    brain.send("INFO pondering 1");
    assert!((0..6000).any(|_| {
        sleep(Duration::from_millis(10));
        brain.ticks() > before + 10
    }));
    assert!(answer(&mut brain, "INFO time_left 9000\nTURN 0,0").contains(','));
    brain.send("END");
    assert_eq!(brain.exit(), [""; 0]);
}
