//! Our PGN, and PlayOK's text, which has the same shape.
//!
//! Ours names its game in `Variant`, and White is the first player. PlayOK's has a `GameType` such
//! as `61,15`, which is exact five on 15x15. There `Black` is the seat that opens, the seats take
//! turns, and a turn may be `--`, or a Swap2 choice of `white` or `black`.

use std::collections::HashMap;

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use super::pgn_tokens::{self, Token};
use super::{DEEPEST_NESTING, Draft, Fault, Unread, match_file};
use crate::base::{Outcome, Side, Size, excerpt};
use crate::games::{GameKind, Rule};
use crate::records::naming::{Claim, Ruleset};
use crate::records::review::Grade;
use crate::records::{Details, GameTree, Named, NodeId, Termination};

const PLAYOK_GOMOKU: &str = "61";

/// Each value and its line, by the tag's name in lower case.
type Tags = HashMap<String, (String, usize)>;

pub fn next_game(unread: &mut Unread, named: &Named) -> Option<Result<Draft, Fault>> {
    // What stands before the first tag is no part of the game.
    while !unread.text.starts_with('[') {
        unread.take_until(|c| c == '\n');
        unread.skip_blanks();
        unread.text.chars().next()?;
    }
    let line = unread.line;
    let draft = read_tags(unread).and_then(|tags| start(&tags, named, line));
    Some(draft.map(|draft| {
        let mut reading = Reading::new(draft);
        reading.draft.fault = reading.read_moves(unread).err();
        reading.finish()
    }))
}

/// Takes all of a game's tags, also those after a damaged one.
fn read_tags(unread: &mut Unread) -> Result<Tags, Fault> {
    let (mut tags, mut damage) = (Tags::new(), None);
    while unread.text.starts_with('[') {
        match pgn_tokens::next(unread) {
            Some(Ok((Token::Tag(name, value), line))) => drop(tags.insert(name, (value, line))),
            Some(Err(fault)) => drop(damage.get_or_insert(fault)),
            _ => {}
        }
        unread.skip_blanks();
    }
    damage.map_or(Ok(tags), Err)
}

fn start(tags: &Tags, named: &Named, line: usize) -> Result<Draft, Fault> {
    let mut draft = if let Some((variant, line)) = tags.get("variant") {
        let kind = variant.parse::<GameKind>().map_err(|error| error.to_string());
        let kind = kind.and_then(|kind| named.admit(kind)).map_err(|e| Fault::new(*line, e))?;
        let start = kind.new_game();
        Draft::new(GameTree::new(kind, start))
    } else if let Some((game_type, line)) = tags.get("gametype") {
        let cause = || format!("PlayOK's game type '{}' is not Gomoku", excerpt(game_type));
        let claim = playok_claim(game_type).ok_or_else(|| Fault::new(*line, cause()))?;
        Draft::claimed(&claim, named, *line)?
    } else {
        Draft::claimed(&Claim::default(), named, line)?
    };
    if let Some((fen, line)) = tags.get("fen") {
        draft.tree.start = draft.tree.start.with_fen(fen).map_err(|e| Fault::new(*line, e))?;
    }
    let text = |name: &str| {
        let known = tags.get(name).filter(|(value, _)| !matches!(&value[..], "?" | "????.??.??"));
        known.map(|(value, _)| value.clone()).unwrap_or_default()
    };
    let is_white_first = tags.contains_key("variant") || draft.tree.kind.line_length().is_none();
    let termination = Termination::deserialize(StrDeserializer::<Error>::new(&text("termination")));
    draft.tree.details = Details {
        id: text("gameid"),
        players: if is_white_first { ["white", "black"] } else { ["black", "white"] }.map(text),
        event: text("event"),
        round: text("round"),
        date: text("date").replace('.', "-"),
        result: outcome(&text("result")),
        manner: termination.map(match_file::manner).unwrap_or_default().to_owned(),
        remark: String::new(),
    };
    Ok(draft)
}

fn playok_claim(game_type: &str) -> Option<Claim> {
    let mut fields = game_type.split(',').map(str::trim);
    fields.next().filter(|&game| game == PLAYOK_GOMOKU)?;
    let side = fields.next().map(str::parse).transpose().ok()?;
    Some(Claim { rules: Some(Ruleset::five(Rule::Standard)), size: side.map(|n| Size::new(n, n)) })
}

fn outcome(word: &str) -> Option<Outcome> {
    match word {
        "1-0" => Some(Outcome::Win(Side::X)),
        "0-1" => Some(Outcome::Win(Side::O)),
        "1/2-1/2" | "½-½" => Some(Outcome::Draw),
        _ => None,
    }
}

/// The last move read, and the one before it, from which a variation would start.
#[derive(Clone, Copy)]
struct Place {
    last: NodeId,
    before: Option<NodeId>,
}

struct Reading {
    draft: Draft,
    place: Place,
    /// Where each open variation returns to.
    outer: Vec<Place>,
    /// Whether PlayOK's turns without a stone are an odd number, so far and at the last stone.
    is_out_of_step: bool,
    has_swapped: bool,
}

impl Reading {
    fn new(draft: Draft) -> Reading {
        let place = Place { last: GameTree::ROOT, before: None };
        Reading { draft, place, outer: Vec::new(), is_out_of_step: false, has_swapped: false }
    }

    /// Reads up to the next game's tags.
    fn read_moves(&mut self, unread: &mut Unread) -> Result<(), Fault> {
        let mut line = unread.line;
        while !unread.text.starts_with('[')
            && let Some(token) = pgn_tokens::next(unread)
        {
            let token = token?;
            line = token.1;
            self.take(token)?;
            unread.skip_blanks();
        }
        if self.outer.is_empty() { Ok(()) } else { Err(Fault::new(line, "a variation has no ')'")) }
    }

    fn take(&mut self, (token, line): (Token, usize)) -> Result<(), Fault> {
        let fault = |cause: &str| Fault::new(line, cause);
        match token {
            Token::Tag(..) => {}
            Token::Comment(text) => self.draft.tree.node_mut(self.place.last).remark(text.trim()),
            Token::Open if self.outer.len() == DEEPEST_NESTING => {
                return Err(fault(&format!("variations nest more than {DEEPEST_NESTING} deep")));
            }
            Token::Open => {
                let last = self.place.before.ok_or(fault("a variation follows no move"))?;
                self.outer.push(std::mem::replace(&mut self.place, Place { last, before: None }));
            }
            Token::Close => self.place = self.outer.pop().ok_or(fault("a ')' has no '('"))?,
            Token::Word(word) => self.take_word(word, line)?,
        }
        Ok(())
    }

    fn take_word(&mut self, word: &str, line: usize) -> Result<(), Fault> {
        if let Some(result) = outcome(word) {
            self.draft.tree.details.result.get_or_insert(result);
            return Ok(());
        }
        let number =
            word.split_once('.').filter(|(number, _)| number.bytes().all(|b| b.is_ascii_digit()));
        let word = number.map_or(word, |(_, rest)| rest.trim_start_matches('.'));
        let (text, sign) = word.split_at(word.find(['?', '!', '$']).unwrap_or(word.len()));
        match text.to_ascii_lowercase().as_str() {
            "" | "*" => {}
            "--" | "white" | "black" => self.is_out_of_step ^= true,
            _ => {
                let mv = text.parse().map_err(|error| Fault::new(line, error))?;
                let before = self.place.last;
                self.place =
                    Place { last: self.draft.add(before, mv, line)?, before: Some(before) };
                self.has_swapped = self.is_out_of_step;
            }
        }
        let grade = match sign {
            "?!" | "$6" => Grade::Inaccuracy,
            "?" | "$2" => Grade::Mistake,
            "??" | "$4" => Grade::Blunder,
            _ => return Ok(()),
        };
        self.draft.tree.node_mut(self.place.last).grade = Some(grade);
        Ok(())
    }

    /// Names and the result go by seats, and the seat that opened may have ended up as White.
    fn finish(mut self) -> Draft {
        let details = &mut self.draft.tree.details;
        if self.has_swapped {
            details.players.reverse();
            if let Some(Outcome::Win(winner)) = &mut details.result {
                *winner = !*winner;
            }
        }
        self.draft
    }
}
