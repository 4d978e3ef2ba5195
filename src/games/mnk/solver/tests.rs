use std::collections::HashMap;

use super::*;
use crate::base::{Bound, Outcome, Random, Side, Size};
use crate::rules::{Game, Rule, Rules, Setup, Variant};
use crate::search::{Budget, Control, Line};
use crate::solve::{Effort, Partial, ProofTable, Shelf};

/// Plain negamax on the plain rules, with nothing but a memory of positions.
#[derive(Default)]
struct Plain(HashMap<u64, Score>);

impl Plain {
    fn of_move(&mut self, position: &dyn Rules, mv: Move) -> Score {
        let mut next = position.boxed_clone();
        next.play(mv);
        match next.ending().map(|ending| ending.outcome) {
            Some(Outcome::Draw) => Score::ProvenDraw,
            Some(Outcome::Win(_)) => Score::Mate(1),
            None => self.of_position(&*next).before_move(),
        }
    }

    fn of_position(&mut self, position: &dyn Rules) -> Score {
        let key = position.setup().key();
        if let Some(&score) = self.0.get(&key) {
            return score;
        }
        let scores = position.legal_moves().into_iter().map(|mv| self.of_move(position, mv));
        let score = scores.max_by_key(|score| score.merit()).unwrap();
        self.0.insert(key, score);
        score
    }
}

/// An unfinished position with `empty` cells left, and no win at once for either side. The
/// stones need not balance.
fn random_position(mnk: &Mnk, empty: usize, random: &mut Random) -> Game {
    loop {
        let mut squares: Vec<_> = mnk.size.squares().collect();
        random.shuffle(&mut squares);
        let mut setup = Setup::empty(mnk.size);
        for &square in &squares[empty..] {
            setup.set(square, random.choose(&Side::BOTH).map(|&side| side.into()));
        }
        let is_quiet = |side: &Windows| side.iter().all(|window| side.gaps(window).count() > 1);
        if Windows::of(&setup, mnk.k).iter().all(is_quiet) {
            return Game::new(mnk.start().arrange(setup).unwrap());
        }
    }
}

fn solved(mnk: &Mnk, game: &Game, proofs: &ProofTable) -> Solution {
    let control = Control::now();
    let effort = Effort::new(Budget::unlimited(&control));
    let (shelf, partial) = (&Shelf::new(), Partial::default());
    mnk.solve(&mut Inquiry { game, tables: true, proofs, shelf, room: 0, effort, partial }).unwrap()
}

fn board(rows: u8, columns: u8, k: u8) -> Mnk {
    Mnk { size: Size::new(rows, columns), k, rule: Rule::Freestyle }
}

#[test]
fn values_moves_and_distances_are_those_of_plain_search() {
    let (mut random, proofs) = (Random::new(1), ProofTable::new(1 << 16));
    let mut seen = [0; 3];
    for mnk in [
        board(3, 4, 3),
        board(4, 4, 3),
        board(2, 7, 3),
        board(4, 5, 4),
        board(5, 5, 4),
        board(6, 6, 5),
    ] {
        for _ in 0..40 {
            let game = random_position(&mnk, 7 + random.below(3), &mut random);
            let (mut plain, fen) = (Plain::default(), game.setup());
            let Solution { score, best } = solved(&mnk, &game, &proofs);
            assert_eq!(score, plain.of_position(game.position()), "{fen}");
            assert_eq!(score, plain.of_move(game.position(), best), "{fen}");
            seen[(score.merit().signum() + 1) as usize] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 2), "{seen:?}");
}

/// Too large for plain search, but an unsound shortcut would make a position and its moves disagree.
#[test]
fn a_position_is_worth_its_best_move() {
    let (mut random, proofs) = (Random::new(2), ProofTable::new(1 << 20));
    for mnk in [board(5, 5, 4), board(4, 7, 4), board(5, 6, 4), board(6, 7, 5), board(3, 23, 4)] {
        for _ in 0..25 {
            let empty = 28.min(mnk.size.cells() - 2) - random.below(8);
            let game = random_position(&mnk, empty, &mut random);
            let result = solved(&mnk, &game, &proofs).score.merit().signum();
            let of_move = |mv| {
                let mut next = game.clone();
                next.play(mv).unwrap();
                -solved(&mnk, &next, &proofs).score.merit().signum()
            };
            assert_eq!(
                game.legal_moves().into_iter().map(of_move).max(),
                Some(result),
                "{}",
                game.setup()
            );
        }
    }
}

#[test]
fn a_narrow_board_is_paired_whatever_its_width() {
    let proofs = ProofTable::new(1 << 16);
    for (rows, columns, k) in
        [(1, 128, 3), (128, 1, 3), (2, 128, 3), (3, 128, 4), (100, 4, 5), (7, 90, 8)]
    {
        let mnk = board(rows, columns, k);
        assert_eq!(solved(&mnk, &Game::new(mnk.start()), &proofs).score, Score::ProvenDraw);
    }
}

#[test]
fn moves_that_are_called_winless_do_not_win() {
    let (mut random, control, mut called) = (Random::new(4), Control::now(), 0);
    let (mnk, reference) = (board(5, 6, 4), ProofTable::new(1 << 20));
    for _ in 0..30 {
        let (game, proofs) = (random_position(&mnk, 24, &mut random), &ProofTable::new(1 << 16));
        let sides = Windows::of(game.setup(), mnk.k);
        let position = Compact::<u64>::new(Numbering::new(&sides).unwrap(), &sides);
        let mut effort = Effort::new(Budget::unlimited(&control).with_nodes(40));
        let partial = Study { position, proofs }.solve(&mut effort, &game.legal_moves()).err();
        for mv in partial.unwrap_or_default().winless_moves {
            let mut next = game.clone();
            next.play(mv).unwrap();
            assert!(solved(&mnk, &next, &reference).score.merit() >= 0, "{} {mv}", game.setup());
            called += 1;
        }
    }
    assert!(called > 20, "{called}");
}

#[test]
fn the_line_of_a_mate_ends_the_game_in_time() {
    let (mut random, control, mut mates) = (Random::new(5), Control::now(), 0);
    for (mnk, empty) in [(board(3, 4, 3), 5), (board(4, 4, 3), 10), (board(6, 6, 4), 28)] {
        for _ in 0..12 {
            let (game, proofs) = (random_position(&mnk, empty, &mut random), &ProofTable::new(0));
            let (sides, moves) = (Windows::of(game.setup(), mnk.k), game.legal_moves());
            let position = Compact::<u64>::new(Numbering::new(&sides).unwrap(), &sides);
            let mut effort = Effort::new(Budget::unlimited(&control).with_nodes(2000));
            let facts = Study { position, proofs }.weigh(&game, &mut effort, &moves, true);
            let (score, bound) = (Score::Cp(0), Bound::Exact);
            let guess = |&mv| Line {
                depth: 1,
                selective_depth: 1,
                rank: 1,
                score,
                bound,
                draw_chance: None,
                moves: vec![mv],
            };
            for line in facts.revise(&moves.iter().map(guess).collect::<Vec<_>>()) {
                let (Score::Mate(plies), mut end) = (line.score, game.clone()) else { continue };
                line.moves.iter().for_each(|&mv| end.play(mv).unwrap());
                let winner = if plies > 0 { game.side_to_move() } else { !game.side_to_move() };
                assert_eq!(end.ending().map(|ending| ending.outcome), Some(Outcome::Win(winner)));
                assert!(line.moves.len() as i32 <= plies.abs());
                mates += 1;
            }
        }
    }
    assert!(mates > 50, "{mates}");
}

#[test]
fn a_wide_defence_always_has_an_answer() {
    let (mut random, control) = (Random::new(3), Control::now());
    let mut effort = Effort::new(Budget::unlimited(&control));
    for mnk in
        [board(13, 14, 9), board(20, 20, 10), board(11, 11, 8), board(2, 70, 3), board(4, 40, 5)]
    {
        let mut game = Game::new(mnk.start());
        while game.ending().is_none() {
            // The attacker heads for its fullest window.
            let [attacker, _] = Windows::of(game.setup(), mnk.k);
            let mut windows: Vec<_> = attacker.iter().collect();
            random.shuffle(&mut windows);
            let Some(window) =
                windows.into_iter().min_by_key(|&window| attacker.gaps(window).count())
            else {
                break;
            };
            let gaps: Vec<_> = attacker.gaps(window).collect();
            game.play(Move::Place(*random.choose(&gaps).unwrap())).unwrap();
            let [_, attacker] = Windows::of(game.setup(), mnk.k);
            let haven = Haven::against(&attacker, true, &mut effort);
            let mut answers = game.legal_moves();
            answers.retain(|&mv| is_in(&haven, mv));
            game.play(*random.choose(&answers).expect("a safe move")).unwrap();
        }
    }
}
