//! Neutreeko on any board, solved in memory the first time that it is wanted.

mod choice;
mod graph;
mod strategy;
#[cfg(test)]
mod tests;
mod values;

use std::sync::Arc;
use std::time::Duration;

use self::graph::Positions;
use self::values::{Position, Values};
use super::Neutreeko;
use crate::base::{Move, Size};
use crate::games::bitboard::Bitboard;
use crate::search::available_memory;
use crate::solve::retrograde::{Distance, Distances, LONGEST, Unbuilt};
use crate::solve::{
    Advice, Background, Brief, Inquiry, Pending, ROOM_BESIDE_HASH, Shelf, Solution, Solver,
    Uncertified,
};

/// About what a large table takes to build, for each of its bytes.
const TIME_PER_BYTE: Duration = Duration::from_nanos(600);
/// The part of `solve`'s time that may go to waiting for a table. The search has the rest.
const SOLVERS_PATIENCE: f64 = 0.9;

type Built = Result<Table, Unbuilt>;

/// One for each size.
static TABLES: [Background<Built>; 16] = [const { Background::new() }; 16];
/// The usual board's table is small, and is kept for as long as the process runs.
static USUAL_SHELF: Shelf = Shelf::new();

struct Table {
    positions: Positions,
    distances: Distances,
}

impl Table {
    fn new(size: Size, is_wanted: &dyn Fn() -> bool) -> Built {
        // An allocator may promise more than there is, and the process is killed on touching it.
        let bytes = Positions::bytes(size);
        if bytes > ROOM_BESIDE_HASH && available_memory().is_some_and(|free| bytes as u64 > free) {
            return Err(Unbuilt::NoMemory);
        }
        let positions = Positions::new(size);
        Ok(Table { distances: Distances::of(&positions, is_wanted)?, positions })
    }

    fn distance(&self, mover: Bitboard, waiting: Bitboard) -> Distance {
        self.distances.get(self.positions.index(mover, waiting))
    }
}

impl Neutreeko {
    fn is_small(self) -> bool {
        self.table_bytes() <= ROOM_BESIDE_HASH
    }

    fn build_time(self) -> Duration {
        TIME_PER_BYTE * self.table_bytes() as u32
    }

    fn start_table(self, shelf: &Shelf, room: usize) -> Option<Arc<Pending<Built>>> {
        let size @ Size { rows, columns } = self.0;
        let shelf = if size == Size::new(5, 5) { &USUAL_SHELF } else { shelf };
        let background = &TABLES[usize::from(4 * (rows - 5) + columns - 5)];
        let start = || background.start(shelf, move |is_wanted| Table::new(size, is_wanted));
        (self.table_bytes() <= room).then(start)
    }

    /// Hands the table to `work`, after a wait of at most `patience` of the inquiry's time. A
    /// large one is not waited for unless it could be built in that time.
    fn with_table<T>(
        self,
        inquiry: &mut Inquiry,
        patience: f64,
        work: impl FnOnce(&Table, &mut Inquiry) -> Option<T>,
    ) -> Option<T> {
        let pending = inquiry.tables.then(|| self.start_table(inquiry.shelf, inquiry.room))??;
        let wait = inquiry.effort.until(patience);
        let is_near = self.is_small() || wait.time().is_none_or(|time| time >= self.build_time());
        let (size, mib) = (self.0, self.table_bytes().div_ceil(1 << 20));
        let obstacle = match if is_near { pending.wait_within(&wait).ok() } else { pending.get() } {
            Some(Ok(table)) => return work(table, inquiry),
            Some(Err(Unbuilt::TooDeep)) => format!("cannot hold wins of over {LONGEST} plies"),
            Some(Err(_)) => format!("needs {mib} MiB of memory, which is more than is free"),
            None => {
                let seconds = self.build_time().as_secs() + 1;
                format!("is not built yet: it needs {mib} MiB of memory and about {seconds} s")
            }
        };
        inquiry.partial.obstacle = Some(format!("the {size} table {obstacle}"));
        None
    }
}

impl Solver for Neutreeko {
    fn table_bytes(&self) -> usize {
        Positions::bytes(self.0)
    }

    fn prepare(&self, shelf: &Shelf, room: usize) {
        self.start_table(shelf, room).filter(|_| self.is_small()).inspect(|table| _ = table.wait());
    }

    fn solve(&self, inquiry: &mut Inquiry) -> Option<Solution> {
        self.with_table(inquiry, SOLVERS_PATIENCE, |table, Inquiry { game, effort, room, .. }| {
            let root = Position::of(game.setup());
            let is_known =
                |values: &Values| values.can_rank(&values.successors(root).collect::<Vec<_>>(), 1);
            let values =
                Values::new(table, game, &mut effort.until(SOLVERS_PATIENCE), *room, is_known);
            let (best, next) = values.best_move(root).filter(|_| is_known(&values))?;
            Some(Solution { score: values.score_of_move_to(next), best })
        })
    }

    fn advise(&self, inquiry: &mut Inquiry, moves: &[Move], wanted: usize) -> Option<Advice> {
        self.with_table(inquiry, 1.0, |table, Inquiry { game, effort, .. }| {
            let root = Position::of(game.setup());
            let choices = |values: &Values| -> Vec<_> {
                values.successors(root).filter(|(mv, _)| moves.contains(mv)).collect()
            };
            let is_known = |values: &Values| values.can_rank(&choices(values), wanted);
            let values = Values::new(table, game, effort, ROOM_BESIDE_HASH, is_known);
            Some(values.advice(choices(&values), wanted))
        })
    }

    /// A win that the search found while the table was being built is left to the search.
    fn certify(&self, inquiry: &mut Inquiry, brief: &mut Brief) -> Option<Result<(), Uncertified>> {
        let Inquiry { game, tables, shelf, room, effort, .. } = inquiry;
        let pending = tables.then(|| self.start_table(shelf, *room))??;
        let values = Values::new(pending.get()?.as_ref().ok()?, game, effort, *room, |_| false);
        Some(strategy::write(&values, game, effort, brief))
    }
}
