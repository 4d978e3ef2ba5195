"""The network as it is trained. `src/games/mnk/network` is the same one as it plays."""

import functools
from collections.abc import Callable

import numpy as np
import torch
from data import Batch, Integers, Samples
from factors import factors
from torch import Tensor, nn
from weights import CHANNELS, HIDDEN, NARROW, SHIFTS, WIDTH, colour_count

# A view's integers count in these parts of 1.
ONE = 128
# Four rows must add up within 16 bits.
MOST_ROW = 32.0
# A taste must fit 16 bits in play.
MOST_TASTE = 5.0


class Head(nn.Module):
    """The dense layers for one colour to move."""

    def __init__(self) -> None:
        super().__init__()
        self.hidden = nn.Linear(WIDTH, HIDDEN)
        self.narrow = nn.Linear(HIDDEN, NARROW)
        self.value = nn.Linear(NARROW, 1)
        self.taste = nn.Linear(HIDDEN, WIDTH)

    def forward(self, inputs: Tensor) -> Tensor:
        """The logit of the mover's expected points, then the taste that rates each cell."""
        hidden = self.hidden(inputs).relu()
        taste = self.taste(hidden).clamp(-MOST_TASTE, MOST_TASTE)
        return torch.cat([self.value(self.narrow(hidden).relu()), taste], dim=1)

    def quantised(self, mean: Tensor, deviation: Tensor) -> bytes:
        """Each layer's weights by input, and its biases. The first takes over the normalisation."""
        first = self.hidden.weight / deviation
        layers = [(first / ONE, self.hidden.bias - first @ mean)]
        layers += [(layer.weight, layer.bias) for layer in (self.narrow, self.value, self.taste)]
        parts = (part for weights, biases in layers for part in (weights.T, biases))
        return b"".join(part.numpy().astype("<f4").tobytes() for part in parts)

    def adopt(self, quantised: bytes, mean: Tensor, deviation: Tensor) -> None:
        numbers = torch.tensor(np.frombuffer(quantised, "<f4"))
        for layer in self.hidden, self.narrow, self.value, self.taste:
            for part in layer.weight.T, layer.bias:
                part.copy_(numbers[: part.numel()].view_as(part))
                numbers = numbers[part.numel() :]
        self.hidden.bias += ONE * self.hidden.weight @ mean
        self.hidden.weight *= ONE * deviation


class Network(nn.Module):
    """A colour has a view of each middle, each of its own shifts, and each of the other side's."""

    def __init__(self, samples: Samples) -> None:
        super().__init__()
        lines, colours = samples.lines, colour_count(samples.rule)
        self.factors = torch.from_numpy(factors(lines))
        self.parts = torch.from_numpy(parts_of_rows(samples))
        self.row_colours = samples.rows["colour"].astype(np.int64)
        # A cell that sees no stone stays silent, so that the board's size adds no bias.
        is_bare = torch.from_numpy(lines["x"] | lines["o"] == 0)
        self.most = torch.where(is_bare, 0.0, MOST_ROW)[:, None]
        # Shift 0 is no shift.
        self.is_shift = (torch.arange(2 * SHIFTS) % SHIFTS > 0)[:, None]
        whole_lines, vectors = int(self.factors[0].max()) + 1, int(self.factors.max()) + 1
        # Views taken over from played weights. Training adds to them, and decays towards them.
        self.adopted = nn.Buffer(torch.zeros(colours, len(lines) + 2 * SHIFTS, CHANNELS))
        self.own = nn.Parameter(torch.zeros(whole_lines, CHANNELS))
        self.shared = nn.Parameter(0.05 * torch.randn(colours, vectors - whole_lines, CHANNELS))
        self.shifts = nn.Parameter(torch.zeros(colours, 2 * SHIFTS, CHANNELS))
        self.normal = nn.BatchNorm1d(WIDTH, eps=1.0, momentum=0.02, affine=False)
        self.heads = nn.ModuleList(Head() for _ in range(colours))

    def views(self, colour: int) -> Tensor:
        """Rounded as in play, but with the gradient of the exact views."""
        vectors = torch.cat([self.own, self.shared[colour]])
        middles, shifts = self.adopted[colour].split([len(self.most), 2 * SHIFTS])
        parts = (vectors.index_select(0, row) for row in self.factors)
        middles = torch.minimum(functools.reduce(torch.add, parts, middles), self.most)
        exact = torch.cat([middles, (shifts + self.shifts[colour]) * self.is_shift])
        exact = exact.clamp(-MOST_ROW, MOST_ROW)
        return exact + ((exact * ONE).round() / ONE - exact).detach()

    def table(self) -> Tensor:
        """Each of the samples' rows: the mover's view, then the other side's."""
        views = torch.cat([self.views(colour) for colour in range(len(self.heads))])
        rows = functools.reduce(torch.add, (views.index_select(0, part) for part in self.parts))
        return rows.clamp(-MOST_ROW, MOST_ROW).view(-1, WIDTH)

    def movers(self, batch: Batch) -> Tensor:
        return torch.from_numpy(self.row_colours[batch.cells[batch.spans[:, 0], 0]])

    def forward(self, sums: Tensor, movers: Tensor) -> tuple[Tensor, Tensor]:
        """The logit of the mover's expected points, and the taste that rates each cell."""
        inputs = self.normal(sums)
        outputs = torch.stack([head(inputs) for head in self.heads])
        chosen = outputs[movers, torch.arange(len(movers))]
        return chosen[:, 0], chosen[:, 1:].contiguous()

    def normalisation(self) -> tuple[Tensor, Tensor]:
        return self.normal.running_mean, (self.normal.running_var + self.normal.eps).sqrt()

    @torch.no_grad()
    def quantised(self) -> list[bytes]:
        """For each colour, its views as integers and then its head."""
        return [
            (self.views(colour) * ONE).round().numpy().astype("<i2").tobytes()
            + head.quantised(*self.normalisation())
            for colour, head in enumerate(self.heads)
        ]

    @torch.no_grad()
    def adopt(self, colours: list[bytes], pool: Callable[[Tensor], Tensor]) -> None:
        """Undoes `quantised`. `pool` turns a table into typical sums, for the normalisation."""
        for views, quantised in zip(self.adopted, colours, strict=True):
            views.copy_(torch.tensor(np.frombuffer(quantised, "<i2", views.numel())).view_as(views))
        self.adopted /= ONE
        for learned in self.own, self.shared, self.shifts:
            learned.zero_()
        variance, mean = torch.var_mean(pool(self.table()), dim=0)
        self.normal.running_var.copy_(variance)
        self.normal.running_mean.copy_(mean)
        for head, quantised in zip(self.heads, colours, strict=True):
            head.adopt(quantised[2 * self.adopted[0].numel() :], *self.normalisation())


def parts_of_rows(samples: Samples) -> Integers:
    """The three views that sum to each half of each row, numbered through all the colours."""
    middle, own, other, colour = (
        samples.rows[name].astype(np.int64)
        for name in ("middle", "own_shift", "other_shift", "colour")
    )
    middles = len(samples.lines)
    halves = [
        (colour, middle, own, other),
        ((colour + 1) % colour_count(samples.rule), samples.lines["swapped"][middle], other, own),
    ]
    parts = [
        viewer * (middles + 2 * SHIFTS) + np.stack([line, middles + its, middles + SHIFTS + theirs])
        for viewer, line, its, theirs in halves
    ]
    return np.stack(parts, axis=2).reshape(3, -1)
