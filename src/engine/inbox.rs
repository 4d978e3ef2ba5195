//! Standard input, read ahead on a thread of its own so that a search can be interrupted.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;
use std::time::Instant;

use crate::protocol::{LineReader, LongLine};

/// With this many bytes of lines waiting, reading pauses and the pipe holds the rest.
const LARGEST_BACKLOG: usize = 8 << 20;

pub type Input = Result<String, LongLine>;
/// Judges a line by its first word, in lower case.
pub type Triage = fn(&str) -> Urgency;

/// What a line means to a search that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Urgency {
    InTurn,
    /// Answered during a search, unless other lines wait before it.
    Ping,
    /// Like `Ping`, and starts the clock of a search that ponders.
    Hit,
    Stop,
    Quit,
}

pub struct Waiting {
    pub line: Input,
    pub urgency: Urgency,
    pub received: Instant,
}

impl Waiting {
    fn bytes(&self) -> usize {
        let text = self.line.as_ref().unwrap_or_else(|long| &long.start);
        2 * size_of::<Waiting>() + text.len()
    }
}

pub enum Event {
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

pub struct Inbox {
    events: Receiver<Event>,
    sender: Sender<Event>,
    backlog: Arc<Backlog>,
    /// Where no thread starts, each line is read when it is wanted.
    unread: Option<Box<dyn Iterator<Item = Event>>>,
}

impl Inbox {
    pub fn open(triage: Triage) -> Inbox {
        let (sender, events) = mpsc::channel();
        let backlog = Arc::new(Backlog::default());
        let (its_sender, its_backlog) = (sender.clone(), backlog.clone());
        let reader = thread::Builder::new()
            .spawn(move || _ = read(triage, its_backlog).try_for_each(|new| its_sender.send(new)));
        let unread = reader.is_err().then(|| read(triage, backlog.clone()));
        Inbox { events, sender, backlog, unread }
    }

    /// Whether lines arrive while the engine works.
    pub fn reads_ahead(&self) -> bool {
        self.unread.is_none()
    }

    /// Waits for a line or the end of input.
    pub fn next_input(&mut self) -> Option<Event> {
        match &mut self.unread {
            Some(events) => events.next(),
            None => self.events.recv().ok(),
        }
    }

    /// Waits for anything to happen, but not past `deadline`.
    pub fn next_event(&self, deadline: Option<Instant>) -> Option<Event> {
        match deadline {
            Some(at) => self.events.recv_timeout(at.saturating_duration_since(Instant::now())).ok(),
            None => self.events.recv().ok(),
        }
    }

    /// What to call when work ends.
    pub fn bell(&self) -> impl FnOnce() + Send + use<> {
        let sender = self.sender.clone();
        move || _ = sender.send(Event::WorkEnded)
    }

    /// Makes room for more lines, since this one is being acted on.
    pub fn release(&self, line: &Waiting) {
        self.backlog.remove(line.bytes());
    }
}

/// The lines that are not blank, up to a quit, and then the end of input.
fn read(triage: Triage, backlog: Arc<Backlog>) -> Box<dyn Iterator<Item = Event>> {
    let mut lines = LineReader::new(io::stdin().lock())
        .filter(|line| !line.as_ref().is_ok_and(|text| text.trim().is_empty()));
    let mut has_quit = false;
    let next = move || {
        let line = if has_quit { None } else { lines.next() }?;
        let urgency = line.as_ref().map_or(Urgency::InTurn, |text| {
            log::debug!("< {text}");
            triage(&text.split_whitespace().next().unwrap_or_default().to_ascii_lowercase())
        });
        has_quit = urgency == Urgency::Quit;
        let line = Waiting { line, urgency, received: Instant::now() };
        backlog.add(line.bytes());
        Some(Event::Line(line))
    };
    Box::new(std::iter::from_fn(next).chain([Event::InputEnded]))
}
