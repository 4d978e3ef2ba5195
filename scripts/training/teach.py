#!/usr/bin/env python3
"""Trains a teacher on the positions of self-play games."""

import argparse
import random
from pathlib import Path

import torch
from loop import drafting
from progress import minutes, schedule, surprise
from snapshots import DEVICE, Positions, read_lines, read_positions
from teacher import NEVER, Teacher, symmetries
from torch import Tensor

BATCH = 2048 if DEVICE == "cuda" else 64
# Of the value's loss, the prior's and the draw's.
WEIGHTS = 1, 0.3, 0.05


def losses(teacher: Teacher, batch: Positions, symmetry: Tensor) -> Tensor:
    outlook, chances = teacher(batch, symmetry)
    best = chances.gather(1, batch.best_cell()[:, None])
    # The search may choose a move that was no candidate, when all of those lose.
    prior = -(best * (best > NEVER / 2)).mean()
    value, draw = surprise(outlook, torch.stack([batch.points(), batch.ends_drawn()], 1)).mean(0)
    return torch.stack([value, prior, draw])


def teach(teacher: Teacher, groups: list[Positions], settings: argparse.Namespace) -> None:
    named = list(teacher.named_parameters())
    matrices = {name: part for name, part in named if part.dim() == 2 and "weight" not in name}
    optimisers = [
        torch.optim.Muon(matrices.values(), weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW([part for name, part in named if name not in matrices], fused=True),
    ]
    boards = [(group, symmetries(group)) for group in groups]
    weights, recent = torch.tensor(WEIGHTS, device=DEVICE), []

    def learn(group: Positions, turns: list[Tensor], rate: float) -> Tensor:
        batch = group[torch.randint(len(group), [BATCH], device=DEVICE)]
        parts = losses(teacher, batch, random.choice(turns))
        teacher.zero_grad()
        (parts @ weights).backward()
        torch.nn.utils.clip_grad_norm_(teacher.parameters(), 1)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
        return parts.detach()

    # The clock starts once everything is compiled.
    for board in boards:
        learn(*board, 0)
    for moment in schedule(settings.minutes):
        [board] = random.choices(boards, list(map(len, groups)))
        recent.append(learn(*board, moment.pace * settings.rate))
        if moment.is_report_due:
            value, prior, draw = torch.stack(recent).mean(0).tolist()
            means = f"value {value:.4f}, prior {prior:.3f}, draw {draw:.3f}"
            print(f"{moment.steps * BATCH} positions: {means}", flush=True)
            recent.clear()
            with drafting(settings.teacher) as draft:
                torch.save(teacher.state_dict(), draft)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("teacher", type=Path, help="the file to write, or to go on from")
    parser.add_argument("snapshots", type=Path, nargs="+", help="made without --search-every")
    parser.add_argument("--minutes", type=minutes, default=5)
    parser.add_argument("--rate", type=float, default=0.003, help="the highest learning rate")
    settings = parser.parse_args()
    groups = read_positions(settings.snapshots)
    if any(group.best_cell().max() >= group.rows * group.columns for group in groups):
        parser.error("snapshots made with --search-every have nothing to teach a teacher")
    teacher = Teacher(read_lines(settings.snapshots[0]))
    if settings.teacher.exists():
        teacher.load_state_dict(torch.load(settings.teacher, DEVICE))
    teacher.speed_up()
    teach(teacher, groups, settings)


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        raise SystemExit(f"error: {error}") from None
