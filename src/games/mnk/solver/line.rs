//! The line that goes with a proven mate: legal, and ending the game within the plies claimed.

use super::busy::Busy;
use super::cells::{Cell, Cells};
use super::duel::Duel;
use super::prover::{Proof, Prover, UNLIMITED};
use super::study::Study;
use crate::base::{Move, Side};
use crate::rules::Game;
use crate::search::{Budget, Control};
use crate::solve::{Effort, Fact};

/// The nodes for all the lines together. Most of their moves are in the table, and cost none.
const LINE_NODES: u64 = 500;

impl<C: Cells> Study<'_, C> {
    /// A line for each move that is proven to win or lose. It runs after the solver's time.
    pub fn mating_lines(&self, game: &Game, facts: &[(Move, Fact)]) -> Vec<Vec<Move>> {
        let control = Control::now();
        let mut brief = Effort::new(Budget::unlimited(&control).with_nodes(LINE_NODES));
        let line = |&(mv, fact): &(Move, Fact)| {
            let plies = fact.mate()?;
            // The loser runs out of harmless moves only on a board that is nearly full.
            let thorough =
                || self.line(game, mv, plies, &mut Effort::new(Budget::unlimited(&control)));
            self.line(game, mv, plies, &mut brief).or_else(thorough)
        };
        facts.iter().filter_map(line).collect()
    }

    /// Follows the proof for as long as `effort` lasts.
    fn line(
        &self,
        start: &Game,
        first: Move,
        plies: i32,
        effort: &mut Effort,
    ) -> Option<Vec<Move>> {
        let (mut game, root) = (Game::new(start.position().boxed_clone()), &self.position.duel);
        let (winner, mut duel) = match plies > 0 {
            true => (game.side_to_move(), root.clone()),
            false => (!game.side_to_move(), root.with_roles_swapped()),
        };
        let (mut next, mut left) = (Some(first), plies.unsigned_abs() as u8);
        while let Some(mv) = next {
            match self.cell_of(mv) {
                Some(cell) if game.side_to_move() == winner => {
                    duel.attack_from(&duel.clone(), cell)
                }
                Some(cell) => duel.defend_from(&duel.clone(), cell),
                None => {}
            }
            game.play(mv).ok()?;
            if game.ending().is_some() {
                return Some(game.moves().to_vec());
            }
            left = left.checked_sub(1)?;
            let cell = self.proven_cell(&duel, game.side_to_move() == winner, left, effort);
            next = cell.map(|cell| self.move_on(cell));
        }
        let goal = duel.attack.all().iter().min_by_key(|goal| goal.size)?;
        unopposed(game, winner, goal.cells.iter().map(|cell| self.move_on(cell)).collect())
    }

    fn proven_cell(
        &self,
        duel: &Duel<C>,
        is_attack: bool,
        left: u8,
        effort: &mut Effort,
    ) -> Option<Cell> {
        let alone = Busy::among(1);
        let mut prover = Prover::new(self.proofs, effort, &[], &alone);
        [UNLIMITED, left].into_iter().find_map(|limit| {
            let proof = if is_attack {
                prover.attack(&mut duel.clone(), limit)
            } else {
                prover.defend(duel, limit)
            };
            match proof {
                Ok(Proof::Win { plies, cell, .. }) if plies <= left => Some(cell),
                _ => None,
            }
        })
    }
}

/// The winner plays `goal`, and the loser keeps out of the way.
fn unopposed(mut game: Game, winner: Side, mut goal: Vec<Move>) -> Option<Vec<Move>> {
    while game.ending().is_none() {
        let is_harmless = |mv: &Move| {
            let mut next = game.clone();
            !goal.contains(mv) && next.play(*mv).is_ok() && next.ending().is_none()
        };
        let mv = match game.side_to_move() == winner {
            true => goal.pop(),
            false => game.legal_moves().into_iter().find(is_harmless),
        };
        game.play(mv?).ok()?;
    }
    Some(game.moves().to_vec())
}
