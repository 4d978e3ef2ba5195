//! Retrograde analysis: solves a whole game by working back from its finished positions.

/// What the rules alone say of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// The number belongs to no position.
    Void,
    /// The game is over, and the side to move has lost.
    Lost,
    /// The game goes on, with this many legal moves: from 1 to [`MOST_MOVES`].
    Open(u8),
}

/// A game whose positions are numbered from 0, and in which the last move always wins.
pub trait Graph {
    fn count(&self) -> usize;

    /// Each position's standing, in order.
    fn standings(&self) -> impl Iterator<Item = Standing>;

    /// Takes back each move that leads to `index`. Over all positions, this must name an open
    /// position once for each of its moves. It may name void ones too.
    fn for_each_predecessor(&self, index: usize, visit: impl FnMut(usize));
}

/// The plies to the end with best play, or `None` for a draw. The last move wins, so the side
/// to move wins if they are odd.
pub type Distance = Option<u8>;

pub const MOST_MOVES: u8 = 24;
/// The byte of a lost game. The bytes above it are the longer distances.
const LOST: u8 = MOST_MOVES + 1;
/// The longest win that a [`Distances`] can hold.
pub const LONGEST: u8 = u8::MAX - LOST - 1;
/// Most stretches of this many bytes hold nothing at a given distance, and are passed at once.
const STRETCH: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unbuilt {
    NoMemory,
    Unwanted,
    /// The game has wins of more than [`LONGEST`] plies.
    TooDeep,
}

/// A solved game, at one byte a position. Until a position is settled its byte counts the moves
/// that are not yet known to lose, so building takes no other memory.
pub struct Distances(Vec<u8>);

impl Distances {
    /// Settles positions in order of distance: one is won as soon as any move leads to a lost
    /// one, and lost when its last move has led to a won one. Whatever is left is drawn.
    pub fn of(graph: &impl Graph, is_wanted: &dyn Fn() -> bool) -> Result<Distances, Unbuilt> {
        let mut table = Distances(Vec::new());
        table.0.try_reserve_exact(graph.count()).map_err(|_| Unbuilt::NoMemory)?;
        graph.standings().for_each(|standing| {
            table.0.push(match standing {
                Standing::Void => 0,
                Standing::Lost => LOST,
                Standing::Open(moves) => moves,
            });
        });
        for distance in 0..=LONGEST {
            if !is_wanted() {
                return Err(Unbuilt::Unwanted);
            }
            if !table.step_back(graph, distance) {
                return Ok(table);
            }
        }
        Err(Unbuilt::TooDeep)
    }

    /// Takes a move back from each position at `distance`. False if there is none.
    fn step_back(&mut self, graph: &impl Graph, distance: u8) -> bool {
        let (bytes, wanted, mut is_found) = (&mut self.0[..], LOST + distance, false);
        // A branch in its place would be mispredicted half the time, and double the cost.
        let next: [u8; 256] = std::array::from_fn(|byte| match byte as u8 {
            hopes @ 2..LOST if distance % 2 == 1 => hopes - 1,
            1..LOST => wanted + 1,
            other => other,
        });
        for start in (0..bytes.len()).step_by(STRETCH) {
            let stretch = start..bytes.len().min(start + STRETCH);
            if !bytes[stretch.clone()].contains(&wanted) {
                continue;
            }
            is_found = true;
            for index in stretch {
                if bytes[index] == wanted {
                    graph.for_each_predecessor(index, |origin| {
                        bytes[origin] = next[usize::from(bytes[origin])];
                    });
                }
            }
        }
        is_found
    }

    pub fn get(&self, index: usize) -> Distance {
        self.0[index].checked_sub(LOST)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Take one or two from a heap, and win by taking the last.
    struct Heap(usize);

    impl Graph for Heap {
        fn count(&self) -> usize {
            self.0.saturating_add(1)
        }

        fn standings(&self) -> impl Iterator<Item = Standing> {
            let open = (1..=self.0).map(|left| Standing::Open(left.min(2) as u8));
            std::iter::once(Standing::Lost).chain(open)
        }

        fn for_each_predecessor(&self, index: usize, visit: impl FnMut(usize)) {
            (index + 1..=self.0.min(index + 2)).for_each(visit);
        }
    }

    #[test]
    fn another_game_is_solved_with_its_distances() {
        let distances = Distances::of(&Heap(7), &|| true).unwrap();
        let all: Vec<u8> = (0..=7).filter_map(|left| distances.get(left)).collect();
        assert_eq!(all, [0, 1, 1, 2, 3, 3, 4, 5]);
    }

    #[test]
    fn a_table_that_cannot_be_built_says_why() {
        let cause = |heap, is_wanted| Distances::of(&Heap(heap), &|| is_wanted).err();
        assert_eq!(cause(usize::MAX, true), Some(Unbuilt::NoMemory));
        assert_eq!(cause(7, false), Some(Unbuilt::Unwanted));
        assert_eq!(cause(1000, true), Some(Unbuilt::TooDeep));
    }
}
