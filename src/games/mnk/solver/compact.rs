//! A position with so few cells that still matter that a set of them fits a machine word.

use super::cells::{Cell, Cells, MAX_CELLS};
use super::duel::{Duel, Mirror};
use super::goals::{COMPLETE, Goals};
use super::windows::{Window, Windows};
use crate::base::Square;
use crate::rules::Symmetry;

/// Proofs come quickly with no more goals than this, or with less potential than this.
const FEW_GOALS: usize = 64;
const LOW_POTENTIAL: u64 = COMPLETE * 5 / 2;
/// With less than this, a long run is better spent on a proof than on the search for a win.
const FAIR_POTENTIAL: u64 = COMPLETE * 5;

/// The squares that have a cell number, in order.
pub struct Numbering(Vec<Square>);

impl Numbering {
    /// Numbers a small board whole, so that a proof still applies after the next move. Of a
    /// larger one, numbers the empty squares in either side's windows, if they are few enough.
    pub fn new(sides: &[Windows; 2]) -> Option<Numbering> {
        let size = sides[0].size;
        if size.cells() <= MAX_CELLS {
            return Some(Numbering(size.squares().collect()));
        }
        let mut squares = Vec::new();
        for square in sides.iter().flat_map(|side| side.iter().flat_map(|window| side.gaps(window)))
        {
            if let Err(place) = squares.binary_search_by_key(&order(square), |&other| order(other))
            {
                squares.insert(place, square);
            }
            if squares.len() > MAX_CELLS {
                return None;
            }
        }
        Some(Numbering(squares))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn square(&self, cell: Cell) -> Square {
        self.0[cell]
    }

    pub fn cell(&self, square: Square) -> Option<Cell> {
        self.0.binary_search_by_key(&order(square), |&other| order(other)).ok()
    }

    fn goals<C: Cells>(&self, side: &Windows) -> Goals<C> {
        let mut windows: Vec<Window> = side.iter().collect();
        windows.sort_by_key(|&Window { start, line, .. }| {
            let offset = i32::from(start.file) * i32::from(line.ranks)
                - i32::from(start.rank) * i32::from(line.files);
            (line.ranks, line.files, offset)
        });
        let mut goals = Goals::default();
        for window in windows {
            goals.add(C::union(side.gaps(window).filter_map(|at| self.cell(at)).map(C::only)));
        }
        goals
    }

    fn mirror(&self, symmetry: Symmetry, all: &[Symmetry]) -> Option<Mirror> {
        let undoes =
            |other: &Symmetry| self.0.iter().all(|&at| other.square(symmetry.square(at)) == at);
        let image = |&square: &Square| self.cell(symmetry.square(square)).map(|cell| cell as u8);
        let cells = self.0.iter().map(image).collect::<Option<_>>()?;
        Some(Mirror { cells, inverse: all.iter().position(undoes)? })
    }
}

fn order(square: Square) -> (u8, u8) {
    (square.rank, square.file)
}

pub struct Compact<C> {
    pub numbering: Numbering,
    /// The side to move attacks.
    pub duel: Duel<C>,
    pub mirrors: Vec<Mirror>,
    /// Whether a proof is likely to be within reach.
    pub is_promising: bool,
}

impl<C: Cells> Compact<C> {
    pub fn new(numbering: Numbering, [mover, other]: &[Windows; 2]) -> Compact<C> {
        let duel = Duel { attack: numbering.goals(mover), defence: numbering.goals(other) };
        let all = Symmetry::all(mover.size);
        let mirrors = all[1..].iter().filter_map(|&one| numbering.mirror(one, &all)).collect();
        let is_small =
            |goals: &Goals<C>| goals.all().len() <= FEW_GOALS || goals.potential() < LOW_POTENTIAL;
        // With four in a row, more room only makes the first player's win easier.
        let is_promising = mover.k <= 4 || is_small(&duel.attack) && is_small(&duel.defence);
        Compact { numbering, duel, mirrors, is_promising }
    }

    pub fn suits_a_long_run(&self) -> bool {
        self.duel.attack.potential().max(self.duel.defence.potential()) < FAIR_POTENTIAL
    }
}
