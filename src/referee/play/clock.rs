//! One side's time in one game.

use std::time::Duration;

use crate::base::Side;
use crate::client::Limits;
use crate::protocol::ugi::Go;

#[derive(Clone, Copy, Debug)]
pub struct Clock {
    limits: Limits,
    left: Duration,
    /// By how much the clock has been overrun, where that is carried from move to move.
    overrun: Duration,
    moves_made: u64,
    pub spent: Duration,
    pub longest_move: Duration,
}

impl Clock {
    /// As in fastchess, the first move has its increment too.
    pub fn new(limits: Limits) -> Clock {
        let left = limits.time_control.map(|control| control.time + control.increment);
        let (overrun, moves_made, spent, longest_move) = Default::default();
        Clock { limits, left: left.unwrap_or_default(), overrun, moves_made, spent, longest_move }
    }

    /// The time left for the game, if that is limited.
    pub fn left(&self) -> Option<Duration> {
        self.limits.time_control.map(|_| self.left)
    }

    /// The longest that the next move may take, if it is timed.
    pub fn allowance(&self) -> Option<Duration> {
        let Limits { move_time, margin, .. } = self.limits;
        let by_clock = self.left().map(|left| (left + margin).saturating_sub(self.overrun));
        by_clock.into_iter().chain(move_time.map(|cap| cap + margin)).min()
    }

    pub fn charge(&mut self, time: Duration) {
        self.spent += time;
        self.longest_move = self.longest_move.max(time);
        let Some(control) = self.limits.time_control else { return };
        if self.limits.carries_overruns {
            self.overrun += time.saturating_sub(self.left);
        }
        self.left = self.left.saturating_sub(time) + control.increment;
        self.moves_made += 1;
        if control.moves.is_some_and(|moves| self.moves_made.is_multiple_of(moves)) {
            self.left += control.time;
        }
    }

    /// What `mover` is asked.
    pub fn go(clocks: &[Clock; 2], mover: Side) -> Go {
        let milliseconds = |time: Duration| time.as_millis() as u64;
        let own = clocks[mover];
        let Limits { time_control, move_time, depth, nodes, .. } = own.limits;
        // An engine may take `movetime` as an order, so a cap above its clock is left unsaid.
        let movetime = move_time.filter(|&cap| own.left().is_none_or(|left| cap < left));
        let mut go = Go { movetime: movetime.map(milliseconds), depth, nodes, ..Go::default() };
        let Some(own_control) = time_control else { return go };
        go.moves_to_go = own_control.moves.map(|moves| moves - own.moves_made % moves);
        for side in Side::BOTH {
            // Many engines expect both clocks, so an opponent without one is shown the mover's.
            let control = clocks[side].limits.time_control.unwrap_or(own_control);
            // Some engines take 0 for no limit.
            go.time[side] = Some(milliseconds(clocks[side].left().unwrap_or(own.left)).max(1));
            go.increment[side] = Some(milliseconds(control.increment));
        }
        go
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::client::EngineSpec;

    #[test]
    fn a_clock_gains_its_increment_and_its_periods() {
        let limits = ["tc=2/10+1", "nodes=5"].map(|word| EngineSpec::parse([word]).unwrap().limits);
        let mut clocks = limits.map(Clock::new);
        assert_eq!(clocks[0].allowance(), Some(Duration::from_millis(11_025)));
        clocks[0].charge(Duration::from_secs(4));
        let asked = Clock::go(&clocks, Side::X).to_string();
        assert_eq!(asked, "go p1time 8000 p2time 8000 p1inc 1000 p2inc 1000 movestogo 1");
        clocks[0].charge(Duration::from_millis(8010));
        assert_eq!(clocks[0].left(), Some(Duration::from_secs(11)));
        assert_eq!(Clock::go(&clocks, Side::O).to_string(), "go nodes 5");
        assert_eq!(clocks[1].allowance(), None);
    }

    #[test]
    fn a_move_gets_the_less_of_its_cap_and_the_clock() {
        let limits = EngineSpec::parse(["tc=10", "st=6", "timemargin=1000"]).unwrap().limits;
        let mut strict = limits;
        strict.carries_overruns = true;
        let mut clocks = [limits, strict].map(Clock::new);
        let allowances = |clocks: &[Clock; 2]| clocks.map(|c| c.allowance().unwrap().as_millis());
        assert_eq!(
            (allowances(&clocks), Clock::go(&clocks, Side::X).movetime),
            ([7000; 2], Some(6000))
        );
        clocks.iter_mut().for_each(|clock| clock.charge(Duration::from_secs(6)));
        assert_eq!((allowances(&clocks), Clock::go(&clocks, Side::X).movetime), ([5000; 2], None));
        clocks.iter_mut().for_each(|clock| clock.charge(Duration::from_millis(4700)));
        assert_eq!(allowances(&clocks), [1000, 300]);
    }
}
