//! The loop that plays a game, and blames the right engine when something goes wrong.

use std::convert::Infallible;

use super::adjudication::Adjudication;
use super::arbiter::Arbiter;
use super::board::Opening;
use super::clock::Clock;
use super::decision::{Decision, Halt, Stop};
use super::player::{Player, Task};
use super::swap2::{self, Answer};
use crate::base::{Outcome, Score, Side};
use crate::client::{Choice, Fault};
use crate::records::{GameRecord, MoveInfo, Termination, Usage, Usages};

const MOST_REMARKS: usize = 20_000;

/// A finished game.
pub struct Played {
    /// Its id, board and round are for the caller to fill in.
    pub record: GameRecord,
    /// Whether the two players have changed places, as Swap2 may have them do.
    pub is_swapped: bool,
    /// The side that forfeited. Its process has been killed.
    pub culprit: Option<Side>,
    /// The first mate that a side announced and did not deliver.
    pub false_mate: Option<FalseMate>,
    pub remarks: Vec<Remark>,
}

pub struct FalseMate {
    pub side: Side,
    /// The move that it came with, counted from 1.
    pub ply: usize,
    pub plies: i32,
}

/// A `MESSAGE` line of a Gomocup engine.
pub struct Remark {
    /// The move that it came with, counted from 1 and with the opening.
    pub ply: usize,
    pub side: Side,
    pub text: String,
}

/// Plays from `opening`, or with `has_swap2` from one that the engines choose, of which the first
/// is the opener. They are ready for a new game, and end up in the order of their colours.
pub fn play(
    players: &mut [Player; 2],
    opening: &Opening,
    has_swap2: bool,
    adjudication: &Adjudication,
) -> Result<Played, Halt> {
    let opener = has_swap2.then(|| players[Side::X].spec.name.clone());
    players.iter_mut().for_each(Player::begin_game);
    let mut contest = Contest {
        arbiter: Arbiter::new(opening),
        clocks: players.each_ref().map(|player| Clock::new(player.spec.limits)),
        players,
        is_swapped: false,
        opening_plies: opening.moves.len(),
        info: vec![None; opening.moves.len()],
        scores: Vec::new(),
        remarks: Vec::new(),
    };
    let Err(stop) = contest.run(has_swap2, adjudication);
    match stop {
        Stop::Decided(decision) => Ok(contest.conclude(decision, opening.start_fen(), opener)),
        Stop::Halted(halt) => Err(halt),
    }
}

struct Contest<'a, 'p> {
    players: &'a mut [Player<'p>; 2],
    is_swapped: bool,
    arbiter: Arbiter,
    clocks: [Clock; 2],
    opening_plies: usize,
    info: Vec<Option<MoveInfo>>,
    /// Who made each move after the opening, and with what score.
    scores: Vec<(Side, Option<Score>)>,
    remarks: Vec<Remark>,
}

impl Contest<'_, '_> {
    fn run(&mut self, has_swap2: bool, adjudication: &Adjudication) -> Result<Infallible, Stop> {
        self.require_memory_kept(Side::X)?;
        if has_swap2 {
            self.choose_colours()?;
        }
        let mut expected: Option<String> = None;
        loop {
            let mover = self.arbiter.next_mover(self.players)?;
            if let Some(decision) = adjudication.judge(&self.scores, self.opening_plies) {
                return Err(decision.into());
            }
            if let Some(expected) = &expected {
                self.players[!mover].ponder(&self.arbiter.line, expected, &self.clocks, !mover);
            }
            let choice = self.ask(mover, Task::Move)?;
            self.arbiter.play(mover, &choice.text)?;
            self.note_move(mover, choice.info);
            expected = choice.ponder;
        }
    }

    /// Whoever chooses sits at the side to move, so that an engine finds its own clock there.
    fn choose_colours(&mut self) -> Result<(), Stop> {
        loop {
            let chooser = if self.opening_plies == 0 { Side::X } else { Side::O };
            let choice = self.ask(chooser, Task::Swap2)?;
            let answer = swap2::play(&mut self.arbiter.line, &choice.text)
                .map_err(|cause| Decision::illegal_move(chooser, cause))?;
            match answer {
                Answer::TookWhite => self.note_move(chooser, choice.info),
                Answer::TookBlack => self.change_places(),
                Answer::Offered => {
                    self.opening_plies = self.arbiter.line.moves.len();
                    self.info.resize(self.opening_plies, None);
                    if chooser == Side::O {
                        self.change_places();
                    }
                    continue;
                }
            }
            return Ok(());
        }
    }

    fn change_places(&mut self) {
        self.players.reverse();
        self.clocks.reverse();
        self.remarks.iter_mut().for_each(|remark| remark.side = !remark.side);
        self.is_swapped ^= true;
    }

    /// Gives a side its turn, and charges its clock.
    fn ask(&mut self, side: Side, task: Task) -> Result<Choice, Stop> {
        let is_on_clock = self.clocks[side].allowance().is_some();
        let answer = self.players[side].choose(task, &self.arbiter.line, &self.clocks, side);
        match answer {
            Ok(Choice { time, .. }) | Err(Fault::Silent(time)) => self.clocks[side].charge(time),
            Err(_) => {}
        }
        let mut choice = answer.map_err(|fault| Stop::fault(side, fault, is_on_clock))?;
        let (ply, room) = (self.info.len() + 1, MOST_REMARKS - self.remarks.len());
        let messages = choice.messages.drain(..).take(room);
        self.remarks.extend(messages.map(|text| Remark { ply, side, text }));
        self.require_memory_kept(side)?;
        Ok(choice)
    }

    fn require_memory_kept(&mut self, first: Side) -> Result<(), Stop> {
        [first, !first].into_iter().try_for_each(|side| {
            self.players[side].memory_verdict().map_err(|fault| Stop::fault(side, fault, false))
        })
    }

    fn note_move(&mut self, mover: Side, info: MoveInfo) {
        self.scores.push((mover, info.score));
        self.info.push(Some(info));
    }

    fn conclude(mut self, mut decision: Decision, fen: String, opener: Option<String>) -> Played {
        let [p1, p2] = Side::BOTH.map(|side| self.usage(side));
        let usage = Some(Usages { p1, p2 });
        let [p1, p2] = self.players.each_ref().map(|player| player.spec.name.clone());
        let culprit = decision.culprit();
        if let Some(side) = culprit {
            decision.reason = format!("{} {}", self.players[side].spec.name, decision.reason);
        }
        let stderr = culprit.map(|side| self.players[side].kill()).unwrap_or_default();
        self.players.iter_mut().for_each(Player::stop_pondering);
        let false_mate = self.false_mate(&decision);
        let moves = self.arbiter.line.moves;
        self.info.truncate(moves.len());
        let record = GameRecord {
            id: String::new(),
            game: String::new(),
            round: 0,
            p1,
            p2,
            fen,
            moves,
            opening_plies: self.opening_plies,
            result: decision.outcome,
            termination: decision.termination,
            reason: decision.reason,
            info: self.info,
            stderr,
            opener,
            usage,
        };
        Played { record, is_swapped: self.is_swapped, culprit, false_mate, remarks: self.remarks }
    }

    fn usage(&mut self, side: Side) -> Usage {
        let Clock { spent, longest_move, .. } = self.clocks[side];
        let [time_ms, longest_move_ms] = [spent, longest_move].map(|t| Some(t.as_millis() as u64));
        Usage { time_ms, longest_move_ms, ..self.players[side].end_game() }
    }

    /// An announced loss is not judged, since it rests on the opponent's play.
    fn false_mate(&self, decision: &Decision) -> Option<FalseMate> {
        self.scores.iter().enumerate().find_map(|(index, &(side, score))| {
            let Some(Score::Mate(plies @ 1..)) = score else { return None };
            // UCI counts whole moves, and in Neutron the loser may make the last one.
            let is_overdue = self.scores.len() - index > (plies as usize).next_multiple_of(2);
            let is_refuted = decision.termination == Termination::Normal
                && decision.outcome != Outcome::Win(side);
            let ply = self.opening_plies + index + 1;
            (is_overdue || is_refuted).then_some(FalseMate { side, ply, plies })
        })
    }
}
