//! What each turn of a game teaches.

use super::record::{Turn, WON};
use crate::base::MoveSyntaxError;
use crate::games::learning::Lesson;

/// The score that multiplies the odds of winning by e.
const SCALE: f32 = 200.0;

#[derive(Clone, Copy, clap::Args)]
pub struct Horizon {
    /// The weight of the rest of the game in a position's value, against its own search
    #[arg(long, default_value_t = 0.8, value_parser = parse_share)]
    pub lambda: f32,
}

fn parse_share(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("it must be from 0 to 1")
}

impl Horizon {
    pub fn lessons(self, turns: &[Turn]) -> Result<Vec<Lesson>, MoveSyntaxError> {
        let ends_drawn = turns.last().is_none_or(|Turn(_, score, _)| !is_proven(*score));
        let lesson = |(Turn(best, _, other), points): (&Turn, f32)| {
            let played = other.as_ref().unwrap_or(best).parse()?;
            Ok(Lesson { best: best.parse()?, points, ends_drawn, played })
        };
        turns.iter().zip(self.points(turns)).map(lesson).collect()
    }

    /// Each mover's expected points, by TD(λ). Nothing is learned across a deviation or a proof.
    fn points(self, turns: &[Turn]) -> Vec<f32> {
        let mut points = vec![0.0; turns.len()];
        for (index, Turn(_, score, other)) in turns.iter().enumerate().rev() {
            let own = 1.0 / (1.0 + libm::expf(-(*score as f32) / SCALE));
            let later = points.get(index + 1).filter(|_| other.is_none() && !is_proven(*score));
            points[index] = later.map_or(own, |later| own + self.lambda * (1.0 - later - own));
        }
        points
    }
}

fn is_proven(score: i32) -> bool {
    score.unsigned_abs() >= WON.unsigned_abs()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_fades_backwards_and_stops_at_a_deviation() {
        let turn = |score, other: Option<&str>| Turn("a1".into(), score, other.map(String::from));
        let turns = [turn(0, Some("b1")), turn(0, None), turn(0, None), turn(WON, None)];
        assert_eq!(Horizon { lambda: 0.5 }.points(&turns), [0.5, 0.625, 0.25, 1.0]);
    }
}
