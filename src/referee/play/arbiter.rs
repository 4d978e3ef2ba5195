//! Says whose turn it is and when the game is over: by our rules, or else by the engines' word.

use super::board::Opening;
use super::decision::{Decision, Halt, Stop};
use super::line::Line;
use super::player::Player;
use crate::base::{Outcome, Side, excerpt};
use crate::client::Fault;
use crate::protocol::ugi::Query;
use crate::records::Termination;

/// Engines that miss the end of a generic game ask one side for the same move for ever.
const MOST_ECHOES: usize = 100;

pub struct Arbiter {
    pub line: Line,
    last_mover: Option<Side>,
    /// How often in a row the last mover has made the last move again.
    echoes: usize,
}

impl Arbiter {
    pub fn new(opening: &Opening) -> Arbiter {
        Arbiter { line: Line::new(opening), last_mover: None, echoes: 0 }
    }

    /// Plays what an engine answered, unless it is no legal move.
    pub fn play(&mut self, mover: Side, text: &str) -> Result<(), Decision> {
        self.line.play(text).map_err(|cause| Decision::illegal_move(mover, cause))?;
        let is_same_move = matches!(&self.line.moves[..], [.., before, last] if before == last);
        let is_echo = self.last_mover == Some(mover) && is_same_move;
        self.echoes = if is_echo { self.echoes + 1 } else { 0 };
        self.last_mover = Some(mover);
        Ok(())
    }

    /// The side to move, unless the game is over.
    pub fn next_mover(&mut self, players: &mut [Player; 2]) -> Result<Side, Stop> {
        match &self.line.game {
            Some(game) => match game.ending() {
                Some(ending) => Err(Decision::by_rule(ending).into()),
                None => Ok(game.side_to_move()),
            },
            None if self.echoes == MOST_ECHOES => {
                Err(Decision::adjudicated_draw("the engines neither move on nor call a result")
                    .into())
            }
            None => self.ask_engines(players),
        }
    }

    /// The witness is the side that did not move last, so no engine vouches for its own move.
    fn ask_engines(&mut self, players: &mut [Player; 2]) -> Result<Side, Stop> {
        let witness = self.last_mover.map_or(Side::X, |mover| !mover);
        let blame = |fault| Stop::fault(witness, fault, false);
        let is_over = players[witness].ask(Some(&self.line.position), Query::GameOver);
        let mut is_over = is_over.map_err(blame)?;
        // Motors never says that a game is over, but does give its result.
        if is_over == "false" {
            let result = players[witness].ask(None, Query::Result).map_err(blame)?;
            is_over = outcome_named(&result).is_some().to_string();
        }
        match (is_over.as_str(), self.last_mover) {
            ("false", _) => {}
            ("true", Some(_)) => return Err(self.ask_result(players)?.into()),
            ("true", None) => return Err(Halt::BadOpening("the game is already over").into()),
            ("error", None) => return Err(Halt::BadOpening("an engine refuses it").into()),
            ("error", Some(mover)) => {
                let text = self.line.moves.pop().unwrap_or_default();
                let reason = format!("played {text}, which its opponent refuses");
                return Err(Decision::illegal_move(mover, reason).into());
            }
            (answer, _) => return Err(blame(nonsense("gameover", answer))),
        }
        match players[witness].ask(None, Query::P1Turn).map_err(blame)?.as_str() {
            "true" => Ok(Side::X),
            "false" => Ok(Side::O),
            answer => Err(blame(nonsense("p1turn", answer))),
        }
    }

    fn ask_result(&self, players: &mut [Player; 2]) -> Result<Decision, Stop> {
        let mut ask = |side: Side| {
            let blame = |fault| Stop::fault(side, fault, false);
            let answer =
                players[side].ask(Some(&self.line.position), Query::Result).map_err(blame)?;
            match outcome_named(&answer) {
                None if answer != "none" => Err(blame(nonsense("result", &answer))),
                outcome => Ok(outcome),
            }
        };
        Ok(match (ask(Side::X)?, ask(Side::O)?) {
            (Some(first), Some(second)) if first == second => {
                Decision::new(first, Termination::Normal, "the engines agree on the result")
            }
            _ => Decision::adjudicated_draw("the engines disagree on the result"),
        })
    }
}

fn outcome_named(name: &str) -> Option<Outcome> {
    let outcomes = [Outcome::Win(Side::X), Outcome::Win(Side::O), Outcome::Draw];
    outcomes.into_iter().find(|outcome| outcome.to_string() == name)
}

fn nonsense(query: &str, answer: &str) -> Fault {
    Fault::Refused(format!("'query {query}' was answered with '{}'", excerpt(answer)))
}
