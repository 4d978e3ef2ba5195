//! A game with its variations, comments and names, whichever file it came from.

use super::review::Grade;
use crate::base::{Move, Outcome, Side};
use crate::games::GameKind;
use crate::rules::Game;

pub type NodeId = usize;

/// The nodes lie in one list, so that no depth of variations can overflow the stack.
#[derive(Clone, Debug)]
pub struct GameTree {
    pub kind: GameKind,
    /// The position before the first move.
    pub start: Game,
    pub details: Details,
    nodes: Vec<Node>,
}

/// What a file says about a game. A text is empty where it says nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Details {
    pub id: String,
    /// The first player, then the second.
    pub players: [String; 2],
    pub event: String,
    pub round: String,
    pub date: String,
    pub result: Option<Outcome>,
    /// How the game was won off the board, as in SGF: `R`esignation, `T`ime or `F`orfeit.
    pub manner: String,
    pub remark: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Node {
    /// `None` only at the root.
    pub mv: Option<Move>,
    pub comment: String,
    /// Files keep only the grades of errors.
    pub grade: Option<Grade>,
    /// The line of the file that holds the move, or 0.
    pub line: usize,
    /// The main line's move comes first.
    pub(super) children: Vec<NodeId>,
}

impl GameTree {
    pub const ROOT: NodeId = 0;

    /// A game of `kind` with no moves yet.
    pub fn new(kind: GameKind, start: Game) -> GameTree {
        GameTree { kind, start, details: Details::default(), nodes: vec![Node::default()] }
    }

    /// Adds a move after `parent`'s other continuations. Its legality is the caller's concern.
    pub fn add(&mut self, parent: NodeId, mv: Move) -> NodeId {
        let id = self.nodes.len();
        self.nodes.push(Node { mv: Some(mv), ..Node::default() });
        self.nodes[parent].children.push(id);
        id
    }

    /// Adds moves one after another, and gives the last one's node.
    pub fn add_line(&mut self, parent: NodeId, moves: &[Move]) -> NodeId {
        moves.iter().fold(parent, |parent, &mv| self.add(parent, mv))
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }

    pub fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id]
    }

    /// The main line's move comes first.
    pub fn children(&self, id: NodeId) -> &[NodeId] {
        &self.nodes[id].children
    }

    /// The nodes of the main line, without the root.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> + '_ {
        let next = |&id: &NodeId| self.children(id).first().copied();
        std::iter::successors(next(&GameTree::ROOT), next)
    }

    pub fn main_moves(&self) -> Vec<Move> {
        self.main_line().filter_map(|id| self.nodes[id].mv).collect()
    }

    /// Who moves after `plies` moves.
    pub fn mover(&self, plies: usize) -> Side {
        let first = self.start.side_to_move();
        if plies.is_multiple_of(2) { first } else { !first }
    }
}

impl Node {
    /// Adds a paragraph to the comment.
    pub fn remark(&mut self, text: &str) {
        if !self.comment.is_empty() && !text.is_empty() {
            self.comment.push('\n');
        }
        self.comment += text;
    }
}
