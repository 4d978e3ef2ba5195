//! Neutron: bring the shared piece home, or leave the opponent no turn.

mod classic;
mod node;
mod rules;

use std::fmt;
use std::sync::Arc;

use super::names::{self, Name};
use super::player::{NetworkError, Playable, Player};
use crate::base::Size;
use crate::classic::Repertoire;
use crate::rules::{GameKind, Rules, Variant};
use crate::search::{Searcher, Style};

pub const NAMES: &[Name] = &[Name {
    word: "neutron",
    aliases: &[("neutron", &[5, 5])],
    usage: "neutron:ROWS,COLUMNS with sides of 5 or 7",
    #[cfg(test)]
    samples: &[&[5, 5], &[5, 7], &[7, 5], &[7, 7]],
    build: |numbers| match *numbers {
        [rows @ (5 | 7), columns @ (5 | 7)] => {
            Some(GameKind::new(Neutron(Size::new(rows, columns))))
        }
        _ => None,
    },
}];

#[derive(Clone, Copy)]
pub struct Neutron(Size);

impl fmt::Display for Neutron {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        names::write(f, self.family(), self.0, Size::new(5, 5))
    }
}

impl Variant for Neutron {
    fn family(&self) -> &'static str {
        "neutron"
    }

    fn summary(&self) -> &'static str {
        "Slide the neutron, then one of your soldiers; the game's first turn slides only a \
         soldier. Pieces stop only at the edge or before another piece. You win when the \
         neutron lands on your home rank, whoever moved it, or when your opponent has no \
         legal turn. A position that stands for the third time is a draw."
    }

    fn start(&self) -> Box<dyn Rules> {
        Box::new(rules::Position::start(self.0))
    }
}

impl Playable for Neutron {
    fn player(&self, network: Option<&[u8]>) -> Result<Arc<dyn Player>, NetworkError> {
        NetworkError::refuse_any(network)?;
        Ok(Arc::new(*self))
    }

    fn repertoire(&self) -> &dyn Repertoire {
        self
    }
}

impl Player for Neutron {
    fn style(&self) -> Style {
        node::STYLE
    }

    fn node(&self, position: &dyn Rules) -> Box<dyn Searcher> {
        Box::new(node::NeutronNode::new(position.setup()))
    }
}
