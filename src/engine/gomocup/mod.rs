//! The Gomocup front end, which plays freestyle Gomoku.

mod board;
mod config;
mod terms;

use anyhow::{Context, ensure};

use super::console::{Console, Job, Urgency};
use super::output::Output;
use super::{AUTHOR, Engine, NAME, Options, Task, VERSION, line_info};
use crate::base::Size;
use crate::protocol::gomocup::{Cell, Command, CommandParser, Owner, Reply, Setting, Stone};
use crate::protocol::ugi::{Dialect, Info};
use crate::search::{Line, Progress, Table};
use board::Board;
use terms::Terms;

const NO_BOARD: &str = "there is no board yet: send START first";

/// Speaks the Gomocup protocol on standard input and output until `END` or the end of input.
pub fn serve() -> anyhow::Result<()> {
    let output = Output::default();
    let mut engine = Engine::new(Options::default())?;
    config::load(&mut engine, |fault| output.send(Reply::Message(fault)));
    let mut session = Session {
        console: Console::open(&output, triage)?,
        output: &output,
        terms: Terms::new(engine.options()),
        engine,
        board: None,
    };
    let mut parser = CommandParser::default();
    while let Some(line) = session.console.next_line() {
        let refusal = match parser.feed(line) {
            Some(Ok(command)) => {
                session.execute(command).err().map(|cause| Reply::Error(cause.to_string()))
            }
            Some(Err(refusal)) => Some(refusal),
            None => None,
        };
        refusal.into_iter().for_each(|refusal| output.send(refusal));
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

struct Session<'a> {
    console: Console<'a>,
    output: &'a Output,
    engine: Engine,
    terms: Terms,
    board: Option<Board>,
}

impl Session<'_> {
    fn execute(&mut self, command: Command) -> anyhow::Result<()> {
        let usual_lines = self.engine.options().multi_pv;
        match command {
            Command::Start { width, height } => {
                self.board = None;
                self.start(Board::new(width, height)?)?;
            }
            Command::Restart => {
                let board = self.board()?.with_stones(&[])?;
                self.start(board)?;
            }
            Command::Info(setting, value) => self.inform(setting, value),
            Command::Begin => self.play(usual_lines)?,
            Command::Turn(cell) => {
                self.board()?.place(Stone { cell, owner: Owner::Opponent })?;
                self.play(usual_lines)?;
            }
            Command::Board(stones) => {
                self.board = Some(self.board()?.with_stones(&stones)?);
                self.play(usual_lines)?;
            }
            Command::SetBoard(stones) => self.board = Some(self.board()?.with_stones(&stones)?),
            Command::BestLines(lines) => {
                self.play(lines.clamp(1, Options::MAX_MULTI_PV as i64) as usize)?;
            }
            Command::Play(cell) => {
                self.board()?.place(Stone { cell, owner: Owner::Own })?;
                self.output.send(Reply::Move(cell));
            }
            Command::Takeback(cell) => {
                self.board()?.remove(cell)?;
                self.output.send(Reply::Ok);
            }
            Command::About => self.output.send(Reply::About(format!(
                r#"name="{NAME}", version="{VERSION}", author="{AUTHOR}""#
            ))),
            Command::Swap2Board(_) => anyhow::bail!("Swap2 is not played"),
            Command::ClearHash => self.engine.new_game(),
            Command::ShowLimits => self.show_limits(),
            // The console has acted on these already.
            Command::Stop | Command::End => {}
        }
        Ok(())
    }

    fn board(&mut self) -> anyhow::Result<&mut Board> {
        self.board.as_mut().context(NO_BOARD)
    }

    fn start(&mut self, board: Board) -> anyhow::Result<()> {
        let game = board.kind().clone();
        self.engine.set_options(Options { game, ..self.engine.options().clone() })?;
        self.engine.new_game();
        self.engine.prepare()?;
        self.terms.new_game();
        self.board = Some(board);
        self.console.restart_clock();
        self.output.send(Reply::Ok);
        Ok(())
    }

    fn inform(&mut self, setting: Setting, value: i64) {
        self.terms.set(setting, value);
        if matches!(setting, Setting::MaxMemory | Setting::HashSize | Setting::ThreadNum) {
            let (hash_mib, threads) = (self.terms.hash_mib(), self.terms.threads());
            let options = Options { threads, ..self.engine.options().clone() };
            // Threads first, as they should change even if the memory cannot be had.
            for options in [options.clone(), Options { hash_mib, ..options }] {
                if let Err(error) = self.engine.set_options(options) {
                    self.output.send(Reply::Message(error.to_string()));
                }
            }
        }
    }

    /// Yixin-Board sizes its settings by these. It takes the hash as a power of two of KiB.
    fn show_limits(&self) {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let hash = (Table::MAX_MIB << 10).ilog2();
        let threads = threads.min(Options::MAX_THREADS);
        self.output.send(Reply::Message(format!("INFO MAX_THREAD_NUM {threads}")));
        self.output.send(Reply::Message(format!("INFO MAX_HASH_SIZE {hash}")));
    }

    /// Searches while showing `lines` lines, then plays the best move.
    fn play(&mut self, lines: usize) -> anyhow::Result<()> {
        let usual = self.engine.options().clone();
        self.engine.set_options(Options { multi_pv: lines, ..usual.clone() })?;
        let choice = self.choose();
        self.engine.set_options(usual)?;
        let cell = choice?;
        self.board()?.place(Stone { cell, owner: Owner::Own })?;
        self.output.send(Reply::Move(cell));
        Ok(())
    }

    fn choose(&mut self) -> anyhow::Result<Cell> {
        let rule = self.terms.rule();
        ensure!(rule == 0, "rule {rule} is not played: only freestyle is, which is rule 0");
        let game = &self.board()?.unfinished_game()?;
        let Session { console, output, engine, terms, .. } = self;
        let size = game.setup().size();
        let limits = &terms.limits(engine.options().move_overhead);
        let conclusion = console.supervise(
            Job::Graced,
            |control| {
                let report =
                    output.reporter(&control, move |line, progress| message(line, progress, size));
                engine.start_search(Task { game, limits, control }, report)
            },
            drop,
        )?;
        terms.spend(conclusion.progress.elapsed);
        conclusion.best_move().and_then(|mv| board::cell_of(mv, size)).context("there is no move")
    }
}

/// A line of the search in UGI's words, but with cells for moves.
fn message(line: &Line, progress: &Progress, size: Size) -> Reply {
    let cells = line.moves.iter().filter_map(|&mv| board::cell_of(mv, size));
    let pv = cells.map(|cell| cell.to_string()).collect();
    let info = Info { pv, ..line_info(line, progress, Dialect::Ugi) }.to_string();
    Reply::Message(info.trim_start_matches("info ").to_owned())
}
