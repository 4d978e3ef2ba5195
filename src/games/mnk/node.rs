//! An m,n,k position for the search: a board and an evaluation that follows it.

use super::board::{Board, Observer};
use super::candidates::{self, candidate};
use super::lines::Lines;
use super::pattern::{Rank, Threat};
use crate::base::{Move, Size};
use crate::search::{Candidate, Coverage, MoveCode, Node, Pressure, Value, Verdict};

/// A lead in priors that no history makes up for.
const BEYOND_HISTORY: i16 = 4000;

/// Judges positions and moves. It sees each move's changes as an [`Observer`].
pub trait Evaluator<L: Lines>: Observer<L> + Clone + Send {
    /// See [`Node::IS_SLOW_TO_EVALUATE`].
    const IS_SLOW: bool = false;

    /// Forgets the last move, which `board` has taken back.
    fn take_back(&mut self, board: &Board<L>);

    fn evaluate(&mut self, board: &Board<L>) -> Value;

    /// See [`Node::local_key`].
    fn local_key(&self, _: &Board<L>) -> u64 {
        0
    }

    /// See [`Node::draw_chance`].
    fn draw_chance(&mut self, _: &Board<L>) -> Option<u16> {
        None
    }

    /// Sets the prior of each move.
    fn rate(&mut self, board: &Board<L>, moves: &mut [Candidate]);
}

#[derive(Clone)]
pub struct MnkNode<L: Lines, E> {
    pub board: Board<L>,
    pub evaluator: E,
}

impl<L: Lines, E: Evaluator<L>> Node for MnkNode<L, E> {
    const MOVE_CODES: usize = Size::MAX_SIDE as usize * Size::MAX_SIDE as usize;
    const CAN_REPEAT: bool = false;
    const IS_SLOW_TO_EVALUATE: bool = E::IS_SLOW;

    fn key(&self) -> u64 {
        self.board.key()
    }

    fn key_after(&self, code: MoveCode) -> Option<u64> {
        Some(self.board.key_after(code.index()))
    }

    fn make(&mut self, code: MoveCode) {
        self.board.place(code.index(), &mut self.evaluator);
    }

    /// A stone changes about 8K lines, and a line takes longer to judge as K grows.
    fn move_cost(&self) -> usize {
        self.board.lines.k().pow(2) as usize / 2 + 1
    }

    fn unmake(&mut self) {
        self.board.take_back();
        self.evaluator.take_back(&self.board);
    }

    fn verdict(&self) -> Option<Verdict> {
        self.board.verdict()
    }

    fn pressure(&self) -> Pressure {
        self.board.pressure()
    }

    fn pressure_after(&self, code: MoveCode) -> Pressure {
        match self.board.tallies(code.index())[self.board.mover()].best() {
            Rank::Four | Rank::OpenFour | Rank::Five => Pressure::Check,
            Rank::OpenThree => Pressure::Threat,
            _ => Pressure::Calm,
        }
    }

    fn evaluate(&mut self) -> Value {
        self.evaluator.evaluate(&self.board)
    }

    fn local_key(&self) -> u64 {
        self.evaluator.local_key(&self.board)
    }

    fn draw_chance(&mut self) -> Option<u16> {
        self.board.is_judged().then(|| self.evaluator.draw_chance(&self.board)).flatten()
    }

    fn generate(&mut self, moves: &mut Vec<Candidate>) -> Coverage {
        let (board, mover, start) = (&self.board, self.board.mover(), moves.len());
        if board.count(mover, Threat::Five) > 0 {
            moves.extend(board.cells_making(mover, Threat::Five).map(candidate));
            return Coverage::Partial;
        }
        let coverage = match board.pressure() {
            Pressure::Check => {
                board.for_each_block(|block| moves.push(candidate(block)));
                return Coverage::Forced(2);
            }
            Pressure::Threat => {
                board.defences(moves);
                if board.has_room(mover) { Coverage::Forced(4) } else { Coverage::Partial }
            }
            Pressure::Calm => {
                candidates::near_stones(board, moves);
                Coverage::Partial
            }
        };
        board.drop_forbidden(moves, start);
        self.evaluator.rate(board, &mut moves[start..]);
        // No evaluation is trained on positions with a verdict. Only the root and the end of a
        // mate's line search them, and there the winning move must come first.
        if board.verdict().is_some() {
            for Candidate { code, prior } in &mut moves[start..] {
                *prior = match board.threat(code.index(), mover) {
                    Threat::OpenFour | Threat::Five => 2 * BEYOND_HISTORY,
                    Threat::DoubleThree | Threat::FourThree => BEYOND_HISTORY,
                    _ => 0,
                };
            }
        }
        coverage
    }

    fn checks(&self, is_follow_up: bool, moves: &mut Vec<Candidate>) {
        self.board.promising_fours(is_follow_up, moves);
    }

    /// With no verdict, a win takes five plies or a four in answer to a four, and a win in five
    /// must begin with at least a three. Where a stone can hurt its owner, a quiet move may do.
    fn could_win_within(&self, code: MoveCode, plies: usize) -> bool {
        if !L::IS_FREESTYLE {
            return plies >= 3;
        }
        let best_line = self.board.tallies(code.index())[self.board.mover()].best();
        plies > 6 || self.pressure() == Pressure::Check || plies >= 5 && best_line >= Rank::Three
    }

    fn legal_moves(&self, moves: &mut Vec<Candidate>) {
        moves.extend(
            self.board.empty_cells().filter(|&at| !self.board.is_forbidden(at)).map(candidate),
        );
    }

    fn is_legal(&self, code: MoveCode) -> bool {
        self.board.is_empty(code.index()) && !self.board.is_forbidden(code.index())
    }

    fn decode(&self, code: MoveCode) -> Move {
        Move::Place(self.board.square(code.index()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;
    use crate::games::mnk::freestyle_table::FreestyleTable;
    use crate::games::mnk::network::{Network, NetworkEvaluator};
    use crate::games::mnk::rules::Position;
    use crate::games::mnk::{FIVE, Mnk};
    use crate::rules::Rule;

    #[test]
    fn no_history_can_put_a_move_before_one_that_wins_by_the_verdict() {
        let (mut random, mut wins) = (Random::new(3), 0);
        let game = Mnk { size: Size::new(9, 9), k: FIVE, rule: Rule::Freestyle };
        for _ in 0..60 {
            let board = Board::new(FreestyleTable::get(), &Position::start(game));
            let evaluator = NetworkEvaluator::new(&board, Network::embedded(game.rule));
            let mut node = MnkNode { board, evaluator };
            while let None | Some(Verdict::Win(3 | 5)) = node.verdict() {
                let mut moves = Vec::new();
                node.generate(&mut moves);
                if let Some(Verdict::Win(plies)) = node.verdict() {
                    let best = moves.iter().map(|listed| listed.prior).max().unwrap();
                    for rival in moves.iter().filter(|listed| best - listed.prior < 2000) {
                        node.make(rival.code);
                        assert!(wins_within(&mut node, plies - 1));
                        node.unmake();
                    }
                    wins += 1;
                }
                let Some(chosen) = random.choose(&moves) else { break };
                node.make(chosen.code);
            }
        }
        assert!(wins > 50, "{wins}");
    }

    /// Whether the last mover's verdict is a win within `plies`, whatever the reply.
    fn wins_within(node: &mut impl Node, plies: u8) -> bool {
        let mut replies = Vec::new();
        node.legal_moves(&mut replies);
        replies.iter().all(|reply| {
            node.make(reply.code);
            let is_won = matches!(node.verdict(), Some(Verdict::Win(left)) if left < plies);
            node.unmake();
            is_won
        })
    }
}
