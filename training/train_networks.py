"""Fits a profile's networks on the windows that `lab windows` exports."""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from network import PAIR_INPUTS, UNIT_INPUTS, Network

FOLDS = 3
PAIRS_IN_BATCH = 6000
RECIPES = 8


@dataclass(frozen=True)
class Plan:
    networks: int  # Network i is fitted without fold i % FOLDS.
    steps: int  # In each cycle of the learning rate.
    noise: float  # Added to the standardised inputs.
    drift: float  # Added to all pairs of a window alike, as another genre would.
    thinning: float  # The share of batches that lose some of their units.
    # For each cycle, the weights of the recipes, in the order of `Recipe` in splice.rs.
    cycles: tuple[tuple[float, ...], ...] = ((1,) * RECIPES,)


PLANS = {
    "pan21": Plan(9, 1000, 0.25, 0.0, 0.4),
    "prose": Plan(
        3, 20_000, 0.05, 0.1, 0.0, ((1, 0.45, 1, 1, 0.5, 1, 2.2, 1.6), (1, 0.45, 1.1, 1, 0.5, 1, 2.2, 3.5))
    ),
}
# For the ablation: the pair inputs that each model gives. Most unit inputs are the feature model's too.
INPUTS = {"both": slice(None), "features": slice(None, -5), "encoder": slice(-5, None)}


@dataclass
class Group:
    """Windows of one length."""

    index: Tensor
    units: Tensor
    pairs: Tensor
    authors: Tensor

    def take(self, rows: Tensor) -> "Group":
        return Group(self.index[rows], self.units[rows], self.pairs[rows], self.authors[rows])

    def thinned(self) -> "Group":
        """Without one unit in four, and as often as not backwards."""
        n = self.authors.shape[1]
        kept = torch.randperm(n)[: max(2, n - n // 4)].sort(descending=bool(torch.rand(()) < 0.5)).values
        a, b = kept[torch.tril_indices(len(kept), len(kept), -1)]
        later, earlier = torch.maximum(a, b), torch.minimum(a, b)
        pairs = self.pairs[:, later * (later - 1) // 2 + earlier]
        return Group(self.index, self.units[:, kept], pairs, self.authors[:, kept])


def groups_of(data: dict[str, Tensor]) -> list[Group]:
    lengths = data["length"].long()
    sizes = lengths * (lengths - 1) // 2
    units, pairs = data["units"].view(-1, UNIT_INPUTS), data["pairs"].view(-1, PAIR_INPUTS)
    groups = []
    for n in lengths.unique().tolist():
        index = (lengths == n).nonzero()[:, 0]
        at_units = (lengths.cumsum(0) - lengths)[index, None] + torch.arange(n)
        at_pairs = (sizes.cumsum(0) - sizes)[index, None] + torch.arange(n * (n - 1) // 2)
        groups.append(Group(index, units[at_units], pairs[at_pairs], data["authors"][at_units]))
    return groups


def batches(groups: list[Group], weights: Tensor, plan: Plan) -> Iterator[list[Group]]:
    """Each batch is a few small groups, so that it has short and long windows."""
    takes = torch.tensor([max(2, min(16, PAIRS_IN_BATCH // 3 // g.authors.shape[1] ** 2)) for g in groups])
    shares = torch.tensor([weights[group.index].sum() for group in groups]) / takes
    for _ in range(plan.steps):
        batch = []
        for g in torch.multinomial(shares, 3, replacement=True).tolist():
            rows = torch.multinomial(weights[groups[g].index], int(takes[g]), replacement=True)
            group = groups[g].take(rows)
            batch.append(group.thinned() if torch.rand(()) < plan.thinning else group)
        yield batch


def loss(network: Network, group: Group, plan: Plan) -> Tensor:
    noise = plan.noise * torch.randn_like(group.pairs) + plan.drift * torch.randn_like(group.pairs[:, :1])
    several, same, change = network(group.units, group.pairs + noise / network.scale)
    n = group.authors.shape[1]
    later, earlier = torch.tril_indices(n, n, -1)
    changes = group.authors[:, 1:] != group.authors[:, :-1]
    mixed = changes.any(1)
    same_author = (group.authors[:, later] == group.authors[:, earlier]).float()
    return (
        cross_entropy(several, mixed.float(), reduction="sum")
        + cross_entropy(same[mixed], same_author[mixed], reduction="sum") * 4 / len(later)
        + cross_entropy(change[mixed], changes[mixed].float(), reduction="sum") * 1.2 / n**0.5
    )


def draw_weights(data: dict[str, Tensor], member: int, recipes: tuple[float, ...]) -> Tensor:
    """Zero for the windows with a writer from the member's fold, each recipe keeping its share."""
    allowed = (data["folds"] >> member % FOLDS & 1 == 0).float()
    recipe = data["recipe"].long()
    weights = allowed * (recipe.bincount() / recipe.bincount(allowed).clamp(min=1))[recipe].float()
    return weights * torch.tensor(recipes)[recipe]


def fit(data: dict[str, Tensor], member: int, plan: Plan) -> Network:
    torch.manual_seed(member)
    sample = data["pairs"].view(-1, PAIR_INPUTS)[::7]
    network = Network(sample.mean(0), 1 / sample.std(0).clamp(min=1e-3))
    groups = groups_of(data)
    for cycle, recipes in enumerate(plan.cycles, 1):
        run_cycle(network, groups, draw_weights(data, member, recipes), plan)
        torch.manual_seed(100 * cycle + member)
    return network


def run_cycle(network: Network, groups: list[Group], weights: Tensor, plan: Plan) -> None:
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(1 - 10 / plan.steps))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, plan.steps, pct_start=0.1)
    for batch in batches(groups, weights, plan):
        optimiser.zero_grad()
        torch.stack([loss(network, group, plan) for group in batch]).sum().div(30).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimiser.step()
        schedule.step()
        average.update_parameters(network)
    network.load_state_dict(average.module.state_dict())


def fit_member(work: Path, profile: str, only: str, member: int) -> dict[str, Tensor]:
    torch.set_num_threads(1)
    data = load_file(work / f"{profile}.windows.safetensors")
    kept = torch.zeros(PAIR_INPUTS)
    kept[INPUTS[only]] = 1
    data["pairs"].view(-1, PAIR_INPUTS).mul_(kept)
    if only == "encoder":
        data["units"].view(-1, UNIT_INPUTS)[:, 1:] = 0
    network = fit(data, member, PLANS[profile])
    network.scale *= kept
    if only == "encoder":
        for start in (PAIR_INPUTS, PAIR_INPUTS + UNIT_INPUTS):
            network.first.weight.data[:, start + 1 : start + UNIT_INPUTS] = 0
    return {f"{member}.{name}": t for name, t in network.state_dict().items()} | {"schema": data["schema"]}


def train(work: Path, profile: str, only: str) -> None:
    with Pool(FOLDS) as pool:
        states = pool.map(partial(fit_member, work, profile, only), range(PLANS[profile].networks))
        state = {name: tensor.clone() for part in states for name, tensor in part.items()}
    save_file(state, work / f"{profile}.networks.safetensors")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("profile", choices=PLANS)
    parser.add_argument("--only", choices=INPUTS, default="both", help="the model whose scores are used")
    train(**vars(parser.parse_args()))
