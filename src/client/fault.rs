//! The ways in which an engine fails to reply.

use std::fmt;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// Holds the exit status, in words.
    #[error("crashed ({0})")]
    Crashed(String),
    #[error("gave no reply within {:.3} s", .0.as_secs_f64())]
    Silent(Duration),
    /// The engine replied that it cannot do what was asked.
    #[error("refused: {0}")]
    Refused(String),
    /// Its processes together went over their limit, and were killed.
    #[error("used {} MiB of memory, with {} allowed", .peak_kib.div_ceil(1024), .limit_kib / 1024)]
    Memory { peak_kib: u64, limit_kib: u64 },
    /// The supervisor ended the wait. The engine is not to blame.
    #[error("was interrupted")]
    Cancelled,
}

/// Why an engine never became ready.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    Spawn(#[from] std::io::Error),
    Handshake { awaited: &'static str, fault: Fault, stderr: Vec<String> },
}

impl fmt::Display for StartError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            StartError::Spawn(error) => error.fmt(f),
            StartError::Handshake { awaited, fault, stderr } => {
                if !matches!(fault, Fault::Refused(_)) {
                    write!(f, "while '{awaited}' was awaited, ")?;
                }
                write!(f, "it {fault}")?;
                let printable = |line: &String| line.replace(char::is_control, " ");
                stderr.iter().try_for_each(|line| write!(f, "\n  stderr: {}", printable(line)))
            }
        }
    }
}
