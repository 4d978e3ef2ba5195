//! The engine's side of a conversation, written by the controller and by its search.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Arc, OnceLock};

use crate::search::{Control, Line, Progress};

/// Standard output, a flushed line at a time. It falls silent at the first failure.
#[derive(Clone, Default)]
pub struct Output {
    failure: Arc<OnceLock<io::Error>>,
}

impl Output {
    pub fn send(&self, message: impl Display) {
        if self.has_failed() {
            return;
        }
        let line = format!("{message}\n");
        log::debug!("> {}", line.trim_end());
        let mut stdout = io::stdout().lock();
        if let Err(error) = stdout.write_all(line.as_bytes()).and_then(|()| stdout.flush()) {
            self.failure.get_or_init(|| error);
        }
    }

    /// Sends what `show` makes of each line of a search, and stops the search if nobody reads.
    pub fn reporter<M: Display, F: FnMut(&Line, &Progress) -> M>(
        &self,
        control: &Arc<Control>,
        mut show: F,
    ) -> impl FnMut(&Line, &Progress) + use<M, F> {
        let (output, control) = (self.clone(), control.clone());
        move |line, progress| {
            output.send(show(line, progress));
            if output.has_failed() {
                control.stop();
            }
        }
    }

    pub fn has_failed(&self) -> bool {
        self.failure.get().is_some()
    }

    pub fn finish(self) -> io::Result<()> {
        self.failure
            .get()
            .map_or(Ok(()), |error| Err(io::Error::new(error.kind(), error.to_string())))
    }
}
