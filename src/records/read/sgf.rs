//! Smart Game Format, as we and Gomoku programs write it.

use sgf_parse::unknown_game::Prop;
use sgf_parse::{Color, Double, SgfNode};

use super::sgf_outline::{self, Outline};
use super::{Draft, Fault, Unread};
use crate::base::{Move, Outcome, Piece, Side, Size, Square, excerpt};
use crate::records::naming::{Claim, Ruleset};
use crate::records::review::Grade;
use crate::records::sgf::COORDINATES;
use crate::records::{Details, GameTree, Named, NodeId};
use crate::rules::{Game, Setup};

/// A node of the file. They are kept in the order of the text, so a parent comes first.
struct Entry {
    properties: Vec<Prop>,
    parent: Option<usize>,
    line: usize,
}

pub fn next_game(unread: &mut Unread, named: &Named) -> Option<Result<Draft, Fault>> {
    Some(sgf_outline::next(unread)?.and_then(|outline| read(&entries(outline)?, named)))
}

/// Takes the parser's tree apart as it goes, since dropping it whole would recurse.
fn entries(Outline { text, lines }: Outline) -> Result<Vec<Entry>, Fault> {
    // Under a root of our own, a game without `GM` is not parsed as Go.
    let parsed =
        sgf_parse::parse(&format!("(;GM[4]{text})")).map_err(|e| Fault::new(lines[0], e))?;
    let mut pending: Vec<(SgfNode<Prop>, Option<usize>)> = Vec::new();
    if let Some(sgf_parse::GameTree::Unknown(wrapper)) = parsed.into_iter().next() {
        pending.extend(wrapper.children.into_iter().map(|root| (root, None)));
    }
    let mut entries = Vec::new();
    while let Some((SgfNode { properties, children, .. }, parent)) = pending.pop() {
        let index = entries.len();
        pending.extend(children.into_iter().rev().map(|child| (child, Some(index))));
        entries.push(Entry { properties, parent, line: lines[index] });
    }
    Ok(entries)
}

fn read(entries: &[Entry], named: &Named) -> Result<Draft, Fault> {
    // The main line comes first in the text, and all before its first move sets the game up.
    let is_preamble = |(index, entry): &(usize, &Entry)| {
        *index == 0 || (entry.parent == Some(index - 1) && played(entry).is_none())
    };
    let (preamble, _) =
        entries.split_at(entries.iter().enumerate().take_while(is_preamble).count());
    let properties = || preamble.iter().flat_map(|entry| &entry.properties);
    let line = entries[0].line;
    let claim = claim(properties(), named).map_err(|cause| Fault::new(line, cause))?;
    let mut draft = Draft::claimed(&claim, named, line)?;
    let first_mover = entries.iter().find_map(played).map(|(side, _)| side);
    draft.tree.start = start(preamble, &draft.tree.start, first_mover)?;
    draft.tree.details = details(properties());

    // For each entry: its node, and the moves up to there. None once its line has broken off.
    let mut places: Vec<Option<(NodeId, usize)>> = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let parent = entry.parent.map_or(Some((GameTree::ROOT, 0)), |parent| places[parent]);
        let place = parent.map(|parent| add(&mut draft, entry, parent, index < preamble.len()));
        places.push(place.transpose().unwrap_or_else(|fault| {
            draft.fault.get_or_insert(fault);
            None
        }));
        // No variation may take the place of a line that broke off.
        if let (None, Some(fork)) = (places[index], entry.parent)
            && fork + 1 == index
        {
            places[fork] = None;
        }
    }
    Ok(draft)
}

fn claim<'a>(properties: impl Iterator<Item = &'a Prop>, named: &Named) -> Result<Claim, String> {
    let (mut claim, mut unknown) = (Claim::default(), None);
    for property in properties {
        match property {
            Prop::SZ((columns, rows)) => claim.size = Some(Size::new(*rows, *columns)),
            Prop::Invalid(name, values) if name == "SZ" => {
                let side = values.concat().trim().parse();
                let side =
                    side.map_err(|_| format!("SZ[{}] is no board", excerpt(&values.concat())))?;
                claim.size = Some(Size::new(side, side));
            }
            Prop::RU(rules) => {
                claim.rules = Ruleset::mentioned_in(&rules.text);
                let is_vague = ["", "gomoku"].contains(&rules.text.trim().to_lowercase().as_str());
                unknown = unknown.or((!is_vague).then(|| format!("RU[{}]", excerpt(&rules.text))));
            }
            // 4 is the standard's number for Gomoku and renju, but some programs write 5.
            Prop::GM(game) if ![4, 5].contains(game) => unknown = Some(format!("GM[{game}]")),
            _ => {}
        }
    }
    match unknown.filter(|_| claim.rules.is_none() && !named.is_required()) {
        Some(unknown) => {
            Err(format!("{unknown} is no game that Plyline knows: name one with --game"))
        }
        None => Ok(claim),
    }
}

fn start(preamble: &[Entry], usual: &Game, first_mover: Option<Side>) -> Result<Game, Fault> {
    let mut setup = usual.setup().clone();
    for entry in preamble {
        for property in &entry.properties {
            arrange(&mut setup, property).map_err(|cause| Fault::new(entry.line, cause))?;
        }
    }
    let names_mover = |entry: &Entry| entry.properties.iter().any(|p| matches!(p, Prop::PL(_)));
    let stones = |side: Side| setup.squares_of(side.into()).count();
    let by_count = (stones(Side::X) > stones(Side::O)).then_some(Side::O);
    let by_count = by_count.filter(|_| !preamble.iter().any(names_mover));
    setup.side_to_move = first_mover.or(by_count).unwrap_or(setup.side_to_move);
    usual.with_fen(&setup.to_string()).map_err(|error| Fault::new(preamble[0].line, error))
}

fn arrange(setup: &mut Setup, property: &Prop) -> Result<(), String> {
    let (points, piece) = match property {
        Prop::AB(points) => (points, Some(Piece::X)),
        Prop::AW(points) => (points, Some(Piece::O)),
        Prop::AE(points) => (points, None),
        Prop::PL(colour) => {
            setup.side_to_move = if *colour == Color::Black { Side::X } else { Side::O };
            return Ok(());
        }
        Prop::Unknown(name, fen) if name == "FEN" => {
            *setup = fen.concat().parse::<Setup>().map_err(|error| error.to_string())?;
            return Ok(());
        }
        _ => return Ok(()),
    };
    let size = setup.size();
    for text in points.iter().filter(|text| !text.is_empty()) {
        let corner = |text| match read_move(text, size)? {
            Move::Place(square) if size.contains(square) => Ok(square),
            _ => Err(no_point(text, size)),
        };
        // `aa:cc` is a rectangle.
        let (from, to) = text.split_once(':').unwrap_or((text, text));
        let (from, to) = (corner(from)?, corner(to)?);
        for file in from.file.min(to.file)..=from.file.max(to.file) {
            for rank in from.rank.min(to.rank)..=from.rank.max(to.rank) {
                setup.set(Square::new(file, rank), piece);
            }
        }
    }
    Ok(())
}

fn details<'a>(properties: impl Iterator<Item = &'a Prop>) -> Details {
    let mut details = Details::default();
    for property in properties {
        let (field, text) = match property {
            Prop::PB(name) => (&mut details.players[Side::X], &name.text),
            Prop::PW(name) => (&mut details.players[Side::O], &name.text),
            Prop::GN(id) => (&mut details.id, &id.text),
            Prop::EV(event) => (&mut details.event, &event.text),
            Prop::RO(round) => (&mut details.round, &round.text),
            Prop::DT(date) => (&mut details.date, &date.text),
            Prop::GC(remark) => (&mut details.remark, &remark.text),
            Prop::RE(result) => {
                let (winner, manner) = result.text.split_once('+').unwrap_or((&result.text, ""));
                details.manner = manner.trim().to_owned();
                details.result = match winner.trim().to_ascii_lowercase().as_str() {
                    "b" => Some(Outcome::Win(Side::X)),
                    "w" => Some(Outcome::Win(Side::O)),
                    "0" | "draw" => Some(Outcome::Draw),
                    _ => None,
                };
                continue;
            }
            _ => continue,
        };
        field.clone_from(text);
    }
    details
}

fn played(entry: &Entry) -> Option<(Side, &str)> {
    entry.properties.iter().find_map(|property| match property {
        Prop::B(text) => Some((Side::X, text.as_str())),
        Prop::W(text) => Some((Side::O, text.as_str())),
        _ => None,
    })
}

/// Adds an entry's moves after `id`. One without a move adds its comment to the move before.
fn add(
    draft: &mut Draft,
    entry: &Entry,
    (mut id, mut plies): (NodeId, usize),
    is_preamble: bool,
) -> Result<(NodeId, usize), Fault> {
    let fault = |cause: String| Fault::new(entry.line, cause);
    let size = draft.tree.start.setup().size();
    for property in &entry.properties {
        match property {
            Prop::B(text) | Prop::W(text) if !is_pass(text, size) => {
                let side = if matches!(property, Prop::B(_)) { Side::X } else { Side::O };
                if side != draft.tree.mover(plies) {
                    let colour = ["Black", "White"][side];
                    return Err(fault(format!(
                        "move {}: {colour} moves twice in a row",
                        plies + 1
                    )));
                }
                id = draft.add(id, read_move(text, size).map_err(fault)?, entry.line)?;
                plies += 1;
            }
            Prop::AB(_) | Prop::AW(_) | Prop::AE(_) if !is_preamble => {
                return Err(fault("stones are set up after the game's start".to_owned()));
            }
            Prop::Invalid(name, values)
                if ["B", "W", "AB", "AW", "AE"].contains(&name.as_str()) =>
            {
                return Err(fault(no_point(&values.join("]["), size)));
            }
            _ => {}
        }
    }
    let node = draft.tree.node_mut(id);
    for property in &entry.properties {
        match property {
            Prop::C(comment) => node.remark(&comment.text),
            Prop::DO => node.grade = Some(Grade::Inaccuracy),
            Prop::BM(Double::One) => node.grade = Some(Grade::Mistake),
            Prop::BM(Double::Two) => node.grade = Some(Grade::Blunder),
            _ => {}
        }
    }
    Ok((id, plies))
}

/// A pass is left out. If play goes on after it, a side moves twice in a row.
fn is_pass(text: &str, size: Size) -> bool {
    text.is_empty() || (text == "tt" && size.rows.max(size.columns) <= 19)
}

/// Two letters count from the top left. Other moves are in our own notation.
fn read_move(text: &str, size: Size) -> Result<Move, String> {
    let needs_capitals = size.rows.max(size.columns) > 26;
    let index = |letter: u8, side: u8| {
        let letter = if needs_capitals { letter } else { letter.to_ascii_lowercase() };
        COORDINATES.iter().take(side.into()).position(|&known| known == letter).map(|at| at as u8)
    };
    let mv = match *text.trim().as_bytes() {
        [x, y] if y.is_ascii_alphabetic() => index(x, size.columns)
            .zip(index(y, size.rows))
            .map(|(file, row)| Move::Place(Square::new(file, size.rows - 1 - row))),
        _ => text.trim().parse().ok(),
    };
    mv.ok_or_else(|| no_point(text, size))
}

fn no_point(text: &str, size: Size) -> String {
    format!("[{}] is no point of the {size} board", excerpt(text))
}
