"""Reads the arrays that `plyline-training samples` writes, a few thousand games at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]

LINE = np.dtype([(name, "<u2") for name in ("x", "o", "outside", "swapped", "pattern", "rank")])
ROW = np.dtype([(name, "<u2") for name in ("middle", "own_shift", "other_shift", "colour")])
POSITION = np.dtype([("cells", "<u2"), ("candidates", "<u2"), ("best", "<u2"), ("target", "<f4")])
ROWS_A_CELL = 4
NO_BEST = 0xFFFF
# Positions are read and held out in runs of this many, so that few games lie on both sides.
RUN = 512
RUNS_PER_HELD_OUT = 50
# The most runs in memory, about 250 MB.
RUNS_AT_ONCE = 384


@dataclass
class Batch:
    """Positions with `x` to move. Each is a span of `cells`, and a cell is four row numbers."""

    cells: NDArray[np.uint16]
    # Indices into `cells`: the first, the end of the candidates, the end, and the best or -1.
    spans: Integers
    targets: NDArray[np.float32]


class Samples:
    def __init__(self, folder: Path) -> None:
        if not (folder / "rule.txt").exists():
            raise SystemExit(f"error: {folder} was not written whole by `plyline-training samples`")
        self.folder, self.rule = folder, (folder / "rule.txt").read_text()
        self.lines = np.fromfile(folder / "lines.bin", LINE)
        self.rows = np.fromfile(folder / "rows.bin", ROW)
        runs = np.arange((folder / "positions.bin").stat().st_size // POSITION.itemsize // RUN)
        if len(runs) < 2:
            raise SystemExit(f"error: {folder} holds fewer than {2 * RUN} positions")
        counts = (int(self.run(run)["cells"].sum()) for run in range(len(runs)))
        self.first_cells = np.cumsum([0, *counts])
        self.held_out_runs = runs[::RUNS_PER_HELD_OUT][:RUNS_AT_ONCE]
        self.training_runs = np.setdiff1d(runs, self.held_out_runs)

    def run(self, number: int) -> NDArray[np.void]:
        offset = number * RUN * POSITION.itemsize
        return np.fromfile(self.folder / "positions.bin", POSITION, RUN, offset=offset)

    def load(self, runs: Integers) -> Batch:
        positions = np.concatenate([self.run(run) for run in runs])
        on_disk = np.memmap(self.folder / "cells.bin", np.uint16, "r").reshape(-1, ROWS_A_CELL)
        cells = np.concatenate([on_disk[slice(*self.first_cells[run : run + 2])] for run in runs])
        ends = np.cumsum(positions["cells"], dtype=np.int64)
        starts = ends - positions["cells"]
        best = np.where(positions["best"] == NO_BEST, -1, starts + positions["best"])
        spans = np.stack([starts, starts + positions["candidates"], ends, best], axis=1)
        return Batch(cells, spans, positions["target"].copy())

    def held_out(self) -> Batch:
        return self.load(self.held_out_runs)

    def batch_count(self, size: int) -> int:
        """The most batches in one pass."""
        return -(-len(self.training_runs) * RUN // size) + len(self.training_runs) // RUNS_AT_ONCE

    def batches(self, size: int, seed: int) -> Iterator[Batch]:
        """One shuffled pass over the training positions."""
        random = np.random.default_rng(seed)
        runs = random.permutation(self.training_runs)
        for group in np.array_split(runs, -(-len(runs) // RUNS_AT_ONCE)):
            loaded = self.load(group)
            order = random.permutation(len(loaded.spans))
            for chosen in np.array_split(order, -(-len(order) // size)):
                yield Batch(loaded.cells, loaded.spans[chosen], loaded.targets[chosen])
