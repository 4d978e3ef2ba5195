//! A game in Portable Game Notation. White is the first player, and moves keep their spelling.

use super::{GameRecord, MoveInfo};
use crate::base::{Outcome, Score, Side};

const LINE_WIDTH: usize = 79;

pub fn result(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win(Side::X) => "1-0",
        Outcome::Win(Side::O) => "0-1",
        Outcome::Draw => "1/2-1/2",
    }
}

/// `date` is in RFC 3339, or empty if it is not known.
pub fn write(game: &GameRecord, date: &str) -> String {
    let date = date.get(..10).map_or("????.??.??".to_owned(), |day| day.replace('-', "."));
    let mut tags = vec![
        ("Event", "Plyline match".to_owned()),
        ("Site", "?".to_owned()),
        ("Date", date),
        ("Round", game.round.to_string()),
        ("White", game.p1.clone()),
        ("Black", game.p2.clone()),
        ("Result", result(game.result).to_owned()),
        ("Variant", game.game.clone()),
        ("GameId", game.id.clone()),
        ("PlyCount", game.moves.len().to_string()),
        ("Termination", game.termination.to_string()),
    ];
    if game.fen != "startpos" {
        tags.extend([("SetUp", "1".to_owned()), ("FEN", game.fen.clone())]);
    }
    let text: String = tags.iter().map(|(name, value)| tag(name, value)).collect();
    text + "\n" + &wrap(move_text(game)) + "\n\n"
}

/// A whole line of a game's heading.
pub fn tag(name: &str, value: &str) -> String {
    let value = value.replace('\\', r"\\").replace('"', "\\\"").replace(char::is_control, " ");
    format!("[{name} \"{value}\"]\n")
}

/// The pieces of the move text. No line breaks inside one.
fn move_text(game: &GameRecord) -> Vec<String> {
    let first_ply = usize::from(game.first_mover() == Side::O);
    let mut pieces = Vec::new();
    for (index, text) in game.moves.iter().enumerate() {
        let ply = first_ply + index;
        let number = match (ply % 2, index) {
            (0, _) => format!("{}. ", ply / 2 + 1),
            (_, 0) => "1... ".to_owned(),
            _ => String::new(),
        };
        // A generic game's move may be any word.
        let is_markup = |c: char| c.is_control() || "{}[]();\"% ".contains(c);
        pieces.push(number + &text.replace(is_markup, "_"));
        match game.info.get(index) {
            _ if index < game.opening_plies => pieces.push(comment("book")),
            Some(Some(info)) => pieces.push(comment(&describe(info))),
            _ => {}
        }
    }
    pieces.extend([comment(&game.reason), result(game.result).to_owned()]);
    pieces
}

/// Such as `+0.12/14 0.097s`, as other runners write it.
pub(super) fn describe(info: &MoveInfo) -> String {
    let score = match info.score {
        Some(Score::Cp(cp)) => format!("{:+.2}", f64::from(cp) / 100.0),
        Some(Score::Mate(plies @ 0..)) => format!("+M{plies}"),
        Some(Score::Mate(plies)) => format!("-M{}", plies.unsigned_abs()),
        Some(Score::ProvenDraw) => "0.00".to_owned(),
        None => String::new(),
    };
    let depth = info.depth.map(|depth| format!("/{depth}")).unwrap_or_default();
    let nodes = info.nodes.map(|nodes| format!(", n={nodes}")).unwrap_or_default();
    format!("{score}{depth} {:.3}s{nodes}", info.time_ms as f64 / 1000.0).trim_start().to_owned()
}

/// PGN has no way to escape a brace in a comment.
fn comment(text: &str) -> String {
    format!("{{{}}}", text.replace('{', "(").replace('}', ")").replace(char::is_control, " "))
}

fn wrap(pieces: Vec<String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + piece.len() <= LINE_WIDTH => {
                *line += &format!(" {piece}")
            }
            _ => lines.push(piece),
        }
    }
    lines.join("\n")
}
