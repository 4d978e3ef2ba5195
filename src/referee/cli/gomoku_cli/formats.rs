//! A game as c-gomoku-cli prints and stores it. Its users' scripts read these very words.

use crate::base::{Outcome, Side};
use crate::engine::Diagram;
use crate::records::{GameRecord, GameTree, Termination, pgn, sgf};
use crate::referee::files;
use crate::referee::play::{Board, Remark};
use crate::referee::stats::Wdl;

const COLOURS: [&str; 2] = ["Black", "White"];

pub struct Finished<'a> {
    pub game: &'a GameRecord,
    pub remarks: &'a [Remark],
    /// In the schedule, from 1.
    pub number: usize,
    /// `ROUND.GAME`.
    pub round: String,
}

impl Finished<'_> {
    /// The number in brackets names the log file, of which there is one here.
    pub fn headline(&self) -> String {
        let (GameRecord { p1, p2, result, .. }, number) = (self.game, self.number);
        let (result, reason) = (pgn::result(*result), self.reason());
        format!("[1] Finished game {number} ({p1} vs {p2}): {result} {{{reason}}}")
    }

    fn reason(&self) -> String {
        let GameRecord { result, termination, reason, .. } = self.game;
        let Outcome::Win(winner) = *result else {
            let is_full = *termination == Termination::Normal;
            return format!(
                "Draw by {}",
                if is_full { "fullfilled board" } else { "adjudication" }
            );
        };
        let last_mover = Side::BOTH[(self.game.moves.len() + 1) % 2];
        let manner = match termination {
            Termination::Normal if last_mover != winner => {
                let foul = reason.trim_start_matches("foul: ");
                return format!("Black play forbidden move - {foul}");
            }
            Termination::Normal => "five connection",
            Termination::Adjudication => "adjudication",
            Termination::TimeForfeit => "time forfeit",
            Termination::IllegalMove => "opponent illegal move",
            Termination::Abandoned | Termination::MemoryForfeit => "opponent crash",
        };
        format!("{} win by {manner}", COLOURS[winner])
    }

    /// Tags and no moves, for rating programs. The result is White's, who moves second.
    pub fn pgn(&self) -> String {
        let result = pgn::result(match self.game.result {
            Outcome::Win(winner) => Outcome::Win(!winner),
            Outcome::Draw => Outcome::Draw,
        });
        let tags = [
            ("Event", self.number.to_string()),
            ("Date", now()),
            ("Round", self.round.clone()),
            ("Black", self.game.p1.clone()),
            ("White", self.game.p2.clone()),
            ("Result", result.to_owned()),
            ("Termination", self.reason()),
            ("PlyCount", (self.game.moves.len() - self.game.opening_plies).to_string()),
        ];
        let tags = tags.map(|(name, value)| pgn::tag(name, &value));
        format!("{}\n{result}\n\n", tags.concat())
    }

    pub fn sgf(&self) -> String {
        let mut tree = GameTree::of_record(self.game).expect("the referee judged every move");
        tree.details.id = self.number.to_string();
        tree.details.event = self.players();
        tree.details.round = self.round.clone();
        tree.details.date = now();
        // Its results are `B+1` and `W+1`, however they came about.
        tree.details.manner = "1".to_owned();
        sgf::write_tree(&tree) + "\n"
    }

    pub fn messages(&self) -> String {
        let heading =
            format!("{:-<40}\nGame ID: {}\nEngines: {}\n", "", self.number, self.players());
        heading + &self.remark_lines()
    }

    /// The engines' messages and the last position.
    pub fn details(&self, board: &Board) -> String {
        let mut game = board.start().game.expect("the board is a known one");
        self.game.moves.iter().for_each(|text| drop(game.play_text(text)));
        format!("{}{}", self.remark_lines(), Diagram(game.setup()))
    }

    fn remark_lines(&self) -> String {
        let line = |Remark { ply, side, text }: &Remark| {
            format!("{ply}) {}: {text}\n", self.game.player(*side))
        };
        self.remarks.iter().map(line).collect()
    }

    fn players(&self) -> String {
        format!("{} x {}", self.game.p1, self.game.p2)
    }
}

/// Wins, losses and draws, the share of the points, and the games.
pub fn score([first, second]: [&str; 2], score: Wdl) -> String {
    let (Wdl { wins, draws, losses }, games) = (score, score.games());
    let share = score.points() / games as f64;
    format!("{first} vs {second}: {wins} - {losses} - {draws}  [{share:.3}] {games}")
}

/// Such as `2026.01.31 23:59:59`, in UTC.
fn now() -> String {
    files::now().replace('-', ".").replace('T', " ").replace('Z', "")
}
