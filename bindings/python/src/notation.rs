//! Moves as Python's strings. Making each anew would take most of a playout's time.

use std::sync::{Mutex, PoisonError};

use plyline::Move;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use rustc_hash::{FxBuildHasher, FxHashMap};

/// Enough for all the moves of 5x5 Neutron, in about 10 MiB.
const MOST_KEPT: usize = 100_000;

static KEPT: Mutex<FxHashMap<Move, Py<PyString>>> =
    Mutex::new(FxHashMap::with_hasher(FxBuildHasher));

pub fn written(
    py: Python<'_>,
    moves: impl IntoIterator<Item = Move>,
) -> PyResult<Bound<'_, PyList>> {
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if kept.len() > MOST_KEPT {
        kept.clear();
    }
    // The strings lie all over memory. In loops this short, the waits for them overlap.
    let moves: Vec<Move> = moves.into_iter().collect();
    let strings: Vec<_> = loop {
        let found: Vec<_> = moves.iter().map(|mv| kept.get(mv)).collect();
        if found.iter().all(Option::is_some) {
            break found.into_iter().filter_map(|string| Some(string?.clone_ref(py))).collect();
        }
        for &mv in &moves {
            kept.entry(mv).or_insert_with(|| PyString::new(py, &mv.to_string()).unbind());
        }
    };
    // Making a list may collect garbage, and so run any Python code.
    drop(kept);
    PyList::new(py, strings)
}
