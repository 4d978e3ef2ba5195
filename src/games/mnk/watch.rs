//! A freestyle player that tells which positions its searches evaluate.

use std::sync::mpsc::Sender;

use super::board::{Board, Observer};
use super::freestyle_table::FreestyleTable;
use super::network::{Network, NetworkEvaluator};
use super::node::{Evaluator, MnkNode};
use super::styles;
use crate::games::player::Player;
use crate::rules::{Rule, Rules};
use crate::search::{Candidate, Searcher, Style, Value};

type Table = &'static FreestyleTable;

/// Neighbours in a search are much alike, so only one evaluation in this many is told.
const SPACING: u32 = 30;

/// Sends the cells that were filled on the way from the root.
pub struct WatchedPlayer(pub Sender<Vec<usize>>);

impl Player for WatchedPlayer {
    fn style(&self) -> Style {
        styles::NETWORK
    }

    fn node(&self, position: &dyn Rules) -> Box<dyn Searcher> {
        let board = Board::new(FreestyleTable::get(), position);
        let inner = NetworkEvaluator::new(&board, Network::embedded(Rule::Freestyle));
        Box::new(MnkNode { evaluator: Watched { inner, paths: self.0.clone(), count: 0 }, board })
    }
}

#[derive(Clone)]
struct Watched {
    inner: NetworkEvaluator<Table>,
    paths: Sender<Vec<usize>>,
    count: u32,
}

impl Observer<Table> for Watched {}

impl Evaluator<Table> for Watched {
    const IS_SLOW: bool = true;

    fn take_back(&mut self, board: &Board<Table>) {
        self.inner.take_back(board);
    }

    fn evaluate(&mut self, board: &Board<Table>) -> Value {
        self.count += 1;
        if self.count.is_multiple_of(SPACING) {
            _ = self.paths.send(board.filled_since(0).collect());
        }
        self.inner.evaluate(board)
    }

    fn local_key(&self, board: &Board<Table>) -> u64 {
        self.inner.local_key(board)
    }

    fn rate(&mut self, board: &Board<Table>, moves: &mut [Candidate]) {
        self.inner.rate(board, moves);
    }
}
