use super::*;
use crate::base::{Outcome, Random, Slide};
use crate::games::GameKind;
use crate::rules::Game;
use crate::rules::position_file::parse_position;
use crate::search::{Budget, Control};
use crate::solve::Effort;

fn position(text: &str) -> Game {
    parse_position(text, &GameKind::default().new_game()).unwrap()
}

fn values_in(game: &Game) -> Values<'static> {
    Values::new(TABLE.get(), game, &Effort::new(Budget::unlimited(&Control::now()))).unwrap()
}

fn best(game: &Game) -> Line {
    let values = values_in(game);
    values.line(values.best_move(Position::of(game.setup())).unwrap(), 1)
}

#[test]
fn the_census_is_the_published_one() {
    let table = TABLE.get();
    let (mut won, mut lost, mut drawn, mut longest) = (0, 0, 0, 0);
    for (mover, waiting) in table.positions.unfinished() {
        match table.distance(mover, waiting) {
            Some(plies) if plies % 2 == 1 => (won, longest) = (won + 1, longest.max(plies)),
            Some(_) => lost += 1,
            None => drawn += 1,
        }
    }
    assert_eq!((won, lost, drawn, longest), (2_473_028, 817_956, 104_660, 51));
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
fn shuffling_game(random: &mut Random) -> Game {
    let mut game = position("startpos");
    for _ in 0..30 {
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
        let mut game = shuffling_game(&mut random);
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
