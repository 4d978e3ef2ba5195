//! The Gomocup front end, with Yixin-Board's extensions.

mod board;
mod config;
mod display;
mod memory;
mod session;
mod terms;
mod thinking;

use super::console::Console;
use super::inbox::Urgency;
use super::output::Output;
use super::{AUTHOR, NAME, Options, VERSION};
use crate::protocol::gomocup::yixin::Notice;
use crate::protocol::gomocup::{Cell, Command, CommandParser, Owner, Reply, Stone};
use crate::search::Table;
use board::Board;
use session::Session;

/// Speaks the Gomocup protocol on standard input and output until `END` or the end of input.
pub fn serve() -> anyhow::Result<()> {
    let output = Output::default();
    let mut session = Session::new(Console::open(&output, triage), &output)?;
    config::load(
        |name, value| session.configure(name, value),
        |fault| output.send(Reply::Message(fault)),
    );
    let mut parser = CommandParser::default();
    while let Some(line) = session.console.next_line() {
        let refusal = match parser.feed(line) {
            Some(Ok(command)) => {
                execute(&mut session, command).err().map(|cause| Reply::Error(cause.to_string()))
            }
            Some(Err(refusal)) => Some(refusal),
            None => None,
        };
        refusal.into_iter().for_each(|refusal| output.send(refusal));
        session.ponder().unwrap_or_else(|cause| log::debug!("not pondering: {cause}"));
    }
    Ok(output.finish()?)
}

fn triage(verb: &str) -> Urgency {
    match verb {
        "yxstop" => Urgency::Stop,
        "end" => Urgency::Quit,
        _ => Urgency::InTurn,
    }
}

fn execute(session: &mut Session, command: Command) -> anyhow::Result<()> {
    let (output, usual_lines) = (session.output, session.engine.options().multi_pv);
    match command {
        Command::Start { width, height } => {
            session.board = None;
            session.start(Board::new(width, height)?)?;
        }
        Command::Restart => {
            let board = session.board()?.with_stones(&[])?;
            session.engine.new_game();
            session.start(board)?;
        }
        Command::Info(setting, value) => session.inform(setting, value),
        Command::Begin => session.play(usual_lines)?,
        Command::Turn(cell) => {
            session.board()?.place(Stone { cell, owner: Owner::Opponent })?;
            session.play(usual_lines)?;
        }
        Command::Board(stones) => {
            session.board = Some(session.board()?.with_stones(&stones)?);
            session.play(usual_lines)?;
        }
        Command::SetBoard(stones) => session.board = Some(session.board()?.with_stones(&stones)?),
        Command::Play(cell) => {
            session.board()?.place(Stone { cell, owner: Owner::Own })?;
            output.send(Reply::Move(cell));
        }
        Command::Takeback(cell) => {
            session.board()?.remove(cell)?;
            output.send(Reply::Ok);
        }
        Command::Swap2Board(cells) => session.swap2(&cells)?,
        Command::Swap2Step(step) => session.swap2_step(step)?,
        Command::BestLines(lines) => session.play(lines.try_into().unwrap_or(1))?,
        Command::Defend => session.play(usize::MAX)?,
        Command::BalanceOne(score) => session.balance(1, score)?,
        Command::BalanceTwo(score) => session.balance(2, score)?,
        Command::Block(cells) => block(session, &cells, true)?,
        Command::Unblock(cells) => block(session, &cells, false)?,
        Command::UnblockAll => session.blocked.clear(),
        Command::About => output.send(Reply::About(format!(
            r#"name="{NAME}", version="{VERSION}", author="{AUTHOR}""#
        ))),
        Command::ClearHash => session.engine.new_game(),
        Command::ShowFouls => output.send(Notice::Fouls(fouls(session).unwrap_or_default())),
        Command::ShowLimits => {
            let cores = std::thread::available_parallelism().map_or(1, usize::from);
            let threads = cores.min(Options::MAX_THREADS);
            output.send(Notice::Limits { threads, hash_kib: Table::MAX_MIB << 10 });
        }
        // The console has acted on these already.
        Command::Stop | Command::End => {}
    }
    Ok(())
}

fn block(session: &mut Session, cells: &[Cell], is_blocked: bool) -> anyhow::Result<()> {
    let board = session.board()?;
    let squares = cells.iter().map(|&cell| board.square(cell)).collect::<Result<Vec<_>, _>>()?;
    for square in squares {
        if is_blocked {
            session.blocked.insert(square)
        } else {
            session.blocked.remove(&square)
        };
    }
    Ok(())
}

fn fouls(session: &mut Session) -> anyhow::Result<Vec<Cell>> {
    let mover = session.board()?.mover();
    let game = session.game(mover)?;
    Ok(game.fouls().into_iter().map(|(point, _)| Cell::of(point, game.setup().size())).collect())
}
