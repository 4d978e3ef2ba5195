//! The manager's side of the Gomocup protocol.

use std::fmt::Display;
use std::time::Duration;

use super::messages::Messages;
use super::pbrain_terms::{UNLIMITED, milliseconds, settings, stones_in_order};
use super::{Choice, EngineSpec, Fault, Process, StartError, Stopwatch, Supervisor};
use crate::base::{Move, Size, excerpt};
use crate::protocol::gomocup::{Cell, Command, Reply, Setting};
use crate::protocol::ugi::SWAP;
use crate::rules::{Game, GameKind, Rule};

const PING_INTERVAL: Duration = Duration::from_millis(50);
/// Some engines ignore a command that they do not know, and a new process is always an option.
const RESTART_PATIENCE: Duration = Duration::from_secs(2);
const SETTINGS_PATIENCE: Duration = Duration::from_secs(10);

pub struct PbrainClient {
    pub process: Process,
    spec: EngineSpec,
    size: Size,
    settings: String,
    knowledge: Knowledge,
    /// Its answer to `ABOUT`, if it gave one.
    about: Option<String>,
}

/// What the engine holds of the game.
#[derive(Clone, Copy, PartialEq)]
enum Knowledge {
    Nothing,
    /// Stones of Swap2, from before it knew its colour.
    Offers,
    /// It has moved, so that `TURN` tells it all that it needs.
    Game,
}

impl PbrainClient {
    /// Runs the engine, and waits until it is ready for a new game.
    pub fn start(
        spec: &EngineSpec,
        game: &GameKind,
        supervisor: &Supervisor,
    ) -> Result<PbrainClient, StartError> {
        let rule = game.rule().unwrap_or(Rule::Freestyle);
        let mut client = PbrainClient {
            process: Process::spawn(spec, Some(game), supervisor)?,
            spec: spec.clone(),
            size: game.size(),
            settings: settings(spec, rule),
            knowledge: Knowledge::Nothing,
            about: None,
        };
        client.process.send(Command::About);
        let Size { rows, columns } = client.size;
        client.process.send(Command::Start { width: columns.into(), height: rows.into() });
        let lacks_rectstart = |text: &str| rows != columns && !text.contains("ABOUT");
        let refusal = "it does not know RECTSTART";
        client
            .await_ok(spec.start_up_limit(), |text| lacks_rectstart(text).then_some(refusal))
            .map_err(|fault| client.process.fail_to_start("OK", fault))?;
        client.agree_terms(rule).map_err(|fault| client.process.fail_to_start("ABOUT", fault))?;
        Ok(client)
    }

    /// Sends `RESTART`, since many engines clear their board at nothing else. The command is
    /// optional: an engine that fails here needs a new process, and is not at fault.
    pub fn new_game(&mut self) -> Result<(), Fault> {
        self.knowledge = Knowledge::Nothing;
        self.ping()?;
        self.process.discard_output();
        self.process.send(format_args!("{}\n{}", Command::Restart, self.and_about(&self.settings)));
        self.await_ok(self.spec.stall.min(RESTART_PATIENCE), |_| Some("it does not know RESTART"))?;
        self.await_about().map(drop)
    }

    /// Waits up to `limit` for a move in `game`, with `clock` left if one runs.
    pub fn search(
        &mut self,
        game: &Game,
        clock: Option<Duration>,
        limit: Duration,
    ) -> Result<Choice, Fault> {
        // Some engines add a `BOARD` to the stones that they hold. The others need no `RESTART`.
        if self.knowledge == Knowledge::Offers {
            let _ = self.new_game();
        }
        let mut watch = self.ask(self.request(game), clock, limit)?;
        self.knowledge = Knowledge::Game;
        self.await_answer(&mut watch, Reply::parse, |client, reply, watch| match reply {
            Reply::Move(cell) => Ok(Some(client.name_of(cell))),
            Reply::Suggest(cell) => client.accept_suggestion(cell, watch).map(Some),
            _ => Ok(None),
        })
    }

    /// As [`PbrainClient::search`], for the stones or the colour that it chooses under Swap2.
    pub fn swap2(
        &mut self,
        game: &Game,
        clock: Option<Duration>,
        limit: Duration,
    ) -> Result<Choice, Fault> {
        let stones = stones_in_order(game);
        // Rapfi wants each stone's owner too, as in `BOARD`.
        let request = match self.is_rapfi() {
            true => format!("SWAP2{}", Command::Board(stones)),
            false => {
                Command::Swap2Board(stones.iter().map(|stone| stone.cell).collect()).to_string()
            }
        };
        let mut watch = self.ask(request, clock, limit)?;
        self.knowledge = Knowledge::Offers;
        self.await_answer(&mut watch, Reply::parse_swap2, |client, reply, _| match reply {
            Reply::Unknown(text) if !text.contains("INFO") => {
                Err(refusal("it does not know SWAP2BOARD"))
            }
            Reply::Swap => Ok(Some(SWAP.to_owned())),
            Reply::Moves(cells) => {
                let names: Vec<String> = cells.iter().map(|&cell| client.name_of(cell)).collect();
                Ok(Some(names.join(",")))
            }
            _ => Ok(None),
        })
    }

    pub fn quit(self) {
        self.process.quit(Command::End);
    }

    /// Sends `request`, and starts the engine's clock.
    fn ask(
        &mut self,
        request: impl Display,
        clock: Option<Duration>,
        limit: Duration,
    ) -> Result<Stopwatch, Fault> {
        self.ping()?;
        self.process.discard_output();
        let time_left = Command::Info(Setting::TimeLeft, clock.map_or(UNLIMITED, milliseconds));
        let request = match clock {
            None if self.knowledge == Knowledge::Game => request.to_string(),
            _ => format!("{time_left}\n{request}"),
        };
        let watch = Stopwatch::start(limit);
        self.process.send(request);
        Ok(watch)
    }

    /// Reads replies until `answer_in` finds the answer in one.
    fn await_answer(
        &mut self,
        watch: &mut Stopwatch,
        parse: fn(&str) -> Option<Reply>,
        answer_in: fn(&mut PbrainClient, Reply, &mut Stopwatch) -> Result<Option<String>, Fault>,
    ) -> Result<Choice, Fault> {
        let mut messages = Messages::default();
        loop {
            match parse(&self.process.next_line(watch)?) {
                Some(Reply::Error(text)) => return Err(refusal(&text)),
                Some(Reply::Message(text)) => messages.note(&text),
                Some(reply) => {
                    if let Some(text) = answer_in(self, reply, watch)? {
                        let choice = Choice::new(text, messages.info, watch);
                        return Ok(Choice { messages: messages.lines.into(), ..choice });
                    }
                }
                None => {}
            }
        }
    }

    /// `if_unknown` gives the refusal that the text of an `UNKNOWN` amounts to.
    fn await_ok(
        &mut self,
        limit: Duration,
        if_unknown: impl Fn(&str) -> Option<&'static str>,
    ) -> Result<(), Fault> {
        let mut watch = Stopwatch::start(limit);
        loop {
            match Reply::parse(&self.process.next_line(&mut watch)?) {
                Some(Reply::Ok) => return Ok(()),
                Some(Reply::About(text)) => self.about = Some(text),
                Some(Reply::Error(text)) => return Err(refusal(&text)),
                Some(Reply::Unknown(text)) => {
                    if_unknown(&text).map_or(Ok(()), |cause| Err(refusal(cause)))?;
                }
                _ => {}
            }
        }
    }

    /// An engine that refuses its rule would go on to play another game. It may refuse the rest.
    fn agree_terms(&mut self, rule: Rule) -> Result<(), Fault> {
        if rule != Rule::Freestyle && self.spec.option("rule").is_none() {
            let rule = Command::Info(Setting::Rule, rule.gomocup_number().into()).to_string();
            self.process.send(self.and_about(&rule));
            if let Some(error) = self.await_about()? {
                return Err(Fault::Refused(format!("{rule}: {}", excerpt(&error))));
            }
        }
        self.process.send(self.and_about(&self.settings));
        self.await_about().map(drop)
    }

    /// `INFO` has no reply, so only the answer to a later `ABOUT` shows that it has been dealt
    /// with. Without that, the filling of a large table would fall on the first move's clock.
    fn and_about(&self, info: &str) -> String {
        if self.about.is_some() { format!("{info}\n{}", Command::About) } else { info.to_owned() }
    }

    /// Returns the last `ERROR` that came first.
    fn await_about(&mut self) -> Result<Option<String>, Fault> {
        let (mut watch, mut error) = (Stopwatch::start(SETTINGS_PATIENCE), None);
        while self.about.is_some() {
            match self.process.next_line(&mut watch).map(|line| Reply::parse(&line)) {
                Ok(Some(Reply::About(_))) => break,
                Ok(Some(Reply::Error(text))) => error = Some(text),
                Ok(_) => {}
                Err(Fault::Silent(_)) => self.about = None,
                Err(fault) => return Err(fault),
            }
        }
        Ok(error)
    }

    fn is_rapfi(&self) -> bool {
        self.about.as_ref().is_some_and(|about| about.contains("\"Rapfi\""))
    }

    /// Rapfi drops commands for a moment after it has moved, so it is asked `ABOUT` until it shows
    /// that it is listening. No clock runs meanwhile.
    fn ping(&mut self) -> Result<(), Fault> {
        if !self.is_rapfi() {
            return Ok(());
        }
        self.process.discard_output();
        for _ in 0..=self.spec.stall.div_duration_f64(PING_INTERVAL) as u64 {
            self.process.send(Command::About);
            let mut watch = Stopwatch::start(PING_INTERVAL);
            loop {
                match self.process.next_line(&mut watch).map(|line| Reply::parse(&line)) {
                    Ok(Some(Reply::About(_))) => return Ok(()),
                    Ok(_) => {}
                    Err(Fault::Silent(_)) => break,
                    Err(fault) => return Err(fault),
                }
            }
        }
        Err(Fault::Silent(self.spec.stall))
    }

    fn request(&self, game: &Game) -> Command {
        let is_in_step = self.knowledge == Knowledge::Game && !self.spec.sends_board;
        if let (true, Some(&Move::Place(last))) = (is_in_step, game.moves().last()) {
            return Command::Turn(Cell::of(last, self.size));
        }
        let stones = stones_in_order(game);
        if stones.is_empty() { Command::Begin } else { Command::Board(stones) }
    }

    fn accept_suggestion(&mut self, cell: Cell, watch: &mut Stopwatch) -> Result<String, Fault> {
        self.process.send(Command::Play(cell));
        while !matches!(Reply::parse(&self.process.next_line(watch)?), Some(Reply::Move(_))) {}
        Ok(self.name_of(cell))
    }

    fn name_of(&self, cell: Cell) -> String {
        cell.square(self.size).map_or_else(|| cell.to_string(), |square| square.to_string())
    }
}

fn refusal(text: &str) -> Fault {
    Fault::Refused(excerpt(text))
}
