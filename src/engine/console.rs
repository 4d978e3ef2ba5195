//! The controller's view of standard input: lines in turn, and the few that jump the queue.
//!
//! A reader thread passes lines on, the engine's thread searches, and the controller between them
//! never blocks on either alone. A `stop` keeps its place in the queue, which is how it ends
//! every search read before it and none read after.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::output::Output;
use super::{EngineError, Running};
use crate::protocol::{LineReader, LongLine};
use crate::search::Control;

/// With this many bytes of lines waiting, reading pauses and the pipe holds the rest.
const LARGEST_BACKLOG: usize = 8 << 20;
/// Managers wait a second for an engine to exit before they kill it.
const GRACE: Duration = Duration::from_millis(400);

pub type Input = Result<String, LongLine>;

/// What a line means to a search that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Urgency {
    InTurn,
    /// Answered during a search, unless other lines wait before it.
    Ping,
    Stop,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    /// Ends by itself. Lines wait behind it.
    Bounded,
    /// Like `Bounded`, but a quit lets it run on briefly, since scripts send one without waiting.
    Graced,
    /// Lasts until it is stopped, even if its work ends sooner. No line can wait behind it.
    Infinite,
}

struct Waiting {
    line: Input,
    urgency: Urgency,
    received: Instant,
}

impl Waiting {
    fn bytes(&self) -> usize {
        let text = self.line.as_ref().unwrap_or_else(|long| &long.start);
        2 * size_of::<Waiting>() + text.len()
    }
}

enum Event {
    Line(Waiting),
    InputEnded,
    WorkEnded,
}

/// The bytes that have been read and not yet acted on.
#[derive(Default)]
struct Backlog {
    bytes: Mutex<usize>,
    shrunk: Condvar,
}

impl Backlog {
    fn add(&self, bytes: usize) {
        let held = self.bytes.lock().unwrap_or_else(PoisonError::into_inner);
        let room = self.shrunk.wait_while(held, |held| *held > LARGEST_BACKLOG);
        *room.unwrap_or_else(PoisonError::into_inner) += bytes;
    }

    fn remove(&self, bytes: usize) {
        *self.bytes.lock().unwrap_or_else(PoisonError::into_inner) -= bytes;
        self.shrunk.notify_one();
    }
}

pub struct Console<'a> {
    output: &'a Output,
    events: Receiver<Event>,
    sender: Sender<Event>,
    backlog: Arc<Backlog>,
    waiting: VecDeque<Waiting>,
    waiting_stops: usize,
    quit_received: Option<Instant>,
    input_ended: bool,
    clock_start: Instant,
}

impl<'a> Console<'a> {
    /// Starts to read. `triage` judges a line by its first word, in lower case.
    pub fn open(output: &'a Output, triage: fn(&str) -> Urgency) -> io::Result<Console<'a>> {
        let (sender, events) = mpsc::channel();
        let backlog = Arc::new(Backlog::default());
        let (reader_sender, reader_backlog) = (sender.clone(), backlog.clone());
        thread::Builder::new().spawn(move || read(&reader_sender, &reader_backlog, triage))?;
        Ok(Console {
            output,
            events,
            sender,
            backlog,
            waiting: VecDeque::new(),
            waiting_stops: 0,
            quit_received: None,
            input_ended: false,
            clock_start: Instant::now(),
        })
    }

    /// The next line, until a quit, the end of input or the loss of the output.
    pub fn next_line(&mut self) -> Option<Input> {
        if self.output.has_failed() {
            return None;
        }
        while self.waiting.is_empty() && !self.input_ended {
            let event = self.events.recv().ok()?;
            self.note(event);
        }
        let next = self.pop().filter(|next| next.urgency != Urgency::Quit)?;
        self.clock_start = self.clock_start.max(next.received);
        Some(next.line)
    }

    /// Keeps the time spent so far off the clock of a line that is waiting.
    pub fn restart_clock(&mut self) {
        self.clock_start = Instant::now();
    }

    /// Sees through the work that `start` starts, and gives `interject` each line that cannot
    /// wait for it. Its clock runs from when the last line was read or, if that waited behind a
    /// job, from when the job ended.
    pub fn supervise<'engine, T>(
        &mut self,
        job: Job,
        start: impl FnOnce(Arc<Control>) -> Running<'engine, T>,
        mut interject: impl FnMut(Input),
    ) -> Result<T, EngineError> {
        let (began, control) = (Instant::now(), Arc::new(Control::since(self.clock_start)));
        if self.attend(job, began, &mut interject) {
            control.stop();
        }
        let (running, sender) = (start(control.clone()), self.sender.clone());
        running.when_done(move || _ = sender.send(Event::WorkEnded));
        let mut is_working = true;
        while is_working || (job == Job::Infinite && !control.is_stopped()) {
            match self.next_event(self.quit_deadline(job, began).filter(|_| !control.is_stopped()))
            {
                Some(Event::WorkEnded) => is_working = false,
                Some(event) => self.note(event),
                None => {}
            }
            if !control.is_stopped() && self.attend(job, began, &mut interject) {
                control.stop();
            }
        }
        self.restart_clock();
        running.wait()
    }

    /// Passes on the lines that cannot wait for the job, and says whether it must end now.
    fn attend(&mut self, job: Job, began: Instant, interject: &mut impl FnMut(Input)) -> bool {
        let jumps = |next: &Waiting| match next.urgency {
            Urgency::InTurn => job == Job::Infinite,
            Urgency::Ping => true,
            Urgency::Stop | Urgency::Quit => false,
        };
        while self.waiting.front().is_some_and(jumps)
            && let Some(next) = self.pop()
        {
            interject(next.line);
        }
        self.waiting_stops > 0
            || self.output.has_failed()
            || (job == Job::Infinite && self.input_ended)
            || self.quit_deadline(job, began).is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn quit_deadline(&self, job: Job, began: Instant) -> Option<Instant> {
        let grace = if job == Job::Graced { GRACE } else { Duration::ZERO };
        self.quit_received.map(|received| received.max(began) + grace)
    }

    fn next_event(&self, deadline: Option<Instant>) -> Option<Event> {
        match deadline {
            Some(at) => self.events.recv_timeout(at.saturating_duration_since(Instant::now())).ok(),
            None => self.events.recv().ok(),
        }
    }

    fn note(&mut self, event: Event) {
        match event {
            Event::Line(line) => {
                self.waiting_stops += usize::from(line.urgency == Urgency::Stop);
                if line.urgency == Urgency::Quit {
                    self.quit_received = Some(line.received);
                }
                self.waiting.push_back(line);
            }
            Event::InputEnded => self.input_ended = true,
            Event::WorkEnded => {}
        }
    }

    fn pop(&mut self) -> Option<Waiting> {
        let next = self.waiting.pop_front()?;
        self.waiting_stops -= usize::from(next.urgency == Urgency::Stop);
        self.backlog.remove(next.bytes());
        Some(next)
    }
}

fn read(events: &Sender<Event>, backlog: &Backlog, triage: fn(&str) -> Urgency) {
    for line in LineReader::new(io::stdin().lock()) {
        let urgency = match &line {
            Ok(text) if text.trim().is_empty() => continue,
            Ok(text) => {
                log::debug!("< {text}");
                triage(&text.split_whitespace().next().unwrap_or_default().to_ascii_lowercase())
            }
            Err(_) => Urgency::InTurn,
        };
        let line = Waiting { line, urgency, received: Instant::now() };
        backlog.add(line.bytes());
        if events.send(Event::Line(line)).is_err() || urgency == Urgency::Quit {
            break;
        }
    }
    events.send(Event::InputEnded).ok();
}
