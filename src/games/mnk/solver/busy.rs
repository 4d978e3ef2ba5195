//! How threads share one proof: each runs the same search on one table, and puts off the attacks
//! that another is refuting. Every attack must be refuted in the end, so little is done in vain.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::cells::{Cell, Cells};
use super::duel::Duel;
use super::weights::Weights;
use crate::base::Random;

const SLOTS: usize = 1 << 12;
/// Deeper searches end too soon to be worth sharing.
const SHARED_PLIES: usize = 14;

/// The moves that some thread is working on. A mark that is lost only costs time.
pub struct Busy(Vec<AtomicU64>);

/// The marks of one position, unless it is not shared.
pub struct Marks<'a>(Option<(&'a Busy, u64)>);

/// Lifts its mark when dropped.
pub struct Mark<'a>(&'a AtomicU64);

impl Busy {
    pub fn among(threads: usize) -> Busy {
        Busy((0..if threads > 1 { SLOTS } else { 0 }).map(|_| AtomicU64::new(0)).collect())
    }

    pub fn at<C: Cells>(&self, duel: &Duel<C>, ply: usize) -> Marks<'_> {
        Marks((!self.0.is_empty() && ply <= SHARED_PLIES).then(|| (self, duel.key())))
    }
}

impl<'a> Marks<'a> {
    /// The heaviest of `cells` that no thread has taken, or else the heaviest, to help with it.
    pub fn next<C: Cells>(&self, weights: &Weights, cells: C) -> Option<(Cell, Option<Mark<'a>>)> {
        if let Some((busy, position)) = self.0 {
            let mut free = cells;
            while let Some(cell) = weights.heaviest(free) {
                let key = Random::new(position ^ cell as u64).next_u64();
                let slot = &busy.0[key as usize % SLOTS];
                if slot.swap(key, Relaxed) != key {
                    return Some((cell, Some(Mark(slot))));
                }
                free &= !C::only(cell);
            }
        }
        Some((weights.heaviest(cells)?, None))
    }
}

impl Drop for Mark<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}
