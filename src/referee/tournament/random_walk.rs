//! Openings of random moves. Stored matches depend on every detail, so none may ever change.

use crate::base::{Move, Random, Size};
use crate::games::GameKind;
use crate::rules::Game;

/// A walk can reach a position where every move ends the game. It then starts again.
const ATTEMPTS: usize = 64;
const LEAST_CENTRAL_CELLS: usize = 25;

/// An unfinished game of `plies` moves, or of as many as could be found.
pub fn random_walk(kind: &GameKind, plies: usize, seed: u64, round: u64) -> Game {
    let by_name = kind.to_string().bytes().fold(Random::new(seed), |r, byte| r.fork(byte.into()));
    let mut random = by_name.fork(round);
    let reach = reach(kind.size(), plies);
    let mut longest = kind.new_game();
    for _ in 0..ATTEMPTS {
        if longest.moves().len() == plies {
            break;
        }
        let mut game = kind.new_game();
        while game.moves().len() < plies
            && let Some(next) = step(&game, reach, &mut random)
        {
            game = next;
        }
        if game.moves().len() > longest.moves().len() {
            longest = game;
        }
    }
    longest
}

/// How far from the centre a stone may stand: far enough to leave three cells for each.
fn reach(size: Size, plies: usize) -> usize {
    let mut distances: Vec<usize> = size.squares().map(|at| at.distance(size.centre())).collect();
    distances.sort_unstable();
    distances[(3 * plies).max(LEAST_CENTRAL_CELLS).min(size.cells()) - 1]
}

fn step(game: &Game, reach: usize, random: &mut Random) -> Option<Game> {
    let centre = game.setup().size().centre();
    let mut moves = game.legal_moves();
    // Only where stones may go anywhere is the centre sure to be playable.
    if game.kind().rule().is_some() {
        moves.retain(|&mv| !matches!(mv, Move::Place(at) if at.distance(centre) > reach));
    }
    // Sorting frees the walk from the order in which the rules happen to list moves.
    moves.sort_unstable();
    random.shuffle(&mut moves);
    moves.into_iter().find_map(|mv| {
        let mut next = game.clone();
        (next.play(mv).is_ok() && next.ending().is_none()).then_some(next)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_walk_has_its_length_and_leaves_the_game_open() {
        for (name, plies) in [("tictactoe", 8), ("neutron", 9), ("neutreeko", 30), ("gomoku", 6)] {
            for round in 1..=40 {
                let game = random_walk(&name.parse().unwrap(), plies, 7, round);
                assert_eq!((game.moves().len(), game.ending()), (plies, None), "{name}");
            }
        }
    }

    #[test]
    fn stones_stay_near_the_centre() {
        let kind: GameKind = "mnk:40,50,5".parse().unwrap();
        for round in 1..=20 {
            let game = random_walk(&kind, 8, 0, round);
            assert!(game.setup().pieces().all(|(at, _)| at.distance(kind.size().centre()) <= 2));
        }
    }
}
