//! What each result is worth.

use std::fmt;

use serde::Serialize;

use super::accounts::Results;
use crate::base::Side;
use crate::client::keys::{self, KeyError};

const MOST_POINTS: f64 = 1e6;

/// A loss is worth nothing.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Points {
    p1win: f64,
    p2win: f64,
    draw: f64,
    /// For the opponent of an engine that forfeits. None makes it a win like any other.
    forfeit: Option<f64>,
}

impl Default for Points {
    fn default() -> Points {
        Points { p1win: 1.0, p2win: 1.0, draw: 0.5, forfeit: None }
    }
}

impl Points {
    /// Reads any of `p1win=A p2win=B draw=C forfeit=D`.
    pub fn parse(words: &[String]) -> Result<Points, KeyError> {
        let mut points = Points::default();
        keys::for_each(words, |key, value| {
            let number = value.parse().ok().filter(|number: &f64| number.abs() <= MOST_POINTS);
            let number = number.ok_or("write a number such as 3 or 0.5, of at most a million");
            match key {
                "p1win" => points.p1win = number?,
                "p2win" => points.p2win = number?,
                "draw" => points.draw = number?,
                "forfeit" => points.forfeit = Some(number?),
                _ => return Err(keys::unknown("p1win, p2win, draw, forfeit")),
            }
            Ok(())
        })?;
        Ok(points)
    }

    pub(super) fn of(&self, results: Results) -> f64 {
        let as_side = |side: Side| {
            let (score, walkovers) = (results.as_side[side], results.walkovers[side]);
            let win = [self.p1win, self.p2win][side];
            (score.wins - walkovers) as f64 * win
                + walkovers as f64 * self.forfeit.unwrap_or(win)
                + score.draws as f64 * self.draw
        };
        // Rounded, so that three draws of 0.1 tie with a win of 0.3.
        ((as_side(Side::X) + as_side(Side::O)) * 1e6).round() / 1e6 + 0.0
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Points { p1win, p2win, draw, forfeit } = self;
        write!(f, "{p1win} for a win as p1, {p2win} as p2, {draw} for a draw")?;
        forfeit.map_or(Ok(()), |forfeit| write!(f, ", {forfeit} for the opponent's forfeit"))
    }
}
