//! One thread's state: its node, its path through the tree, and its share of the budget.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::errors::Errors;
use super::history::History;
use super::table::Entry;
use super::value::{self, MAX_EVALUATION, MAX_PLY, Value};
use super::{Budget, Candidate, Coverage, Means, MoveCode, Node, Progress, Request, Style, Table};
use crate::base::Random;
use crate::rules::Setup;

/// The work between looks at the clock, counted in moves listed. Nodes alone would not do: on a
/// large board one list costs as much as hundreds of them.
const WORK_BETWEEN_POLLS: usize = 1024;
/// This much work ignores the clock. On a busy machine a short move's time can be gone before the
/// search starts, and a fraction of a millisecond more avoids the worst blunders.
const WORK_OF_GRACE: u64 = 6000;
/// The most work, a few milliseconds' worth, for finding a mate again whatever the limits.
const WORK_OF_OVERTIME: u64 = 400_000;

/// What all the threads of one search share.
pub struct Shared<'a> {
    pub budget: Budget<'a>,
    table: &'a Table,
    style: Style,
    /// The sorted keys of the positions that would draw by standing again.
    stood_twice: Vec<u64>,
    nodes: AtomicU64,
    finished: AtomicBool,
}

impl<'a> Shared<'a> {
    pub fn new(request: &Request<'a>, means: &Means<'a>) -> Shared<'a> {
        let mut stood_twice: Vec<u64> = request.game.stood_twice().map(Setup::key).collect();
        stood_twice.sort_unstable();
        Shared {
            budget: Budget::new(request),
            table: means.table,
            style: means.style,
            stood_twice,
            nodes: AtomicU64::new(0),
            finished: AtomicBool::new(false),
        }
    }

    /// Keeps table entries apart that must not mix: a stored mate holds only for one set of
    /// positions that have stood twice, and a stored depth only for one `kind` of search.
    pub fn salt(&self, kind: u64) -> u64 {
        // A small number would hash to the Zobrist key of a piece, and pass for that piece.
        self.stood_twice
            .iter()
            .chain([&(kind << 48)])
            .fold(0, |salt, key| Random::new(salt ^ key).next_u64())
    }

    /// Stops every thread.
    pub fn finish(&self) {
        self.finished.store(true, Relaxed);
    }

    pub fn progress(&self) -> Progress {
        let (nodes, elapsed) = (self.nodes.load(Relaxed), self.budget.elapsed());
        Progress { nodes, elapsed, hashfull: self.table.fullness() }
    }
}

/// What is kept for each ply of the current path.
#[derive(Clone)]
pub struct Frame {
    key: u64,
    /// The move that led here.
    pub last: MoveCode,
    pub evaluation: Option<Value>,
    pub expects_cutoff: bool,
    /// How many cutoffs this ply has had below the position two plies up.
    pub cutoffs: i32,
    pub killer: Option<MoveCode>,
    /// The best line from here, valid in principal-variation nodes.
    pub line: Vec<MoveCode>,
}

pub struct Worker<'a, N> {
    pub node: N,
    pub style: Style,
    pub shared: &'a Shared<'a>,
    /// The move lists of every node on the path, one after another.
    pub moves: Vec<Candidate>,
    pub frames: Vec<Frame>,
    pub history: History,
    /// `None` in a style that corrects nothing.
    pub errors: Option<Errors>,
    pub ply: usize,
    pub deepest_ply: usize,
    /// Once set, values mean nothing and none is stored.
    pub aborted: bool,
    /// Mixed into table keys; see [`Shared::salt`].
    pub salt: u64,
    unshared_nodes: u64,
    work_left: usize,
    work_done: u64,
    /// While set, the work done at which to abort, in place of all other limits.
    overtime: Option<u64>,
    /// Scratch space for [`Worker::list_the_rest`], all false between calls.
    listed: Vec<bool>,
}

impl<'a, N: Node> Worker<'a, N> {
    pub fn new(node: N, shared: &'a Shared<'a>) -> Self {
        let frame = || Frame {
            key: node.key(),
            last: MoveCode::default(),
            evaluation: None,
            expects_cutoff: false,
            cutoffs: 0,
            killer: None,
            line: Vec::with_capacity(MAX_PLY + 1),
        };
        Worker {
            frames: std::iter::repeat_with(frame).take(MAX_PLY + 2).collect(),
            style: shared.style,
            node,
            shared,
            moves: Vec::with_capacity(1 << 18),
            history: History::new(),
            errors: Errors::for_style(&shared.style),
            ply: 0,
            deepest_ply: 0,
            aborted: false,
            salt: shared.salt(0),
            unshared_nodes: 0,
            work_left: 0,
            work_done: 0,
            overtime: None,
            listed: vec![false; N::MOVE_CODES],
        }
    }

    pub fn make(&mut self, code: MoveCode) {
        self.node.make(code);
        self.ply += 1;
        self.deepest_ply = self.deepest_ply.max(self.ply);
        let frame = &mut self.frames[self.ply];
        (frame.key, frame.last) = (self.node.key(), code);
        self.unshared_nodes += 1;
        self.charge(self.node.move_cost());
    }

    /// Starts to fetch the table's entry for the position after a move.
    pub fn foresee(&self, code: MoveCode) {
        if let Some(key) = self.node.key_after(code) {
            self.shared.table.prefetch(key ^ self.salt);
        }
    }

    /// Makes a move to a position that will be looked up in the table.
    pub fn enter(&mut self, code: MoveCode) {
        self.foresee(code);
        self.make(code);
    }

    pub fn unmake(&mut self) {
        self.node.unmake();
        self.ply -= 1;
    }

    pub fn work_done(&self) -> u64 {
        self.work_done
    }

    fn charge(&mut self, work: usize) {
        self.work_done += work as u64;
        match self.work_left.checked_sub(work) {
            Some(left) => self.work_left = left,
            None => self.poll(),
        }
    }

    /// Publishes this thread's nodes, and aborts if the budget is spent.
    #[cold]
    pub fn poll(&mut self) {
        if let Some(end) = self.overtime {
            self.aborted = self.work_done >= end;
            self.work_left = WORK_BETWEEN_POLLS;
            return;
        }
        let Shared { nodes, budget, finished, .. } = self.shared;
        let fresh = std::mem::take(&mut self.unshared_nodes);
        let total = nodes.fetch_add(fresh, Relaxed) + fresh;
        let has_grace = self.work_done < WORK_OF_GRACE;
        let is_over = if has_grace { budget.is_cut_off(total) } else { budget.is_spent(total) };
        self.aborted |= is_over || finished.load(Relaxed);
        let nodes_left = budget.node_limit().saturating_sub(total + 1);
        self.work_left = nodes_left.min(WORK_BETWEEN_POLLS as u64) as usize;
    }

    /// Does a little work that the budget neither counts nor stops.
    pub fn in_overtime<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = (self.aborted, self.unshared_nodes, self.work_left, self.work_done);
        (self.aborted, self.overtime) = (false, Some(self.work_done + WORK_OF_OVERTIME));
        let result = work(self);
        self.overtime = None;
        (self.aborted, self.unshared_nodes, self.work_left, self.work_done) = before;
        result
    }

    /// The value of a position that needs no search.
    pub fn settled_value(&self) -> Option<Value> {
        if N::CAN_REPEAT && self.shared.stood_twice.binary_search(&self.node.key()).is_ok() {
            return Some(0);
        }
        self.node.verdict().map(|verdict| value::of_verdict(verdict, self.ply))
    }

    /// A shortest win never repeats a position, so a return to one on the path can count as a
    /// draw without making any mate false.
    pub fn has_come_full_circle(&self) -> bool {
        let mut same_mover = self.frames[..self.ply].iter().rev().skip(1).step_by(2);
        N::CAN_REPEAT && same_mover.any(|frame| frame.key == self.node.key())
    }

    pub fn evaluate(&mut self) -> Value {
        self.node.evaluate().clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    /// Pushes the moves worth searching onto the move stack.
    pub fn generate(&mut self) -> Coverage {
        let start = self.moves.len();
        let coverage = self.node.generate(&mut self.moves);
        self.charge(self.moves.len() - start);
        // A move that loses by force may yet draw, by reaching a position for the third time.
        if N::CAN_REPEAT && !self.shared.stood_twice.is_empty() {
            self.list_the_rest(start);
            return Coverage::All;
        }
        coverage
    }

    /// Pushes the legal moves that the list beginning at `start` lacks, with the lowest prior.
    pub fn list_the_rest(&mut self, start: usize) {
        let end = self.moves.len();
        self.moves[start..].iter().for_each(|listed| self.listed[listed.code.index()] = true);
        self.node.legal_moves(&mut self.moves);
        self.charge(self.moves.len() - end);
        let mut kept = end;
        for index in end..self.moves.len() {
            let code = self.moves[index].code;
            if !std::mem::take(&mut self.listed[code.index()]) {
                self.moves[kept] = Candidate { code, prior: i16::MIN };
                kept += 1;
            }
        }
        self.moves.truncate(kept);
    }

    /// This position's table entry, with a mate counted from the root and a legal move.
    pub fn probe(&self) -> Option<Entry> {
        let entry = self.shared.table.probe(self.node.key() ^ self.salt)?;
        Some(Entry {
            value: value::rebase(entry.value, -(self.ply as i32)),
            best: entry.best.filter(|&code| self.node.is_legal(code)),
            ..entry
        })
    }

    pub fn store(&self, entry: Entry) {
        self.store_under(self.salt, entry);
    }

    pub fn store_under(&self, salt: u64, entry: Entry) {
        if !self.aborted {
            let value = value::rebase(entry.value, self.ply as i32);
            self.shared.table.store(self.node.key() ^ salt, Entry { value, ..entry });
        }
    }

    /// Makes this ply's line `first`, followed by the next ply's.
    pub fn extend_line(&mut self, first: MoveCode) {
        if let [frame, next, ..] = &mut self.frames[self.ply..] {
            frame.line.clear();
            frame.line.push(first);
            frame.line.extend_from_slice(&next.line);
        }
    }
}
