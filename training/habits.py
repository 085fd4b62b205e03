"""The habit network: a unit's rates and commonest n-grams to a vector, and two of those to log-odds."""

from itertools import combinations

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import sparse
from torch import Tensor, nn

from corpus import Corpus, Kind
from export_encoder import quantise

STYLE_VIEWS = (1, 5, 7)  # Cased words, characters and masked words.
FEWEST_UNITS = 600  # A rarer n-gram would tell one writer and not a style.
SUMMARY, HIDDEN = 48, 64
STEPS = 2200


class HabitNetwork(nn.Module):
    """Its two outputs are for forums and for prose."""

    shift: Tensor
    scale: Tensor

    def __init__(self, grams: int, shift: Tensor, scale: Tensor) -> None:
        super().__init__()
        self.register_buffer("shift", shift)
        self.register_buffer("scale", scale)
        self.bag = nn.EmbeddingBag(grams, SUMMARY, mode="sum", include_last_offset=True)
        nn.init.normal_(self.bag.weight, std=0.05)
        self.mix = nn.Linear(len(shift), SUMMARY)
        self.mix.weight.data *= 0.3
        self.hidden = nn.Linear(2 * len(shift) + 3 * SUMMARY, HIDDEN)
        self.out = nn.Linear(HIDDEN, 2)

    def forward(self, grams: sparse.csr_array, rates: Tensor, a: Tensor, b: Tensor) -> Tensor:
        def drop(x: Tensor, share: float) -> Tensor:
            return nn.functional.dropout(x, share, self.training)

        rates = (rates - self.shift) * self.scale
        indices, offsets = (torch.from_numpy(part).long() for part in (grams.indices, grams.indptr))
        bag = self.bag(indices, offsets, drop(torch.from_numpy(grams.data), 0.3))
        summary = 2 * (bag + self.mix(rates)).tanh()
        x = torch.cat([rates, summary], 1)
        inputs = torch.cat([(x[a] + x[b]) / 2, (x[a] - x[b]).abs(), summary[a] * summary[b]], 1)
        out: Tensor = self.out(drop(self.hidden(drop(inputs, 0.1)).relu(), 0.2))
        return out


def draw(corpus: Corpus, domains: list[int]) -> tuple[NDArray[np.int64], Tensor, Tensor]:
    """Pairs from some threads and some groups of prose, with the output and the weight of each."""
    groups = [(0, corpus.units(d)) for d in corpus.rng.choice(corpus.documents[Kind.PAN21], 28)]
    for domain in corpus.rng.choice(domains, 14):
        groups.append((1, np.unique([unit for _, unit in corpus.prose_group(domain)])))
    rows = np.array([(*pair, kind, len(units)) for kind, units in groups for pair in combinations(units, 2)])
    return rows[:, :2], torch.from_numpy(rows[:, 2:3]), torch.from_numpy(7 / rows[:, 3]).float()


def fit(x: sparse.csr_array, rates: Tensor, corpus: Corpus, view_slots: int) -> dict[str, Tensor]:
    units_with = np.bincount(x.indices, minlength=x.shape[1])
    is_style = np.isin(np.arange(x.shape[1]) // view_slots, STYLE_VIEWS)
    slots = np.flatnonzero(is_style & (units_with >= FEWEST_UNITS))
    used = rates[np.diff(x.indptr) > 0]
    x = x[:, slots].tocsr()
    network = HabitNetwork(len(slots), used.mean(0), 1 / (used.std(0) + 0.02))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=STEPS)
    domains = [corpus.prose_domain(kind) for kind in (Kind.PROSE, Kind.TECHNICAL) * 200]
    for _ in range(STEPS):
        pairs, kind, weights = draw(corpus, domains)
        units, inverse = np.unique(pairs, return_inverse=True)
        a, b = torch.from_numpy(inverse.reshape(-1, 2)).T
        logits = network(x[units], rates[units], a, b).gather(1, kind)[:, 0]
        same = torch.from_numpy(np.equal(*corpus.data["writer"][pairs.T])).float()
        optimiser.zero_grad()
        nn.functional.binary_cross_entropy_with_logits(logits, same, weights).backward()
        optimiser.step()
        schedule.step()
    state = {f"habits.{name}": tensor.clone() for name, tensor in network.state_dict().items()}
    state["habits.bag.weight"], state["habits.bag.step"] = quantise(state["habits.bag.weight"])
    return state | {"habits.slots": torch.from_numpy(slots).int()}
