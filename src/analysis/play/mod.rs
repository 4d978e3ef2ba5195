//! `plyline play`: a game against the engine, in the terminal.

mod picture;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead, IsTerminal, Write};
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use self::picture::picture;
use super::variation::written;
use crate::base::{Move, MoveSyntaxError, Outcome, Side};
use crate::classic::{Choice, Level, Settings};
use crate::engine::{Engine, Options, Task};
use crate::protocol::LineReader;
use crate::rules::Game;
use crate::search::Limits;

const COMMANDS: &str = "hint, undo, moves, help or quit";
/// A large board's moves would scroll the board out of sight.
const MOST_MOVES_LISTED: usize = 400;

#[derive(Args)]
pub struct Play {
    /// The opponent's strength [default: medium, unless --option chooses a player]
    #[arg(long, ignore_case = true, value_parser = level_parser())]
    level: Option<Level>,

    /// Your side; x moves first
    #[arg(long, ignore_case = true, default_value = "x", value_parser = side_parser())]
    side: Side,

    /// The longest that the engine thinks about a move or a hint
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    movetime: u64,
}

fn level_parser() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::names()).map(|name| Level::named(&name).unwrap_or_default())
}

fn side_parser() -> impl TypedValueParser<Value = Side> {
    let side = |name: String| if name.eq_ignore_ascii_case("x") { Side::X } else { Side::O };
    PossibleValuesParser::new(["x", "o"]).map(side)
}

impl Play {
    /// Plays one game on the standard streams. `names_level` is whether `Level` is among the
    /// options that the user gave.
    pub fn run(&self, mut options: Options, names_level: bool) -> anyhow::Result<()> {
        if let Some(level) = self.level {
            options.classic.level = level;
        } else if !names_level && options.classic.algorithm.is_none() {
            options.classic.level = Level::Medium;
        }
        let mut sitting = self.sit_down(options, io::stdin().lock(), anstream::stdout())?;
        sitting.is_live = io::stdin().is_terminal();
        sitting.play()
    }

    fn sit_down<R: BufRead, W: Write>(
        &self,
        options: Options,
        input: R,
        out: W,
    ) -> anyhow::Result<Sitting<R, W>> {
        let game = options.game.new_game();
        let mut engine = Engine::new(options)?;
        engine.check()?;
        engine.prepare()?;
        let movetime = Some(Duration::from_millis(self.movetime));
        let limits = Limits { movetime, ..Limits::default() };
        let input = LineReader::new(input);
        Ok(Sitting { engine, game, person: self.side, limits, input, out, is_live: false })
    }
}

struct Sitting<R, W> {
    engine: Engine,
    game: Game,
    person: Side,
    limits: Limits,
    input: LineReader<R>,
    out: W,
    /// Whether a person is typing, whose terminal shows what was typed.
    is_live: bool,
}

impl<R: BufRead, W: Write> Sitting<R, W> {
    fn play(&mut self) -> anyhow::Result<()> {
        self.introduce()?;
        loop {
            if self.game.ending().is_none() && self.game.side_to_move() != self.person {
                let mv = self.think(self.engine.options().classic)?;
                self.game.play(mv)?;
                writeln!(self.out, "Plyline plays {mv}.")?;
            }
            writeln!(self.out, "\n{}\n", picture(&self.game))?;
            let goes_on = match self.game.ending() {
                Some(_) => self.conclude()?,
                None => self.take_turn()?,
            };
            if !goes_on {
                return Ok(self.out.flush()?);
            }
        }
    }

    fn introduce(&mut self) -> io::Result<()> {
        let Options { game, classic, .. } = self.engine.options();
        let by = classic.algorithm.map(|_| format!(" by {}", classic.algorithm.name()));
        let (level, by) = (classic.level.name(), by.unwrap_or_default());
        writeln!(
            self.out,
            "{game}: you are {}, and Plyline plays at level {level}{by}.",
            self.person
        )?;
        self.help()
    }

    fn help(&mut self) -> io::Result<()> {
        writeln!(self.out, "{}", self.engine.options().game.summary())?;
        let moves = self.game.legal_moves();
        let example = moves.get(moves.len() / 2).map(|mv| format!(" such as {mv}"));
        writeln!(self.out, "Type a move{}, or {COMMANDS}.", example.unwrap_or_default())
    }

    /// Asks until the position changes, and says whether the person plays on.
    fn take_turn(&mut self) -> anyhow::Result<bool> {
        let mut warned = None;
        while let Some(answer) = self.ask(&format!("Your move ({}):", self.person))? {
            let last_warned = warned.take();
            match answer.as_str() {
                "" => {}
                "quit" | "exit" | "q" => break,
                "help" | "?" => self.help()?,
                "moves" => self.list_moves()?,
                "hint" => {
                    let mv = self.think(Settings::default())?;
                    writeln!(self.out, "Hint: {mv}")?;
                }
                "undo" if self.undo()? => return Ok(true),
                "undo" => writeln!(self.out, "You have no move to take back.")?,
                text => match parse_loosely(text) {
                    Ok(mv) => match self.game.foul(mv).filter(|_| last_warned != Some(mv)) {
                        Some(foul) => {
                            warned = Some(mv);
                            let warning = "It loses the game: type it again to play it.";
                            writeln!(self.out, "{mv} is a foul: {foul}. {warning}")?;
                        }
                        None => match self.game.play(mv) {
                            Ok(()) => return Ok(true),
                            Err(error) => writeln!(self.out, "Illegal move: {error}. Try again.")?,
                        },
                    },
                    Err(error) => writeln!(self.out, "{error}. Try again, or type {COMMANDS}.")?,
                },
            }
        }
        Ok(false)
    }

    /// Gives the result, and says whether the person plays on from before their last move.
    fn conclude(&mut self) -> io::Result<bool> {
        if let Some(ending) = self.game.ending() {
            let verdict = match ending.outcome {
                Outcome::Win(winner) if winner == self.person => format!("You ({winner}) win"),
                Outcome::Win(winner) => format!("Plyline ({winner}) wins"),
                Outcome::Draw => "The game is a draw".to_owned(),
            };
            writeln!(self.out, "{verdict}: {}.", ending.reason)?;
        }
        writeln!(self.out, "Moves: {}", spaced(self.game.moves()))?;
        let question = "Type undo to play on, or press Enter to leave:";
        Ok(self.is_live && self.ask(question)?.as_deref() == Some("undo") && self.undo()?)
    }

    /// The answer in lower case, or `None` at the end of input.
    fn ask(&mut self, question: &str) -> io::Result<Option<String>> {
        write!(self.out, "{question} ")?;
        self.out.flush()?;
        let line = self.input.next();
        if line.is_none() || !self.is_live {
            writeln!(self.out)?;
        }
        Ok(line.map(|line| line.unwrap_or_else(|long| long.start).trim().to_ascii_lowercase()))
    }

    /// Takes back the person's last move and the reply, if there is such a move.
    fn undo(&mut self) -> io::Result<bool> {
        let has_reply = self.game.side_to_move() == self.person;
        let Some(kept) = self.game.moves().len().checked_sub(1 + usize::from(has_reply)) else {
            return Ok(false);
        };
        writeln!(self.out, "Took back {}.", spaced(&self.game.moves()[kept..]))?;
        self.game = self.game.truncated(kept);
        Ok(true)
    }

    fn list_moves(&mut self) -> io::Result<()> {
        match self.game.legal_moves().as_slice() {
            all if all.len() <= MOST_MOVES_LISTED => writeln!(self.out, "{}", spaced(all)),
            all => {
                let (listed, rest) = all.split_at(MOST_MOVES_LISTED);
                writeln!(self.out, "{} and {} more", spaced(listed), rest.len())
            }
        }
    }

    /// The move of the player that `settings` choose, in an unfinished game.
    fn think(&mut self, settings: Settings) -> anyhow::Result<Move> {
        let options = self.engine.options().clone();
        self.engine.set_options(Options { classic: settings, ..options.clone() })?;
        let conclusion = self.engine.search(Task::new(&self.game, &self.limits), &mut |_, _| {})?;
        self.engine.set_options(options)?;
        Ok(conclusion.best_move().expect("an unfinished game has a move"))
    }
}

/// Also reads a move typed with spaces, such as `b1 c1` or `c3c2 a5a2`.
fn parse_loosely(text: &str) -> Result<Move, MoveSyntaxError> {
    let words: Vec<_> = text.split_whitespace().collect();
    let (first, second) = words.split_at(words.len() / 2);
    let as_turn = format!("{},{}", first.concat(), second.concat());
    words.concat().parse().or_else(|_| as_turn.parse()).or_else(|_| text.parse())
}

fn spaced(moves: &[Move]) -> String {
    written(moves).join(" ")
}
