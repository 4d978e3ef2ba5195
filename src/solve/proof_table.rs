//! What proof searches have learned, kept from one move of a game to the next.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use serde::{Deserialize, Serialize};

use super::lock;

const WAYS: usize = 4;
/// Each part has its own lock, so threads seldom wait for each other.
const PARTS: usize = 64;
/// A result that took this many nodes is worth a line in a journal.
const COSTLY_NODES: u64 = 1 << 12;

/// What a solver knows of one position, in 19 bytes of its own design.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Memo(pub u128, pub [u8; 3]);

/// A position's key, what is known of it, and the nodes that this took.
pub type Costly = (u64, Memo, u64);

/// The key, the memo, the work that it took and its generation. Plain numbers come from the
/// system as untouched zeros, so the part of a table that no proof has reached costs nothing.
type Slot = [u64; 4];

pub struct ProofTable {
    /// Each is empty until its first entry is stored, since most games never need one.
    parts: [Mutex<Vec<Slot>>; PARTS],
    buckets_in_part: usize,
    /// Slots of earlier generations count as empty.
    generation: u32,
    is_noting: AtomicBool,
    noted: Mutex<Vec<Costly>>,
}

impl ProofTable {
    pub fn new(bytes: usize) -> ProofTable {
        ProofTable {
            parts: std::array::from_fn(|_| Mutex::default()),
            buckets_in_part: (bytes / size_of::<Slot>() / WAYS / PARTS).max(1),
            generation: 1,
            is_noting: AtomicBool::new(false),
            noted: Mutex::default(),
        }
    }

    /// Forgets everything, at a cost that does not depend on the size.
    pub fn clear(&mut self) {
        self.generation = self.generation.checked_add(1).unwrap_or_else(|| {
            self.parts.fill_with(Mutex::default);
            1
        });
    }

    pub fn probe<T: From<Memo>>(&self, key: u64) -> Option<T> {
        let is_hit = |slot: &&Slot| slot[0] == key && self.is_live(slot);
        let slots = lock(&self.parts[key as usize % PARTS]);
        let &[_, low, high, rest] = slots.get(self.bucket(key))?.iter().find(is_hit)?;
        let [first, second, third, ..] = rest.to_le_bytes();
        Some(Memo(u128::from(high) << 64 | u128::from(low), [first, second, third]).into())
    }

    pub fn store(&self, key: u64, memo: impl Into<Memo>, nodes: u64) {
        let memo = memo.into();
        self.restore((key, memo, nodes));
        if nodes >= COSTLY_NODES && self.is_noting.load(Relaxed) {
            lock(&self.noted).push((key, memo, nodes));
        }
    }

    /// Replaces the position's own entry, or else the one in its bucket that took fewest nodes.
    pub fn restore(&self, (key, Memo(wide, [first, second, third]), nodes): Costly) {
        let mut slots = lock(&self.parts[key as usize % PARTS]);
        if slots.is_empty() {
            *slots = vec![[0; 4]; self.buckets_in_part * WAYS];
        }
        let worth = |&index: &usize| match &slots[index] {
            slot if !self.is_live(slot) => 1,
            slot if slot[0] == key => 0,
            slot => 2 + slot[3].to_le_bytes()[3],
        };
        if let Some(index) = self.bucket(key).min_by_key(worth) {
            let work = nodes.saturating_add(1).ilog2() as u8;
            let facts = u32::from_le_bytes([first, second, third, work]);
            let rest = u64::from(self.generation) << 32 | u64::from(facts);
            slots[index] = [key, wide as u64, (wide >> 64) as u64, rest];
        }
    }

    /// The costly results that were stored since the last call. The first call starts the notes.
    pub fn take_notes(&self) -> Vec<Costly> {
        self.is_noting.store(true, Relaxed);
        std::mem::take(&mut lock(&self.noted))
    }

    fn is_live(&self, slot: &Slot) -> bool {
        (slot[3] >> 32) as u32 == self.generation
    }

    fn bucket(&self, key: u64) -> std::ops::Range<usize> {
        let first = WAYS * ((u128::from(key) * self.buckets_in_part as u128) >> 64) as usize;
        first..first + WAYS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn costly_entries_outlast_cheap_ones_until_cleared() {
        let entry = Memo(5 << 100 | 3, [9, 5, 127]);
        let mut table = ProofTable::new(0);
        table.store(7, entry, 1000);
        (8..999).for_each(|key| table.store(key, Memo::default(), 1));
        assert_eq!(table.probe(7), Some(entry));
        table.clear();
        assert_eq!(table.probe::<Memo>(7), None);
    }
}
