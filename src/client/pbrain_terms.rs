//! A game's limits and stones, as the Gomocup protocol gives them.

use std::time::Duration;

use super::EngineSpec;
use crate::base::{Move, Square};
use crate::protocol::gomocup::{Cell, Command, Owner, Setting, Stone};
use crate::rules::{Game, Rule};

/// What `time_left` holds when no clock runs.
pub const UNLIMITED: i64 = i32::MAX as i64;

/// The `INFO` lines that start each game.
pub fn settings(spec: &EngineSpec, rule: Rule) -> String {
    let EngineSpec { limits, stall, memory_mib, ponder, options, .. } = spec;
    let clock = limits.time_control.map(|control| control.time + control.increment);
    // An engine that ignores depth and nodes must still move before it counts as stalled.
    let before_stalling = (!limits.is_empty()).then(|| stall.mul_f64(0.9));
    let count = |count: u64| i64::try_from(count).unwrap_or(i64::MAX);
    let settings = [
        (Setting::Rule, Some(rule.gomocup_number().into())),
        (Setting::TimeoutTurn, limits.move_time.or(clock).or(before_stalling).map(milliseconds)),
        (Setting::TimeoutMatch, Some(clock.map_or(0, milliseconds))),
        (Setting::TimeIncrement, limits.time_control.map(|tc| milliseconds(tc.increment))),
        (Setting::MaxMemory, memory_mib.map(|mib| count(mib << 20))),
        (Setting::MaxDepth, limits.depth.map(count)),
        (Setting::MaxNode, limits.nodes.map(count)),
        (Setting::Pondering, ponder.then_some(1)),
    ];
    let given = |(key, value): (_, Option<i64>)| Some(Command::Info(key, value?).to_string());
    let options = options.iter().map(|(key, value)| format!("INFO {key} {value}"));
    let lines: Vec<String> = settings.into_iter().filter_map(given).chain(options).collect();
    lines.join("\n")
}

pub fn milliseconds(time: Duration) -> i64 {
    time.as_millis().min(UNLIMITED as u128) as i64
}

/// Many engines replay `BOARD` as a game, so the colours alternate and the opponent's is last.
pub fn stones_in_order(game: &Game) -> Vec<Stone> {
    let (setup, mover) = (game.setup(), game.side_to_move());
    let latest_first = |side| -> Vec<Square> {
        let placed = game.moves().iter().rev().filter_map(|&mv| match mv {
            Move::Place(square) => Some(square).filter(|&square| setup.at(square) == Some(side)),
            _ => None,
        });
        placed.chain(game.start().setup().squares_of(side)).collect()
    };
    let colours = [(Owner::Opponent, !mover), (Owner::Own, mover)]
        .map(|(owner, side)| (owner, latest_first(side.into())));
    let mut stones = Vec::new();
    for turn in 0..colours[0].1.len().max(colours[1].1.len()) {
        stones.extend(colours.iter().filter_map(|&(owner, ref squares)| {
            Some(Stone { cell: Cell::of(*squares.get(turn)?, setup.size()), owner })
        }));
    }
    stones.reverse();
    stones
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::GameKind;

    #[test]
    fn a_board_is_sent_in_the_order_of_a_game() {
        let start = "mnk:3,4,3".parse::<GameKind>().unwrap().new_game();
        let mut game = start.with_fen("x3/4/3o x").unwrap();
        game.play_text("b2").unwrap();
        let board = Command::Board(stones_in_order(&game));
        assert_eq!(board.to_string(), "BOARD\n0,0,2\n3,2,1\n1,1,2\nDONE");
    }
}
