//! One game between two running engines.
//!
//! A module imports only from those declared above it.

mod decision;

mod adjudication;

mod board;

mod line;

mod clock;

mod player;

mod arbiter;

mod swap2;

mod game;

pub use adjudication::{Adjudication, DrawRule, ResignRule};
pub use board::{Board, Opening};
pub use decision::Halt;
pub use game::{Played, Remark, play};
pub use player::Player;
