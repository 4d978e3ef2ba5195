//! Proves the value of m,n,k positions. Nothing is looked up: every value is computed when asked.
//!
//! Where at most 128 cells still matter, [`prover`] searches. Wider positions have only the
//! defences of [`wide`], and leave their wins to the game's search.

mod busy;
mod cells;
mod certificate;
mod choices;
mod compact;
mod duel;
mod entry;
mod goals;
mod line;
mod matching;
mod pairing;
mod prover;
mod study;
#[cfg(test)]
mod tests;
mod weights;
mod wide;
mod windows;

use self::cells::Cells;
use self::compact::{Compact, Numbering};
use self::study::Study;
use self::wide::Haven;
use self::windows::Windows;
use super::Mnk;
use crate::base::{Move, Score, Shard, Square};
use crate::solve::{Advice, Book, Brief, Fact, Facts, Inquiry, Solution, Solver, Uncertified};

/// Of the effort for a position that looks out of reach, one part in this many goes to a proof.
const LONG_SHOT_SHARE: u64 = 8;
/// By a round of this many nodes, the search has had its chance to find a short win.
const LONG_RUN_NODES: u64 = 1 << 22;

impl Solver for Mnk {
    fn solve(&self, inquiry: &mut Inquiry) -> Option<Solution> {
        let sides = Windows::of(inquiry.game.setup(), self.k);
        let moves = inquiry.game.legal_moves();
        let solution = match Numbering::new(&sides) {
            Some(numbering) if numbering.len() <= u64::CAPACITY => {
                solve(Compact::<u64>::new(numbering, &sides), inquiry, &moves)
            }
            Some(numbering) => solve(Compact::<u128>::new(numbering, &sides), inquiry, &moves),
            None => solve_without_search(&sides, inquiry, moves),
        };
        // Strategy stealing: if the other side could win, this one could do the same sooner.
        inquiry.partial.cannot_lose |= sides[0].is_level_with(&sides[1]);
        solution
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
            None => None,
        };
        facts.or_else(|| weigh_without_search(&sides, inquiry, moves)).map(Advice::Partial)
    }

    fn certify(&self, inquiry: &mut Inquiry, brief: &mut Brief) -> Option<Result<(), Uncertified>> {
        Some(certificate::write(self.k, inquiry, brief))
    }

    fn work_on(&self, inquiry: &mut Inquiry, shard: Shard, book: &Book) -> Result<(), Uncertified> {
        certificate::work_on(self.k, inquiry, shard, book)
    }
}

fn haven(attacker: &Windows, inquiry: &mut Inquiry) -> Haven {
    Haven::against(attacker, inquiry.tables, &mut inquiry.effort)
}

fn solve_without_search(
    [mover, other]: &[Windows; 2],
    inquiry: &mut Inquiry,
    moves: Vec<Move>,
) -> Option<Solution> {
    let (safe, cannot_win) = (haven(other, inquiry), haven(mover, inquiry) == Haven::Anywhere);
    let safe_moves = moves.iter().copied().filter(|&mv| is_in(&safe, mv));
    let best =
        safe_moves.min_by_key(|&mv| square_of(mv).map(|at| at.distance(mover.size.centre())));
    (inquiry.partial.cannot_win, inquiry.partial.cannot_lose) = (cannot_win, best.is_some());
    inquiry.partial.winless_moves = if cannot_win { moves } else { Vec::new() };
    Some(Solution { score: Score::ProvenDraw, best: best.filter(|_| cannot_win)? })
}

fn weigh_without_search(
    [mover, other]: &[Windows; 2],
    inquiry: &mut Inquiry,
    moves: &[Move],
) -> Option<Facts> {
    let safe = haven(other, inquiry);
    let fact = |&mv| (mv, if is_in(&safe, mv) { Fact::Safe } else { Fact::Unknown });
    let has_safe_move = moves.iter().any(|&mv| is_in(&safe, mv));
    has_safe_move.then(|| {
        Facts::new(moves.iter().map(fact).collect(), haven(mover, inquiry) == Haven::Anywhere)
    })
}

fn is_in(haven: &Haven, mv: Move) -> bool {
    square_of(mv).is_some_and(|square| haven.contains(square))
}

fn square_of(mv: Move) -> Option<Square> {
    if let Move::Place(square) = mv { Some(square) } else { None }
}

fn solve<C: Cells>(
    position: Compact<C>,
    inquiry: &mut Inquiry,
    moves: &[Move],
) -> Option<Solution> {
    let nodes = inquiry.effort.nodes_left();
    let is_favoured =
        position.is_promising || nodes >= LONG_RUN_NODES && position.suits_a_long_run();
    let nodes = if is_favoured { nodes } else { nodes / LONG_SHOT_SHARE };
    let mut study = Study { position, proofs: inquiry.proofs };
    let found = inquiry.effort.share(nodes, |effort| study.solve(effort, moves));
    found.map_err(|partial| inquiry.partial = partial).ok()
}

fn weigh<C: Cells>(
    position: Compact<C>,
    inquiry: &mut Inquiry,
    moves: &[Move],
    wanted: usize,
) -> Option<Facts> {
    position.is_promising.then(|| {
        let is_free_choice = wanted == 1 && moves.len() == inquiry.game.legal_moves().len();
        Study { position, proofs: inquiry.proofs }.weigh(
            inquiry.game,
            &mut inquiry.effort,
            moves,
            is_free_choice,
        )
    })
}
