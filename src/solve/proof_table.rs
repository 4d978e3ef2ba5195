//! What proof searches have learned, kept from one move of a game to the next.

const WAYS: usize = 4;

/// What a solver knows of one position, in 19 bytes of its own design.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Memo(pub u128, pub [u8; 3]);

/// The key, the memo, the work that it took and its generation. Plain numbers come from the
/// system as untouched zeros, so the part of a table that no proof has reached costs nothing.
type Slot = [u64; 4];

pub struct ProofTable {
    /// Empty until the first entry is stored, since most games never need it.
    slots: Vec<Slot>,
    buckets: usize,
    /// Slots of earlier generations count as empty.
    generation: u32,
}

impl ProofTable {
    pub fn new(bytes: usize) -> ProofTable {
        let buckets = (bytes / size_of::<Slot>() / WAYS).max(1);
        ProofTable { slots: Vec::new(), buckets, generation: 1 }
    }

    /// Forgets everything, at a cost that does not depend on the size.
    pub fn clear(&mut self) {
        self.generation = self.generation.checked_add(1).unwrap_or_else(|| {
            self.slots = Vec::new();
            1
        });
    }

    pub fn probe<T: From<Memo>>(&self, key: u64) -> Option<T> {
        let is_hit = |slot: &&Slot| slot[0] == key && self.is_live(slot);
        let &[_, low, high, rest] = self.slots.get(self.bucket(key))?.iter().find(is_hit)?;
        let [first, second, third, ..] = rest.to_le_bytes();
        Some(Memo(u128::from(high) << 64 | u128::from(low), [first, second, third]).into())
    }

    /// Replaces the position's own entry, or else the one in its bucket that took fewest `nodes`.
    pub fn store(&mut self, key: u64, memo: impl Into<Memo>, nodes: u64) {
        if self.slots.is_empty() {
            self.slots = vec![[0; 4]; self.buckets * WAYS];
        }
        let worth = |&index: &usize| match &self.slots[index] {
            slot if !self.is_live(slot) => 1,
            slot if slot[0] == key => 0,
            slot => 2 + slot[3].to_le_bytes()[3],
        };
        if let Some(index) = self.bucket(key).min_by_key(worth) {
            let Memo(wide, [first, second, third]) = memo.into();
            let work = (nodes + 1).ilog2() as u8;
            let facts = u32::from_le_bytes([first, second, third, work]);
            let rest = u64::from(self.generation) << 32 | u64::from(facts);
            self.slots[index] = [key, wide as u64, (wide >> 64) as u64, rest];
        }
    }

    fn is_live(&self, slot: &Slot) -> bool {
        (slot[3] >> 32) as u32 == self.generation
    }

    fn bucket(&self, key: u64) -> std::ops::Range<usize> {
        let first = WAYS * ((u128::from(key) * self.buckets as u128) >> 64) as usize;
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
        (8..99).for_each(|key| table.store(key, Memo::default(), 1));
        assert_eq!(table.probe(7), Some(entry));
        table.clear();
        assert_eq!(table.probe::<Memo>(7), None);
    }
}
