"""The boundary model: whether a unit starts or ends one writer's part, and continues the one before."""

import torch
from scipy import sparse
from torch import Tensor, nn

BAG, VECTOR, HIDDEN, HEADS = 48, 96, 64, 12


class BoundaryModel(nn.Module):
    shift: Tensor
    scale: Tensor

    def __init__(self, grams: int, shift: Tensor, scale: Tensor) -> None:
        super().__init__()
        self.register_buffer("shift", shift)
        self.register_buffer("scale", scale)
        self.bag = nn.EmbeddingBag(grams, BAG, mode="sum", include_last_offset=True)
        nn.init.normal_(self.bag.weight, std=0.03)
        self.mix = nn.Linear(len(shift), VECTOR)
        self.earlier, self.later = nn.Linear(VECTOR, HIDDEN), nn.Linear(VECTOR, HIDDEN)
        self.both = nn.Linear(2 * VECTOR, HIDDEN)
        self.of_pair, self.of_unit = nn.Linear(HIDDEN, 2 * HEADS), nn.Linear(VECTOR, 2 * HEADS)

    def drop(self, x: Tensor, share: float) -> Tensor:
        return nn.functional.dropout(x, share, self.training)

    def vectors(self, grams: sparse.csr_array, rates: Tensor) -> Tensor:
        indices, offsets = (torch.from_numpy(part).long() for part in (grams.indices, grams.indptr))
        bag = self.bag(indices, offsets, self.drop(torch.from_numpy(grams.data), 0.4))
        mixed = self.mix(self.drop((rates - self.shift) * self.scale, 0.2))
        out: Tensor = 2 * (mixed + nn.functional.pad(bag, (0, VECTOR - BAG))).tanh()
        return out

    def forward(self, x: Tensor, later: Tensor, earlier: Tensor) -> tuple[Tensor, Tensor]:
        """For each head: of each unit, that it starts and ends a part; of each pair, that it has one
        writer, and that the writer changes if the two are neighbours."""
        a, b = x[later], x[earlier]
        hidden = self.both(torch.cat([a * b, (a - b).abs()], 1))
        hidden = (hidden + self.later(x)[later] + self.earlier(x)[earlier]).relu()
        return self.of_unit(x).unflatten(1, (HEADS, 2)), self.of_pair(hidden).unflatten(1, (HEADS, 2))
