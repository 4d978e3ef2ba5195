"""What the teacher's training and the student's have in common."""

import math
import time
from collections.abc import Iterator
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

WARMING_STEPS = 200
# The share of the time at the end over which the rate falls to 0.
COOLING = 0.6
REPORTS = 10


def surprise(logits: Tensor, truth: Tensor) -> Tensor:
    """The cross-entropy of some chances, less their own entropy."""
    entropy = -torch.xlogy(truth, truth) - torch.xlogy(1 - truth, 1 - truth)
    return binary_cross_entropy_with_logits(logits, truth, reduction="none") - entropy


class Moment(NamedTuple):
    """One step: the shares of the time that has gone and of the highest rate."""

    steps: int
    elapsed: float
    pace: float
    is_report_due: bool


def minutes(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ValueError(text)
    return float(text)


def schedule(minutes: float) -> Iterator[Moment]:
    start, steps, reports = time.monotonic(), 0, 0
    while reports < REPORTS:
        elapsed, steps = (time.monotonic() - start) / 60 / minutes, steps + 1
        is_due = elapsed * REPORTS >= reports + 1
        reports += is_due
        pace = max(0, min(1, steps / WARMING_STEPS, (1 - elapsed) / COOLING))
        yield Moment(steps, elapsed, pace, is_due)
