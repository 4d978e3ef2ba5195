use std::collections::HashSet;

use crate::run;

#[test]
fn a_book_is_level_distinct_and_fixed_by_its_seed() {
    for game in ["neutreeko", "neutron:7,7", "gomoku"] {
        let book = |flags| {
            run(&format!("openings --game {game} --count 12 --plies 3 --nodes 500 {flags}"), "")
        };
        let first = book("--max-score 150").stdout;
        assert_eq!(book("--max-score 150 --jobs 3").stdout, first);
        assert_ne!(book("--max-score 150 --seed 1").stdout, first);
        assert!(first.lines().all(|line| line.split(' ').count() == 5));
        let records = run(&format!("analyse --game {game} --nodes 500 --json"), first).records();
        assert!(records.iter().all(|record| record["score"]["cp"].as_i64().unwrap().abs() <= 150));
        let fens: HashSet<_> = records.iter().map(|record| record["fen"].as_str()).collect();
        assert_eq!(fens.len(), 12);
    }
}

#[test]
fn mirror_images_count_once_and_running_out_is_an_error() {
    let done = run("openings --game tictactoe --count 4 --plies 1", "");
    assert_eq!((done.status, done.stdout.lines().count()), (1, 3));
    assert!(done.stderr.contains("only 3 of 4"));
}

#[test]
fn openings_lengthen_when_the_short_ones_run_out() {
    let done = run("openings --game tictactoe --count 20", "");
    assert_eq!((done.status, done.stdout.lines().count()), (0, 20));
}

fn fens(game: &str, book: String) -> Vec<String> {
    let records = run(&format!("analyse --game {game} --nodes 1 --json"), book).records();
    records.iter().map(|record| record["fen"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn every_format_holds_the_same_extensions_of_a_position() {
    let game = "standard:10,12";
    let book = |format| {
        let flags = "--count 3 --plies 2 --nodes 50 --max-score 9000 --from b2c2";
        run(&format!("openings --game {game} {flags} --format {format}"), "").stdout
    };
    let mut read = Vec::new();
    for (format, start) in
        [("lines", "startpos moves b2 c2 "), ("pos", "b2c2"), ("offsets", "-5,3, -4,3, ")]
    {
        let book = book(format);
        assert!(book.lines().all(|line| line.starts_with(start)), "{book}");
        read.push(fens(game, book));
    }
    assert!(read[0].len() == 3 && read.iter().all(|fens| *fens == read[0]));
}

#[test]
fn a_renju_book_holds_no_foul() {
    let flags = "--count 12 --plies 13 --nodes 1 --max-score 30000 --format pos";
    let book = run(&format!("openings --game renju:7,7 {flags}"), "").stdout;
    let records = run("analyse --game renju:7,7 --nodes 1 --json", book).records();
    assert!(records.len() == 12 && records.iter().all(|record| record["bestmove"].is_string()));
}

#[test]
fn a_book_that_cannot_be_made_is_refused_by_its_cause() {
    for (flags, cause) in [
        ("--game mnk:128,128,3 --nodes 10", "is decided"),
        ("--game neutron --format pos", "places no stones"),
        ("--game mnk:9,27,5 --format pos", "26 columns"),
        ("--game tictactoe --from a1a1", "a1 is occupied"),
        ("--game tictactoe --from a1b1a2b2a3", "finished"),
    ] {
        let done = run(&format!("openings --count 1 {flags}"), "");
        assert!(done.status == 1 && done.stderr.contains(cause), "{}", done.stderr);
    }
}
