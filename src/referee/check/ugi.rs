//! The points of UGI.

use std::time::Duration;

use super::{
    BRIEF, Examinee, Finding, Flaw, LONGEST_GAME, MOMENT, Point, TIMED, play_out, positions,
    require_exit, require_legal, require_punctual,
};
use crate::base::{Random, Side, excerpt};
use crate::client::{Choice, EngineSpec, Fault, Process, Stopwatch, Supervisor, UgiClient};
use crate::protocol::ugi::{Command, Go, NO_MOVE, Query, Reply};
use crate::referee::play::{Board, Opening};
use crate::rules::Game;

pub struct Engine<'a> {
    client: UgiClient,
    spec: &'a EngineSpec,
    board: &'a Board,
}

impl<'a> Examinee<'a> for Engine<'a> {
    fn start(spec: &'a EngineSpec, board: &'a Board) -> Result<Engine<'a>, Flaw> {
        let client = UgiClient::start(spec, board.kind(), &Supervisor::default())?;
        Ok(Engine { client, spec, board })
    }

    fn points() -> Vec<Point<Self>> {
        vec![
            Point::new("answers the handshake and 'isready'", Self::shakes_hands).vital(),
            Point::new("moves from 'position startpos'", Self::moves_at_start).vital(),
            Point::new("sends one 'bestmove', with nothing after the move", Self::moves_once),
            Point::new("reads 'position startpos moves ...'", Self::reads_moves),
            Point::new("reads 'position fen ...'", Self::reads_fens),
            Point::new("keeps to 'go movetime'", Self::keeps_move_time),
            Point::new("keeps to its own clock, on either side", Self::keeps_clock),
            Point::new("ends 'go depth' and 'go nodes' by itself", Self::keeps_fixed_limits),
            Point::new("answers 'isready' in 'go infinite', and moves at 'stop'", Self::stops),
            Point::new("survives an unknown command", Self::survives_nonsense),
            Point::new("plays a game after 'uginewgame'", Self::plays_game),
            Point::new("answers 'query p1turn', 'gameover' and 'result'", Self::answers_queries),
            Point::new("exits at 'quit'", |e| {
                require_exit(&mut e.client.process, "quit", e.spec.stall)
            }),
        ]
    }

    fn process(&mut self) -> &mut Process {
        &mut self.client.process
    }
}

fn for_time(time: Duration) -> Go {
    Go { movetime: Some(time.as_millis() as u64), ..Go::default() }
}

impl Engine<'_> {
    fn shakes_hands(&mut self) -> Finding {
        let nameless = self.client.name.is_none().then(|| "sends no 'id name'".to_owned());
        let remarks: Vec<String> = self.client.warnings.iter().cloned().chain(nameless).collect();
        match remarks[..] {
            [] => Ok(()),
            _ => Err(Flaw::Advice(format!("it {}", remarks.join("; it ")))),
        }
    }

    /// Asks for a move, and returns the line with that move played.
    fn advance(&mut self, line: &Opening, go: Go) -> Result<(Opening, Choice), Flaw> {
        let position = line.position();
        let request =
            format!("{position}' and '{}", Go { dialect: self.client.dialect, ..go.clone() });
        let breach = |cause| Flaw::Breach(format!("after '{request}' it {cause}"));
        let choice = self.client.search(&position, go, self.spec.stall);
        let choice = choice.map_err(|fault| breach(fault.to_string()))?;
        if choice.text.is_empty() || choice.text == NO_MOVE {
            return Err(breach("gave no move".to_owned()));
        }
        let game = line.game.as_ref().map(|game| require_legal(game, &request, &choice.text));
        let moves = line.moves.iter().chain([&choice.text]).cloned().collect();
        Ok((Opening { fen: line.fen.clone(), moves, game: game.transpose()? }, choice))
    }

    fn moves_at_start(&mut self) -> Finding {
        self.advance(&self.board.start(), for_time(BRIEF)).map(drop)
    }

    fn moves_once(&mut self) -> Finding {
        self.client.send(&self.board.start().position());
        self.client.send(&Command::Go(Box::new(for_time(BRIEF))));
        let mut watch = Stopwatch::start(self.spec.stall);
        let line = loop {
            let line = self.client.process.next_line(&mut watch)?;
            if matches!(Reply::parse(&line), Some(Reply::BestMove { .. })) {
                break line;
            }
        };
        if self.moves_within(MOMENT)? {
            return Err(Flaw::Breach("one 'go' got a second 'bestmove'".to_owned()));
        }
        match line.split_whitespace().count() {
            2 => Ok(()),
            _ => Err(Flaw::Advice(format!("cutegames would hang on '{}'", excerpt(&line)))),
        }
    }

    fn moves_within(&mut self, limit: Duration) -> Result<bool, Fault> {
        let mut watch = Stopwatch::start(limit);
        loop {
            match self.client.next_reply(&mut watch) {
                Ok(Reply::BestMove { .. }) => return Ok(true),
                Ok(_) => {}
                Err(Fault::Silent(_)) => return Ok(false),
                Err(fault) => return Err(fault),
            }
        }
    }

    fn reads_moves(&mut self) -> Finding {
        let Some(kind) = self.board.kind() else {
            let (line, _) = self.advance(&self.board.start(), for_time(BRIEF))?;
            return self.advance(&line, for_time(BRIEF)).map(drop);
        };
        positions(kind)
            .try_for_each(|game| self.advance(&Opening::of(game, kind), for_time(BRIEF)).map(drop))
    }

    fn reads_fens(&mut self) -> Finding {
        let Some(kind) = self.board.kind() else {
            return Err(Flaw::Advice("not tried, since no FEN of this game is known".to_owned()));
        };
        for game in positions(kind) {
            let game = Game::new(game.position().boxed_clone());
            let (line, _) = self.advance(&Opening::of(game, kind), for_time(BRIEF))?;
            if line.game.as_ref().is_some_and(|game| game.ending().is_none()) {
                self.advance(&line, for_time(BRIEF))?;
            }
        }
        Ok(())
    }

    fn keeps_move_time(&mut self) -> Finding {
        let (_, choice) = self.advance(&self.board.start(), for_time(TIMED))?;
        require_punctual(self.spec, &choice)
    }

    /// The opponent has an hour, which shows up an engine that reads the wrong clock.
    fn keeps_clock(&mut self) -> Finding {
        let mut line = self.board.start();
        for side in Side::BOTH {
            let mut go =
                Go { time: [Some(3_600_000); 2], increment: [Some(0); 2], ..Go::default() };
            go.time[side] = Some(TIMED.as_millis() as u64);
            let (next, choice) = self.advance(&line, go)?;
            require_punctual(self.spec, &choice)?;
            line = next;
            if line.game.as_ref().is_some_and(|game| game.ending().is_some()) {
                break;
            }
        }
        Ok(())
    }

    fn keeps_fixed_limits(&mut self) -> Finding {
        let limits =
            [Go { depth: Some(1), ..Go::default() }, Go { nodes: Some(100), ..Go::default() }];
        limits.into_iter().try_for_each(|go| self.advance(&self.board.start(), go).map(drop))
    }

    fn stops(&mut self) -> Finding {
        self.client.send(&self.board.start().position());
        self.client.send(&Command::Go(Box::new(Go { infinite: true, ..Go::default() })));
        if self.moves_within(MOMENT)? {
            return Err(Flaw::Advice("it moved without waiting for 'stop'".to_owned()));
        }
        let readiness = self.client.synchronise();
        self.client.send(&Command::Stop);
        if !self.moves_within(self.spec.stall)? {
            return Err(Flaw::Breach("no 'bestmove' followed 'stop'".to_owned()));
        }
        readiness
            .map_err(|fault| Flaw::Breach(format!("asked 'isready' as it searched, it {fault}")))
    }

    fn survives_nonsense(&mut self) -> Finding {
        self.client.process.send("\nflibbertigibbet 1 2 3");
        Ok(self.client.synchronise()?)
    }

    fn plays_game(&mut self) -> Finding {
        self.client.new_game()?;
        let Some(kind) = self.board.kind() else { return self.plays_generic_game() };
        play_out(kind, |game| {
            let (line, _) = self.advance(&Opening::of(game.clone(), kind), for_time(BRIEF))?;
            Ok(line.game.expect("the rules are known"))
        })
    }

    fn plays_generic_game(&mut self) -> Finding {
        let mut line = self.board.start();
        while line.moves.len() < LONGEST_GAME {
            self.client.send(&line.position());
            if self.client.query(Query::GameOver)? == "true"
                || self.client.query(Query::Result)? != "none"
            {
                break;
            }
            (line, _) = self.advance(&line, for_time(BRIEF))?;
        }
        Ok(())
    }

    /// Asks at the start of a random game, after its first move, and at its end.
    fn answers_queries(&mut self) -> Finding {
        let Some(kind) = self.board.kind() else {
            return self.require_answers(&self.board.start());
        };
        let (mut game, mut random) = (kind.new_game(), Random::new(0));
        while let Some(&mv) = random.choose(&game.legal_moves()) {
            if game.moves().len() < 2 {
                self.require_answers(&Opening::of(game.clone(), kind))?;
            }
            game.play(mv).expect("the move is legal");
        }
        self.require_answers(&Opening::of(game, kind))
    }

    fn require_answers(&mut self, line: &Opening) -> Finding {
        let ending = line.game.as_ref().and_then(Game::ending);
        let mover = line.game.as_ref().map(Game::side_to_move).filter(|_| ending.is_none());
        let truths = [
            (Query::P1Turn, mover.map(|mover| (mover == Side::X).to_string())),
            (Query::GameOver, Some(ending.is_some().to_string())),
            (Query::Result, Some(ending.map_or("none".to_owned(), |end| end.outcome.to_string()))),
        ];
        let position = line.position();
        self.client.send(&position);
        for (query, truth) in truths {
            let asked = Command::Query(query);
            match (self.client.query(query), truth) {
                (Err(Fault::Silent(_)), _) if line.game.is_some() => {
                    let cause = format!("'{asked}' got no reply, and cutegames needs one");
                    return Err(Flaw::Advice(cause));
                }
                (Err(fault), _) => return Err(fault.into()),
                (Ok(answer), Some(truth)) if answer != truth => {
                    let answer = excerpt(&answer);
                    let cause =
                        format!("after '{position}', '{asked}' got '{answer}', not '{truth}'");
                    return Err(Flaw::Breach(cause));
                }
                (Ok(_), _) => {}
            }
        }
        Ok(())
    }
}
