"""A profile's network: from the scores of all pairs in a window to its log-odds.

Each pair has a state. In each block, every unit attends to the units that it seems to share an author
with. A pair then reads the mean state between its two groups and within each.
"""

import torch
from torch import Tensor, nn

ORDER_INPUTS = 10
STATE, HIDDEN, BLOCKS = 16, 32, 3
HEADS, VALUES = 4, 3
POOLED = HEADS * VALUES
CLIP = 4.0  # In standard deviations. Near copies score far outside the training range.


def order(n: int) -> Tensor:
    """Where each pair stands in the window: n x n x ORDER_INPUTS."""
    i, j = torch.meshgrid(torch.arange(n), torch.arange(n), indexing="ij")
    d = j - i
    near = [d == 0, d == 1, d == -1, d.sign(), (d != 0) / d.abs().clamp(min=1)]
    ends = [i == 0, i == n - 1, j == 0, j == n - 1]
    size = torch.full((n, n), float(n)).log() - 2
    return torch.stack([x.float() for x in (*near, *ends, size)], 2)


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.attend = nn.Linear(STATE, HEADS + POOLED)
        self.pair = nn.Linear(STATE + POOLED, HIDDEN)
        self.unit = nn.Linear(STATE + POOLED, 3 * HIDDEN)
        self.out = nn.Linear(HIDDEN, STATE)

    def forward(self, state: Tensor) -> Tensor:
        scores, values = self.attend(state).split([HEADS, POOLED], 3)
        weights = scores.permute(0, 3, 1, 2).softmax(3)
        rows = torch.einsum("bhij,bjlhv->bhilv", weights, values.unflatten(3, (HEADS, VALUES)))
        pooled = torch.einsum("bhkl,bhilv->bikhv", weights, rows).flatten(3)
        unit = torch.cat([state.mean(2), pooled.diagonal(0, 1, 2).transpose(1, 2)], 2)
        as_row, as_column, to_all = self.unit(unit).chunk(3, 2)
        context = (as_row + to_all.mean(1, keepdim=True))[:, :, None] + as_column[:, None]
        out: Tensor = state + self.out((self.pair(torch.cat([state, pooled], 3)) + context).relu())
        return out


class Network(nn.Module):
    shift: Tensor
    scale: Tensor

    def __init__(self, shift: Tensor, scale: Tensor, unit_inputs: int, pair_outputs: int) -> None:
        super().__init__()
        self.register_buffer("shift", shift)
        self.register_buffer("scale", scale)
        self.first = nn.Linear(len(shift) + 2 * unit_inputs + ORDER_INPUTS, HIDDEN)
        self.second = nn.Linear(HIDDEN, STATE)
        self.blocks = nn.ModuleList(Block() for _ in range(BLOCKS))
        self.read = nn.Linear(STATE, HIDDEN)
        self.pair_out = nn.Linear(HIDDEN, pair_outputs)
        self.summary = nn.Linear(2 * HIDDEN, HIDDEN)
        self.summary_out = nn.Linear(HIDDEN, 1)

    def forward(self, units: Tensor, pairs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """For windows of one length, the log-odds: of several authors; and, given several, of one
        author for each pair and of a change at each boundary. With a third pair output, those are
        followed by the log-odds of a new subject at each boundary, given one author."""
        count, n, _ = units.shape
        later, earlier = torch.tril_indices(n, n, -1)
        grid = torch.zeros(count, n, n, len(self.shift))
        grid[:, later, earlier] = grid[:, earlier, later] = ((pairs - self.shift) * self.scale).clamp(
            -CLIP, CLIP
        )
        beside = [units[:, :, None], units[:, None], order(n)[None]]
        x = torch.cat([grid, *(part.expand(count, n, n, -1) for part in beside)], 3)
        state = self.second(self.first(x).relu())
        for block in self.blocks:
            state = block(state)
        read = self.read(state[:, later, earlier] + state[:, earlier, later]).relu()
        same, *changes = self.pair_out(read).unbind(2)
        summary = self.summary(torch.cat([read.mean(1), read.amax(1)], 1)).relu()
        return self.summary_out(summary)[:, 0], same, torch.stack(changes)[:, :, later - earlier == 1]
