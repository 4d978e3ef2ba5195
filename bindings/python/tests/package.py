"""The installed package. PLYLINE_BIN names the folder of the binaries, to compare it with."""

import copy
import dataclasses
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from plyline import Engine, Game, PlylineError

# It finds the package already imported, and so tests that in place of scripts/plyline.py.
sys.path.append(str(Path(__file__).resolve().parents[3] / "tests"))
import python_client  # noqa: E402

os.environ["PATH"] = ""


class ScriptsInProcess(python_client.Client):
    program = "plyline"


class Games(unittest.TestCase):
    def test_a_game_is_played_and_taken_back(self):
        game = Game("tictactoe", "a1 b1 a2 b2")
        self.assertEqual(sorted(game.legal_moves()), ["a3", "b3", "c1", "c2", "c3"])
        game.play("A3")
        self.assertEqual((game.result, game.side_to_move, game.legal_moves()), ("p1win", "o", []))
        self.assertEqual(game.undo(), "a3")
        self.assertEqual((game.result, game.reason, game.fen), (None, None, "3/xo1/xo1 x"))
        self.assertEqual(game.moves, ["a1", "b1", "a2", "b2"])
        self.assertEqual(str(game), "3 . . .\n2 x o .\n1 x o .\n  a b c")

    def test_a_foul_is_not_listed_but_can_be_played(self):
        game = Game("renju", ["f8", "a1", "g8", "a3", "h6", "a5", "h7", "a7"])
        self.assertEqual(game.forbidden_moves(), ["h8"])
        self.assertNotIn("h8", game.legal_moves())
        game.play("h8")
        self.assertEqual(game.result, "p2win")
        self.assertIn("double three", game.reason)

    def test_a_copy_has_the_history_and_goes_its_own_way(self):
        game = Game("tictactoe", "x2/3/3 o moves b2")
        pickled = pickle.loads(pickle.dumps(game))
        for other in game.copy(), copy.deepcopy(game), pickled, eval(repr(game)):
            self.assertEqual((other.undo(), other.fen), ("b2", "x2/3/3 o"))
        self.assertEqual(game.moves, ["b2"])

    def test_bad_input_names_its_cause_and_changes_nothing(self):
        game = Game("gomoku", "h8")
        for cause, call, *arguments in [
            ("unknown game", Game, "chess"),
            ("move 2, h8", Game, "gomoku", "h8 h8"),
            ("expected text, not int", Game, "gomoku", [1]),
            ("occupied", game.play, "h8"),
            ("off the 15x15 board", game.play, "z1"),
            ("not a move", game.play, "\ud800"),
            ("expected text, not NoneType", game.play, None),
            ("no move", Game().undo),
        ]:
            self.assertRaisesRegex(PlylineError, cause, call, *arguments)
        self.assertEqual(game.moves, ["h8"])


class Engines(unittest.TestCase):
    def test_it_answers_as_the_program_does(self):
        for game, position, ask in [
            ("renju", "h8 h9", lambda engine, at: engine.analyse(at, nodes=2000, multipv=3)),
            ("neutron", "c1c2", lambda engine, at: engine.analyse(at, depth=3)),
            ("tictactoe", "a1 b1 a2 b2 a3", Engine.analyse),
            ("tictactoe", "a1 b1 a2 b2 a3", Engine.solve),
            ("mnk:3,4,3", "a1", lambda engine, at: engine.solve(at, time=600, all_moves=True)),
        ]:
            with Engine(game) as own, Engine(game, program=python_client.PROGRAM) as other:
                answers = [ask(engine, Game(game, position)) for engine in (own, own, other)]
            first, *rest = (dataclasses.replace(answer, time_ms=0) for answer in answers)
            self.assertEqual(rest, [first, first])

    def test_a_game_keeps_its_repetitions(self):
        game = Game("neutreeko", "b1a1 b5a5" + " a1c1 a5c5 c1a1 c5a5" * 2)
        self.assertEqual(Engine().analyse(game).result, "draw")

    def test_bad_input_names_its_cause(self):
        engine = Engine("gomoku")
        self.assertRaisesRegex(PlylineError, "the game is renju", engine.analyse, Game("renju"))
        self.assertRaisesRegex(PlylineError, "nodes takes", engine.analyse, nodes=-1)
        self.assertRaisesRegex(PlylineError, "MultiPV takes", engine.analyse, multipv=0)
        self.assertRaisesRegex(PlylineError, "time takes", engine.solve, time=float("nan"))
        self.assertRaisesRegex(PlylineError, "unknown option", Engine(options={"Hush": 1}).solve)

    def test_another_thread_runs_during_a_search_and_its_ctrl_c_stops_it(self):
        signal.signal(signal.SIGINT, signal.default_int_handler)
        engine = Engine("gomoku", {"Threads": 2})
        for endless in lambda: engine.analyse(depth=100), lambda: engine.solve(time=0):
            with self.assertRaises(KeyboardInterrupt):
                threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
                endless()
            self.assertEqual(engine.analyse("h8 a1 i8 a3 j8 a5 k8 a7", depth=1).score.mate, 1)

    def test_threads_that_share_an_engine_get_their_own_answers(self):
        engine, games = (
            Engine("tictactoe"),
            [Game("tictactoe", at) for at in Game("tictactoe").legal_moves()],
        )
        with ThreadPoolExecutor(4) as pool:
            fens = [found.fen for found in pool.map(engine.analyse, games)]
        self.assertEqual(fens, [game.fen for game in games])

    @unittest.skipUnless(hasattr(os, "fork"), "there is no fork")
    def test_an_engine_that_has_searched_works_in_other_processes(self):
        engine, forking = Engine("tictactoe"), multiprocessing.get_context("fork")
        self.assertEqual(engine.solve("a1").bestmove, "b2")
        child = forking.Process(target=engine.solve, daemon=True)
        child.start()
        child.join(60)
        self.assertEqual(child.exitcode, 0)
        self.assertEqual(pickle.loads(pickle.dumps(engine)).solve("a1").bestmove, "b2")


if __name__ == "__main__":
    unittest.main()
