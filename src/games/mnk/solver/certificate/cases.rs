//! The foe's moves in a quiet position, case by case.

use super::scribe::{Scribe, Steps, Within, Written};
use crate::games::mnk::solver::cells::{Cell, Cells};
use crate::games::mnk::solver::duel::{Duel, Mirror};

/// Keeps the keys of positions with the hero to move apart.
const HERO_TO_MOVE: u64 = 0xd6e8_feb8_6659_fd93;

impl<C: Cells> Scribe<'_, '_, C> {
    pub fn cases(&mut self, duel: &Duel<C>, within: Within) -> Written<C> {
        let (mut all, mut open) = self.forks(duel);
        let mirrors: Vec<&Mirror> =
            self.mirrors().iter().filter(|it| duel.is_symmetric(it)).collect();
        let weights = match within {
            Some(_) => duel.with_roles_swapped().defenders_weights(),
            None => duel.attackers_weights(),
        };
        let busy = self.busy.at(duel, self.ply);
        while let Some((cell, _mark)) = busy.next(&weights, open) {
            let answer = self.after_reply(duel, cell, within)?;
            let zone = answer.zone;
            all.plies = all.plies.max(answer.plies + 1);
            if mirrors.is_empty() {
                self.cover(duel, cell, zone, &answer.text, (&mut all, &mut open));
                continue;
            }
            let lemma = self.lemma(duel.key() ^ HERO_TO_MOVE, answer, within)?;
            self.cover(duel, cell, zone, &lemma.line(0), (&mut all, &mut open));
            for mirror in &mirrors {
                let (cell, proof) = (mirror.cells[cell].into(), lemma.line(mirror.inverse));
                self.cover(duel, cell, mirror.image(zone), &proof, (&mut all, &mut open));
            }
        }
        all.text += "end\n";
        Ok(all)
    }

    /// The cases for the moves that lose to a fork, and the moves that are left open.
    fn forks(&self, duel: &Duel<C>) -> (Steps<C>, C) {
        let mut steps = Steps { text: String::new(), zone: C::NONE, plies: 0 };
        let mut parries = duel.cells();
        for (fork, star) in duel.defence.stars() {
            // Three threats cannot be parried but on the fork itself, which three pairs show.
            let arms: Vec<Cell> = (star & !C::only(fork)).iter().take(3).collect();
            let pairs = [(0, 1), (0, 2), (1, 2)].into_iter().filter(|&(_, b)| b < arms.len());
            for line in pairs.map(|(a, b)| [fork, arms[a], arms[b]]) {
                let cells = C::union(line.into_iter().map(C::only));
                if steps.text.is_empty() || !parries.is_within(cells) {
                    steps.text += &self.step("threat", line);
                    parries &= cells;
                }
            }
            steps.zone |= star;
        }
        if steps.text.is_empty() {
            return (steps, parries);
        }
        let zone = duel.attack.pad(steps.zone, 3);
        (Steps { zone, plies: 4, ..steps }, parries | duel.attack.cells_of_size(2))
    }

    /// Adds what the answer to `cell` settles: the moves outside its zone, and those that are no
    /// better than `cell`.
    fn cover(
        &self,
        duel: &Duel<C>,
        cell: Cell,
        zone: C,
        proof: &str,
        (all, open): (&mut Steps<C>, &mut C),
    ) {
        if !open.is_within(zone) {
            all.text += &self.zone_step("outside", zone);
            all.text += proof;
            all.zone |= zone;
            *open &= zone;
        }
        let dominated = *open & !duel.undominated_by(cell);
        if !dominated.is_empty() {
            all.text += &self.step("same", [cell].into_iter().chain(dominated.iter()));
            all.zone |= C::only(cell);
            *open &= !dominated;
        }
    }
}
