//! Neutron on bitboards, for the search.

use crate::base::{Move, Piece, Side, zobrist};
use crate::games::bitboard::{self, Bitboard, Cell, Rays, bits};
use crate::rules::Setup;
use crate::search::{
    Candidate, Coverage, MAX_PLY, MoveCode, Node, Pressure, Ramp, Style, Value, Verdict,
};

pub const STYLE: Style = Style {
    history_weight: 164,
    killer_bonus: 60,
    move_count: Ramp { base: 120, per_ply: 40 },
    lateness_reduction: 41,
    shortfall_reduction: 24,
    principal_relief: 40,
    unhinted_reduction: 50,
    ..Style::PLAIN
};

/// The directions that lead to each side's home rank.
const HOMEWARD: [[usize; 3]; 2] = [[5, 6, 7], [1, 2, 3]];

/// Stands for the part of a turn that is not made. It is off every Neutron board.
const NOWHERE: Cell = 63;

const VACANT_HOME_CELL: Value = 40;
const SAFE_SLIDE: Value = 25;
const MOST_SAFE_SLIDES: Value = 4;

/// A turn: where the neutron goes, which soldier moves, and by which of its slides.
///
/// Slides are counted by their destinations from the lowest, which keeps a turn within 15 bits.
#[derive(Clone, Copy)]
struct Turn {
    neutron: Cell,
    soldier: Cell,
    slide: usize,
}

impl Turn {
    fn encode(self) -> MoveCode {
        MoveCode((self.neutron << 9 | self.soldier << 3 | self.slide) as u16)
    }

    fn of(code: MoveCode) -> Turn {
        let bits = code.index();
        Turn { neutron: bits >> 9 & 63, soldier: bits >> 3 & 63, slide: bits & 7 }
    }
}

#[derive(Clone, Copy)]
struct State {
    soldiers: [Bitboard; 2],
    neutron: Cell,
    mover: Side,
    is_opening: bool,
    key: u64,
}

#[derive(Clone)]
pub struct NeutronNode {
    rays: &'static Rays,
    homes: [Bitboard; 2],
    /// For each side and cell, the straight ways from there to that side's home rank. Where a
    /// diagonal meets the side of the board first, every cell counts as in the way.
    ways_home: [[[Bitboard; 3]; 64]; 2],
    state: State,
    earlier: Vec<State>,
}

impl NeutronNode {
    pub fn new(setup: &Setup) -> NeutronNode {
        let (size, rays) = (setup.size(), Rays::of(setup.size()));
        let rank: Bitboard = (1 << size.columns) - 1;
        let homes = [rank, rank << (8 * (size.rows - 1))];
        let ways_home = Side::BOTH.map(|side| {
            let way = |ray: Bitboard| if ray & homes[side] == 0 { Bitboard::MAX } else { ray };
            std::array::from_fn(|cell| {
                HOMEWARD[side].map(|direction| way(rays.ray(cell, direction)))
            })
        });
        let state = State {
            soldiers: bitboard::armies(setup),
            neutron: setup.squares_of(Piece::Neutron).map(bitboard::cell_of).sum(),
            mover: setup.side_to_move,
            is_opening: setup.opening,
            key: setup.key(),
        };
        NeutronNode { rays, homes, ways_home, state, earlier: Vec::with_capacity(MAX_PLY) }
    }

    fn all_soldiers(&self) -> Bitboard {
        self.state.soldiers[0] | self.state.soldiers[1]
    }

    fn is_home(&self, cell: Cell) -> bool {
        (self.homes[0] | self.homes[1]) >> cell & 1 != 0
    }

    fn can_reach_home(&self, side: Side, neutron: Cell, soldiers: Bitboard) -> bool {
        self.ways_home[side][neutron].iter().any(|way| way & soldiers == 0)
    }

    /// Where the neutron can stand for the soldier's part of a turn, or end the game.
    fn neutron_stops(&self) -> Bitboard {
        let State { neutron, is_opening, .. } = self.state;
        if is_opening { 1 << neutron } else { self.rays.destinations(neutron, self.all_soldiers()) }
    }

    fn has_turn(&self) -> bool {
        let ours = self.state.soldiers[self.state.mover];
        bits(self.neutron_stops()).any(|stop| {
            let empty = !(self.all_soldiers() | 1 << stop);
            self.is_home(stop) || bits(ours).any(|from| self.rays.neighbours(from) & empty != 0)
        })
    }

    /// Calls `visit` with each soldier's slide that can follow the neutron's to `stop`, and all
    /// the soldiers as they then stand.
    fn for_each_turn(&self, stop: Cell, mut visit: impl FnMut(Turn, Bitboard)) {
        let soldiers = self.all_soldiers();
        for soldier in bits(self.state.soldiers[self.state.mover]) {
            let destinations = self.rays.destinations(soldier, soldiers | 1 << stop);
            for (slide, to) in bits(destinations).enumerate() {
                visit(Turn { neutron: stop, soldier, slide }, soldiers ^ (1 << soldier | 1 << to));
            }
        }
    }

    fn soldier_destination(&self, turn: Turn) -> Option<Cell> {
        let occupied = self.all_soldiers() | 1 << turn.neutron;
        bits(self.rays.destinations(turn.soldier, occupied)).nth(turn.slide)
    }

    /// How much choice `side` has with the neutron: a slide that opens no way to the opponent's
    /// home counts double, since one that does ties a soldier to closing it.
    fn freedom(&self, side: Side, neutron: Cell, soldiers: Bitboard) -> Value {
        let stops = self.rays.destinations(neutron, soldiers) & !self.homes[!side];
        let worth = |stop: Cell| {
            let ways = self.ways_home[!side][stop].iter().filter(|&way| way & soldiers == 0);
            2 - ways.count().min(2) as Value
        };
        bits(stops).map(worth).sum()
    }

    /// Positive if more of `side`'s home is open to the neutron than of the opponent's.
    fn vacancy(&self, side: Side, soldiers: Bitboard) -> Value {
        let vacant = |side: Side| (self.homes[side] & !soldiers).count_ones() as Value;
        vacant(side) - vacant(!side)
    }

    fn prior(&self, neutron: Cell, soldiers: Bitboard) -> i16 {
        let mover = self.state.mover;
        (60 * self.vacancy(mover, soldiers) - 40 * self.freedom(!mover, neutron, soldiers)) as i16
    }
}

fn game_ending_slide(stop: Cell) -> MoveCode {
    Turn { neutron: stop, soldier: NOWHERE, slide: 0 }.encode()
}

impl Node for NeutronNode {
    const MOVE_CODES: usize = 1 << 15;
    const CAN_REPEAT: bool = true;

    fn key(&self) -> u64 {
        self.state.key
    }

    fn make(&mut self, code: MoveCode) {
        self.earlier.push(self.state);
        let turn = Turn::of(code);
        let to = self.soldier_destination(turn);
        let state = &mut self.state;
        if let Some(to) = to {
            state.soldiers[state.mover] ^= 1 << turn.soldier | 1 << to;
            state.key ^= bitboard::slide_key(state.mover.into(), turn.soldier, to);
        }
        if std::mem::take(&mut state.is_opening) {
            state.key ^= zobrist::OPENING;
        }
        state.key ^= bitboard::slide_key(Piece::Neutron, state.neutron, turn.neutron);
        state.key ^= zobrist::O_TO_MOVE;
        state.neutron = turn.neutron;
        state.mover = !state.mover;
    }

    fn unmake(&mut self) {
        self.state = self.earlier.pop().expect("a move was made");
    }

    fn verdict(&self) -> Option<Verdict> {
        let State { neutron, mover, is_opening, .. } = self.state;
        if self.homes[mover] >> neutron & 1 != 0 {
            Some(Verdict::Win(0))
        } else if self.is_home(neutron) {
            Some(Verdict::Loss(0))
        } else if !is_opening && self.can_reach_home(mover, neutron, self.all_soldiers()) {
            Some(Verdict::Win(1))
        } else {
            (!self.has_turn()).then_some(Verdict::Loss(0))
        }
    }

    /// The neutron moves every turn, so no threat outlasts one.
    fn pressure(&self) -> Pressure {
        Pressure::Calm
    }

    fn evaluate(&mut self) -> Value {
        let (State { neutron, mover, .. }, soldiers) = (self.state, self.all_soldiers());
        let freedom = self.freedom(mover, neutron, soldiers).min(2 * MOST_SAFE_SLIDES);
        VACANT_HOME_CELL * self.vacancy(mover, soldiers) + SAFE_SLIDE * (freedom - MOST_SAFE_SLIDES)
    }

    /// Works in stages: a neutron slide that no soldier can make safe is dropped before any
    /// soldier's slides are generated for it.
    fn generate(&mut self, moves: &mut Vec<Candidate>) -> Coverage {
        let mover = self.state.mover;
        let stops = self.neutron_stops();
        for stop in bits(stops & self.homes[mover]) {
            moves.push(Candidate { code: game_ending_slide(stop), prior: i16::MAX });
        }
        for stop in bits(stops).filter(|&stop| !self.is_home(stop)) {
            let ways = self.ways_home[!mover][stop].iter();
            if ways.filter(|&way| way & self.all_soldiers() == 0).count() > 1 {
                continue;
            }
            self.for_each_turn(stop, |turn, soldiers| {
                if !self.can_reach_home(!mover, stop, soldiers) {
                    moves
                        .push(Candidate { code: turn.encode(), prior: self.prior(stop, soldiers) });
                }
            });
        }
        // With nothing but slides to the opponent's home, the loss comes a ply sooner.
        Coverage::Forced(if stops & !self.homes[!mover] == 0 { 1 } else { 2 })
    }

    fn legal_moves(&self, moves: &mut Vec<Candidate>) {
        for stop in bits(self.neutron_stops()) {
            if self.is_home(stop) {
                moves.push(game_ending_slide(stop).into());
            } else {
                self.for_each_turn(stop, |turn, _| moves.push(turn.encode().into()));
            }
        }
    }

    fn is_legal(&self, code: MoveCode) -> bool {
        let turn = Turn::of(code);
        if code != turn.encode() || self.neutron_stops() >> turn.neutron & 1 == 0 {
            return false;
        }
        if self.is_home(turn.neutron) {
            return code == game_ending_slide(turn.neutron);
        }
        self.state.soldiers[self.state.mover] >> turn.soldier & 1 != 0
            && self.soldier_destination(turn).is_some()
    }

    fn decode(&self, code: MoveCode) -> Move {
        let turn = Turn::of(code);
        let neutron = bitboard::slide_of(self.state.neutron, turn.neutron);
        match self.soldier_destination(turn).map(|to| bitboard::slide_of(turn.soldier, to)) {
            None => Move::Slide(neutron),
            Some(soldier) if self.state.is_opening => Move::Slide(soldier),
            Some(soldier) => Move::Turn(neutron, soldier),
        }
    }
}
