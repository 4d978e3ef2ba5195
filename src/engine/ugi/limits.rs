//! Turns the words of a `go` into a search's limits.

use std::time::Duration;

use anyhow::anyhow;

use crate::base::{Move, Side, excerpt};
use crate::engine::console::Job;
use crate::engine::within_cap;
use crate::protocol::ugi::{Dialect, Go};
use crate::rules::{Game, MoveError};
use crate::search::{Clock, Limits};

pub fn of(go: &Go, game: &Game, dialect: Dialect, overhead: Duration) -> anyhow::Result<Limits> {
    let search_move = |text: &String| {
        legal_move(text, game).map_err(|cause| anyhow!("search move {}: {cause}", excerpt(text)))
    };
    let clock = clock(go, game.side_to_move());
    // Beside a clock, a runner means `movetime` as a cap that must not be passed.
    let overhead = if clock.is_some() { overhead } else { Duration::ZERO };
    Ok(Limits {
        clock,
        movetime: go.movetime.map(|ms| within_cap(Duration::from_millis(ms), overhead)),
        depth: go.depth,
        nodes: go.nodes,
        mate: go.mate.map(|count| dialect.mate_limit(count)),
        search_moves: go.search_moves.iter().map(search_move).collect::<Result<_, _>>()?,
    })
}

/// What the `bestmove` has to wait for.
pub fn job(go: &Go) -> Job {
    if go.infinite || (!has_fixed_limit(go) && go.time == [None, None]) {
        Job::Infinite
    } else if go.ponder {
        Job::Pondering
    } else {
        Job::Bounded
    }
}

fn has_fixed_limit(go: &Go) -> bool {
    go.movetime.or(go.depth).or(go.nodes).or(go.mate).is_some()
}

fn clock(go: &Go, mover: Side) -> Option<Clock> {
    // A runner that names only the other side's clock still expects a move in time.
    let borrows = go.time[mover].is_none() && !has_fixed_limit(go);
    let side = if borrows { !mover } else { mover };
    Some(Clock {
        remaining: Duration::from_millis(go.time[side]?),
        increment: Duration::from_millis(go.increment[side].unwrap_or(0)),
        moves_to_go: go.moves_to_go.filter(|&moves| moves > 0),
    })
}

fn legal_move(text: &str, game: &Game) -> Result<Move, MoveError> {
    let mv = text.parse()?;
    game.check(mv)?;
    Ok(mv)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::GameKind;

    #[test]
    fn the_overhead_is_held_back_from_a_movetime_beside_a_clock() {
        let (game, ms) = (GameKind::default().new_game(), Duration::from_millis);
        for (time, expected) in [(None, 100), (Some(60_000), 90)] {
            let go = Go { movetime: Some(100), time: [time; 2], ..Go::default() };
            assert_eq!(of(&go, &game, Dialect::Ugi, ms(10)).unwrap().movetime, Some(ms(expected)));
        }
    }
}
