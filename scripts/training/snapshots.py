"""Reads the files that `plyline-training snapshots` writes. In every position, `x` is to move."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import pad

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
HEADER = struct.Struct("<8s3H")
MAGIC, VERSION = b"PLYLSNAP", 1
HALVES, REACH = 121, 4
LINES = HALVES * HALVES
# A line's masks, its number with the colours swapped, its pattern and rank, and its factors.
LINE_FIELDS = 14
# The bytes of a position before its cells.
FIELDS = 8
EMPTY, OWN, OTHER, CANDIDATE = range(4)
# In ranks and files. The straight ones come first.
DIRECTIONS = (0, 1), (1, 0), (1, 1), (1, -1)


@dataclass
class Lines:
    """Facts about each line, by its number."""

    is_bare: Tensor
    swapped: Tensor
    pattern: Tensor
    rank: Tensor
    factors: Tensor


@dataclass
class Positions:
    """Positions on one board, a row of bytes each. They stay packed until a batch is used."""

    columns: int
    rows: int
    packed: Tensor

    def __len__(self) -> int:
        return len(self.packed)

    def __getitem__(self, chosen: Tensor) -> "Positions":
        return Positions(self.columns, self.rows, self.packed[chosen])

    def number(self, place: int) -> Tensor:
        return self.packed[:, 2 * place].long() + 256 * self.packed[:, 2 * place + 1].long()

    def best_cell(self) -> Tensor:
        """It is past the board in a position from inside a search."""
        return self.number(0)

    def points(self) -> Tensor:
        return self.number(1) / 0xFFFF

    def threats(self) -> Tensor:
        """Whether each side can make each of the engine's `Threat`s, from a double three on."""
        bits = torch.arange(5, device=self.packed.device)
        return (self.packed[:, 4:6, None] >> bits & 1).bool()

    def wins_by_fours(self) -> Tensor:
        return self.packed[:, 6].bool()

    def ends_drawn(self) -> Tensor:
        return self.packed[:, 7].bool()

    def cells(self) -> Tensor:
        cell = torch.arange(self.rows * self.columns, device=self.packed.device)
        states = self.packed[:, FIELDS + cell // 4].int() >> (cell % 4 * 2).int() & 3
        return states.view(-1, self.rows, self.columns)


def is_empty(cells: Tensor) -> Tensor:
    return (cells == EMPTY) | (cells == CANDIDATE)


def line_numbers(cells: Tensor) -> Tensor:
    """Each cell's four lines, numbered as the engine's `LineTable` numbers them."""
    _, rows, columns = cells.shape
    digits = pad(cells % CANDIDATE + 1, [REACH] * 4)

    def half(ranks: int, files: int) -> Tensor:
        def digit(steps: int) -> Tensor:
            rank, file = REACH + steps * ranks, REACH + steps * files
            return digits[:, rank : rank + rows, file : file + columns]

        return digit(1) + 3 * digit(2) + 9 * digit(3) + 27 * digit(4)

    lines = [half(-ranks, -files) * HALVES + half(ranks, files) for ranks, files in DIRECTIONS]
    return torch.stack(lines, dim=3)


def read_lines(path: Path) -> Lines:
    table = np.fromfile(path, "<u2", LINES * LINE_FIELDS, offset=HEADER.size)
    fields = torch.from_numpy(table.astype(np.int64)).view(LINES, LINE_FIELDS).to(DEVICE)
    x, o, _, swapped, pattern, rank = fields[:, :6].T.contiguous()
    return Lines(x + o == 0, swapped, pattern, rank, fields[:, 6:].contiguous())


def read_positions(paths: Sequence[Path]) -> list[Positions]:
    """One group for each board. A half-written last position is left out."""
    parts: dict[tuple[int, int], list[Tensor]] = {}
    for path in paths:
        with path.open("rb") as file:
            magic, version, columns, rows = HEADER.unpack(file.read(HEADER.size).ljust(HEADER.size))
        if (magic, version) != (MAGIC, VERSION):
            raise SystemExit(f"error: {path} holds no snapshots of version {VERSION}")
        content = np.fromfile(path, np.uint8, offset=HEADER.size + 2 * LINES * LINE_FIELDS)
        width = FIELDS + -(-columns * rows // 4)
        if len(content) >= width:
            whole = content[: len(content) // width * width].reshape(-1, width)
            parts.setdefault((columns, rows), []).append(torch.from_numpy(whole).to(DEVICE))
    if not parts:
        raise SystemExit("error: the files hold no positions")
    return [Positions(*board, torch.cat(packed)) for board, packed in parts.items()]
