use std::sync::LazyLock;

use super::*;
use crate::base::{Outcome, Random, Score, Slide};
use crate::games::GameKind;
use crate::rules::Game;
use crate::rules::position_file::parse_position;
use crate::search::{Budget, Control, Line};
use crate::solve::{Effort, retrograde::Graph};

fn position(text: &str) -> Game {
    parse_position(text, &GameKind::default().new_game()).unwrap()
}

static TABLE: LazyLock<Table> = LazyLock::new(|| Table::new(Size::new(5, 5), &|| true).unwrap());

fn values_in(game: &Game) -> Values<'static> {
    values_within(game, usize::MAX)
}

fn values_within(game: &Game, room: usize) -> Values<'static> {
    let control = Control::now();
    Values::new(&TABLE, game, &mut Effort::new(Budget::unlimited(&control)), room, |_| false)
}

fn best(game: &Game) -> Line {
    let values = values_in(game);
    values.line(values.best_move(Position::of(game.setup())).unwrap(), 1)
}

#[test]
fn the_census_is_the_published_one() {
    assert_eq!(census(&TABLE), (2_473_028, 817_956, 104_660, 51));
}

#[test]
#[ignore = "takes a minute unoptimised"]
fn the_larger_censuses_are_those_of_a_separate_solver() {
    let counts = |rows| {
        let (won, lost, drawn, _) = census(&Table::new(Size::new(rows, 6), &|| true).unwrap());
        [won, lost, drawn]
    };
    assert_eq!(counts(5), [8_522_116, 2_732_418, 260_962]);
    assert_eq!(counts(6), [28_085_716, 8_670_764, 1_331_196]);
}

#[test]
fn the_memory_that_is_named_is_enough() {
    for size in [(5, 5), (5, 7), (6, 6), (7, 7), (8, 7), (8, 8)].map(|(r, c)| Size::new(r, c)) {
        let (named, needed) = (Positions::bytes(size), Positions::new(size).count());
        assert!((needed + (1 << 19)..needed * 11 / 10 + (2 << 20)).contains(&named), "{size}");
    }
}

/// The positions that are won, lost and drawn, and the longest win.
fn census(table: &Table) -> (u32, u32, u32, u8) {
    let (mut won, mut lost, mut drawn, mut longest) = (0, 0, 0, 0);
    for (mover, waiting) in table.positions.unfinished() {
        match table.distance(mover, waiting) {
            Some(plies) if plies % 2 == 1 => (won, longest) = (won + 1, longest.max(plies)),
            Some(_) => lost += 1,
            None => drawn += 1,
        }
    }
    (won, lost, drawn, longest)
}

#[test]
fn a_win_that_must_repeat_a_position_is_a_draw() {
    for text in [
        "3o1/x1x2/1o3/1xo2/5 x moves b2a2 b3b5 a2b2 b5b3 c4b4 b3c4 b4b3",
        "3x1/5/2o2/1o3/1oxx1 x moves c1e3 b1e4 e3c1 e4b1 c1c2 c3e1 d1c1",
    ] {
        let game = position(text);
        assert_eq!(best(&game).score, Score::ProvenDraw);
        assert_ne!(best(&position(&game.setup().to_string())).score, Score::ProvenDraw);
    }
}

/// A game in which positions have stood twice, since a move is often taken back.
fn shuffling_game(plies: usize, random: &mut Random) -> Game {
    let mut game = position("startpos");
    for _ in 0..plies {
        let back = game.moves().iter().rev().nth(1).and_then(|mv| match *mv {
            Move::Slide(Slide { from, to }) => Some(Move::Slide(Slide { from: to, to: from })),
            _ => None,
        });
        let back = back.filter(|&mv| game.check(mv).is_ok() && random.below(4) > 0);
        let mut next = game.clone();
        next.play(back.unwrap_or(*random.choose(&game.legal_moves()).unwrap())).unwrap();
        if next.ending().is_none() {
            game = next;
        }
    }
    game
}

#[test]
fn a_line_is_legal_and_ends_as_its_score_says() {
    let mut random = Random::new(1);
    for _ in 0..30 {
        let mut game = shuffling_game(30, &mut random);
        let (line, mover) = (best(&game), game.side_to_move());
        line.moves.iter().for_each(|&mv| game.play(mv).unwrap());
        if let Score::Mate(plies) = line.score {
            assert_eq!(line.moves.len(), plies.unsigned_abs() as usize);
            let winner = if plies > 0 { mover } else { !mover };
            assert_eq!(game.ending().unwrap().outcome, Outcome::Win(winner));
        }
    }
}

#[test]
fn a_re_analysis_that_is_cut_short_claims_only_what_holds() {
    let (mut random, mut doubts) = (Random::new(2), 0);
    for room in [0, 1 << 10, 1 << 13, 1 << 16, 1 << 18] {
        let game = shuffling_game(60, &mut random);
        let (whole, part) = (values_in(&game), values_within(&game, room));
        let onward = |(_, next)| whole.successors(next).map(|(_, after)| after);
        for at in whole.successors(Position::of(game.setup())).flat_map(onward) {
            assert!(!part.is_final(at) || part.distance(at) == whole.distance(at));
            doubts += usize::from(!part.is_final(at));
        }
    }
    assert!(doubts > 0);
}

#[test]
fn a_node_limit_ends_the_re_analysis_of_a_long_game() {
    let (game, control) = (shuffling_game(1000, &mut Random::new(3)), Control::now());
    let mut effort = Effort::new(Budget::unlimited(&control).with_nodes(50));
    assert!(!Values::new(&TABLE, &game, &mut effort, usize::MAX, |_| false).is_complete());
    assert_eq!(effort.nodes(), 50);
}

#[test]
fn a_draw_sets_the_most_traps() {
    let mut real_choices = 0;
    for row in include_str!("../../../../tests/data/values.tsv").lines() {
        let ["neutreeko", fen, "draw", _] = row.split('\t').collect::<Vec<_>>()[..] else {
            continue;
        };
        let game = position(fen);
        let (values, root) = (values_in(&game), Position::of(game.setup()));
        let traps = |next| {
            let replies = values.successors(next).map(|(_, after)| values.score_of_move_to(after));
            replies.filter(|score| score.merit() < 0).count()
        };
        let draws = values.successors(root).filter(|&(_, next)| values.distance(next).is_none());
        let counts: Vec<usize> = draws.map(|(_, next)| traps(next)).collect();
        assert_eq!(Some(&traps(values.best_move(root).unwrap().1)), counts.iter().max(), "{fen}");
        real_choices += usize::from(counts.iter().min() != counts.iter().max());
    }
    assert!(real_choices > 5);
}
