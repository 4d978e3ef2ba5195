"""A client for Plyline that needs only the standard library.

    from plyline import Engine

    with Engine("gomoku") as engine:
        print(engine.analyse("h8 h9", nodes=100_000).bestmove)

The game is any name that `plyline --game` takes, such as "renju" or "caro:20,20". A position is a
line of a position file, or a list of moves. Scores and values are for the side to move. The
program is `plyline` on the PATH, unless `program` names another.

The package in bindings/python builds on this file, and needs no program.
"""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

__all__ = ["Analysis", "Engine", "Line", "MoveValue", "PlylineError", "Score", "Solution"]

Value = Literal["win", "loss", "draw", "unknown"]
_SomeEngine = TypeVar("_SomeEngine", bound="Engine")


class PlylineError(Exception):
    """Plyline refused a position or a setting, or could not be run."""


@dataclass(frozen=True)
class Score:
    """An estimate in `cp`, or a proof: `mate` in plies (negative if lost), or a `proven` draw."""

    cp: int | None = None
    mate: int | None = None
    proven: bool = False


@dataclass(frozen=True)
class Line:
    """`win_rate` is the points that the side to move can expect, from 0 to 1."""

    score: Score
    pv: list[str]
    win_rate: float | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Analysis:
    """A finished game has a `result`, and no `bestmove`, `score` or `lines`."""

    fen: str
    result: str | None
    bestmove: str | None
    score: Score | None
    pv: list[str]
    lines: list[Line]
    depth: int
    nodes: int
    time_ms: int

    @property
    def win_rate(self) -> float | None:
        return self.lines[0].win_rate if self.lines else None


@dataclass(frozen=True)
class MoveValue:
    value: Value
    plies: int | None


@dataclass(frozen=True)
class Solution:
    """`plies` bounds the length of a won or lost game. `moves` is filled by `all_moves`."""

    fen: str
    result: str | None
    value: Value
    plies: int | None
    bestmove: str | None
    moves: dict[str, MoveValue]
    nodes: int
    time_ms: int


class Engine:
    """Keeps one process running for as long as the limits stay the same. Not thread-safe."""

    _process: _Process | None = None

    def __init__(
        self,
        game: str = "neutreeko",
        options: Mapping[str, str | int | bool] | None = None,
        program: str | os.PathLike[str] = "plyline",
    ) -> None:
        settings = [f"--option={name}={value}" for name, value in (options or {}).items()]
        self._program = [os.fspath(program), f"--game={game}", *settings]

    def analyse(
        self,
        position: str | Sequence[str] = "startpos",
        *,
        depth: int | None = None,
        nodes: int | None = None,
        movetime: int | None = None,
        multipv: int = 1,
    ) -> Analysis:
        """Searches until the first limit is met: with none, a million nodes. `movetime` is ms."""
        limits = {"depth": depth, "nodes": nodes, "movetime": movetime, "multipv": multipv}
        flags = {name: f"{value}" for name, value in limits.items() if value is not None}
        record = self._ask("analyse", flags, _position_line(position))
        lines = [_line(fields) for fields in record["lines"]]
        return Analysis(
            result=record.get("result"),
            score=lines[0].score if lines else None,
            lines=lines,
            **{key: record[key] for key in ("fen", "bestmove", "pv", "depth", "nodes", "time_ms")},
        )

    def solve(
        self,
        position: str | Sequence[str] = "startpos",
        *,
        time: float = 10,
        all_moves: bool = False,
    ) -> Solution:
        """Proves the position's value, or calls it unknown after `time` seconds. 0 is no limit."""
        flags = {"time": f"{time}", **({"all-moves": None} if all_moves else {})}
        record = self._ask("solve", flags, _position_line(position))
        moves = record.get("moves", [])
        keys = ("fen", "value", "plies", "bestmove", "nodes", "time_ms")
        return Solution(
            result=record.get("result"),
            moves={move["move"]: MoveValue(move["value"], move["plies"]) for move in moves},
            **{key: record[key] for key in keys},
        )

    def close(self) -> None:
        """Ends the process. A later call starts another."""
        if self._process is not None:
            self._process.close()
            self._process = None

    def __enter__(self: _SomeEngine) -> _SomeEngine:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __del__(self) -> None:
        self.close()

    def _ask(self, job: str, flags: Mapping[str, str | None], line: str) -> dict[str, Any]:
        """The record that `plyline JOB FLAGS --json` prints for a line."""
        words = [
            f"--{name}" if text is None else f"--{name}={text}" for name, text in flags.items()
        ]
        command = [*self._program, job, *words, "--json"]
        if self._process is None or self._process.command != command:
            self.close()
            self._process = _Process(command)
        try:
            record = self._process.ask(line)
        except BaseException:
            # After Ctrl-C, the late answer would be taken for the next position's.
            self.close()
            raise
        if "error" in record:
            raise PlylineError(record["error"])
        return record


class _Process:
    def __init__(self, command: list[str]) -> None:
        self.command = command
        # A file, since a pipe that nobody reads would fill up with refusals.
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        pipe = subprocess.PIPE
        try:
            self._child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=self._errors)
        except OSError as error:
            self._errors.close()
            raise PlylineError(f"cannot run {command[0]}: {error.strerror}") from error

    def ask(self, line: str) -> dict[str, Any]:
        assert self._child.stdin and self._child.stdout
        with contextlib.suppress(OSError):
            # The comment keeps a first line from being taken for the start of a game record.
            self._child.stdin.write(f"#\n{line}\n".encode())
            self._child.stdin.flush()
        if answer := self._child.stdout.readline():
            record: dict[str, Any] = json.loads(answer)
            return record
        status = self._child.wait()
        self._errors.seek(0)
        lines = self._errors.read().decode(errors="replace").splitlines()
        causes = [line for line in lines if line.startswith("error: ")]
        raise PlylineError(causes[-1] if causes else f"Plyline ended with status {status}")

    def close(self) -> None:
        self._child.kill()
        self._child.wait()
        for stream in (self._child.stdin, self._child.stdout, self._errors):
            with contextlib.suppress(OSError):
                assert stream
                stream.close()


def _position_line(position: str | Sequence[str]) -> str:
    """One line that is sure of an answer, which a blank line or a comment would not get."""
    text = position if isinstance(position, str) else " ".join(position)
    line = " ".join(text.split())
    return line if line.partition("#")[0].strip(' "\ufeff') else "startpos"


def _line(fields: Mapping[str, Any]) -> Line:
    score = fields["score"]
    worth = Score(score.get("cp"), score.get("mate"), score.get("proven", False))
    return Line(worth, fields["pv"], fields.get("win_rate"))
