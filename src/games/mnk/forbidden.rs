//! Renju's fouls for the search: most cells are cleared by their tally alone.

use super::board::Board;
use super::lines::Lines;
use super::pattern::{Rank, Suspicion, Tally};
use crate::base::Side;
use crate::games::bitboard::bits;
use crate::search::Candidate;

/// Two moves of White's and one of Black's may take a cell each, and one must be left.
const SPARE_CELLS: usize = 4;

/// Black stones that are imagined on the board, the latest first.
struct Imagined<'a>(usize, Option<&'a Imagined<'a>>);

impl<L: Lines> Board<L> {
    /// Whether the empty cell is closed to the side to move.
    pub fn is_forbidden(&self, index: usize) -> bool {
        self.lines.has_fouls(self.mover()) && self.is_foul(index)
    }

    /// Drops the forbidden cells from the list that begins at `start`.
    pub fn drop_forbidden(&self, moves: &mut Vec<Candidate>, start: usize) {
        if self.lines.has_fouls(self.mover()) {
            moves.extract_if(start.., |mv| self.is_foul(mv.code.index())).for_each(drop);
        }
    }

    /// Whether `side` surely has a legal move on each of its next two turns. Black draws by
    /// having none, so without this White's open four is no proof.
    pub fn has_room(&self, side: Side) -> bool {
        // One stone cannot turn a cell whose lines are all weak into a foul.
        let is_spare = |&index: &usize| self.tallies(index)[side] == Tally(0);
        !self.lines.has_fouls(side)
            || self.empty_cells().filter(is_spare).nth(SPARE_CELLS - 1).is_some()
    }

    /// Whether the mover's four on this cell looks as if only a foul could block it.
    pub fn may_trap(&self, index: usize) -> bool {
        let (lines, mover) = (self.lines, self.mover());
        self.lines_at(index).iter().enumerate().any(|(direction, &line)| {
            let wins = |&slot: &usize| {
                lines.patterns(lines.with_stone(line, slot, mover))[mover].rank() == Rank::Five
            };
            let is_suspect = |slot| {
                let block = self.cell(self.neighbour(index, direction, slot));
                block.tallies[!mover].suspicion() != Suspicion::Legal
            };
            lines.patterns(line)[mover].rank() == Rank::Four
                && bits(lines.empty_slots(line)).find(wins).is_some_and(is_suspect)
        })
    }

    fn is_foul(&self, index: usize) -> bool {
        let tally = self.tallies(index)[Side::X];
        tally.may_be_foul() && self.is_foul_after(&Imagined(index, None), self.lines_at(index))
    }

    /// Whether the latest of `stones` is a foul, given the lines that it was placed on.
    fn is_foul_after(&self, stones: &Imagined, lines: [L::Line; 4]) -> bool {
        match self.black_tally(lines).suspicion() {
            Suspicion::Legal => false,
            Suspicion::Foul => true,
            Suspicion::TwoThrees => {
                let is_three = |&way: &usize| self.is_three(stones, way, lines[way]);
                (0..4).filter(is_three).nth(1).is_some()
            }
        }
    }

    /// Whether a legal stone, which makes no five, turns the line into a straight four.
    fn is_three(&self, stones: &Imagined, direction: usize, line: L::Line) -> bool {
        let rank = |line| self.lines.patterns(line)[Side::X].rank();
        let opens =
            |&slot: &usize| rank(self.lines.with_stone(line, slot, Side::X)) == Rank::OpenFour;
        rank(line) == Rank::OpenThree
            && bits(self.lines.empty_slots(line)).filter(opens).any(|slot| {
                let next = self.neighbour(stones.0, direction, slot);
                let lines = self.lines_after(stones, next);
                self.black_tally(lines).best() < Rank::Five
                    && !self.is_foul_after(&Imagined(next, Some(stones)), lines)
            })
    }

    fn lines_after(&self, stones: &Imagined, index: usize) -> [L::Line; 4] {
        let mut cell = self.cell(index);
        for Imagined(stone, _) in std::iter::successors(Some(stones), |stones| stones.1) {
            if let Some((way, slot)) = self.slot_of(self.square(*stone), cell.square) {
                cell.lines[way] = self.lines.with_stone(cell.lines[way], slot, Side::X);
            }
        }
        cell.lines
    }

    fn black_tally(&self, lines: [L::Line; 4]) -> Tally {
        Tally(lines.into_iter().map(|line| self.lines.tallies(line)[Side::X].0).sum())
    }
}
