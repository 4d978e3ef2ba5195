//! The registry of games. A game is one folder here and one line of `games!`.
//!
//! Its rules are reached through its names, and its players only through [`playable`]. So a
//! program that never calls that, such as the referee, links no search and no network.

mod bitboard;
#[cfg(test)]
mod classic_tests;
#[cfg(test)]
mod conformance;
mod names;
mod player;
#[cfg(any(test, feature = "training"))]
mod solo;

use std::str::FromStr;

#[cfg(feature = "training")]
pub use self::mnk::{Snapshot, Viewpoint, WatchedPlayer, features, learning};
pub use self::names::{GameNameError, Name};
pub use self::player::{NetworkError, Playable, Player};
#[cfg(any(test, feature = "training"))]
pub use self::solo::Solo;
use crate::classic::evaluation_names;
pub use crate::rules::{GameKind, Rule};

/// Each line names a folder, which has a list of `NAMES`, and its [`Playable`] type.
macro_rules! games {
    ($($folder:ident :: $variant:ident,)*) => {
        $(mod $folder;)*

        /// The names of all games, the default's first.
        pub fn names() -> impl Iterator<Item = &'static Name> {
            [$($folder::NAMES),*].into_iter().flatten()
        }

        pub fn playable(kind: &GameKind) -> &dyn Playable {
            None$(.or_else(|| Some(kind.variant::<$folder::$variant>()? as &dyn Playable)))*
                .expect("every kind of game is registered")
        }
    };
}

games! {
    neutreeko::Neutreeko,
    neutron::Neutron,
    mnk::Mnk,
}

/// The games' names in one line, for the help on `--game`.
pub fn names_help() -> String {
    names().flat_map(Name::short_forms).collect::<Vec<_>>().join(", ")
}

/// The names of all games' classic evaluations, the default first.
pub fn all_evaluations() -> Vec<&'static str> {
    let mut all = Vec::new();
    for kind in names().filter_map(Name::example) {
        let mut own = evaluation_names(playable(&kind).repertoire());
        own.retain(|name| !all.contains(name));
        all.extend(own);
    }
    all
}

/// Every registered game, in a few sizes each.
#[cfg(test)]
pub fn samples() -> impl Iterator<Item = GameKind> {
    names().flat_map(|name| name.samples.iter().map(|numbers| (name.build)(numbers).unwrap()))
}

impl FromStr for GameKind {
    type Err = GameNameError;

    fn from_str(text: &str) -> Result<GameKind, GameNameError> {
        names::parse(text, &names().collect::<Vec<_>>())
    }
}

impl Default for GameKind {
    fn default() -> GameKind {
        names().find_map(Name::example).expect("the first game has a default size")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_of_a_game_displays_alike() {
        for (name, shown) in [
            ("Gomoku", "mnk:15,15,5"),
            ("tictactoe", "mnk:3,3,3"),
            ("neutreeko:5,5", "neutreeko"),
            ("NEUTRON:5, 7", "neutron:5,7"),
        ] {
            assert_eq!(name.parse::<GameKind>().unwrap().to_string(), shown);
        }
    }

    #[test]
    fn a_game_knows_its_kind_by_a_name_that_reads_back() {
        for kind in samples() {
            assert_eq!(kind.new_game().kind().to_string().parse(), Ok(kind));
        }
    }

    #[test]
    fn sizes_out_of_range_are_refused() {
        for name in
            ["mnk", "mnk:129,3,3", "mnk:3,3,33", "mnk:0,1,1", "neutron:6,6", "neutreeko:4,5"]
        {
            assert!(matches!(name.parse::<GameKind>(), Err(GameNameError::Parameters { .. })));
        }
        assert!(matches!("chess".parse::<GameKind>(), Err(GameNameError::Unknown { .. })));
    }
}
