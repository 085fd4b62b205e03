"""Fits the prose profiles' networks on the windows that `lab prose-windows` exports."""

import argparse
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from manifest import inputs_of
from members import fit_members
from network import Network, loaded, packed
from windows import Group, batches, groups_of, loss, outside_fold

WIDTH = 16
PAIRS, WINDOWS = 2000, 16  # In each group of a batch.
NOISE = 0.1  # Added to the standardised inputs.
DRIFT = 0.15  # Added to all pairs of a window alike, as another genre would.


@dataclass(frozen=True)
class Plan:
    windows: str  # The profile whose windows it is fitted on.
    steps: int = 4000
    rate: float = 8e-3
    start: str | None = None  # The profile whose networks these start as. They are then stored in 8 bits.


PLANS = {
    "prose": Plan("prose"),
    "prose-light": Plan("prose"),
    "prose-sentences": Plan("prose-sentences", 2000, 5e-3, "prose"),
    "prose-light-sentences": Plan("prose-sentences", 2000, 5e-3, "prose-light"),
}


def draw_weights(data: dict[str, Tensor], member: int) -> Tensor:
    """Zero for the windows with a writer from the member's fold, each recipe keeping its share."""
    allowed, recipe = outside_fold(data["folds"], member), data["recipe"].long()
    return allowed * (recipe.bincount() / recipe.bincount(allowed).clamp(min=1))[recipe].float()


def fit(network: Network, groups: list[Group], weights: Tensor, plan: Plan) -> None:
    def noisy_loss(group: Group) -> Tensor:
        noise = NOISE * torch.randn_like(group.pairs) + DRIFT * torch.randn_like(group.pairs[:, :1])
        return loss(network(group.units, group.pairs + noise / network.scale), group)

    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(1 - 10 / plan.steps))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, plan.rate, plan.steps, pct_start=0.1)
    for batch in batches(groups, weights, plan.steps, PAIRS, WINDOWS):
        optimiser.zero_grad()
        torch.stack([noisy_loss(group) for group in batch]).sum().div(30).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimiser.step()
        schedule.step()
        average.update_parameters(network)
    network.load_state_dict(average.module.state_dict())


def train(work: Path, profile: str) -> None:
    plan = PLANS[profile]
    data = load_file(work / f"{plan.windows}.windows.safetensors")
    inputs, exported = inputs_of(profile), inputs_of(plan.windows)
    for key, has, wanted in ("pairs", exported.pair, inputs.pair), ("units", exported.unit, inputs.unit):
        data[key] = data[key].view(-1, len(has))[:, list(map(has.index, wanted))]
    sample, groups = data["pairs"][::7], groups_of(data, inputs)

    def fit_member(member: int) -> dict[str, Tensor]:
        if plan.start:
            network = loaded(load_file(work / f"{plan.start}.networks.safetensors"), member)
        else:
            network = Network(sample.mean(0), 1 / sample.std(0).clamp(min=1e-3), len(inputs.unit), 3, WIDTH)
        fit(network, groups, draw_weights(data, member), plan)
        return packed(network, member, in_bytes=plan.start is not None)

    fit_members(fit_member, work / f"{profile}.networks.safetensors")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    torch.set_num_threads(1)
    for name in PLANS:
        train(parser.parse_args().work, name)
