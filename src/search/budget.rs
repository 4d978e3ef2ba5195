//! Time management: turns limits into a soft and a hard deadline.

use std::time::Duration;

use super::{Clock, Control, Request};

/// Sudden death is planned as if this many moves were always left.
const HORIZON: u64 = 18;
/// How many times its share of the clock one move may take.
const MOST_SHARES: f64 = 4.0;
/// How much of the clock one move may take.
const MOST_OF_CLOCK: f64 = 0.7;
/// The part of a move's share after which another iteration would, on average, overrun it.
const SOFT_SHARE: f64 = 0.65;
/// Longer times are cut to this, so that no sum of them overflows.
const FOREVER: Duration = Duration::from_secs(1 << 32);

/// What one search may spend.
#[derive(Clone, Copy, Debug)]
pub struct Budget<'a> {
    control: &'a Control,
    /// No iteration starts after this, unless the search is unsettled.
    soft: Option<Duration>,
    /// The search is abandoned here.
    hard: Option<Duration>,
    nodes: u64,
}

impl<'a> Budget<'a> {
    pub fn new(request: &Request<'a>) -> Budget<'a> {
        let limits = request.limits;
        let planned = limits.clock.map(|clock| plan(clock, request.overhead));
        let hard = planned.map(|(_, hard)| hard).into_iter().chain(limits.movetime).min();
        let is_nil = [limits.depth, limits.mate].contains(&Some(0)) || hard == Some(Duration::ZERO);
        Budget {
            control: request.control,
            soft: planned.map(|(soft, _)| soft),
            hard,
            nodes: if is_nil { 0 } else { limits.nodes.unwrap_or(u64::MAX) },
        }
    }

    /// Only `control` ends the work.
    pub fn unlimited(control: &'a Control) -> Budget<'a> {
        Budget { control, soft: None, hard: None, nodes: u64::MAX }
    }

    pub fn with_nodes(self, nodes: u64) -> Budget<'a> {
        Budget { nodes, ..self }
    }

    /// The same with the deadline at `time` on the clock.
    pub fn with_time(self, time: Option<Duration>) -> Budget<'a> {
        Budget { soft: None, hard: time, ..self }
    }

    pub fn elapsed(&self) -> Duration {
        self.control.elapsed()
    }

    /// The time that the search should take if all goes as usual.
    pub fn expected_time(&self) -> Option<Duration> {
        self.soft.into_iter().chain(self.hard).min()
    }

    pub fn node_limit(&self) -> u64 {
        self.nodes
    }

    /// Whether the search must end now. It reads the time, so ask every few hundred nodes.
    pub fn is_spent(&self, nodes: u64) -> bool {
        self.is_cut_off(nodes) || self.hard.is_some_and(|hard| self.has_reached(hard))
    }

    /// Whether the search must end for a reason other than time.
    pub fn is_cut_off(&self, nodes: u64) -> bool {
        nodes >= self.nodes || self.control.is_stopped()
    }

    /// Whether to start another iteration. `unrest` is 1 for a settled search, and stretches
    /// the soft limit.
    pub fn allows_iteration(&self, unrest: f64) -> bool {
        self.soft.is_none_or(|soft| !self.has_reached(soft.mul_f64(unrest)))
    }

    fn has_reached(&self, limit: Duration) -> bool {
        self.control.on_the_clock().is_some_and(|time| time >= limit)
    }
}

/// The soft and hard limits for one move.
fn plan(clock: Clock, overhead: Duration) -> (Duration, Duration) {
    let seconds = |time: Duration| time.min(FOREVER).as_secs_f64();
    let moves = clock.moves_to_go.map_or(HORIZON, |moves| moves.clamp(1, 2 * HORIZON)) as f64;
    let usable = seconds(clock.remaining.saturating_sub(overhead));
    let later_gain = (seconds(clock.increment) - seconds(overhead)) * (moves - 1.0);
    // When the overhead of later moves would eat the whole clock, thinking a little still
    // beats not thinking at all.
    let share = (usable + later_gain).max(usable / 4.0) / moves;
    let hard = (share * MOST_SHARES).min(usable * MOST_OF_CLOCK);
    (Duration::from_secs_f64(share.min(hard) * SOFT_SHARE), Duration::from_secs_f64(hard))
}

#[cfg(test)]
mod tests {
    use super::*;

    const OVERHEAD: Duration = Duration::from_millis(10);

    fn clock(remaining: u64, increment: u64, moves_to_go: Option<u64>) -> Clock {
        let (remaining, increment) =
            (Duration::from_millis(remaining), Duration::from_millis(increment));
        Clock { remaining, increment, moves_to_go }
    }

    #[test]
    fn no_plan_outruns_the_clock() {
        for remaining in [0, 5, 11, 200, 60_000, u64::MAX] {
            for increment in [0, 2, 1000, u64::MAX] {
                for moves_to_go in [None, Some(0), Some(1), Some(40), Some(u64::MAX)] {
                    let clock = clock(remaining, increment, moves_to_go);
                    let (soft, hard) = plan(clock, OVERHEAD);
                    assert!(soft <= hard && hard <= clock.remaining.saturating_sub(OVERHEAD));
                }
            }
        }
    }

    #[test]
    fn an_increment_or_a_near_refill_buys_time() {
        let soft = |clock| plan(clock, OVERHEAD).0;
        let sudden_death = soft(clock(10_000, 0, None));
        assert!(soft(clock(10_000, 500, None)) > sudden_death);
        assert!(soft(clock(10_000, 0, Some(3))) > sudden_death);
    }
}
