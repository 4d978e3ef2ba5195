//! Picks the lines and the evaluation that play a game of K in a row.

use std::sync::Arc;

use super::board::Board;
use super::evaluation::PatternEvaluator;
use super::freestyle_table::FreestyleTable;
use super::lines::{LineTable, Lines, Windows};
use super::network::{Network, NetworkEvaluator};
use super::node::MnkNode;
use super::rule_table::RuleTable;
use super::{FIVE, Mnk, styles};
use crate::classic::Repertoire;
use crate::games::player::{NetworkError, Playable, Player};
use crate::rules::{Rule, Rules};
use crate::search::{Searcher, Style};
use crate::solve::Solver;

/// Set when building the opponent that the freestyle network has to beat.
const PATTERNS_ONLY: bool = option_env!("PLYLINE_PATTERNS_ONLY").is_some();

impl Playable for Mnk {
    fn player(&self, file: Option<&[u8]>) -> Result<Arc<dyn Player>, NetworkError> {
        let is_freestyle = self.rule == Rule::Freestyle;
        if self.k != FIVE || PATTERNS_ONLY && is_freestyle {
            NetworkError::refuse_any(file)?;
            return Ok(match LineTable::of(self.k) {
                Some(table) => ByPatterns::player(table),
                None => ByPatterns::player(Windows { k: self.k.into() }),
            });
        }
        let network = match file {
            Some(bytes) => Arc::new(Network::read(bytes, self.rule).map_err(NetworkError::Unfit)?),
            None => Network::embedded(self.rule),
        };
        Ok(if is_freestyle {
            Arc::new(ByNetwork(FreestyleTable::get(), network))
        } else {
            Arc::new(ByNetwork(RuleTable::of(self.rule), network))
        })
    }

    /// The solver's arguments take it that a stone never hurts its owner, as only in freestyle.
    fn solver(&self) -> Option<&dyn Solver> {
        (self.rule == Rule::Freestyle).then_some(self)
    }

    fn repertoire(&self) -> &dyn Repertoire {
        self
    }
}

struct ByPatterns<L>(L);

impl<L: Lines + 'static> ByPatterns<L> {
    fn player(lines: L) -> Arc<dyn Player> {
        PatternEvaluator::prepare(lines);
        Arc::new(ByPatterns(lines))
    }
}

impl<L: Lines + 'static> Player for ByPatterns<L> {
    fn style(&self) -> Style {
        styles::PATTERNS
    }

    fn node(&self, position: &dyn Rules) -> Box<dyn Searcher> {
        let board = Board::new(self.0, position);
        Box::new(MnkNode { evaluator: PatternEvaluator::new(&board), board })
    }
}

struct ByNetwork<L>(L, Arc<Network>);

impl<L: Lines<Line: Into<u32>> + 'static> Player for ByNetwork<L> {
    fn style(&self) -> Style {
        styles::NETWORK
    }

    fn node(&self, position: &dyn Rules) -> Box<dyn Searcher> {
        let board = Board::new(self.0, position);
        Box::new(MnkNode { evaluator: NetworkEvaluator::new(&board, self.1.clone()), board })
    }
}
