//! What large tables ask of the machine. The hints here change only speed, by sparing a node
//! its waits for memory.

use std::fs;
use std::mem::MaybeUninit;
use std::path::Path;

/// Where control groups of one version keep their figures for memory.
struct Hierarchy {
    /// As `/proc/self/cgroup` names it, and its folder under `/sys/fs/cgroup`.
    controller: &'static str,
    limit_file: &'static str,
    /// The key in `memory.stat` of the memory that cannot be reclaimed.
    held_key: &'static str,
}

const HIERARCHIES: [Hierarchy; 2] = [
    Hierarchy { controller: "", limit_file: "memory.max", held_key: "anon " },
    Hierarchy { controller: "memory", limit_file: "memory.limit_in_bytes", held_key: "total_rss " },
];

/// Whether a table of `bytes` leaves room for the proofs and searches that come with it.
pub fn can_hold(bytes: u64) -> bool {
    let beside = (bytes / 2).min(16 << 20) + (8 << 20);
    available().is_none_or(|free| bytes.saturating_add(beside) <= free)
}

/// The bytes that this process could still use, where that is known.
pub fn available() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    machine.into_iter().chain(room_in_container(Path::new("/"))).min()
}

/// The least room in the process's control group and those above it. sysinfo looks only at the
/// topmost, which misses the limits of systemd and Slurm, and it panics without `/proc`.
fn room_in_container(root: &Path) -> Option<u64> {
    let memberships = fs::read_to_string(root.join("proc/self/cgroup")).unwrap_or_default();
    let room_in = |hierarchy: &Hierarchy| {
        let own = memberships.lines().find_map(|line| {
            line.split_once(':')?.1.strip_prefix(hierarchy.controller)?.strip_prefix(":/")
        });
        let top = root.join("sys/fs/cgroup").join(hierarchy.controller);
        let groups = Path::new(own.unwrap_or_default()).ancestors();
        groups.filter_map(|group| hierarchy.room_in(&top.join(group))).min()
    };
    HIERARCHIES.iter().filter_map(room_in).min()
}

impl Hierarchy {
    fn room_in(&self, group: &Path) -> Option<u64> {
        let read = |name| fs::read_to_string(group.join(name)).unwrap_or_default();
        let limit: u64 = read(self.limit_file).trim().parse().ok()?;
        let held = |line: &str| line.strip_prefix(self.held_key)?.parse().ok();
        Some(limit.saturating_sub(read("memory.stat").lines().find_map(held).unwrap_or(0)))
    }
}

/// Starts to bring `target` into the cache.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code, reason = "there is no safe prefetch")]
pub fn prefetch<T>(target: &T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 processor has the instruction, and it changes no memory.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(target).cast()) }
}

#[cfg(not(target_arch = "x86_64"))]
pub fn prefetch<T>(_target: &T) {}

/// Asks for large pages, which spare a random access its walk through the page tables.
#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "there is no safe madvise")]
pub fn prefer_huge_pages<T>(memory: &mut [MaybeUninit<T>]) {
    use rustix::mm::{Advice, madvise};
    const HUGE_PAGE: usize = 2 << 20;
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    // SAFETY: the range lies within `memory`, and this advice leaves its contents alone.
    let advised =
        unsafe { madvise(start.wrapping_add(skipped).cast(), length, Advice::LinuxHugepage) };
    if let Err(error) = advised {
        log::debug!("no huge pages for the table: {error}");
    }
}

#[cfg(not(target_os = "linux"))]
pub fn prefer_huge_pages<T>(_memory: &mut [MaybeUninit<T>]) {}

#[cfg(test)]
mod tests {
    use super::*;

    fn room(files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        room_in_container(root.path())
    }

    #[test]
    fn the_tightest_group_above_the_process_counts() {
        let nested = [
            ("proc/self/cgroup", "0::/jobs/ours\n"),
            ("sys/fs/cgroup/memory.max", "9000\n"),
            ("sys/fs/cgroup/jobs/memory.max", "500\n"),
            ("sys/fs/cgroup/jobs/memory.stat", "anon_thp 7\nanon 100\nfile 300\n"),
            ("sys/fs/cgroup/jobs/ours/memory.max", "max\n"),
        ];
        assert_eq!(room(&nested), Some(400));
        let first_version = [
            ("proc/self/cgroup", "5:cpu:/\n4:memory:/ours\n"),
            ("sys/fs/cgroup/memory/ours/memory.limit_in_bytes", "800\n"),
            ("sys/fs/cgroup/memory/ours/memory.stat", "total_rss 50\n"),
        ];
        assert_eq!(room(&first_version), Some(750));
    }

    #[test]
    fn without_proc_the_containers_own_limit_counts() {
        assert_eq!(room(&[("sys/fs/cgroup/memory.max", "64\n")]), Some(64));
        assert_eq!(room(&[]), None);
    }
}
