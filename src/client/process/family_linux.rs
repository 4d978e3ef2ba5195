//! An engine's process and all its descendants, as `/proc` shows them. Only they are read, so a
//! survey costs the same however many other processes run.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::reading::Reading;

/// Linux counts CPU time in hundredths of a second on every architecture that Rust supports.
const TICK_MS: u64 = 10;
const MOST_MEMBERS: usize = 4096;
/// Until it runs its program, a child of `vfork` reports its parent's memory as its own.
const INFANCY: Duration = Duration::from_millis(20);
/// Telling shared pages apart walks every page table, so the result is kept while sizes hold.
const SHARES_LIFETIME: Duration = Duration::from_millis(500);
const SHARES_TOLERANCE_KIB: u64 = 1024;

/// The first engine under Wine starts these, but all use them: stopping them would stop its rival.
#[rustfmt::skip]
const WINE_SERVICES: &[&str] = &[
    "wineserver", "wineserver32", "wineserver64", "wineboot.exe", "winedevice.exe",
    "winemenubuilder", "services.exe", "explorer.exe", "plugplay.exe", "svchost.exe", "rpcss.exe",
];

pub struct Family {
    /// Parents come before their children.
    members: Vec<Member>,
    shares: Option<Shares>,
    buffer: Vec<u8>,
}

#[derive(Clone, Copy)]
struct Member {
    pid: u32,
    /// With the id, it tells a process from a later one. None until it is first read.
    start_time: Option<u64>,
    found: Instant,
    parents_size_kib: u64,
    has_passed_its_peak: bool,
}

struct Shares {
    resident_kib: u64,
    proportional_kib: u64,
    measured: Instant,
}

impl Member {
    fn new(pid: u32, parents_size_kib: u64) -> Member {
        let found = Instant::now();
        Member { pid, start_time: None, found, parents_size_kib, has_passed_its_peak: false }
    }
}

impl Family {
    pub fn of(leader: u32) -> Family {
        Family { members: vec![Member::new(leader, 0)], shares: None, buffer: vec![0; 1 << 14] }
    }

    /// What this system cannot measure.
    pub fn blind_spot() -> Option<&'static str> {
        if !Path::new("/proc/self/status").exists() {
            return Some("memory= is not enforced, since there is no /proc");
        }
        let lacks_children = !Path::new("/proc/thread-self/children").exists();
        lacks_children.then_some("memory= leaves out child processes, which /proc does not list")
    }

    /// The processes that the last survey found.
    pub fn pids(&self) -> impl Iterator<Item = u32> {
        self.members.iter().map(|member| member.pid)
    }

    pub fn survey(&mut self) -> Option<Reading> {
        let (mut ticks, mut resident_kib, mut peak_kib) = (0, 0, 0);
        let mut counted = Vec::new();
        let mut index = 0;
        while let Some(&Member { pid, start_time, found, parents_size_kib, .. }) =
            self.members.get(index)
        {
            let text = self.read(&format!("/proc/{pid}/stat"));
            let stat = Stat::parse(text).filter(|_| !is_wine_service(pid, text));
            let Some(stat) = stat.filter(|now| start_time.is_none_or(|t| t == now.start_time))
            else {
                self.members.remove(index);
                continue;
            };
            let status = self.read(&format!("/proc/{pid}/status"));
            let [size, peak, resident, swapped] =
                ["VmSize:", "VmHWM:", "VmRSS:", "VmSwap:"].map(|key| kib(status, key));
            ticks += stat.ticks;
            peak_kib = peak_kib.max(peak).max(resident + swapped);
            if size != parents_size_kib || found.elapsed() > INFANCY {
                resident_kib += resident + swapped;
                counted.push(pid);
            }
            self.members[index].start_time = Some(stat.start_time);
            self.members[index].has_passed_its_peak = peak > resident;
            self.adopt_children_of(pid, stat.threads, size);
            index += 1;
        }
        if counted.len() > 1 {
            peak_kib = peak_kib.max(self.proportional_kib(&counted, resident_kib));
        }
        (!self.members.is_empty()).then_some(Reading { cpu_ms: ticks * TICK_MS, peak_kib })
    }

    /// Has the kernel forget the peaks that the last survey saw.
    pub fn reset_peaks(&mut self) {
        for member in self.members.iter().filter(|member| member.has_passed_its_peak) {
            let _ = fs::write(format!("/proc/{}/clear_refs", member.pid), "5");
        }
    }

    /// Each thread lists the children that it started.
    fn adopt_children_of(&mut self, pid: u32, threads: u64, size_kib: u64) {
        let mut tasks = vec![pid];
        if threads > 1 {
            let entries = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
            tasks = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
        }
        for task in tasks {
            let listed = self.read(&format!("/proc/{pid}/task/{task}/children"));
            let children: Vec<u32> = listed.split(' ').filter_map(|id| id.parse().ok()).collect();
            for child in children {
                if self.members.len() < MOST_MEMBERS && self.pids().all(|known| known != child) {
                    self.members.push(Member::new(child, size_kib));
                }
            }
        }
    }

    /// The memory of several processes, with a page that they share counted once.
    fn proportional_kib(&mut self, pids: &[u32], resident_kib: u64) -> u64 {
        if let Some(shares) = &self.shares
            && shares.resident_kib.abs_diff(resident_kib) < SHARES_TOLERANCE_KIB
            && shares.measured.elapsed() < SHARES_LIFETIME
        {
            return shares.proportional_kib;
        }
        let share = |pid: &u32| match self.read(&format!("/proc/{pid}/smaps_rollup")) {
            "" => kib(self.read(&format!("/proc/{pid}/status")), "VmRSS:"),
            rollup => kib(rollup, "Pss:") + kib(rollup, "SwapPss:"),
        };
        let proportional_kib = pids.iter().map(share).sum();
        self.shares = Some(Shares { resident_kib, proportional_kib, measured: Instant::now() });
        proportional_kib
    }

    /// Empty if the process has gone. The kernel hands over each of these files in one read.
    fn read(&mut self, path: &str) -> &str {
        let length = File::open(path).and_then(|mut file| file.read(&mut self.buffer));
        let bytes = &mut self.buffer[..length.unwrap_or(0)];
        // A process's name may be any bytes.
        if !bytes.is_ascii() {
            bytes.iter_mut().for_each(|byte| *byte = (*byte).min(b'~'));
        }
        str::from_utf8(bytes).unwrap_or_default()
    }
}

struct Stat {
    /// Its own, and those of the children that it has waited for.
    ticks: u64,
    threads: u64,
    start_time: u64,
}

impl Stat {
    /// The fields are numbered as in `proc_pid_stat(5)`.
    fn parse(text: &str) -> Option<Stat> {
        let from_third: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').take(20).collect();
        let field = |number: usize| from_third.get(number - 3)?.parse::<u64>().ok();
        let ticks = (14..=17).map(field).sum::<Option<u64>>()?;
        Some(Stat { ticks, threads: field(20)?, start_time: field(22)? })
    }
}

fn is_wine_service(pid: u32, stat: &str) -> bool {
    let name = stat.split(['(', ')']).nth(1).unwrap_or_default();
    let is_wine = |program: PathBuf| {
        program.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"wine"))
    };
    WINE_SERVICES.contains(&name) && fs::read_link(format!("/proc/{pid}/exe")).is_ok_and(is_wine)
}

fn kib(text: &str, key: &str) -> u64 {
    let line = text.lines().find_map(|line| line.strip_prefix(key));
    line.and_then(|line| line.trim_end_matches("kB").trim().parse().ok()).unwrap_or(0)
}
