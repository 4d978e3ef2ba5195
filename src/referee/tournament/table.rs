//! A place where one game is played at a time. It never runs more than two engines.

use std::collections::HashSet;

use anyhow::bail;

use super::Tournament;
use super::schedule::Fixture;
use crate::base::Side;
use crate::client::{EngineSpec, Fault, Protocol, StartError, Supervisor};
use crate::records::GameRecord;
use crate::referee::play::{self, Halt, Played, Player};

/// An engine that has started before may have failed by bad luck, so it gets this many tries.
const RESTARTS: usize = 3;

pub struct Job {
    pub fixture: Fixture,
    /// For each side, whether its engine is known to be able to start.
    pub has_started: [bool; 2],
}

pub enum Outcome {
    /// Its record has no id yet.
    Played(Box<Played>),
    /// For each side, why its engine did not start.
    NotStarted([Option<StartError>; 2]),
    Halted(Halt),
}

pub struct Table<'a> {
    tournament: &'a Tournament,
    engines: &'a [EngineSpec],
    supervisor: &'a Supervisor,
    /// The last game's engines, which the next game may use again.
    seated: Vec<(Seat, Player<'a>)>,
    /// The Gomocup engines that have not answered `RESTART`, and get a process for each game.
    single_use: HashSet<usize>,
    /// What the engines that were started had to say.
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
struct Seat {
    engine: usize,
    board: usize,
}

/// Plays both games of a round between `engines`, outside any match file. The rounds take the
/// boards in turn. None if the supervisor cancelled it.
pub fn play_round(
    tournament: &Tournament,
    engines: &[EngineSpec; 2],
    round: u64,
    supervisor: &Supervisor,
) -> anyhow::Result<Option<[GameRecord; 2]>> {
    let board = ((round - 1) % tournament.boards.len() as u64) as usize;
    let first = Fixture { round, board, engines: [0, 1] };
    let mut table = Table { engines, ..Table::new(tournament, supervisor) };
    let mut records = Vec::new();
    for fixture in [first, first.reversed()] {
        match table.play(&Job { fixture, has_started: [round > 1; 2] }) {
            _ if supervisor.is_cancelled() => return Ok(None),
            Outcome::Played(played) => records.push(played.record),
            Outcome::NotStarted(errors) => {
                let mut causes = fixture.engines.into_iter().zip(errors);
                if let Some((engine, Some(error))) = causes.find(|(_, error)| error.is_some()) {
                    bail!("{} cannot start: {error}", engines[engine].name);
                }
            }
            Outcome::Halted(Halt::Cancelled) => return Ok(None),
            Outcome::Halted(Halt::BadOpening(cause)) => {
                bail!("{}: {cause}", tournament.openings.describe_round(round));
            }
        }
    }
    table.dismiss_all();
    Ok(records.try_into().ok())
}

impl<'a> Table<'a> {
    pub fn new(tournament: &'a Tournament, supervisor: &'a Supervisor) -> Table<'a> {
        let (seated, single_use, warnings) = Default::default();
        Table { tournament, engines: &tournament.engines, supervisor, seated, single_use, warnings }
    }

    pub fn play(&mut self, job: &Job) -> Outcome {
        let Fixture { round, board, engines } = job.fixture;
        let mut seats = engines.map(|engine| Seat { engine, board });
        self.dismiss_all_but(&seats);
        let mut players =
            match Side::BOTH.map(|side| self.ready(seats[side], job.has_started[side])) {
                [Ok(first), Ok(second)] => [first, second],
                _ if self.supervisor.is_cancelled() => return Outcome::Halted(Halt::Cancelled),
                starts => return Outcome::NotStarted(starts.map(Result::err)),
            };
        let Tournament { boards, openings, adjudication, .. } = self.tournament;
        let opening = openings.of_round(round, &boards[board]);
        let mut played = match play::play(&mut players, &opening, openings.is_swap2(), adjudication)
        {
            Ok(played) => played,
            Err(halt) => return Outcome::Halted(halt),
        };
        (played.record.game, played.record.round) = (boards[board].to_string(), round);
        if played.is_swapped {
            seats.reverse();
        }
        for (side, player) in Side::BOTH.into_iter().zip(players) {
            if played.culprit != Some(side) {
                self.seated.push((seats[side], player));
            }
        }
        Outcome::Played(Box::new(played))
    }

    pub fn dismiss_all(&mut self) {
        self.dismiss_all_but(&[]);
    }

    fn dismiss_all_but(&mut self, wanted: &[Seat]) {
        let leaves = |(seat, player): &mut (Seat, Player)| {
            player.spec.restart || self.single_use.contains(&seat.engine) || !wanted.contains(seat)
        };
        self.seated.extract_if(.., leaves).for_each(|(_, player)| player.quit());
    }

    /// An engine that fails between two games is replaced at no cost to it.
    fn ready(&mut self, seat: Seat, has_started: bool) -> Result<Player<'a>, StartError> {
        let spec = &self.engines[seat.engine];
        if let Some(index) = self.seated.iter().position(|&(taken, _)| taken == seat) {
            let (_, mut player) = self.seated.swap_remove(index);
            match player.new_game() {
                Ok(()) => return Ok(player),
                Err(Fault::Cancelled) => {}
                Err(Fault::Refused(_) | Fault::Silent(_)) if spec.protocol == Protocol::Pbrain => {
                    self.single_use.insert(seat.engine);
                    player.quit();
                }
                Err(fault) => {
                    let name = &spec.name;
                    self.warnings.push(format!("{name} {fault} between games, and is restarted"));
                }
            }
        }
        let start = || Player::start(spec, &self.tournament.boards[seat.board], self.supervisor);
        let tries = if has_started { RESTARTS } else { 1 };
        let player = (1..tries).fold(start(), |last, _| last.or_else(|_| start()))?;
        self.warnings.extend(player.warnings());
        Ok(player)
    }
}
