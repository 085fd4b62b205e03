"""Muon for many small matrices.

PyTorch's own works on one at a time and in bfloat16, which many processors lack."""

from itertools import groupby

import torch
from torch import Tensor

MOMENTUM = 0.95


def orthogonalised(x: Tensor) -> Tensor:
    """Five Newton-Schulz steps, on a batch of matrices that are no taller than wide."""
    x = x / (x.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x


def wide(matrix: Tensor) -> Tensor:
    return matrix if matrix.shape[0] <= matrix.shape[1] else matrix.T


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: list[torch.nn.Parameter], rate: float, decay: float) -> None:
        super().__init__(sorted(matrices, key=lambda m: wide(m).shape), {"lr": rate, "weight_decay": decay})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for (_, columns), same in groupby(group["params"], lambda matrix: wide(matrix).shape):
            matrices = list(same)
            gradients = torch.stack([wide(matrix.grad) for matrix in matrices])
            momentum = self.state[matrices[0]].setdefault("momentum", torch.zeros_like(gradients))
            updates = orthogonalised(gradients.lerp(momentum.lerp_(gradients, 1 - MOMENTUM), MOMENTUM))
            for matrix, update in zip(matrices, updates, strict=True):
                matrix.mul_(1 - group["lr"] * group["weight_decay"])
                wide(matrix).add_(update, alpha=-group["lr"] * 0.2 * columns**0.5)
