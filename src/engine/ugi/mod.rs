//! The UGI front end.

mod limits;

use std::io;

use anyhow::ensure;

use super::console::{Console, Job};
use super::inbox::{Input, Urgency};
use super::output::Output;
use super::swap2::{Stage, Turn};
use super::{
    AUTHOR, Diagram, Engine, NAME, Options, Task, VERSION, join, line_info, progress_info,
};
use crate::base::Side;
use crate::protocol::ugi::{Command, Dialect, Go, NO_MOVE, Query, Refusal, Reply, SWAP, Subject};
use crate::rules::Game;
use crate::search::Conclusion;

const HELP: &str = include_str!("help.txt");

/// A refused position leaves none, so that the one before is never searched by mistake.
type Position = Result<Game, NoPosition>;

#[derive(Clone, Debug, thiserror::Error)]
#[error("there is no position, since this refusal: {0}")]
struct NoPosition(String);

/// Speaks UGI on standard input and output until told to quit or the input ends.
pub fn serve(engine: Engine) -> io::Result<()> {
    let output = Output::default();
    let mut session = Session {
        console: Console::open(&output, triage),
        output: &output,
        game: Ok(engine.options().game.new_game()),
        engine,
        dialect: Dialect::default(),
    };
    while let Some(line) = session.console.next_line() {
        session.handle(line);
    }
    output.finish()
}

fn triage(verb: &str) -> Urgency {
    match verb {
        "isready" => Urgency::Ping,
        "ponderhit" => Urgency::Hit,
        "stop" => Urgency::Stop,
        "quit" => Urgency::Quit,
        _ => Urgency::InTurn,
    }
}

fn parse(line: Input) -> Option<Result<Command, Refusal>> {
    line.map_or_else(|long| Some(Err(long.into())), |text| Command::parse(&text))
}

struct Session<'a> {
    console: Console<'a>,
    output: &'a Output,
    engine: Engine,
    game: Position,
    dialect: Dialect,
}

impl Session<'_> {
    fn handle(&mut self, line: Input) {
        let outcome = parse(line).map(|command| {
            let command = command?;
            let subject = command.subject();
            self.execute(command).map_err(|cause| Refusal { subject, cause: cause.to_string() })
        });
        if let Some(Err(refusal)) = outcome {
            refuse(&refusal, self.output, &mut self.game);
        }
    }

    fn execute(&mut self, command: Command) -> anyhow::Result<()> {
        match command {
            Command::Handshake(dialect) => self.shake_hands(dialect),
            Command::IsReady => {
                self.prepare();
                self.output.send(Reply::ReadyOk);
            }
            Command::NewGame(_) => {
                self.engine.new_game();
                self.prepare();
            }
            Command::SetOption { name, value } => self.set_option(&name, &value)?,
            Command::Position { fen, moves } => {
                let start = self.engine.options().game.new_game();
                let mut game = fen.map(|fen| start.with_fen(&fen)).transpose()?.unwrap_or(start);
                game.play_all(moves)?;
                self.game = Ok(game);
            }
            Command::Moves(moves) => {
                self.game.as_mut().map_err(|lack| lack.clone())?.play_all(moves)?;
            }
            Command::Go(go) => self.search(&go)?,
            Command::Perft(depth) => self.perft(depth)?,
            Command::Query(query) => {
                let answer = self.game.as_ref().map(|game| answer(query, game));
                self.output.send(Reply::Response(answer.unwrap_or_else(|_| "error".to_owned())));
            }
            Command::Diagram => self.show_board()?,
            Command::Help => self.output.send(HELP.trim_end()),
            // The console has acted on these already.
            Command::PonderHit | Command::Stop | Command::Quit => {}
        }
        Ok(())
    }

    fn shake_hands(&mut self, dialect: Dialect) {
        self.dialect = dialect;
        self.output.send(Reply::Name(format!("{NAME} {VERSION}")));
        self.output.send(Reply::Author(AUTHOR.to_owned()));
        self.engine
            .options()
            .declarations()
            .for_each(|option| self.output.send(Reply::Option(option)));
        self.output.send(Reply::HandshakeDone(dialect));
    }

    fn prepare(&mut self) {
        // A failure recurs at the next `go`, which can refuse.
        self.engine.prepare().unwrap_or_else(|error| log::warn!("{error}"));
        self.tell_shortfalls();
        self.console.restart_clock();
    }

    fn set_option(&mut self, name: &str, value: &str) -> anyhow::Result<()> {
        let outcome = self.engine.set_option(name, value);
        self.console.restart_clock();
        if outcome.is_ok() && Options::spells(name, "Game") {
            self.game = Ok(self.engine.options().game.new_game());
        }
        Ok(outcome?)
    }

    fn show_board(&self) -> Result<(), NoPosition> {
        let game = self.game.as_ref().map_err(NoPosition::clone)?;
        self.output.send(Diagram(game.setup()));
        self.output.send(format_args!("Game: {}", self.engine.options().game));
        self.output.send(format_args!("FEN: {}", game.setup()));
        if let Some(ending) = game.ending() {
            self.output.send(format_args!("Result: {}, {}", ending.outcome, ending.reason));
        }
        Ok(())
    }

    fn search(&mut self, go: &Go) -> anyhow::Result<()> {
        let Session { console, output, engine, game: position, dialect } = self;
        let (output, dialect) = (*output, *dialect);
        let game = &position.clone()?;
        let limits = &limits::of(go, game, dialect, engine.options().move_overhead)?;
        let stage = go.swap2.then(|| Stage::of(game)).transpose()?;
        engine.check()?;
        let job = limits::job(go);
        ensure!(
            job == Job::Bounded || console.is_listening() && engine.has_own_thread(),
            "no thread starts, so no search can wait for a command: give it a limit"
        );
        let Options { ponder, show_wdl, .. } = *engine.options();
        let conclusion = console.supervise(
            job,
            |control| {
                let show =
                    move |line: &_, progress: &_| line_info(line, progress, dialect, show_wdl);
                let report = output.reporter(&control, show);
                let task = Task { game, limits, control };
                match stage.and_then(Stage::goal) {
                    Some(goal) => engine.start_balancing(task, goal, report),
                    None => engine.start_search(task, report),
                }
            },
            |line| interject(line, job, output, position),
        )?;
        self.tell_shortfalls();
        output.send(progress_info(&conclusion.progress));
        output.send(best_move(&conclusion, stage, ponder));
        Ok(())
    }

    fn tell_shortfalls(&mut self) {
        for shortfall in self.engine.take_shortfalls() {
            self.output.send(Reply::Remark(shortfall));
        }
    }

    fn perft(&mut self, depth: u64) -> anyhow::Result<()> {
        let Session { console, output, engine, game: position, .. } = self;
        let game = position.clone()?;
        let work = |control| engine.start_perft(game, depth, control);
        let counts = console
            .supervise(Job::Graced, work, |line| interject(line, Job::Graced, output, position))?;
        let Some(counts) = counts else {
            output.send(Reply::Remark("perft was stopped".to_owned()));
            return Ok(());
        };
        counts.iter().for_each(|(mv, leaves)| output.send(format_args!("{mv}: {leaves}")));
        let total = if depth == 0 { 1 } else { counts.iter().map(|&(_, leaves)| leaves).sum() };
        output.send(format_args!("Nodes searched: {total}"));
        Ok(())
    }
}

fn best_move(conclusion: &Conclusion, stage: Option<Stage>, may_ponder: bool) -> Reply {
    let Some(line) = conclusion.lines.first() else {
        return Reply::BestMove { best: NO_MOVE.to_owned(), ponder: None };
    };
    let best = match stage.map(|stage| stage.turn(line)) {
        None => line.moves[0].to_string(),
        Some(Turn::Swap) => SWAP.to_owned(),
        Some(Turn::Place(stones)) => join(stones, ","),
    };
    let guess = line.moves.get(1).filter(|_| may_ponder && stage.is_none());
    Reply::BestMove { best, ponder: guess.map(ToString::to_string) }
}

/// Answers a line that cannot wait for the job to end.
fn interject(line: Input, job: Job, output: &Output, game: &mut Position) {
    match parse(line) {
        Some(Ok(Command::IsReady)) => output.send(Reply::ReadyOk),
        Some(Ok(Command::PonderHit)) => {}
        Some(Ok(command)) => {
            let cause = match job {
                Job::Pondering => "the engine is pondering: send ponderhit or stop first",
                _ => "an infinite search is running: send stop first",
            };
            refuse(&Refusal { subject: command.subject(), cause: cause.to_owned() }, output, game);
        }
        Some(Err(refusal)) => refuse(&refusal, output, game),
        None => {}
    }
}

fn refuse(refusal: &Refusal, output: &Output, game: &mut Position) {
    output.send(Reply::Remark(format!("error: {refusal}")));
    match refusal.subject {
        Subject::Position if game.is_ok() => *game = Err(NoPosition(refusal.cause.clone())),
        Subject::Search => output.send(Reply::BestMove { best: NO_MOVE.to_owned(), ponder: None }),
        Subject::Position | Subject::Other => {}
    }
}

fn answer(query: Query, game: &Game) -> String {
    match query {
        Query::P1Turn => (game.side_to_move() == Side::X).to_string(),
        Query::GameOver => game.ending().is_some().to_string(),
        Query::Result => game.ending().map_or("none".to_owned(), |end| end.outcome.to_string()),
        Query::Fen => game.setup().to_string(),
        Query::Moves => join(game.legal_moves(), " "),
        Query::Forbidden => join(game.fouls().into_iter().map(|(point, _)| point), " "),
    }
}
