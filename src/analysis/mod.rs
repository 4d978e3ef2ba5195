//! The subcommands that drive the engine for a person or a script.

mod analyse;
mod csv_row;
mod input;
mod jobs;
mod openings;
mod output;
mod play;
mod review;
mod solve;
mod subject;
mod variation;
mod verify;

pub use analyse::Analyse;
pub use openings::Openings;
pub use play::Play;
pub use solve::Solve;
pub use verify::Verify;

use crate::engine::{Engine, EngineError, Task};
use crate::rules::Game;
use crate::search::{Conclusion, Limits};

/// Searches as after `uginewgame`. The clock starts once the engine is ready.
fn search_afresh(
    engine: &mut Engine,
    game: &Game,
    limits: &Limits,
) -> Result<Conclusion, EngineError> {
    engine.new_game();
    engine.prepare()?;
    engine.search(Task::new(game, limits), &mut |_, _| {})
}
