//! Writes Smart Game Format, as Gomoku programs read it. Black is the first player.
//!
//! SGF spells neither slides nor the points of a board over 52 wide. Those keep their own
//! notation, and a sliding game's position is in a private property, `FEN`.

use super::naming::Ruleset;
use super::review::Grade;
use super::{GameRecord, GameTree, Node, NodeId};
use crate::base::{Move, Outcome, Piece, Side, Size};

pub(super) const COORDINATES: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub const LONGEST_SIDE: usize = COORDINATES.len();
const COLOURS: [char; 2] = ['B', 'W'];
/// SGF's numbers for games. It has none for Neutreeko.
const GOMOKU: u8 = 4;
const NEUTRON: u8 = 13;

/// None for a game that Gomoku programs could not read: one of another kind, or on a board that
/// SGF has too few letters for.
pub fn write(game: &GameRecord) -> Option<String> {
    let tree = GameTree::of_record(game).ok()?;
    let fits = tree.kind.line_length().is_some() && has_letters(tree.start.setup().size());
    fits.then(|| write_tree(&tree))
}

/// Any game, with its variations and comments. The texts of several may be joined into one file.
pub fn write_tree(tree: &GameTree) -> String {
    enum Step {
        Node { id: NodeId, plies: usize, opens: bool },
        Close,
    }
    let mut text = root(tree) + "\n";
    let mut steps = vec![Step::Close, Step::Node { id: GameTree::ROOT, plies: 0, opens: false }];
    while let Some(step) = steps.pop() {
        let Step::Node { id, plies, opens } = step else {
            text += ")\n";
            continue;
        };
        if let Some(before) = plies.checked_sub(1) {
            text += if opens { "(" } else { "" };
            text += &move_node(tree.node(id), tree.mover(before), tree.start.setup().size());
        }
        let opens = tree.children(id).len() > 1;
        for &id in tree.children(id).iter().rev() {
            steps.extend(opens.then_some(Step::Close));
            steps.push(Step::Node { id, plies: plies + 1, opens });
        }
    }
    text
}

fn root(tree: &GameTree) -> String {
    let (setup, details) = (tree.start.setup(), &tree.details);
    let size @ Size { rows, columns } = setup.size();
    let places_stones = tree.kind.line_length().is_some();
    let game = if places_stones { GOMOKU } else { NEUTRON };
    let extent = if rows == columns { rows.to_string() } else { format!("{columns}:{rows}") };
    let result = details.result.map_or(String::new(), |result| match result {
        Outcome::Win(winner) => format!("{}+{}", COLOURS[winner], details.manner),
        Outcome::Draw => "0".to_owned(),
    });
    let mut text = format!("(;FF[4]GM[{game}]CA[UTF-8]SZ[{extent}]");
    for (key, value) in [
        ("RE", &result),
        ("PB", &details.players[Side::X]),
        ("PW", &details.players[Side::O]),
        ("GN", &details.id),
        ("EV", &details.event),
        ("DT", &details.date),
        ("RO", &details.round),
        ("RU", &Ruleset::of(&tree.kind).to_string()),
    ] {
        text += &property(key, &value.replace('\n', " "));
    }
    text += &property("GC", &details.remark);
    text += &property("C", &tree.node(GameTree::ROOT).comment);
    if places_stones {
        for side in Side::BOTH {
            let stones = setup.squares_of(Piece::from(side)).map(|at| point(Move::Place(at), size));
            let stones: String = stones.collect();
            if !stones.is_empty() {
                text += &format!("A{}{stones}", COLOURS[side]);
            }
        }
    } else {
        text += &property("FEN", &setup.to_string());
    }
    text + &format!("PL[{}]", COLOURS[setup.side_to_move])
}

fn move_node(node: &Node, mover: Side, size: Size) -> String {
    let point = node.mv.map(|mv| point(mv, size)).unwrap_or_default();
    let sign = match node.grade {
        Some(Grade::Inaccuracy) => "DO[]",
        Some(Grade::Mistake) => "BM[1]",
        Some(Grade::Blunder) => "BM[2]",
        _ => "",
    };
    format!(";{}{point}{sign}{}", COLOURS[mover], property("C", &node.comment))
}

fn has_letters(size: Size) -> bool {
    usize::from(size.rows.max(size.columns)) <= LONGEST_SIDE
}

/// SGF counts from the top left.
fn point(mv: Move, size: Size) -> String {
    let letter = |index: u8| char::from(COORDINATES[usize::from(index)]);
    match mv {
        Move::Place(at) if has_letters(size) && size.contains(at) => {
            format!("[{}{}]", letter(at.file), letter(size.rows - 1 - at.rank))
        }
        _ => format!("[{mv}]"),
    }
}

/// Nothing, if `text` is empty.
fn property(key: &str, text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    let text = text.replace('\\', r"\\").replace(']', r"\]");
    format!("{key}[{}]", text.replace(|c: char| c.is_control() && c != '\n', " "))
}
