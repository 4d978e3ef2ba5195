//! `plyline.Game`.

use plyline::GameKind;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyType};

use crate::input::{line, parse, refuse};
use crate::notation::written;

/// A starting position and the moves since, under the rules that the referee uses.
///
/// `game` is any name that `--game` takes. `position` is a line of a position file, or a list
/// of moves. `str()` gives a diagram.
#[pyclass(module = "plyline")]
#[derive(Clone)]
pub struct Game(plyline::Game);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (game = None, position = None))]
    #[pyo3(text_signature = "(game='neutreeko', position='startpos')")]
    fn new(game: Option<Bound<'_, PyAny>>, position: Option<Bound<'_, PyAny>>) -> PyResult<Game> {
        let kind: GameKind = game.map_or(Ok(GameKind::default()), |name| parse(&name))?;
        let Some(position) = position else { return Ok(Game(plyline::Game::new(&kind))) };
        plyline::Game::from_position(&kind, &line(&position)?).map(Game).map_err(refuse)
    }

    /// The game's name, as the engine writes it: `mnk:15,15,5` for `gomoku`.
    #[getter]
    fn kind(&self) -> String {
        self.0.kind().to_string()
    }

    /// The current position, without its history.
    #[getter]
    fn fen(&self) -> String {
        self.0.fen()
    }

    /// The whole game, as a line of a position file.
    #[getter]
    fn position(&self) -> String {
        self.0.position()
    }

    /// "x" for the first player, or "o".
    #[getter]
    fn side_to_move(&self) -> String {
        self.0.side_to_move().to_string()
    }

    /// A new list of the moves played.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        written(py, self.0.moves())
    }

    /// None, "p1win", "p2win" or "draw".
    #[getter]
    fn result(&self) -> Option<String> {
        self.0.outcome().map(|outcome| outcome.to_string())
    }

    /// What ended the game, in words for people.
    #[getter]
    fn reason(&self) -> Option<&str> {
        self.0.reason()
    }

    /// Every legal move but renju's fouls: none once the game has ended.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        written(py, self.0.legal_moves())
    }

    /// The moves that would be fouls. One can be played, and loses the game.
    fn forbidden_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        written(py, self.0.forbidden_moves())
    }

    /// Plays a move, or raises PlylineError and leaves the game as it was.
    fn play(&mut self, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
        self.0.play(parse(r#move)?).map_err(refuse)
    }

    /// Takes back the last move and returns it, or raises PlylineError if there is none.
    fn undo(&mut self) -> PyResult<String> {
        let undone = self.0.undo().ok_or_else(|| refuse("there is no move to take back"))?;
        Ok(undone.to_string())
    }

    /// Another game with the same history.
    fn copy(&self) -> Game {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, String)) {
        (py.get_type::<Game>(), (self.kind(), self.position()))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Game('{}', '{}')", self.kind(), self.position())
    }
}
