//! The table's values in a game with a history.
//!
//! A position that has stood twice is a draw the next time, which can only lengthen a win or
//! spoil it. A shortest win repeats nothing, so positions that have stood once change no value.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Table;
use crate::base::{Move, Side};
use crate::games::bitboard::{Bitboard, armies, bits, slide_of};
use crate::rules::{Game, Setup};
use crate::solve::retrograde::{Distance, LONGEST};
use crate::solve::{Effort, Exhausted};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    pub mover: Bitboard,
    pub waiting: Bitboard,
    pub side: Side,
}

impl Position {
    pub fn of(setup: &Setup) -> Position {
        let (pieces, side) = (armies(setup), setup.side_to_move);
        Position { mover: pieces[side], waiting: pieces[!side], side }
    }
}

/// The work that no node limit cuts short: enough for the few repetitions of an ordinary game.
const FREE_STEPS: u64 = 1 << 15;
/// What a correction or a doubt takes, with the room that their collections need to grow.
const BYTES_PER_ENTRY: usize = 64;

/// For each distance, the positions that are in doubt and are to be tested for it.
struct Agenda {
    due: Vec<Vec<Position>>,
    count: usize,
}

impl Agenda {
    fn add(&mut self, plies: Distance, position: Position) {
        if let Some(plies) = plies {
            self.due[usize::from(plies)].push(position);
            self.count += 1;
        }
    }

    fn take(&mut self, plies: u8) -> Vec<Position> {
        let mut due = std::mem::take(&mut self.due[usize::from(plies)]);
        self.count -= due.len();
        due.sort_unstable();
        due.dedup();
        due
    }
}

pub struct Values<'a> {
    table: &'a Table,
    stood_twice: FxHashSet<Position>,
    /// The distances that the history has changed, by [`Values::key`].
    corrections: FxHashMap<u64, Distance>,
    /// While the corrections are incomplete, only distances below this are final.
    horizon: Option<u8>,
}

impl<'a> Values<'a> {
    /// Draws the positions that have stood twice, and repeats the retrograde analysis for just
    /// those that relied on them. It stops early if `is_enough`, or if `effort` or the bytes of
    /// `room` run out; [`Values::is_final`] then tells which values hold.
    pub fn new(
        table: &'a Table,
        game: &Game,
        effort: &mut Effort,
        room: usize,
        is_enough: impl Fn(&Values) -> bool,
    ) -> Values<'a> {
        let stood_twice = game.stood_twice().map(Position::of).collect();
        let corrections = FxHashMap::default();
        let mut values = Values { table, stood_twice, corrections, horizon: Some(0) };
        if values.correct(effort, room, is_enough).is_ok() {
            values.horizon = None;
        }
        let keys: Vec<u64> = values.stood_twice.iter().map(|&at| values.key(at)).collect();
        values.corrections.extend(keys.into_iter().map(|key| (key, None)));
        values
    }

    fn correct(
        &mut self,
        effort: &mut Effort,
        room: usize,
        is_enough: impl Fn(&Values) -> bool,
    ) -> Result<(), Exhausted> {
        let mut agenda = Agenda { due: vec![Vec::new(); usize::from(LONGEST) + 2], count: 0 };
        self.stood_twice.iter().for_each(|&at| agenda.add(self.distance(at), at));
        let mut free = effort.until(1.0);
        for plies in 0..=LONGEST {
            self.horizon = Some(plies);
            if agenda.count > 0 && is_enough(self) {
                return Err(Exhausted);
            }
            for position in agenda.take(plies) {
                if free.nodes() < FREE_STEPS { free.spend() } else { effort.spend() }?;
                if self.corrections.len() + agenda.count > room / BYTES_PER_ENTRY {
                    return Err(Exhausted);
                }
                self.reconsider(position, plies, &mut agenda);
            }
        }
        Ok(())
    }

    /// Asks whether the game ends in `plies` from `position`, once all shorter distances are
    /// final. If not, the position counts as drawn until a longer distance holds.
    fn reconsider(&mut self, position: Position, plies: u8, agenda: &mut Agenda) {
        let old = self.distance(position);
        if old.is_some_and(|settled| settled != plies) {
            return;
        }
        let found = self.distance_by_moves(position);
        agenda.add(found.filter(|&later| later > plies), position);
        let new = found.filter(|&found| found == plies);
        if new == old {
            return;
        }
        self.corrections.insert(self.key(position), new);
        for origin in self.predecessors(position) {
            let is_waiting = || self.corrections.get(&self.key(origin)) == Some(&None);
            let due = match new {
                Some(_) => is_waiting().then_some(plies + 1),
                None => self.distance(origin).filter(|&later| later > plies),
            };
            agenda.add(due, origin);
        }
    }

    fn key(&self, Position { mover, waiting, side }: Position) -> u64 {
        let number = |pieces| self.table.positions.number(pieces) as u64;
        number(mover) << 17 | number(waiting) << 1 | side as u64
    }

    pub fn distance(&self, position: Position) -> Distance {
        let corrected = self.corrections.get(&self.key(position)).copied();
        corrected.unwrap_or_else(|| self.distance_without_history(position))
    }

    pub fn distance_without_history(&self, position: Position) -> Distance {
        self.table.distance(position.mover, position.waiting)
    }

    /// Whether [`Values::distance`] is the true one. A draw of the table always is.
    pub fn is_final(&self, position: Position) -> bool {
        let Some(horizon) = self.horizon else { return true };
        self.stood_twice.contains(&position)
            || self.distance_without_history(position).is_none()
            || self.distance(position).is_some_and(|plies| plies < horizon)
    }

    pub fn is_complete(&self) -> bool {
        self.horizon.is_none()
    }

    /// Whether a move to `position` ends the game.
    pub fn is_end(&self, position: Position) -> bool {
        self.stood_twice.contains(&position) || self.distance(position) == Some(0)
    }

    pub fn successors(&self, position: Position) -> impl Iterator<Item = (Move, Position)> {
        let Position { mover, waiting, side } = position;
        let rays = self.table.positions.rays();
        bits(mover).flat_map(move |from| {
            bits(rays.destinations(from, mover | waiting)).map(move |to| {
                let moved = mover ^ (1 << from | 1 << to);
                let next = Position { mover: waiting, waiting: moved, side: !side };
                (Move::Slide(slide_of(from, to)), next)
            })
        })
    }

    fn predecessors(&self, position: Position) -> impl Iterator<Item = Position> + use<'a> {
        let (Position { mover, waiting, side }, table) = (position, self.table);
        bits(waiting).flat_map(move |to| {
            let others = bits((mover | waiting) ^ 1 << to);
            bits(table.positions.origins(to, others)).map(move |from| Position {
                mover: waiting ^ (1 << from | 1 << to),
                waiting: mover,
                side: !side,
            })
        })
    }

    fn distance_by_moves(&self, position: Position) -> Distance {
        if self.stood_twice.contains(&position) {
            return None;
        }
        let onward = || self.successors(position).map(|(_, next)| self.distance(next));
        let quickest_win = onward().flatten().filter(|plies| plies % 2 == 0).min();
        let slowest_loss = || onward().try_fold(0, |slowest, plies| Some(plies?.max(slowest)));
        quickest_win.or_else(slowest_loss).filter(|&plies| plies < LONGEST).map(|plies| plies + 1)
    }
}
