"""SOAP: Adam along the eigenvectors of each matrix's recent slopes (Vyas et al., 2024).

The student's inputs all grow with the number of stones, and Adam alone is slow to tell them apart.
"""

import torch
from torch import Tensor

MOMENTUM, MEMORY, SPREAD_MEMORY = 0.95, 0.995, 0.99
# A longer side keeps its own axes.
MOST_TURNED = 512


class Soap:
    """For a matrix, or a stack of them. A step reads nothing back, so a GPU can record it."""

    def __init__(self, weights: Tensor, decay: Tensor | float) -> None:
        self.weights, self.decay = weights, decay
        self.mean, self.square = torch.zeros_like(weights), torch.zeros_like(weights)
        self.spreads, self.axes = {}, {}
        for side in -2, -1:
            if (length := weights.shape[side]) <= MOST_TURNED:
                axes = torch.eye(length, device=weights.device).repeat(*weights.shape[:-2], 1, 1)
                self.spreads[side], self.axes[side] = torch.zeros_like(axes), axes

    def turned(self, matrix: Tensor, back: bool = False) -> Tensor:
        for side, axes in self.axes.items():
            axes = axes.mT if back else axes
            matrix = matrix @ axes if side == -1 else axes.mT @ matrix
        return matrix

    @torch.no_grad()  # type: ignore[untyped-decorator]
    def step(self, slope: Tensor, rate: Tensor) -> None:
        self.mean.lerp_(slope, 1 - MOMENTUM)
        self.square.lerp_(self.turned(slope).square(), 1 - MEMORY)
        stride = self.turned(self.mean) / (self.square.sqrt() + 1e-9)
        # New axes may leave a large mean over a small square.
        stride = self.turned(stride.clamp(-1, 1), back=True)
        self.weights -= rate * (stride + self.decay * self.weights)
        for side, spread in self.spreads.items():
            spread.lerp_(slope.mT @ slope if side == -1 else slope @ slope.mT, 1 - SPREAD_MEMORY)

    def find_axes(self) -> None:
        for side, spread in self.spreads.items():
            self.axes[side].copy_(torch.linalg.eigh(spread.double()).eigenvectors)
