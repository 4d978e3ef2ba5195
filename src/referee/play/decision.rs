//! The ways in which a game stops.

use crate::base::{Ending, Outcome, Side};
use crate::client::Fault;
use crate::records::Termination;

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision {
    pub outcome: Outcome,
    pub termination: Termination,
    pub reason: String,
}

impl Decision {
    pub fn new(outcome: Outcome, termination: Termination, reason: impl Into<String>) -> Decision {
        Decision { outcome, termination, reason: reason.into() }
    }

    pub fn by_rule(ending: &Ending) -> Decision {
        Decision::new(ending.outcome, Termination::Normal, &*ending.reason)
    }

    pub fn loss(loser: Side, termination: Termination, reason: impl Into<String>) -> Decision {
        Decision::new(Outcome::Win(!loser), termination, reason)
    }

    pub fn illegal_move(mover: Side, reason: impl Into<String>) -> Decision {
        Decision::loss(mover, Termination::IllegalMove, reason)
    }

    pub fn adjudicated_draw(reason: impl Into<String>) -> Decision {
        Decision::new(Outcome::Draw, Termination::Adjudication, reason)
    }

    /// The side whose fault ended the game.
    pub fn culprit(&self) -> Option<Side> {
        match self.outcome {
            Outcome::Win(winner) if self.termination.is_forfeit() => Some(!winner),
            _ => None,
        }
    }
}

/// Why a game has no result.
#[derive(Clone, Copy, Debug)]
pub enum Halt {
    Cancelled,
    /// Only the engines can tell this of a generic game's opening.
    BadOpening(&'static str),
}

/// Whatever ends a game's loop.
pub enum Stop {
    Decided(Decision),
    Halted(Halt),
}

impl Stop {
    pub fn fault(side: Side, fault: Fault, is_on_clock: bool) -> Stop {
        let termination = match fault {
            Fault::Cancelled => return Halt::Cancelled.into(),
            Fault::Silent(_) if is_on_clock => Termination::TimeForfeit,
            Fault::Memory { .. } => Termination::MemoryForfeit,
            _ => Termination::Abandoned,
        };
        Decision::loss(side, termination, fault.to_string()).into()
    }
}

impl From<Decision> for Stop {
    fn from(decision: Decision) -> Stop {
        Stop::Decided(decision)
    }
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Stop {
        Stop::Halted(halt)
    }
}
