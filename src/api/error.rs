//! The one error of the public types.

/// Why a name, position, move or option was refused. It displays the cause in one line.
///
/// ```
/// let error = "chess".parse::<plyline::GameKind>().unwrap_err();
/// assert!(error.to_string().starts_with("unknown game 'chess'"));
/// ```
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    pub(super) fn new(cause: impl ToString) -> Error {
        Error(cause.to_string())
    }
}
