//! Tunes an engine's numeric options by playing it against itself.
//!
//! A module imports only from those declared above it.

mod parameter;

mod spsa;

mod trials;

mod tuner;

pub use parameter::Parameter;
pub use tuner::Tuning;
