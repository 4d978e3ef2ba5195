//! The Universal Game Interface, and its UCI spellings.
//!
//! A runner sends [`Command`]s and an engine answers with [`Reply`]s. Commands are parsed
//! strictly, so that a mistake is named; replies leniently, so that nonsense costs nothing.

mod command;
mod go;
mod info;
mod reply;

use std::fmt;

pub use command::{Command, Query, Refusal, Subject};
pub use go::Go;
pub use info::Info;
pub use reply::{Declaration, NO_MOVE, OptionKind, Reply, SWAP};

/// Which spelling a conversation uses. Displayed as the handshake, `ugi` or `uci`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// Counts mates in plies.
    #[default]
    Ugi,
    /// Counts mates in the moves that the side to move still makes.
    Uci,
}

impl Dialect {
    /// The number after `score mate` for a game that ends within `plies`, negative if lost.
    pub fn mate_count(self, plies: i32) -> i32 {
        match self {
            Dialect::Ugi => plies,
            Dialect::Uci => plies / 2 + plies % 2,
        }
    }

    /// The most plies that `go mate COUNT` allows. In Neutron the loser may make the last move.
    pub fn mate_limit(self, count: u64) -> u64 {
        match self {
            Dialect::Ugi => count,
            Dialect::Uci => count.saturating_mul(2),
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Dialect::Ugi => "ugi",
            Dialect::Uci => "uci",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uci_counts_the_movers_own_moves() {
        let counts = [1, 2, 3, 11, -1, -2, -3, -4].map(|plies| Dialect::Uci.mate_count(plies));
        assert_eq!(counts, [1, 1, 2, 6, -1, -1, -2, -2]);
    }
}
