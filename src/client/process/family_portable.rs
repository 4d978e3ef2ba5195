//! An engine's process and all its descendants, where the system lists only all processes at once.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::reading::Reading;

/// Listing every process takes milliseconds, so it is done no more often than this.
const LEAST_INTERVAL: Duration = Duration::from_millis(200);

pub struct Family {
    system: System,
    leader: Pid,
    /// With its id, the start time tells a process from a later one.
    start_times: HashMap<Pid, u64>,
    /// The CPU time of every member there has been.
    cpu_ms: HashMap<(Pid, u64), u64>,
    surveyed: Option<Instant>,
}

impl Family {
    pub fn of(leader: u32) -> Family {
        let (start_times, cpu_ms) = Default::default();
        let leader = Pid::from_u32(leader);
        Family { system: System::new(), leader, start_times, cpu_ms, surveyed: None }
    }

    /// What this system cannot measure.
    pub fn blind_spot() -> Option<&'static str> {
        Some(match sysinfo::IS_SUPPORTED_SYSTEM {
            true => "memory= is checked five times a second here, so a brief peak may pass",
            false => "memory= is not enforced on this system",
        })
    }

    /// The processes that the last survey found.
    #[cfg(unix)]
    pub fn pids(&self) -> impl Iterator<Item = u32> {
        self.start_times.keys().map(|pid| pid.as_u32())
    }

    /// None as well when the last survey was too recent.
    pub fn survey(&mut self) -> Option<Reading> {
        if self.surveyed.is_some_and(|time| time.elapsed() < LEAST_INTERVAL) {
            return None;
        }
        let is_first = self.surveyed.replace(Instant::now()).is_none();
        let nothing = ProcessRefreshKind::nothing().without_tasks();
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, nothing);
        let processes = self.system.processes();
        if is_first && let Some(leader) = processes.get(&self.leader) {
            self.start_times.insert(self.leader, leader.start_time());
        }
        let members = &mut self.start_times;
        members.retain(|pid, start| processes.get(pid).is_some_and(|p| p.start_time() == *start));
        while let Some(child) = processes.values().find(|process| {
            let parents_start = process.parent().and_then(|parent| members.get(&parent));
            parents_start.is_some_and(|&start| start <= process.start_time())
                && !members.contains_key(&process.pid())
        }) {
            members.insert(child.pid(), child.start_time());
        }
        let pids: Vec<Pid> = members.keys().copied().collect();
        let figures = nothing.with_cpu().with_memory();
        self.system.refresh_processes_specifics(ProcessesToUpdate::Some(&pids), false, figures);
        let mut peak_kib = 0;
        for process in pids.iter().filter_map(|&pid| self.system.process(pid)) {
            peak_kib += process.memory() / 1024;
            let key = (process.pid(), process.start_time());
            self.cpu_ms.insert(key, process.accumulated_cpu_time());
        }
        (!pids.is_empty()).then(|| Reading { cpu_ms: self.cpu_ms.values().sum(), peak_kib })
    }

    /// A survey sees only the present, so there is no peak to forget.
    pub fn reset_peaks(&mut self) {}

    #[cfg(windows)]
    pub fn kill(&self) {
        for process in self.start_times.keys().filter_map(|&pid| self.system.process(pid)) {
            process.kill();
        }
    }
}
