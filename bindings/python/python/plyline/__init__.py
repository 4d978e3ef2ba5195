"""The rules and the engine of Plyline, in this process.

    import plyline

    game = plyline.Game("renju", "h8 h9")
    print(plyline.Engine("renju").analyse(game, nodes=100_000).bestmove)

A position is a `Game`, a line of a position file, or a list of moves. Scores and values are for
the side to move. Bad input raises `PlylineError`.
"""

from ._client import Analysis, Line, MoveValue, PlylineError, Score, Solution, Value
from ._engine import Engine
from ._native import VERSION, Game

__version__ = VERSION
__all__ = [
    "Analysis",
    "Engine",
    "Game",
    "Line",
    "MoveValue",
    "PlylineError",
    "Score",
    "Solution",
    "Value",
]

# Tracebacks and pickles name the classes as they do under scripts/plyline.py.
for _class in (Analysis, Engine, Line, MoveValue, PlylineError, Score, Solution):
    _class.__module__ = __name__
