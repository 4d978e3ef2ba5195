"""The network's loops over cells, fused so that no activation is ever stored.

`table` has the weights of each of the samples' rows. `cells` and `spans` are a `data.Batch`'s.
"""

import numba
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Cells = NDArray[np.uint16]
Spans = NDArray[np.int64]

ZERO, CEILING = np.float32(0), np.float32(6)


@numba.njit(fastmath=True, inline="always")
def activate(table: Floats, cells: Cells, cell: int, out: Floats) -> None:
    a, b, c, d = cells[cell, 0], cells[cell, 1], cells[cell, 2], cells[cell, 3]
    for i in range(out.size):
        out[i] = min(max(table[a, i] + table[b, i] + table[c, i] + table[d, i], ZERO), CEILING)


@numba.njit(fastmath=True, cache=True)
def pool(table: Floats, cells: Cells, spans: Spans) -> Floats:
    """The sum of each position's activations."""
    width = table.shape[1]
    sums, active = np.zeros((len(spans), width), np.float32), np.empty(width, np.float32)
    for row in range(len(spans)):
        for cell in range(spans[row, 0], spans[row, 2]):
            activate(table, cells, cell, active)
            for i in range(width):
                sums[row, i] += active[i]
    return sums


@numba.njit(fastmath=True, cache=True)
def choose(
    table: Floats, cells: Cells, spans: Spans, tastes: Floats
) -> tuple[float, Floats, Floats]:
    """The summed cross-entropy of the best moves, and its gradients by logit and by taste."""
    width, most = table.shape[1], (spans[:, 1] - spans[:, 0]).max()
    by_logit, by_taste = np.zeros((len(spans), most), np.float32), np.zeros_like(tastes)
    active, loss = np.empty((most, width), np.float32), 0.0
    for row in range(len(spans)):
        first, count, best = spans[row, 0], spans[row, 1] - spans[row, 0], spans[row, 3]
        if best < 0:
            continue
        odds = by_logit[row, :count]
        for move in range(count):
            activate(table, cells, first + move, active[move])
            logit = ZERO
            for i in range(width):
                logit += active[move, i] * tastes[row, i]
            odds[move] = logit
        odds[:] = np.exp(odds - odds.max())
        odds /= odds.sum()
        loss -= np.log(odds[best - first] + 1e-9)
        odds[best - first] -= 1
        for move in range(count):
            slope = odds[move]
            for i in range(width):
                by_taste[row, i] += slope * active[move, i]
    return loss, by_logit, by_taste


@numba.njit(fastmath=True, cache=True)
def table_gradient(
    table: Floats, cells: Cells, spans: Spans, by_sum: Floats, by_logit: Floats, tastes: Floats
) -> Floats:
    """Carries the gradients of `pool` and `choose` back to the table."""
    width, by_row = table.shape[1], np.zeros_like(table)
    active, by_cell = np.empty(width, np.float32), np.empty(width, np.float32)
    for row in range(len(spans)):
        for cell in range(spans[row, 0], spans[row, 2]):
            activate(table, cells, cell, active)
            slope = by_logit[row, cell - spans[row, 0]] if cell < spans[row, 1] else ZERO
            for i in range(width):
                passes = (active[i] > ZERO) & (active[i] < CEILING)
                by_cell[i] = (by_sum[row, i] + slope * tastes[row, i]) * np.float32(passes)
            for direction in range(4):
                line = cells[cell, direction]
                for i in range(width):
                    by_row[line, i] += by_cell[i]
    return by_row
