//! Freestyle positions as `scripts/training/snapshots.py` reads them, from the mover's side.

use super::board::Board;
use super::features::judged_moves;
use super::freestyle_table::FreestyleTable;
use super::pattern::Threat;
use crate::base::Piece;
use crate::rules::Rules;
use crate::search::Verdict;

/// The most fours that are tried in looking for a win by them.
const MOST_TRIES: u32 = 60;

pub struct Snapshot {
    /// Two bits a cell, lowest first: empty, the mover's, the other side's, or worth trying.
    pub cells: Vec<u8>,
    /// For the mover and the other side, a bit for each class of threat that it can make.
    pub threats: [u8; 2],
    /// The search finds such a win for itself, so its evaluation need not.
    pub wins_by_fours: bool,
}

/// A position from which others are reached.
pub struct Viewpoint {
    board: Board<&'static FreestyleTable>,
    stones: Vec<Option<Piece>>,
}

impl Viewpoint {
    pub fn new(position: &dyn Rules) -> Viewpoint {
        let stones = position.setup().cells().to_vec();
        Viewpoint { board: Board::new(FreestyleTable::get(), position), stones }
    }

    /// The position after stones on the cells of `path`, if the search would evaluate it.
    pub fn after(&mut self, path: &[usize]) -> Option<Snapshot> {
        for &index in path {
            self.stones[index] = Some(self.board.mover().into());
            self.board.place(index, &mut ());
        }
        let snapshot = self.snapshot();
        for &index in path {
            self.stones[index] = None;
            self.board.take_back();
        }
        snapshot
    }

    fn snapshot(&mut self) -> Option<Snapshot> {
        let (moves, mover) = (judged_moves(&self.board)?, self.board.mover());
        let mut cells = vec![0; self.stones.len().div_ceil(4)];
        let stones = self.stones.iter().enumerate();
        let stones =
            stones.filter_map(|(at, &stone)| Some((at, 1 + u8::from(stone? != mover.into()))));
        for (index, state) in stones.chain(moves.into_iter().map(|index| (index, 3))) {
            cells[index / 4] |= state << (index % 4 * 2);
        }
        let threats = [mover, !mover].map(|side| {
            use Threat::*;
            let classes = [DoubleThree, Four, FourPlus, FourThree, OpenFour].into_iter().zip(0..);
            classes.map(|(class, bit)| u8::from(self.board.count(side, class) > 0) << bit).sum()
        });
        Some(Snapshot { cells, threats, wins_by_fours: self.wins_by_fours(&mut 0) })
    }

    fn wins_by_fours(&mut self, tries: &mut u32) -> bool {
        let mut fours = Vec::new();
        self.board.promising_fours(*tries > 0, &mut fours);
        fours.iter().any(|four| {
            *tries += 1;
            *tries <= MOST_TRIES && self.wins_by(four.code.index(), tries)
        })
    }

    fn wins_by(&mut self, four: usize, tries: &mut u32) -> bool {
        self.board.place(four, &mut ());
        let is_won = match self.board.verdict() {
            Some(verdict) => matches!(verdict, Verdict::Loss(_)),
            None => {
                let block = self.board.cells_making(!self.board.mover(), Threat::Five).next();
                self.board.place(block.expect("a four threatens five"), &mut ());
                let is_won = match self.board.verdict() {
                    Some(verdict) => matches!(verdict, Verdict::Win(_)),
                    None => self.wins_by_fours(tries),
                };
                self.board.take_back();
                is_won
            }
        };
        self.board.take_back();
        is_won
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::GameKind;

    fn viewpoint(moves: &str) -> Viewpoint {
        let mut game = "gomoku".parse::<GameKind>().unwrap().new_game();
        game.play_all(moves.split(' ')).unwrap();
        Viewpoint::new(game.position())
    }

    #[test]
    fn cells_are_packed_from_the_movers_side() {
        let mut viewpoint = viewpoint("a1");
        assert_eq!(viewpoint.after(&[]).unwrap().cells[..2], [0b11_11_11_10, 0]);
        assert_eq!(viewpoint.after(&[1]).unwrap().cells[..2], [0b11_11_10_01, 0b11]);
        assert_eq!(viewpoint.after(&[]).unwrap().cells[0], 0b11_11_11_10);
    }

    #[test]
    fn a_win_by_fours_is_told() {
        // e1 makes a four, and then e4 makes two.
        let mut viewpoint = viewpoint("a1 o15 b1 m15 c1 o13 e2 e6 e3 k15 b4 a4 c4 o11 d4");
        let (far, spoiler) = (14 * 15, 4);
        assert!(viewpoint.after(&[far]).unwrap().wins_by_fours);
        assert!(!viewpoint.after(&[3 * 15 + spoiler]).unwrap().wins_by_fours);
    }
}
