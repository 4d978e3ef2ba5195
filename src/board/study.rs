//! A game with its variations, as the page holds it and the store keeps it.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::grading::{Evaluation, Review};
use super::position::Line;
use crate::base::{Move, Outcome};
use crate::records::annotation::annotate;
use crate::records::review::Grade;
use crate::records::{Details, GameTree, sgf};

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Study {
    pub id: String,
    /// How often it has been kept.
    #[serde(default)]
    pub revision: u64,
    pub game: String,
    /// The starting position, unless it is the usual one.
    fen: Option<String>,
    #[serde(with = "DetailFields")]
    pub details: Details,
    /// The root, then each move after its parent and after the siblings that rank above it.
    nodes: Vec<Node>,
    /// The main line's last node. Moves that were only tried may follow it.
    end: usize,
    /// Who plays each side, in the page's own shape, if the game is being played there.
    #[serde(default)]
    play: Value,
}

#[derive(Deserialize, Serialize)]
#[serde(remote = "Details")]
struct DetailFields {
    id: String,
    players: [String; 2],
    event: String,
    round: String,
    date: String,
    result: Option<Outcome>,
    manner: String,
    remark: String,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
struct Node {
    /// Left out if it is the node before.
    #[serde(skip_serializing_if = "Option::is_none")]
    parent: Option<usize>,
    #[serde(skip_serializing_if = "String::is_empty")]
    r#move: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    grade: Option<Grade>,
    #[serde(skip_serializing_if = "Option::is_none")]
    evaluation: Option<Evaluation>,
}

impl Study {
    /// Its id comes from its content, so a game that is read twice is kept once.
    pub fn of(tree: &GameTree) -> Study {
        let (mut nodes, mut pending) = (Vec::new(), vec![(GameTree::ROOT, None)]);
        while let Some((id, parent)) = pending.pop() {
            let (node, index) = (tree.node(id), nodes.len());
            pending.extend(tree.children(id).iter().rev().map(|&child| (child, Some(index))));
            nodes.push(Node {
                parent: parent.filter(|parent| parent + 1 != index),
                r#move: node.mv.map(|mv| mv.to_string()).unwrap_or_default(),
                comment: node.comment.clone(),
                grade: node.grade,
                evaluation: None,
            });
        }
        let Line { game, fen, .. } = Line::of(&tree.start);
        let (details, end) = (tree.details.clone(), tree.main_line().count());
        let (id, play) = (String::new(), Value::Null);
        let study = Study { id, revision: 0, game, fen, details, nodes, end, play };
        Study { id: fingerprint(study.json().as_bytes()), ..study }
    }

    pub fn json(&self) -> String {
        serde_json::to_string(self).expect("a study has only string keys")
    }

    /// Checks that the nodes form a tree. The rules judge a move when it is shown.
    pub fn check(&self) -> Result<()> {
        ensure!(self.end < self.nodes.len(), "the main line ends at no node");
        for index in 1..self.nodes.len() {
            ensure!(self.parent(index) < index, "node {index} comes before its parent");
            self.nodes[index].r#move.parse::<Move>().with_context(|| format!("node {index}"))?;
        }
        Ok(())
    }

    /// The study must have passed [`Study::check`].
    pub fn main_line(&self) -> Line {
        let moves = self.main_nodes().into_iter().skip(1).map(|node| node.r#move.clone());
        Line { game: self.game.clone(), fen: self.fen.clone(), moves: moves.collect() }
    }

    pub fn move_count(&self) -> usize {
        self.nodes.len() - 1
    }

    /// With the review of the main line, if there is a whole one.
    pub fn sgf(&self) -> Result<String> {
        self.check()?;
        let mut tree = self.tree()?;
        let evaluations: Vec<_> =
            self.main_nodes().into_iter().map(|node| node.evaluation.clone()).collect();
        let review = Review::of(&self.main_line().play()?, &evaluations);
        let best_line = |evaluation: &Option<Evaluation>| -> Option<Vec<Move>> {
            evaluation.as_ref()?.pv.iter().map(|text| text.parse().ok()).collect()
        };
        let lines: Vec<_> = evaluations.iter().map(best_line).collect();
        let moves = review.moves.iter().zip(&lines);
        let moves: Option<Vec<_>> =
            moves.map(|(verdict, line)| verdict.zip(line.as_deref())).collect();
        if let Some(moves) = moves.filter(|moves| !moves.is_empty()) {
            annotate(&mut tree, &moves);
        }
        Ok(sgf::write_tree(&tree))
    }

    /// In a file the main line ends only at a leaf. So what was tried after its end goes in a
    /// variation that repeats the last move.
    fn tree(&self) -> Result<GameTree> {
        let start = self.main_line().start()?;
        let mut tree = GameTree::new(start.kind().clone(), start);
        tree.details = self.details.clone();
        tree.node_mut(GameTree::ROOT).comment.clone_from(&self.nodes[0].comment);
        let (mut ids, mut is_end_repeated) = (vec![GameTree::ROOT], self.end == 0);
        for (index, node) in self.nodes.iter().enumerate().skip(1) {
            let parent = self.parent(index);
            if parent == self.end && !std::mem::replace(&mut is_end_repeated, true) {
                ids[parent] =
                    tree.add(ids[self.parent(parent)], self.nodes[parent].r#move.parse()?);
            }
            ids.push(tree.add(ids[parent], node.r#move.parse()?));
            let added = tree.node_mut(ids[index]);
            (added.comment, added.grade) = (node.comment.clone(), node.grade);
        }
        Ok(tree)
    }

    fn parent(&self, index: usize) -> usize {
        self.nodes[index].parent.unwrap_or(index - 1)
    }

    /// From the root on.
    fn main_nodes(&self) -> Vec<&Node> {
        let parent = |&index: &usize| (index > 0).then(|| self.parent(index));
        let backwards = std::iter::successors(Some(self.end), parent);
        let mut nodes: Vec<_> = backwards.map(|index| &self.nodes[index]).collect();
        nodes.reverse();
        nodes
    }
}

/// A short name for some content.
pub fn fingerprint(content: &[u8]) -> String {
    format!("{:.24x}", Sha256::digest(content))
}
