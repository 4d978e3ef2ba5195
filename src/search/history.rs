//! What a search has learned about moves, wherever they were played.

use super::MoveCode;

pub const HISTORY_LIMIT: i32 = 1 << 14;
/// Small enough to stay in the cache. Moves that share a place only blur each other's merit.
pub const PLACES: usize = 1 << 16;
/// A move is seldom seen again after the same move, so those merits must learn faster.
const HASTE_AFTER_A_MOVE: i32 = 4;

/// Where the merits of one side's moves are kept: alone, after the opponent's last move, and after
/// its own.
#[derive(Clone, Copy)]
pub struct Contexts([usize; 3]);

impl Contexts {
    pub fn new(ply: usize, theirs: MoveCode, own: MoveCode) -> Contexts {
        let contexts = [0, 1 + 2 * theirs.index(), 2 + 2 * own.index()];
        // A step of the golden ratio spreads them evenly.
        Contexts(contexts.map(|context| (2 * context + ply % 2) * 40_503))
    }

    fn places(self, code: MoveCode) -> [usize; 3] {
        self.0.map(|first| (first + code.index()) % PLACES)
    }

    /// One for the opponent's last move, and one for the last two moves together.
    pub fn error_places(self) -> [usize; 2] {
        let Contexts([_, theirs, own]) = self;
        [theirs % PLACES, (theirs + own / 8) % PLACES]
    }
}

pub struct History {
    /// How often each move has caused a cutoff lately.
    merits: Box<[i16; PLACES]>,
}

impl History {
    pub fn new() -> History {
        History { merits: Box::new([0; PLACES]) }
    }

    pub fn merits(&self, contexts: Contexts, code: MoveCode) -> [i32; 3] {
        contexts.places(code).map(|place| self.merits[place].into())
    }

    pub fn add(&mut self, contexts: Contexts, code: MoveCode, bonus: i32) {
        let hastes = [1, HASTE_AFTER_A_MOVE, HASTE_AFTER_A_MOVE];
        for (place, haste) in contexts.places(code).into_iter().zip(hastes) {
            nudge(&mut self.merits[place], haste * bonus);
        }
    }
}

/// The step shrinks near the limit, so old results fade and nothing overflows.
pub fn nudge(number: &mut i16, step: i32) {
    let old = i32::from(*number);
    *number = (old + step - old * step.abs() / HISTORY_LIMIT) as i16;
}
