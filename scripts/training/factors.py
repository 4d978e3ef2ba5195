"""What lines have in common, so that the rare ones can learn from the others."""

import numpy as np
from data import Integers
from numpy.typing import NDArray

SLOTS, CENTRE = 9, 4


def mirrored(mask: Integers) -> Integers:
    mirror = np.zeros_like(mask)
    for slot in range(SLOTS):
        mirror |= (mask >> slot & 1) << SLOTS - 1 - slot
    return mirror


def shape(first: Integers, second: Integers) -> Integers:
    """A key for two masks that is the same from either end of the line."""
    key: Integers = np.minimum(first << SLOTS | second, mirrored(first) << SLOTS | mirrored(second))
    return key


def open_shape(own: Integers, blocked: Integers) -> Integers:
    """A key for one side's stones, as far as the first block in each direction."""
    behind = blocked & (1 << CENTRE) - 1
    ahead = blocked ^ behind
    for _ in range(CENTRE):
        behind, ahead = behind | behind >> 1, (ahead | ahead << 1) & (1 << SLOTS) - 1
    return shape(own & ~(behind | ahead), behind | ahead)


def factors(lines: NDArray[np.void]) -> Integers:
    """A column for each line: the vectors that sum to its view. The first is its own."""
    x, o, outside, swapped, pattern = (
        lines[name].astype(np.int64) for name in ("x", "o", "outside", "swapped", "pattern")
    )
    marks = x | outside, o | outside
    half, inner = (1 << CENTRE) - 1, 0b1111100
    kinds = [
        [shape(*marks)],
        [open_shape(x, marks[1])],
        [open_shape(o, marks[0])],
        [pattern],
        [pattern[swapped]],
        [shape(marks[0] & inner, marks[1] & inner)],
        [shape(marks[0] & side, marks[1] & side) for side in (half, half << CENTRE + 1)],
    ]
    columns, count = [], 0
    for keys in kinds:
        distinct, numbers = np.unique(np.concatenate(keys), return_inverse=True)
        columns.append(count + numbers.reshape(len(keys), -1))
        count += len(distinct)
    return np.concatenate(columns)
