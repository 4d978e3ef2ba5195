"""A convolutional network that is far too slow to search with, and judges far better."""

import torch
from snapshots import CANDIDATE, DEVICE, OTHER, OWN, Lines, Positions, is_empty, line_numbers
from torch import Tensor, nn
from torch.nn.functional import conv2d, linear, one_hot, relu, rms_norm

PLANES, WIDTH, BLOCKS, HEAD = 64, 128, 7, 64
CLOSED_TWO = 13
# Sums over the board count in these, whatever its size.
USUAL_CELLS = 100
NEVER = -1e4


def matrix(outputs: int, inputs: int, scale: float = 1) -> nn.Parameter:
    return nn.Parameter(torch.randn(outputs, inputs) * scale / inputs**0.5)


def convolved(planes: Tensor, weights: Tensor) -> Tensor:
    """Channels come last. The weights are a matrix, as the optimiser takes no other shape."""
    kernel = weights.view(len(weights), 3, 3, -1).permute(0, 3, 1, 2)
    return conv2d(planes.permute(0, 3, 1, 2), kernel, padding=1).permute(0, 2, 3, 1)


def normalised(planes: Tensor) -> Tensor:
    return rms_norm(planes, [WIDTH], eps=1e-5)


class Block(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.first, self.second = matrix(WIDTH, 9 * WIDTH, 1.4), matrix(WIDTH, 9 * WIDTH, 0.3)
        self.overview = matrix(WIDTH, WIDTH, 0.1)
        self.biases = nn.Parameter(torch.zeros(2 * WIDTH))

    def forward(self, trunk: Tensor, in_sight: Tensor) -> Tensor:
        before, between = self.biases.chunk(2)
        inner = relu(convolved(relu(normalised(trunk) + before), self.first) + between)
        overview = linear((inner * in_sight).sum((1, 2)) / USUAL_CELLS, self.overview)
        return trunk + convolved(inner, self.second) + overview[:, None, None]


class Teacher(nn.Module):  # type: ignore[misc]
    def __init__(self, lines: Lines) -> None:
        super().__init__()
        ranks = one_hot(lines.rank)[:, 1:6].bool()
        own = torch.cat([ranks, lines.pattern[:, None] == CLOSED_TWO], dim=1)
        self.line_planes, self.is_bare = torch.cat([own, own[lines.swapped]], dim=1), lines.is_bare
        self.stem = matrix(WIDTH, 9 * PLANES, 3)
        self.blocks = nn.ModuleList(Block() for _ in range(BLOCKS))
        self.cells, self.prior = nn.Linear(WIDTH, HEAD), nn.Linear(HEAD, 1, bias=False)
        self.outlook = nn.Sequential(nn.Linear(2 * HEAD, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 2))
        self.to(DEVICE)

    def speed_up(self) -> None:
        """Compiling takes longer than it saves without a GPU. All blocks share one result."""
        if DEVICE == "cuda":
            torch.backends.cudnn.benchmark = True
            self.begin = torch.compile(self.begin, dynamic=False)  # type: ignore[method-assign]
            self.end = torch.compile(self.end, dynamic=False)  # type: ignore[method-assign]
            for block in self.blocks:
                block.compile(dynamic=False)

    def forward(self, batch: Positions, symmetry: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of the mover's points and a draw, and each cell's logarithm of its chance."""
        cells = batch.cells()
        turned = cells.flatten(1)[:, symmetry].view_as(cells)
        facts = torch.cat([batch.threats().flatten(1), batch.wins_by_fours()[:, None]], dim=1)
        with torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda"):
            trunk, in_sight = self.begin(turned, facts)
            for block in self.blocks:
                trunk = block(trunk, in_sight)
            outlook, chances = self.end(trunk, in_sight, turned)
        return outlook, chances[:, symmetry.argsort()]

    def begin(self, cells: Tensor, facts: Tensor) -> tuple[Tensor, Tensor]:
        lines, cells = line_numbers(cells), cells[..., None]
        in_sight = ~self.is_bare[lines].all(dim=3, keepdim=True)
        planes = [self.line_planes[lines].flatten(3) & is_empty(cells), in_sight]
        planes += [cells == OWN, cells == OTHER, cells == CANDIDATE, torch.ones_like(in_sight)]
        planes += [facts[:, None, None].expand(*cells.shape[:3], -1)]
        return convolved(torch.cat(planes, dim=3).float(), self.stem), in_sight

    def end(self, trunk: Tensor, in_sight: Tensor, cells: Tensor) -> tuple[Tensor, Tensor]:
        features = relu(self.cells(normalised(trunk))).flatten(1, 2)
        seen = features * in_sight.flatten(1, 2)
        pools = torch.cat([seen.sum(1) / USUAL_CELLS, seen.amax(1)], dim=1)
        logits = 4 * (features * self.prior.weight).sum(2)
        logits = logits.masked_fill(cells.flatten(1) != CANDIDATE, NEVER)
        with torch.autocast(DEVICE, enabled=False):
            return self.outlook(pools.float()), logits.log_softmax(1)


def symmetries(board: Positions) -> list[Tensor]:
    """Each way to turn or mirror the board, as an order of its cells."""
    grid = torch.arange(board.rows * board.columns, device=DEVICE).view(board.rows, board.columns)
    grids = [grid, grid.T] if board.rows == board.columns else [grid]
    return [each.flip(axes).flatten() for each in grids for axes in ([], [0], [1], [0, 1])]
