//! The rules beyond freestyle: known cases, and the fast board against the plain rules.

use super::Mnk;
use super::board::Board;
use super::lines::{LineTable, Lines};
use super::pattern::Threat;
use super::rule_table::RuleTable;
use crate::base::{Move, Outcome, Random, Side, Size};
use crate::games::conformance::solo;
use crate::rules::{Game, GameKind, Rule, Setup};
use crate::search::conformance::plain_mate;
use crate::search::{Control, Limits, Verdict};

const RULES: [Rule; 4] = [Rule::Standard, Rule::Renju, Rule::Caro, Rule::Caro6];

/// An unfinished position of random density and balance, full of overlines and fouls.
pub fn crowded_position(kind: &GameKind, random: &mut Random) -> Game {
    let (density, black_share) = (25 + random.below(70), 35 + random.below(50));
    let game = kind.variant::<Mnk>().unwrap();
    loop {
        let mut setup = Setup::empty(game.size);
        let mut squares: Vec<_> = game.size.squares().collect();
        random.shuffle(&mut squares);
        for &at in &squares[..squares.len() * density / 100] {
            let side = if random.below(100) < black_share { Side::X } else { Side::O };
            let is_harmless = |&side: &Side| game.winning_line(&setup, at, side).is_none();
            setup.set(at, [side, !side].into_iter().find(is_harmless).map(Into::into));
        }
        setup.side_to_move = Side::BOTH[random.below(2)];
        let game = Game::new(kind.new_game().start().arrange(setup).unwrap());
        if game.ending().is_none() {
            return game;
        }
    }
}

#[test]
fn the_known_cases_hold() {
    for row in include_str!("../../../tests/data/rule-cases.tsv").lines().skip(1) {
        let [name, moves, question, answer, _] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let mut game = name.parse::<GameKind>().unwrap().new_game();
        game.play_all(moves.split(' ')).unwrap();
        let mut found: Vec<String> = match question {
            "forbidden" => game.fouls().iter().map(|(at, _)| at.to_string()).collect(),
            _ => game.ending().iter().map(|ending| ending.outcome.to_string()).collect(),
        };
        let mut expected: Vec<_> = answer.split(' ').filter(|&word| word != "none").collect();
        found.sort();
        expected.sort_unstable();
        assert_eq!(found, expected, "{row}");
        if game.ending().is_none() {
            assert_agrees(RuleTable::of(game.kind().rule().unwrap()), &game);
        }
    }
}

#[test]
fn a_foul_ends_the_game_and_names_its_kind() {
    for (moves, reason) in [
        ("g8 a1 i8 a15 h7 o1 h9 o15 h8", "foul: double three"),
        ("e8 a1 g8 a15 i8 h1 k8 h15 h8", "foul: double four"),
        ("e8 a1 f8 a15 g8 h1 i8 h15 j8 o1 h8", "foul: overline"),
    ] {
        let mut game = "renju".parse::<GameKind>().unwrap().new_game();
        game.play_all(moves.split(' ')).unwrap();
        let ending = game.ending().unwrap();
        assert_eq!((ending.outcome, &*ending.reason), (Outcome::Win(Side::O), reason));
    }
}

#[test]
fn black_draws_by_having_only_fouls_and_so_escapes_an_open_four() {
    let start = "renju:6,6".parse::<GameKind>().unwrap().new_game();
    let mut game = start.with_fen("oxxxox/xxoxox/1ooo2/xxoxxx/xxxoxx/xoxxxx o").unwrap();
    let limits = Limits { depth: Some(6), ..Limits::default() };
    let mate =
        |game: &Game| solo(game.kind(), 1).search(game, &limits).lines[0].score.merit() > 1 << 32;
    assert_eq!(mate(&game), plain_mate(&game, 5).is_some_and(|plies| plies > 0));
    game = start.with_fen("xxx1xx/ooxoox/xxoxxo/ooxoox/xxoxxo/ooxoox x").unwrap();
    assert_eq!(game.ending().unwrap().outcome, Outcome::Draw);
    assert_eq!(
        Board::new(RuleTable::of(Rule::Renju), game.position()).verdict(),
        Some(Verdict::Draw)
    );
}

/// The board knows which cells are forbidden, and which win at once for either side.
fn assert_agrees<L: Lines>(lines: L, game: &Game) {
    let (board, mnk) = (Board::new(lines, game.position()), game.kind().variant::<Mnk>().unwrap());
    for index in board.empty_cells() {
        let at = board.square(index);
        let is_foul = game.foul(Move::Place(at)).is_some();
        assert_eq!(board.is_forbidden(index), is_foul, "{at} in {}", game.setup());
        for side in Side::BOTH {
            let wins = mnk.winning_line(game.setup(), at, side).is_some();
            assert_eq!(board.threat(index, side) == Threat::Five, wins, "{at} in {}", game.setup());
        }
    }
}

fn check_crowded_positions(count: usize) {
    for rule in Rule::ALL {
        let mut random = Random::new(rule as u64);
        for round in 0..count {
            let size = Size::new(5 + random.below(11) as u8, 5 + random.below(11) as u8);
            let kind = GameKind::five_in_a_row(rule, size).unwrap();
            let game = crowded_position(&kind, &mut random);
            match rule {
                Rule::Freestyle => assert_agrees(LineTable::five(), &game),
                _ => assert_agrees(RuleTable::of(rule), &game),
            }
            if round % 16 == 0 {
                assert_moves_agree(&game);
            }
        }
    }
}

/// After each move, the node's updated board has as many replies as the plain rules.
fn assert_moves_agree(game: &Game) {
    for (mv, replies) in solo(game.kind(), 1).player.perft(game, 2, &Control::now()).unwrap() {
        let mut next = game.clone();
        next.play(mv).unwrap();
        assert_eq!(replies, next.legal_moves().len() as u64, "{mv} in {}", game.setup());
    }
}

#[test]
fn the_board_agrees_with_the_plain_rules_on_crowded_positions() {
    check_crowded_positions(300);
}

#[test]
#[ignore = "takes minutes; run it in a release build"]
fn the_board_agrees_with_the_plain_rules_on_a_hundred_thousand_crowded_positions() {
    check_crowded_positions(100_000);
}

#[test]
fn nearly_full_boards_have_the_mates_of_plain_negamax() {
    let (mut random, mut mates) = (Random::new(9), 0);
    for rule in RULES {
        let kind = GameKind::five_in_a_row(rule, Size::new(7, 7)).unwrap();
        let (solo, limits) = (solo(&kind, 1), Limits { depth: Some(24), ..Limits::default() });
        let empty_cells = |game: &Game| 49 - game.setup().pieces().count();
        let positions = std::iter::repeat_with(|| crowded_position(&kind, &mut random));
        for game in positions.filter(|game| empty_cells(game) <= 6).take(60) {
            let truth = plain_mate(&game, 6);
            let merit = solo.search(&game, &limits).lines[0].score.merit();
            let found = (merit.abs() > 1 << 32).then_some(merit > 0);
            assert_eq!(found, truth.map(|plies| plies > 0), "{kind} {}", game.setup());
            mates += usize::from(truth.is_some());
        }
    }
    assert!(mates > 50, "{mates}");
}
