//! The controller's view of standard input: lines in turn, and the few that jump the queue.
//!
//! A reader thread passes lines on, the engine's thread searches, and the controller between them
//! never blocks on either alone. A `stop` keeps its place in the queue, which is how it ends
//! every search read before it and none read after.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::inbox::{Event, Inbox, Input, Triage, Urgency, Waiting};
use super::output::Output;
use super::{EngineError, Running};
use crate::search::Control;

/// Managers wait a second for an engine to exit before they kill it.
const GRACE: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    /// Ends by itself. Lines wait behind it.
    Bounded,
    /// Like `Bounded`, but a quit lets it run on briefly, since scripts send one without waiting.
    Graced,
    /// Lasts until it is stopped, even if its work ends sooner. No line can wait behind it.
    Infinite,
    /// `Infinite` until a hit starts its clock, and `Bounded` from then on.
    Pondering,
    /// Passes the time until the next line, and is on no clock.
    Idle,
}

impl Job {
    fn outlasts_its_work(self) -> bool {
        !matches!(self, Job::Bounded | Job::Graced)
    }
}

/// A job under way.
struct Shift<F> {
    job: Job,
    began: Instant,
    control: Arc<Control>,
    interject: F,
}

pub struct Console<'a> {
    output: &'a Output,
    inbox: Inbox,
    waiting: VecDeque<Waiting>,
    waiting_stops: usize,
    quit_received: Option<Instant>,
    input_ended: bool,
    clock_start: Instant,
}

impl<'a> Console<'a> {
    /// Starts to read.
    pub fn open(output: &'a Output, triage: Triage) -> Console<'a> {
        Console {
            output,
            inbox: Inbox::open(triage),
            waiting: VecDeque::new(),
            waiting_stops: 0,
            quit_received: None,
            input_ended: false,
            clock_start: Instant::now(),
        }
    }

    /// Whether a line can reach a job that is under way.
    pub fn is_listening(&self) -> bool {
        self.inbox.reads_ahead()
    }

    /// The next line, until a quit, the end of input or the loss of the output.
    pub fn next_line(&mut self) -> Option<Input> {
        if self.output.has_failed() {
            return None;
        }
        while !self.has_news() {
            let event = self.inbox.next_input()?;
            self.note(event);
        }
        let next = self.pop().filter(|next| next.urgency != Urgency::Quit)?;
        self.clock_start = self.clock_start.max(next.received);
        Some(next.line)
    }

    /// Waits for at most `time`, and says whether no line has come.
    pub fn stays_quiet(&mut self, time: Duration) -> bool {
        if !self.has_news()
            && let Some(event) = self.inbox.next_event(Some(Instant::now() + time))
        {
            self.note(event);
        }
        self.is_listening() && !self.has_news()
    }

    fn has_news(&self) -> bool {
        !self.waiting.is_empty() || self.input_ended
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
        interject: impl FnMut(Input),
    ) -> Result<T, EngineError> {
        let control = Arc::new(match job {
            Job::Pondering | Job::Idle => Control::unarmed(),
            _ => Control::since(self.clock_start),
        });
        let mut shift = Shift { job, began: Instant::now(), control: control.clone(), interject };
        self.attend(&mut shift);
        let running = start(control.clone());
        running.when_done(self.inbox.bell());
        let mut is_working = true;
        while is_working || (shift.job.outlasts_its_work() && !control.is_stopped()) {
            let deadline = self.quit_deadline(&shift).filter(|_| !control.is_stopped());
            match self.inbox.next_event(deadline) {
                Some(Event::WorkEnded) => is_working = false,
                Some(event) => self.note(event),
                None => {}
            }
            if !control.is_stopped() {
                self.attend(&mut shift);
            }
        }
        if job != Job::Idle {
            self.restart_clock();
        }
        running.wait()
    }

    /// Passes on the lines that cannot wait for the job, and stops it if it must end now.
    fn attend(&mut self, shift: &mut Shift<impl FnMut(Input)>) {
        let jumps = |next: &Waiting, job| match next.urgency {
            Urgency::InTurn => matches!(job, Job::Infinite | Job::Pondering),
            Urgency::Ping | Urgency::Hit => job != Job::Idle,
            Urgency::Stop | Urgency::Quit => false,
        };
        while self.waiting.front().is_some_and(|next| jumps(next, shift.job))
            && let Some(next) = self.pop()
        {
            if (shift.job, next.urgency) == (Job::Pondering, Urgency::Hit) {
                shift.control.arm(next.received.max(self.clock_start));
                shift.job = Job::Bounded;
            }
            (shift.interject)(next.line);
        }
        if self.waiting_stops > 0
            || self.output.has_failed()
            || (shift.job.outlasts_its_work() && self.has_news())
            || self.quit_deadline(shift).is_some_and(|deadline| Instant::now() >= deadline)
        {
            shift.control.stop();
        }
    }

    fn quit_deadline<F>(&self, shift: &Shift<F>) -> Option<Instant> {
        let grace = if shift.job == Job::Graced { GRACE } else { Duration::ZERO };
        self.quit_received.map(|received| received.max(shift.began) + grace)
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
        self.inbox.release(&next);
        Some(next)
    }
}
