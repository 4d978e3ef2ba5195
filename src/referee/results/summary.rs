//! The figures of a set of games. Serialised, this is what `report --json` prints.

use serde::Serialize;

use super::accounts::Encounter;
use super::standings::standings;
use super::{Points, Standing, Tally};
use crate::referee::stats::{Figures, Sprt, SprtState, Wdl};

/// How a tally is to be summed up.
#[derive(Clone, Copy, Default)]
pub struct Viewpoint<'a> {
    pub sprt: Option<Sprt>,
    /// None ranks by rating.
    pub points: Option<Points>,
    /// The engine that comes first in its pairings, and that the SPRT tests. Otherwise it is
    /// the one that appeared first.
    pub subject: Option<&'a str>,
}

#[derive(Serialize)]
pub struct Summary {
    /// The one engine whose games these are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub engine: Option<String>,
    pub games: u64,
    /// The games that had the players and the moves of an earlier one.
    pub repeats: u64,
    /// All games, as the first player counts them.
    pub first_player: Wdl,
    /// What the standings are ranked by, unless it is rating.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scoring: Option<Points>,
    /// Overall and then for each board, the best engine first.
    pub standings: Vec<Standing>,
    /// Every two engines that met: the crosstable.
    pub pairings: Vec<Pairing>,
    /// What a reader must know before trusting the figures.
    pub warnings: Vec<String>,
}

/// The games of two engines, as the first counts them.
#[derive(Serialize)]
pub struct Pairing {
    pub name: String,
    pub opponent: String,
    #[serde(flatten)]
    pub score: Wdl,
    /// The pairs of games that scored 0, 0.5, 1, 1.5 and 2 points.
    pub pairs: [u64; 5],
    #[serde(flatten)]
    pub figures: Figures,
    #[serde(flatten)]
    pub sprt: Option<SprtState>,
    pub points: f64,
    pub opponent_points: f64,
    pub repeats: u64,
}

impl Summary {
    pub fn of(tally: &Tally, sprt: Option<Sprt>) -> Summary {
        Summary::new(tally, Viewpoint { sprt, ..Viewpoint::default() })
    }

    pub fn new(tally: &Tally, view: Viewpoint) -> Summary {
        let pairing = |(players, encounter)| Pairing::of(tally, players, encounter, view);
        let mut first_player = Wdl::default();
        tally.accounts.values().for_each(|account| first_player += account.results.as_side[0]);
        Summary {
            engine: None,
            games: tally.games(),
            repeats: tally.repeats(),
            first_player,
            scoring: view.points,
            standings: standings(tally, view.points),
            pairings: tally.pairings().into_iter().map(pairing).collect(),
            warnings: Vec::new(),
        }
    }

    /// Keeps only the subject's part. Its ranks and ratings stay those of the whole field.
    pub fn narrow_to(&mut self, subject: &str) {
        self.standings.retain(|standing| standing.name == subject);
        self.pairings.retain(|pairing| pairing.name == subject);
        self.engine = Some(subject.to_owned());
        self.repeats = self.pairings.iter().map(|pairing| pairing.repeats).sum();
        self.first_player = Wdl::default();
        if let Some(overall) = self.standings.first() {
            self.first_player += overall.as_p1;
            self.first_player += overall.as_p2.reversed();
        }
        self.games = self.first_player.games();
    }

    pub fn overall(&self) -> impl Iterator<Item = &Standing> {
        self.standings.iter().take_while(|standing| standing.game.is_none())
    }
}

impl Pairing {
    pub(super) fn of(
        tally: &Tally,
        players: [usize; 2],
        mut encounter: Encounter,
        view: Viewpoint,
    ) -> Pairing {
        let [mut name, mut opponent] = players.map(|engine| tally.engines[engine].clone());
        if view.subject == Some(&opponent) {
            (name, opponent, encounter) = (opponent, name, encounter.reversed());
        }
        let [points, opponent_points] =
            encounter.results.map(|results| view.points.unwrap_or_default().of(results));
        Pairing {
            name,
            opponent,
            score: encounter.results[0].total(),
            pairs: encounter.pairs,
            figures: encounter.sample(tally.ignores_pairs || encounter.pairs == [0; 5]).figures(),
            sprt: view.sprt.map(|sprt| sprt.judge(encounter.sample(tally.ignores_pairs))),
            points,
            opponent_points,
            repeats: encounter.repeats,
        }
    }
}
