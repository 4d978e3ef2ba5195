//! The lemmas of a certificate in the making, and how they are written out.
//!
//! A lemma's text is its steps, one a line. A line `@ID` cites another lemma, and `@ID S` cites it
//! under symmetry S. An id is a hash of the whole lemma, so books from many runs can be merged.

use std::io::{self, Write};
use std::sync::Mutex;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Exhausted, lock};
use crate::search::available_memory;

/// The machine's memory is looked at once in this many lemmas, and must have this much left.
const LEMMAS_BETWEEN_LOOKS: usize = 1 << 16;
const SPARE_BYTES: u64 = 256 << 20;

/// Why a known value got no certificate.
#[derive(Debug, thiserror::Error)]
pub enum Uncertified {
    #[error("time ran out before the certificate was complete")]
    Exhausted,
    #[error("the certificate needs more memory than the machine has")]
    NoMemory,
    #[error("the proof of this value cannot be written as a certificate")]
    Inexpressible,
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<Exhausted> for Uncertified {
    fn from(_: Exhausted) -> Uncertified {
        Uncertified::Exhausted
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lemma {
    /// Stands for the position and the question.
    key: u64,
    plies: u32,
    zone: u128,
    text: Box<str>,
}

/// What a proof needs to know of a lemma that it cites.
#[derive(Clone, Copy, Debug)]
pub struct Cited {
    id: u64,
    /// The most plies of a win, or 0 if the hero only holds.
    pub plies: u32,
    /// The cells that it depends on, in its solver's numbering.
    pub zone: u128,
}

impl Cited {
    /// The line that cites it, where `symmetry` takes the position to the lemma's.
    pub fn line(self, symmetry: usize) -> String {
        if symmetry == 0 {
            format!("@{:x}\n", self.id)
        } else {
            format!("@{:x} {symmetry}\n", self.id)
        }
    }
}

#[derive(Default)]
pub struct Book(Mutex<Pages>);

#[derive(Default)]
struct Pages {
    lemmas: FxHashMap<u64, Lemma>,
    /// The id of each key's quickest lemma.
    by_key: FxHashMap<u64, u64>,
    /// The ids that are not yet in a journal.
    unnoted: Vec<u64>,
}

/// The first 64 bits of SHA-256.
pub(super) fn digest(parts: &[&[u8]]) -> u64 {
    let hash = parts.iter().fold(Sha256::new(), Digest::chain_update).finalize();
    u64::from_be_bytes(std::array::from_fn(|index| hash[index]))
}

/// The id that a line cites, and the rest of the line.
fn citation(line: &str) -> Option<(u64, &str)> {
    let line = line.strip_prefix('@')?;
    let (id, rest) = line.split_at(line.find(' ').unwrap_or(line.len()));
    Some((u64::from_str_radix(id, 16).ok()?, rest))
}

fn cited_ids(text: &str) -> impl Iterator<Item = u64> {
    text.lines().filter_map(citation).map(|(id, _)| id)
}

impl Lemma {
    fn id(&self) -> u64 {
        let Lemma { key, plies, zone, text } = self;
        digest(&[&key.to_le_bytes(), &plies.to_le_bytes(), &zone.to_le_bytes(), text.as_bytes()])
    }
}

impl Pages {
    /// False if it was there already.
    fn insert(&mut self, id: u64, lemma: Lemma) -> bool {
        let known = self.by_key.get(&lemma.key).map(|id| self.lemmas[id].plies);
        if known.is_none_or(|plies| lemma.plies < plies) {
            self.by_key.insert(lemma.key, id);
        }
        self.lemmas.insert(id, lemma).is_none()
    }
}

impl Book {
    pub fn count(&self) -> usize {
        lock(&self.0).lemmas.len()
    }

    /// A lemma for `key` that needs at most `plies`.
    pub fn find(&self, key: u64, plies: u32) -> Option<Cited> {
        let pages = lock(&self.0);
        let &id = pages.by_key.get(&key)?;
        let lemma = Some(&pages.lemmas[&id]).filter(|lemma| lemma.plies <= plies)?;
        Some(Cited { id, plies: lemma.plies, zone: lemma.zone })
    }

    /// A first line `zone ...` of the text is written only where the lemma gets a name.
    pub fn add(
        &self,
        key: u64,
        plies: u32,
        zone: u128,
        text: String,
    ) -> Result<Cited, Uncertified> {
        let lemma = Lemma { key, plies, zone, text: text.into() };
        let (id, mut pages) = (lemma.id(), lock(&self.0));
        if pages.lemmas.len() % LEMMAS_BETWEEN_LOOKS == LEMMAS_BETWEEN_LOOKS - 1 {
            // A map that grows takes twice its size for a moment.
            let needed = SPARE_BYTES + (2 * pages.lemmas.len() * size_of::<Lemma>()) as u64;
            if available_memory().is_some_and(|free| free < needed) {
                return Err(Uncertified::NoMemory);
            }
        }
        if pages.insert(id, lemma) {
            pages.unnoted.push(id);
        }
        Ok(Cited { id, plies, zone })
    }

    /// Takes a lemma of an earlier run, unless one that it cites was lost.
    pub(super) fn restore(&self, lemma: Lemma) {
        let mut pages = lock(&self.0);
        if cited_ids(&lemma.text).all(|id| pages.lemmas.contains_key(&id)) {
            pages.insert(lemma.id(), lemma);
        }
    }

    /// The lemmas that were added since the last call, each after those that it cites.
    pub(super) fn take_notes(&self) -> Vec<Lemma> {
        let mut pages = lock(&self.0);
        std::mem::take(&mut pages.unnoted).iter().map(|id| pages.lemmas[id].clone()).collect()
    }

    /// Writes `text` with the lemmas that it cites. One that is cited twice gets a name.
    pub fn write(&self, text: &str, out: &mut dyn Write) -> io::Result<()> {
        let pages = lock(&self.0);
        let (mut uses, mut unread) = (FxHashMap::default(), vec![text]);
        while let Some(text) = unread.pop() {
            for id in cited_ids(text) {
                let count = uses.entry(id).or_insert(0);
                *count += 1;
                unread.extend((*count == 1).then(|| &*pages.lemmas[&id].text));
            }
        }
        let (names, spare_names) = Default::default();
        Writer { lemmas: &pages.lemmas, uses, names, spare_names, out }.write(text)
    }
}

struct Writer<'a> {
    lemmas: &'a FxHashMap<u64, Lemma>,
    /// How often each lemma is still to be cited.
    uses: FxHashMap<u64, u32>,
    names: FxHashMap<u64, usize>,
    /// A name that is given again frees the checker's memory of its last bearer.
    spare_names: Vec<usize>,
    out: &'a mut dyn Write,
}

impl Writer<'_> {
    fn write(&mut self, text: &str) -> io::Result<()> {
        text.lines().try_for_each(|line| match citation(line) {
            Some((id, symmetry)) => self.cite(id, symmetry),
            None => writeln!(self.out, "{line}"),
        })
    }

    /// The first citation of a lemma is never under a symmetry.
    fn cite(&mut self, id: u64, symmetry: &str) -> io::Result<()> {
        let is_last = *self.uses.entry(id).and_modify(|uses| *uses -= 1).or_default() == 0;
        if let Some(&name) = self.names.get(&id) {
            if is_last {
                self.spare_names.extend(self.names.remove(&id));
            }
            return writeln!(self.out, "see {name}{symmetry}");
        }
        let Lemma { plies, text, .. } = &self.lemmas[&id];
        let zone_ends = text.find('\n').filter(|_| text.starts_with("zone "));
        let (zone, steps) = text.split_at(zone_ends.map_or(0, |end| end + 1));
        if !is_last {
            let name = self.spare_names.pop().unwrap_or(self.names.len() + 1);
            self.names.insert(id, name);
            match plies {
                0 => writeln!(self.out, "{zone}lemma {name}")?,
                _ => writeln!(self.out, "{zone}lemma {name} {plies}")?,
            }
        }
        self.write(steps)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_shared_lemmas_are_named_and_names_are_used_again() {
        let book = Book::default();
        let add = |key, plies, text: &str| book.add(key, plies, 0, text.to_owned()).unwrap();
        let (a, b, c) = (add(1, 0, "zone 1\na\n"), add(2, 3, "b\n"), add(3, 0, "zone 3\nc\n"));
        let mut out = Vec::new();
        let text = [a.line(0), a.line(5), c.line(0), b.line(0), b.line(0)].concat();
        book.write(&text, &mut out).unwrap();
        assert_eq!(out, b"zone 1\nlemma 1\na\nsee 1 5\nc\nlemma 1 3\nb\nsee 1\n");
    }

    #[test]
    fn a_lemma_is_restored_only_after_those_that_it_cites() {
        let (book, later) = (Book::default(), Book::default());
        let first = book.add(1, 0, 0, "a\n".to_owned()).unwrap();
        book.add(2, 0, 0, first.line(0)).unwrap();
        let notes = book.take_notes();
        later.restore(notes[1].clone());
        assert_eq!(later.count(), 0);
        notes.into_iter().for_each(|lemma| later.restore(lemma));
        assert!(later.find(2, 0).is_some() && book.take_notes().is_empty());
    }
}
