//! What a set of games adds up to.

mod accounts;
mod points;
mod standings;
mod summary;
mod tables;
mod tally;
mod text;

pub use points::Points;
pub use standings::Standing;
pub use summary::{Summary, Viewpoint};
pub use tables::Table;
pub use tally::{Counted, Tally, half_points};
pub use text::{REPEATS_ADVICE, score_line};
