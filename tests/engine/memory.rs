//! How much the engine takes of the machine, and how it does with less.

use std::process::Command;

use crate::brain::{QUICK, answer, start, start_with_options};
use crate::process::{PLYLINE, Process, outline};

const GOMOCUP_CLOCK: &str = "INFO timeout_turn 30000\nINFO timeout_match 180000\nINFO max_depth 2";

#[test]
fn a_limit_that_is_told_last_is_never_passed() {
    for (limit, asked) in [(80 << 20, ""), (24_000_000, "INFO hash_size 1048576")] {
        let (mut brain, _folder) = start_with_options("Hash=256");
        assert_eq!(answer(&mut brain, &format!("{asked}\n{GOMOCUP_CLOCK}\nSTART 20")), "OK");
        let replies = brain.ask(&format!("INFO max_memory {limit}\nTURN 9,9"), "MESSAGE depth 2");
        assert!(replies[0].starts_with("MESSAGE memory allows Hash="), "{replies:?}");
        assert!(brain.peak_memory() << 20 < limit, "{} MiB", brain.peak_memory());
    }
}

#[test]
fn memory_that_is_given_is_used_at_a_long_clock_alone() {
    for (clock, expected_mib) in [(QUICK, 0..32), (GOMOCUP_CLOCK, 68..100)] {
        let mut brain = start();
        assert_eq!(answer(&mut brain, "START 15"), "OK");
        answer(&mut brain, &format!("INFO max_memory {}\n{clock}\nTURN 7,7", 100 << 20));
        assert!(expected_mib.contains(&brain.peak_memory()), "{} MiB", brain.peak_memory());
    }
}

#[test]
fn it_searches_on_the_threads_that_it_can_get() {
    // The stacks of 256 threads do not fit in a gigabyte of address space.
    let script = r#"ulimit -v 1000000 && MALLOC_ARENA_MAX=1 exec "$0" --game gomoku"#;
    let mut engine = Process::start(Command::new("sh").args(["-c", script, PLYLINE]));
    let replies = engine.search("setoption name Threads value 256\ngo depth 1");
    assert_eq!(outline(&replies), ["bestmove"]);
    assert!(replies.iter().any(|line| line.contains(" of 256 threads")), "{replies:?}");
}

#[test]
fn it_plays_without_a_thread_to_read_ahead() {
    // No thread can have a stack of this size, but for those of the search, which name their own.
    let mut command = Command::new(PLYLINE);
    let mut engine = Process::start(command.env("RUST_MIN_STACK", (1u64 << 60).to_string()));
    engine.search("setoption name Tables value false\ngo depth 2");
    assert_eq!(outline(&engine.ask("go infinite", "bestmove")), ["error", "bestmove (none)"]);
}
