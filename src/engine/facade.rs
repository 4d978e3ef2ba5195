//! The engine as a typed value, which every front end and every analysis drives.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Options;
use super::error::EngineError;
use super::running::Running;
use super::workshop::{Task, Workshop};
use crate::base::Move;
use crate::rules::Game;
use crate::search::{Conclusion, Control, Crew, Line, Progress, Reporter, Request};
use crate::solve::{Solutions, Team};

/// Far above any network's size, so that a wrong file is refused before it is read whole.
const LARGEST_NETWORK: u64 = 64 << 20;

/// Owns its options, network, memory and threads. The caller keeps the position.
///
/// [`Engine::search`] and [`Engine::solve`] work on the caller's thread. The `start_` forms work
/// on the engine's, and return at once.
pub struct Engine {
    options: Options,
    workshop: Arc<Mutex<Workshop>>,
    /// Made when first needed, with the number of threads that was asked for.
    crew: (Arc<Crew>, usize),
}

impl Engine {
    pub fn new(options: Options) -> Result<Engine, EngineError> {
        let defaults = Options { game: options.game.clone(), ..Options::default() };
        let workshop = Arc::new(Mutex::new(Workshop::new(defaults.clone())));
        let mut engine = Engine { options: defaults, workshop, crew: Default::default() };
        engine.set_options(options)?;
        Ok(engine)
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Takes all of `options`, or keeps the old ones.
    pub fn set_options(&mut self, options: Options) -> Result<(), EngineError> {
        let is_new_file = options.eval_file != self.options.eval_file;
        let network =
            is_new_file.then(|| options.eval_file.as_deref().map(read_network).transpose());
        lock(&self.workshop).refit(options.clone(), network.transpose()?)?;
        self.options = options;
        Ok(())
    }

    /// Sets one option by name, or keeps its old value.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), EngineError> {
        let mut options = self.options.clone();
        options.set(name, value)?;
        self.set_options(options)
    }

    /// Does now, off the clock, what the next search would otherwise have to do first.
    pub fn prepare(&mut self) -> Result<(), EngineError> {
        self.crew(false);
        lock(&self.workshop).prepare()
    }

    /// Refuses options that do not fit each other, as a search would.
    pub fn check(&self) -> Result<(), EngineError> {
        lock(&self.workshop).check()
    }

    /// Forgets earlier searches, at a cost that does not depend on `Hash`.
    pub fn new_game(&mut self) {
        lock(&self.workshop).forget();
    }

    /// Finds a legal move, unless the game is over.
    pub fn search(&mut self, task: Task, report: Reporter) -> Result<Conclusion, EngineError> {
        let crew = self.crew(false);
        lock(&self.workshop).search(&task, &crew, report)
    }

    /// Proves what it can within the task's `movetime`: nothing, if the game is over.
    pub fn solve(&mut self, task: Task, all_moves: bool) -> Result<Solutions, EngineError> {
        self.prove(task, |team, request| team.solve(request, all_moves))
    }

    /// Lends the solver and the search to `work`, for a proof in several stages.
    pub fn prove<T>(
        &mut self,
        task: Task,
        work: impl FnOnce(&Team, &Request) -> T,
    ) -> Result<T, EngineError> {
        let crew = self.crew(false);
        lock(&self.workshop).prove(&task, &crew, work)
    }

    pub fn start_search(
        &mut self,
        task: Task,
        mut report: impl FnMut(&Line, &Progress) + Send + 'static,
    ) -> Running<'_, Conclusion> {
        let (game, limits, control) = (task.game.clone(), task.limits.clone(), task.control);
        self.start(control, move |workshop, crew, control| {
            workshop.search(&Task { game: &game, limits: &limits, control }, crew, &mut report)
        })
    }

    pub fn start_solving(&mut self, task: Task, all_moves: bool) -> Running<'_, Solutions> {
        let (game, limits, control) = (task.game.clone(), task.limits.clone(), task.control);
        self.start(control, move |workshop, crew, control| {
            let task = Task { game: &game, limits: &limits, control };
            workshop.prove(&task, crew, |team, request| team.solve(request, all_moves))
        })
    }

    /// Counts the leaves `depth` plies down, by first move. It gives `None` if it is stopped.
    pub fn start_perft(
        &mut self,
        game: Game,
        depth: u64,
        control: Arc<Control>,
    ) -> Running<'_, Option<Vec<(Move, u64)>>> {
        self.start(control, move |workshop, _, control| {
            Ok(workshop.player()?.perft(&game, depth, &control))
        })
    }

    pub(super) fn start<T: Send + 'static>(
        &mut self,
        control: Arc<Control>,
        work: impl FnOnce(&mut Workshop, &Crew, Arc<Control>) -> Result<T, EngineError> + Send + 'static,
    ) -> Running<'_, T> {
        let (crew, workshop) = (self.crew(true), self.workshop.clone());
        let (running, promise) = Running::new(control.clone());
        crew.clone()
            .launch(move || promise.keep(move || work(&mut lock(&workshop), &crew, control)));
        running
    }

    /// Whether the `start_` forms do return at once, which takes a thread.
    pub(super) fn has_own_thread(&mut self) -> bool {
        self.crew(true).size() > 0
    }

    /// What the system has given less of than the options ask, each told once.
    pub fn take_shortfalls(&mut self) -> Vec<String> {
        std::mem::take(&mut lock(&self.workshop).shortfalls)
    }

    /// One thread alone is the caller's, unless the work is to go on in the background.
    fn crew(&mut self, is_background: bool) -> Arc<Crew> {
        let wanted = self.options.threads;
        if self.crew.1 != wanted && (is_background || wanted > 1 || self.crew.1 > 0) {
            // The old threads go first, as there may be no room for both.
            self.crew = Default::default();
            self.crew = (Arc::new(Crew::new(wanted)), wanted);
            let given = self.crew.0.size().max(1);
            if given < wanted {
                let shortfall = format!("searching on {given} of {wanted} threads: no more start");
                lock(&self.workshop).shortfalls.push(shortfall);
            }
        }
        self.crew.0.clone()
    }
}

fn lock(workshop: &Mutex<Workshop>) -> MutexGuard<'_, Workshop> {
    workshop.lock().unwrap_or_else(PoisonError::into_inner)
}

fn read_network(path: &Path) -> Result<Vec<u8>, EngineError> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(LARGEST_NETWORK).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|cause| EngineError::network(path, cause))
}
