//! The report as one page that needs no other file.

use super::curves;
use super::gallery::Gallery;
use crate::pages::{self, element, escape};
use crate::records::{Header, Settings};
use crate::referee::console::counted;
use crate::referee::results::{Counted, Standing, Summary, Table, Tally};
use crate::referee::stats::Sprt;

const TEMPLATE: &str = include_str!("page/report.html");
const STYLE: &str = include_str!("page/report.css");
const SCRIPT: &str = include_str!("page/replay.js");
const WIDEST_CROSSTABLE: usize = 100;

pub struct Page<'a> {
    pub summary: &'a Summary,
    pub sprt: Option<Sprt>,
    pub tally: &'a Tally,
    pub history: &'a [Counted],
    pub header: &'a Header,
    pub gallery: &'a Gallery,
}

impl Page<'_> {
    pub fn to_html(&self) -> String {
        let Page { summary, gallery, .. } = self;
        let paragraphs = |lines: &[String]| lines.iter().map(|line| element("p", line)).collect();
        pages::fill(TEMPLATE, |slot| match slot {
            "title" => escape(&self.title()),
            "style" => pages::style(STYLE),
            "remarks" => paragraphs(&summary.remarks()),
            "warnings" => paragraphs(&summary.warnings),
            "standings" => table("cards", &summary.standings_table(&summary.leading_rows())),
            "boards" => self.boards(),
            "opponents" => self.opponents(),
            "usage" => table("cards", &summary.usage_table()),
            "charts" => {
                let charts = curves::charts(self.tally, self.history, summary, self.sprt);
                charts.iter().map(|chart| chart.to_html()).collect()
            }
            "settings" => self.settings(),
            "shown" => match gallery.count() {
                shown if shown == summary.games => String::new(),
                shown => format!("This page holds {shown} of the {} games.", summary.games),
            },
            "games" => gallery.to_script(),
            "script" => pages::script(SCRIPT),
            _ => unreachable!("the template has no slot {slot}"),
        })
    }

    fn title(&self) -> String {
        let players = match (&self.summary.engine, &self.summary.pairings[..]) {
            (Some(engine), _) => engine.clone(),
            (None, [only]) => format!("{} vs {}", only.name, only.opponent),
            _ => counted(self.summary.overall().count() as u64, "engine"),
        };
        match &self.tally.boards[..] {
            [board] => format!("{players}, {board}"),
            boards => format!("{players}, {}", counted(boards.len() as u64, "board")),
        }
    }

    fn boards(&self) -> String {
        if self.tally.boards.len() == 1 || self.summary.engine.is_some() {
            return String::new();
        }
        let section = |rows: &[Standing]| {
            let board = element("summary", rows[0].game.as_ref()?);
            let standings = self.summary.standings_table(&rows.iter().collect::<Vec<_>>());
            Some(format!("<details>{board}{}</details>", table("cards", &standings)))
        };
        self.summary.standings.chunk_by(|a, b| a.game == b.game).filter_map(section).collect()
    }

    fn opponents(&self) -> String {
        if self.summary.engine.is_some() {
            element("h2", "Opponents") + &table("cards", &self.summary.opponents_table())
        } else if self.summary.overall().count() <= WIDEST_CROSSTABLE {
            element("h2", "Crosstable") + &table("cross", &self.summary.crosstable())
        } else {
            element("p", "There are too many engines for a crosstable: see pairings in --json.")
        }
    }

    fn settings(&self) -> String {
        let entry = |name: &str, settings: &Settings| {
            let words: Vec<String> =
                settings.iter().map(|(key, value)| format!("{key}: {value}")).collect();
            element("dt", name) + &element("dd", &words.join("; "))
        };
        let Header { date, settings, engines, .. } = self.header;
        let is_shown = |name| self.summary.engine.as_ref().is_none_or(|only| only == name);
        let engines = engines.iter().filter(|entrant| is_shown(&entrant.name));
        [element("dt", "Date") + &element("dd", date), entry("Match", settings)]
            .into_iter()
            .chain(engines.map(|entrant| entry(&entrant.name, &entrant.settings)))
            .collect()
    }
}

/// On a narrow screen each row of `cards` wraps, so its figures carry their headings with them.
fn table(class: &str, Table { heading, rows }: &Table) -> String {
    let cell = |(column, text): (usize, &String)| match (class, column) {
        ("cards", 2..) => format!(r#"<td title="{}">{}</td>"#, heading[column], escape(text)),
        _ => element("td", text),
    };
    let row = |cells: &Vec<String>| {
        format!("<tr>{}</tr>\n", cells.iter().enumerate().map(cell).collect::<String>())
    };
    let heading: String = heading.iter().map(|text| element("th", text)).collect();
    let rows: String = rows.iter().map(row).collect();
    format!(
        r#"<div class="scroll"><table class="figures {class}">
<thead><tr>{heading}</tr></thead><tbody>{rows}</tbody></table></div>"#
    )
}
