"""Fits the boundary model on the documents that `lab boundaries` exports."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.numpy import load_file
from safetensors.torch import save_file
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from boundary import HEADS, BoundaryModel
from export_encoder import quantise
from grams import VIEWS, presence

GRAMS = 30_000  # As many as the budget for weights leaves room for.
STEPS, DOCUMENTS, STRETCH = 7000, 36, 24
# How often each part is drawn: prose, PAN 2021 by sentence, then the sets in the order of the profiles.
SHARES = (3.5, 2.5, 0.4, *(1.0,) * 6, *(1.2,) * 3)

Array: TypeAlias = NDArray[Any]


def stretches(data: dict[str, Array], rng: np.random.Generator) -> Iterator[tuple[Array, Array]]:
    """Batches, as positions in the documents' units, and the document of each."""
    starts = np.cumsum(data["length"]) - data["length"]
    weights = (np.array(SHARES) / np.bincount(data["part"]))[data["part"]]
    for documents in rng.choice(len(starts), (STEPS, DOCUMENTS), p=weights / weights.sum()):
        sizes = np.minimum(data["length"][documents], STRETCH)
        firsts = starts[documents] + rng.integers(data["length"][documents] - sizes + 1)
        yield (
            np.concatenate(
                [np.arange(first, first + size) for first, size in zip(firsts, sizes, strict=True)]
            ),
            np.repeat(documents, sizes),
        )


def loss(model: BoundaryModel, x: Tensor, data: dict[str, Array], at: Array, documents: Array) -> Tensor:
    authors, head = data["authors"][at].astype(int), data["head"][documents].astype(int)
    follows = np.flatnonzero((documents[1:] == documents[:-1]) & (at[1:] == at[:-1] + 1)) + 1
    follows = follows[data["after_gap"][at[follows]] == 0]
    # Each unit with the one before, and with two earlier ones.
    far = np.tile(np.arange(len(at)), 2)
    back = far - 1 - (torch.rand(len(far)).numpy() ** 2 * STRETCH / 2).astype(int)
    known = (data["complete"][documents[far]] == 1) | (abs(authors[far] - authors[back]) <= 1)
    kept = (back >= 0) & (documents[back] == documents[far]) & known
    later, earlier = np.concatenate([follows, far[kept]]), np.concatenate([follows - 1, back[kept]])
    of_units, of_pairs = model(x, torch.from_numpy(later), torch.from_numpy(earlier))
    differ = torch.from_numpy(authors[later] != authors[earlier]).float()

    def term(outputs: Tensor, rows: Array, heads: Array, which: int, truth: Tensor) -> Tensor:
        own = outputs[torch.from_numpy(rows), torch.from_numpy(heads), which]
        return cross_entropy(own, truth, reduction="sum")

    n, pairs = len(follows), np.arange(len(later))
    return (
        0.5 * term(of_units, follows, head[follows], 0, differ[:n])
        + 0.5 * term(of_units, follows - 1, head[follows], 1, differ[:n])
        + term(of_pairs, pairs[:n], head[follows], 1, differ[:n])
        + 0.7 * term(of_pairs, pairs[n:], head[later[n:]], 0, 1 - differ[n:])
    ) / 1000


def train(work: Path, file: Path) -> None:
    torch.manual_seed(0)
    data = load_file(work / "boundary-units.safetensors")
    grams = presence(data["grams"], data.pop("slot"), VIEWS + 1)  # The last view is of the edges.
    slots = np.sort(np.argsort(-np.bincount(grams.indices, minlength=grams.shape[1]), kind="stable")[:GRAMS])
    grams = grams[:, slots].tocsr()
    rates = torch.from_numpy(data["rates"]).view(grams.shape[0], -1)
    model = BoundaryModel(GRAMS, rates.mean(0), 1 / (rates.std(0) + 0.02))
    # All heads start alike, so that each small set gains from the others.
    for layer in (model.of_pair, model.of_unit):
        layer.weight.data = layer.weight.data[:2].repeat(HEADS, 1)
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(0.99))
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.5, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, STEPS, pct_start=0.1)
    for step, (at, documents) in enumerate(stretches(data, np.random.default_rng(0))):
        texts = data["text"][at]
        optimiser.zero_grad()
        loss(model, model.vectors(grams[texts], rates[texts]), data, at, documents).backward()
        optimiser.step()
        schedule.step()
        if step % 10 == 0:
            average.update_parameters(model)
    state = {f"turns.{name}": tensor.clone() for name, tensor in average.module.state_dict().items()}
    state["turns.bag.weight"], state["turns.bag.step"] = quantise(state["turns.bag.weight"])
    state["turns.slots"] = torch.from_numpy(slots).int()
    save_file(state | {"schema": torch.from_numpy(data["schema"])}, file)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("file", type=Path)
    train(**vars(parser.parse_args()))
