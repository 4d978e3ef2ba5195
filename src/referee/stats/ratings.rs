//! Ratings for many players: the Bradley-Terry model, with a draw as half a win.

use nalgebra::{Cholesky, DMatrix, DVector, Dyn};

use super::{ELO_SCALE, Wdl, Z_95, expected_score};

/// Each player is given this much of a drawn game, shared among its opponents. It keeps a perfect
/// score finite. A draw against the mean would do so too, but it bends a long chain of versions.
const VIRTUAL_GAMES: f64 = 0.5;
/// The most that one step of the fit may change the log-odds of a pairing.
const LONGEST_STEP: f64 = 2.0;
/// The variance of the points of one level game that cannot be drawn.
const GAME_VARIANCE: f64 = 0.25;
/// A pairing's own scatter counts as much as the whole group's once it has this many level games.
const GAMES_TO_TRUST: f64 = 20.0;

/// All the games between two players, as the first counts them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Meeting {
    pub players: [usize; 2],
    /// The pairs of games that scored 0, 0.5, 1, 1.5 and 2 points.
    pub pairs: [u64; 5],
    /// The games that are in no pair.
    pub singles: Wdl,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    /// Players are in one group if a chain of games links them. Each group's mean is 0.
    pub group: usize,
    pub elo: f64,
    /// Half the width of the 95% interval.
    pub error: f64,
}

/// A rating for each of `players`. One who played no game has none.
pub fn rate(players: usize, meetings: &[Meeting]) -> Vec<Option<Rating>> {
    let mut ratings = vec![None; players];
    for (number, group) in groups(players, meetings).iter().enumerate() {
        let strengths = group.fit();
        let deviations = group.deviations(&strengths);
        for (place, &player) in group.members.iter().enumerate() {
            let (elo, error) = (in_elo(strengths[place]), in_elo(Z_95 * deviations[place]));
            ratings[player] = Some(Rating { group: number, elo, error });
        }
    }
    ratings
}

/// The same without the intervals, which cost more than the fit.
pub fn elos(players: usize, meetings: &[Meeting]) -> Vec<Option<f64>> {
    let mut elos = vec![None; players];
    for group in groups(players, meetings) {
        for (&player, &strength) in group.members.iter().zip(&group.fit()) {
            elos[player] = Some(in_elo(strength));
        }
    }
    elos
}

/// Rounded, so that equal records are not parted by the order of the arithmetic.
fn in_elo(log_odds: f64) -> f64 {
    (log_odds * ELO_SCALE * 1e6).round() / 1e6 + 0.0
}

#[derive(Default)]
struct Group {
    members: Vec<usize>,
    links: Vec<Link>,
}

/// A meeting within a group.
struct Link {
    /// Places among the group's members.
    ends: [usize; 2],
    meeting: Meeting,
    /// These two include the virtual games.
    games: f64,
    points: f64,
}

fn groups(players: usize, meetings: &[Meeting]) -> Vec<Group> {
    let mut opponents = vec![Vec::new(); players];
    for &Meeting { players: [first, second], .. } in meetings {
        opponents[first].push(second);
        opponents[second].push(first);
    }
    let mut groups: Vec<Group> = Vec::new();
    let mut seats: Vec<Option<(usize, usize)>> = vec![None; players];
    for founder in 0..players {
        let (mut members, mut waiting) = (Vec::new(), vec![founder]);
        while let Some(player) = waiting.pop() {
            if seats[player].is_none() && !opponents[player].is_empty() {
                seats[player] = Some((groups.len(), members.len()));
                members.push(player);
                waiting.extend(&opponents[player]);
            }
        }
        if !members.is_empty() {
            groups.push(Group { members, ..Group::default() });
        }
    }
    for &meeting in meetings {
        let [(group, first), (_, second)] = meeting.players.map(|p| seats[p].expect("it played"));
        let shares = meeting.players.map(|player| VIRTUAL_GAMES / opponents[player].len() as f64);
        let drawn = shares[0].midpoint(shares[1]);
        let games = drawn + meeting.sum(|games, _| games);
        let points = drawn / 2.0 + meeting.sum(|_, points| points);
        // A record may name one engine for both sides, which says nothing of its strength.
        if first != second {
            groups[group].links.push(Link { ends: [first, second], meeting, games, points });
        }
    }
    groups
}

impl Meeting {
    /// Adds up a function of the games and the points of each independent trial.
    fn sum(&self, value: impl Fn(f64, f64) -> f64) -> f64 {
        let Wdl { wins, draws, losses } = self.singles;
        let kinds = [(1.0, &[losses, draws, wins][..]), (2.0, &self.pairs[..])];
        let totals = kinds.iter().flat_map(|&(games, counts)| {
            (0..).zip(counts).map(move |(halves, &count)| (games, f64::from(halves) / 2.0, count))
        });
        totals.map(|(games, points, count)| count as f64 * value(games, points)).sum()
    }
}

impl Link {
    /// How far the first end's value lies above the second's.
    fn gap(&self, values: &[f64]) -> f64 {
        values[self.ends[0]] - values[self.ends[1]]
    }

    fn expected(&self, strengths: &[f64]) -> f64 {
        expected_score(ELO_SCALE * self.gap(strengths))
    }

    /// The variance of the points, were the games independent and never drawn.
    fn information(&self, strengths: &[f64]) -> f64 {
        let expected = self.expected(strengths);
        (self.games * expected * (1.0 - expected)).max(1e-9)
    }
}

impl Group {
    /// The members' log-odds, by Newton's method.
    fn fit(&self) -> Vec<f64> {
        let mut strengths = vec![0.0; self.members.len()];
        for _ in 0..100 {
            let mut surpluses = DVector::zeros(strengths.len());
            for link in &self.links {
                let surplus = link.points - link.games * link.expected(&strengths);
                surpluses[link.ends[0]] += surplus;
                surpluses[link.ends[1]] -= surplus;
            }
            let step = self.information(&strengths).solve(&surpluses);
            let gaps = self.links.iter().map(|link| link.gap(step.as_slice()).abs());
            let longest = gaps.fold(0.0, f64::max);
            let share = (LONGEST_STEP / longest).min(1.0);
            strengths.iter_mut().zip(&step).for_each(|(now, step)| *now += share * step);
            if longest < 1e-7 {
                break;
            }
        }
        strengths
    }

    /// Games fix only differences. A constant in every entry fixes the mean too, and drops out of
    /// every difference taken from the inverse.
    fn information(&self, strengths: &[f64]) -> Cholesky<f64, Dyn> {
        let size = strengths.len();
        let mut matrix = DMatrix::zeros(size, size);
        for link in &self.links {
            let ([a, b], information) = (link.ends, link.information(strengths));
            for (entry, sign) in [((a, a), 1.0), ((b, b), 1.0), ((a, b), -1.0), ((b, a), -1.0)] {
                matrix[entry] += sign * information;
            }
        }
        matrix.add_scalar_mut((1.0 + matrix.trace()) / (size * size) as f64);
        // Rounding could only spoil a pivot beside billions of games.
        Cholesky::new_with_substitute(matrix, f64::EPSILON).expect("the substitute is positive")
    }

    /// From the fit's covariance in its sandwich form, since draws and shared openings make
    /// results scatter less than the model's.
    fn deviations(&self, strengths: &[f64]) -> Vec<f64> {
        let inverse = self.information(strengths).inverse();
        let variances = self.variances_of_points(strengths, &inverse);
        let deviation = |column: &[f64]| {
            let links = self.links.iter().zip(&variances);
            links.map(|(link, variance)| variance * link.gap(column).powi(2)).sum::<f64>().sqrt()
        };
        inverse.as_slice().chunks(strengths.len()).map(deviation).collect()
    }

    /// A few games say little about their own scatter, so each link's leans on the group's.
    fn variances_of_points(&self, strengths: &[f64], inverse: &DMatrix<f64>) -> Vec<f64> {
        let scatter = |link: &Link| {
            let ([a, b], expected) = (link.ends, link.expected(strengths));
            let information = link.information(strengths);
            let seen = link.meeting.sum(|games, points| (points - games * expected).powi(2));
            // The fit has moved towards these very results, and hides this share of their scatter.
            let leverage =
                information * (inverse[(a, a)] + inverse[(b, b)] - 2.0 * inverse[(a, b)]);
            let hidden = leverage / link.meeting.sum(|_, _| 1.0);
            (seen, information * (1.0 - hidden).max(0.0))
        };
        let scatters: Vec<(f64, f64)> = self.links.iter().map(scatter).collect();
        let (seen, modelled): (Vec<f64>, Vec<f64>) = scatters.iter().copied().unzip();
        let total = |values: Vec<f64>| GAME_VARIANCE + values.iter().sum::<f64>();
        let usual = total(seen) / total(modelled);
        let weight = GAMES_TO_TRUST * GAME_VARIANCE;
        let variance = |(link, (seen, modelled)): (&Link, (f64, f64))| {
            link.information(strengths) * (seen + weight * usual) / (modelled + weight)
        };
        self.links.iter().zip(scatters).map(variance).collect()
    }
}
