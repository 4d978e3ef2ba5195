"""The client's engine, answered in this process."""

from __future__ import annotations

import os
import threading
from collections.abc import Mapping, Sequence
from typing import Any

from . import _client, _native
from ._client import Analysis, PlylineError, Solution
from ._native import Game

_BUILT_IN = "plyline"


class Engine(_client.Engine):
    """Searches in this process, unless `program` is the path of a `plyline` to run instead.

    It starts at the first question, which is thus where a bad game or option is refused. Other
    threads run during a search, and Ctrl-C stops it. Threads that share an engine take turns.
    """

    _running: tuple[int, _native.Engine] | None = None

    def __init__(
        self,
        game: str = "neutreeko",
        options: Mapping[str, str | int | bool] | None = None,
        program: str | os.PathLike[str] = _BUILT_IN,
    ) -> None:
        super().__init__(game, options, program)
        self._is_built_in = program == _BUILT_IN
        self._game = f"{game}"
        self._options = {f"{name}": f"{value}" for name, value in (options or {}).items()}
        self._turn = threading.Lock()

    def analyse(
        self,
        position: Game | str | Sequence[str] = "startpos",
        *,
        depth: int | None = None,
        nodes: int | None = None,
        movetime: int | None = None,
        multipv: int = 1,
    ) -> Analysis:
        """Searches until the first limit is met: with none, a million nodes. `movetime` is ms."""
        line = self._written(position)
        return super().analyse(line, depth=depth, nodes=nodes, movetime=movetime, multipv=multipv)

    def solve(
        self,
        position: Game | str | Sequence[str] = "startpos",
        *,
        time: float = 10,
        all_moves: bool = False,
    ) -> Solution:
        """Proves the position's value, or calls it unknown after `time` seconds. 0 is no limit."""
        return super().solve(self._written(position), time=time, all_moves=all_moves)

    def close(self) -> None:
        """Frees the memory and the threads. A later call starts afresh."""
        self._running = None
        super().close()

    def __reduce__(self) -> tuple[type[Engine], tuple[str, dict[str, str], str]]:
        return type(self), (self._game, self._options, self._program[0])

    def _written(self, position: Game | str | Sequence[str]) -> str:
        if not isinstance(position, Game):
            return _native.line(position)
        named = [value for name, value in self._options.items() if name.strip().lower() == "game"]
        own = Game([self._game, *named][-1]).kind
        if position.kind != own:
            raise PlylineError(f"the engine plays {own}, but the game is {position.kind}")
        return position.position

    def _ask(self, job: str, flags: Mapping[str, str | None], line: str) -> dict[str, Any]:
        with self._turn:
            if not self._is_built_in:
                return super()._ask(job, flags, line)
            engine = self._started()
            return engine.solve(line, flags) if job == "solve" else engine.analyse(line, flags)

    def _started(self) -> _native.Engine:
        running = self._running
        # A forked process has none of the threads of the engine that it inherits.
        if running is None or running[0] != os.getpid():
            running = self._running = os.getpid(), _native.Engine(self._game, self._options)
        return running[1]
