//! The pattern evaluation, for any K: a weighted sum over the patterns of the empty cells.

use std::sync::OnceLock;

use super::MAX_K;
use super::board::{Board, Cell, Observer};
use super::lines::Lines;
use super::node::Evaluator;
use super::pattern::{Pattern, Rank, Tally};
use super::weights::{PRIOR, VALUE, Weights};
use crate::base::Side;
use crate::search::{Candidate, MAX_PLY, Value};

/// Sums are kept this much finer than the weights, for the faint patterns of large K.
const FINENESS: i32 = 256;
const VALUE_UNIT: i64 = 16 * FINENESS as i64;

/// A pair of weights spread over every pattern and tally: the mover's first, then the other's.
struct Lookup {
    lines: [[i32; 2]; Pattern::COUNT],
    tallies: Box<[[i32; 2]]>,
}

impl Lookup {
    fn new(k: u32, weights: &[Weights; 2]) -> Lookup {
        let mut lines = [[0; 2]; Pattern::COUNT];
        // A gap of K - 1 is a lone stone. It counts nothing, so the board's size adds no bias.
        for gap in 1..k - 1 {
            for width in 1..=Pattern::MAX_WIDTH {
                let weight = |weights: &Weights| line_weight(weights, k, gap, width);
                lines[Pattern::new(gap, width).index()] = weights.each_ref().map(weight);
            }
        }
        let pair_weights = |tally: u16| match Tally(tally).best_two() {
            (Rank::Five, _) | (_, Rank::Weak) => [0; 2],
            (best, second) => weights
                .each_ref()
                .map(|weights| FINENESS * weights.pairs[best as usize - 1][second as usize - 1]),
        };
        Lookup { lines, tallies: (0..Tally::COUNT as u16).map(pair_weights).collect() }
    }

    /// What a cell is worth to `side`, as the mover and as the other.
    fn cell<L: Lines>(&self, lines: L, cell: &Cell<L::Line>, side: Side) -> [i32; 2] {
        let weights = cell.lines.map(|line| self.lines[lines.patterns(line)[side].index()]);
        let pair = self.tallies[cell.tallies[side].index()];
        weights.into_iter().fold(pair, |sum, line| [sum[0] + line[0], sum[1] + line[1]])
    }
}

/// Beyond a gap of 3 the weight falls with the square of the stones, so that lengthening a line
/// is always worth more than starting another.
fn line_weight(weights: &Weights, k: u32, gap: u32, width: u32) -> i32 {
    let weight = FINENESS * weights.lines[gap.min(3) as usize - 1][width as usize - 1];
    if gap <= 3 {
        return weight;
    }
    let (stones, stones_at_gap_3) = ((k - 1 - gap) as i32, (k - 4) as i32);
    weight.max(FINENESS) * stones.pow(2) / stones_at_gap_3.pow(2)
}

pub struct Lookups {
    value: Lookup,
    prior: Lookup,
}

impl Lookups {
    pub fn of(k: u32) -> &'static Lookups {
        static BY_K: [OnceLock<Lookups>; MAX_K as usize] =
            [const { OnceLock::new() }; MAX_K as usize];
        let build = || Lookups { value: Lookup::new(k, &VALUE), prior: Lookup::new(k, &PRIOR) };
        BY_K[k as usize - 1].get_or_init(build)
    }
}

#[derive(Clone)]
pub struct PatternEvaluator<L> {
    lines: L,
    lookups: &'static Lookups,
    /// The evaluation with `x` to move, and with `o` to move.
    sums: [i64; 2],
    earlier: Vec<[i64; 2]>,
}

impl<L: Lines> PatternEvaluator<L> {
    /// Builds the tables that the first search would otherwise spend its time on.
    pub fn prepare(lines: L) {
        Lookups::of(lines.k());
    }

    pub fn new(board: &Board<L>) -> Self {
        let (lines, earlier) = (board.lines, Vec::with_capacity(MAX_PLY + 1));
        let mut new =
            PatternEvaluator { lines, lookups: Lookups::of(lines.k()), sums: [0; 2], earlier };
        board.empty_cells().for_each(|index| new.add_cell(1, &board.cell(index)));
        new
    }

    /// Takes what something is worth to each side, as the mover and as the other.
    fn add(&mut self, sign: i64, worth: [[i32; 2]; 2]) {
        for side in Side::BOTH {
            self.sums[side] += sign * i64::from(worth[side][0] - worth[!side][1]);
        }
    }

    fn add_cell(&mut self, sign: i64, cell: &Cell<L::Line>) {
        self.add(sign, Side::BOTH.map(|side| self.lookups.value.cell(self.lines, cell, side)));
    }

    fn add_line(&mut self, sign: i64, line: L::Line, tallies: [Tally; 2]) {
        let value = &self.lookups.value;
        self.add(sign, self.lines.patterns(line).map(|pattern| value.lines[pattern.index()]));
        self.add(sign, tallies.map(|tally| value.tallies[tally.index()]));
    }
}

impl<L: Lines> Observer<L> for PatternEvaluator<L> {
    fn fill(&mut self, cell: &Cell<L::Line>) {
        self.earlier.push(self.sums);
        self.add_cell(-1, cell);
    }

    fn change(&mut self, lines: [L::Line; 2], tallies: [[Tally; 2]; 2]) {
        self.add_line(-1, lines[0], tallies[0]);
        self.add_line(1, lines[1], tallies[1]);
    }
}

impl<L: Lines> Evaluator<L> for PatternEvaluator<L> {
    fn take_back(&mut self, _: &Board<L>) {
        self.sums = self.earlier.pop().expect("a stone was placed");
    }

    fn evaluate(&mut self, board: &Board<L>) -> Value {
        (self.sums[board.mover()] / VALUE_UNIT) as Value
    }

    fn rate(&mut self, board: &Board<L>, moves: &mut [Candidate]) {
        let (prior, mover) = (&self.lookups.prior, board.mover());
        for candidate in moves {
            let cell = board.cell(candidate.code.index());
            let worth = |side| prior.cell(self.lines, &cell, side);
            candidate.prior = ((worth(mover)[0] + worth(!mover)[1]) / FINENESS) as i16;
        }
    }
}
