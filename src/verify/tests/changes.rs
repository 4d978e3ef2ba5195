//! Seeded changes to true certificates. Whatever is still accepted must still be true.

use super::{Claim, checked};
use crate::base::{Move, Outcome, Piece, Random, Score, Side};
use crate::games::{Solo, playable};
use crate::rules::{Game, Setup};
use crate::search::{Budget, Control, Limits, Table};
use crate::solve::{Effort, Inquiry, Partial, ProofTable, Shelf};

macro_rules! stored {
    ($($name:literal),*) => { [$(include_str!(concat!("../../../tests/data/proofs/", $name, ".proof"))),*] };
}

/// These are in format 1, and every later release must accept them.
const STORED: [&str; 8] = stored!(
    "tictactoe",
    "mnk-draw",
    "mnk-win",
    "mnk-loss",
    "mnk-wide",
    "neutreeko-win",
    "neutron",
    "standard"
);

/// By the search for a mate, which is complete.
fn wins_within(game: &Game, side: Side, plies: u32) -> bool {
    let after = |mv: Move| {
        let mut next = game.clone();
        next.play(mv).is_ok() && wins_within(&next, side, plies - 1)
    };
    match game.ending() {
        Some(ending) => ending.outcome == Outcome::Win(side),
        None if plies == 0 => false,
        None if game.side_to_move() == side => {
            let solo = Solo::new(playable(game.kind()), None, Table::new(1).unwrap()).unwrap();
            let found =
                solo.search(game, &Limits { mate: Some(plies.into()), ..Limits::default() });
            matches!(found.lines[0].score, Score::Mate(1..))
        }
        None => game.legal_moves().into_iter().all(after),
    }
}

fn is_true(Claim { game, outcome, plies }: &Claim) -> bool {
    let (control, proofs, shelf) = (Control::now(), &ProofTable::new(1 << 20), &Shelf::new());
    let (effort, partial) = (Effort::new(Budget::unlimited(&control)), Partial::default());
    let mut inquiry =
        Inquiry { game, tables: true, proofs, shelf, room: usize::MAX, effort, partial };
    let solver = playable(game.kind()).solver().filter(|_| game.ending().is_none());
    let score = solver.and_then(|solver| solver.solve(&mut inquiry)).map(|found| found.score);
    match (*outcome, score) {
        (Outcome::Draw, _) => score == Some(Score::ProvenDraw),
        (Outcome::Win(side), Some(Score::Mate(shortest))) => {
            (shortest > 0) == (side == game.side_to_move())
                && Some(shortest.unsigned_abs()) <= *plies
        }
        (Outcome::Win(side), _) => wins_within(game, side, plies.unwrap_or(0)),
    }
}

/// Changes the side to move, the value, the plies or a stone.
fn change_claim(lines: &mut [String], game: &Game, random: &mut Random) {
    let mut setup: Setup = game.setup().clone();
    let size = setup.size();
    let [a, b] = [(); 2].map(|()| size.square(random.below(size.cells())));
    match random.below(8) {
        0 => setup.side_to_move = !setup.side_to_move,
        1 => lines[3] = format!("value {}", random.choose(&["draw", "win 9", "loss 8"]).unwrap()),
        2 => {
            if let Some((value, plies)) =
                lines[3].rsplit_once(' ').filter(|_| lines[3] != "value draw")
            {
                lines[3] = format!("{value} {}", random.below(plies.parse().unwrap()));
            }
        }
        3 | 4 => {
            let (first, second) = (setup.at(a), setup.at(b));
            setup.set(a, second);
            setup.set(b, first);
        }
        _ => setup.set(a, *random.choose(&[None, Some(Piece::X), Some(Piece::O)]).unwrap()),
    }
    lines[2] = format!("position {setup}");
}

/// Drops, repeats or swaps lines, breaks a pairing or a line of threats, or changes a zone.
fn change_step(lines: &mut Vec<String>, game: &Game, random: &mut Random) {
    let [place, other] = [(); 2].map(|()| 4 + random.below(lines.len() - 5));
    let mut words: Vec<String> = lines[place].split(' ').map(str::to_owned).collect();
    let (size, word) = (game.setup().size(), random.below(words.len()).max(1).min(words.len() - 1));
    match (random.below(6), words[0].as_str()) {
        (0, _) => return drop(lines.remove(place)),
        (1, _) => return lines.insert(place, lines[other].clone()),
        (2, _) => return lines.swap(place, other),
        (_, "zone" | "outside") => {
            let zone = u128::from_str_radix(&words[1], 16).unwrap_or(0);
            words[1] = format!("{:x}", zone ^ 1 << random.below(size.cells()));
        }
        (3, _) => words.truncate(words.len().saturating_sub(2).max(1)),
        (4, _) => words.push(random.below(8).to_string()),
        _ => words[word] = size.square(random.below(size.cells())).to_string(),
    }
    lines[place] = words.join(" ");
}

#[test]
fn no_change_gets_a_false_claim_accepted() {
    let (mut refused, mut new_claims) = (0, 0);
    for (text, stream) in STORED.into_iter().zip(0..) {
        let (original, mut random) = (checked(text).unwrap(), Random::new(16).fork(stream));
        assert!(is_true(&original), "{text}");
        for round in 0..1000 / STORED.len() {
            let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
            if round % 4 != 0 {
                change_claim(&mut lines, &original.game, &mut random);
            }
            if round % 4 < 2 {
                change_step(&mut lines, &original.game, &mut random);
            }
            match checked(&lines.join("\n")) {
                Ok(_) if text.lines().take(4).eq(&lines[..4]) => {}
                Ok(claim) => {
                    assert!(is_true(&claim), "{}", lines.join("\n"));
                    new_claims += 1;
                }
                Err(_) => refused += 1,
            }
        }
    }
    println!("{refused} refused, {new_claims} other claims accepted");
    assert!(refused > 500 && new_claims > 20);
}

#[test]
fn a_certificate_that_is_cut_short_anywhere_is_refused() {
    for text in [STORED[0], STORED[6]] {
        let ends = (0..text.trim_end().len()).rev().step_by(text.len() / 100 + 1);
        ends.for_each(|end| assert!(checked(&text[..end]).is_err(), "{end}"));
    }
}
