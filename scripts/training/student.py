"""The engine's freestyle network in PyTorch. `src/games/mnk/network` is the original.

Numbers count in ones here. Rows and kernels are rounded as in play, so a file plays as it learned.
"""

import hashlib
import struct

import torch
from snapshots import CANDIDATE, DEVICE, LINES, Lines, is_empty
from teacher import NEVER
from torch import Tensor
from torch.nn.functional import pad

CHANNELS, HIDDEN, NARROW, TASTES, SITUATIONS = 32, 32, 32, 5, 9
FILE_VERSION, SHIFTS = 3, 2 * 64
ONE, MOST_ROW, CEILING = 16, 127 / 16, 63 / 16
MOST_TASTE, MOST_KERNEL, KERNEL_ONE, MOST_SURROUNDINGS = 5, 1.75, 32, 4095 / 16
TILE = 3
# The slopes of the commonest rows would queue up for a single copy of them.
COPIES = 8
# Every activation fits this type exactly, and moving them takes most of the time.
ACTIVATION_TYPE = torch.bfloat16 if DEVICE == "cuda" else torch.float32


def in_effect(exact: Tensor, coarse: Tensor) -> Tensor:
    """The coarse numbers, with the slopes of the exact ones."""
    return exact + (coarse - exact).detach()


def rounded(numbers: Tensor, most: float, one: int) -> Tensor:
    numbers = numbers.clamp(-most, most)
    return in_effect(numbers, (numbers * one).round() / one)


def bordered(grid: Tensor) -> Tensor:
    return pad(grid, [0, 0, 1, 1, 1, 1])


def situations(threats: Tensor) -> Tensor:
    """Each position's head, as a row with a single 1."""
    own, other = threats.unbind(1)
    danger = torch.where(other[:, 4], 2, (other[:, 0] | other[:, 3]).long())
    means = torch.where(own[:, 2] | own[:, 3], 2, own[:, 1].long())
    return ((3 * danger + means)[:, None] == torch.arange(SITUATIONS, device=DEVICE)).float()


def dense(inputs: Tensor, layers: Tensor, situation: Tensor) -> Tensor:
    """There is a layer for each situation, and its last row is its biases."""
    outputs = pad(inputs, [0, 1], value=1.0) @ layers.transpose(0, 1).flatten(1)
    return (outputs.unflatten(1, [SITUATIONS, -1]) * situation[..., None]).sum(1)


def tile_sums(field: Tensor) -> Tensor:
    _, rows, columns, _ = field.shape
    field = pad(field, [0, 0, 0, -columns % TILE, 0, -rows % TILE])
    return bordered(field.unflatten(2, [-1, TILE]).unflatten(1, [-1, TILE]).float().sum((2, 4)))


def pools(tiles: Tensor) -> Tensor:
    columns = tiles[:, 1:] + tiles[:, :-1]
    squares = (columns[:, :, 1:] + columns[:, :, :-1]).square()
    squares = in_effect(squares, squares.floor())
    return torch.cat([tiles.sum((1, 2)) / 16, squares.sum((1, 2)) / 1024], dim=1)


def neighbourhoods(view: Tensor) -> list[Tensor]:
    """Each cell, the sum of its straight neighbours, and that of its diagonal ones."""
    (_, rows, columns, _), grid = view.shape, bordered(view)
    at = [grid[:, i // 3 : i // 3 + rows, i % 3 : i % 3 + columns].float() for i in range(9)]
    return [at[4], at[1] + at[3] + at[5] + at[7], at[0] + at[2] + at[6] + at[8]]


def scattered(most: float, *shape: int) -> Tensor:
    return torch.empty(shape, device=DEVICE).uniform_(-most, most)


class Student:
    def __init__(self, lines: Lines) -> None:
        def head(most: float, inputs: int, outputs: int) -> Tensor:
            return scattered(most, inputs, outputs).repeat(SITUATIONS, 1, 1)

        self.lines, vectors = lines, int(lines.factors.max()) + 1
        self.vectors = scattered(0.06, vectors, CHANNELS)
        # The difference between a diagonal line's vectors and a straight one's.
        self.slants = torch.zeros_like(self.vectors)
        self.hidden = head(0.04, 4 * CHANNELS + 1, HIDDEN)
        self.narrow, self.outlook = head(0.25, HIDDEN + 1, NARROW), head(0.15, NARROW + 1, 2)
        self.tastes, self.kernels = head(0.1, HIDDEN + 1, TASTES * CHANNELS), head(1, 3, CHANNELS)
        self.hidden[:, -1], self.narrow[:, -1] = 0.2, 0.1
        # The rectifiers let this much through early in training, when units die most easily.
        self.leak = torch.zeros((), device=DEVICE)
        for weights in self.row_weights() + self.head_weights():
            weights.requires_grad_()

    def row_weights(self) -> list[Tensor]:
        return [self.vectors, self.slants]

    def head_weights(self) -> list[Tensor]:
        return [self.hidden, self.narrow, self.outlook, self.tastes, self.kernels]

    def views(self) -> Tensor:
        """What `x` makes of each straight line, and of each diagonal one."""
        shared, slant = (vectors[self.lines.factors].sum(1) for vectors in self.row_weights())
        views = torch.stack([shared - slant / 2, shared + slant / 2])
        # A cell that sees no stone stays silent.
        return rounded(torch.where(self.lines.is_bare[:, None], -views.abs(), views), MOST_ROW, ONE)

    def rows(self) -> Tensor:
        views = self.views()
        return torch.cat([views, views[:, self.lines.swapped]], dim=2).flatten(0, 1)

    def field(self, rows: Tensor, cells: Tensor, lines: Tensor) -> Tensor:
        rows = rows.repeat(COPIES, 1)
        copy = torch.arange(len(cells), device=DEVICE)[:, None, None] % COPIES * 2 * LINES
        a, b, c, d = (rows[lines[..., way] + copy + way // 2 * LINES] for way in range(4))
        sums = (a + b).clamp(-8, MOST_ROW) + (c + d).clamp(-8, MOST_ROW)
        return (sums.clamp(0, CEILING) * is_empty(cells)[..., None]).to(ACTIVATION_TYPE)

    def judge(self, field: Tensor, cells: Tensor, threats: Tensor) -> tuple[Tensor, Tensor]:
        """As the teacher does, but with moves rated only in the first positions: `cells`."""

        def rectified(numbers: Tensor) -> Tensor:
            return torch.where(numbers > 0, numbers, numbers * self.leak)

        situation, tiles, rated = situations(threats), tile_sums(field), len(cells)
        hidden = rectified(dense(pools(tiles), self.hidden, situation))
        outlook = dense(rectified(dense(hidden, self.narrow, situation)), self.outlook, situation)
        logits = self.priors(field[:rated], tiles[:rated], hidden[:rated], situation[:rated])
        return outlook, logits.masked_fill(cells != CANDIDATE, NEVER).flatten(1).log_softmax(1)

    def priors(self, field: Tensor, tiles: Tensor, hidden: Tensor, situation: Tensor) -> Tensor:
        tastes = dense(hidden, self.tastes, situation).clamp(-MOST_TASTE, MOST_TASTE)
        plain, leaning, for_mixture = tastes[:, None, None].split(2 * CHANNELS, dim=3)
        around = tiles[:, :-2] + 2 * tiles[:, 1:-1] + tiles[:, 2:]
        around = around[:, :, :-2] + 2 * around[:, :, 1:-1] + around[:, :, 2:]
        by_tile = plain + leaning * around.clamp(max=MOST_SURROUNDINGS) / 128
        by_cell = by_tile.repeat_interleave(TILE, 1).repeat_interleave(TILE, 2)
        kernel = situation @ rounded(self.kernels, MOST_KERNEL, KERNEL_ONE).flatten(1)
        weights = kernel[:, None, None].split(CHANNELS, dim=3)
        own, straight, diagonal = neighbourhoods(field[..., :CHANNELS])
        mixture = (weights[0] * own + weights[1] * straight + weights[2] * diagonal).relu() / 4
        by_cell = by_cell[:, : field.shape[1], : field.shape[2]]
        return (field * by_cell).sum(3) + (mixture * for_mixture).sum(3)

    def file(self) -> bytes:
        """As `docs/training.md` describes it."""
        parts = [pad(self.views() * ONE, [0, 0, 0, SHIFTS]).round().to(torch.int8)]
        for hidden, narrow, outlook, tastes, kernel in zip(*self.head_weights()):
            parts += [hidden, narrow, outlook, *tastes.split(CHANNELS, dim=1)]
            parts += [kernel.clamp(-MOST_KERNEL, MOST_KERNEL)]
        body = b"".join(part.detach().cpu().numpy().tobytes() for part in parts)
        header = struct.pack("<8s6H", b"PLYLNNET", FILE_VERSION, 0, 1, CHANNELS, HIDDEN, NARROW)
        return header + hashlib.sha256(body).digest() + body
