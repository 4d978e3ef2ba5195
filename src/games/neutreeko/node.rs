//! Neutreeko on bitboards, for the search.

use crate::base::{Move, Side, zobrist};
use crate::games::bitboard::{self, Bitboard, Cell, Rays, bits};
use crate::rules::Setup;
use crate::search::{
    Candidate, Coverage, MAX_PLY, MoveCode, Node, PLY, Pressure, Ramp, Style, Value, Verdict,
};

pub const STYLE: Style = Style {
    quiescence: 4 * PLY,
    history_weight: 138,
    killer_bonus: 62,
    futility: Ramp { base: 4, per_ply: 24 },
    lateness_reduction: 31,
    shortfall_reduction: 19,
    cutoff_reduction: 10,
    principal_relief: 40,
    unhinted_reduction: 50,
    check_extension: 50,
    ..Style::PLAIN
};

const CENTRALITY: Value = 10;
const COMPLETION: Value = 8;
const MOBILITY: Value = 3;

#[derive(Clone, Copy)]
struct State {
    pieces: [Bitboard; 2],
    mover: Side,
    key: u64,
}

#[derive(Clone)]
pub struct NeutreekoNode {
    rays: &'static Rays,
    state: State,
    earlier: Vec<State>,
}

fn encode(from: Cell, to: Cell) -> MoveCode {
    MoveCode((from << 6 | to) as u16)
}

fn cells_of(code: MoveCode) -> (Cell, Cell) {
    (code.index() >> 6 & 63, code.index() & 63)
}

impl NeutreekoNode {
    pub fn new(setup: &Setup) -> NeutreekoNode {
        let state =
            State { pieces: bitboard::armies(setup), mover: setup.side_to_move, key: setup.key() };
        NeutreekoNode { rays: Rays::of(setup.size()), state, earlier: Vec::with_capacity(MAX_PLY) }
    }

    fn occupied(&self) -> Bitboard {
        self.state.pieces[0] | self.state.pieces[1]
    }

    /// The cells where a third piece would stand in a row with the two of `pair`.
    fn completions(&self, pair: Bitboard) -> Bitboard {
        let (low, high) = (pair.trailing_zeros() as Cell, pair.ilog2() as Cell);
        let (near_low, near_high) = (self.rays.neighbours(low), self.rays.neighbours(high));
        let step = high - low;
        if near_low >> high & 1 != 0 {
            // Masking by neighbours stops a line from wrapping round the edge.
            (1 << low >> step & near_low) | (1 << high << step & near_high)
        } else if step.is_multiple_of(2) {
            1 << (low + step / 2) & near_low & near_high
        } else {
            0
        }
    }

    fn has_line(&self, pieces: Bitboard) -> bool {
        self.completions(pieces & (pieces - 1)) & pieces != 0
    }

    fn can_win_at_once(&self, pieces: Bitboard, occupied: Bitboard) -> bool {
        bits(pieces).any(|from| {
            let targets = self.completions(pieces ^ 1 << from) & !occupied;
            targets != 0 && self.rays.destinations(from, occupied) & targets != 0
        })
    }

    /// How near a side's pieces are to the centre and to a line.
    fn shape(&self, pieces: Bitboard, occupied: Bitboard) -> Value {
        let worth = |cell: Cell| {
            let completions = self.completions(pieces ^ 1 << cell) & !occupied;
            CENTRALITY * self.rays.centrality(cell) + COMPLETION * completions.count_ones() as Value
        };
        bits(pieces).map(worth).sum()
    }

    fn worth(&self, side: Side) -> Value {
        let (pieces, occupied) = (self.state.pieces[side], self.occupied());
        let slides = |cell| (self.rays.neighbours(cell) & !occupied).count_ones() as Value;
        self.shape(pieces, occupied) + MOBILITY * bits(pieces).map(slides).sum::<Value>()
    }

    fn slides(&self) -> impl Iterator<Item = (Cell, Cell)> + '_ {
        bits(self.state.pieces[self.state.mover]).flat_map(|from| {
            bits(self.rays.destinations(from, self.occupied())).map(move |to| (from, to))
        })
    }
}

impl Node for NeutreekoNode {
    const MOVE_CODES: usize = 1 << 12;
    const CAN_REPEAT: bool = true;

    fn key(&self) -> u64 {
        self.state.key
    }

    fn make(&mut self, code: MoveCode) {
        self.earlier.push(self.state);
        let ((from, to), state) = (cells_of(code), &mut self.state);
        state.pieces[state.mover] ^= 1 << from | 1 << to;
        state.key ^= bitboard::slide_key(state.mover.into(), from, to) ^ zobrist::O_TO_MOVE;
        state.mover = !state.mover;
    }

    fn unmake(&mut self) {
        self.state = self.earlier.pop().expect("a move was made");
    }

    fn verdict(&self) -> Option<Verdict> {
        let State { pieces, mover, .. } = self.state;
        if self.has_line(pieces[!mover]) {
            return Some(Verdict::Loss(0));
        }
        self.can_win_at_once(pieces[mover], self.occupied()).then_some(Verdict::Win(1))
    }

    fn pressure(&self) -> Pressure {
        let theirs = self.state.pieces[!self.state.mover];
        if self.can_win_at_once(theirs, self.occupied()) { Pressure::Check } else { Pressure::Calm }
    }

    fn evaluate(&mut self) -> Value {
        self.worth(self.state.mover) - self.worth(!self.state.mover)
    }

    fn generate(&mut self, moves: &mut Vec<Candidate>) -> Coverage {
        let State { pieces, mover, .. } = self.state;
        for (from, to) in self.slides() {
            let ours = pieces[mover] ^ (1 << from | 1 << to);
            let occupied = ours | pieces[!mover];
            if self.has_line(ours) {
                moves.push(Candidate { code: encode(from, to), prior: i16::MAX });
            } else if !self.can_win_at_once(pieces[!mover], occupied) {
                let check = if self.can_win_at_once(ours, occupied) { 100 } else { 0 };
                let prior = (2 * self.shape(ours, occupied) + check) as i16;
                moves.push(Candidate { code: encode(from, to), prior });
            }
        }
        Coverage::Forced(2)
    }

    fn legal_moves(&self, moves: &mut Vec<Candidate>) {
        self.slides().for_each(|(from, to)| moves.push(encode(from, to).into()));
    }

    fn is_legal(&self, code: MoveCode) -> bool {
        let (from, to) = cells_of(code);
        code == encode(from, to)
            && self.state.pieces[self.state.mover] >> from & 1 != 0
            && self.rays.destinations(from, self.occupied()) >> to & 1 != 0
    }

    /// A win in one would be a verdict.
    fn could_win_within(&self, _: MoveCode, plies: usize) -> bool {
        plies >= 3
    }

    fn decode(&self, code: MoveCode) -> Move {
        let (from, to) = cells_of(code);
        Move::Slide(bitboard::slide_of(from, to))
    }
}
