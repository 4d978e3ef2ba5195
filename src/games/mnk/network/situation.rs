//! Which of a colour's heads judges a position. Only one is used at a time, so each costs nothing.

use crate::games::mnk::board::Board;
use crate::games::mnk::lines::Lines;
use crate::games::mnk::pattern::Threat;

/// Three degrees of the mover's danger, times three of its means to force the play.
pub const SITUATIONS: usize = 9;

#[inline(always)]
pub fn situation<L: Lines>(board: &Board<L>) -> usize {
    let ours = |threat| board.count(board.mover(), threat) > 0;
    let theirs = |threat| board.count(!board.mover(), threat) > 0;
    let degree = |is_high: bool, is_low: bool| if is_high { 2 } else { usize::from(is_low) };
    let danger =
        degree(theirs(Threat::OpenFour), theirs(Threat::FourThree) | theirs(Threat::DoubleThree));
    3 * danger + degree(ours(Threat::FourThree) | ours(Threat::FourPlus), ours(Threat::Four))
}
