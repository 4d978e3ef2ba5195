//! Defences that need no search, and so work on boards of any size: a fixed pairing that blocks
//! every line of nine, the Erdős–Selfridge bound, and a pairing that is made to measure.

use super::goals::COMPLETE;
use super::matching::Matching;
use super::windows::{Plane, Window, Windows, look_ahead, squares_of_rank};
use crate::base::{Direction, Size, Square};
use crate::solve::Effort;

const PERIOD: usize = 8;

/// Pairs of neighbours that tile the plane, with one in every nine cells of any line. For each
/// of [`Direction::LINES`] and each rank, the files where a pair starts.
const PAIRS: [[u8; PERIOD]; 4] = [
    [0x01, 0x80, 0x01, 0x02, 0x04, 0x20, 0x01, 0x02],
    [0xf4, 0x00, 0x00, 0x00, 0x30, 0x00, 0x00, 0x10],
    [0x00, 0x04, 0xf8, 0x01, 0x02, 0x00, 0x00, 0x00],
    [0x00, 0x00, 0x00, 0x00, 0xc0, 0x04, 0xf4, 0x00],
];

/// Where the defender can move so that the attacker never wins.
#[derive(Debug, PartialEq, Eq)]
pub enum Haven {
    /// Even a pass would do.
    Anywhere,
    /// These squares, if any, and perhaps others that would take a search to prove.
    On(Plane),
}

impl Haven {
    pub fn against(attacker: &Windows, may_pair: bool, effort: &mut Effort) -> Haven {
        let mut squares = Plane::empty(attacker.size);
        if may_pair && usize::from(attacker.k) > PERIOD {
            let bundles = Bundle::all(attacker);
            for pairing in (0..PERIOD * PERIOD).map(Pairing) {
                match pairing.repairs(attacker, &bundles) {
                    Some(repairs) => repairs.into_iter().for_each(|square| squares.insert(square)),
                    None => return Haven::Anywhere,
                }
            }
        }
        // A pairing that is made to measure may not be found again a move later.
        let may_match = may_pair && squares.count() == 0;
        match potentials(attacker) {
            Some((total, _)) if total < COMPLETE / 2 => return Haven::Anywhere,
            Some((total, by_cell)) => {
                let cells = attacker.size.squares().zip(by_cell);
                let enough = cells.filter(|(_, removed)| total - removed < COMPLETE / 2);
                enough.for_each(|(square, _)| squares.insert(square));
            }
            None => {}
        }
        if may_match && let Some(matching) = Matching::new(attacker, effort) {
            match matching.pairs(None, effort) {
                Ok(_) => return Haven::Anywhere,
                Err(crowded) => {
                    let repairs =
                        crowded.into_iter().filter(|&at| matching.pairs(Some(at), effort).is_ok());
                    repairs.for_each(|square| squares.insert(square));
                }
            }
        }
        Haven::On(squares)
    }

    pub fn contains(&self, square: Square) -> bool {
        match self {
            Haven::Anywhere => true,
            Haven::On(squares) => squares.contains(square),
        }
    }
}

/// Why even a pass would do.
pub enum Witness {
    Potential,
    Pairs(Vec<[Square; 2]>),
}

impl Witness {
    /// There is one where [`Haven::against`] says anywhere, and after a stone where it says.
    pub fn against(attacker: &Windows, effort: &mut Effort) -> Option<Witness> {
        if potentials(attacker).is_some_and(|(total, _)| total < COMPLETE / 2) {
            return Some(Witness::Potential);
        }
        let fixed = (usize::from(attacker.k) > PERIOD).then(|| {
            let (bundles, mut all) = (Bundle::all(attacker), (0..PERIOD * PERIOD).map(Pairing));
            all.find(|pairing| pairing.repairs(attacker, &bundles).is_none())
        });
        let fixed = fixed.flatten().map(|pairing| pairing.pairs(attacker.size).collect());
        fixed
            .or_else(|| Matching::new(attacker, effort)?.pairs(None, effort).ok())
            .map(Witness::Pairs)
    }
}

/// The attacker's potential and each cell's part in it, unless no one stone could be enough.
fn potentials(attacker: &Windows) -> Option<(u64, Vec<u64>)> {
    if attacker.count() as u64 >> attacker.k != 0 {
        return None;
    }
    let shares = attacker.count_by_gaps().into_iter().zip(0..);
    let total = shares.map(|(windows, gaps)| windows.saturating_mul(COMPLETE >> gaps));
    let total = Some(total.fold(0, u64::saturating_add)).filter(|&total| total < COMPLETE)?;
    let mut by_cell = Vec::new();
    if total >= COMPLETE / 2 {
        by_cell.resize(attacker.size.cells(), 0);
        for window in attacker.iter() {
            let share = COMPLETE >> attacker.gaps(window).count();
            attacker.gaps(window).for_each(|square| by_cell[attacker.size.index(square)] += share);
        }
    }
    Some((total, by_cell))
}

/// The attacker's windows that start on one rank and run along one of [`Direction::LINES`].
struct Bundle {
    rank: usize,
    index: usize,
    starts: u128,
    /// For each step within a period, the windows with room for a pair there or whole periods
    /// later. It is the same for every shift, so it is found once.
    room: [u128; PERIOD],
}

impl Bundle {
    fn all(Windows { k, stones, starts, .. }: &Windows) -> Vec<Bundle> {
        let bundle = |(rank, index): (usize, usize)| {
            let (line, mut room) = (Direction::LINES[index], [0; PERIOD]);
            for steps in 0..usize::from(*k) - 1 {
                let taken = stones.ahead(rank, line, steps) | stones.ahead(rank, line, steps + 1);
                room[steps % PERIOD] |= !taken;
            }
            Bundle { rank, index, starts: starts[index].0[rank], room }
        };
        let places = (0..stones.0.len()).flat_map(|rank| (0..4).map(move |index| (rank, index)));
        places.filter(|&(rank, index)| starts[index].0[rank] != 0).map(bundle).collect()
    }
}

/// [`PAIRS`], moved by one of the 64 shifts.
#[derive(Clone, Copy)]
struct Pairing(usize);

impl Pairing {
    fn starts(self, line: usize, rank: usize) -> u128 {
        let files = PAIRS[line][(rank + self.0 / PERIOD) % PERIOD];
        u128::from_le_bytes([files.rotate_left((self.0 % PERIOD) as u32); 16])
    }

    fn pairs(self, size: Size) -> impl Iterator<Item = [Square; 2]> {
        let places = (0..size.rows.into()).flat_map(|rank| (0..4).map(move |index| (rank, index)));
        places.flat_map(move |(rank, index)| {
            let starts = squares_of_rank(rank, self.starts(index, rank));
            let starts = starts.filter(move |&start| size.contains(start));
            starts
                .filter_map(move |start| Some([start, size.step(start, Direction::LINES[index])?]))
        })
    }

    /// The squares that block every window without an empty pair, or `None` if all have one.
    fn repairs(self, attacker: &Windows, bundles: &[Bundle]) -> Option<Vec<Square>> {
        let mut exposed = bundles.iter().flat_map(|bundle| self.exposed(bundle, attacker.k));
        let mut repairs: Vec<Square> = attacker.gaps(exposed.next()?).collect();
        for window in exposed {
            repairs.retain(|&repair| window.squares().any(|square| square == repair));
            if repairs.is_empty() {
                break;
            }
        }
        Some(repairs)
    }

    fn exposed(self, bundle: &Bundle, k: u8) -> impl Iterator<Item = Window> {
        let (rank, line) = (bundle.rank, Direction::LINES[bundle.index]);
        let guarded_at = |steps| {
            let pairs = self.starts(bundle.index, rank + steps * line.ranks as usize);
            look_ahead(pairs, line, steps) & bundle.room[steps]
        };
        let guarded = (0..PERIOD).map(guarded_at).fold(0, |all, files| all | files);
        squares_of_rank(rank, bundle.starts & !guarded).map(move |start| Window { start, line, k })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;
    use crate::rules::Setup;

    #[test]
    fn the_pairs_are_disjoint_and_block_every_line_of_nine() {
        let size = Size::new(30, Size::MAX_SIDE);
        let [windows, _] = Windows::of(&Setup::empty(size), 9);
        for pairing in (0..PERIOD * PERIOD).map(Pairing) {
            assert_eq!(pairing.repairs(&windows, &Bundle::all(&windows)), None);
            let mut paired = Plane::empty(size);
            for square in pairing.pairs(size).flatten() {
                assert!(!paired.contains(square));
                paired.insert(square);
            }
        }
    }

    #[test]
    fn a_window_is_exposed_just_when_it_holds_no_empty_pair() {
        let (size, mut random, mut found) = (Size::new(34, Size::MAX_SIDE), Random::new(1), 0);
        for k in [9, 10, 17, 32] {
            let [mut windows, _] = Windows::of(&Setup::empty(size), k);
            (0..1500).for_each(|_| windows.stones.insert(size.square(random.below(size.cells()))));
            let pairing = Pairing(random.below(PERIOD * PERIOD));
            for bundle in Bundle::all(&windows) {
                let is_pair = |cells: &[Square]| {
                    pairing.starts(bundle.index, cells[0].rank.into()) >> cells[0].file & 1 != 0
                        && cells.iter().all(|&cell| !windows.stones.contains(cell))
                };
                let line = Direction::LINES[bundle.index];
                let is_exposed = |&start: &Square| {
                    let cells: Vec<Square> = Window { start, line, k }.squares().collect();
                    !cells.windows(2).any(is_pair)
                };
                let exposed: Vec<_> = pairing.exposed(&bundle, k).map(|it| it.start).collect();
                let starts = squares_of_rank(bundle.rank, bundle.starts);
                assert_eq!(exposed, starts.filter(is_exposed).collect::<Vec<_>>());
                found += exposed.len();
            }
        }
        assert!(found > 1000);
    }
}
