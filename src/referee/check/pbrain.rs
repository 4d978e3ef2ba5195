//! The points of the Gomocup protocol.

use std::time::Duration;

use super::{
    BRIEF, Examinee, Finding, Flaw, MOMENT, Point, TIMED, play_out, positions, require_exit,
    require_legal, require_punctual,
};
use crate::base::excerpt;
use crate::client::{Choice, EngineSpec, Fault, PbrainClient, Process, Stopwatch, Supervisor};
use crate::games::GameKind;
use crate::protocol::gomocup::{Command, Reply, Setting};
use crate::referee::play::Board;
use crate::rules::Game;

pub struct Engine<'a> {
    client: PbrainClient,
    spec: &'a EngineSpec,
    kind: &'a GameKind,
    /// False once it has failed to answer `RESTART`, so that each game needs a new process.
    knows_restart: bool,
}

impl<'a> Examinee<'a> for Engine<'a> {
    fn start(spec: &'a EngineSpec, board: &'a Board) -> Result<Engine<'a>, Flaw> {
        let kind = board.kind().ok_or_else(|| Flaw::Breach("a generic game needs UGI".into()))?;
        let client = PbrainClient::start(spec, kind, &Supervisor::default())?;
        Ok(Engine { client, spec, kind, knows_restart: true })
    }

    fn points() -> Vec<Point<Self>> {
        vec![
            Point::new("answers 'START' with 'OK'", |_| Ok(())).vital(),
            Point::new("answers 'ABOUT'", Self::describes_itself),
            Point::new("does not answer 'INFO'", Self::takes_info_quietly),
            Point::new("answers an unknown command with 'UNKNOWN'", Self::names_nonsense),
            Point::new("moves at 'BEGIN'", Self::begins).vital(),
            Point::new("answers 'RESTART' with 'OK', and clears its board", Self::restarts),
            Point::new("reads 'BOARD'", Self::reads_boards),
            Point::new("plays a game by 'TURN'", Self::plays_game),
            Point::new("keeps to 'timeout_turn'", Self::keeps_move_time),
            Point::new("exits at 'END'", |e| {
                require_exit(&mut e.client.process, "END", e.spec.stall)
            }),
        ]
    }

    fn process(&mut self) -> &mut Process {
        &mut self.client.process
    }
}

impl Engine<'_> {
    fn new_game(&mut self, move_time: Duration) -> Finding {
        self.knows_restart = self.knows_restart && self.client.new_game().is_ok();
        if !self.knows_restart {
            self.client = PbrainClient::start(self.spec, self.kind, &Supervisor::default())?;
        }
        self.client.process.send(Command::Info(Setting::TimeoutTurn, move_time.as_millis() as i64));
        Ok(())
    }

    /// The first line within `limit` that is no mere message.
    fn reply_to(&mut self, command: &str, limit: Duration) -> Result<Option<String>, Fault> {
        self.client.process.send(command);
        let mut watch = Stopwatch::start(limit);
        loop {
            match self.client.process.next_line(&mut watch) {
                Ok(line) if line.starts_with("MESSAGE") || line.starts_with("DEBUG") => {}
                Err(Fault::Silent(_)) => return Ok(None),
                line => return line.map(Some),
            }
        }
    }

    /// Advises on a reply that is missing or not as expected.
    fn expect(&mut self, command: &str, is_right: fn(&Reply) -> bool) -> Finding {
        match self.reply_to(command, self.spec.stall)? {
            Some(line) if Reply::parse(&line).as_ref().is_some_and(is_right) => Ok(()),
            Some(line) => Err(Flaw::Advice(format!("it answered '{}'", excerpt(&line)))),
            None => Err(Flaw::Advice("it gave no reply".to_owned())),
        }
    }

    fn describes_itself(&mut self) -> Finding {
        self.expect("ABOUT", |reply| matches!(reply, Reply::About(_)))
    }

    fn names_nonsense(&mut self) -> Finding {
        self.expect("FLIBBERTIGIBBET", |reply| matches!(reply, Reply::Unknown(_)))
    }

    fn takes_info_quietly(&mut self) -> Finding {
        match self.reply_to("INFO game_type 1\nINFO max_memory 0", MOMENT)? {
            Some(line) => Err(Flaw::Advice(format!("it answered '{}'", excerpt(&line)))),
            None => Ok(()),
        }
    }

    fn advance(&mut self, game: &Game) -> Result<(Game, Choice), Flaw> {
        let choice = self.client.search(game, None, self.spec.stall)?;
        Ok((require_legal(game, &game.setup().to_string(), &choice.text)?, choice))
    }

    fn begins(&mut self) -> Finding {
        self.new_game(BRIEF)?;
        self.advance(&self.kind.new_game()).map(drop)
    }

    /// The second `BOARD` names the stones of the first, which a board that was kept refuses.
    fn restarts(&mut self) -> Finding {
        let game = positions(self.kind).nth(1).unwrap_or_else(|| self.kind.new_game());
        for _ in 0..2 {
            self.new_game(BRIEF)?;
            if !self.knows_restart {
                return Err(Flaw::Advice("it does not, so each game needs a new process".into()));
            }
            self.advance(&game)?;
        }
        Ok(())
    }

    fn reads_boards(&mut self) -> Finding {
        positions(self.kind).try_for_each(|game| {
            self.new_game(BRIEF)?;
            self.advance(&game).map(drop)
        })
    }

    fn plays_game(&mut self) -> Finding {
        self.new_game(BRIEF)?;
        play_out(self.kind, |game| Ok(self.advance(game)?.0))
    }

    /// Many engines open at once, so the position has a few stones.
    fn keeps_move_time(&mut self) -> Finding {
        self.new_game(TIMED)?;
        let game = positions(self.kind).nth(1).unwrap_or_else(|| self.kind.new_game());
        let (_, choice) = self.advance(&game)?;
        require_punctual(self.spec, &choice)
    }
}
