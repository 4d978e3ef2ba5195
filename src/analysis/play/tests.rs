use super::picture::colour;
use super::*;
use crate::base::Piece;

/// Types `input` at the easy level, and gives the game and the text shown.
fn sit(name: &str, side: Side, input: &[u8]) -> (Game, String) {
    let classic = Settings { level: Level::Easy, seed: 1, ..Settings::default() };
    let options =
        Options { game: name.parse().unwrap(), hash_mib: 1, classic, ..Options::default() };
    let play = Play { level: None, side, movetime: 20 };
    let mut sitting = play.sit_down(options, input, Vec::new()).unwrap();
    sitting.is_live = true;
    sitting.play().unwrap();
    (sitting.game, String::from_utf8(sitting.out).unwrap())
}

#[test]
fn a_mistyped_or_illegal_move_is_asked_for_again() {
    let (game, shown) = sit("neutreeko", Side::X, b"oops\n\xff\n\nb1b2\nB1 C1\nquit\nd1e1\n");
    assert_eq!((game.moves().len(), game.moves()[0].to_string()), (2, "b1c1".into()));
    assert!(shown.contains("'oops' is not a move") && shown.contains("runs on to b4"));
}

#[test]
fn undo_returns_to_the_persons_last_turn() {
    let (game, shown) = sit("gomoku", Side::O, b"undo\na1\na2\nundo\n");
    assert_eq!((game.moves().len(), game.moves()[1].to_string()), (3, "a1".into()));
    assert!(shown.contains("no move to take back") && shown.contains("Took back a2 "));
}

#[test]
fn a_hint_is_a_legal_move_and_plays_nothing() {
    let (mut game, shown) = sit("neutron", Side::X, b"hint\n");
    assert!(game.moves().is_empty());
    let hint = shown.split("Hint: ").nth(1).and_then(|rest| rest.lines().next());
    game.play_text(hint.unwrap()).unwrap();
}

#[test]
fn a_finished_game_gives_its_result_and_can_be_taken_back() {
    let (game, shown) = sit("mnk:2,2,1", Side::X, b"a1\nundo\nb2\n\n");
    assert_eq!(spaced(game.moves()), "b2");
    assert_eq!(shown.matches("You (x) win: one in a row.").count(), 2);
    assert!(shown.contains(&colour(Some(Piece::X)).invert().to_string()));
}

#[test]
fn spaces_may_part_squares_and_slides() {
    for text in ["c3c2 a5a2", "c3 c2 a5 a2", "c3c2, a5a2"] {
        assert_eq!(parse_loosely(text).unwrap().to_string(), "c3c2,a5a2");
    }
}

#[test]
fn a_foul_is_marked_and_named_and_is_played_only_if_it_is_typed_twice() {
    let play = Play { level: None, side: Side::X, movetime: 20 };
    let options = Options { game: "renju".parse().unwrap(), hash_mib: 1, ..Options::default() };
    for (typed, plies) in [("h8\nhelp\nh8\n", 8), ("h8\nH8\n", 9)] {
        let mut sitting = play.sit_down(options.clone(), typed.as_bytes(), Vec::new()).unwrap();
        sitting.game.play_all("f8 a1 g8 a3 h9 a5 h10 a7".split(' ')).unwrap();
        sitting.play().unwrap();
        let shown = anstream::adapter::strip_bytes(&sitting.out).into_vec();
        let shown = String::from_utf8(shown).unwrap();
        assert!(shown.contains("x x * .") && shown.contains("forbidden: h8 (double three)."));
        assert!(shown.contains("h8 is a foul: double three."));
        assert_eq!(sitting.game.moves().len(), plies);
        assert_eq!(shown.contains("Plyline (o) wins"), plies == 9);
    }
}
