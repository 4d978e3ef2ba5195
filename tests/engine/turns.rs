//! Which commands wait for a search, which overtake it, and which are refused.

use crate::process::{ENDLESS, NO_MOVE, Process, field, last_scored, outline};

/// Sends a whole script and ends the input, as a shell pipe does.
fn piped(script: &str) -> Vec<String> {
    let mut engine = Process::ugi("neutreeko:7,7");
    engine.send(script);
    engine.finish()
}

#[test]
fn the_end_of_input_lets_bounded_searches_finish() {
    let replies = piped("go depth 3\nquery p1turn\ngo depth 7");
    assert_eq!(outline(&replies), ["bestmove", "response true", "bestmove"]);
    assert_eq!(field(last_scored(&replies), "depth"), "7");
}

#[test]
fn the_end_of_input_stops_an_infinite_search() {
    for go in ["go", "go infinite", "go infinite depth 1", "go movestogo 5"] {
        assert_eq!(outline(&piped(go)), ["bestmove"], "{go}");
    }
}

#[test]
fn a_last_line_needs_no_newline() {
    let mut engine = Process::ugi("neutreeko");
    engine.write(b"query gameover");
    assert_eq!(engine.finish(), ["response false"]);
}

#[test]
fn isready_overtakes_a_search_but_not_a_waiting_command() {
    let mut engine = Process::ugi("gomoku");
    assert_eq!(outline(&engine.ask(&format!("{ENDLESS}\nisready"), "readyok")), ["readyok"]);
    let replies = engine.ask("query p1turn\nisready\nstop", "readyok");
    assert_eq!(outline(&replies), ["bestmove", "response true", "readyok"]);
}

#[test]
fn stop_ends_every_earlier_search_and_no_later_one() {
    let earlier = format!("{ENDLESS}\nsetoption name Hash value 2\n{ENDLESS}\ngo infinite");
    let replies = piped(&format!("{earlier}\nstop\nposition startpos\ngo depth 6"));
    assert_eq!(outline(&replies), ["bestmove"; 4]);
    assert_eq!(field(last_scored(&replies), "depth"), "6");
}

#[test]
fn an_idle_stop_does_nothing() {
    let replies = piped("stop\nstop\ngo depth 6");
    assert_eq!(outline(&replies), ["bestmove"]);
    assert_eq!(field(last_scored(&replies), "depth"), "6");
}

#[test]
fn stopping_and_restarting_never_loses_or_refuses_a_search() {
    let replies = piped(&"position startpos\ngo infinite\nstop\n".repeat(200));
    assert_eq!(outline(&replies), ["bestmove"; 200]);
}

#[test]
fn quit_ends_any_search() {
    for go in [ENDLESS, "go infinite", "go mate 100"] {
        let mut engine = Process::ugi("gomoku");
        engine.send(&format!("{go}\nquit"));
        assert_eq!(outline(&engine.exit()), ["bestmove"], "{go}");
    }
}

#[test]
fn stop_and_quit_end_a_perft() {
    let mut engine = Process::ugi("gomoku");
    assert_eq!(outline(&engine.replies_to("go perft 50\nstop")), [""; 0]);
    engine.send("go perft 50\nquit");
    assert_eq!(outline(&engine.exit()), [""; 0]);
}

#[test]
fn an_infinite_search_refuses_commands_and_still_stops() {
    let mut engine = Process::ugi("gomoku");
    let script = "go infinite\nsetoption name Game value neutron\ngo depth 1\nisready";
    assert_eq!(outline(&engine.ask(script, "readyok")), ["error", "error", NO_MOVE, "readyok"]);
    engine.search("stop");
    assert!(engine.query("fen").starts_with("15/"));
}

#[test]
fn an_infinite_search_holds_its_move_with_nothing_left_to_search() {
    let mut engine = Process::ugi("tictactoe");
    engine.ask("go infinite depth 1", "info depth 1");
    for _ in 0..20 {
        assert_eq!(outline(&engine.ask("isready", "readyok")), ["readyok"]);
    }
    engine.search("stop");
    let finished = "position fen xxx/oo1/3 o\ngo infinite\nisready";
    assert_eq!(outline(&engine.ask(finished, "readyok")), ["readyok"]);
    assert_eq!(outline(&engine.ask("stop", "bestmove")), [NO_MOVE]);
}

#[test]
fn a_search_that_waited_starts_its_clock_in_its_turn() {
    let started = std::time::Instant::now();
    assert_eq!(outline(&piped(&"go movetime 100\n".repeat(3))), ["bestmove"; 3]);
    // A lower bound, which load cannot break.
    assert!(started.elapsed().as_millis() >= 290);
}
