//! What a search has learned about moves, wherever they were played.

use super::MoveCode;

pub const HISTORY_LIMIT: i32 = 1 << 14;

/// How often each move has caused a cutoff lately, for each side.
pub struct History(Vec<[i16; 2]>);

impl History {
    pub fn new(move_codes: usize) -> History {
        History(vec![[0; 2]; move_codes])
    }

    pub fn get(&self, ply: usize, code: MoveCode) -> i32 {
        self.0[code.index()][ply % 2].into()
    }

    /// The step shrinks near the limit, so old results fade and nothing overflows.
    pub fn add(&mut self, ply: usize, code: MoveCode, bonus: i32) {
        let old = self.get(ply, code);
        self.0[code.index()][ply % 2] = (old + bonus - old * bonus.abs() / HISTORY_LIMIT) as i16;
    }
}
