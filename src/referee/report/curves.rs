//! How the figures developed as the rounds went by.

use std::collections::BTreeMap;

use super::chart::{Chart, Point, Series};
use crate::referee::results::{Counted, Summary, Tally};
use crate::referee::stats::{Meeting, Sample, Sprt, Wdl, elos};

const POINTS: usize = 120;
/// Each point of a tournament's curve is a fit of all the ratings, so it gets fewer.
const RATING_POINTS: usize = 30;
/// A fit grows with the cube of the engines, so a larger field than this gets fewer still.
const LARGE_FIELD: usize = 150;
const MOST_SERIES: usize = 8;

/// `history` is in the order of the rounds.
pub fn charts(
    tally: &Tally,
    history: &[Counted],
    summary: &Summary,
    sprt: Option<Sprt>,
) -> Vec<Chart> {
    let ([pairing], 2) = (&summary.pairings[..], tally.active()) else {
        return vec![ratings(tally, history, summary)];
    };
    let has_pairs = !tally.ignores_pairs && pairing.pairs != [0; 5];
    let samples = samples(history, tally.engines.find(&pairing.name), has_pairs);
    let series = |point: &dyn Fn(usize, Sample) -> Option<Point>| {
        let points = samples.iter().filter_map(|&(games, sample)| point(games, sample)).collect();
        vec![Series { name: pairing.name.clone(), points }]
    };
    let elo = series(&|games, sample| {
        let figures = sample.figures();
        Some(Point { games, value: figures.elo?, error: figures.elo_error })
    });
    let title = format!("Elo of {} against {}, with its 95% band", pairing.name, pairing.opponent);
    let mut charts = vec![Chart { title, series: elo, marks: vec![0.0] }];
    if let Some((sprt, state)) = sprt.zip(pairing.sprt) {
        let llr = |games, sample| Some(Point { games, value: sprt.judge(sample).llr, error: None });
        let title = format!("LLR, for {sprt}");
        charts.push(Chart { title, series: series(&llr), marks: state.bounds.to_vec() });
    }
    charts
}

/// The history in about `count` parts, each with the number of games up to its end.
fn stages(history: &[Counted], count: usize) -> impl Iterator<Item = (usize, &[Counted])> {
    let length = history.len().div_ceil(count).max(1).next_multiple_of(2);
    history.chunks(length).enumerate().map(move |(index, part)| (index * length + part.len(), part))
}

/// As the `subject` counts them.
fn samples(history: &[Counted], subject: Option<usize>, has_pairs: bool) -> Vec<(usize, Sample)> {
    let (mut pairs, mut games) = ([0; 5], Wdl::default());
    let sample = |(count, part): (usize, &[Counted])| {
        for &Counted { pairing, half_points, pair, .. } in part {
            let own =
                |scored, most| if subject == Some(pairing[0]) { scored } else { most - scored };
            *games.count_of(own(half_points, 2)) += 1;
            pair.inspect(|&half_points| pairs[own(half_points, 4)] += 1);
        }
        (count, if has_pairs { Sample::Pairs(pairs) } else { Sample::Games(games) })
    };
    stages(history, POINTS).map(sample).collect()
}

fn ratings(tally: &Tally, history: &[Counted], summary: &Summary) -> Chart {
    let leaders = summary.overall().filter(|row| row.games > 0).take(MOST_SERIES);
    let mut series: Vec<Series> =
        leaders.map(|row| Series { name: row.name.clone(), points: Vec::new() }).collect();
    let engines = tally.engines.len();
    let count = (RATING_POINTS / engines.div_ceil(LARGE_FIELD).max(1).pow(2)).max(2);
    let mut meetings: BTreeMap<[usize; 2], Meeting> = BTreeMap::new();
    for (games, part) in stages(history, count) {
        for &Counted { pairing: players, half_points, .. } in part {
            let meeting =
                meetings.entry(players).or_insert(Meeting { players, ..Meeting::default() });
            *meeting.singles.count_of(half_points) += 1;
        }
        let elos = elos(engines, &meetings.values().copied().collect::<Vec<_>>());
        for Series { name, points } in &mut series {
            let elo = tally.engines.find(name).and_then(|engine| elos[engine]);
            points.extend(elo.map(|value| Point { games, value, error: None }));
        }
    }
    let title = format!("Elo of {}", summary.engine.as_deref().unwrap_or("the leaders"));
    Chart { title, series, marks: vec![0.0] }
}
