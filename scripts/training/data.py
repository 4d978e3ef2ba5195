"""Reads the arrays that `plyline-training samples` writes."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]

LINE = np.dtype([(name, "<u2") for name in ("x", "o", "outside", "swapped", "pattern", "rank")])
POSITION = np.dtype([("cells", "<u2"), ("candidates", "<u2"), ("best", "<u2"), ("target", "<f4")])
NO_BEST = 0xFFFF
# Positions are held out in runs of this many, so that few games lie on both sides.
RUN = 512
RUNS_PER_HELD_OUT = 50


class Samples:
    """Positions with `x` to move. Each is a run of cells, and a cell is four line numbers."""

    def __init__(self, folder: Path) -> None:
        self.lines = np.fromfile(folder / "lines.bin", LINE)
        self.cells = np.fromfile(folder / "cells.bin", "<u2").reshape(-1, 4)
        positions = np.fromfile(folder / "positions.bin", POSITION)
        if len(positions) < 2 * RUN:
            raise SystemExit(f"error: {folder} holds fewer than {2 * RUN} positions")
        ends = np.cumsum(positions["cells"], dtype=np.int64)
        starts = ends - positions["cells"]
        best = np.where(positions["best"] == NO_BEST, -1, starts + positions["best"])
        # Indices into `cells`: the first, the end of the candidates, the end, and the best or -1.
        self.spans = np.stack([starts, starts + positions["candidates"], ends, best], axis=1)
        self.targets = positions["target"].copy()
        is_held_out = np.arange(len(positions)) // RUN % RUNS_PER_HELD_OUT == 0
        self.held_out = np.flatnonzero(is_held_out)
        self.training = np.flatnonzero(~is_held_out)

    def batches(self, size: int, seed: int) -> Iterator[Integers]:
        """One shuffled pass over the training positions."""
        order = np.random.default_rng(seed).permutation(self.training)
        for start in range(0, len(order) - size + 1, size):
            yield order[start : start + size]
