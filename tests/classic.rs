//! The classic players and `plyline play`, through the program's standard streams.

use std::io::Write;
use std::process::{Command, Stdio};

/// What `plyline` prints to stdout and stderr, and its exit status.
fn run(arguments: &str, input: &str) -> (String, i32) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plyline"));
    command.args(arguments.split_whitespace()).args(["--option", "Hash=1"]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut process = command.env_remove("CLICOLOR_FORCE").spawn().unwrap();
    process.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = process.wait_with_output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (text, output.status.code().unwrap())
}

#[test]
fn minimax_searches_a_solved_game_as_it_would_any_other() {
    let input = "setoption name Algorithm value minimax\nposition startpos moves b1c1\ngo depth 3";
    let (text, _) = run("--option Tables=true", input);
    assert!(text.contains("info nodes 2605 ") && !text.contains("proven"), "{text}");
}

#[test]
fn an_evaluation_of_another_game_is_refused_with_those_that_fit() {
    let fitting = "auto, terminal, series, windows";
    let (text, _) = run("--game tictactoe --option Eval=gaps", "go depth 1\n");
    assert!(text.ends_with(&format!("{fitting}\nbestmove (none)\n")), "{text}");
    let (text, status) = run("play --game tictactoe --option Eval=gaps", "");
    assert!(status == 1 && text.contains(fitting), "{text}");
}

#[test]
fn a_wrong_value_is_refused_with_the_right_ones() {
    for (arguments, expected) in [
        ("--option Algorithm=best", "auto, minimax, alphabeta, negamax, mcts"),
        ("--option Ordering=mcts", "none, best, worst"),
        ("--option Noise=101", "from 0 to 100"),
        ("play --level expert", "full, hard, medium, easy"),
    ] {
        let (text, status) = run(arguments, "");
        assert!(status == 2 && text.contains(expected), "{text}");
    }
}

#[test]
fn the_opponent_is_medium_unless_a_flag_or_an_option_names_another() {
    for (arguments, opponent) in [
        ("", "level medium."),
        ("--level EASY", "level easy."),
        ("--option level=full", "level full."),
        ("--option Algorithm=mcts", "level full by mcts."),
    ] {
        let (text, status) = run(&format!("play --game tictactoe {arguments}"), "");
        assert!(status == 0 && text.contains(opponent), "{text}");
    }
}

#[test]
fn a_piped_game_is_played_to_its_end_without_colours() {
    let (text, status) =
        run("play --game tictactoe --side o", "a1\nb1\nc1\na2\nb2\nc2\na3\nb3\nc3\n");
    assert!(status == 0 && text.contains("\nMoves: ") && !text.contains('\x1b'), "{text}");
}
