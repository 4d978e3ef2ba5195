use super::*;
use crate::base::Random;

fn sprt(words: &str) -> Sprt {
    Sprt::parse(words.split(' ')).unwrap()
}

fn wdl(wins: u64, draws: u64, losses: u64) -> Wdl {
    Wdl { wins, draws, losses }
}

/// The table holds the figures of fastchess 1.8.2, with `-` for those that are undefined.
#[test]
fn every_reference_figure_is_matched() {
    for row in include_str!("../../../tests/data/stats.tsv").lines().skip(1) {
        let cells: Vec<&str> = row.split('\t').collect();
        let counts: Vec<u64> = cells[1].split(',').map(|count| count.parse().unwrap()).collect();
        let sample = match counts[..] {
            [wins, draws, losses] => Sample::Games(wdl(wins, draws, losses)),
            _ => Sample::Pairs(counts.try_into().unwrap()),
        };
        let [normalized, logistic] = ["normalized", "logistic"].map(|model| {
            sprt(&format!("elo0={} elo1={} model={model}", cells[2], cells[3])).judge(sample).llr
        });
        assert!(normalized.is_finite() && logistic.is_finite(), "{row}");
        let Figures { elo, elo_error, nelo, los, .. } = sample.figures();
        let found = [elo, elo_error, nelo, los, Some(normalized), Some(logistic)];
        for (found, expected) in found.into_iter().zip(&cells[4..]) {
            if let Ok(expected) = expected.parse::<f64>() {
                assert!((found.unwrap() - expected).abs() < 0.002, "{found:?} in {row}");
            }
        }
    }
}

#[test]
fn lopsided_counts_decide_the_right_way() {
    for model in ["normalized", "logistic"] {
        let judge = |bounds, pairs| {
            sprt(&format!("{bounds} model={model}")).judge(Sample::Pairs(pairs)).verdict
        };
        assert_eq!(judge("elo0=0 elo1=5", [0, 0, 0, 0, 5550]), Verdict::H1);
        assert_eq!(judge("elo0=0 elo1=5", [5550, 0, 0, 0, 0]), Verdict::H0);
        assert_eq!(judge("elo0=0 elo1=5", [0, 0, 50_000, 0, 0]), Verdict::H0);
        assert_eq!(judge("elo0=-1500 elo1=-500", [9000, 0, 0, 0, 0]), Verdict::H0);
        assert_eq!(judge("elo0=0 elo1=5", [0; 5]), Verdict::Continue);
    }
}

#[test]
fn the_llr_is_finite_for_any_counts_and_bounds() {
    let mut random = Random::new(1);
    for _ in 0..2000 {
        let counts = [0, 0, 0, 1, 7, 5000, 1 << 40];
        let pairs = [(); 5].map(|()| *random.choose(&counts).unwrap());
        let elo0 = random.below(5000) as i32 - 2999;
        let model = random.choose(&["normalized", "logistic"]).unwrap();
        let test = sprt(&format!("elo0={elo0} elo1={} model={model}", elo0 + 900));
        assert!(test.judge(Sample::Pairs(pairs)).llr.is_finite(), "{pairs:?} {test}");
    }
}

/// The share of simulated tests that accept H1 when pairs are drawn from `weights`.
fn acceptance_rate(test: Sprt, weights: [usize; 5], runs: u64) -> f64 {
    let kinds: Vec<usize> = (0..5).flat_map(|kind| vec![kind; weights[kind]]).collect();
    let accepts = |&run: &u64| {
        let (mut random, mut pairs) = (Random::new(7).fork(run), [0; 5]);
        loop {
            pairs[*random.choose(&kinds).unwrap()] += 1;
            match test.judge(Sample::Pairs(pairs)).verdict {
                Verdict::Continue => {}
                verdict => return verdict == Verdict::H1,
            }
        }
    };
    (0..runs).filter(accepts).count() as f64 / runs as f64
}

#[test]
fn simulated_error_rates_are_near_alpha_and_beta() {
    let (level, better) = ([10, 20, 40, 20, 10], [6, 15, 39, 25, 15]);
    let truth = Sample::Pairs(better.map(|weight| weight as u64)).figures();
    for (model, elo1) in [("normalized", truth.nelo), ("logistic", truth.elo)] {
        let test = sprt(&format!("elo0=0 elo1={} beta=0.1 model={model}", elo1.unwrap()));
        let alpha = acceptance_rate(test, level, 500);
        let beta = 1.0 - acceptance_rate(test, better, 500);
        println!("{model}: alpha {alpha:.3}, beta {beta:.3}");
        assert!((0.02..0.075).contains(&alpha) && (0.055..0.135).contains(&beta), "{alpha} {beta}");
    }
}
