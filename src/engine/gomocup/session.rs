//! What a conversation with a manager has settled, and the engine that is kept fit for it.

use std::collections::HashSet;

use anyhow::Context;

use super::board::Board;
use super::memory::Memory;
use super::terms::Terms;
use crate::base::Square;
use crate::engine::console::Console;
use crate::engine::output::Output;
use crate::engine::{Engine, Options};
use crate::protocol::gomocup::{Owner, Reply, Setting};
use crate::rules::Game;
use crate::search::Limits;

pub struct Session<'a> {
    pub console: Console<'a>,
    pub output: &'a Output,
    pub engine: Engine,
    pub terms: Terms,
    pub board: Option<Board>,
    /// The cells that are not to be chosen. They outlast a game, as they do in Yixin-Board.
    pub blocked: HashSet<Square>,
    /// `INFO show_detail`.
    pub detail: i64,
    /// The board as our last move left it.
    pub board_after_move: Option<Board>,
    memory: Memory,
    /// A manager tells its limits before it first asks for a move.
    has_been_asked: bool,
    told_shortfall: Option<String>,
}

impl<'a> Session<'a> {
    pub fn new(console: Console<'a>, output: &'a Output) -> anyhow::Result<Session<'a>> {
        Ok(Session {
            console,
            output,
            engine: Engine::new(Options { hash_mib: 1, ..Options::default() })?,
            terms: Terms::default(),
            board: None,
            blocked: HashSet::new(),
            detail: 0,
            board_after_move: None,
            memory: Memory::new(),
            has_been_asked: false,
            told_shortfall: None,
        })
    }

    /// Sets an option of `plyline.cfg`. Those that take memory are only noted.
    pub fn configure(&mut self, name: &str, value: &str) -> anyhow::Result<()> {
        let mut options = self.engine.options().clone();
        options.set(name, value)?;
        if Options::spells(name, "Hash") {
            self.memory.asked_mib = Some(options.hash_mib as u64);
        } else if Options::spells(name, "Threads") {
            self.memory.asked_threads = options.threads as u64;
        } else {
            self.engine.set_options(options)?;
        }
        Ok(())
    }

    /// The manager reads no reply to `INFO`, so a failure waits for the next request to move.
    pub fn inform(&mut self, setting: Setting, value: i64) {
        let amount = (value > 0).then_some(value.unsigned_abs());
        let memory = &mut self.memory;
        match setting {
            Setting::MaxMemory => memory.limit(amount),
            Setting::HashSize => {
                memory.asked_mib = amount.map(|kib| (kib >> 10).max(1)).or(memory.asked_mib)
            }
            Setting::ThreadNum => memory.asked_threads = amount.unwrap_or(memory.asked_threads),
            Setting::ShowDetail => self.detail = value.max(0),
            Setting::Pondering => _ = self.adjust(|options| options.ponder = value > 0),
            _ => self.terms.set(setting, value),
        }
        if matches!(
            setting,
            Setting::Rule | Setting::MaxMemory | Setting::HashSize | Setting::ThreadNum
        ) {
            self.fit_engine().ok();
        }
    }

    pub fn board(&mut self) -> anyhow::Result<&mut Board> {
        self.board.as_mut().context("there is no board yet: send START first")
    }

    pub fn game(&mut self, mover: Owner) -> anyhow::Result<Game> {
        let rule = self.terms.rule()?;
        self.board()?.unfinished_game(rule, mover)
    }

    /// Begins a game. The table is kept if the board and the rule are the last game's.
    pub fn start(&mut self, board: Board) -> anyhow::Result<()> {
        // Another rule may still be told, so one that is not played is no reason to refuse yet.
        if let Ok(rule) = self.terms.rule() {
            board.kind(rule)?;
        }
        if board.size() != self.engine.options().game.size() {
            self.blocked.clear();
        }
        self.board = Some(board);
        self.terms.new_game();
        self.fit_engine().ok();
        if self.memory.is_limit_known() || self.has_been_asked {
            let wanted = self.memory.wanted_mib(&self.limits());
            // A table is not given up for one that is only a little larger.
            if wanted >= 2 * self.engine.options().hash_mib {
                self.resize_table(wanted);
            }
        }
        self.engine.prepare().ok();
        self.console.restart_clock();
        self.output.send(Reply::Ok);
        Ok(())
    }

    pub fn limits(&self) -> Limits {
        self.terms.limits(self.engine.options().move_overhead)
    }

    /// Makes the engine ready for a search under `limits`, on that search's clock.
    pub fn get_ready(&mut self, limits: &Limits) -> anyhow::Result<()> {
        self.has_been_asked = true;
        self.fit_engine()?;
        self.resize_table(self.memory.on_the_clock_mib(self.engine.options().hash_mib, limits));
        let shortfall = self.memory.shortfall();
        if shortfall != self.told_shortfall {
            shortfall.iter().for_each(|text| self.output.send(Reply::Message(text.clone())));
            self.told_shortfall = shortfall;
        }
        Ok(self.engine.check()?)
    }

    pub fn adjust(&mut self, change: impl FnOnce(&mut Options)) -> anyhow::Result<()> {
        let mut options = self.engine.options().clone();
        change(&mut options);
        if options != *self.engine.options() {
            self.engine.set_options(options)?;
        }
        Ok(())
    }

    /// Gives up at once what may not be held, and sets the game.
    fn fit_engine(&mut self) -> anyhow::Result<()> {
        let (threads, room) = (self.memory.threads(), self.memory.room_mib());
        let most = self.memory.asked_mib.map_or(room, |asked| asked.min(room as u64) as usize);
        self.adjust(|options| {
            (options.threads, options.hash_mib) = (threads, options.hash_mib.min(most));
        })?;
        let rule = self.terms.rule()?;
        let game = self.board()?.kind(rule)?;
        self.adjust(|options| options.game = game)
    }

    /// If the memory cannot be had, the next move asks for half as much.
    fn resize_table(&mut self, mib: usize) {
        if let Err(error) = self.adjust(|options| options.hash_mib = mib) {
            self.output.send(Reply::Message(error.to_string()));
            self.memory.asked_mib = Some(mib.div_ceil(2) as u64);
        }
    }
}
