"""A profile's network: from the scores of all pairs in a window to its log-odds.

Each pair has a state. In each block, every unit attends to the units that it seems to share an author
with. A pair then reads the mean state between its two groups and within each.
"""

from functools import cache

import torch
from torch import Tensor, nn

from export_encoder import quantise

ORDER_INPUTS = 10
BLOCKS = 3
HEADS, VALUES = 4, 3
POOLED = HEADS * VALUES
CLIP = 4.0  # In standard deviations. Near copies score far outside the training range.


@cache
def order(n: int) -> Tensor:
    """Where each pair stands in the window: n x n x ORDER_INPUTS."""
    i, j = torch.meshgrid(torch.arange(n), torch.arange(n), indexing="ij")
    d = j - i
    near = [d == 0, d == 1, d == -1, d.sign(), (d != 0) / d.abs().clamp(min=1)]
    ends = [i == 0, i == n - 1, j == 0, j == n - 1]
    size = torch.full((n, n), float(n)).log() - 2
    return torch.stack([x.float() for x in (*near, *ends, size)], 2)


class Block(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        hidden = 2 * width
        self.attend = nn.Linear(width, HEADS + POOLED)
        self.pair = nn.Linear(width + POOLED, hidden)
        self.unit = nn.Linear(width + POOLED, 3 * hidden)
        self.out = nn.Linear(hidden, width)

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

    def __init__(self, shift: Tensor, scale: Tensor, unit_inputs: int, pair_outputs: int, width: int) -> None:
        """`width` is the length of a pair's state."""
        super().__init__()
        hidden = 2 * width
        self.register_buffer("shift", shift)
        self.register_buffer("scale", scale)
        self.first = nn.Linear(len(shift) + 2 * unit_inputs + ORDER_INPUTS, hidden)
        self.second = nn.Linear(hidden, width)
        self.blocks = nn.ModuleList(Block(width) for _ in range(BLOCKS))
        self.read = nn.Linear(width, hidden)
        self.pair_out = nn.Linear(hidden, pair_outputs)
        self.summary = nn.Linear(2 * hidden, hidden)
        self.summary_out = nn.Linear(hidden, 1)

    @torch.no_grad()
    def ignore(self, pair_columns: list[int], unit_columns: list[int]) -> None:
        """Makes the outputs independent of some inputs."""
        pairs, units = len(self.shift), (self.first.in_features - len(self.shift) - ORDER_INPUTS) // 2
        of_units = [start + column for start in (pairs, pairs + units) for column in unit_columns]
        self.first.weight[:, pair_columns + of_units] = 0

    def forward(
        self, units: Tensor, pairs: Tensor, bias: Tensor | float = 0.0
    ) -> tuple[Tensor, Tensor, Tensor]:
        """For windows of one length, the log-odds: of several authors; and, given several, of one
        author for each pair and of a change at each boundary. With a third pair output, those are
        followed by the log-odds of a new subject at each boundary, given one author.

        Training can add a `bias` of its own to the first layer."""
        count, n, _ = units.shape
        later, earlier = torch.tril_indices(n, n, -1)
        grid = torch.zeros(count, n, n, len(self.shift))
        grid[:, later, earlier] = grid[:, earlier, later] = ((pairs - self.shift) * self.scale).clamp(
            -CLIP, CLIP
        )
        # The first layer reads a pair, its two units and its place. It is cheaper to apply it to each part.
        parts = [len(self.shift), units.shape[2], units.shape[2], ORDER_INPUTS]
        of_pair, of_row, of_column, of_order = self.first.weight.T.split(parts)
        as_row = units @ of_row + self.first.bias + bias
        x = grid @ of_pair + order(n) @ of_order + as_row[:, :, None] + (units @ of_column)[:, None]
        state = self.second(x.relu())
        for block in self.blocks:
            state = block(state)
        read = self.read((state + state.transpose(1, 2))[:, later, earlier]).relu()
        same, *changes = self.pair_out(read).unbind(2)
        summary = self.summary(torch.cat([read.mean(1), read.amax(1)], 1)).relu()
        return self.summary_out(summary)[:, 0], same, torch.stack(changes)[:, :, later - earlier == 1]


def packed(network: Network, member: int, in_bytes: bool) -> dict[str, Tensor]:
    """A network as a part of a weight file, with its matrices `in_bytes` or in single precision."""
    state = network.state_dict()
    for name in [name for name in state if in_bytes and name.endswith(".weight")]:
        state[name], state[name.replace(".weight", ".step")] = quantise(state[name])
    return {f"{member}.{name}": tensor.clone() for name, tensor in state.items()}


def unpacked(file: dict[str, Tensor], member: int | str) -> dict[str, Tensor]:
    """One network of a weight file, in single precision."""
    state = {name.split(".", 1)[1]: t for name, t in file.items() if name.startswith(f"{member}.")}
    for name in [name for name in state if name.endswith(".step")]:
        weight = name.replace(".step", ".weight")
        state[weight] = state[weight] * state.pop(name)[:, None]
    return state


def loaded(file: dict[str, Tensor], member: int) -> Network:
    state = unpacked(file, member)
    unit_inputs = (state["first.weight"].shape[1] - len(state["shift"]) - ORDER_INPUTS) // 2
    sizes = unit_inputs, len(state["pair_out.bias"]), len(state["second.bias"])
    network = Network(state["shift"], state["scale"], *sizes)
    network.load_state_dict(state)
    return network
