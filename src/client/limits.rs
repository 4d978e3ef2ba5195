//! How long an engine may think.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::keys::{self, KeyError};

/// `[MOVES/]SECONDS[+INCREMENT]`, where the seconds may be written `M:SS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// After this many moves the clock gains `time` again.
    pub moves: Option<u64>,
    pub time: Duration,
    pub increment: Duration,
}

impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<TimeControl, String> {
        let (moves, text) = match text.split_once('/') {
            Some(("inf" | "infinite", rest)) => (None, rest),
            Some((moves, rest)) => (Some(keys::positive(moves)?), rest),
            None => (None, text),
        };
        let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
        let (minutes, seconds) = time.split_once(':').unwrap_or(("0", time));
        let time = keys::seconds(minutes)? * 60 + keys::seconds(seconds)?;
        let increment = keys::seconds(increment)?;
        if (time + increment).as_millis() == 0 {
            return Err("the clock needs at least 0.001 seconds".to_owned());
        }
        Ok(TimeControl { moves, time, increment })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(moves) = self.moves {
            write!(f, "{moves}/")?;
        }
        write!(f, "{}", in_seconds(self.time))?;
        if !self.increment.is_zero() {
            write!(f, "+{}", in_seconds(self.increment))?;
        }
        Ok(())
    }
}

/// One division, so that the number prints as it was typed.
fn in_seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

/// Displayed as the keys that set them, the margin aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub time_control: Option<TimeControl>,
    /// Beside a clock, it is a cap on each move.
    pub move_time: Option<Duration>,
    pub depth: Option<u64>,
    pub nodes: Option<u64>,
    /// The overrun that is forgiven.
    pub margin: Duration,
    /// Whether the clock's overruns add up, so that the margin is forgiven once in a game.
    pub carries_overruns: bool,
    /// Whether `tc=inf` was given.
    is_untimed: bool,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            time_control: None,
            move_time: None,
            depth: None,
            nodes: None,
            margin: Duration::from_millis(25),
            carries_overruns: false,
            is_untimed: false,
        }
    }
}

impl Limits {
    /// Whether nothing would end a search.
    pub fn is_empty(&self) -> bool {
        self.time_control.is_none()
            && self.move_time.is_none()
            && self.depth.is_none()
            && self.nodes.is_none()
    }

    pub(super) fn set_time_control(&mut self, text: &str) -> Result<(), String> {
        self.is_untimed = matches!(text, "inf" | "infinite");
        self.time_control = if self.is_untimed { None } else { Some(text.parse()?) };
        Ok(())
    }

    pub(super) fn validate(&self) -> Result<(), KeyError> {
        if self.is_untimed && self.is_empty() {
            return Err(KeyError::Combination("tc=inf needs a limit: st, depth or nodes"));
        }
        Ok(())
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = [
            self.time_control.map(|control| format!("tc={control}")),
            self.move_time.map(|time| format!("st={}", in_seconds(time))),
            self.depth.map(|depth| format!("depth={depth}")),
            self.nodes.map(|nodes| format!("nodes={nodes}")),
        ];
        f.write_str(&words.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_have_one_spelling() {
        for (text, shown) in [("40/1:30+0.10", "40/90+0.1"), ("0+2s", "0+2"), ("inf/1.14", "1.14")]
        {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), shown);
        }
        for text in ["", "0", "0/5", "5+", "nan", "1:2:3", "-1+2"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }
}
