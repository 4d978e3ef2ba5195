//! Why the engine refuses something.

use std::fmt::Display;
use std::path::Path;

use super::options::OptionError;
use crate::classic::UnfitEvaluation;
use crate::search::TableError;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EngineError {
    #[error(transparent)]
    Option(#[from] OptionError),
    #[error(transparent)]
    Memory(#[from] TableError),
    #[error(transparent)]
    Evaluation(#[from] UnfitEvaluation),
    #[error("cannot use EvalFile {path}: {cause}")]
    Network { path: String, cause: String },
}

impl EngineError {
    pub fn network(path: &Path, cause: impl Display) -> EngineError {
        EngineError::Network { path: path.display().to_string(), cause: cause.to_string() }
    }
}
