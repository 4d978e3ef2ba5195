//! The learned evaluation for five in a row, on any board and under any rule.
//!
//! A move only notes the lines that it changes. The sums catch up when a position is judged,
//! which the many positions in a run of fours never are.

mod file;
mod inputs;
mod layers;
mod vector;

use std::marker::PhantomData;
use std::sync::Arc;

#[cfg(feature = "training")]
pub use self::inputs::{Input, Inputs};
pub use self::layers::Network;
use self::layers::{Hidden, Sums, WIDTH};
use self::vector::Vectors;
use super::FIVE;
use super::board::{Board, Cell, Observer};
use super::lines::Lines;
use super::node::Evaluator;
use super::pattern::Tally;
use crate::base::Side;
use crate::search::{Candidate, MAX_PLY, Value};

/// The most empty cells whose lines one stone changes.
const NEIGHBOURS: usize = 8 * FIVE as usize;

/// One row of a cell became `new`. It is the first of the cell's old `rows`.
#[derive(Clone, Copy, Default)]
struct Change {
    rows: [u32; 4],
    new: u32,
}

/// One position on the search's path, and the move that led to it.
#[derive(Clone)]
#[repr(C, align(64))]
struct Frame {
    sums: Sums,
    hidden: Option<Hidden>,
    filled: [u32; 4],
    changes: [Change; NEIGHBOURS],
    change_count: usize,
}

#[derive(Clone)]
pub struct NetworkEvaluator<L> {
    lines: PhantomData<L>,
    network: Arc<Network>,
    vectors: Vectors,
    frames: Vec<Frame>,
    ply: usize,
    /// The last frame whose sums are current.
    summed: usize,
}

/// The network's row for one of `L`'s lines.
#[inline(always)]
fn row<L: Lines>(network: &Network, line: u32) -> u32 {
    if L::IS_FREESTYLE { line } else { network.row_of_line[line as usize].into() }
}

#[inline(always)]
fn rows<L: Lines>(network: &Network, [a, b, c, d]: [u32; 4]) -> [u32; 4] {
    [row::<L>(network, a), row::<L>(network, b), row::<L>(network, c), row::<L>(network, d)]
}

impl<L: Lines<Line = u32>> NetworkEvaluator<L> {
    pub fn new(board: &Board<L>, network: Arc<Network>) -> Self {
        NetworkEvaluator::with_vectors(board, network, Vectors::widest())
    }

    fn with_vectors(board: &Board<L>, network: Arc<Network>, vectors: Vectors) -> Self {
        let mut sums = [0; WIDTH];
        for index in board.empty_cells() {
            let activation = network.activation(rows::<L>(&network, board.cell(index).lines));
            sums.iter_mut().zip(activation).for_each(|(sum, active)| *sum += i32::from(active));
        }
        let changes = [Change::default(); NEIGHBOURS];
        let root = Frame { sums, hidden: None, filled: [0; 4], changes, change_count: 0 };
        let frames = vec![root; MAX_PLY + 2];
        NetworkEvaluator { lines: PhantomData, network, vectors, frames, ply: 0, summed: 0 }
    }

    #[inline(always)]
    fn catch_up(&mut self) {
        while let [last, frame, ..] = &mut self.frames[self.summed..=self.ply] {
            let mut gain = self.network.activation(frame.filled);
            gain.iter_mut().for_each(|gain| *gain = -*gain);
            for change in &frame.changes[..frame.change_count] {
                self.network.add_change(&mut gain, change.rows, change.new);
            }
            for ((sum, old), gain) in frame.sums.iter_mut().zip(&last.sums).zip(gain) {
                *sum = old + i32::from(gain);
            }
            self.summed += 1;
        }
    }

    #[inline(always)]
    fn hidden(&mut self, mover: Side) -> Hidden {
        if let Some(hidden) = self.frames[self.ply].hidden {
            return hidden;
        }
        self.catch_up();
        let frame = &mut self.frames[self.ply];
        *frame.hidden.insert(self.network.hidden(&frame.sums, mover))
    }
}

impl<L: Lines<Line = u32>> Observer<L> for NetworkEvaluator<L> {
    fn fill(&mut self, cell: &Cell<u32>) {
        self.ply += 1;
        let (frame, filled) = (&mut self.frames[self.ply], rows::<L>(&self.network, cell.lines));
        (frame.filled, frame.change_count, frame.hidden) = (filled, 0, None);
    }

    #[inline]
    fn change(&mut self, cell: &Cell<u32>, direction: usize, new: u32, _: [Tally; 2]) {
        let (network, new) = (&*self.network, row::<L>(&self.network, new));
        // A stone at the very end of a long line seldom changes its row.
        if !L::IS_FREESTYLE && new == row::<L>(network, cell.lines[direction % 4]) {
            return;
        }
        network.prefetch(new);
        let frame = &mut self.frames[self.ply];
        let rows = rows::<L>(network, [0, 1, 2, 3].map(|turn| cell.lines[(direction + turn) % 4]));
        frame.changes[frame.change_count] = Change { rows, new };
        frame.change_count += 1;
    }
}

impl<L: Lines<Line = u32>> Evaluator<L> for NetworkEvaluator<L> {
    fn take_back(&mut self) {
        self.ply -= 1;
        self.summed = self.summed.min(self.ply);
    }

    fn evaluate(&mut self, board: &Board<L>) -> Value {
        self.vectors.run(
            #[inline(always)]
            || {
                let hidden = self.hidden(board.mover());
                self.network.value(&hidden, board.mover())
            },
        )
    }

    fn rate(&mut self, board: &Board<L>, moves: &mut [Candidate]) {
        self.vectors.run(
            #[inline(always)]
            || {
                let hidden = self.hidden(board.mover());
                let network = &*self.network;
                let taste = network.taste(&hidden, board.mover());
                for Candidate { code, prior } in moves {
                    *prior =
                        network.prior(rows::<L>(network, board.cell(code.index()).lines), &taste);
                }
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Move, Random, Size};
    use crate::games::mnk::Mnk;
    use crate::games::mnk::candidates::near_stones;
    use crate::games::mnk::lines::LineTable;
    use crate::games::mnk::rules::Position;
    use crate::rules::{Rule, Rules};

    type Table = &'static LineTable;

    fn table() -> Table {
        LineTable::five()
    }

    fn network() -> Arc<Network> {
        Network::embedded(Rule::Freestyle)
    }

    fn start(size: Size) -> Position {
        Position::start(Mnk { size, k: FIVE, rule: Rule::Freestyle })
    }

    fn judge(
        evaluator: &mut NetworkEvaluator<Table>,
        board: &Board<Table>,
    ) -> (Value, Vec<Candidate>) {
        let mut moves = Vec::new();
        near_stones(board, &mut moves);
        evaluator.rate(board, &mut moves);
        (evaluator.evaluate(board), moves)
    }

    #[test]
    fn every_instruction_set_follows_a_fresh_portable_network() {
        let portable = Vectors::available().next().unwrap();
        for (vectors, seed) in Vectors::available().flat_map(|set| (0..6).map(move |i| (set, i))) {
            let mut random = Random::new(seed);
            let mut path = vec![start(Size::new(9 + 2 * seed as u8, 13))];
            let mut board = Board::new(table(), &path[0]);
            let mut evaluator = NetworkEvaluator::with_vectors(&board, network(), vectors);
            for _ in 0..200 {
                let mut position = path[path.len() - 1].clone();
                if path.len() > 1 && (position.ending().is_some() || random.below(3) == 0) {
                    path.pop();
                    board.take_back();
                    evaluator.take_back();
                    continue;
                }
                let index = *random.choose(&board.empty_cells().collect::<Vec<_>>()).unwrap();
                position.play(Move::Place(board.cell(index).square));
                board.place(index, &mut evaluator);
                // Most positions are passed over, so that the sums have several moves to catch up.
                if random.below(3) == 0 {
                    let fresh_board = Board::new(table(), &position);
                    let mut fresh =
                        NetworkEvaluator::with_vectors(&fresh_board, network(), portable);
                    assert_eq!(judge(&mut evaluator, &board), judge(&mut fresh, &fresh_board));
                }
                path.push(position);
            }
        }
    }

    #[test]
    fn neither_open_space_nor_a_reflection_changes_the_value() {
        let value = |side: u8, moves: &str| {
            let mut position = start(Size::new(side, side));
            moves.split(' ').for_each(|mv| position.play(mv.parse().unwrap()));
            let board = Board::new(table(), &position);
            NetworkEvaluator::new(&board, network()).evaluate(&board)
        };
        assert_eq!(value(20, "c3 d5 e4"), value(70, "c3 d5 e4"));
        assert_eq!(value(20, "c3 d5 e4"), value(20, "r3 q5 p4"));
        assert_eq!(value(20, "c3 d5 e4"), value(20, "c3 e4 d5"));
    }
}
