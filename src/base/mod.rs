//! The vocabulary that every other layer shares.

mod logging;
mod moves;
mod outcome;
mod random;
mod score;
mod shard;
mod side;
mod square;
pub mod text;
mod win_rate;
pub mod zobrist;

pub use logging::start_logging;
pub use moves::{Move, MoveSyntaxError, Slide};
pub use outcome::{Ending, Foul, Outcome};
pub use random::Random;
pub use score::{Bound, Score};
pub use shard::Shard;
pub use side::{Piece, Side};
pub use square::{Direction, Size, Square};

/// The start of a user's text, short and printable enough to quote in a one-line error.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let printable = |c: char| if c.is_control() { '?' } else { c };
    let mut shown: String = text.chars().take(LONGEST).map(printable).collect();
    if text.chars().nth(LONGEST).is_some() {
        shown.push_str("...");
    }
    shown
}
