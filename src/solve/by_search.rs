//! A proof by moves for any game: the search chooses the hero's, and the plain rules list the foe's.

use std::collections::HashSet;

use rustc_hash::FxHashMap;

use super::{Brief, Inquiry, Uncertified};
use crate::base::{Move, Outcome, Side};
use crate::rules::{Game, Rules, Setup, Symmetry};

/// Stands for the length of a win where a draw would do.
const ANY_LENGTH: u32 = 250;

pub fn certify(inquiry: &mut Inquiry, brief: &mut Brief) -> Result<(), Uncertified> {
    let game = inquiry.game;
    let barred: HashSet<&Setup> = game.stood_twice().collect();
    let mut symmetries = game.position().symmetries();
    symmetries.truncate(if barred.is_empty() { usize::MAX } else { 1 });
    for &hero in brief.heroes {
        writeln!(brief.out, "proof {hero} moves")?;
        let within = brief.within.unwrap_or(ANY_LENGTH);
        let (barred, symmetries, stated) = (&barred, &symmetries[..], FxHashMap::default());
        let mut walk = Walk { inquiry, brief, hero, barred, symmetries, stated };
        if game.side_to_move() == hero {
            let answer = walk.choose(game, within)?;
            writeln!(walk.brief.out, "move {}", answer.0)?;
            walk.answer(game, answer)?;
        } else {
            walk.state(game, within)?;
        }
        writeln!(brief.out, "end")?;
    }
    Ok(())
}

struct Walk<'w, 'i, 'b> {
    inquiry: &'w mut Inquiry<'i>,
    brief: &'w mut Brief<'b>,
    hero: Side,
    /// The positions that draw by standing once more.
    barred: &'w HashSet<&'w Setup>,
    symmetries: &'w [Symmetry],
    /// By the least of its images, each position that was written, and its plies.
    stated: FxHashMap<Setup, (Setup, u32)>,
}

impl Walk<'_, '_, '_> {
    /// Whether the game has ended well enough for the hero.
    fn is_achieved(&self, position: &dyn Rules) -> bool {
        let ending = position.ending().map(|ending| ending.outcome);
        let is_drawn = ending == Some(Outcome::Draw) || self.barred.contains(position.setup());
        ending == Some(Outcome::Win(self.hero)) || is_drawn && self.brief.within.is_none()
    }

    fn achieves(&self, position: &dyn Rules, mv: Move) -> bool {
        position.check(mv).is_ok() && self.is_achieved(&*after(position, mv))
    }

    /// The hero's move, and the plies that it needs.
    fn choose(&self, game: &Game, within: u32) -> Result<(Move, u32), Uncertified> {
        // The oracle knows only wins.
        let moves = if self.brief.within.is_none() { game.legal_moves() } else { Vec::new() };
        match moves.into_iter().find(|&mv| self.achieves(game.position(), mv)) {
            Some(mv) => Ok((mv, 1)),
            None => Ok((self.brief.oracle)(game, within)?),
        }
    }

    /// The oracle is told of the history only where the claim depends on it.
    fn onward(&self, game: &Game, mv: Move) -> Result<Game, Uncertified> {
        if self.barred.is_empty() {
            return Ok(Game::new(after(game.position(), mv)));
        }
        let mut next = game.clone();
        next.play(mv).map_err(|_| Uncertified::Inexpressible)?;
        Ok(next)
    }

    /// Proves the hero's move. Gives the symmetry that leads on to a stated position, and the plies.
    fn answer(
        &mut self,
        game: &Game,
        (mv, plies): (Move, u32),
    ) -> Result<(usize, u32), Uncertified> {
        if self.achieves(game.position(), mv) {
            return Ok((0, 1));
        }
        let (symmetry, plies) = self.state(&self.onward(game, mv)?, plies - 1)?;
        Ok((symmetry, plies + 1))
    }

    /// Writes a position with the foe to move, after all that it leads to, unless an image of it
    /// is written already.
    fn state(&mut self, game: &Game, within: u32) -> Result<(usize, u32), Uncertified> {
        let images: Vec<Setup> = self.symmetries.iter().map(|it| it.setup(game.setup())).collect();
        let least = images.iter().min().expect("the identity is a symmetry");
        if let Some((stated, plies)) = self.stated.get(least).filter(|(_, plies)| *plies <= within)
        {
            return Ok((images.iter().position(|image| image == stated).unwrap_or(0), *plies));
        }
        let (mut text, mut plies, mut usual) = (String::new(), 1, None);
        for reply in game.legal_moves() {
            self.inquiry.effort.spend()?;
            let next = after(game.position(), reply);
            if self.is_achieved(&*next) {
                continue;
            }
            plies = plies.max(2);
            if usual.is_some_and(|mv| self.achieves(&*next, mv)) {
                continue;
            }
            let next = self.onward(game, reply)?;
            let rest = within.checked_sub(1).filter(|&rest| rest > 0 && next.ending().is_none());
            let Some(rest) = rest else {
                log::error!("no win in {within} plies from {} after {reply}", game.setup());
                return Err(Uncertified::Inexpressible);
            };
            let choice = self.choose(&next, rest)?;
            let (symmetry, needed) = self.answer(&next, choice)?;
            plies = plies.max(needed + 1);
            match (choice.0, symmetry) {
                (mv, _) if needed == 1 && usual.is_none() => usual = Some(mv),
                (mv, 0) => text += &format!("{reply} {mv}\n"),
                (mv, _) => text += &format!("{reply} {mv} {symmetry}\n"),
            }
        }
        let limit = self.brief.within.map_or(String::new(), |_| format!(" within {plies}"));
        let usual = usual.map_or(String::new(), |mv| format!("else {mv}\n"));
        write!(self.brief.out, "at {}{limit}\n{text}{usual}", game.setup())?;
        self.stated.insert(least.clone(), (game.setup().clone(), plies));
        Ok((0, plies))
    }
}

fn after(position: &dyn Rules, mv: Move) -> Box<dyn Rules> {
    let mut next = position.boxed_clone();
    next.play(mv);
    next
}
