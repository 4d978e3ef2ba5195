//! The engine behind `plyline.Engine`. It takes the flags of `plyline analyse` and `plyline solve`
//! and answers with their JSON records, so that the client reads both engines alike.

use std::time::Duration;

use plyline::{Game, Goal, Limits, Line, Move, Running, Score, Value};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::input::{parse, refuse, text};

/// How long Ctrl-C may have to wait.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);
/// As in `plyline analyse`.
const DEFAULT_NODES: u64 = 1_000_000;

type Record<'py> = PyResult<Bound<'py, PyDict>>;

#[pyclass(module = "plyline._native")]
pub struct Engine(plyline::Engine);

#[pymethods]
impl Engine {
    #[new]
    fn new(game: &Bound<'_, PyAny>, options: &Bound<'_, PyDict>) -> PyResult<Engine> {
        let (py, mut engine) = (game.py(), plyline::Engine::new(&parse(game)?).map_err(refuse)?);
        for (name, value) in options {
            let (name, value) = (text(&name)?, text(&value)?);
            py.detach(|| engine.set_option(&name, &value)).map_err(refuse)?;
        }
        Ok(Engine(engine))
    }

    fn analyse<'py>(
        &mut self,
        line: &Bound<'py, PyAny>,
        flags: &Bound<'py, PyDict>,
    ) -> Record<'py> {
        let (py, game, limits) = (line.py(), self.read(line)?, limits(flags)?);
        if let Some(lines) = flags.get_item("multipv")? {
            self.0.set_option("MultiPV", &text(&lines)?).map_err(refuse)?;
        }
        let found = finish(py, || self.afresh().start_search(&game, &limits, |_| {}))?;
        let best = found.lines.first();
        let record = record(py, &game, found.best_move(), found.nodes, found.time)?;
        record.set_item("depth", best.map_or(0, |line| line.depth))?;
        record.set_item("pv", best.map(pv).unwrap_or_default())?;
        let lines = found.lines.iter().map(|line| line_record(py, line));
        record.set_item("lines", lines.collect::<PyResult<Vec<_>>>()?)?;
        Ok(record)
    }

    fn solve<'py>(&mut self, line: &Bound<'py, PyAny>, flags: &Bound<'py, PyDict>) -> Record<'py> {
        let (py, game, time) = (line.py(), self.read(line)?, time(flags)?);
        let goal = if flags.contains("all-moves")? { Goal::EveryMove } else { Goal::Position };
        let found = finish(py, || self.afresh().start_solving(&game, goal, time))?;
        let record = record(py, &game, found.best_move, found.nodes, found.time)?;
        put_value(&record, found.value)?;
        let moves = found.moves.iter().map(|&(mv, value)| move_record(py, mv, value));
        record.set_item("moves", moves.collect::<PyResult<Vec<_>>>()?)?;
        Ok(record)
    }
}

impl Engine {
    fn read(&self, line: &Bound<'_, PyAny>) -> PyResult<Game> {
        Game::from_position(&self.0.kind(), &text(line)?).map_err(refuse)
    }

    /// No answer depends on the questions before it.
    fn afresh(&mut self) -> &mut plyline::Engine {
        self.0.new_game();
        &mut self.0
    }
}

/// Lets other threads run until the work ends, or until a signal's handler raises and so drops it.
fn finish<'engine, T: Send>(
    py: Python<'_>,
    start: impl FnOnce() -> Result<Running<'engine, T>, plyline::Error> + Send,
) -> PyResult<T> {
    py.detach(|| {
        let work = start().map_err(refuse)?;
        while !work.ends_within(SIGNAL_INTERVAL) {
            let signals = Python::try_attach(|py| py.check_signals());
            signals.unwrap_or(Ok(()))?;
        }
        work.wait().map_err(refuse)
    })
}

/// A flag's value, if it was given. `read` gives `None` for one that is not what is `expected`.
fn flag<T>(
    flags: &Bound<'_, PyDict>,
    name: &str,
    expected: &str,
    read: impl Fn(&str) -> Option<T>,
) -> PyResult<Option<T>> {
    let Some(value) = flags.get_item(name)? else { return Ok(None) };
    let value = text(&value)?;
    read(&value).map(Some).ok_or_else(|| refuse(format!("{name} takes {expected}, not '{value}'")))
}

fn limits(flags: &Bound<'_, PyDict>) -> PyResult<Limits> {
    let count = |name| flag(flags, name, "a whole number from 0", |text| text.parse().ok());
    let mut limits = Limits::new();
    if let Some(depth) = count("depth")? {
        limits = limits.depth(depth);
    }
    if let Some(ms) = count("movetime")? {
        limits = limits.movetime(Duration::from_millis(ms));
    }
    let nodes = count("nodes")?.or((limits == Limits::new()).then_some(DEFAULT_NODES));
    Ok(nodes.into_iter().fold(limits, Limits::nodes))
}

fn time(flags: &Bound<'_, PyDict>) -> PyResult<Duration> {
    let seconds = |text: &str| Duration::try_from_secs_f64(text.parse().ok()?).ok();
    let time = flag(flags, "time", "a number of seconds, such as 10 or 0.5", seconds)?;
    Ok(time.filter(|time| !time.is_zero()).unwrap_or(Duration::MAX))
}

/// The keys that both commands have.
fn record<'py>(
    py: Python<'py>,
    game: &Game,
    best: Option<Move>,
    nodes: u64,
    time: Duration,
) -> Record<'py> {
    let record = PyDict::new(py);
    record.set_item("fen", game.fen())?;
    record.set_item("result", game.outcome().map(|outcome| outcome.to_string()))?;
    record.set_item("bestmove", best.map(|mv| mv.to_string()))?;
    record.set_item("nodes", nodes)?;
    record.set_item("time_ms", time.as_millis() as u64)?;
    Ok(record)
}

fn pv(line: &Line) -> Vec<String> {
    line.moves.iter().map(Move::to_string).collect()
}

fn line_record<'py>(py: Python<'py>, line: &Line) -> Record<'py> {
    let (record, score) = (PyDict::new(py), PyDict::new(py));
    match line.score {
        Score::Cp(cp) => score.set_item("cp", cp)?,
        Score::Mate(plies) => score.set_item("mate", plies)?,
        Score::ProvenDraw => score.set_item("cp", 0).and(score.set_item("proven", true))?,
        _ => {}
    }
    record.set_item("score", score)?;
    record.set_item("win_rate", line.win_rate)?;
    record.set_item("pv", pv(line))?;
    Ok(record)
}

fn move_record(py: Python<'_>, mv: Move, value: Value) -> Record<'_> {
    let record = PyDict::new(py);
    record.set_item("move", mv.to_string())?;
    put_value(&record, value)?;
    Ok(record)
}

fn put_value(record: &Bound<'_, PyDict>, value: Value) -> PyResult<()> {
    let (word, plies) = match value {
        Value::Win(plies) => ("win", Some(plies)),
        Value::Loss(plies) => ("loss", Some(plies)),
        Value::Draw => ("draw", None),
        _ => ("unknown", None),
    };
    record.set_item("value", word)?;
    record.set_item("plies", plies)
}
