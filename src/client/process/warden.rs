//! Ends every engine, and whatever it started, when this program ends: even by SIGKILL.
//!
//! Each engine leads a process group. One small shell process, the warden, learns the groups
//! through a pipe, and kills those still listed once the pipe closes. A process that has left its
//! group, as `timeout` and `setsid` do, is known by a variable that it inherited.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::UNIX_EPOCH;

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use super::family::Family;

pub const CAN_SUSPEND: bool = true;

/// Reads `TICKET GROUP` to list a group, and `TICKET` to strike it off. Its argument is the
/// variable's name.
const SCRIPT: &str = r#"trap '' HUP INT TERM
live=
while read -r ticket group; do
    kept=${group:+$ticket:$group}
    for entry in $live; do [ "${entry%:*}" = "$ticket" ] || kept="$kept $entry"; done
    live=$kept
done
for entry in $live; do kill -s KILL -- "-${entry#*:}"; done
marked() {
    if [ -e /proc/self/environ ]; then grep -ls "$1=" /proc/[0-9]*/environ | cut -d/ -f3
    else ps -AEww -o pid= -o command= | awk "/$1[=]/ { print \$1 }"; fi
}
for pass in 1 2 3; do
    strays=$(marked "$1")
    [ "$strays" ] || break
    kill -s KILL $strays
done"#;

struct Warden {
    orders: PipeWriter,
    /// The name of a variable that only this run's engines have.
    mark: String,
    /// Held so that a write can never raise SIGPIPE in a child.
    _reader: PipeReader,
    _process: Child,
}

static WARDEN: LazyLock<Option<Warden>> = LazyLock::new(|| {
    let warn = |error: &io::Error| log::warn!("engines may outlive a SIGKILL: /bin/sh: {error}");
    Warden::start().inspect_err(warn).ok()
});

impl Warden {
    fn start() -> io::Result<Warden> {
        let (reader, orders) = io::pipe()?;
        rustix::io::ioctl_fionbio(&orders, true)?;
        let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let mark = format!("PLYLINE_RUN_{}_{now}", std::process::id());
        let process = Command::new("/bin/sh")
            .args(["-c", SCRIPT, "warden", &mark])
            .env_clear()
            .envs(std::env::var_os("PATH").map(|path| ("PATH", path)))
            .stdin(reader.try_clone()?)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        Ok(Warden { orders, mark, _reader: reader, _process: process })
    }

    /// One write and no allocation, as a forked child requires.
    fn tell(&self, order: std::fmt::Arguments<'_>) {
        let mut line = io::Cursor::new([0; 48]);
        if writeln!(line, "{order}").is_ok() {
            let _ = rustix::io::write(&self.orders, &line.get_ref()[..line.position() as usize]);
        }
    }
}

/// The warden watches a command's process group for as long as this lives.
pub struct Ticket(u64);

impl Ticket {
    /// The child lists itself before it runs the engine, so it is never unwatched.
    #[expect(unsafe_code, reason = "running code between fork and exec has no safe form")]
    pub fn issue(command: &mut Command) -> Ticket {
        static ISSUED: AtomicU64 = AtomicU64::new(0);
        let number = ISSUED.fetch_add(1, Ordering::Relaxed);
        command.process_group(0);
        if let Some(warden) = &*WARDEN {
            command.env(&warden.mark, "1");
            let enlist = move || {
                // An orphan then passes to the engine, and so stays in its family.
                #[cfg(target_os = "linux")]
                let _ = rustix::process::set_child_subreaper(Some(Pid::INIT));
                warden.tell(format_args!("{number} {}", std::process::id()));
                Ok(())
            };
            // SAFETY: the closure takes no lock and allocates nothing. It calls only prctl,
            // getpid and write, which are async-signal-safe.
            unsafe { command.pre_exec(enlist) };
        }
        Ticket(number)
    }
}

#[derive(Clone, Copy)]
pub enum Order {
    Stop,
    Continue,
    Kill,
}

impl Order {
    fn signal(self) -> Signal {
        match self {
            Order::Stop => Signal::STOP,
            Order::Continue => Signal::CONT,
            Order::Kill => Signal::KILL,
        }
    }
}

pub fn order_group(leader: u32, order: Order) {
    if let Some(group) = Pid::from_raw(leader as i32) {
        let _ = kill_process_group(group, order.signal());
    }
}

pub fn order_family(family: &Family, order: Order) {
    for pid in family.pids().filter_map(|pid| Pid::from_raw(pid as i32)) {
        let _ = kill_process(pid, order.signal());
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        if let Some(warden) = &*WARDEN {
            warden.tell(format_args!("{}", self.0));
        }
    }
}
