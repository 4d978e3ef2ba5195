//! RIF, the XML in which renju.net gives out its database.
//!
//! ```text
//! <rule id="1" name="RIF" category="1"/>
//! <player id="7" name="A" surname="B"/>
//! <game id="1" rule="1" black="7" white="9" bresult="0.5"><move>h8 h9</move></game>
//! ```

use std::collections::HashMap;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{DEEPEST_NESTING, Draft, Fault, Unread};
use crate::base::{Outcome, Side};
use crate::games::Rule;
use crate::records::naming::{Claim, GOMOKU_BOARD, Ruleset};
use crate::records::{Details, Named};

/// The category of the rules that are Gomoku's.
const GOMOKU_CATEGORY: &str = "2";

/// What the games refer to by `id`.
#[derive(Default)]
struct Tables {
    rules: HashMap<String, Rule>,
    players: HashMap<String, String>,
    /// The name and the first day.
    tournaments: HashMap<String, [String; 2]>,
}

#[derive(Default)]
struct Entry {
    line: usize,
    /// The values of [`GAME_ATTRIBUTES`].
    attributes: [String; 7],
    moves: String,
    moves_line: usize,
    info: String,
}

const GAME_ATTRIBUTES: [&str; 7] =
    ["id", "rule", "black", "white", "bresult", "tournament", "round"];

/// The games before any damage to the XML, and then that.
pub fn games(text: &str, named: Named) -> impl Iterator<Item = Result<Draft, Fault>> + use<> {
    let (mut tables, mut entries) = (Tables::default(), Vec::new());
    let damage = scan(text, &mut tables, &mut entries).err();
    entries.into_iter().map(move |entry| tables.draft(entry, &named)).chain(damage.map(Err))
}

fn scan(text: &str, tables: &mut Tables, entries: &mut Vec<Entry>) -> Result<(), Fault> {
    let (mut reader, mut unread) = (Reader::from_str(text), Unread { text, line: 1 });
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let (mut depth, mut game) = (0, None);
    loop {
        unread.take(reader.buffer_position() as usize - (text.len() - unread.text.len()));
        let line = unread.line;
        let damaged = |error| Fault::new(line, format!("the XML is damaged: {error}"));
        match reader.read_event().map_err(damaged)? {
            Event::Start(_) if depth == DEEPEST_NESTING => {
                return Err(Fault::new(line, format!("elements nest more than {depth} deep")));
            }
            Event::Start(tag) => {
                match (tag.name().as_ref().to_ascii_lowercase().as_str(), &mut game) {
                    (name @ ("move" | "info"), Some(Entry { moves, moves_line, info, .. })) => {
                        let content = reader.read_text(tag.name()).map_err(damaged)?;
                        let content =
                            unescape(&content).unwrap_or(content.as_ref().into()).into_owned();
                        if name == "move" {
                            (*moves, *moves_line) = (content, line)
                        } else {
                            *info = content
                        }
                    }
                    ("game", Some(_)) => {
                        return Err(Fault::new(line, "a game starts inside another"));
                    }
                    ("game", None) => {
                        let attributes = attributes(&tag, GAME_ATTRIBUTES).map_err(damaged)?;
                        (game, depth) =
                            (Some(Entry { line, attributes, ..Entry::default() }), depth + 1);
                    }
                    (name, _) => {
                        tables.learn(name, &tag).map_err(damaged)?;
                        depth += 1;
                    }
                }
            }
            Event::End(tag) => {
                depth -= 1;
                entries.extend(game.take_if(|_| tag.name().as_ref().eq_ignore_ascii_case("game")));
            }
            Event::Eof if depth > 0 => return Err(Fault::new(line - 1, "the XML is cut short")),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

/// The values of the attributes with these `names`, empty where there is none.
fn attributes<const N: usize>(
    tag: &BytesStart,
    names: [&str; N],
) -> quick_xml::Result<[String; N]> {
    let mut values = [const { String::new() }; N];
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute?;
        let key: &str = attribute.key.as_ref();
        if let Some(index) = names.iter().position(|name| name.eq_ignore_ascii_case(key)) {
            // A name with a bare `&` or one of HTML's entities is kept as it is spelt.
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            values[index] = value.unwrap_or(attribute.value.clone()).trim().to_owned();
        }
    }
    Ok(values)
}

impl Tables {
    fn learn(&mut self, element: &str, tag: &BytesStart) -> quick_xml::Result<()> {
        let [id, name, surname, category, start] =
            attributes(tag, ["id", "name", "surname", "category", "start"])?;
        match element {
            "player" => {
                drop(self.players.insert(id, format!("{name} {surname}").trim().to_owned()))
            }
            "tournament" => drop(self.tournaments.insert(id, [name, start])),
            "rule" if category == GOMOKU_CATEGORY || name.to_lowercase().contains("gomoku") => {
                // "Free" here is the opening's rule: over a board, Gomoku is exact five.
                let is_freestyle =
                    name.to_lowercase().replace([' ', '-'], "").contains("freestyle");
                self.rules.insert(id, if is_freestyle { Rule::Freestyle } else { Rule::Standard });
            }
            _ => {}
        }
        Ok(())
    }

    fn draft(&self, entry: Entry, named: &Named) -> Result<Draft, Fault> {
        let [id, rule, black, white, result, tournament, round] = entry.attributes;
        let rules = Ruleset::five(self.rules.get(&rule).copied().unwrap_or(Rule::Renju));
        let claim = Claim { rules: Some(rules), size: Some(GOMOKU_BOARD) };
        let mut draft = Draft::claimed(&claim, named, entry.line)?;
        let [event, date] = self.tournaments.get(&tournament).cloned().unwrap_or_default();
        let result = match result.as_str() {
            "1" => Some(Outcome::Win(Side::X)),
            "0" => Some(Outcome::Win(Side::O)),
            "0.5" => Some(Outcome::Draw),
            _ => None,
        };
        let players = [black, white].map(|id| self.players.get(&id).cloned().unwrap_or_default());
        let (remark, manner) = (entry.info.trim().to_owned(), String::new());
        draft.tree.details = Details { id, players, event, round, date, result, manner, remark };
        let lines = entry.moves.lines().zip(entry.moves_line..);
        let words = lines.flat_map(|(text, line)| text.split_whitespace().map(move |w| (w, line)));
        draft.add_main_line(words.map(|(word, line)| match word.parse() {
            Ok(mv) => Ok((mv, line)),
            Err(error) => Err(Fault::new(line, error)),
        }));
        Ok(draft)
    }
}
