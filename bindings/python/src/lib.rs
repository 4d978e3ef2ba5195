//! `plyline._native`: the Rust API under the names and types of the Python package.

mod engine;
mod game;
mod input;
mod notation;

/// The part of `plyline` that is written in Rust.
#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::engine::Engine;
    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::input::line;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
