//! The classic players, on every registered game.

use std::collections::HashSet;
use std::time::Duration;

use super::*;
use crate::base::{Move, Outcome, Random, Score};
use crate::classic::{
    Algorithm, Choice, DEFAULT, Level, Ordering, Player, Scratch, Settings, UnfitEvaluation,
};
use crate::rules::Game;
use crate::search::{Conclusion, Control, Limits, Request};

const ORDERINGS: [Ordering; 3] = [Ordering::None, Ordering::Best, Ordering::Worst];
const ALGORITHMS: [Algorithm; 4] =
    [Algorithm::Minimax, Algorithm::AlphaBeta, Algorithm::Negamax, Algorithm::Mcts];

fn classic_player<'a>(
    kind: &'a GameKind,
    settings: &Settings,
) -> Result<Option<Player<'a>>, UnfitEvaluation> {
    Player::new(playable(kind).repertoire(), settings)
}

/// A position to search.
struct Case {
    kind: GameKind,
    game: Game,
}

impl Case {
    fn new(kind: GameKind, game: Game) -> Case {
        Case { kind, game }
    }

    fn after(name: &str, moves: &str) -> Case {
        let kind: GameKind = name.parse().unwrap();
        let mut game = kind.new_game();
        game.play_all(moves.split_whitespace()).unwrap();
        Case::new(kind, game)
    }

    /// An unfinished position up to 12 random plies from the start.
    fn random(kind: &GameKind, seed: u64) -> Case {
        let (mut game, mut random) = (kind.new_game(), Random::new(seed));
        for _ in 0..random.below(13) {
            let mut next = game.clone();
            next.play(*random.choose(&game.legal_moves()).unwrap()).unwrap();
            if next.ending().is_none() {
                game = next;
            }
        }
        Case::new(kind.clone(), game)
    }

    fn answer(&self, settings: Settings, request: &Request) -> Conclusion {
        let player = classic_player(&self.kind, &settings).unwrap().unwrap();
        let mut reported = Vec::new();
        let conclusion = player
            .search(request, &mut Scratch::new(1), &mut |line, _| reported.push(line.clone()));
        assert!(reported.ends_with(&conclusion.lines));
        for line in &reported {
            let mut game = self.game.clone();
            line.moves.iter().for_each(|&mv| game.play(mv).unwrap());
            super::conformance::assert_is_whole(&self.game, line);
        }
        conclusion
    }

    fn search(&self, settings: Settings, limits: Limits) -> Conclusion {
        self.answer(settings, &Request::new(&self.game, &limits, &Control::now()))
    }

    fn score(&self, settings: Settings, plies: u64) -> Score {
        self.search(settings, depth(plies)).lines[0].score
    }

    fn choice(&self, settings: Settings, limits: Limits) -> String {
        self.search(settings, limits).best_move().unwrap().to_string()
    }
}

fn using(algorithm: Algorithm) -> Settings {
    Settings { algorithm: Some(algorithm), ..Settings::default() }
}

fn at(level: Level) -> Settings {
    Settings { level, ..Settings::default() }
}

fn every_player() -> impl Iterator<Item = Settings> {
    ALGORITHMS.map(using).into_iter().chain([Level::Easy, Level::Medium, Level::Hard].map(at))
}

fn depth(plies: u64) -> Limits {
    Limits { depth: Some(plies), ..Limits::default() }
}

fn nodes(count: u64) -> Limits {
    Limits { nodes: Some(count), ..Limits::default() }
}

/// Whether the game ends as `outcome` within `plies`, against any defence.
fn is_forced(game: &Game, outcome: Outcome, plies: u32) -> bool {
    if game.ending().is_some() || plies == 0 {
        return game.ending().is_some_and(|ending| ending.outcome == outcome);
    }
    let holds = |mv| {
        let mut next = game.clone();
        next.play(mv).unwrap();
        is_forced(&next, outcome, plies - 1)
    };
    let mut moves = game.legal_moves().into_iter();
    if outcome == Outcome::Win(game.side_to_move()) { moves.any(holds) } else { moves.all(holds) }
}

#[test]
fn minimax_visits_the_published_node_counts() {
    let case = Case::after("neutreeko", "b1c1");
    for ordering in ORDERINGS {
        let settings = Settings { ordering, ..using(Algorithm::Minimax) };
        let visited = [1, 3, 5].map(|plies| case.search(settings, depth(plies)).progress.nodes);
        assert_eq!(visited, [14, 2605, 422_795]);
    }
}

#[test]
fn pruning_and_ordering_never_change_the_score() {
    for (kind, seed) in samples().flat_map(|kind| (0..6).map(move |s| (kind.clone(), s))) {
        let case = Case::random(&kind, seed);
        let plies = match case.game.legal_moves().len() {
            0..=10 => 4,
            11..=20 => 3,
            21..=100 => 2,
            _ => 1,
        };
        for name in evaluation_names(playable(&kind).repertoire()) {
            let (evaluation, noise) = ((name != DEFAULT).then_some(name), seed as u8 % 2 * 50);
            let minimax = Settings { evaluation, noise, ..using(Algorithm::Minimax) };
            let expected = case.score(minimax, plies);
            for ordering in ORDERINGS {
                let pruned =
                    Settings { algorithm: Some(Algorithm::AlphaBeta), ordering, ..minimax };
                assert_eq!(case.score(pruned, plies), expected, "{} {pruned:?}", case.game.setup());
            }
        }
    }
}

#[test]
fn the_table_saves_nodes_and_keeps_the_score() {
    let kind = "mnk:4,4,4".parse().unwrap();
    let [mut plain, mut with_table] = [0; 2];
    for seed in 0..12 {
        let case = Case::random(&kind, seed);
        let [expected, found] = [Algorithm::AlphaBeta, Algorithm::Negamax]
            .map(|algorithm| case.search(using(algorithm), depth(6)));
        assert_eq!(found.lines[0].score, expected.lines[0].score, "{}", case.game.setup());
        plain += expected.progress.nodes;
        with_table += found.progress.nodes;
    }
    assert!(with_table < plain, "{with_table} against {plain}");
}

#[test]
fn best_first_visits_under_half_the_nodes_of_worst_first() {
    for (name, moves, plies) in
        [("neutreeko", "b1c1", 5), ("neutron", "b1b4", 3), ("mnk:6,6,4", "c3", 3)]
    {
        let case = Case::after(name, moves);
        let [best, worst] = [Ordering::Best, Ordering::Worst].map(|ordering| {
            let settings = Settings { ordering, ..using(Algorithm::AlphaBeta) };
            case.search(settings, depth(plies)).progress.nodes
        });
        assert!(2 * best < worst, "{name}: {best} against {worst}");
    }
}

#[test]
fn every_reported_mate_is_true() {
    let mut mates = 0;
    for name in ["neutreeko", "neutron", "mnk:4,4,3", "mnk:2,7,3"] {
        for seed in 0..12 {
            let case = Case::random(&name.parse().unwrap(), seed);
            for settings in every_player() {
                let limits = Limits { depth: Some(4), ..nodes(40 << (seed % 6)) };
                if let Score::Mate(plies) = case.search(settings, limits).lines[0].score {
                    let mover = case.game.side_to_move();
                    let outcome = Outcome::Win(if plies > 0 { mover } else { !mover });
                    assert!(is_forced(&case.game, outcome, plies.unsigned_abs()), "{settings:?}");
                    mates += 1;
                }
            }
        }
    }
    assert!(mates > 50);
}

#[test]
fn a_search_of_near_cells_claims_only_an_immediate_win() {
    let open_three = Case::after("mnk:9,9,5", "d5 a1 e5 a2 f5 i9");
    assert_eq!(open_three.score(using(Algorithm::AlphaBeta), 3), Score::Mate(3));
    assert!(matches!(open_three.score(at(Level::Hard), 3), Score::Cp(1_000_000_000..)));
    let four = Case::after("mnk:9,9,5", "d5 a1 e5 a2 f5 i9 g5 i8");
    assert_eq!(four.score(at(Level::Easy), 3), Score::Mate(1));
}

#[test]
fn a_quicker_win_is_preferred_and_a_full_search_proves_a_draw() {
    for algorithm in [Algorithm::Minimax, Algorithm::AlphaBeta, Algorithm::Negamax] {
        assert_eq!(
            Case::after("tictactoe", "c3 b1 b3 a2").score(using(algorithm), 5),
            Score::Mate(1)
        );
        let drawn = Case::after("tictactoe", "b2 a1").search(using(algorithm), Limits::default());
        assert_eq!(drawn.lines[0].score, Score::ProvenDraw);
    }
}

#[test]
fn only_the_third_repetition_is_a_draw() {
    // Each time, c5a5 returns to the position after the second ply.
    let visited = |moves: &str, plies| {
        let limits = Limits { search_moves: vec!["c5a5".parse().unwrap()], ..depth(plies) };
        Case::after("neutreeko", moves).search(using(Algorithm::Minimax), limits).progress.nodes
    };
    let (never, once) = ("b1c1 b5c5 c1a1", "b1a1 b5a5 a1c1 a5c5 c1a1");
    assert_eq!(visited(once, 5), visited(never, 5));
    assert!(visited(once, 6) < visited(never, 6));
    assert_eq!(visited(&format!("{once} c5a5 a1c1 a5c5 c1a1"), 6), 1);
}

#[test]
fn negamax_blocks_a_win_without_searching() {
    let blind = Settings { evaluation: Some("terminal"), ..using(Algorithm::Negamax) };
    let four = Case::after("mnk:70,70,5", "d5 c5 e5 a2 f5 i9 g5");
    assert_eq!(four.choice(blind, nodes(1)), "h5");
    let mut sliding = Case::after("neutreeko", "");
    sliding.game = sliding.game.with_fen("oo2x/5/5/x4/2o1x x").unwrap();
    let mv = sliding.search(blind, depth(1)).best_move().unwrap();
    sliding.game.play(mv).unwrap();
    assert!(!is_forced(&sliding.game, Outcome::Win(sliding.game.side_to_move()), 1));
}

#[test]
fn every_player_keeps_to_the_limits_and_the_search_moves() {
    for kind in samples().chain(["mnk:128,128,32".parse().unwrap()]) {
        let case = Case::random(&kind, 3);
        let last = *case.game.legal_moves().last().unwrap();
        for settings in every_player() {
            assert!(case.search(settings, nodes(5)).progress.nodes <= 5);
            assert_eq!(case.search(settings, depth(0)).progress.nodes, 0);
            let only_last = Limits { search_moves: vec![last], ..nodes(5) };
            assert_eq!(case.search(settings, only_last).best_move(), Some(last));
            let (control, limits) = (Control::now(), Limits::default());
            control.stop();
            let stopped = Request::new(&case.game, &limits, &control);
            assert_eq!(case.answer(settings, &stopped).lines.len(), 1);
        }
    }
}

#[test]
fn several_lines_each_get_their_own_moves_score() {
    let (case, limits) = (Case::after("neutreeko", "b1c1"), depth(3));
    let control = Control::now();
    let request = Request { multi_pv: 4, ..Request::new(&case.game, &limits, &control) };
    let lines = case.answer(using(Algorithm::AlphaBeta), &request).lines;
    assert_eq!(lines.len(), 4);
    for line in lines {
        let alone = Limits { search_moves: vec![line.moves[0]], ..depth(3) };
        assert_eq!(case.search(using(Algorithm::Minimax), alone).lines[0].score, line.score);
    }
}

#[test]
fn mcts_finds_the_only_defence_and_outlasts_a_full_table() {
    let threat = Case::after("tictactoe", "a1 b2 a2");
    assert_eq!(threat.choice(using(Algorithm::Mcts), nodes(2000)), "a3");
    let progress =
        Case::after("mnk:20,20,2", "").search(using(Algorithm::Mcts), nodes(9000)).progress;
    assert_eq!(progress.nodes, 9000);
    assert!((990..=1000).contains(&progress.hashfull));
}

#[test]
fn chances_repeat_unless_the_search_is_timed_and_unseeded() {
    let case = Case::after("neutreeko", "");
    let timed = || Limits { movetime: Some(Duration::from_secs(600)), ..Limits::default() };
    let variety = |seed: fn(u64) -> u64, limits: &dyn Fn() -> Limits| {
        let choice = |run| case.choice(Settings { seed: seed(run), ..at(Level::Easy) }, limits());
        (0..40).map(choice).collect::<HashSet<_>>().len()
    };
    assert!(variety(|_| 0, &timed) > 1);
    assert!(variety(|run| run + 1, &timed) > 1);
    assert_eq!(variety(|_| 7, &timed), 1);
    assert_eq!(variety(|_| 0, &|| depth(1)), 1);
    assert_eq!(variety(|_| 0, &|| nodes(100)), 1);
}

#[test]
fn noise_adds_between_nothing_and_its_value() {
    let case = Case::after("neutreeko", "");
    let noisy = Settings { evaluation: Some("terminal"), noise: 3, ..using(Algorithm::Minimax) };
    let only = |mv: Move| Limits { search_moves: vec![mv], ..depth(1) };
    let score = |seed| {
        let limits = only(case.game.legal_moves()[0]);
        format!("{:?}", case.search(Settings { seed, ..noisy }, limits).lines[0].score)
    };
    let expected = (0..=3).map(|cp| format!("{:?}", Score::Cp(cp))).collect::<HashSet<_>>();
    assert_eq!((1..60).map(score).collect::<HashSet<_>>(), expected);
}

#[test]
fn a_level_fills_in_only_what_is_left_at_default() {
    let case = Case::after("neutreeko", "b1c1");
    let search = |settings| case.search(settings, depth(9));
    let by_minimax = |level| Settings { level, ..using(Algorithm::Minimax) };
    assert_eq!(search(at(Level::Hard)).lines[0].depth, 6);
    assert_eq!(search(by_minimax(Level::Hard)).progress.nodes, 422_795);
    assert_eq!(search(by_minimax(Level::Medium)).progress.nodes, 2605);
    assert_eq!(search(at(Level::Easy)).lines[0].score, Score::Cp(0));
    let with_lines = Settings { evaluation: Some("lines"), ..at(Level::Easy) };
    assert_eq!(
        search(with_lines).lines[0].score,
        case.score(Settings { level: Level::Hard, ..with_lines }, 1)
    );
    assert!(classic_player(&case.kind, &Settings::default()).unwrap().is_none());
    assert_eq!(Level::named("HARD").map(Level::name), Some("hard"));
}

#[test]
fn an_evaluation_of_another_game_is_refused_with_those_that_fit() {
    let settings = Settings { evaluation: Some("gaps"), ..Settings::default() };
    let error = classic_player(&"gomoku".parse().unwrap(), &settings).err().unwrap();
    assert!(error.to_string().ends_with("auto, terminal, series, windows"), "{error}");
    assert_eq!(all_evaluations().len(), 8);
}
