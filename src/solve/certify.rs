//! Turns a value into a certificate, in the format of `docs/certificates.md`.

use std::io::Write;

use super::{Book, Brief, Exhausted, Team, Uncertified, by_search};
use crate::base::{Move, Outcome, Score, Shard};
use crate::rules::Game;
use crate::search::{Budget, Limits, Request};

const FORMAT: u32 = 1;
/// Most of an oracle's answers are in the search's table already.
const FIRST_ORACLE_NODES: u64 = 256;

/// The position as a line of a position file, with its history only where that can matter.
pub(super) fn position_line(game: &Game) -> String {
    if game.stood_twice().next().is_none() {
        return game.setup().to_string();
    }
    let moves: Vec<String> = game.moves().iter().map(Move::to_string).collect();
    format!("{} moves {}", game.start().setup(), moves.join(" "))
}

impl Team<'_> {
    /// Writes the certificate that the request's position is worth `score`. A finished game needs
    /// no score.
    pub fn certify(
        &self,
        request: &Request,
        score: Option<Score>,
        book: &Book,
        out: &mut dyn Write,
    ) -> Result<(), Uncertified> {
        let (game, mover) = (request.game, request.game.side_to_move());
        let (outcome, plies) = match (game.ending(), score) {
            (Some(ending), _) => (ending.outcome, 0),
            (None, Some(Score::Mate(plies @ 1..))) => (Outcome::Win(mover), plies),
            (None, Some(Score::Mate(plies))) => (Outcome::Win(!mover), -plies),
            (None, Some(Score::ProvenDraw)) => (Outcome::Draw, 0),
            (None, _) => return Err(Uncertified::Inexpressible),
        };
        let (value, heroes) = match outcome {
            Outcome::Win(side) if side == mover => (format!("win {plies}"), vec![side]),
            Outcome::Win(side) => (format!("loss {plies}"), vec![side]),
            Outcome::Draw => ("draw".to_owned(), vec![!mover, mover]),
        };
        let (kind, position) = (game.kind(), position_line(game));
        writeln!(out, "plyline proof {FORMAT}\ngame {kind}\nposition {position}\nvalue {value}")?;
        if game.ending().is_none() {
            let oracle = &|game: &Game, plies| self.find_win(&Request { game, ..*request }, plies);
            let within = (plies > 0).then_some(plies.unsigned_abs());
            let mut brief = Brief { heroes: &heroes, within, book, oracle, out };
            let mut inquiry = self.inquiry(request, Budget::new(request));
            let own = self.solver.and_then(|solver| solver.certify(&mut inquiry, &mut brief));
            own.unwrap_or_else(|| by_search::certify(&mut inquiry, &mut brief))?;
        }
        Ok(writeln!(out, "qed")?)
    }

    /// Proves what falls to one shard.
    pub fn work_on(&self, request: &Request, shard: Shard, book: &Book) -> Result<(), Uncertified> {
        let mut inquiry = self.inquiry(request, Budget::new(request));
        self.solver.map_or(Ok(()), |solver| solver.work_on(&mut inquiry, shard, book))
    }

    /// The search for a mate finds the short wins, and the tuned search the long ones.
    fn find_win(&self, request: &Request, within: u32) -> Result<(Move, u32), Exhausted> {
        let mut nodes = FIRST_ORACLE_NODES;
        while !Budget::new(request).is_spent(0) {
            for mate in [Some(within.into()), None] {
                let limits = Limits { nodes: Some(nodes), mate, ..request.limits.clone() };
                let found = self.search_quietly(&Request { threads: 1, ..*request }, &limits);
                let line = found.lines.first().ok_or(Exhausted)?;
                if let Score::Mate(plies @ 1..) = line.score
                    && plies.unsigned_abs() <= within
                {
                    return Ok((line.moves[0], plies.unsigned_abs()));
                }
            }
            nodes = nodes.saturating_mul(2);
        }
        Err(Exhausted)
    }
}
