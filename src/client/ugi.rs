//! The runner's side of UGI.

use std::fmt::Display;
use std::time::Duration;

use super::{Choice, EngineSpec, Fault, Process, Protocol, StartError, Stopwatch, Supervisor};
use crate::base::{Bound, Score, excerpt};
use crate::games::GameKind;
use crate::protocol::ugi::{Command, Declaration, Dialect, Go, Info, OptionKind, Query, Reply};
use crate::records::MoveInfo;

const GAME_OPTION: &str = "Game";
/// An engine may print without end, so only so much of its handshake is kept.
const MOST_OPTIONS: usize = 4096;
const LONGEST_OPTION: usize = 256;
const MOST_CHOICES: usize = 32;
const MOST_WARNINGS: usize = 32;

pub struct UgiClient {
    pub process: Process,
    pub dialect: Dialect,
    /// From `id name`.
    pub name: Option<String>,
    /// What went wrong at start-up without stopping it, each to follow the engine's name.
    pub warnings: Vec<String>,
    options: Vec<(String, OptionKind)>,
    stall: Duration,
    /// The move that it expects, while it ponders.
    pondering_on: Option<String>,
}

impl UgiClient {
    /// Runs the engine, sets its game and options, and waits until it is ready for a new game.
    pub fn start(
        spec: &EngineSpec,
        game: Option<&GameKind>,
        supervisor: &Supervisor,
    ) -> Result<UgiClient, StartError> {
        let mut client = UgiClient {
            process: Process::spawn(spec, game, supervisor)?,
            dialect: if spec.protocol == Protocol::Uci { Dialect::Uci } else { Dialect::Ugi },
            name: None,
            warnings: Vec::new(),
            options: Vec::new(),
            stall: spec.stall,
            pondering_on: None,
        };
        let awaited = if client.dialect == Dialect::Uci { "uciok" } else { "ugiok" };
        client
            .shake_hands(spec.start_up_limit())
            .map_err(|fault| client.process.fail_to_start(awaited, fault))?;
        client
            .configure(spec, game)
            .map_err(|fault| client.process.fail_to_start("readyok", fault))?;
        Ok(client)
    }

    pub fn send(&mut self, command: &Command) {
        self.process.send(command);
    }

    /// The next reply, skipping lines that are none.
    pub fn next_reply(&mut self, watch: &mut Stopwatch) -> Result<Reply, Fault> {
        loop {
            if let Some(reply) = Reply::parse(&self.process.next_line(watch)?) {
                return Ok(reply);
            }
        }
    }

    /// The next reply, if one comes within `wait`. Send `stop` between two polls.
    pub fn poll(&mut self, wait: Duration) -> Result<Option<Reply>, Fault> {
        match self.next_reply(&mut Stopwatch::start(wait)) {
            Err(Fault::Silent(_)) => Ok(None),
            reply => reply.map(Some),
        }
    }

    /// Waits for `readyok`, and drops whatever comes before it.
    pub fn synchronise(&mut self) -> Result<(), Fault> {
        self.send(&Command::IsReady);
        let mut watch = Stopwatch::start(self.stall);
        while self.next_reply(&mut watch)? != Reply::ReadyOk {}
        Ok(())
    }

    pub fn new_game(&mut self) -> Result<(), Fault> {
        self.stop_pondering(&mut Stopwatch::start(self.stall))?;
        self.send(&Command::NewGame(self.dialect));
        self.synchronise()
    }

    /// Sends the `position` command, and waits up to `limit` for a move.
    pub fn search(
        &mut self,
        position: impl Display,
        go: Go,
        limit: Duration,
    ) -> Result<Choice, Fault> {
        let request = format!("{position}\n{}", Go { dialect: self.dialect, ..go });
        if self.pondering_on.is_none() {
            self.process.discard_output();
        }
        let mut watch = Stopwatch::start(limit);
        self.stop_pondering(&mut watch)?;
        self.process.send(request);
        self.await_move(&mut watch)
    }

    /// Has it think about `position` followed by the move that it has `expected`.
    pub fn ponder(&mut self, position: &str, expected: String, go: Go) {
        let go = Go { dialect: self.dialect, ponder: true, ..go };
        self.process.send(format_args!("{position} {expected}\n{go}"));
        self.pondering_on = Some(expected);
    }

    /// If it is pondering on `last_move`, tells it so and waits up to `limit` for its move.
    pub fn ponder_hit(
        &mut self,
        last_move: &str,
        limit: Duration,
    ) -> Option<Result<Choice, Fault>> {
        self.pondering_on.take_if(|expected| expected == last_move)?;
        let mut watch = Stopwatch::start(limit);
        self.send(&Command::PonderHit);
        Some(self.await_move(&mut watch))
    }

    /// Drops the move that a pondering engine still owes.
    pub fn stop_pondering(&mut self, watch: &mut Stopwatch) -> Result<(), Fault> {
        if self.pondering_on.take().is_some() {
            self.send(&Command::Stop);
            self.await_move(watch)?;
        }
        Ok(())
    }

    fn await_move(&mut self, watch: &mut Stopwatch) -> Result<Choice, Fault> {
        let mut info = MoveInfo::default();
        loop {
            match self.next_reply(watch)? {
                Reply::Info(line) => self.note(&line, &mut info),
                Reply::BestMove { best, ponder } => {
                    return Ok(Choice { ponder, ..Choice::new(best, info, watch) });
                }
                _ => {}
            }
        }
    }

    pub fn query(&mut self, query: Query) -> Result<String, Fault> {
        self.send(&Command::Query(query));
        let mut watch = Stopwatch::start(self.stall);
        loop {
            if let Reply::Response(text) = self.next_reply(&mut watch)? {
                return Ok(text.trim().to_ascii_lowercase());
            }
        }
    }

    pub fn declares_game(&self) -> bool {
        self.declared(GAME_OPTION).is_some()
    }

    pub fn quit(self) {
        self.process.quit(Command::Quit);
    }

    /// The kind of an option, if the engine has it.
    pub fn declared(&self, name: &str) -> Option<&OptionKind> {
        let declared = self.options.iter().find(|option| option.0.eq_ignore_ascii_case(name));
        declared.map(|(_, kind)| kind)
    }

    /// One of the engine's scores, with a mate counted in plies.
    pub fn in_plies(&self, score: Score) -> Score {
        match score {
            Score::Mate(moves) if self.dialect == Dialect::Uci => {
                Score::Mate(moves.saturating_mul(2) - i32::from(moves > 0))
            }
            score => score,
        }
    }

    fn shake_hands(&mut self, limit: Duration) -> Result<(), Fault> {
        self.send(&Command::Handshake(self.dialect));
        let mut watch = Stopwatch::start(limit);
        loop {
            match self.next_reply(&mut watch)? {
                Reply::Name(name) => self.name = Some(excerpt(&name)),
                Reply::Option(Declaration { name, mut kind, .. })
                    if self.options.len() < MOST_OPTIONS && name.len() < LONGEST_OPTION =>
                {
                    if let OptionKind::Combo(choices) = &mut kind {
                        let short = choices.iter().filter(|choice| choice.len() < LONGEST_OPTION);
                        *choices = short.take(MOST_CHOICES).cloned().collect();
                    }
                    self.options.push((name.trim().to_owned(), kind));
                }
                Reply::HandshakeDone(_) => return Ok(()),
                _ => {}
            }
        }
    }

    fn configure(&mut self, spec: &EngineSpec, game: Option<&GameKind>) -> Result<(), Fault> {
        // An engine with names of its own for the games gets them through `option.Game`.
        if let Some(game) = game
            && spec.option(GAME_OPTION).is_none()
        {
            if self.declares_game() {
                self.set_option(GAME_OPTION, &game.to_string());
            } else if !spec.has_blanks_for(game) {
                self.warn(
                    "is not told the board: it declares no Game option, and its arguments have \
                     no {game}, {m}, {n} or {k}",
                );
            }
        }
        if spec.ponder {
            self.set_option("Ponder", "true");
        }
        spec.options.iter().for_each(|(name, value)| self.set_option(name, value));
        self.send(&Command::NewGame(self.dialect));
        self.send(&Command::IsReady);
        let mut watch = Stopwatch::start(spec.start_up_limit());
        loop {
            match self.next_reply(&mut watch)? {
                Reply::Remark(text) if text.starts_with("error") => {
                    let text: String = text.chars().take(LONGEST_OPTION).collect();
                    self.warn(&format!("says: {}", text.replace(char::is_control, " ")));
                }
                Reply::ReadyOk => return Ok(()),
                _ => {}
            }
        }
    }

    fn set_option(&mut self, name: &str, value: &str) {
        let is_button = self.declared(name).map(|kind| *kind == OptionKind::Button);
        if is_button.is_none() {
            self.warn(&format!("declares no option '{name}'"));
        }
        let value = match (is_button, value) {
            (Some(true), "false") => return,
            (Some(true), _) => "",
            _ => value,
        };
        self.send(&Command::SetOption { name: name.to_owned(), value: value.to_owned() });
    }

    fn warn(&mut self, warning: &str) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(warning.to_owned());
        }
    }

    /// Keeps the latest figures of the best line, with a mate counted in plies.
    fn note(&self, line: &Info, info: &mut MoveInfo) {
        info.nodes = line.nodes.or(info.nodes);
        if line.multi_pv.is_some_and(|rank| rank > 1) {
            return;
        }
        info.depth = line.depth.or(info.depth);
        info.score = match line.score {
            Some((Score::Mate(..0), Bound::Lower) | (Score::Mate(0..), Bound::Upper)) => info.score,
            Some((score @ Score::Mate(_), _) | (score, Bound::Exact)) => Some(self.in_plies(score)),
            Some((bounded, _)) => info.score.or(Some(bounded)),
            None => info.score,
        };
    }
}
