//! Holds reported mates to the plain rules. The engine only supplies the attacker's moves.

use super::rule_tests::crowded_position;
use crate::base::{Move, Outcome, Random, Score};
use crate::games::conformance::{assert_is_whole, solo};
use crate::games::{GameKind, Solo};
use crate::rules::{Game, Rules};
use crate::search::{Crew, Limits, Line};

/// A mate up to this long meets every legal defence, and a longer one a sample.
const EXHAUSTIVE_PLIES: i32 = 7;
const SAMPLED_DEFENCES: usize = 3;
/// Defences are sampled this many times along one line, after which only the engine's is tried.
const SAMPLED_TURNS: u32 = 3;

struct Checker {
    kind: GameKind,
    solo: Solo,
    /// Whether every legal defence to the mate at hand is tried.
    is_exhaustive: bool,
    random: Random,
    /// The engine's last move that ended a game, which most careless defences also lose to.
    last_blow: Option<Move>,
}

fn after(position: &dyn Rules, mv: Move) -> Box<dyn Rules> {
    position.check(mv).unwrap();
    let mut next = position.boxed_clone();
    next.play(mv);
    next
}

fn is_won_by(position: &dyn Rules, mv: Move) -> bool {
    let win = Outcome::Win(position.setup().side_to_move);
    position.check(mv).is_ok() && after(position, mv).ending().is_some_and(|end| end.outcome == win)
}

impl Checker {
    fn ask(&self, position: &dyn Rules, nodes: u64) -> Line {
        let game = Game::new(position.boxed_clone());
        let limits = Limits { nodes: Some(nodes), ..Limits::default() };
        let line = self.solo.search(&game, &limits).lines.remove(0);
        assert_is_whole(&game, &line);
        line
    }

    /// Asserts that the side to move wins within `plies`.
    fn attack(&mut self, position: &dyn Rules, plies: i32, samplings: u32) {
        assert!(plies >= 1, "out of time in {}", position.setup());
        if self.last_blow.is_some_and(|mv| is_won_by(position, mv)) {
            return;
        }
        let is_in_time = |line: &Line| matches!(line.score, Score::Mate(n) if 0 < n && n <= plies);
        let found = (1..=7).map(|digits| self.ask(position, 10u64.pow(digits))).find(is_in_time);
        let mv =
            found.unwrap_or_else(|| panic!("no mate {plies} in {}", position.setup())).moves[0];
        if is_won_by(position, mv) {
            self.last_blow = Some(mv);
        } else {
            self.defend(&*after(position, mv), plies - 1, samplings);
        }
    }

    /// Asserts that the side to move loses within `plies`.
    fn defend(&mut self, position: &dyn Rules, plies: i32, mut samplings: u32) {
        assert!(position.ending().is_none(), "a draw in {}", position.setup());
        let mut defences = position.legal_moves();
        if !self.is_exhaustive {
            self.random.shuffle(&mut defences);
            defences.truncate(if samplings > 0 { SAMPLED_DEFENCES } else { 0 });
            defences.push(self.ask(position, 2000).moves[0]);
            samplings = samplings.saturating_sub(1);
        }
        for mv in defences {
            let next = after(position, mv);
            assert!(next.ending().is_none(), "{mv} escapes in {}", position.setup());
            self.attack(&*next, plies - 1, samplings);
        }
    }

    /// Plays from a random opening or a crowded board, and checks the first mates reported.
    fn check_a_game(&mut self, most: usize) -> usize {
        self.solo.table.clear();
        let is_crowded = self.random.below(2) == 0;
        let crowded = is_crowded.then(|| crowded_position(&self.kind, &mut self.random));
        let start = crowded.unwrap_or_else(|| self.kind.new_game());
        let (mut position, mut checked) = (start.position().boxed_clone(), 0);
        for ply in 0.. {
            if position.ending().is_some() || checked == most {
                break;
            }
            let nodes = 1000 << self.random.below(4);
            let line = self.ask(&*position, nodes);
            self.is_exhaustive =
                matches!(line.score, Score::Mate(n) if n.abs() <= EXHAUSTIVE_PLIES);
            match line.score {
                Score::Mate(plies) if plies > 0 => self.attack(&*position, plies, SAMPLED_TURNS),
                Score::Mate(plies) => self.defend(&*position, -plies, SAMPLED_TURNS),
                _ => {}
            }
            checked += usize::from(matches!(line.score, Score::Mate(_)));
            let is_random = ply < 4 && !is_crowded || self.random.below(10) == 0;
            let any = *self.random.choose(&position.legal_moves()).unwrap();
            position.play(if is_random { any } else { line.moves[0] });
        }
        checked
    }
}

fn check_mates(games: &[&str], mates_each: usize) {
    for (name, threads) in games.iter().flat_map(|name| [(name, 1), (name, 2)]) {
        let kind = name.parse().unwrap();
        let solo = Solo { crew: Crew::new(threads - 1), ..solo(&kind, 32) };
        let random = Random::new(threads as u64);
        let mut checker = Checker { kind, solo, is_exhaustive: false, random, last_blow: None };
        let mut left = mates_each;
        while left > 0 {
            left -= checker.check_a_game(left.min(8));
        }
        println!("{name} on {threads} threads: {mates_each} mates hold");
    }
}

#[test]
fn reported_mates_are_true() {
    check_mates(&["mnk:5,6,4", "mnk:7,8,5", "mnk:9,9,6"], 6);
}

#[test]
#[ignore = "takes minutes; run it in a release build"]
fn a_thousand_reported_mates_are_true_on_each_number_of_threads() {
    check_mates(&["mnk:7,7,4", "mnk:10,10,5", "mnk:11,11,6"], 334);
}

#[test]
fn reported_mates_are_true_where_a_stone_can_hurt_its_owner() {
    check_mates(&["standard:7,8", "renju:7,8", "caro:7,8", "caro6:7,8"], 3);
}

#[test]
#[ignore = "takes minutes; run it in a release build"]
fn a_thousand_reported_mates_are_true_under_each_rule() {
    check_mates(&["standard:8,9", "renju:8,9", "caro:8,9", "caro6:8,9"], 500);
}
