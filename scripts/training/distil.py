#!/usr/bin/env python3
"""Trains a freestyle network from random weights, to judge positions as a teacher does."""

import argparse
import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
from loop import drafting
from progress import minutes, schedule, surprise
from snapshots import CANDIDATE, DEVICE, Positions, line_numbers, read_lines, read_positions
from soap import Soap
from student import Student
from teacher import NEVER, Teacher, symmetries
from torch import Tensor

BATCH = 8192 if DEVICE == "cuda" else 64
# Rating moves takes most of the time, and each position teaches much about it.
RATED = BATCH // 2
PRIOR_WEIGHT, DRAW_WEIGHT = 0.07, 0.03
# A line's own vector is seen seldom, so it is held back harder than the shared ones.
DECAY, OWN_DECAY = 0.004, 0.02
# The leak closes over this share of its time.
MOST_LEAK, LEAK_CLOSING = 0.1, 3 / 7
STEPS_PER_NAT = 16
STEPS_BETWEEN_AXES = 200


@dataclass
class Lessons:
    """The teacher's outlook for each position, and its surprise at each move, in bytes."""

    positions: Positions
    outlooks: Tensor
    surprises: Tensor

    def __getitem__(self, chosen: Tensor) -> "Lessons":
        return Lessons(self.positions[chosen], self.outlooks[chosen], self.surprises[chosen])


def label(teacher: Teacher, group: Positions) -> Lessons:
    count, cells, turns = len(group), group.rows * group.columns, symmetries(group)
    surprises = torch.empty(count, cells, dtype=torch.uint8, device=DEVICE)
    outlooks = torch.empty(count, 2, device=DEVICE)
    with torch.no_grad():
        for start in range(0, count, BATCH):
            chosen = torch.arange(start, start + BATCH, device=DEVICE).clamp(max=count - 1)
            outlook, chances = teacher(group[chosen], random.choice(turns))
            outlooks[chosen] = outlook.sigmoid()
            surprises[chosen] = (-STEPS_PER_NAT * chances).round().clamp(max=255).byte()
    return Lessons(group, outlooks, surprises)


@torch.compile(dynamic=False, disable=DEVICE != "cuda")  # type: ignore[untyped-decorator]
def prepare(student: Student, batch: Positions) -> tuple[Tensor, Tensor, Tensor]:
    """Compiled apart, or this work might be done again for each cell and channel."""
    cells = batch.cells()
    return student.rows(), cells.to(torch.int8), line_numbers(cells)


@torch.compile(dynamic=False, disable=DEVICE != "cuda")  # type: ignore[untyped-decorator]
def losses(student: Student, batch: Lessons, rows: Tensor, cells: Tensor, lines: Tensor) -> Tensor:
    field, rated = student.field(rows, cells, lines), cells[:RATED]
    outlook, chances = student.judge(field, rated, batch.positions.threats())
    value, draw = surprise(outlook, batch.outlooks).T
    truth = batch.surprises[:RATED] / -STEPS_PER_NAT
    truth = truth.masked_fill(rated.flatten(1) != CANDIDATE, NEVER).log_softmax(1)
    prior = (truth.exp() * (truth - chances)).sum(1)
    value = value * ~batch.positions.wins_by_fours()
    return torch.stack([value.mean(), prior.mean(), draw.mean()])


def recorded(step: Callable[[], None]) -> Callable[[], None]:
    """A GPU takes a recorded step sooner than Python can describe it."""
    if DEVICE != "cuda":
        return step
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        step()
        step()
    with torch.cuda.graph(graph := torch.cuda.CUDAGraph()):
        step()
    return lambda: graph.replay()


class Learner:
    def __init__(self, student: Student) -> None:
        self.student, self.rate = student, torch.zeros((), device=DEVICE)
        self.weights = torch.tensor([1, PRIOR_WEIGHT, DRAW_WEIGHT], device=DEVICE)
        self.recent_losses = torch.zeros(3, device=DEVICE)
        decays = torch.full([len(student.vectors), 1], DECAY, device=DEVICE)
        decays[student.lines.factors[:, -1]] = OWN_DECAY
        self.optimisers = [Soap(weights, decays) for weights in student.row_weights()]
        self.optimisers += [Soap(weights, DECAY) for weights in student.head_weights()]

    def stepper(self, lessons: Lessons) -> Callable[[], None]:
        def step() -> None:
            batch = lessons[torch.randint(len(lessons.positions), [BATCH], device=DEVICE)]
            parts = losses(self.student, batch, *prepare(self.student, batch.positions))
            self.recent_losses.lerp_(parts.detach(), 0.005)
            learned = [optimiser.weights for optimiser in self.optimisers]
            slopes = torch.autograd.grad(parts @ self.weights, learned)
            for optimiser, slope in zip(self.optimisers, slopes):
                optimiser.step(slope, self.rate)

        return recorded(step)

    def learn(self, boards: list[Lessons], settings: argparse.Namespace) -> None:
        steppers = list(map(self.stepper, boards))
        counts = [len(board.positions) for board in boards]
        for steps, elapsed, pace, is_report_due in schedule(settings.minutes):
            self.rate.fill_(pace * settings.rate)
            leaky_time_left = 1 - elapsed / settings.leaky if elapsed < settings.leaky else 0
            self.student.leak.fill_(MOST_LEAK * min(1, leaky_time_left / LEAK_CLOSING))
            random.choices(steppers, counts)[0]()
            if steps % STEPS_BETWEEN_AXES == 0 or steps in (10, 30, 80):
                for optimiser in self.optimisers:
                    optimiser.find_axes()
            if is_report_due:
                value, prior, draw = self.recent_losses.tolist()
                means = f"value {value:.5f}, prior {prior:.4f}, draw {draw:.4f}"
                print(f"{steps * BATCH} positions: {means}", flush=True)
                with drafting(settings.out) as draft:
                    draft.write_bytes(self.student.file())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("teacher", type=Path, help="the file that teach.py wrote")
    parser.add_argument("snapshots", type=Path, nargs="+", help="the positions for it to label")
    parser.add_argument("--out", type=Path, required=True, help="the network file to write")
    parser.add_argument("--minutes", type=minutes, default=5, help="after the labelling")
    parser.add_argument("--rate", type=float, default=0.008, help="the highest learning rate")
    parser.add_argument("--leaky", type=float, default=0.1, help="the share of time with a leak")
    settings = parser.parse_args()
    torch.set_float32_matmul_precision("high")
    groups, lines = read_positions(settings.snapshots), read_lines(settings.snapshots[0])
    teacher = Teacher(lines)
    teacher.load_state_dict(torch.load(settings.teacher, DEVICE))
    teacher.speed_up()
    boards = [label(teacher, group) for group in groups]
    print(f"labelled {sum(map(len, groups))} positions", flush=True)
    Learner(Student(lines)).learn(boards, settings)


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        raise SystemExit(f"error: {error}") from None
