//! The learned evaluation for five in a row, on any board and under any rule.
//!
//! An empty cell's *activation* is the sum of its four lines' rows, clamped. The [`Field`] pools
//! the activations by region, the [`Head`] for its situation judges the position from the pools,
//! and the [`Palate`] rates its moves.
//!
//! A move costs nothing here. The field catches up when a position is judged, which the many
//! positions in a run of fours never are.

mod entrance;
mod field;
mod file;
mod head;
mod inputs;
#[cfg(feature = "training")]
pub mod learning;
mod priors;
mod situation;
mod vector;
mod weights;

use std::marker::PhantomData;
use std::sync::Arc;

use self::field::{Activation, Area, Field, Place};
use self::head::{Head, Hidden};
use self::priors::{PARTS_PER_LOGIT, Palate};
use self::situation::situation;
use self::vector::Vectors;
pub use self::weights::Network;
use super::board::{Board, Observer};
use super::lines::Lines;
use super::node::Evaluator;
use crate::base::Random;
use crate::search::{Candidate, Value};

const VALUE_PER_LOGIT: f32 = 200.0;
const PRIOR_PER_LOGIT: i16 = 100;

/// A position on the search's path that the field has caught up with.
#[derive(Clone)]
struct Stage {
    ply: usize,
    /// How many activations had been replaced.
    logged: usize,
    stones: Area,
    head: usize,
    hidden: Hidden,
}

#[derive(Clone)]
pub struct NetworkEvaluator<L> {
    lines: PhantomData<L>,
    network: Arc<Network>,
    vectors: Vectors,
    field: Field,
    palate: Palate,
    /// Where each of the board's cells is in the field.
    places: Vec<Place>,
    /// Never empty: the first is the root.
    stages: Vec<Stage>,
    /// The first `logged` are the activations that were replaced, oldest first, and where.
    replaced: Vec<Activation>,
    replaced_at: Vec<Place>,
    logged: usize,
}

/// The network's rows for four of `L`'s lines.
#[inline(always)]
fn rows<L: Lines<Line: Into<u32>>>(row_of_line: &[u16], [a, b, c, d]: [L::Line; 4]) -> [usize; 4] {
    let row = |line: u32| {
        if L::IS_FREESTYLE { line as usize } else { row_of_line[line as usize].into() }
    };
    [row(a.into()), row(b.into()), row(c.into()), row(d.into())]
}

impl<L: Lines<Line: Into<u32>>> NetworkEvaluator<L> {
    pub fn new(board: &Board<L>, network: Arc<Network>) -> Self {
        NetworkEvaluator::with_vectors(board, network, Vectors::widest())
    }

    fn with_vectors(board: &Board<L>, network: Arc<Network>, vectors: Vectors) -> Self {
        let (mut field, mut stones) = (Field::new(board.size()), Area::NOWHERE);
        let places: Vec<Place> = board.size().squares().map(|square| field.place(square)).collect();
        let head = network.head_number(board.mover(), situation(board));
        let hidden = vectors.run(
            #[inline(always)]
            || {
                for (index, &place) in places.iter().enumerate() {
                    let cell = board.cell(index);
                    if board.is_empty(index) {
                        let rows = rows::<L>(&network.row_of_line, cell.lines);
                        field.editor().replace(place, Activation::of(&network.rows, rows));
                    } else {
                        stones = stones.including(cell.square);
                    }
                }
                let pooled = Head::pooled(&field.pool(stones), board.mover());
                network.entrances[head].hidden(vectors, &pooled)
            },
        );
        NetworkEvaluator {
            lines: PhantomData,
            network,
            vectors,
            palate: Palate::new(&field),
            field,
            places,
            stages: vec![Stage { ply: board.ply(), logged: 0, stones, head, hidden }],
            replaced: Vec::new(),
            replaced_at: Vec::new(),
            logged: 0,
        }
    }

    /// Brings the field back to the last stage, and on to the board's position. Returns the number
    /// of its head too.
    #[inline(always)]
    fn catch_up(&mut self, board: &Board<L>) -> (usize, Hidden) {
        let &Stage { ply, logged, stones, head, hidden } =
            self.stages.last().expect("the root stays");
        self.rewind(logged);
        if ply == board.ply() {
            return (head, hidden);
        }
        self.advance(board, ply);
        let squares = board.filled_since(ply).map(|index| board.square(index));
        let stones = squares.fold(stones, Area::including);
        let pooled = Head::pooled(&self.field.pool(stones), board.mover());
        let head = self.network.head_number(board.mover(), situation(board));
        let hidden = self.network.entrances[head].hidden(self.vectors, &pooled);
        self.stages.push(Stage { ply: board.ply(), logged: self.logged, stones, head, hidden });
        (head, hidden)
    }

    #[inline(always)]
    fn rewind(&mut self, logged: usize) {
        let (mut editor, stale) = (self.field.editor(), logged..self.logged);
        for (&old, &place) in
            self.replaced[stale.clone()].iter().zip(&self.replaced_at[stale]).rev()
        {
            editor.replace(place, old);
        }
        self.logged = logged;
    }

    /// Shows the field the moves after `ply`.
    #[inline(always)]
    fn advance(&mut self, board: &Board<L>, ply: usize) {
        let most = self.logged + (board.ply() - ply) * (4 * L::SLOTS);
        if self.replaced.len() < most {
            self.replaced.resize(2 * most, Activation::default());
            self.replaced_at.resize(2 * most, Place::default());
        }
        let (mut editor, places) = (self.field.editor(), &self.places[..]);
        let (table, row_of_line) = (&self.network.rows[..], &self.network.row_of_line[..]);
        let (replaced, replaced_at) = (&mut self.replaced[..most], &mut self.replaced_at[..most]);
        let mut logged = self.logged;
        for stone in board.filled_since(ply) {
            let place = places[stone];
            (replaced_at[logged], replaced[logged]) =
                (place, editor.replace(place, Activation::default()));
            logged += 1;
            board.for_each_neighbour(
                stone,
                #[inline(always)]
                |index| {
                    let rows = rows::<L>(row_of_line, board.lines_at(index));
                    let (place, new) = (places[index], Activation::of(table, rows));
                    (replaced_at[logged], replaced[logged]) = (place, editor.replace(place, new));
                    logged += 1;
                },
            );
        }
        self.logged = logged;
    }

    /// The logits of the mover's expected points, and of a draw.
    fn outlook(&mut self, board: &Board<L>) -> [f32; 2] {
        self.vectors.run(
            #[inline(always)]
            || {
                let (head, hidden) = self.catch_up(board);
                let head = &self.network.heads[head];
                head.outlook.apply(&head.narrow(&hidden))
            },
        )
    }
}

impl<L: Lines> Observer<L> for NetworkEvaluator<L> {}

impl<L: Lines<Line: Into<u32>>> Evaluator<L> for NetworkEvaluator<L> {
    const IS_SLOW: bool = true;

    fn take_back(&mut self, board: &Board<L>) {
        self.stages.pop_if(|stage| stage.ply > board.ply());
    }

    fn evaluate(&mut self, board: &Board<L>) -> Value {
        (self.outlook(board)[0] * VALUE_PER_LOGIT) as Value
    }

    fn local_key(&self, board: &Board<L>) -> u64 {
        let Some(last) = board.filled_since(0).next_back() else { return 0 };
        let add = |key: u64, line: L::Line| key.rotate_left(16) ^ u64::from(line.into());
        let stone = Random::new(2 * last as u64 + board.mover() as u64).next_u64();
        board.lines_at(last).into_iter().fold(stone, add)
    }

    fn draw_chance(&mut self, board: &Board<L>) -> Option<u16> {
        Some((1000.0 / (1.0 + libm::expf(-self.outlook(board)[1]))) as u16)
    }

    fn rate(&mut self, board: &Board<L>, moves: &mut [Candidate]) {
        self.vectors.run(
            #[inline(always)]
            || {
                let (head, hidden) = self.catch_up(board);
                let Self { network, field, palate, places, .. } = self;
                let codes = moves.iter().map(|listed| listed.code.0);
                let (first, last) = codes
                    .fold((u16::MAX, 0), |(first, last), code| (first.min(code), last.max(code)));
                if first > last {
                    return;
                }
                let rank = |code: u16| board.square(code.into()).rank;
                let (mover, tiles) = (board.mover(), field.tiles_of_ranks(rank(first), rank(last)));
                let head = &network.heads[head];
                palate.prepare(field, tiles, mover, head, &head.tastes(&hidden));
                let (rater, places) = (palate.rater(field), &places[..]);
                for Candidate { code, prior } in moves {
                    let parts = rater.rate(places[code.index()]);
                    *prior = parts.div_euclid(PARTS_PER_LOGIT / PRIOR_PER_LOGIT);
                }
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Move, Size};
    use crate::games::mnk::candidates::near_stones;
    use crate::games::mnk::freestyle_table::FreestyleTable;
    use crate::games::mnk::rules::Position;
    use crate::games::mnk::{FIVE, Mnk};
    use crate::rules::{Rule, Rules};

    type Table = &'static FreestyleTable;

    fn table() -> Table {
        FreestyleTable::get()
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
                    evaluator.take_back(&board);
                    continue;
                }
                let index = *random.choose(&board.empty_cells().collect::<Vec<_>>()).unwrap();
                position.play(Move::Place(board.square(index)));
                board.place(index, &mut evaluator);
                // Most positions are passed over, so that the field has several moves to catch up.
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
        assert_eq!(value(21, "c3 d5 e4"), value(70, "c3 d5 e4"));
        assert_eq!(value(21, "c3 d5 e4"), value(21, "s3 r5 q4"));
        assert_eq!(value(21, "c3 d5 e4"), value(21, "c3 e4 d5"));
    }
}
