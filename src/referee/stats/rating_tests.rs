use super::ratings::Rating;
use super::*;
use crate::base::Random;

fn singles(players: [usize; 2], wins: u64, draws: u64, losses: u64) -> Meeting {
    Meeting { players, singles: Wdl { wins, draws, losses }, ..Meeting::default() }
}

fn rate_all(players: usize, meetings: &[Meeting]) -> Vec<Rating> {
    rate(players, meetings).into_iter().map(Option::unwrap).collect()
}

fn chain(players: usize) -> Vec<[usize; 2]> {
    (1..players).map(|next| [next - 1, next]).collect()
}

fn gauntlet(players: usize) -> Vec<[usize; 2]> {
    (1..players).map(|other| [0, other]).collect()
}

fn round_robin(players: usize) -> Vec<[usize; 2]> {
    (1..players).flat_map(|second| (0..second).map(move |first| [first, second])).collect()
}

#[test]
fn two_ratings_differ_by_the_elo_of_their_match() {
    let pairs = [34, 54, 63, 64, 75];
    let games = singles([0, 2], 136, 111, 96);
    for (meeting, sample) in [
        (games, Sample::Games(games.singles)),
        (Meeting { players: [0, 2], pairs, ..Meeting::default() }, Sample::Pairs(pairs)),
    ] {
        let [Some(first), None, Some(second)] = rate(3, &[meeting])[..] else { panic!() };
        let figures = sample.figures();
        assert!((first.elo - second.elo - figures.elo.unwrap()).abs() < 0.1);
        assert!((first.error + second.error - figures.elo_error.unwrap()).abs() < 0.2);
    }
}

#[test]
fn perfect_scores_get_finite_ratings_in_order() {
    for pairings in [round_robin(3), chain(40)] {
        let meetings: Vec<Meeting> = pairings.iter().map(|&p| singles(p, 50, 0, 0)).collect();
        let ratings = rate_all(pairings.last().unwrap()[1] + 1, &meetings);
        assert!(ratings.windows(2).all(|two| two[0].elo > two[1].elo + 400.0), "{ratings:?}");
        assert!(ratings.iter().all(|rating| rating.error.is_finite() && rating.error > 100.0));
    }
}

#[test]
fn equal_points_in_a_round_robin_are_equal_ratings_in_any_order() {
    let mut random = Random::new(3);
    for _ in 0..30 {
        let (mut meetings, mut points) = (Vec::new(), [0; 9]);
        for players in round_robin(points.len()) {
            let mut meeting = Meeting { players, ..Meeting::default() };
            let half_points = random.below(5);
            meeting.pairs[half_points] = 1;
            points[players[0]] += half_points;
            points[players[1]] += 4 - half_points;
            meetings.push(meeting);
        }
        random.shuffle(&mut meetings);
        let ratings = rate_all(points.len(), &meetings);
        for [a, b] in round_robin(points.len()) {
            assert_eq!(ratings[a].elo.total_cmp(&ratings[b].elo), points[a].cmp(&points[b]));
        }
    }
}

#[test]
fn groups_that_never_met_are_rated_apart() {
    let ratings = rate_all(4, &[singles([0, 2], 3, 0, 1), singles([1, 3], 0, 5, 5)]);
    assert_eq!(ratings.iter().map(|rating| rating.group).collect::<Vec<_>>(), [0, 1, 0, 1]);
    assert_eq!(ratings[0], rate_all(2, &[singles([0, 1], 3, 0, 1)])[0]);
    assert_eq!(ratings[1].elo, -ratings[3].elo);
}

/// How simulated games come out.
#[derive(Clone, Copy, Debug)]
struct World {
    /// Each player is this much stronger than the one before.
    elo_step: f64,
    /// Of the games that could be drawn at their expected score.
    draw_share: f64,
    /// How far an opening tilts its two games, as a share of what the expected score allows.
    lopsidedness: f64,
}

impl World {
    fn meet(self, players: [usize; 2], pairs: u64, random: &mut Random) -> Meeting {
        let expected = expected_score(self.elo_step * (players[0] as f64 - players[1] as f64));
        let tilt = self.lopsidedness * expected.min(1.0 - expected);
        let mut half_points = |expected: f64| {
            let half_draws = self.draw_share * expected.min(1.0 - expected);
            let luck = random.next_u64() as f64 / u64::MAX as f64;
            usize::from(luck < expected - half_draws) + usize::from(luck < expected + half_draws)
        };
        let mut meeting = Meeting { players, ..Meeting::default() };
        for _ in 0..pairs {
            meeting.pairs[half_points(expected + tilt) + half_points(expected - tilt)] += 1;
        }
        meeting
    }

    /// The share of the intervals that hold the true rating.
    fn coverage(self, players: usize, pairings: &[[usize; 2]], pairs: u64, runs: usize) -> f64 {
        let mut random = Random::new(11);
        let truth = |player: usize| self.elo_step * (player as f64 - (players - 1) as f64 / 2.0);
        let hits = |_| {
            let meetings = pairings.iter().map(|&pairing| self.meet(pairing, pairs, &mut random));
            let ratings = rate_all(players, &meetings.collect::<Vec<_>>());
            (0..players).filter(|&p| (ratings[p].elo - truth(p)).abs() <= ratings[p].error).count()
        };
        (0..runs).map(hits).sum::<usize>() as f64 / (runs * players) as f64
    }
}

#[test]
fn the_intervals_cover_the_truth_95_times_in_100() {
    let mut coverages = Vec::new();
    for world in [
        World { elo_step: 0.0, draw_share: 0.0, lopsidedness: 0.0 },
        World { elo_step: 25.0, draw_share: 0.5, lopsidedness: 0.0 },
        World { elo_step: 25.0, draw_share: 0.2, lopsidedness: 0.7 },
    ] {
        // A chain's intervals hit and miss together, so it takes more runs to measure.
        for (shape, pairings, pairs, runs) in [
            ("chain", chain(12), 20, 600),
            ("gauntlet", gauntlet(12), 20, 200),
            ("round robin", round_robin(12), 2, 200),
        ] {
            coverages.push(world.coverage(12, &pairings, pairs, runs));
            println!("{shape}, {world:?}: {:.3}", coverages[coverages.len() - 1]);
        }
    }
    assert!(coverages.iter().all(|share| (0.93..=0.97).contains(share)), "{coverages:?}");
}
