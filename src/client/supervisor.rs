//! What all the engines of one run share: a way to cancel every wait, and a transcript.

use std::fs::File;
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// Clones share one flag and one transcript. The default keeps no transcript.
#[derive(Clone, Debug, Default)]
pub struct Supervisor {
    /// Once it is set, every wait ends within milliseconds in `Fault::Cancelled`.
    pub cancelled: Arc<AtomicBool>,
    /// Whether each engine's CPU time and memory are sampled as it runs.
    pub measures_usage: bool,
    transcript: Option<Arc<(File, Instant)>>,
}

impl Supervisor {
    pub fn measuring() -> Supervisor {
        Supervisor { measures_usage: true, ..Supervisor::default() }
    }

    /// Also writes every line to and from an engine to `file`.
    pub fn with_transcript(self, file: File) -> Supervisor {
        Supervisor { transcript: Some(Arc::new((file, Instant::now()))), ..self }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    pub(super) fn record(&self, engine: &str, arrow: &str, text: &str) {
        log::trace!("{engine} {arrow} {text}");
        let Some((file, start)) = self.transcript.as_deref() else { return };
        for line in text.lines() {
            let entry = format!("{:.6} {engine} {arrow} {line}\n", start.elapsed().as_secs_f64());
            // A transcript that cannot be written must not cost an engine its game.
            let _ = { file }.write_all(entry.as_bytes());
        }
    }
}
