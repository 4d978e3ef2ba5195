//! The engine's signature.

use std::process::Command;

use crate::process::{PLYLINE, Process};

/// The nodes that `plyline bench` searches. A change that is meant to alter play updates this,
/// and any other change must leave it as it is.
const SIGNATURE: u64 = 441_011;

#[test]
fn the_node_count_is_the_signature() {
    let lines = Process::start(Command::new(PLYLINE).arg("bench")).finish();
    let words: Vec<_> = lines.last().unwrap().split(' ').collect();
    let [nodes, "nodes", speed, "nps"] = words[..] else { panic!("{words:?}") };
    assert!(speed.parse::<u64>().unwrap() > 0);
    assert_eq!(nodes.parse(), Ok(SIGNATURE));
}
