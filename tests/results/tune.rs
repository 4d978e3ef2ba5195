//! `plyline-referee tune`.

use std::path::PathBuf;
use std::sync::LazyLock;

use crate::harness::{Folder, OUT, duel, example};

static TUNABLE: LazyLock<PathBuf> = LazyLock::new(|| example("tunable_engine"));
const BOTH: &str = "--param Width=20,0,100 --param Weight=0.8,0,1";

fn tune(flags: &str) -> String {
    let engine = shlex::try_quote(TUNABLE.to_str().unwrap()).unwrap();
    let setting = "--game mnk:9,9,4 --openings random=2";
    format!("tune {setting} --engine cmd={engine} nodes=1 --out {OUT} {flags}")
}

fn last_line(folder: &Folder, flags: &str) -> String {
    folder.run(&tune(flags)).expect(0, "").stdout.lines().last().unwrap().to_owned()
}

fn trials(folder: &Folder) -> Vec<String> {
    let text = folder.read(OUT);
    text.lines().filter(|line| line.contains(r#""type":"trial""#)).map(str::to_owned).collect()
}

#[test]
fn it_finds_the_best_values_of_an_engine() {
    let line = last_line(&Folder::new(), &format!("{BOTH} --rounds 300"));
    let words: Vec<&str> = line.split([' ', '=']).collect();
    let ["Width", width, "Weight", weight] = words[..] else { panic!("{line}") };
    assert!((width.parse::<i32>().unwrap() - 70).abs() <= 10, "{line}");
    assert!((weight.parse::<f64>().unwrap() - 0.3).abs() <= 0.1, "{line}");
}

#[test]
fn a_killed_run_resumes_to_the_values_of_an_unbroken_one() {
    let (broken, unbroken) = (Folder::new(), Folder::new());
    let running = broken.spawn(&tune(&format!("{BOTH} --rounds 1000000")));
    broken.wait_for_games(10);
    drop(running);
    let kept = broken.read(OUT);
    broken.write(OUT, kept.clone() + r#"{"type":"trial","round":9"#);
    let flags = format!("{BOTH} --rounds {}", kept.lines().count() + 10);
    let values = last_line(&broken, &flags);
    assert_eq!(values, last_line(&unbroken, &flags));
    assert!(broken.read(OUT).starts_with(&kept));
    assert_eq!(trials(&broken).len(), trials(&unbroken).len());

    let finished = broken.read(OUT);
    assert_eq!([last_line(&broken, &flags), broken.read(OUT)], [values, finished]);
}

#[test]
fn rounds_that_run_together_are_each_played_once() {
    let folder = Folder::new();
    for rounds in [7, 20] {
        last_line(&folder, &format!("{BOTH} --rounds {rounds} --concurrency 3"));
    }
    let round =
        |line: &String| serde_json::from_str::<serde_json::Value>(line).unwrap()["round"].as_u64();
    let mut rounds: Vec<u64> = trials(&folder).iter().filter_map(round).collect();
    rounds.sort_unstable();
    assert_eq!(rounds, (1..=20).collect::<Vec<_>>());
}

#[test]
fn a_file_of_another_run_is_refused_and_kept() {
    let folder = Folder::new();
    last_line(&folder, &format!("{BOTH} --rounds 2"));
    let kept = folder.read(OUT);
    for (flags, cause) in [
        ("--param Width=20,0,100", "parameters was"),
        ("--param Width=20,0,90 Weight=0.8,0,1", "parameters was"),
        (&format!("{BOTH} --each nodes=2"), "limits was"),
    ] {
        folder.run(&tune(&format!("{flags} --rounds 4"))).expect(1, cause);
    }
    folder.run(&duel("", "")).expect(1, "cannot resume");
    assert_eq!(folder.read(OUT), kept);

    let folder = Folder::new();
    folder.play(&duel("", "--rounds 1"));
    folder.run(&tune(&format!("{BOTH} --rounds 1"))).expect(1, "it holds a match");
}

#[test]
fn values_that_the_engine_would_ignore_are_refused_before_any_game() {
    let folder = Folder::new();
    for (flags, status, cause) in [
        ("--param Widht=20,0,100", 1, "declares no option 'Widht'"),
        ("--param Width=20,0,200", 1, "only from 0 to 100"),
        ("--param Width=20.5,0,100", 1, "whole numbers"),
        ("--param Width=0,100,20", 2, "MIN must be less"),
        ("--param Width=200,0,100", 2, "START must lie"),
        ("--param Width=20,0", 2, "NAME=START,MIN,MAX"),
        ("--param Width=nan,0,100", 2, "within 1e15"),
        ("--param Width=20,0,100 width=5,0,9", 2, "twice"),
        ("--param Width=20,0,100 --each option.Width=3", 2, "also fixed"),
        ("--param Width=20,0,100 --engine name=B", 2, "one engine"),
    ] {
        folder.run(&tune(&format!("{flags} --rounds 1"))).expect(status, cause);
    }
    assert!(!folder.path(OUT).exists());
}
