//! A board as text.

use std::fmt;

use anstyle::Style;

use crate::base::{Piece, Square};
use crate::rules::Setup;

/// Displays the ranks from the top, then a line of file names, without a final newline.
pub struct Diagram<'a>(pub &'a Setup);

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, &[], |_| Style::new())
    }
}

impl Diagram<'_> {
    pub const FORBIDDEN: char = '*';

    /// The same text, with the `forbidden` points marked and a terminal style for each square.
    pub fn styled(&self, forbidden: &[Square], style: impl Fn(Square) -> Style) -> String {
        let mut text = String::new();
        self.write(&mut text, forbidden, style).expect("writing to a string cannot fail");
        text
    }

    fn write(
        &self,
        f: &mut impl fmt::Write,
        forbidden: &[Square],
        style: impl Fn(Square) -> Style,
    ) -> fmt::Result {
        let size = self.0.size();
        let file_name = |file| Square::new(file, 0).file_name();
        let margin = size.rows.to_string().len();
        let width = file_name(size.columns - 1).len();
        for rank in (0..size.rows).rev() {
            write!(f, "{:>margin$}", rank + 1)?;
            for file in 0..size.columns {
                let square = Square::new(file, rank);
                let empty = if forbidden.contains(&square) { Diagram::FORBIDDEN } else { '.' };
                let (letter, style) =
                    (self.0.at(square).map_or(empty, Piece::letter), style(square));
                write!(f, "{:width$}{style}{letter}{style:#}", "")?;
            }
            writeln!(f)?;
        }
        write!(f, "{:margin$}", "")?;
        (0..size.columns).try_for_each(|file| write!(f, " {:>width$}", file_name(file)))
    }
}
