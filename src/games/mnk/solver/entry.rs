//! What the prover remembers of a position.

use crate::solve::Memo;

/// What is known about whether the attacker wins a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ProofEntry {
    /// A win takes at most this many plies; 0 if none is known.
    pub win_within: u8,
    /// There is no win within this many plies.
    pub open_within: u8,
    /// The move that the proof begins with.
    pub cell: u8,
    /// The cells that the proof depends on.
    pub zone: u128,
}

impl From<Memo> for ProofEntry {
    fn from(Memo(zone, [win_within, open_within, cell]): Memo) -> ProofEntry {
        ProofEntry { win_within, open_within, cell, zone }
    }
}

impl From<ProofEntry> for Memo {
    fn from(ProofEntry { win_within, open_within, cell, zone }: ProofEntry) -> Memo {
        Memo(zone, [win_within, open_within, cell])
    }
}
