"""scripts/plyline.py against the real program. PLYLINE_BIN names the folder of the binaries."""

import os
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ.get("PLYLINE_BIN", ROOT / "target" / "debug")) / "plyline"
sys.path.insert(0, str(ROOT / "scripts"))

from plyline import Engine, MoveValue, PlylineError, Score  # noqa: E402


class Client(unittest.TestCase):
    program = PROGRAM

    def engine(self, *arguments, program=None):
        engine = Engine(*arguments, program=program or self.program)
        self.addCleanup(engine.close)
        return engine

    def test_a_position_is_text_or_moves(self):
        engine = self.engine()
        self.assertEqual(engine.analyse("c4a4").bestmove, "c2c5")
        self.assertEqual(engine.analyse(["c4a4"]).score, Score(mate=1))
        self.assertEqual(engine.analyse("c4a4").win_rate, 1)
        self.assertEqual(engine.analyse([]).score, Score(cp=0, proven=True))
        self.assertEqual(engine.analyse("c4a4\nc2c5").result, "p2win")

    def test_limits_and_options_reach_the_engine(self):
        found = self.engine("neutreeko", {"Tables": False}).analyse(depth=3, multipv=2)
        self.assertEqual((found.depth, len(found.lines), found.score.proven), (3, 2, False))

    def test_the_rule_decides_whether_six_in_a_row_wins(self):
        six = "a1 a15 b1 c15 c1 e15 e1 g15 f1 i15 d1"
        results = {"gomoku": "p1win", "standard": None, "renju": "p2win"}
        for game, result in {**results, "caro:20,20": None, "caro6": "p1win"}.items():
            self.assertEqual(self.engine(game).analyse(six, nodes=100).result, result, game)

    def test_every_move_is_solved(self):
        solution = self.engine("tictactoe").solve("a1", all_moves=True)
        self.assertEqual((solution.value, solution.bestmove), ("draw", "b2"))
        self.assertEqual(solution.moves["a2"], MoveValue("loss", 6))

    def test_a_refusal_names_its_cause_and_the_engine_carries_on(self):
        engine = self.engine()
        self.assertRaisesRegex(PlylineError, "not a move", engine.analyse, "Piskvorky")
        self.assertRaisesRegex(PlylineError, "in the way", engine.analyse, "c4c1")
        self.assertEqual(engine.analyse("c4a4").bestmove, "c2c5")
        self.assertRaisesRegex(PlylineError, "unknown game", self.engine("chess").solve)
        self.assertRaisesRegex(PlylineError, "cannot run", self.engine(program=ROOT / "no").solve)


if __name__ == "__main__":
    unittest.main()
