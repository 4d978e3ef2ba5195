//! Tests that every registered game must pass.

use super::{GameKind, Solo, playable, samples};
use crate::base::{Outcome, Random, Score};
use crate::rules::{Game, Rules};
use crate::search::conformance::{Trial, plain_mate};
use crate::search::{Conclusion, Control, Limits, Line, Table};

pub fn solo(kind: &GameKind, mib: usize) -> Solo {
    Solo::new(playable(kind), None, Table::new(mib).unwrap()).unwrap()
}

fn search(game: &Game, limits: &Limits) -> Conclusion {
    let conclusion = solo(game.kind(), 2).search(game, limits);
    conclusion.lines.iter().for_each(|line| assert_is_whole(game, line));
    conclusion
}

/// A mate's line is legal, and wins the game within the plies claimed.
pub fn assert_is_whole(game: &Game, line: &Line) {
    let Score::Mate(plies) = line.score else { return };
    let (mover, mut end) = (game.side_to_move(), game.clone());
    line.moves.iter().for_each(|&mv| end.play(mv).unwrap());
    let win = Outcome::Win(if plies > 0 { mover } else { !mover });
    assert_eq!(end.ending().map(|ending| ending.outcome), Some(win), "{} {line:?}", game.setup());
    assert!(line.moves.len() <= plies.unsigned_abs() as usize, "{} {line:?}", game.setup());
}

fn mate_of(conclusion: &Conclusion) -> Option<i32> {
    match conclusion.lines[0].score {
        Score::Mate(plies) => Some(plies),
        _ => None,
    }
}

/// An unfinished position a few plies before the end of a random game.
fn late_position(kind: &GameKind, random: &mut Random) -> Game {
    let mut game = kind.new_game();
    while let Some(&mv) = random.choose(&game.legal_moves()).filter(|_| game.moves().len() < 60) {
        game.play(mv).unwrap();
    }
    game.truncated(game.moves().len().saturating_sub(1 + random.below(5)))
}

#[test]
fn nodes_follow_the_plain_rules() {
    for kind in samples() {
        let (game, player) = (kind.new_game(), solo(&kind, 1).player);
        let start = game.start();
        let fresh_node = |position: &dyn Rules| player.node(position);
        for seed in 0..12 {
            let trial = Trial { start, fresh_node: &fresh_node, random: Random::new(seed) };
            fresh_node(start).conform(trial);
        }
    }
}

#[test]
fn a_position_survives_its_fen() {
    let mut random = Random::new(1);
    for kind in samples() {
        let game = late_position(&kind, &mut random);
        let copy = game.with_fen(&game.setup().to_string()).unwrap();
        assert_eq!((copy.setup(), copy.legal_moves()), (game.setup(), game.legal_moves()));
    }
}

#[test]
fn perft_counts_the_plain_moves() {
    for kind in samples() {
        let game = kind.new_game();
        for (mv, leaves) in solo(&kind, 1).player.perft(&game, 2, &Control::now()).unwrap() {
            let mut next = game.clone();
            next.play(mv).unwrap();
            assert_eq!(leaves, next.legal_moves().len() as u64, "{kind} {mv}");
        }
    }
}

#[test]
fn both_searches_find_the_mates_of_plain_negamax() {
    let mut random = Random::new(2);
    let mut mates = 0;
    for name in ["neutreeko", "neutreeko:5,6", "neutron", "mnk:3,3,3", "mnk:4,4,3", "mnk:4,5,4"] {
        let kind: GameKind = name.parse().unwrap();
        for game in std::iter::repeat_with(|| late_position(&kind, &mut random)).take(25) {
            let branching = game.legal_moves().len().max(kind.new_game().legal_moves().len() / 2);
            let plies =
                8000u32.ilog(branching.max(3) as u32).min(if name == "neutron" { 2 } else { 7 });
            let truth = plain_mate(&game, plies as i32);
            let deepening = Limits { nodes: Some(20_000), ..Limits::default() };
            let found = mate_of(&search(&game, &deepening));
            assert_eq!(
                found.filter(|found| found.unsigned_abs() <= plies),
                truth,
                "{}",
                game.setup()
            );
            let proof = Limits { mate: Some(plies.into()), ..Limits::default() };
            let proven = mate_of(&search(&game, &proof));
            assert_eq!(proven, truth.filter(|&truth| truth > 0), "{}", game.setup());
            mates += usize::from(truth.is_some());
        }
    }
    assert!(mates > 50);
}

#[test]
fn every_line_is_legal_and_distinct_and_repeats() {
    let mut random = Random::new(3);
    let limits = Limits { nodes: Some(6000), ..Limits::default() };
    for kind in samples() {
        let game = late_position(&kind, &mut random).truncated(4);
        let three_lines = || Solo { multi_pv: 3, ..solo(&kind, 1) }.search(&game, &limits).lines;
        let lines = three_lines();
        assert_eq!(lines, three_lines());
        assert_eq!(lines.len(), game.legal_moves().len().min(3), "{kind}");
        for (index, line) in lines.iter().enumerate() {
            let mut game = game.clone();
            line.moves.iter().for_each(|&mv| game.play(mv).unwrap());
            assert!(lines[..index].iter().all(|better| better.moves[0] != line.moves[0]));
        }
    }
}

#[test]
fn a_zero_limit_gives_a_legal_move_among_those_allowed() {
    for kind in samples() {
        let game = kind.new_game();
        let search_moves = game.legal_moves().split_off(game.legal_moves().len() - 1);
        let only = Limits { search_moves: search_moves.clone(), ..Limits::default() };
        for limits in [
            Limits { nodes: Some(0), ..only.clone() },
            Limits { depth: Some(0), ..only.clone() },
            Limits { mate: Some(0), ..only.clone() },
        ] {
            assert_eq!(search(&game, &limits).best_move(), Some(search_moves[0]));
        }
    }
}

#[test]
fn known_values_are_never_contradicted_and_short_mates_are_found() {
    for row in include_str!("../../tests/data/values.tsv").lines().skip(1) {
        let [name, fen, value, plies] = row.split('\t').collect::<Vec<_>>()[..] else { panic!() };
        let kind: GameKind = name.parse().unwrap();
        let truth =
            plies.parse::<i32>().ok().map(|plies| if value == "win" { plies } else { -plies });
        let is_short = truth.is_some_and(|plies| plies.abs() <= 7);
        let limits =
            Limits { nodes: Some(if is_short { 300_000 } else { 20_000 }), ..Limits::default() };
        let game = kind.new_game().with_fen(fen).unwrap();
        match (mate_of(&search(&game, &limits)), truth) {
            (found, _) if is_short => assert_eq!(found, truth, "{row}"),
            (Some(found), Some(truth)) => assert!(found / truth >= 1, "{row}: {found}"),
            (found, _) => assert_eq!(found, None, "{row}"),
        }
    }
}

#[test]
fn an_announced_mate_is_delivered_with_no_time_to_think() {
    let mut random = Random::new(4);
    let nodes = |nodes| Limits { nodes: Some(nodes), ..Limits::default() };
    let mut long_mates = 0;
    for name in ["mnk:9,9,5", "renju:9,9", "caro:9,9", "mnk:6,6,4", "neutreeko", "neutron"] {
        let kind: GameKind = name.parse().unwrap();
        let [winner, loser] = [(); 2].map(|()| solo(&kind, 4));
        for _ in 0..8 {
            let (mut game, mut promise) = (late_position(&kind, &mut random).truncated(4), None);
            while game.ending().is_none() && game.moves().len() < 100 {
                let found = winner.search(&game, &nodes(if promise.is_some() { 0 } else { 3000 }));
                assert_is_whole(&game, &found.lines[0]);
                let mate = mate_of(&found).filter(|&plies| plies > 0);
                let is_kept = promise.is_none() || mate.is_some() && mate < promise;
                assert!(is_kept, "{name} {}: {promise:?}, then {:?}", game.setup(), found.lines[0]);
                long_mates += usize::from(promise.is_none() && mate > Some(5));
                promise = mate;
                game.play(found.lines[0].moves[0]).unwrap();
                let reply = loser.search(&game, &nodes(20)).best_move();
                reply.into_iter().for_each(|mv| game.play(mv).unwrap());
            }
        }
    }
    assert!(long_mates > 10, "{long_mates}");
}

#[test]
fn no_mate_crosses_a_position_that_has_stood_twice() {
    let kind = GameKind::default();
    let limits = Limits { nodes: Some(200_000), ..Limits::default() };
    for (fen, moves) in [
        ("3o1/x1x2/1o3/1xo2/5 x", "b2a2 b3b5 a2b2 b5b3 c4b4 b3c4 b4b3"),
        ("3x1/5/2o2/1o3/1oxx1 x", "c1e3 b1e4 e3c1 e4b1 c1c2 c3e1 d1c1"),
    ] {
        let mut game = kind.new_game().with_fen(fen).unwrap();
        game.play_all(moves.split(' ')).unwrap();
        let without_history = game.with_fen(&game.setup().to_string()).unwrap();
        let solo = solo(&kind, 8);
        assert!(mate_of(&solo.search(&without_history, &limits)).is_some());
        let with_old_entries = solo.search(&game, &limits);
        assert_eq!(mate_of(&with_old_entries), None);
    }
}

#[test]
fn neutron_is_a_first_player_win_in_eleven() {
    let kind: GameKind = "neutron".parse().unwrap();
    let limits = Limits { mate: Some(11), nodes: Some(20_000_000), ..Limits::default() };
    let conclusion = solo(&kind, 32).search(&kind.new_game(), &limits);
    assert_eq!(mate_of(&conclusion), Some(11));
    assert!(["b1b4", "d1d4"].contains(&&*conclusion.best_move().unwrap().to_string()));
    println!("{:?}", conclusion.progress);
}
