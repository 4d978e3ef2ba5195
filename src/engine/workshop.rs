//! What searches share, the player and its memory, and the choice of who searches.

use std::sync::Arc;

use super::error::EngineError;
use super::options::Options;
use crate::classic::{self, Scratch};
use crate::games::{NetworkError, Player, playable};
use crate::rules::Game;
use crate::search::{Conclusion, Control, Crew, Limits, Means, Reporter, Request, Table};
use crate::solve::{ProofTable, ROOM_BESIDE_HASH, Shelf, Solver, Team};

/// What to search, and until when.
#[derive(Clone)]
pub struct Task<'a> {
    /// Must be of the kind that the options name.
    pub game: &'a Game,
    pub limits: &'a Limits,
    pub control: Arc<Control>,
}

impl<'a> Task<'a> {
    /// A search whose clock starts now.
    pub fn new(game: &'a Game, limits: &'a Limits) -> Task<'a> {
        Task { game, limits, control: Arc::new(Control::now()) }
    }
}

pub struct Workshop {
    options: Options,
    /// The bytes of `EvalFile`.
    network: Option<Vec<u8>>,
    player: Option<Arc<dyn Player>>,
    /// One of the default size is made only when it is needed, as `Hash` may yet replace it.
    table: Option<Table>,
    /// The classic players' memory. `Hash` covers this or the table, so one evicts the other.
    scratch: Option<Scratch>,
    /// Made when first needed, with the most bytes that its job allowed.
    proofs: Option<(ProofTable, usize)>,
    /// Holds the game's solved table.
    shelf: Shelf,
    pub shortfalls: Vec<String>,
}

impl Workshop {
    pub fn new(options: Options) -> Workshop {
        Workshop {
            options,
            network: None,
            player: None,
            table: None,
            scratch: None,
            proofs: None,
            shelf: Shelf::new(),
            shortfalls: Vec::new(),
        }
    }

    /// Takes `options` and, if it has changed, the network. On an error it takes neither.
    pub fn refit(
        &mut self,
        options: Options,
        new_network: Option<Option<Vec<u8>>>,
    ) -> Result<(), EngineError> {
        if let (Some(path), Some(Some(bytes))) = (&options.eval_file, &new_network) {
            // A game that has no network may yet give way to one that has.
            if let Err(cause @ NetworkError::Unfit(_)) = playable(&options.game).player(Some(bytes))
            {
                return Err(EngineError::network(path, cause));
            }
        }
        let is_new_share = search_mib(&options) != search_mib(&self.options);
        if is_new_share || options.game != self.options.game {
            self.shelf = Shelf::new();
        }
        if is_new_share || options.hash_mib != self.options.hash_mib {
            self.resize(search_mib(&options))?;
        }
        let is_new_player = options.game != self.options.game || new_network.is_some();
        self.options = options;
        if is_new_player {
            self.network = new_network.unwrap_or_else(|| self.network.take());
            self.player = None;
            self.forget();
            // Made now, off the clock. A failure recurs at the next search, which can refuse.
            self.player().ok();
        }
        Ok(())
    }

    fn resize(&mut self, mib: usize) -> Result<(), EngineError> {
        // The old memory goes first, so that the two are never held together.
        let had_table = self.table.take().is_some();
        (self.scratch, self.proofs) = (None, None);
        let table = Table::new(mib);
        if table.is_err() && had_table {
            // Made again now, or the next search would spend its time on it.
            self.table = Table::new(search_mib(&self.options)).ok();
        }
        self.table = Some(table?);
        Ok(())
    }

    pub fn player(&mut self) -> Result<Arc<dyn Player>, EngineError> {
        if let Some(player) = &self.player {
            return Ok(player.clone());
        }
        let Options { game, eval_file, .. } = &self.options;
        let player = playable(game).player(self.network.as_deref()).map_err(|cause| {
            EngineError::network(eval_file.as_deref().unwrap_or("".as_ref()), cause)
        })?;
        Ok(self.player.insert(player).clone())
    }

    pub fn prepare(&mut self) -> Result<(), EngineError> {
        self.player()?;
        if !matches!(classic_player(&self.options), Ok(Some(_))) {
            self.ready_table()?;
            let room = room_in_play(&self.options);
            table_solver(&self.options).inspect(|solver| solver.prepare(&self.shelf, room));
        }
        Ok(())
    }

    pub fn check(&mut self) -> Result<(), EngineError> {
        self.player()?;
        classic_player(&self.options).map(drop)
    }

    pub fn forget(&mut self) {
        self.table.iter().for_each(Table::clear);
        self.proofs.iter_mut().for_each(|(proofs, _)| proofs.clear());
    }

    pub fn search(
        &mut self,
        task: &Task,
        crew: &Crew,
        report: Reporter,
    ) -> Result<Conclusion, EngineError> {
        let request = self.request(task, crew);
        if let Some(player) = classic_player(&self.options)? {
            (self.table, self.shelf) = (None, Shelf::new());
            let scratch = self.scratch.get_or_insert_with(|| Scratch::new(self.options.hash_mib));
            return Ok(player.search(&request, scratch, report));
        }
        self.with_team(crew, room_in_play(&self.options), |team| team.play(&request, report))
    }

    pub fn prove<T>(
        &mut self,
        task: &Task,
        crew: &Crew,
        work: impl FnOnce(&Team, &Request) -> T,
    ) -> Result<T, EngineError> {
        let request = Request { multi_pv: 1, ..self.request(task, crew) };
        self.with_team(crew, usize::MAX, |team| work(team, &request))
    }

    fn request<'a>(&self, task: &'a Task, crew: &Crew) -> Request<'a> {
        Request {
            overhead: self.options.move_overhead,
            multi_pv: self.options.multi_pv,
            threads: self.options.threads.min(crew.size().max(1)),
            ..Request::new(task.game, task.limits, &task.control)
        }
    }

    fn with_team<T>(
        &mut self,
        crew: &Crew,
        room: usize,
        work: impl FnOnce(&Team) -> T,
    ) -> Result<T, EngineError> {
        let player = self.player()?;
        self.ready_table()?;
        let Workshop { options, table, proofs, shelf, .. } = self;
        let table = table.as_ref().expect("the table is ready");
        let means = Means { table, crew, style: options.tuning.apply(player.style()) };
        proofs.take_if(|(_, bytes)| *bytes != room);
        let (proofs, _) = proofs.get_or_insert_with(|| {
            // Half as much memory again as the search has, and only the part that is touched.
            (ProofTable::new((options.hash_mib << 19).min(room)), room)
        });
        Ok(work(&Team {
            search: &|request, report| player.search(request, &means, report),
            solver: playable(&options.game).solver(),
            tables: options.tables,
            proofs,
            shelf,
            room,
            crew,
            watch: None,
        }))
    }

    fn ready_table(&mut self) -> Result<(), EngineError> {
        if self.table.is_none() {
            self.scratch = None;
            let wanted = search_mib(&self.options);
            let mut mib = wanted;
            self.table = Some(loop {
                match Table::new(mib) {
                    Err(_) if mib > 1 => mib /= 2,
                    table => break table?,
                }
            });
            if mib < wanted {
                self.shortfalls.push(format!("Hash is {mib} of {wanted} MiB: memory is short"));
            }
        }
        Ok(())
    }
}

fn table_solver(options: &Options) -> Option<&dyn Solver> {
    playable(&options.game).solver().filter(|_| options.tables)
}

/// The MiB of `Hash` that the search has. A large solved table takes its own from it, if that
/// leaves the search half.
fn search_mib(options: &Options) -> usize {
    let bytes = table_solver(options).map_or(0, Solver::table_bytes);
    let mib = bytes.div_ceil(1 << 20);
    options.hash_mib - if bytes > ROOM_BESIDE_HASH && mib <= options.hash_mib / 2 { mib } else { 0 }
}

/// The most bytes for proofs or a solved table in play.
fn room_in_play(options: &Options) -> usize {
    ROOM_BESIDE_HASH.max((options.hash_mib - search_mib(options)) << 20)
}

/// The classic player that the options ask for, or `None` if they ask for the tuned search.
fn classic_player(options: &Options) -> Result<Option<classic::Player<'_>>, EngineError> {
    Ok(classic::Player::new(playable(&options.game).repertoire(), &options.classic)?)
}
