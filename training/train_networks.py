"""Fits the networks of PAN's profiles, on the windows of all their sets at once."""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from manifest import PROFILES, inputs_of, select
from members import fit_members
from muon import Muon
from network import Network, packed
from windows import Group, batches, groups_of, loss, outside_fold

SETS = [name for name, profile in PROFILES.items() if profile["pan"]]
INPUTS = inputs_of(SETS[0])
STEPS, WIDTH = 10_000, 32
PAIRS, WINDOWS = 4000, 24  # In each group of a batch.
RATE, DECAY = 3.5e-3, 0.1
NOISE = 0.25  # Added to the standardised inputs.
THINNING = 0.4  # The share of 2021's groups that lose some units. Its paragraphs are shuffled anyway.
HELD_WEIGHT = 2.5  # Of a window with nothing hidden, against one of the same set with hidden scores.
# How often each set's own documents are drawn, and those built in its manner. Any other set has (1, 0).
SHARES = {"pan17": (0.1, 0.6), "pan18": (1.5, 2.5), "pan21": (5.0, 1.5), "pan22": (0.6, 0.0)}

# Prefixes of the columns whose scorers were trained on a set's learning part.
BOUNDARY = tuple(f"boundary.{name}" for name in ("same", "opens", "closes", "change"))
TRAINED_ON = {"pan18": ("encoder.",), "pan21": ("encoder.", *BOUNDARY, "features.grams", "features.habits")}
TRAINED_ON_OTHERS = ("encoder.", *BOUNDARY)


class Origin(IntEnum):
    """As `Origin` in src/lab/examples.rs."""

    HELD = 0
    LEARNED = 1
    BUILT = 2


@dataclass
class Windows:
    """Of all sets. The tensors have an entry for each window."""

    groups: list[Group]
    set: Tensor
    origin: Tensor
    folds: Tensor


def read(work: Path) -> Windows:
    """A group has windows of one set and one length."""
    groups, labels, first = [], [], 0
    for number, name in enumerate(SETS):
        data = load_file(work / f"{name}.windows.safetensors")
        for group in groups_of(data, INPUTS):
            group.index += first
            groups.append(group)
        labels.append(torch.stack([torch.full_like(data["origin"], number), data["origin"], data["folds"]]))
        first += len(data["origin"])
    return Windows(groups, *torch.cat(labels, 1).long())


def hide_learned_scores(windows: Windows, means: Tensor) -> None:
    """A scorer is far too sure of the texts that it was trained on."""
    for group in windows.groups:
        prefixes = TRAINED_ON.get(SETS[windows.set[group.index[0]]], TRAINED_ON_OTHERS)
        learned = windows.origin[group.index] == Origin.LEARNED
        for column in select(INPUTS.pair, prefixes):
            group.pairs[learned, :, column] = means[column]
        for column in select(INPUTS.unit, prefixes):
            group.units[learned, :, column] = 0


def draw_weights(windows: Windows, member: int) -> Tensor:
    weights = outside_fold(windows.folds, member) * torch.where(windows.origin == Origin.HELD, HELD_WEIGHT, 1)
    part = 2 * windows.set + (windows.origin == Origin.BUILT)
    shares = torch.tensor([SHARES.get(name, (1.0, 0.0)) for name in SETS]).flatten()
    return weights * shares[part] / part.bincount(weights)[part]


def losses(network: Network, biases: Tensor, windows: Windows, batch: list[Group]) -> Iterator[Tensor]:
    """A window that is not like a user's gets a bias for its set and origin, to absorb the difference."""
    for group in batch:
        number, origin = windows.set[group.index[0]], windows.origin[group.index]
        if SETS[number] == "pan21" and torch.rand(()) < THINNING:
            group = group.thinned()
        bias = biases[number, origin] * (origin != Origin.HELD)[:, None]
        pairs = group.pairs + NOISE * torch.randn_like(group.pairs) / network.scale
        verdict = torch.tensor(float(not PROFILES[SETS[number]]["presumes_several"]))
        yield loss(network(group.units, pairs, bias[:, None]), group, verdict)


def fit(network: Network, windows: Windows, weights: Tensor, steps: int) -> None:
    biases = nn.Parameter(torch.zeros(len(SETS), len(Origin), 2 * WIDTH))
    parameters = [*network.parameters(), biases]
    matrices = [p for p in network.parameters() if p.dim() == 2 and min(p.shape) >= 8]
    others = [p for p in parameters if all(p is not matrix for matrix in matrices)]
    optimisers = [Muon(matrices, RATE, DECAY), torch.optim.AdamW(others, weight_decay=DECAY, fused=True)]
    for step, batch in enumerate(batches(windows.groups, weights, steps, PAIRS, WINDOWS)):
        torch.stack(list(losses(network, biases, windows, batch))).sum().div(30).backward()
        torch.nn.utils.clip_grad_norm_(parameters, 2.0, foreach=True)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = RATE * min(1, (step + 1) / 200, (1 - step / steps) / 0.7)
            optimiser.step()
            optimiser.zero_grad()
        if step % 1000 == 0:
            print(f"step {step} of {steps}", flush=True)


def train(work: Path, steps: int, without: list[str]) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    windows = read(work)
    held = [g.pairs[windows.origin[g.index] == Origin.HELD].flatten(0, 1)[::5] for g in windows.groups]
    deviations, means = torch.std_mean(torch.cat(held), 0)
    hide_learned_scores(windows, means)
    of_pairs, of_units = (select(columns, tuple(without)) for columns in (INPUTS.pair, INPUTS.unit))
    for group in windows.groups:
        group.pairs[:, :, of_pairs], group.units[:, :, of_units] = means[of_pairs], 0

    def fit_member(member: int) -> dict[str, Tensor]:
        network = Network(means, 1 / deviations, len(INPUTS.unit), 2, WIDTH)
        fit(network, windows, draw_weights(windows, member), steps)
        network.ignore(of_pairs, of_units)
        return packed(network, member, in_bytes=False)

    fit_members(fit_member, work / "pan.networks.safetensors")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--without", nargs="*", default=[], help="for an ablation: prefixes of columns")
    train(**vars(parser.parse_args()))
