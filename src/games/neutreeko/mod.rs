//! Neutreeko: slide three pieces into a row.

mod classic;
mod node;
mod rules;
mod table;

use std::fmt;
use std::sync::Arc;

use super::names::{self, Name};
use super::player::{NetworkError, Playable, Player};
use crate::base::Size;
use crate::classic::Repertoire;
use crate::rules::{GameKind, Rules, Variant};
use crate::search::{Searcher, Style};
use crate::solve::Solver;

pub const NAMES: &[Name] = &[Name {
    word: "neutreeko",
    aliases: &[("neutreeko", &[5, 5])],
    usage: "neutreeko:ROWS,COLUMNS with sides of 5 to 8",
    #[cfg(test)]
    samples: &[&[5, 5], &[6, 7], &[8, 8]],
    build: |numbers| match *numbers {
        [rows @ 5..=8, columns @ 5..=8] => Some(GameKind::new(Neutreeko(Size::new(rows, columns)))),
        _ => None,
    },
}];

#[derive(Clone, Copy)]
pub struct Neutreeko(Size);

impl fmt::Display for Neutreeko {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        names::write(f, self.family(), self.0, Size::new(5, 5))
    }
}

impl Variant for Neutreeko {
    fn family(&self) -> &'static str {
        "neutreeko"
    }

    fn summary(&self) -> &'static str {
        "Slide one of your pieces in any of the eight directions. It stops only at the edge \
         or before another piece. Three of yours side by side in a straight or diagonal line \
         win. A position that stands for the third time is a draw."
    }

    fn start(&self) -> Box<dyn Rules> {
        Box::new(rules::Position::start(self.0))
    }
}

impl Playable for Neutreeko {
    fn player(&self, network: Option<&[u8]>) -> Result<Arc<dyn Player>, NetworkError> {
        NetworkError::refuse_any(network)?;
        Ok(Arc::new(*self))
    }

    fn solver(&self) -> Option<&dyn Solver> {
        Some(self)
    }

    fn repertoire(&self) -> &dyn Repertoire {
        self
    }
}

impl Player for Neutreeko {
    fn style(&self) -> Style {
        node::STYLE
    }

    fn node(&self, position: &dyn Rules) -> Box<dyn Searcher> {
        Box::new(node::NeutreekoNode::new(position.setup()))
    }
}
