#!/usr/bin/env python3
"""Fits the pattern evaluation to a folder of samples, and prints it as Rust."""

import argparse
from pathlib import Path

import numpy as np
import torch
from data import Integers, Samples
from torch import Tensor

BATCH, STEPS = 256, 1200
# The engine's points for one logit: a value counts in sixteenths of its 200.
VALUE_POINTS, PRIOR_POINTS = 3200, 100
# A side's weights: 3 gaps by 3 widths for a line, 5 by 5 ranks for a cell, and one for nothing.
LINE_WEIGHTS, NOTHING = 9, 34
FIVE = 6


def weight_indices(samples: Samples, cells: Integers) -> Tensor:
    """The ten weights that each cell adds up: four lines and their best two, for each side."""
    sides = []
    for side, lines in enumerate([cells, samples.lines["swapped"][cells]]):
        gap, width = np.divmod(samples.lines["pattern"][lines].astype(np.int64), 4)
        singles = np.where((gap >= 1) & (gap <= 3), 3 * gap + width - 4, NOTHING)
        second, best = np.sort(samples.lines["rank"][lines].astype(np.int64))[:, 2:].T
        pair = np.where((second > 0) & (best < FIVE), LINE_WEIGHTS + 5 * best + second - 6, NOTHING)
        sides.append(np.column_stack([singles, pair]) + side * (NOTHING + 1))
    return torch.from_numpy(np.hstack(sides))


def loss(samples: Samples, batch: Integers, value: Tensor, prior: Tensor) -> Tensor:
    first, candidates_end, end, best = samples.spans[batch].T
    rows = np.repeat(np.arange(len(batch)), end - first)
    cells = np.concatenate([np.arange(*span) for span in zip(first, end, strict=True)])
    indices = weight_indices(samples, samples.cells[cells])
    weights = torch.stack([value * torch.tensor([[1], [-1]]), prior], dim=2)
    weights = torch.nn.functional.pad(weights, (0, 0, 0, 1)).flatten(0, 1)
    worths, logits = torch.nn.functional.embedding_bag(indices, weights, mode="sum").T

    def by_position(numbers: Tensor) -> Tensor:
        return torch.zeros(len(batch)).index_add(0, torch.from_numpy(rows), numbers)

    targets = torch.from_numpy(samples.targets[batch])
    odds = by_position(logits.exp() * torch.from_numpy(cells < candidates_end[rows]))
    surprise = (odds + 1e-9).log() - by_position(logits * torch.from_numpy(cells == best[rows]))
    value_loss = torch.nn.functional.binary_cross_entropy_with_logits(by_position(worths), targets)
    return value_loss + surprise[torch.from_numpy(best >= 0)].mean()


def fit(samples: Samples) -> tuple[Tensor, Tensor]:
    value, prior = (torch.zeros(2, NOTHING, requires_grad=True) for _ in range(2))
    groups = [{"params": [value], "lr": 0.01}, {"params": [prior], "lr": 0.05}]
    optimiser = torch.optim.Adam(groups)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, STEPS)
    random = np.random.default_rng(0)
    for _ in range(STEPS):
        optimiser.zero_grad()
        loss(samples, random.choice(samples.training, BATCH), value, prior).backward()
        optimiser.step()
        schedule.step()
    return value.detach() * VALUE_POINTS, prior.detach() * PRIOR_POINTS


def as_rust(name: str, sides: Tensor) -> str:
    def side(weights: Tensor) -> str:
        lines, pairs = weights[:LINE_WEIGHTS].view(3, 3), weights[LINE_WEIGHTS:].view(5, 5)
        return f"Weights {{ lines: {lines.tolist()}, pairs: {pairs.tolist()} }}"

    return f"pub const {name}: [Weights; 2] = [{', '.join(map(side, sides.round().int()))}];"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path, help="the folder of samples")
    torch.set_num_threads(1)
    value, prior = fit(Samples(parser.parse_args().samples))
    print(as_rust("VALUE", value), as_rust("PRIOR", prior), sep="\n")


if __name__ == "__main__":
    main()
