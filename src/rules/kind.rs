//! Which game is played. The names are read in `games`, which knows them all.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use super::{Rule, Rules};
use crate::base::Size;

/// A game in one size, as a type of its own. It displays as its name.
pub trait Variant: Any + fmt::Display + Send + Sync {
    /// What its pieces and moves are like: `neutreeko`, `neutron` or `mnk`.
    fn family(&self) -> &'static str;

    /// The rules in a few sentences.
    fn summary(&self) -> &'static str;

    fn start(&self) -> Box<dyn Rules>;

    /// K and what wins, in a game where stones are placed to get K in a row.
    fn row(&self) -> Option<(u8, Rule)> {
        None
    }
}

/// A game and its size, as named by `--game`. Displayed as `neutron`, `neutron:7,7` or
/// `mnk:15,15,5`, whatever name it was given by.
#[derive(Clone)]
pub struct GameKind(Arc<dyn Variant>);

impl GameKind {
    pub fn new(variant: impl Variant) -> GameKind {
        GameKind(Arc::new(variant))
    }

    /// The typed game, if it is a `V`.
    pub fn variant<V: Variant>(&self) -> Option<&V> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    /// `neutreeko`, `neutron`, or `mnk` for every game of K in a row.
    pub fn family(&self) -> &'static str {
        self.0.family()
    }

    /// The rules in a few sentences.
    pub fn summary(&self) -> &'static str {
        self.0.summary()
    }

    pub fn size(&self) -> Size {
        self.0.start().setup().size()
    }

    /// K, in a game where stones are placed to get K in a row.
    pub fn line_length(&self) -> Option<u8> {
        self.0.row().map(|(k, _)| k)
    }

    /// What wins, in a game where stones are placed to get K in a row.
    pub fn rule(&self) -> Option<Rule> {
        self.0.row().map(|(_, rule)| rule)
    }

    pub fn start(&self) -> Box<dyn Rules> {
        self.0.start()
    }
}

impl PartialEq for GameKind {
    fn eq(&self, other: &GameKind) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for GameKind {}

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.to_string())
    }
}

impl fmt::Debug for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
