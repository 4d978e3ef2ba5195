//! A game as a file spells it, and the check of its moves against the rules.

use super::{DEEPEST_NESTING, Fault, Listing, MOST_MOVES};
use crate::base::{Move, Outcome};
use crate::records::naming::Claim;
use crate::records::{GameTree, Named, NodeId};
use crate::rules::{Game, IllegalMove};

pub struct Draft {
    pub tree: GameTree,
    /// Where the reading stopped short.
    pub fault: Option<Fault>,
    /// Whether neither the file nor the user named the rule.
    pub is_rule_assumed: bool,
    /// Whether the side to move lost, if the moves do not end the game.
    pub is_forfeit: bool,
}

impl Draft {
    pub fn new(tree: GameTree) -> Draft {
        Draft { tree, fault: None, is_rule_assumed: false, is_forfeit: false }
    }

    /// The game that a file claims on `line`, at its starting position.
    pub fn claimed(claim: &Claim, named: &Named, line: usize) -> Result<Draft, Fault> {
        let kind = named.settle(claim).map_err(|cause| Fault::new(line, cause))?;
        let (start, is_rule_assumed) =
            (kind.new_game(), claim.rules.is_none() && !named.is_required());
        Ok(Draft { is_rule_assumed, ..Draft::new(GameTree::new(kind, start)) })
    }

    pub fn add(&mut self, parent: NodeId, mv: Move, line: usize) -> Result<NodeId, Fault> {
        let id = self.tree.add(parent, mv);
        self.tree.node_mut(id).line = line;
        if id > MOST_MOVES { Err(too_many_moves(line)) } else { Ok(id) }
    }

    /// Adds the main line, up to the first move that cannot be read.
    pub fn add_main_line(&mut self, mut moves: impl Iterator<Item = Result<(Move, usize), Fault>>) {
        let add = |parent, mv: Result<_, _>| mv.and_then(|(mv, line)| self.add(parent, mv, line));
        self.fault = moves.try_fold(GameTree::ROOT, add).err();
    }

    /// Cuts each line at its first illegal move, and fills in the result that the moves give.
    pub fn check(mut self, number: usize) -> Listing {
        let (end, illegal) = self.prune(number);
        let mut fault = illegal.or(self.fault.take());
        let recorded = self.tree.details.result;
        match end.ending().map(|ending| ending.outcome) {
            Some(outcome) if self.is_rule_assumed && recorded.is_some_and(|r| r != outcome) => {
                let line = self.tree.main_line().last().map_or(1, |id| self.tree.node(id).line);
                let cause = format!("game {number} ends as {outcome}, unlike its recorded result");
                fault.get_or_insert(Fault::new(line, cause + &self.advice()));
            }
            Some(outcome) if fault.is_none() => {
                self.tree.details.result = recorded.or(Some(outcome))
            }
            None if self.is_forfeit && fault.is_none() => {
                self.tree.details.result = Some(Outcome::Win(!end.side_to_move()));
                self.tree.details.manner = "F".to_owned();
            }
            _ => {}
        }
        Listing { number, tree: Some(self.tree), fault, is_rule_assumed: self.is_rule_assumed }
    }

    /// Gives the end of the main line, and the fault nearest to that line.
    fn prune(&mut self, number: usize) -> (Game, Option<Fault>) {
        let (mut id, mut game, mut fault) = (GameTree::ROOT, self.tree.start.clone(), None);
        let mut untried = self.tree.children(id).len();
        // The first continuation is tried last, so that only variations need a game set aside.
        let mut forks = Vec::new();
        loop {
            let Some(index) = untried.checked_sub(1) else {
                let Some(fork) = forks.pop() else { return (game, fault) };
                (id, game, untried) = fork;
                continue;
            };
            let child = self.tree.children(id)[index];
            if index > 0 {
                forks.push((id, game.clone(), index));
            }
            match self.try_move(&mut game, child, forks.len()) {
                Ok(()) => (id, untried) = (child, self.tree.children(child).len()),
                Err(cause) => {
                    let line = self.tree.node(child).line;
                    fault = Some(Fault::new(line, format!("game {number}, {cause}")));
                    // No variation may take the place of a main line.
                    let children = &mut self.tree.node_mut(id).children;
                    children.drain(if index == 0 { 0..children.len() } else { index..index + 1 });
                    untried = 0;
                }
            }
        }
    }

    fn try_move(&self, game: &mut Game, id: NodeId, nesting: usize) -> Result<(), String> {
        let (mv, ply) =
            (self.tree.node(id).mv.expect("only the root has none"), game.moves().len() + 1);
        if nesting > DEEPEST_NESTING {
            return Err(format!("move {ply}: variations nest more than {DEEPEST_NESTING} deep"));
        }
        game.play(mv).map_err(|cause| {
            let place = if nesting > 0 { " of a variation" } else { "" };
            let advice = if cause == IllegalMove::GameOver { self.advice() } else { String::new() };
            format!("move {ply}{place}, {mv}: {cause}{advice}")
        })
    }

    fn advice(&self) -> String {
        let advice =
            format!(" (read as {}: the file names no rule, but --game can)", self.tree.kind);
        if self.is_rule_assumed { advice } else { String::new() }
    }
}

pub fn too_many_moves(line: usize) -> Fault {
    Fault::new(line, format!("a game may hold at most {MOST_MOVES} moves"))
}
