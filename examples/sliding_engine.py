#!/usr/bin/env python3
"""A minimal Neutreeko and Neutron engine that speaks UGI. Copy it, and make `choose_move` cleverer.

plyline-referee check --game neutron cmd=./sliding_engine.py
plyline-referee match --game neutreeko --openings random=2 --engine cmd=./sliding_engine.py --engine
"""

from __future__ import annotations

import random
import re
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

# A file and a rank, counted from 0 at the bottom left.
Square = tuple[int, int]
# From where to where.
Slide = tuple[Square, Square]
# One slide, or in Neutron usually two: the neutron's and then a soldier's.
Move = tuple[Slide, ...]

DIRECTIONS = [(across, up) for across in (-1, 0, 1) for up in (-1, 0, 1) if across or up]
OPPONENT = {"x": "o", "o": "x"}
NEUTRON = "n"


def parse_move(text: str) -> Move:
    squares = [
        (ord(file) - ord("a"), int(rank) - 1) for file, rank in re.findall(r"(\w)(\d)", text)
    ]
    return tuple(zip(squares[::2], squares[1::2]))


def move_name(move: Move) -> str:
    return ",".join("".join(f"{chr(ord('a') + f)}{r + 1}" for f, r in slide) for slide in move)


@dataclass(frozen=True)
class Position:
    """Never changed: `after` makes a new one, so a search has nothing to take back."""

    is_neutron: bool
    rows: int
    columns: int
    pieces: dict[Square, str]
    mover: str = "x"
    # Neutron's first turn slides only a soldier.
    is_opening: bool = False

    @staticmethod
    def start(game: str) -> Position:
        """`game` is a name such as `neutreeko` or `neutron:7,7`."""
        family, _, size = game.partition(":")
        rows, columns = map(int, (size or "5,5").split(","))
        top, middle = rows - 1, (columns - 1) // 2
        if family == "neutron":
            first = [(file, 0) for file in range(columns)]
            pieces = {(middle, top // 2): NEUTRON}
        elif family == "neutreeko":
            first = [(middle - 1, 0), (middle + 1, 0), (middle, top - 1)]
            pieces = {}
        else:
            raise ValueError(f"this engine does not play {game}")
        for file, rank in first:
            pieces.update({(file, rank): "x", (file, top - rank): "o"})
        is_neutron = family == "neutron"
        return Position(is_neutron, rows, columns, pieces, is_opening=is_neutron)

    def with_fen(self, fields: list[str]) -> Position:
        pieces = {}
        for rank, text in enumerate(reversed(fields[0].split("/"))):
            cells = re.sub(r"\d", lambda run: "." * int(run.group()), text)
            pieces.update({(f, rank): piece for f, piece in enumerate(cells) if piece != "."})
        return replace(self, pieces=pieces, mover=fields[1], is_opening="opening" in fields)

    def squares_of(self, piece: str) -> list[Square]:
        return sorted(square for square, found in self.pieces.items() if found == piece)

    def is_free(self, file: int, rank: int) -> bool:
        return (
            0 <= file < self.columns and 0 <= rank < self.rows and (file, rank) not in self.pieces
        )

    def slides(self, piece: str) -> Iterator[Slide]:
        """A piece goes as far as it can: to the edge, or up to another piece."""
        for origin in self.squares_of(piece):
            for across, up in DIRECTIONS:
                file, rank = origin
                while self.is_free(file + across, rank + up):
                    file, rank = file + across, rank + up
                if (file, rank) != origin:
                    yield origin, (file, rank)

    def home_owner(self, square: Square) -> str | None:
        return {0: "x", self.rows - 1: "o"}.get(square[1])

    def moves(self) -> Iterator[Move]:
        """The legal moves, provided that there is no `winner` yet."""
        if not self.is_neutron or self.is_opening:
            yield from ((slide,) for slide in self.slides(self.mover))
            return
        for first in self.slides(NEUTRON):
            if self.home_owner(first[1]):
                yield (first,)
            else:
                yield from ((first, second) for second in self.after((first,)).slides(self.mover))

    def after(self, move: Move) -> Position:
        pieces = dict(self.pieces)
        for origin, target in move:
            pieces[target] = pieces.pop(origin)
        return Position(self.is_neutron, self.rows, self.columns, pieces, OPPONENT[self.mover])

    def winner(self) -> str | None:
        last_mover = OPPONENT[self.mover]
        if self.is_neutron:
            owner = self.home_owner(self.squares_of(NEUTRON)[0])
            return owner or (None if any(self.moves()) else last_mover)
        a, b, c = self.squares_of(last_mover)
        step = (b[0] - a[0], b[1] - a[1])
        return last_mover if step in DIRECTIONS and step == (c[0] - b[0], c[1] - b[1]) else None


def choose_move(position: Position, deadline: float) -> Move:
    """Wins at once if it can, and otherwise plays any move that does not lose at once.

    `deadline` is on the clock of `time.monotonic`.
    """
    me, opponent = position.mover, OPPONENT[position.mover]
    moves = list(position.moves())
    random.shuffle(moves)
    open_moves = []
    for move in moves:
        winner = position.after(move).winner()
        if winner == me:
            return move
        if winner is None:
            open_moves.append(move)
    for move in open_moves:
        later = position.after(move)
        is_late = time.monotonic() > deadline
        if is_late or all(later.after(reply).winner() != opponent for reply in later.moves()):
            return move
    return (open_moves or moves)[0]


def deadline_of(limits: list[str], mover: str) -> float:
    """Half of a move's time, or a thirtieth of the clock. With neither, one second."""
    values = dict(zip(limits, limits[1:]))
    shares = {"movetime": 2, "p1time" if mover == "x" else "p2time": 30}
    times = [int(values[limit]) / share for limit, share in shares.items() if limit in values]
    return time.monotonic() + min(times, default=1000) / 1000


def read_position(start: Position, words: list[str]) -> list[Position]:
    """Every position of `startpos` or `fen RANKS SIDE`, and then perhaps `moves ...`."""
    split = words.index("moves") if "moves" in words else len(words)
    history = [start if "startpos" in words else start.with_fen(words[1:split])]
    for word in words[split:]:
        if word != "moves":
            history.append(history[-1].after(parse_move(word)))
    return history


def result_of(history: list[Position]) -> str:
    winner = history[-1].winner()
    if winner:
        return "p1win" if winner == "x" else "p2win"
    return "draw" if history.count(history[-1]) >= 3 else "none"


def answer_query(history: list[Position], question: str) -> str:
    position, result = history[-1], result_of(history)
    answers = {
        "p1turn": str(position.mover == "x").lower(),
        "gameover": str(result != "none").lower(),
        "result": result,
        "moves": " ".join(map(move_name, position.moves())) if result == "none" else "",
    }
    return answers.get(question, "error")


def say(line: str) -> None:
    # Without the flush the line would sit in a buffer, and the engine would lose on time.
    print(line, flush=True)


def main() -> None:
    start = Position.start("neutreeko")
    history = [start]
    held_reply = ""
    for line in sys.stdin:
        command, *words = line.lower().split() or [""]
        if command == "ugi":
            say("id name Sliding example")
            say("option name Game type string default neutreeko")
            say("ugiok")
        elif command == "isready":
            say("readyok")
        elif command == "setoption" and words[:3] == ["name", "game", "value"]:
            start = Position.start(words[3])
            history = [start]
        elif command == "position":
            history = read_position(start, words)
        elif command == "query" and words:
            say(f"response {answer_query(history, words[0])}")
        elif command == "go" and result_of(history) == "none":
            position = history[-1]
            move = choose_move(position, deadline_of(words, position.mover))
            held_reply = f"bestmove {move_name(move)}"
        elif command == "go":
            held_reply = "bestmove (none)"
        elif command == "quit":
            break
        # The move of `go infinite` is held back until `stop`.
        if held_reply and (command == "stop" or (command == "go" and "infinite" not in words)):
            say(held_reply)
            held_reply = ""


if __name__ == "__main__":
    main()
