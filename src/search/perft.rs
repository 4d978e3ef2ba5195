//! Counting the leaves of the game tree, to check move generation.

use super::{Candidate, Control, Node, Verdict};
use crate::base::Move;

/// Sliding games never run out of moves, so some depth must be the last. No count that deep
/// could finish anyway.
const MAX_PERFT_DEPTH: u64 = 256;

/// The leaves `depth` plies down, by root move, or `None` if stopped.
pub fn divide<N: Node>(mut node: N, depth: u64, control: &Control) -> Option<Vec<(Move, u64)>> {
    let (mut roots, mut stack) = (Vec::new(), Vec::new());
    if depth > 0 && !node.verdict().is_some_and(Verdict::is_game_over) {
        node.legal_moves(&mut roots);
    }
    let count_below = |root: Candidate| {
        let mv = node.decode(root.code);
        node.make(root.code);
        let leaves = count(&mut node, depth.min(MAX_PERFT_DEPTH) - 1, &mut stack, control)?;
        node.unmake();
        Some((mv, leaves))
    };
    roots.into_iter().map(count_below).collect()
}

fn count<N: Node>(
    node: &mut N,
    depth: u64,
    stack: &mut Vec<Candidate>,
    control: &Control,
) -> Option<u64> {
    if depth == 0 {
        return Some(1);
    }
    if node.verdict().is_some_and(Verdict::is_game_over) {
        return Some(0);
    }
    if control.is_stopped() {
        return None;
    }
    let start = stack.len();
    node.legal_moves(stack);
    let mut leaves = (stack.len() - start) as u64;
    if depth > 1 {
        leaves = 0;
        for index in start..stack.len() {
            node.make(stack[index].code);
            leaves += count(node, depth - 1, stack, control)?;
            node.unmake();
        }
    }
    stack.truncate(start);
    Some(leaves)
}
