//! A running engine, whichever protocol it speaks.

use std::io;

use super::board::Board;
use super::clock::Clock;
use super::line::Line;
use crate::base::Side;
use crate::client::{
    Choice, EngineSpec, Fault, PbrainClient, Process, Protocol, StartError, Stopwatch, Supervisor,
    UgiClient,
};
use crate::protocol::ugi::{Go, Query};
use crate::records::Usage;

const NEEDS_UGI: &str = "a generic game needs UGI";

pub struct Player<'a> {
    pub spec: &'a EngineSpec,
    client: Client,
}

enum Client {
    Ugi(Box<UgiClient>),
    Pbrain(Box<PbrainClient>),
}

/// What an engine is asked for.
#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    Move,
    Swap2,
}

impl<'a> Player<'a> {
    /// Runs the engine, and waits until it is ready for a game on `board`.
    pub fn start(
        spec: &'a EngineSpec,
        board: &Board,
        supervisor: &Supervisor,
    ) -> Result<Player<'a>, StartError> {
        let client = match (spec.protocol, board.kind()) {
            (Protocol::Pbrain, Some(kind)) => {
                Client::Pbrain(Box::new(PbrainClient::start(spec, kind, supervisor)?))
            }
            (Protocol::Pbrain, None) => return Err(io::Error::other(NEEDS_UGI).into()),
            (_, kind) => Client::Ugi(Box::new(UgiClient::start(spec, kind, supervisor)?)),
        };
        Ok(Player { spec, client })
    }

    /// What went wrong at start-up without stopping it.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let warnings = match &self.client {
            Client::Ugi(client) => &client.warnings[..],
            Client::Pbrain(_) => &[],
        };
        warnings.iter().map(|warning| format!("{} {warning}", self.spec.name))
    }

    pub fn new_game(&mut self) -> Result<(), Fault> {
        self.process().meter.wake();
        match &mut self.client {
            Client::Ugi(client) => client.new_game(),
            Client::Pbrain(client) => client.new_game(),
        }
    }

    pub fn quit(mut self) {
        self.process().meter.wake();
        match self.client {
            Client::Ugi(client) => client.quit(),
            Client::Pbrain(client) => client.quit(),
        }
    }

    /// From here on it is off its turn, except while it is being asked something.
    pub(super) fn begin_game(&mut self) {
        let suspend = self.spec.suspend;
        let meter = &self.process().meter;
        meter.begin_game();
        meter.rest(suspend);
    }

    pub(super) fn end_game(&mut self) -> Usage {
        self.process().meter.end_game()
    }

    pub(super) fn choose(
        &mut self,
        task: Task,
        line: &Line,
        clocks: &[Clock; 2],
        side: Side,
    ) -> Result<Choice, Fault> {
        let (left, limit) = (clocks[side].left(), clocks[side].allowance());
        let limit = limit.unwrap_or(self.spec.stall);
        let go = || Clock::go(clocks, side);
        self.take_turn(|client| match (client, &line.game, task) {
            (Client::Ugi(client), _, Task::Move) => {
                let hit = line.moves.last().and_then(|last| client.ponder_hit(last, limit));
                hit.unwrap_or_else(|| client.search(&line.position, go(), limit))
            }
            (Client::Ugi(client), _, Task::Swap2) => {
                client.search(&line.position, Go { swap2: true, ..go() }, limit)
            }
            (Client::Pbrain(client), Some(game), Task::Move) => client.search(game, left, limit),
            (Client::Pbrain(client), Some(game), Task::Swap2) => client.swap2(game, left, limit),
            (Client::Pbrain(_), None, _) => Err(Fault::Refused(NEEDS_UGI.to_owned())),
        })
    }

    /// Lets an engine that has just moved think about the reply that it has `expected`.
    pub(super) fn ponder(&mut self, line: &Line, expected: &str, clocks: &[Clock; 2], side: Side) {
        if let (Client::Ugi(client), true) = (&mut self.client, self.spec.ponder)
            && let Some(expected) = line.continuation(expected)
        {
            client.ponder(&line.position, expected, Clock::go(clocks, side));
        }
    }

    /// An engine that fails to stop will fail at the start of its next game, and be replaced.
    pub(super) fn stop_pondering(&mut self) {
        if let Client::Ugi(client) = &mut self.client {
            let _ = client.stop_pondering(&mut Stopwatch::start(self.spec.stall));
        }
    }

    /// Asks about `position`, or with none about the position of the last question.
    pub(super) fn ask(&mut self, position: Option<&str>, query: Query) -> Result<String, Fault> {
        self.take_turn(|client| {
            let Client::Ugi(client) = client else {
                return Err(Fault::Refused(NEEDS_UGI.to_owned()));
            };
            if let Some(position) = position {
                client.process.send(position);
            }
            client.query(query)
        })
    }

    /// Fails once it has been killed for going over its memory.
    pub(super) fn memory_verdict(&mut self) -> Result<(), Fault> {
        self.process().meter.verdict()
    }

    /// Kills the engine, and returns the last lines of its stderr.
    pub(super) fn kill(&mut self) -> Vec<String> {
        self.process().kill()
    }

    fn take_turn<T>(
        &mut self,
        talk: impl FnOnce(&mut Client) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.process().meter.wake();
        let answer = talk(&mut self.client)?;
        let suspend = self.spec.suspend;
        let meter = &self.process().meter;
        meter.rest(suspend);
        meter.check_memory();
        Ok(answer)
    }

    fn process(&mut self) -> &mut Process {
        match &mut self.client {
            Client::Ugi(client) => &mut client.process,
            Client::Pbrain(client) => &mut client.process,
        }
    }
}
