//! An engine process that can neither block its caller, fill its memory, nor outlive it.

#[cfg_attr(windows, path = "job.rs")]
mod warden;

#[cfg_attr(target_os = "linux", path = "family_linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "family_portable.rs")]
mod family;
mod lines;
mod meter;
#[cfg_attr(unix, path = "pipes_unix.rs")]
#[cfg_attr(not(unix), path = "pipes_threaded.rs")]
mod pipes;
mod reading;
mod stderr;

use std::io;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use super::{EngineSpec, Fault, StartError, Stopwatch, Supervisor};
use crate::games::GameKind;
use family::Family;
use lines::Lines;
pub use meter::Meter;
use pipes::Pipes;
use stderr::StderrTail;
use warden::Ticket;

const CHUNK: usize = 1 << 16;
const MOST_UNSENT: usize = 4 << 20;
/// How long an engine gets to exit by itself.
const EXIT_GRACE: Duration = Duration::from_millis(500);

/// What this system cannot enforce of an engine's conditions.
pub fn unenforced(spec: &EngineSpec) -> impl Iterator<Item = &'static str> {
    let suspension = "suspend=on is not enforced, since this system cannot stop a process";
    let suspension = (spec.suspend && !warden::CAN_SUSPEND).then_some(suspension);
    spec.memory_mib.and_then(|_| Family::blind_spot()).into_iter().chain(suspension)
}

/// Dropping it kills the engine and everything that the engine started.
pub struct Process {
    pub meter: Meter,
    child: Child,
    /// Gone once the process has been killed.
    ticket: Option<Ticket>,
    pipes: Pipes,
    lines: Lines,
    has_ended: bool,
    stderr: StderrTail,
    /// The engine's name and process id, for the transcript.
    label: String,
    supervisor: Supervisor,
}

impl Process {
    pub fn spawn(
        spec: &EngineSpec,
        game: Option<&GameKind>,
        supervisor: &Supervisor,
    ) -> io::Result<Process> {
        let program = spec.program()?;
        let mut command = Command::new(&program);
        command.args(spec.arguments(game));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(dir) = &spec.dir {
            if !dir.is_dir() {
                return Err(io::Error::other(format!("there is no folder {}", dir.display())));
            }
            command.current_dir(dir);
        }
        let ticket = Ticket::issue(&mut command);
        let named = |e: io::Error| io::Error::new(e.kind(), format!("{}: {e}", program.display()));
        let mut child = command.spawn().map_err(named)?;
        let mut meter = Meter::new(child.id(), spec.memory_mib);
        let is_measured = supervisor.measures_usage || spec.memory_mib.is_some();
        let sampling = if is_measured { meter.start_sampling() } else { Ok(()) };
        let streams = sampling.and_then(|()| connect(&mut child));
        let (pipes, stderr) = streams.inspect_err(|_| kill(&mut child, &meter))?;
        Ok(Process {
            meter,
            label: format!("{}[{}]", spec.name, child.id()),
            child,
            ticket: Some(ticket),
            pipes,
            lines: Lines::default(),
            has_ended: false,
            stderr,
            supervisor: supervisor.clone(),
        })
    }

    /// Sends one or more lines, and ends the last. It never waits.
    pub fn send(&mut self, lines: impl ToString) {
        let mut text = lines.to_string();
        self.supervisor.record(&self.label, "<-", &text);
        text.push('\n');
        self.pipes.send(text.as_bytes());
    }

    /// The next line that is not blank, or [`Fault::Silent`] once `watch` has run out.
    pub fn next_line(&mut self, watch: &mut Stopwatch) -> Result<String, Fault> {
        loop {
            if let Some(line) = self.lines.next() {
                self.supervisor.record(&self.label, "->", &line);
                return Ok(line);
            }
            if self.supervisor.is_cancelled() {
                return Err(Fault::Cancelled);
            }
            self.meter.verdict()?;
            if self.has_ended {
                return Err(Fault::Crashed(self.describe_end()));
            }
            let wait = watch.next_wait().ok_or(Fault::Silent(watch.limit()))?;
            // The exit is noticed even where the engine's child holds the pipe open.
            if !self.receive(wait) && !wait.is_zero() && self.has_exited() {
                self.has_ended |= !self.receive(Duration::ZERO);
            }
            watch.tick();
        }
    }

    /// Forgets the lines that came unasked, so that none is taken for the next reply.
    pub fn discard_output(&mut self) {
        for is_last_pass in [false, true] {
            while let Some(line) = self.lines.next() {
                self.supervisor.record(&self.label, "->", &line);
            }
            if !is_last_pass {
                self.receive(Duration::ZERO);
            }
        }
    }

    /// Waits up to `limit` for the engine to exit by itself.
    pub fn wait_for_exit(&mut self, limit: Duration) -> Option<ExitStatus> {
        let start = Instant::now();
        let mut pause = Duration::from_micros(100);
        while !self.has_exited() && start.elapsed() < limit {
            self.discard_output();
            thread::sleep(pause);
            pause = (pause * 2).min(Duration::from_millis(5));
        }
        self.child.try_wait().ok().flatten()
    }

    /// Sends the protocol's last command, and kills an engine that ignores it.
    pub fn quit(mut self, command: impl ToString) {
        self.send(command);
        self.wait_for_exit(EXIT_GRACE);
    }

    /// Kills the engine, and returns the last lines of its stderr.
    pub fn kill(&mut self) -> Vec<String> {
        self.end();
        self.stderr.last_lines()
    }

    /// Ends the engine, to learn its last words.
    pub(super) fn fail_to_start(&mut self, awaited: &'static str, fault: Fault) -> StartError {
        StartError::Handshake { awaited, fault, stderr: self.kill() }
    }

    fn end(&mut self) {
        if let Some(_ticket) = self.ticket.take() {
            kill(&mut self.child, &self.meter);
        }
    }

    /// Whether anything came.
    fn receive(&mut self, wait: Duration) -> bool {
        let space = self.lines.space();
        let before = space.len();
        if !self.has_ended && !self.pipes.receive(wait, space) {
            self.has_ended = true;
            space.push(b'\n');
        }
        space.len() > before
    }

    fn has_exited(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(Some(_)))
    }

    fn describe_end(&mut self) -> String {
        let status = self.wait_for_exit(EXIT_GRACE);
        status.map_or("it closed its output".to_owned(), |status| status.to_string())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

fn connect(child: &mut Child) -> io::Result<(Pipes, StderrTail)> {
    match (child.stdin.take(), child.stdout.take(), child.stderr.take()) {
        (Some(stdin), Some(stdout), Some(stderr)) => {
            Ok((Pipes::new(stdin, stdout)?, StderrTail::follow(stderr)?))
        }
        _ => Err(io::Error::other("the engine's streams are not piped")),
    }
}

fn kill(child: &mut Child, meter: &Meter) {
    meter.kill();
    let _ = child.kill();
    let _ = child.wait();
}
