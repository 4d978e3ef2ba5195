//! What the threat classes prove: short wins, and the only defences against them.
//!
//! Under every rule, one stone cannot stop two lines that cross on another. What the rules change
//! is said where it matters: caro blocks from a distance, and renju may leave Black no block.

use super::board::Board;
use super::candidates::candidate;
use super::lines::Lines;
use super::pattern::{Rank, Threat, retally};
use crate::base::Square;
use crate::games::bitboard::bits;
use crate::rules::Rule;
use crate::search::{Candidate, Pressure, Verdict};

impl<L: Lines> Board<L> {
    pub fn verdict(&self) -> Option<Verdict> {
        if self.is_lost() {
            return Some(Verdict::Loss(0));
        }
        let mover = self.mover();
        let has_only_fouls = || self.empty_cells().all(|index| self.is_forbidden(index));
        if self.is_full() || self.lines.has_fouls(mover) && has_only_fouls() {
            return Some(Verdict::Draw);
        }
        let ours = |threat| self.count(mover, threat) > 0;
        if ours(Threat::Five) {
            return Some(Verdict::Win(1));
        }
        match self.count(!mover, Threat::Five) {
            0 if ours(Threat::OpenFour) => self.has_room(!mover).then_some(Verdict::Win(3)),
            // One stone spoils only one of the two lines, and no four can gain the time for more.
            // Black's next stone might be a foul, so that is left to the search.
            0 if ours(Threat::FourThree) || ours(Threat::DoubleThree) => {
                let is_sure = self.count_from(!mover, Threat::Four) == 0
                    && !self.lines.has_fouls(mover)
                    && self.has_room(!mover);
                is_sure.then_some(Verdict::Win(5))
            }
            0 => None,
            fives => (!self.can_block(fives)).then_some(Verdict::Loss(2)),
        }
    }

    /// Whether one stone can stop all of the opponent's `fives`.
    fn can_block(&self, fives: u16) -> bool {
        if self.is_enclosing() && fives > 1 || self.lines.has_fouls(self.mover()) {
            let mut is_possible = false;
            self.for_each_block(|_| is_possible = true);
            return is_possible;
        }
        fives == 1
    }

    /// Whether a five can also be stopped by a stone beyond its end.
    fn is_enclosing(&self) -> bool {
        matches!(self.lines.rule(), Rule::Caro | Rule::Caro6)
    }

    /// Visits the legal moves that stop the opponent's five. If none does, it may visit some that
    /// stop one of several.
    pub fn for_each_block(&self, mut visit: impl FnMut(usize)) {
        let mut fives = self.cells_making(!self.mover(), Threat::Five);
        if self.is_enclosing() {
            self.for_each_spoiler(Threat::Five, visit);
        } else if !self.lines.has_fouls(self.mover()) {
            fives.for_each(visit);
        } else if let (Some(only), None) = (fives.next(), fives.next())
            && !self.is_forbidden(only)
        {
            visit(only);
        }
    }

    pub fn pressure(&self) -> Pressure {
        if self.count(!self.mover(), Threat::Five) > 0 {
            Pressure::Check
        } else if self.count(!self.mover(), Threat::OpenFour) > 0 {
            Pressure::Threat
        } else {
            Pressure::Calm
        }
    }

    /// Whether the search would evaluate this position. No evaluation is trained on others.
    pub fn is_judged(&self) -> bool {
        self.verdict().is_none() && self.pressure() != Pressure::Check
    }

    /// Lists the moves that do not lose to the opponent's open four: the mover's own fours, and
    /// the stones that spoil every cell where it could be made. Some may be forbidden.
    pub fn defences(&self, moves: &mut Vec<Candidate>) {
        moves.extend(self.cells_making(self.mover(), Threat::Four).map(candidate));
        self.for_each_spoiler(Threat::OpenFour, |index| {
            if self.threat(index, self.mover()) < Threat::Four {
                moves.push(candidate(index));
            }
        });
    }

    /// Visits the cells where the mover's stone leaves the opponent nowhere to make `threat`.
    fn for_each_spoiler(&self, threat: Threat, mut visit: impl FnMut(usize)) {
        let attacker = !self.mover();
        let dangers = || self.cells_making(attacker, threat);
        let Some(first) = dangers().next() else { return };
        let mut consider = |index: usize| {
            let stone = self.square(index);
            if dangers().all(|danger| self.spoils(stone, danger, threat)) {
                visit(index);
            }
        };
        consider(first);
        for (direction, &line) in self.lines_at(first).iter().enumerate() {
            if self.lines.patterns(line)[attacker].rank() >= Rank::Four {
                let slots = bits(self.lines.empty_slots(line));
                slots.for_each(|slot| consider(self.neighbour(first, direction, slot)));
            }
        }
    }

    /// Whether the mover's `stone` would stop the opponent from making `threat` on `danger`.
    fn spoils(&self, stone: Square, danger: usize, threat: Threat) -> bool {
        let Some((direction, slot)) = self.slot_of(stone, self.square(danger)) else {
            return stone == self.square(danger);
        };
        let (lines, line, attacker) = (self.lines, self.lines_at(danger)[direction], !self.mover());
        let blocked = lines.with_stone(line, slot, self.mover());
        let tallies = retally(self.tallies(danger), lines.tallies(line), lines.tallies(blocked));
        lines.threat(tallies[attacker], attacker) < threat
    }

    /// Lists the fours that could lead on to another, or to a block that is a foul. A follow-up
    /// must build on the mover's last stone, or the same fours would be tried in every order.
    pub fn promising_fours(&self, is_follow_up: bool, moves: &mut Vec<Candidate>) {
        let mover = self.mover();
        if self.pressure() == Pressure::Check {
            return self.for_each_block(|block| {
                if self.threat(block, mover) >= Threat::Four {
                    moves.push(candidate(block));
                }
            });
        }
        let last = self.movers_last_stone().filter(|_| is_follow_up);
        let least = if self.lines.has_fouls(!mover) { Threat::Four } else { Threat::FourPlus };
        for index in self.cells_making(mover, least) {
            let (threat, square) = (self.threat(index, mover), self.square(index));
            let builds = last.is_none_or(|last| self.slot_of(last, square).is_some());
            if self.lines.has_fouls(!mover) && self.may_trap(index) {
                moves.push(Candidate { prior: Threat::Five as i16, ..candidate(index) });
            } else if builds && threat >= Threat::FourPlus && !self.is_forbidden(index) {
                moves.push(Candidate { prior: threat as i16, ..candidate(index) });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Move, Random, Size};
    use crate::games::mnk::Mnk;
    use crate::games::mnk::candidates::near_stones;
    use crate::games::mnk::lines::Windows;
    use crate::games::mnk::rules::Position;
    use crate::rules::Rules;

    fn holds_out(board: &mut Board<Windows>, cell: usize) -> bool {
        board.place(cell, &mut ());
        let is_lost = board.verdict() == Some(Verdict::Win(3));
        board.take_back();
        !is_lost
    }

    #[test]
    fn the_defences_are_exactly_the_moves_that_hold_out() {
        let (mut random, mut threats) = (Random::new(5), 0);
        for k in (4..=7).cycle().take(120) {
            let mut position =
                Position::start(Mnk { size: Size::new(k + 3, k + 4), k, rule: Rule::Freestyle });
            while position.ending().is_none() {
                let (mut board, mut moves) =
                    (Board::new(Windows { k: k.into() }, &position), Vec::new());
                if board.pressure() == Pressure::Threat && board.verdict().is_none() {
                    board.defences(&mut moves);
                    let mut listed: Vec<usize> = moves.iter().map(|mv| mv.code.index()).collect();
                    let mut holding: Vec<usize> = board.empty_cells().collect();
                    holding.retain(|&cell| holds_out(&mut board, cell));
                    listed.sort_unstable();
                    assert_eq!(listed, holding, "{}", position.setup());
                    threats += 1;
                }
                near_stones(&board, &mut moves);
                let cell = random.choose(&moves).unwrap().code.index();
                position.play(Move::Place(board.square(cell)));
            }
        }
        assert!(threats > 100);
    }
}
