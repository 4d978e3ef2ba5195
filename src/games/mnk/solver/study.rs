//! Turns the prover's one question, whether a side can win, into values for positions and moves.

use super::busy::Busy;
use super::cells::{Cell, Cells};
use super::compact::Compact;
use super::duel::Duel;
use super::prover::{Proof, Prover, UNLIMITED};
use crate::base::{Move, Score};
use crate::rules::Game;
use crate::search::{Budget, Control};
use crate::solve::{Effort, Fact, Facts, Partial, ProofTable, Solution};

/// Each question gets this many nodes at first, and twice as many each time round. The table
/// carries the work over, and an easy question is never kept waiting by a hard one.
const FIRST_ALLOWANCE: u64 = 1 << 10;
/// The nodes spent on making a win shorter, once it is proven.
const SHORTENING_NODES: u64 = 300_000;
/// A smaller allowance is spent before other threads could be of help.
const SHARED_ALLOWANCE: u64 = 1 << 14;
/// How many moves together may cost as much as the position.
const MOVES_PER_ALLOWANCE: u64 = 8;

/// What is known of a position, for the side to move.
#[derive(Clone, Copy, Debug, Default)]
struct Finding {
    /// The plies of a forced win, or negated of a forced loss.
    mate: Option<i32>,
    cannot_win: bool,
    cannot_lose: bool,
    /// A move that wins, holds out longest or is safe. A safe position may need none.
    cell: Option<Cell>,
}

impl Finding {
    fn decide(&mut self, plies: i32, cell: Cell) {
        let (cannot_win, cannot_lose) = (plies < 0, plies > 0);
        *self = Finding { mate: Some(plies), cannot_win, cannot_lose, cell: Some(cell) };
    }

    fn score(self) -> Option<Score> {
        let is_drawn = self.cannot_win && self.cannot_lose;
        self.mate.map(Score::Mate).or(is_drawn.then_some(Score::ProvenDraw))
    }

    /// What the position says of the move that led to it.
    fn of_last_move(self) -> Fact {
        match self.score() {
            Some(score) => Fact::Worth(score.before_move()),
            None if self.cannot_win => Fact::Safe,
            None => Fact::Unknown,
        }
    }
}

pub struct Study<'a, C> {
    pub position: Compact<C>,
    pub proofs: &'a ProofTable,
}

fn allowances() -> impl Iterator<Item = u64> {
    std::iter::successors(Some(FIRST_ALLOWANCE), |allowance| allowance.checked_mul(2))
}

impl<C: Cells> Study<'_, C> {
    /// `moves` are the legal ones.
    pub fn solve(&mut self, effort: &mut Effort, moves: &[Move]) -> Result<Solution, Partial> {
        let duel = self.position.duel.clone();
        let mut finding = Finding::default();
        for allowance in allowances() {
            self.examine(&duel, &mut finding, effort, allowance);
            if let Some(score) = finding.score() {
                return Ok(Solution { score, best: self.best_move(finding).unwrap_or(moves[0]) });
            }
            if effort.check().is_err() {
                break;
            }
        }
        let Finding { cannot_win, cannot_lose, .. } = finding;
        let winless_moves = if cannot_win { moves.to_vec() } else { self.winless(moves) };
        Err(Partial { cannot_win, cannot_lose, winless_moves, obstacle: None })
    }

    /// It searches nothing, and so may run after the time is over.
    fn winless(&self, moves: &[Move]) -> Vec<Move> {
        let (control, busy) = (Control::now(), Busy::among(1));
        let mut effort = Effort::new(Budget::unlimited(&control));
        let mut prover = Prover::new(self.proofs, &mut effort, &self.position.mirrors, &busy);
        let open = prover.survey(&self.position.duel).unwrap_or(!C::NONE);
        let is_open =
            |mv| self.cell_of(mv).map_or(open == !C::NONE, |cell| open.meets(C::only(cell)));
        moves.iter().copied().filter(|&mv| !is_open(mv)).collect()
    }

    /// Learns what it can about `moves`. If `is_free_choice`, they are all the legal ones and
    /// only the best is wanted.
    pub fn weigh(
        &mut self,
        game: &Game,
        effort: &mut Effort,
        moves: &[Move],
        is_free_choice: bool,
    ) -> Facts {
        let duel = self.position.duel.clone();
        let mut facts: Vec<_> = moves.iter().map(|&mv| (mv, Fact::Unknown)).collect();
        let mut root = Finding::default();
        for allowance in allowances() {
            if root.score().is_none() {
                self.examine(&duel, &mut root, effort, allowance);
            }
            let is_any_move_safe = root.cannot_lose && root.cell.is_none();
            if is_free_choice && (root.mate.is_some() || root.cannot_win && is_any_move_safe) {
                break;
            }
            let is_open =
                |fact: Fact| fact == Fact::Unknown || fact == Fact::Safe && !root.cannot_win;
            let open = facts.iter_mut().filter(|(_, fact)| is_open(*fact));
            self.examine_moves(&duel, open, effort, allowance / MOVES_PER_ALLOWANCE);
            if effort.check().is_err() || !facts.iter().any(|&(_, fact)| is_open(fact)) {
                break;
            }
        }
        self.apply(root, &mut facts);
        let lines = self.mating_lines(game, &facts);
        Facts::new(facts, root.cannot_win).with_mating_lines(lines)
    }

    /// Adds what the position's own proof says of its moves, and puts its best move first.
    fn apply(&self, root: Finding, facts: &mut [(Move, Fact)]) {
        let best = self.best_move(root);
        for (mv, fact) in facts.iter_mut().filter(|(_, fact)| !matches!(fact, Fact::Worth(_))) {
            match root.mate {
                Some(plies) if plies < 0 || best == Some(*mv) => {
                    *fact = Fact::Worth(Score::Mate(plies))
                }
                None if root.cannot_lose && (root.cell.is_none() || best == Some(*mv)) => {
                    *fact = Fact::Safe
                }
                _ => {}
            }
        }
        facts.sort_by_key(|&(mv, _)| best != Some(mv));
    }

    fn examine_moves<'f>(
        &mut self,
        duel: &Duel<C>,
        facts: impl Iterator<Item = &'f mut (Move, Fact)>,
        effort: &mut Effort,
        allowance: u64,
    ) {
        let live = duel.cells();
        // A move on a cell that no longer matters is a pass, and all passes are alike.
        let mut of_pass = None;
        for (mv, fact) in facts {
            let cell = self.cell_of(*mv).filter(|&cell| live.meets(C::only(cell)));
            let mut examine = || self.examine_move(duel, cell, effort, allowance);
            let found =
                if cell.is_some() { examine() } else { *of_pass.get_or_insert_with(examine) };
            if found != Fact::Unknown {
                *fact = found;
            }
        }
    }

    fn examine_move(
        &mut self,
        duel: &Duel<C>,
        cell: Option<Cell>,
        effort: &mut Effort,
        allowance: u64,
    ) -> Fact {
        if effort.spend().is_err() {
            return Fact::Unknown;
        }
        let mut next = duel.clone();
        if let Some(cell) = cell {
            if duel.attack.cells_of_size(1).meets(C::only(cell)) {
                return Fact::Worth(Score::Mate(1));
            }
            next.attack_from(duel, cell);
        }
        let mut finding = Finding::default();
        self.examine(&next.with_roles_swapped(), &mut finding, effort, allowance);
        finding.of_last_move()
    }

    /// Asks whether the side to move wins, and then whether the other does, unless that is known.
    fn examine(
        &mut self,
        duel: &Duel<C>,
        known: &mut Finding,
        effort: &mut Effort,
        allowance: u64,
    ) {
        if !known.cannot_win {
            match self.ask(Question::Attack, duel, effort, allowance) {
                Proof::Win { plies, cell, .. } => return known.decide(plies.into(), cell),
                Proof::Safe { .. } => known.cannot_win = true,
                Proof::Open => {}
            }
        }
        let swapped = duel.with_roles_swapped();
        // Strategy stealing: where both have the same goals, the other side cannot do with a
        // move less what this side cannot do.
        if duel.is_level() {
            known.cannot_lose = known.cannot_win;
        } else if !known.cannot_lose {
            match self.ask(Question::Defend, &swapped, effort, allowance) {
                Proof::Win { plies, cell, .. } => known.decide(-i32::from(plies), cell),
                Proof::Safe { cell, .. } => (known.cannot_lose, known.cell) = (true, cell),
                Proof::Open => {}
            }
        }
    }

    /// With no limit a win is found soonest, but it meanders. A rising limit then finds the
    /// shortest, if that is cheap.
    fn ask(
        &mut self,
        question: Question,
        duel: &Duel<C>,
        effort: &mut Effort,
        allowance: u64,
    ) -> Proof<C> {
        let is_shared = allowance >= SHARED_ALLOWANCE;
        let busy = Busy::among(if is_shared { effort.threads() } else { 1 });
        let within = |limit, effort: &mut Effort| {
            let mut prover = Prover::new(self.proofs, effort, &self.position.mirrors, &busy);
            match question {
                Question::Attack => prover.attack(&mut duel.clone(), limit),
                Question::Defend => prover.defend(duel, limit),
            }
        };
        let ever = |effort: &mut Effort| within(UNLIMITED, effort);
        let proof = effort
            .share(allowance, |effort| if is_shared { effort.race(ever) } else { ever(effort) });
        let proof = proof.unwrap_or(Proof::Open);
        let Proof::Win { plies, .. } = proof else { return proof };
        let shorter = effort.share(SHORTENING_NODES, |effort| {
            let limits = (4 - plies % 2..plies).step_by(2);
            let mut proofs = limits.map_while(|limit| within(limit, effort).ok());
            proofs.find(|proof| matches!(proof, Proof::Win { .. }))
        });
        shorter.unwrap_or(proof)
    }

    fn best_move(&self, finding: Finding) -> Option<Move> {
        let duel = &self.position.duel;
        let cell = finding.cell.or_else(|| duel.attackers_weights().heaviest(duel.cells()))?;
        Some(self.move_on(cell))
    }

    pub fn move_on(&self, cell: Cell) -> Move {
        Move::Place(self.position.numbering.square(cell))
    }

    pub fn cell_of(&self, mv: Move) -> Option<Cell> {
        self.position.numbering.cell(super::square_of(mv)?)
    }
}

/// Whether the attacker wins, with this side to move.
#[derive(Clone, Copy)]
enum Question {
    Attack,
    Defend,
}
