//! A line of play and its score, as records show them.

use serde::{Serialize, Serializer};

use crate::base::{Move, Score};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    pub score: Score,
    /// Never empty.
    pub pv: Vec<Move>,
}

impl Serialize for Variation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Shown {
            score: Score,
            pv: Vec<String>,
            win_rate: f64,
        }
        let (score, pv) = (self.score, written(&self.pv));
        Shown { score, pv, win_rate: score.win_rate() }.serialize(serializer)
    }
}

pub fn written(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}
