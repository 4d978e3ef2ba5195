//! The terms of play that `INFO` sets: the rule, time and effort.

use std::time::Duration;

use anyhow::Context;

use crate::engine::within_cap;
use crate::games::Rule;
use crate::protocol::gomocup::Setting;
use crate::search::{Clock, Limits};

/// The time for a move when the manager has named no limit at all.
const UNLIMITED_TURN: Duration = Duration::from_secs(1);
/// "At once" still allows enough to see a win or a threat, in about a millisecond.
const INSTANT_NODES: u64 = 1000;
/// Yixin-Board's number for renju. In Piskvork it is the continuous game, which is not played.
const YIXIN_RENJU: i64 = 2;

#[derive(Default)]
pub struct Terms {
    rule: i64,
    turn: Option<Duration>,
    /// Zero means no limit, whatever `time_left` says.
    whole_match: Option<Duration>,
    time_left: Option<Duration>,
    /// Our thinking since the manager last told the time.
    spent: Duration,
    increment: Duration,
    depth: Option<u64>,
    nodes: Option<u64>,
}

impl Terms {
    pub fn set(&mut self, setting: Setting, value: i64) {
        let time = Duration::from_millis(value.max(0).unsigned_abs());
        let limit = (value > 0).then_some(value.unsigned_abs());
        match setting {
            Setting::Rule => self.rule = value,
            Setting::TimeoutTurn => self.turn = Some(time),
            Setting::TimeoutMatch => self.whole_match = Some(time),
            Setting::TimeLeft => (self.time_left, self.spent) = (Some(time), Duration::ZERO),
            Setting::TimeIncrement => self.increment = time,
            Setting::MaxDepth => self.depth = limit,
            Setting::MaxNode => self.nodes = limit,
            // These are the engine's settings, and no terms of the game.
            _ => {}
        }
    }

    pub fn new_game(&mut self) {
        // A time that has been played on is the last game's; a fresh one may precede `START`.
        if !std::mem::take(&mut self.spent).is_zero() {
            self.time_left = None;
        }
    }

    pub fn spend(&mut self, time: Duration) {
        self.spent += time;
    }

    pub fn rule(&self) -> anyhow::Result<Rule> {
        let yixins = (self.rule == YIXIN_RENJU).then_some(Rule::Renju);
        Rule::from_gomocup_number(self.rule).or(yixins).with_context(|| {
            let played = Rule::ALL.map(|rule| format!("{} ({rule})", rule.gomocup_number()));
            format!("rule {} is not played: the rules are {}", self.rule, played.join(", "))
        })
    }

    pub fn limits(&self, overhead: Duration) -> Limits {
        let mut limits = Limits {
            clock: self.clock(),
            depth: self.depth,
            nodes: self.nodes,
            ..Limits::default()
        };
        match self.turn {
            Some(Duration::ZERO) => {
                limits.nodes = Some(self.nodes.unwrap_or(INSTANT_NODES).min(INSTANT_NODES));
            }
            Some(turn) => limits.movetime = Some(within_cap(turn, overhead)),
            None if limits == Limits::default() => limits.movetime = Some(UNLIMITED_TURN),
            None => {}
        }
        limits
    }

    fn clock(&self) -> Option<Clock> {
        let told = self.time_left.or(self.whole_match);
        let remaining = told.filter(|_| self.whole_match != Some(Duration::ZERO))?;
        let remaining = remaining.saturating_sub(self.spent);
        Some(Clock { remaining, increment: self.increment, moves_to_go: None })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVERHEAD: Duration = Duration::from_millis(10);

    fn terms(settings: &[(Setting, i64)]) -> Terms {
        let mut terms = Terms::default();
        settings.iter().for_each(|&(setting, value)| terms.set(setting, value));
        terms
    }

    #[test]
    fn a_turn_is_used_but_for_the_overhead() {
        let terms = terms(&[
            (Setting::TimeoutTurn, 100),
            (Setting::TimeoutMatch, 0),
            (Setting::TimeLeft, 0),
            (Setting::MaxNode, -1),
        ]);
        let movetime = Some(Duration::from_millis(90));
        assert_eq!(terms.limits(OVERHEAD), Limits { movetime, ..Limits::default() });
    }

    #[test]
    fn the_match_clock_runs_down_even_if_the_manager_never_tells_it() {
        let remaining = |terms: &Terms| terms.clock().unwrap().remaining.as_millis();
        let mut terms = terms(&[(Setting::TimeoutMatch, 1000)]);
        terms.spend(Duration::from_millis(300));
        assert_eq!(remaining(&terms), 700);
        terms.set(Setting::TimeLeft, -5);
        assert_eq!(remaining(&terms), 0);
        terms.spend(Duration::from_millis(1));
        terms.new_game();
        assert_eq!(remaining(&terms), 1000);
    }
}
