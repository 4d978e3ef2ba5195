//! What happens to a referee that is interrupted, killed, held up or out of space.

use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use crate::harness::{DUMMY, Folder, OUT, REFEREE, Run, Running, duel, essence, wait_until};

fn send(referee: &Running, signal: Signal) {
    kill_process(Pid::from_child(&referee.0), signal).unwrap();
}

/// The dummies that were given `arg=pids=pids`: how many have started, and how many still run.
fn census(folder: &Folder) -> (usize, usize) {
    let names = fs::read_dir(folder.path("pids")).unwrap().map(|entry| entry.unwrap().file_name());
    let pids: Vec<i32> = names.map(|name| name.to_str().unwrap().parse().unwrap()).collect();
    let is_running = |&&pid: &&i32| {
        // In a container nobody may reap an orphan.
        let is_zombie =
            fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|s| s.contains(") Z"));
        !is_zombie && test_kill_process(Pid::from_raw(pid).unwrap()).is_ok()
    };
    (pids.len(), pids.iter().filter(is_running).count())
}

fn folder_with_census() -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path("pids")).unwrap();
    folder
}

/// No file may grow past 8 KiB.
fn run_short_of_space(folder: &Folder, line: &str) -> Run {
    let script = format!(r#"-c 'ulimit -f 16; exec "$0" "$@"' '{REFEREE}' {line}"#);
    Run::of(&mut folder.command("sh", &script))
}

/// fastchess 343, and OpenBench 19. C sleeps for ten minutes in the third game.
#[test]
fn a_signal_waits_for_no_search_keeps_every_game_and_leaves_no_engine() {
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        let folder = folder_with_census();
        let sleeper =
            "--engine DUMMY name=C arg=fault=stall --each arg=pids=pids nodes=1 stall=900";
        let mut referee = folder.spawn(&duel("", sleeper));
        wait_until(|| census(&folder).0 == 3);
        folder.wait_for_games(2);
        send(&referee, signal);
        wait_until(|| referee.0.try_wait().unwrap().is_some());
        assert_eq!(referee.0.wait().unwrap().code(), (signal != Signal::KILL).then_some(1));
        assert_eq!(folder.games(OUT).len(), 2);
        wait_until(|| census(&folder).1 == 0);
    }
}

/// `timeout` leads a process group of its own, and `setsid` a session.
#[cfg(target_os = "linux")]
#[test]
fn an_engine_that_a_wrapper_has_set_apart_ends_with_the_referee_or_its_forfeit() {
    for wrapper in ["timeout 900", "setsid -w"] {
        for signal in [Some(Signal::TERM), Some(Signal::KILL), None] {
            let folder = folder_with_census();
            let script = format!("{wrapper} '{}' pids=pids fault=stall\ntrue", DUMMY.display());
            folder.write("wrapper.sh", script);
            let limit = if signal.is_some() { "stall=900" } else { "st=0.05" };
            let line = duel(limit, "--rounds 100000 --log file=log");
            let referee =
                folder.spawn(&line.replace("DUMMY name=B", "cmd=sh arg=wrapper.sh name=B"));
            let Some(signal) = signal else {
                wait_until(|| census(&folder).0 >= 4);
                wait_until(|| census(&folder).1 <= 1);
                continue;
            };
            let is_asked = |line: &str| line.contains(" B[") && line.contains("<- go");
            wait_until(|| census(&folder).0 == 1 && folder.read("log").lines().any(is_asked));
            send(&referee, signal);
            wait_until(|| census(&folder).1 == 0);
        }
    }
}

/// cutechess 630.
#[test]
fn the_referees_own_delay_is_not_charged_to_an_engine() {
    let folder = Folder::new();
    let mut referee =
        folder.spawn(&duel("", "--rounds 4 --concurrency 2 --each arg=delay=20 st=1"));
    folder.wait_for_games(1);
    send(&referee, Signal::STOP);
    thread::sleep(Duration::from_millis(1500));
    send(&referee, Signal::CONT);
    assert!(referee.0.wait().unwrap().success());
    let games = folder.games(OUT);
    assert!(games.len() == 8 && games.iter().all(|game| game["termination"] == "normal"));
}

#[test]
fn twenty_entrants_are_two_processes_at_a_time() {
    let folder = folder_with_census();
    folder.write("engines", "arg=pids=pids\n".repeat(19) + "arg=pids=pids arg=fault=stall");
    let flags = "--engines engines --each DUMMY nodes=1 --tournament gauntlet";
    let _referee = folder.spawn(&format!("match --game tictactoe {flags} --out {OUT}"));
    wait_until(|| census(&folder).0 == 20);
    assert_eq!(census(&folder).1, 2);
}

/// fastchess 197.
#[test]
fn ten_million_rounds_and_floods_take_little_memory() {
    for fault in ["flood", "endless-line"] {
        let folder = Folder::new();
        let flags = "--rounds 10000000 --concurrency 2";
        let referee = folder.spawn(&duel(&format!("arg=fault={fault} st=0.4"), flags));
        folder.wait_for_games(2);
        if Path::new("/proc").exists() {
            let status = fs::read_to_string(format!("/proc/{}/status", referee.0.id())).unwrap();
            let peak = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
            assert!(peak.parse::<u64>().unwrap() < 64 << 10, "{peak} KiB");
        }
    }
}

#[test]
fn a_full_disk_stops_the_run_and_leaves_a_file_that_resumes() {
    let (folder, line) = (Folder::new(), duel("", "--rounds 30 --openings random=2"));
    run_short_of_space(&folder, &line).expect(1, "cannot write out.jsonl");
    assert!((1..60).contains(&folder.games(OUT).len()));
    assert_eq!(essence(folder.play(&line)), essence(Folder::new().play(&line)));
}

/// The PGN file starts with another's text, so that it is the first to fill up.
#[test]
fn after_a_full_disk_or_a_cut_the_pgn_holds_exactly_the_games_of_the_match_file() {
    let (folder, line) = (Folder::new(), duel("", "--rounds 5 --openings random=2 --pgnout pgn"));
    let foreign = format!("[Event \"Another\"]\n\n{{{}}} 1-0\n\n", "long ".repeat(1400));
    folder.write("pgn", &foreign);
    run_short_of_space(&folder, &line).expect(1, "cannot write pgn");
    folder.play(&line);
    folder.run("report out.jsonl --pgn whole").expect(0, "");
    let whole = foreign + &folder.read("whole");
    assert_eq!(folder.read("pgn"), whole);
    let last = whole.rfind("[Event").unwrap();
    for end in [last - 1, last + 1, last + 9, last + 150, last + 300, whole.len() - 3] {
        folder.write("pgn", &whole[..end]);
        folder.play(&line);
        assert_eq!(folder.read("pgn"), whole, "cut at {end}");
    }
}

#[test]
fn two_referees_cannot_write_one_file() {
    let (folder, line) = (Folder::new(), duel("arg=fault=stall stall=900", ""));
    let _first = folder.spawn(&line);
    folder.wait_for_games(0);
    let before = folder.read(OUT);
    folder.run(&line).expect(1, "another referee");
    assert_eq!(folder.read(OUT), before);
}
