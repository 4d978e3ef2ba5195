//! Defaults, fastchess's command lines, and wrong usage.

use std::fs;

use crate::harness::{Folder, OUT, duel};

#[test]
fn with_no_arguments_our_engine_plays_itself_into_a_dated_file() {
    let folder = Folder::new();
    let run = folder.run("match").expect(0, "");
    let file = fs::read_dir(folder.path("")).unwrap().next().unwrap().unwrap().file_name();
    let file = file.to_str().unwrap();
    assert!(file.starts_with("match-20") && run.stdout.contains(file), "{run:?}");
    assert_eq!(folder.games(file).len(), 10);
}

/// The flags of the two examples in fastchess's manual, the second with fewer rounds.
#[test]
fn a_fastchess_command_line_runs_once_it_names_the_game() {
    let folder = Folder::new();
    folder.write("book.epd", "3/1x1/3 o\n3/3/x2 o\n");
    let plain = "-engine DUMMY name=Engine1 -engine DUMMY name=Engine2 \
        -openings file=book.epd format=epd order=random -each tc=60+0.6 option.Hash=64 \
        -rounds 200 -repeat -concurrency 4 --game tictactoe --out out.jsonl";
    assert_eq!(folder.play(plain).len(), 400);
    let sprt = "-engine DUMMY name=Engine1 option.Threads=1 nodes=2000000 \
        -engine DUMMY name=Engine2 option.Threads=2 nodes=1000000 \
        -openings file=book.epd format=epd order=random -each tc=300+5 \
        -resign movecount=3 score=600 -draw movenumber=34 movecount=8 score=20 \
        -sprt elo0=0 elo1=2 alpha=0.05 beta=0.05 -rounds 100 -concurrency 3 \
        -pgnout notation=san nodes=true file=./games/sprt.pgn --game tictactoe";
    let run = folder.run(sprt).expect(0, "notation is ignored");
    assert!(run.stdout.contains("\nLLR ") && folder.read("games/sprt.pgn").contains("Engine2"));
}

#[test]
fn each_overrides_an_engine_and_the_log_shows_it() {
    let folder = Folder::new();
    let flags = "-each nodes=7 -log file=log -ratinginterval 5 -recover -games 2";
    folder.run(&duel("", flags)).expect(0, "-ratinginterval is ignored");
    let log = folder.read("log");
    assert!(log.contains("<- go nodes 7\n") && !log.contains("go nodes 1"), "{log}");
}

#[test]
fn an_engines_file_may_have_comments_quotes_and_equal_names() {
    let folder = Folder::new();
    folder.write("engines", "\u{feff}# entrants\r\nname='A b'\r\n\r\nname=\"A b\" # again\r\n");
    let games = folder.play("--game tictactoe --engines engines --each DUMMY --out out.jsonl");
    assert_eq!([&games[0]["p1"], &games[0]["p2"]], ["A b", "A b-2"]);
    folder.write("engines", "name=A\nnmae=B\n");
    folder.run("match --engines engines").expect(1, "engines, line 2: nmae=B");
}

#[test]
fn wrong_usage_is_named_and_writes_nothing() {
    let folder = Folder::new();
    for (flags, cause) in [
        ("-noswap", "-noswap"),
        ("-games 1", "--games"),
        ("--frobnicate", "--frobnicate"),
        ("--shard 0/2", "1/N to N/N"),
        ("--rounds 0", "--rounds"),
        ("--game chess", "unknown game"),
        ("--openings file=b format=pgn", "format=pgn"),
        ("--sprt elo0=5 elo1=0", "less than"),
        ("--sprt elo0=0 elo1=5 --engine", "two engines"),
        ("--each proto=pbrain --game neutron", "cannot play neutron"),
        ("--each tc=fast", "tc=fast"),
        ("--draw moves=3", "moves=3"),
    ] {
        folder.run(&duel("", flags)).expect(2, cause);
    }
    folder.run("match --engine DUMMY --engine DUMMY").expect(2, "--game is required");
    folder.run("match --engine name=A").expect(2, "not 1");
    folder.run("stats --wdl 1,2").expect(2, "3 whole numbers");
    folder.run(&duel("", "--openings random=25")).expect(1, "too long for mnk:5,5,4");
    assert!(!folder.path(OUT).exists());
}

#[test]
fn a_forgotten_engine_flag_is_named() {
    let folder = Folder::new();
    let line = "--game tictactoe --engine name=A name=B --engine name=C --each DUMMY";
    folder.run(line).expect(2, "name=B: it follows name=A, and each engine needs its own --engine");
    let line = "--game tictactoe --engine cmd=./a DUMMY --engine DUMMY";
    folder.run(line).expect(0, "replaces cmd=./a");
    folder.run("--game tictactoe --engine DUMMY name=A DUMMY name=B").expect(2, "it follows");
    let line = "--game tictactoe --engine name=A DUMMY name=B --engine DUMMY --out renamed";
    folder.run(line).expect(0, "name=B replaces name=A");
    folder.write("engines", "name=A name=B\nname=C\n");
    folder.run("match --engines engines").expect(1, "engines, line 1: name=B");
}

#[test]
fn a_no_break_space_parts_two_keys_or_is_named() {
    let line = "--game tictactoe --engines engines --each DUMMY --out out.jsonl";
    let folder = Folder::new();
    folder.write("engines", "name=A\u{a0}nodes=7\nname='B\u{a0}b'\u{3000}nodes=7\n");
    let run = folder.run(line).expect(0, "");
    assert!(run.stdout.contains("A (nodes=7)") && run.stdout.contains("B\u{a0}b (nodes=7)"));
    folder.write("engines", b"name=A\xa0nodes=7\nname=B\n");
    folder.run(line).expect(1, "perhaps a no-break space");
    folder.run(&duel("'dir=.\u{a0}nodes=7'", "")).expect(2, "U+00A0");
}

#[test]
fn fastchess_flags_set_the_length_as_they_do_there() {
    for (flags, games) in [
        ("-repeat 2 -variant standard -rounds 3", 6),
        ("-repeat -games 10", 20),
        ("-games 10 -rounds 2", 20),
        ("-games 100 -repeat", 4),
    ] {
        assert_eq!(Folder::new().play(&duel("", flags)).len(), games, "{flags}");
    }
    Folder::new().run(&duel("", "-variant fischerandom")).expect(2, "fischerandom");
}

#[test]
fn without_penta_the_match_and_its_report_count_single_games() {
    let folder = Folder::new();
    let test = "--sprt elo0=0 elo1=5";
    let flags = format!("-report penta=false --openings random=2 --rounds 20 {test}");
    let shown = folder.run(&duel("", &flags)).expect(0, "").stdout;
    let report = folder.run("report out.jsonl --json").json();
    let [wins, draws, losses] = ["wins", "draws", "losses"].map(|key| &report["pairings"][0][key]);
    let singles = folder.run(&format!("stats --wdl {wins},{draws},{losses} {test} --json")).json();
    assert_eq!(report["llr"], singles["llr"]);
    assert!(shown.contains(&format!("LLR {:.2}", singles["llr"].as_f64().unwrap())), "{shown}");
}

#[test]
fn the_help_shows_every_blank() {
    for command in ["match", "check"] {
        let help = Folder::new().run(&format!("{command} --help")).expect(0, "").stdout;
        assert!(help.contains("{game}, {m}, {n} and {k}"), "{help}");
    }
}
