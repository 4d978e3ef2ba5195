//! Reads what Python passes, and refuses it.

use std::borrow::Cow;
use std::str::FromStr;

use pyo3::prelude::*;
use pyo3::types::PyString;

pyo3::import_exception!(plyline._client, PlylineError);

pub fn refuse(cause: impl ToString) -> PyErr {
    PlylineError::new_err(cause.to_string())
}

/// A lone surrogate becomes U+FFFD, and so is refused like any other stray letter.
pub fn text<'a>(object: &'a Bound<'_, PyAny>) -> PyResult<Cow<'a, str>> {
    match object.cast::<PyString>() {
        Ok(string) => Ok(string.to_string_lossy()),
        Err(_) => Err(refuse(format!("expected text, not {}", object.get_type().name()?))),
    }
}

pub fn parse<T: FromStr<Err = plyline::Error>>(object: &Bound<'_, PyAny>) -> PyResult<T> {
    text(object)?.parse().map_err(refuse)
}

/// A position as text, whether it came as text or as moves.
#[pyfunction]
pub fn line(position: &Bound<'_, PyAny>) -> PyResult<String> {
    match position.try_iter() {
        Ok(moves) if !position.is_instance_of::<PyString>() => {
            let moves = moves.map(|mv| Ok(text(&mv?)?.into_owned()));
            Ok(moves.collect::<PyResult<Vec<_>>>()?.join("\n"))
        }
        _ => Ok(text(position)?.into_owned()),
    }
}
