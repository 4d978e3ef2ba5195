//! The board as `play` shows it.

use anstyle::{AnsiColor, Style};

use crate::base::{Move, Piece, Square};
use crate::engine::Diagram;
use crate::rules::Game;

/// Underlines the squares of the last move, inverts those that won, and marks and names the fouls.
pub fn picture(game: &Game) -> String {
    let (setup, won, fouls) = (game.setup(), game.position().winning_squares(), game.fouls());
    let touched = game.moves().last().map(|&mv| squares_of(mv)).unwrap_or_default();
    let forbidden: Vec<Square> = fouls.iter().map(|&(at, _)| at).collect();
    let board = Diagram(setup).styled(&forbidden, |at| match colour(setup.at(at)) {
        style if won.contains(&at) => style.invert(),
        style if touched.contains(&at) => style.underline(),
        _ if forbidden.contains(&at) => AnsiColor::Yellow.on_default().bold(),
        style => style,
    });
    if fouls.is_empty() {
        return board;
    }
    let named: Vec<String> = fouls.iter().map(|(at, foul)| format!("{at} ({foul})")).collect();
    format!("{board}\n\n{} is forbidden: {}.", Diagram::FORBIDDEN, named.join(", "))
}

fn squares_of(mv: Move) -> Vec<Square> {
    match mv {
        Move::Place(at) => vec![at],
        Move::Slide(only) => vec![only.from, only.to],
        Move::Turn(first, second) => vec![first.from, first.to, second.from, second.to],
    }
}

pub fn colour(cell: Option<Piece>) -> Style {
    match cell {
        Some(Piece::X) => AnsiColor::Red.on_default().bold(),
        Some(Piece::O) => AnsiColor::Cyan.on_default().bold(),
        Some(Piece::Neutron) => AnsiColor::Yellow.on_default().bold(),
        None => Style::new(),
    }
}
