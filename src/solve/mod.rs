//! Exact values: what a game's solver is asked, the tools that solvers share, how their proofs
//! steer the search, and how they become certificates. Like the search, it knows no game.

mod background;
mod book;
mod by_search;
mod certify;
mod effort;
mod facts;
mod inquiry;
mod journal;
mod player;
mod proof_table;
pub mod retrograde;
mod rounds;
mod team;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use background::{Background, Pending, Shelf};
pub use book::{Book, Cited, Uncertified};
pub use effort::{Effort, Exhausted};
pub use facts::{Fact, Facts};
pub use inquiry::{Advice, Brief, Inquiry, Partial, Solution, Solver};
pub use journal::Journal;
pub use proof_table::{Memo, ProofTable};
pub use rounds::Solutions;
pub use team::{Team, Watch};

/// The most memory for proofs in play, where the process must stay within `Hash` and 32 MiB.
pub const ROOM_BESIDE_HASH: usize = 16 << 20;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
