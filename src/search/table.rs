//! The transposition table, shared between threads without locks.
//!
//! A slot holds its data and `key ^ data`. A read that mixes two writes then fails the key
//! check, so a hit always belongs to the full 64-bit key.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::value::{Depth, PLY, Value};
use super::{MoveCode, memory};
use crate::base::Bound;

const MIB: usize = 1 << 20;
const GENERATION_SHIFT: u32 = 42;
const LAST_GENERATION: u32 = (1 << (64 - GENERATION_SHIFT)) - 1;
const NO_MOVE: u16 = u16::MAX;

/// What an earlier visit learned about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub best: Option<MoveCode>,
    pub value: Value,
    pub quarter_plies: u8,
    pub bound: Bound,
}

impl Entry {
    pub fn new(best: Option<MoveCode>, value: Value, depth: Depth, bound: Bound) -> Entry {
        let quarter_plies = ((depth + PLY / 8) / (PLY / 4)).clamp(0, u8::MAX.into()) as u8;
        Entry { best, value, quarter_plies, bound }
    }

    /// The greatest depth that rounds to the stored one.
    pub fn depth(&self) -> Depth {
        Depth::from(self.quarter_plies) * (PLY / 4) + PLY / 8 - 1
    }

    fn pack(self, generation: u32) -> u64 {
        u64::from(self.best.map_or(NO_MOVE, |code| code.0))
            | u64::from(self.value as u16) << 16
            | u64::from(self.quarter_plies) << 32
            | (self.bound as u64) << 40
            | u64::from(generation) << GENERATION_SHIFT
    }

    fn unpack(data: u64) -> Entry {
        Entry {
            best: (data as u16 != NO_MOVE).then_some(MoveCode(data as u16)),
            value: ((data >> 16) as i16).into(),
            quarter_plies: (data >> 32) as u8,
            bound: [Bound::Exact, Bound::Lower, Bound::Upper, Bound::Upper]
                [(data >> 40) as usize & 3],
        }
    }
}

fn generation_of(data: u64) -> u32 {
    (data >> GENERATION_SHIFT) as u32
}

#[derive(Default)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

/// One cache line.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

pub struct Table {
    buckets: Vec<Bucket>,
    /// Counts searches, and stamps each entry.
    generation: AtomicU32,
    /// Entries stamped before this count as empty, which makes clearing free.
    first_live: AtomicU32,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot get {0} MiB of memory for the hash table")]
pub struct TableError(usize);

impl Table {
    pub const DEFAULT_MIB: usize = 32;
    pub const MAX_MIB: usize = 1 << 20;

    /// Takes all its memory at once, so that no search waits for pages.
    pub fn new(mib: usize) -> Result<Table, TableError> {
        let bytes = mib.max(1).checked_mul(MIB).ok_or(TableError(mib))?;
        // An allocator may promise more than there is, and the process is killed on touching it.
        if mib > 1 && !memory::can_hold(bytes as u64) {
            return Err(TableError(mib));
        }
        let count = bytes / size_of::<Bucket>();
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(count).map_err(|_| TableError(mib))?;
        memory::prefer_huge_pages(buckets.spare_capacity_mut());
        buckets.resize_with(count, Bucket::default);
        Ok(Table { buckets, generation: AtomicU32::new(1), first_live: AtomicU32::new(1) })
    }

    /// Forgets everything, at a cost that does not depend on the size.
    pub fn clear(&self) {
        self.begin_search();
        self.first_live.store(self.generation.load(Relaxed), Relaxed);
    }

    /// Ages the entries, so that those of earlier searches are replaced first.
    pub fn begin_search(&self) {
        if self.generation.fetch_add(1, Relaxed) == LAST_GENERATION {
            self.slots().for_each(|slot| slot.data.store(0, Relaxed));
            self.generation.store(1, Relaxed);
            self.first_live.store(1, Relaxed);
        }
    }

    pub fn prefetch(&self, key: u64) {
        memory::prefetch(self.bucket(key));
    }

    pub fn probe(&self, key: u64) -> Option<Entry> {
        let first_live = self.first_live.load(Relaxed);
        self.bucket(key).0.iter().find_map(|slot| {
            let data = slot.data.load(Relaxed);
            let is_hit =
                slot.check.load(Relaxed) ^ data == key && generation_of(data) >= first_live;
            is_hit.then(|| Entry::unpack(data))
        })
    }

    /// Replaces the position's own entry, or else the bucket's shallowest and oldest.
    pub fn store(&self, key: u64, entry: Entry) {
        let (generation, first_live) =
            (self.generation.load(Relaxed), self.first_live.load(Relaxed));
        let worth = |slot: &&Slot| {
            let data = slot.data.load(Relaxed);
            if generation_of(data) < first_live {
                i32::MIN + 1
            } else if slot.check.load(Relaxed) ^ data == key {
                i32::MIN
            } else {
                let age = generation as i32 - generation_of(data) as i32;
                i32::from(Entry::unpack(data).quarter_plies) - 16 * age
            }
        };
        if let Some(slot) = self.bucket(key).0.iter().min_by_key(worth) {
            let data = entry.pack(generation);
            slot.data.store(data, Relaxed);
            slot.check.store(key ^ data, Relaxed);
        }
    }

    /// The share of the table that the current search has written, in thousandths.
    pub fn fullness(&self) -> u32 {
        let generation = self.generation.load(Relaxed);
        let is_fresh = |slot: &&Slot| generation_of(slot.data.load(Relaxed)) == generation;
        self.slots().take(1000).filter(is_fresh).count() as u32
    }

    fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.buckets.iter().flat_map(|bucket| &bucket.0)
    }

    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ENTRY: Entry = Entry {
        best: Some(MoveCode(4899)),
        value: -31_990,
        quarter_plies: 200,
        bound: Bound::Lower,
    };

    #[test]
    fn an_entry_is_found_under_its_full_key_until_cleared() {
        let table = Table::new(1).unwrap();
        table.store(42, ENTRY);
        table.begin_search();
        assert_eq!(table.probe(42), Some(ENTRY));
        assert_eq!(table.probe(43), None);
        table.clear();
        assert_eq!(table.probe(42), None);
    }

    #[test]
    fn running_out_of_generations_revives_nothing() {
        let table = Table::new(1).unwrap();
        table.generation.store(LAST_GENERATION, Relaxed);
        table.store(42, ENTRY);
        table.clear();
        assert_eq!(table.probe(42), None);
        table.store(42, ENTRY);
        assert_eq!(table.probe(42), Some(ENTRY));
    }

    #[test]
    fn more_memory_than_the_machine_has_is_refused() {
        assert!(Table::new(usize::MAX / MIB).is_err());
    }
}
