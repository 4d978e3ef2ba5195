//! What a survey of an engine's processes finds.

pub struct Reading {
    /// Since they started.
    pub cpu_ms: u64,
    /// Since their peaks were reset.
    pub peak_kib: u64,
}
