//! Match files, merged and written out in other forms.

mod chart;
mod collection;
mod curves;
mod exports;
mod gallery;
mod game_list;
mod html;
mod lineage;

pub use collection::{Collection, Selection};
pub use exports::Exports;
pub use game_list::GameList;
