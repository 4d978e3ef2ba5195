//! Searching and solving.

use std::fmt;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::error::Error;
use super::findings::{Analysis, Solution, Value};
use super::game::{Game, GameKind};
use super::limits::Limits;
use crate::engine::{self, Options, Task};
use crate::search::Control;

/// The player of one kind of game, with its options, memory and threads.
///
/// It remembers earlier searches, which helps from one move to the next. The time that it needs
/// to get ready, such as for a first search's tables, counts against no limit.
///
/// ```
/// use plyline::{Engine, Game, Limits, Score};
///
/// let game = Game::from_position(&"gomoku".parse()?, "h8 a1 i8 a3 j8 a5")?;
/// let mut engine = Engine::new(&game.kind())?;
/// engine.set_option("MultiPV", "2")?;
///
/// let analysis = engine.search(&game, &Limits::new().nodes(10_000))?;
/// assert_eq!(analysis.score(), Some(Score::Mate(3)));
/// assert_eq!(analysis.lines.len(), 2);
/// # Ok::<(), plyline::Error>(())
/// ```
pub struct Engine(engine::Engine);

/// What [`Engine::solve`] is to prove.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// The position's value.
    Position,
    /// That, and the value of every legal move.
    EveryMove,
}

impl Engine {
    /// An engine at full strength, on one thread.
    pub fn new(kind: &GameKind) -> Result<Engine, Error> {
        let options = Options { game: kind.0.clone(), ..Options::default() };
        engine::Engine::new(options).map(Engine).map_err(Error::new)
    }

    /// The kind of game that it plays. It refuses any other.
    pub fn kind(&self) -> GameKind {
        GameKind(self.0.options().game.clone())
    }

    /// Sets an option as UGI's `setoption` does, such as `Hash`, `Threads`, `MultiPV`, `Level`
    /// or `EvalFile`. On an error the option keeps its value.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Error> {
        self.0.set_option(name, value).map_err(Error::new)
    }

    /// Forgets earlier searches.
    pub fn new_game(&mut self) {
        self.0.new_game();
    }

    /// Searches until a limit is met.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Result<Analysis, Error> {
        self.start_search(game, limits, |_| {})?.wait()
    }

    /// Starts a search on the engine's own thread, which calls `progress` with each new line.
    ///
    /// ```
    /// use std::sync::mpsc;
    ///
    /// use plyline::{Engine, Game, Limits};
    ///
    /// let game = Game::new(&"gomoku".parse()?);
    /// let mut engine = Engine::new(&game.kind())?;
    /// let (sender, depths) = mpsc::channel();
    /// let search = engine.start_search(&game, &Limits::new(), move |so_far| {
    ///     sender.send(so_far.lines[0].depth).ok();
    /// })?;
    ///
    /// depths.iter().find(|&depth| depth >= 4);
    /// search.stop();
    /// assert!(search.wait()?.lines[0].depth >= 4);
    /// # Ok::<(), plyline::Error>(())
    /// ```
    pub fn start_search(
        &mut self,
        game: &Game,
        limits: &Limits,
        mut progress: impl FnMut(&Analysis) + Send + 'static,
    ) -> Result<Running<'_, Analysis>, Error> {
        let task = self.task(game, limits)?;
        let (control, mut so_far) = (task.control.clone(), Analysis::default());
        let work = self.0.start_search(task, move |line, effort| {
            so_far.update(line, effort);
            progress(&so_far);
        });
        Ok(Running::new(control, work, |conclusion| Analysis::new(&conclusion)))
    }

    /// Proves what it can within `time`. [`Duration::MAX`] is no limit.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use plyline::{Engine, Game, Goal, Value};
    ///
    /// let game = Game::from_position(&"tictactoe".parse()?, "a1")?;
    /// let solution = Engine::new(&game.kind())?.solve(&game, Goal::EveryMove, Duration::MAX)?;
    /// assert_eq!(solution.value, Value::Draw);
    /// assert_eq!(solution.moves[0], ("b2".parse()?, Value::Draw));
    /// assert_eq!(solution.moves[1].1, Value::Loss(6));
    /// # Ok::<(), plyline::Error>(())
    /// ```
    pub fn solve(&mut self, game: &Game, goal: Goal, time: Duration) -> Result<Solution, Error> {
        self.start_solving(game, goal, time)?.wait()
    }

    /// Starts what [`Engine::solve`] does on the engine's own thread.
    pub fn start_solving(
        &mut self,
        game: &Game,
        goal: Goal,
        time: Duration,
    ) -> Result<Running<'_, Solution>, Error> {
        let limits =
            if time == Duration::MAX { Limits::new() } else { Limits::new().movetime(time) };
        let task = self.task(game, &limits)?;
        let (control, clock) = (task.control.clone(), task.control.clone());
        let work = self.0.start_solving(task, goal == Goal::EveryMove);
        // The caller may collect the answer long after it was found.
        let taken = Arc::new(OnceLock::new());
        let (noted, finished) = (taken.clone(), Value::of_finished(game));
        work.when_done(move || _ = noted.set(clock.elapsed()));
        Ok(Running::new(control, work, move |found| Solution::new(found, finished, *taken.wait())))
    }

    /// Gets ready, and then starts the clock.
    fn task<'a>(&mut self, game: &'a Game, limits: &'a Limits) -> Result<Task<'a>, Error> {
        let (own, given) = (self.kind(), game.kind());
        if own != given {
            return Err(Error::new(format!("the engine plays {own}, but the game is {given}")));
        }
        self.0.prepare().map_err(Error::new)?;
        Ok(Task::new(&game.0, &limits.0))
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Engine").field(&self.kind()).finish()
    }
}

/// A search or a proof under way. It borrows its engine, and dropping it stops the work.
#[must_use = "dropping it stops the work"]
pub struct Running<'engine, T> {
    control: Arc<Control>,
    work: Box<dyn Work<T> + Send + Sync + 'engine>,
}

impl<'engine, T> Running<'engine, T> {
    fn new<Inner: Send + 'static>(
        control: Arc<Control>,
        work: engine::Running<'engine, Inner>,
        publish: impl FnOnce(Inner) -> T + Send + Sync + 'static,
    ) -> Running<'engine, T> {
        Running { control, work: Box::new((work, publish)) }
    }

    /// Asks the work to end now, with what it has found so far.
    pub fn stop(&self) {
        self.control.stop();
    }

    /// Waits for at most `time`, and says whether the work has ended.
    pub fn ends_within(&self, time: Duration) -> bool {
        self.work.ends_within(time)
    }

    /// Waits for the answer.
    pub fn wait(self) -> Result<T, Error> {
        self.work.wait()
    }
}

impl<T> fmt::Debug for Running<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Running").finish_non_exhaustive()
    }
}

/// The inner engine's work, and the function that turns its answer into a public `T`.
trait Work<T> {
    fn ends_within(&self, time: Duration) -> bool;
    fn wait(self: Box<Self>) -> Result<T, Error>;
}

impl<Inner, T, Publish: FnOnce(Inner) -> T> Work<T> for (engine::Running<'_, Inner>, Publish) {
    fn ends_within(&self, time: Duration) -> bool {
        self.0.ends_within(time)
    }

    fn wait(self: Box<Self>) -> Result<T, Error> {
        let (work, publish) = *self;
        work.wait().map(publish).map_err(Error::new)
    }
}
