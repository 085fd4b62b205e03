"""The windows that `lab` exports for networks: batches of them, and the loss on a batch."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from manifest import Inputs

FOLDS = 3  # Network i is fitted without fold i.


@dataclass
class Group:
    """Windows of one length."""

    index: Tensor
    units: Tensor
    pairs: Tensor
    authors: Tensor
    complete: Tensor  # If not, `authors` count runs, and only neighbouring runs are known to differ.
    sources: Tensor  # The text that each unit is from.

    def take(self, rows: Tensor) -> "Group":
        return Group(*(getattr(self, field.name)[rows] for field in fields(self)))

    def only(self, kept: Tensor) -> "Group":
        a, b = kept[torch.tril_indices(len(kept), len(kept), -1)]
        later, earlier = torch.maximum(a, b), torch.minimum(a, b)
        pairs = self.pairs[:, later * (later - 1) // 2 + earlier]
        return replace(
            self,
            units=self.units[:, kept],
            pairs=pairs,
            authors=self.authors[:, kept],
            sources=self.sources[:, kept],
        )

    def thinned(self) -> "Group":
        """Without one unit in four, and as often as not backwards."""
        n = self.authors.shape[1]
        backwards = bool(torch.rand(()) < 0.5)
        return self.only(torch.randperm(n)[: max(2, n - n // 4)].sort(descending=backwards).values)


def groups_of(data: dict[str, Tensor], inputs: Inputs) -> list[Group]:
    lengths = data["length"].long()
    sizes = lengths * (lengths - 1) // 2
    units, pairs = data["units"].view(-1, len(inputs.unit)), data["pairs"].view(-1, len(inputs.pair))
    groups = []
    for n in lengths.unique().tolist():
        index = (lengths == n).nonzero()[:, 0]
        at_units = (lengths.cumsum(0) - lengths)[index, None] + torch.arange(n)
        at_pairs = (sizes.cumsum(0) - sizes)[index, None] + torch.arange(n * (n - 1) // 2)
        labels = (
            data["authors"][at_units].short(),
            data["complete"][index].bool(),
            data.get("sources", data["authors"])[at_units],
        )
        groups.append(Group(index, units[at_units], pairs[at_pairs], *labels))
    return groups


def outside_fold(folds: Tensor, member: int) -> Tensor:
    """1 for each window that a network may learn from."""
    return (folds >> member & 1 == 0).float()


def batches(groups: list[Group], weights: Tensor, steps: int, pairs: int, most: int) -> Iterator[list[Group]]:
    """Each batch is three small groups, so that it has short and long windows.

    A group has about so many `pairs`, in at `most` so many windows."""
    takes = [max(1 + (n <= 40), min(most, pairs // n**2)) for n in (g.authors.shape[1] for g in groups)]
    shares = torch.tensor([weights[group.index].sum() for group in groups]) / torch.tensor(takes)
    for _ in range(steps):
        yield [
            groups[g].take(torch.multinomial(weights[groups[g].index], takes[g], replacement=True))
            for g in torch.multinomial(shares, 3, replacement=True).tolist()
        ]


def loss(outputs: tuple[Tensor, Tensor, Tensor], group: Group, verdict: Tensor | None = None) -> Tensor:
    """`verdict` weighs each window's log-odds of several authors."""
    several, same, (change, *subjects) = outputs
    n = group.authors.shape[1]
    later, earlier = torch.tril_indices(n, n, -1)
    changes = group.authors[:, 1:] != group.authors[:, :-1]
    mixed = changes.any(1)
    apart = (group.authors[:, later] - group.authors[:, earlier]).abs()
    known = mixed[:, None] & (group.complete[:, None] | (apart <= 1))
    new_text = (group.sources[:, 1:] != group.sources[:, :-1])[~mixed].float()
    return (
        sum(0.5 * cross_entropy(subject[~mixed], new_text, reduction="sum") / n**0.5 for subject in subjects)
        + cross_entropy(several, mixed.float(), verdict, reduction="sum")
        + cross_entropy(same[known], (apart[known] == 0).float(), reduction="sum") * 4 / len(later)
        + cross_entropy(change[mixed], changes[mixed].float(), reduction="sum") * 1.2 / n**0.5
    )
