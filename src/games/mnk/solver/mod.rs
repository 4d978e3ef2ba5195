//! Proves the value of m,n,k positions. Nothing is looked up: every value is computed when asked.
//!
//! Where at most 128 cells still matter, [`prover`] searches. Wider positions have only the
//! defences of [`wide`], and leave their wins to the game's search.

mod cells;
mod choices;
mod compact;
mod duel;
mod entry;
mod goals;
mod pairing;
mod prover;
mod study;
#[cfg(test)]
mod tests;
mod wide;
mod windows;

use self::cells::Cells;
use self::compact::{Compact, Numbering};
use self::study::Study;
use self::wide::Haven;
use self::windows::Windows;
use super::Mnk;
use crate::base::{Move, Score, Square};
use crate::solve::{Advice, Fact, Facts, Inquiry, Solution, Solver};

/// Of the effort for a position that looks out of reach, one part in this many goes to a proof.
const LONG_SHOT_SHARE: u64 = 8;

impl Solver for Mnk {
    fn solve(&self, inquiry: &mut Inquiry) -> Option<Solution> {
        let sides = Windows::of(inquiry.game.setup(), self.k);
        let moves = inquiry.game.legal_moves();
        let Some(numbering) = Numbering::new(&sides) else {
            let (safe, cannot_win) = without_search(&sides, inquiry.tables);
            let size = sides[0].size;
            let draws = moves.into_iter().filter(|&mv| cannot_win && is_in(&safe, mv));
            let best =
                draws.min_by_key(|&mv| square_of(mv).map(|at| at.distance(size.centre())))?;
            return Some(Solution { score: Score::ProvenDraw, best });
        };
        if numbering.len() <= u64::CAPACITY {
            solve(Compact::<u64>::new(numbering, &sides), inquiry, moves[0])
        } else {
            solve(Compact::<u128>::new(numbering, &sides), inquiry, moves[0])
        }
    }

    fn advise(&self, inquiry: &mut Inquiry, moves: &[Move], wanted: usize) -> Option<Advice> {
        let sides = Windows::of(inquiry.game.setup(), self.k);
        let facts = match Numbering::new(&sides) {
            Some(numbering) if numbering.len() <= u64::CAPACITY => {
                weigh(Compact::<u64>::new(numbering, &sides), inquiry, moves, wanted)
            }
            Some(numbering) => {
                weigh(Compact::<u128>::new(numbering, &sides), inquiry, moves, wanted)
            }
            None => {
                let (safe, cannot_win) = without_search(&sides, inquiry.tables);
                let fact = |&mv| (mv, if is_in(&safe, mv) { Fact::Safe } else { Fact::Unknown });
                let has_safe_move = moves.iter().any(|&mv| is_in(&safe, mv));
                has_safe_move.then(|| Facts::new(moves.iter().map(fact).collect(), cannot_win))
            }
        };
        facts.map(Advice::Partial)
    }
}

/// Where the side to move is safe, and whether it cannot win.
fn without_search([mover, other]: &[Windows; 2], may_pair: bool) -> (Haven, bool) {
    (Haven::against(other, may_pair), Haven::against(mover, may_pair) == Haven::Anywhere)
}

fn is_in(haven: &Haven, mv: Move) -> bool {
    square_of(mv).is_some_and(|square| haven.contains(square))
}

fn square_of(mv: Move) -> Option<Square> {
    if let Move::Place(square) = mv { Some(square) } else { None }
}

fn solve<C: Cells>(position: Compact<C>, inquiry: &mut Inquiry, any: Move) -> Option<Solution> {
    let nodes =
        inquiry.effort.nodes_left() / if position.is_promising { 1 } else { LONG_SHOT_SHARE };
    let mut study = Study { position, proofs: inquiry.proofs };
    inquiry.effort.share(nodes, |effort| study.solve(effort, any))
}

fn weigh<C: Cells>(
    position: Compact<C>,
    inquiry: &mut Inquiry,
    moves: &[Move],
    wanted: usize,
) -> Option<Facts> {
    position.is_promising.then(|| {
        let is_free_choice = wanted == 1 && moves.len() == inquiry.game.legal_moves().len();
        Study { position, proofs: inquiry.proofs }.weigh(&mut inquiry.effort, moves, is_free_choice)
    })
}
