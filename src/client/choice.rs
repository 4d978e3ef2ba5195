//! An engine's answer when it is asked to move.

use std::time::Duration;

use super::Stopwatch;
use crate::records::MoveInfo;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Choice {
    /// Not yet judged: it may be anything, or empty. A turn of Swap2 is spelt as in UGI.
    pub text: String,
    pub info: MoveInfo,
    /// What to take off the engine's clock.
    pub time: Duration,
    /// The reply that a UGI engine would like to ponder on.
    pub ponder: Option<String>,
    /// The last `MESSAGE` lines of a Gomocup engine.
    pub messages: Vec<String>,
}

impl Choice {
    pub(super) fn new(text: String, info: MoveInfo, watch: &Stopwatch) -> Choice {
        let time = watch.elapsed();
        let info = MoveInfo { time_ms: time.as_millis() as u64, ..info };
        Choice { text, info, time, ..Choice::default() }
    }
}
