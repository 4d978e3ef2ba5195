//! Runs an engine process and talks to it, for the referee and the board.
//!
//! ```text
//! let spec = EngineSpec::parse(["cmd=./engine", "option.Hash=64"])?;
//! let mut engine = UgiClient::start(&spec, Some(&game), &Supervisor::default())?;
//! engine.send(&Go { depth: Some(8), ..Go::default() }.into());
//! while let Some(reply) = engine.poll(Duration::from_millis(50))? { ... }
//! ```
//!
//! No call blocks past its limit, whatever the engine does. Dropping a client kills its engine.

mod choice;
mod fault;
pub mod keys;
mod limits;
mod messages;
mod pbrain;
mod pbrain_terms;
mod process;
mod spec;
mod stopwatch;
mod supervisor;
mod ugi;

pub use choice::Choice;
pub use fault::{Fault, StartError};
pub use limits::Limits;
pub use pbrain::PbrainClient;
pub use process::{Process, unenforced};
pub use spec::{EngineSpec, Protocol, make_names_unique};
pub use stopwatch::Stopwatch;
pub use supervisor::Supervisor;
pub use ugi::UgiClient;
