//! The public types, beyond the examples in their docs.

use std::time::Duration;

use plyline::{Engine, Game, Goal, Limits, Outcome, Value};

fn game(kind: &str, position: &str) -> Game {
    Game::from_position(&kind.parse().unwrap(), position).unwrap()
}

#[test]
fn taking_moves_back_restores_every_earlier_state() {
    for kind in ["neutreeko:6,7", "neutron:7,7", "renju", "mnk:9,9,9"] {
        let (mut game, mut earlier) = (game(kind, ""), Vec::new());
        for step in 0..400 {
            let state = (game.fen(), game.legal_moves());
            if let Some(&mv) = state.1.get(step * 7919 % state.1.len().max(1))
                && step % 80 < 60
            {
                game.play(mv).unwrap();
                earlier.push((mv, state));
            } else if let Some((mv, before)) = earlier.pop() {
                assert_eq!(game.undo(), Some(mv));
                assert_eq!((game.fen(), game.legal_moves()), before, "{game:?}");
            }
        }
    }
}

#[test]
fn a_position_that_was_taken_back_counts_for_no_repetition() {
    let mut game = game("neutreeko", "b1a1 b5a5 a1c1 a5c5 c1a1 c5a5");
    let round = ["a1c1", "a5c5", "c1a1", "c5a5"];
    for _ in 0..3 {
        round.iter().for_each(|mv| game.play(mv.parse().unwrap()).unwrap());
        assert_eq!(game.outcome(), Some(Outcome::Draw));
        round.iter().for_each(|_| _ = game.undo());
        assert_eq!(game.outcome(), None);
    }
}

#[test]
fn a_position_reads_back_and_may_run_over_lines() {
    let read = game("tictactoe", "\u{feff}\"x2/3/3 o moves b2 # the centre\r\nc1\"\r\n");
    assert_eq!(read.position(), "fen x2/3/3 o moves b2 c1");
    assert_eq!(game("tictactoe", &read.position()).fen(), read.fen());
    assert_eq!(game("tictactoe", " # nothing").undo(), None);
}

#[test]
fn an_engine_refuses_another_game_and_a_bad_option() {
    let mut engine = Engine::new(&"gomoku".parse().unwrap()).unwrap();
    let refusal = engine.search(&game("renju", ""), &Limits::new().depth(1)).unwrap_err();
    assert_eq!(refusal.to_string(), "the engine plays mnk:15,15,5, but the game is renju");
    assert!(engine.set_option("Hash", "-1").unwrap_err().to_string().contains("Hash takes"));
}

#[test]
fn a_finished_game_has_a_value_and_no_move() {
    let game = game("tictactoe", "a1 b1 a2 b2 a3");
    let mut engine = Engine::new(&game.kind()).unwrap();
    assert_eq!(engine.search(&game, &Limits::new()).unwrap().best_move(), None);
    let solution = engine.solve(&game, Goal::EveryMove, Duration::MAX).unwrap();
    assert_eq!(
        (solution.value, solution.best_move, solution.moves),
        (Value::Loss(0), None, vec![])
    );
}

#[test]
fn endless_work_ends_when_it_is_stopped_or_dropped() {
    let game = game("gomoku", "h8 h9");
    let mut engine = Engine::new(&game.kind()).unwrap();
    let proof = engine.start_solving(&game, Goal::Position, Duration::MAX).unwrap();
    assert!(!proof.ends_within(Duration::from_millis(10)));
    proof.stop();
    assert_eq!(proof.wait().unwrap().value, Value::Unknown);
    drop(engine.start_search(&game, &Limits::new(), |_| {}));
    let best = engine.search(&game, &Limits::new().nodes(0)).unwrap().best_move();
    assert!(game.legal_moves().contains(&best.unwrap()));
}

// Callers may rely on this, so no inner type may take it away.
const fn is_shareable<T: Send + Sync>() {}
const _: () = is_shareable::<(Engine, Game, Limits, plyline::Error, plyline::Running<Game>)>();
