//! Measures what an engine's processes use, and holds them to its memory limit.
//!
//! A thread of its own takes the samples, so that none is taken on an engine's clock.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::family::Family;
use super::reading::Reading;
use super::warden::{self, Order};
use crate::client::Fault;
use crate::records::Usage;

const INTERVAL: Duration = Duration::from_millis(25);
/// An engine that goes over its limit as it starts is left to forfeit its game, unless it goes
/// so far over that it endangers the machine.
const START_UP_LEEWAY_KIB: u64 = 2 << 20;

pub struct Meter {
    shared: Arc<Shared>,
    /// Dropping it ends the sampling thread.
    sampler: Option<Sender<()>>,
}

struct Shared {
    limit_kib: Option<u64>,
    /// The peak for which the engine was killed, or 0.
    fatal_kib: AtomicU64,
    account: Mutex<Account>,
}

struct Account {
    leader: u32,
    family: Family,
    phase: Phase,
    is_suspended: bool,
    cpu_ms: Option<u64>,
    cpu_ms_before_game: u64,
    off_turn_cpu_ms: u64,
    peak_kib: Option<u64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    StartingUp,
    /// On its turn, or between games.
    Working,
    /// Off its turn, with a last sample from before that.
    JustMoved,
    /// Off its turn since the last sample, so that all CPU time since then counts as such.
    Waiting,
    Dead,
}

impl Meter {
    pub fn new(leader: u32, limit_mib: Option<u64>) -> Meter {
        let account = Mutex::new(Account {
            leader,
            family: Family::of(leader),
            phase: Phase::StartingUp,
            is_suspended: false,
            cpu_ms: None,
            cpu_ms_before_game: 0,
            off_turn_cpu_ms: 0,
            peak_kib: None,
        });
        let limit_kib = limit_mib.map(|mib| mib << 10);
        let shared = Arc::new(Shared { limit_kib, fatal_kib: AtomicU64::new(0), account });
        Meter { shared, sampler: None }
    }

    pub(super) fn start_sampling(&mut self) -> io::Result<()> {
        let (sampler, ended) = channel();
        let shared = Arc::clone(&self.shared);
        thread::Builder::new().name("meter".to_owned()).stack_size(1 << 18).spawn(move || {
            while ended.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                shared.sample(&mut shared.account());
            }
        })?;
        self.sampler = Some(sampler);
        Ok(())
    }

    /// The CPU time of start-up belongs to no game, but its memory counts in the first.
    pub fn begin_game(&self) {
        let mut account = self.shared.account();
        if account.phase == Phase::StartingUp {
            account.phase = Phase::Working;
            self.shared.sample(&mut account);
            account.cpu_ms_before_game = account.cpu_ms.unwrap_or(0);
        }
    }

    /// The engine's turn begins.
    pub fn wake(&self) {
        let mut account = self.shared.account();
        if account.phase == Phase::Waiting {
            self.shared.sample(&mut account);
        }
        account.go_back_to_work();
    }

    /// The engine's turn is over.
    pub fn rest(&self, suspend: bool) {
        let mut account = self.shared.account();
        if account.phase == Phase::Working {
            account.phase = Phase::JustMoved;
            account.is_suspended = suspend;
            if suspend {
                account.order(Order::Stop);
            }
        }
    }

    /// Takes a sample now, if there is a limit for it to find broken.
    pub fn check_memory(&self) {
        if self.shared.limit_kib.is_some() {
            self.shared.sample(&mut self.shared.account());
        }
    }

    /// The fault of an engine that was killed for its memory.
    pub fn verdict(&self) -> Result<(), Fault> {
        match (self.shared.fatal_kib.load(Ordering::Relaxed), self.shared.limit_kib) {
            (peak_kib @ 1.., Some(limit_kib)) => Err(Fault::Memory { peak_kib, limit_kib }),
            _ => Ok(()),
        }
    }

    /// What was used since the last game ended. The times of moves are left to the caller, and
    /// a suspended engine stays so.
    pub fn end_game(&self) -> Usage {
        let mut account = self.shared.account();
        self.shared.sample(&mut account);
        if account.phase != Phase::Dead {
            account.phase = Phase::Working;
            account.family.reset_peaks();
        }
        let cpu_ms = account.cpu_ms.map(|total| total - account.cpu_ms_before_game);
        account.cpu_ms_before_game = account.cpu_ms.unwrap_or(0);
        let off_turn_cpu_ms = cpu_ms.and(Some(std::mem::take(&mut account.off_turn_cpu_ms)));
        Usage { cpu_ms, peak_kib: account.peak_kib.take(), off_turn_cpu_ms, ..Usage::default() }
    }

    pub(super) fn kill(&self) {
        self.shared.account().kill();
    }
}

impl Shared {
    fn account(&self) -> MutexGuard<'_, Account> {
        self.account.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn sample(&self, account: &mut Account) {
        if account.phase == Phase::Dead {
            return;
        }
        let Some(reading) = account.family.survey() else { return };
        account.enter(&reading);
        let leeway = if account.phase == Phase::StartingUp { START_UP_LEEWAY_KIB } else { 0 };
        let peak_kib = account.peak_kib.unwrap_or(0);
        if self.limit_kib.is_some_and(|limit| peak_kib > limit + leeway) {
            self.fatal_kib.store(peak_kib, Ordering::Relaxed);
            account.kill();
        } else if account.is_suspended {
            // The survey may have found a process that the last order missed.
            account.order(Order::Stop);
        }
    }
}

impl Account {
    fn enter(&mut self, reading: &Reading) {
        let spent = reading.cpu_ms.saturating_sub(self.cpu_ms.unwrap_or(0));
        self.cpu_ms = Some(self.cpu_ms.unwrap_or(0) + spent);
        self.peak_kib = self.peak_kib.max(Some(reading.peak_kib).filter(|&kib| kib > 0));
        match self.phase {
            Phase::JustMoved => self.phase = Phase::Waiting,
            Phase::Waiting => self.off_turn_cpu_ms += spent,
            _ => {}
        }
    }

    fn go_back_to_work(&mut self) {
        if self.phase != Phase::Dead {
            self.phase = Phase::Working;
            if std::mem::take(&mut self.is_suspended) {
                self.order(Order::Continue);
            }
        }
    }

    /// The family is stopped first, so that it cannot grow between the survey and its end.
    fn kill(&mut self) {
        if std::mem::replace(&mut self.phase, Phase::Dead) != Phase::Dead {
            warden::order_group(self.leader, Order::Stop);
            self.family.survey();
            self.order(Order::Kill);
        }
    }

    fn order(&self, order: Order) {
        warden::order_group(self.leader, order);
        warden::order_family(&self.family, order);
    }
}
