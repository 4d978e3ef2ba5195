//! Positions as the trainers see them: the numbered lines of the empty cells, from the mover's side.

use std::collections::HashMap;

use super::board::Board;
use super::lines::{LineTable, Lines};
use super::network::{Input, Inputs};
use super::rule_table::RuleTable;
use super::{FIVE, candidates};
use crate::base::{Move, Side};
use crate::rules::{Rule, Rules};
use crate::search::Pressure;

pub const K: u8 = FIVE;

/// For each freestyle line: the masks of `x`, `o` and the outside; its number with the colours
/// swapped; and the pattern and rank that it gives `x`.
pub fn line_facts() -> impl Iterator<Item = [u16; 6]> {
    let table = LineTable::five();
    table.all_masks().zip(0..).map(move |(masks, line)| {
        let (pattern, swapped) = (table.patterns(line)[Side::X], table.line(masks.swapped()));
        let [x, o] = masks.stones.map(|stones| stones as u16);
        [x, o, masks.outside as u16, swapped as u16, pattern.index() as u16, pattern.rank() as u16]
    })
}

pub struct Sample {
    /// The cells that the search would try, then the others that see a stone.
    pub cells: Vec<[u16; 4]>,
    pub candidates: usize,
    /// The best move's place among the candidates.
    pub best: Option<usize>,
}

/// Numbers each input as the mover sees it, with the mover's colour where the rule minds that.
/// In freestyle the numbers are those of the lines.
pub struct Sampler {
    rule: Rule,
    inputs: Inputs,
    /// For each mover, the number of each input.
    numbers: [Vec<u16>; 2],
    /// For each number: the middle, the mover's shift, the other side's, and the mover's colour.
    pub rows: Vec<[u16; 4]>,
    sees_stone: Vec<bool>,
}

impl Sampler {
    pub fn new(rule: Rule) -> Sampler {
        let (inputs, mut rows, mut known) = (Inputs::of(rule), Vec::new(), HashMap::new());
        let numbers = Side::BOTH.map(|mover| {
            let colour = if rule == Rule::Renju { mover as u16 } else { 0 };
            let number = |&input: &Input| {
                let Input { middle, shifts: [own, other] } = inputs.seen_by(mover, input);
                let row = [middle, own.into(), other.into(), colour];
                *known.entry(row).or_insert_with(|| {
                    rows.push(row);
                    u16::try_from(rows.len() - 1).expect("every rule has fewer rows")
                })
            };
            inputs.all.iter().map(number).collect()
        });
        let stones: Vec<_> = LineTable::five().all_masks().map(|masks| masks.stones).collect();
        let sees_stone = rows.iter().map(|row| stones[usize::from(row[0])] != [0; 2]).collect();
        Sampler { rule, inputs, numbers, rows, sees_stone }
    }

    /// `None` for a position that the search never evaluates.
    pub fn sample(&self, position: &dyn Rules, best: Move) -> Option<Sample> {
        match self.rule {
            Rule::Freestyle => self.of_board(&Board::new(LineTable::five(), position), best),
            rule => self.of_board(&Board::new(RuleTable::of(rule), position), best),
        }
    }

    fn of_board<L: Lines<Line = u32>>(&self, board: &Board<L>, best: Move) -> Option<Sample> {
        let mut moves = Vec::new();
        match board.pressure() {
            _ if board.verdict().is_some() => return None,
            Pressure::Check => return None,
            Pressure::Threat => board.defences(&mut moves),
            Pressure::Calm => candidates::near_stones(board, &mut moves),
        }
        board.drop_forbidden(&mut moves, 0);
        let number = |line: u32| {
            let input = self.inputs.of_line.get(line as usize).map_or(line as usize, |&i| i.into());
            self.numbers[board.mover()][input]
        };
        let cell = |index: usize| board.cell(index).lines.map(number);
        let listed = || moves.iter().map(|listed| listed.code.index());
        let best = listed().position(|index| Move::Place(board.cell(index).square) == best);
        let others = board.empty_cells().filter(|&index| listed().all(|listed| listed != index));
        let sees_stone =
            |rows: &[u16; 4]| rows.iter().any(|&row| self.sees_stone[usize::from(row)]);
        let cells = listed().map(cell).chain(others.map(cell).filter(sees_stone)).collect();
        Some(Sample { cells, candidates: moves.len(), best })
    }
}
