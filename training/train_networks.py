"""Fits a profile's networks on the windows that `lab windows` exports."""

import argparse
import multiprocessing
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from export_encoder import quantise
from manifest import PROFILES, Inputs, inputs_of, select
from network import Network

FOLDS = 3
PAIRS_IN_BATCH = 6000
WHOLE_WEIGHT = 2.5  # Of a window with nothing hidden, where others have.
# Prefixes of column names.
ENCODER = ("encoder.",)
ENCODER_AND_BOUNDARY = (*ENCODER, *(f"boundary.{name}" for name in ("same", "opens", "closes", "change")))


@dataclass(frozen=True)
class Plan:
    networks: int  # Network i is fitted without fold i % FOLDS.
    steps: int  # In each cycle of the learning rate.
    noise: float  # Added to the standardised inputs.
    drift: float = 0.0  # Added to all pairs of a window alike, as another genre would.
    thinning: float = 0.0  # The share of batches that lose some of their units.
    cropping: float = 0.0  # The share that are cut to a stretch, which is far cheaper.
    # For each cycle, the weights of the recipes, in the order of `Recipe` in splice.rs. None: all alike.
    cycles: tuple[tuple[float, ...] | None, ...] = (None,)
    start: str | None = None  # The plan whose networks these start as. They are then stored in 8 bits.
    rate: float = 5e-3
    # These columns are hidden in the windows that their scorers were trained on (domain 1).
    hidden: tuple[str, ...] = ()
    # Whose windows it is fitted on, and whose columns it reads, if not its own.
    sets: tuple[str, ...] = ()
    columns: str | None = None
    subjects: bool = False  # It also learns where the subject changes.


THREADS = tuple(name for name, profile in PROFILES.items() if profile["presumes_several"])
SPLICES = (1, 0.45, 1, 1, 0.5, 1, 2.2, 1.6)
PROSE = Plan(3, 4000, 0.1, 0.15, rate=8e-3, subjects=True)
BY_SENTENCE = replace(PROSE, steps=2000, rate=5e-3)
PLANS = {
    "pan21": Plan(9, 1000, 0.25, thinning=0.4),
    "prose": PROSE,
    "prose-light": replace(PROSE, sets=("prose",), columns="prose-light"),
    "prose-sentences": replace(BY_SENTENCE, start="prose"),
    "prose-light-sentences": replace(
        BY_SENTENCE, start="prose-light", sets=("prose-sentences",), columns="prose-light"
    ),
    "splices": Plan(
        3, 20_000, 0.05, 0.1, cycles=(SPLICES, (1, 0.45, 1.1, 1, 0.5, 1, 2.2, 3.5)), columns="pan21"
    ),
    "splices-sentences": Plan(
        3, 12_000, 0.05, 0.1, cropping=0.6, cycles=(SPLICES,) * 2, start="splices", columns="pan17"
    ),
    "pan17": Plan(3, 200, 0.1, cropping=0.5, start="splices-sentences", rate=1e-3),
    "pan18": Plan(3, 3500, 0.25, cropping=0.2, start="splices-sentences", rate=3e-3, hidden=ENCODER),
    "threads": Plan(3, 5000, 0.33, start="pan21", hidden=ENCODER_AND_BOUNDARY, sets=THREADS),
    **{
        name: Plan(
            3, 500, 0.15 if "easy" in name else 0.3, start="threads", rate=2e-3, hidden=ENCODER_AND_BOUNDARY
        )
        for name in THREADS
    },
}
# For the ablation: the pair inputs that each model gives. Most unit inputs are the feature model's too.
INPUTS = {"both": ("",), "features": ("features.", "overlap."), "encoder": ENCODER}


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

    def cropped(self, size: int) -> "Group":
        return self.only(torch.arange(size) + torch.randint(self.authors.shape[1] - size + 1, ()))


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


def batches(groups: list[Group], weights: Tensor, plan: Plan) -> Iterator[list[Group]]:
    """Each batch is a few small groups, so that it has short and long windows."""
    lengths = [group.authors.shape[1] for group in groups]
    mass = torch.tensor([weights[group.index].sum() for group in groups])

    def takes(n: int) -> int:
        return max(1 + (n <= 40), min(16, PAIRS_IN_BATCH // 3 // n**2))

    for _ in range(plan.steps):
        most = int(torch.randint(14, 30, ())) if torch.rand(()) < plan.cropping else max(lengths)
        shares = mass / torch.tensor([takes(min(n, most)) for n in lengths])
        batch = []
        for g in torch.multinomial(shares, 3, replacement=True).tolist():
            size = min(lengths[g], most)
            group = groups[g].take(torch.multinomial(weights[groups[g].index], takes(size), replacement=True))
            group = group.cropped(size) if size < lengths[g] else group
            batch.append(group.thinned() if torch.rand(()) < plan.thinning else group)
        yield batch


def loss(network: Network, group: Group, plan: Plan) -> Tensor:
    noise = plan.noise * torch.randn_like(group.pairs) + plan.drift * torch.randn_like(group.pairs[:, :1])
    several, same, (change, *subjects) = network(group.units, group.pairs + noise / network.scale)
    n = group.authors.shape[1]
    later, earlier = torch.tril_indices(n, n, -1)
    changes = group.authors[:, 1:] != group.authors[:, :-1]
    mixed = changes.any(1)
    apart = (group.authors[:, later] - group.authors[:, earlier]).abs()
    known = mixed[:, None] & (group.complete[:, None] | (apart <= 1))
    new_text = (group.sources[:, 1:] != group.sources[:, :-1])[~mixed].float()
    return (
        sum(0.5 * cross_entropy(subject[~mixed], new_text, reduction="sum") / n**0.5 for subject in subjects)
        + cross_entropy(several, mixed.float(), reduction="sum")
        + cross_entropy(same[known], (apart[known] == 0).float(), reduction="sum") * 4 / len(later)
        + cross_entropy(change[mixed], changes[mixed].float(), reduction="sum") * 1.2 / n**0.5
    )


def draw_weights(data: dict[str, Tensor], member: int, recipes: tuple[float, ...] | None) -> Tensor:
    """Zero for the windows with a writer from the member's fold, each recipe keeping its share."""
    allowed = (data["folds"] >> member % FOLDS & 1 == 0).float()
    recipe = data["recipe"].long()
    weights = allowed * (recipe.bincount() / recipe.bincount(allowed).clamp(min=1))[recipe].float()
    return weights * torch.tensor(recipes)[recipe] if recipes else weights


def run_cycle(network: Network, groups: list[Group], weights: Tensor, plan: Plan) -> None:
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(1 - 10 / plan.steps))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, plan.rate, plan.steps, pct_start=0.1)
    for batch in batches(groups, weights, plan):
        optimiser.zero_grad()
        torch.stack([loss(network, group, plan) for group in batch]).sum().div(30).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimiser.step()
        schedule.step()
        average.update_parameters(network)
    network.load_state_dict(average.module.state_dict())


class Job:
    """All that the members of one plan are fitted on. Forked processes share it."""

    current: "Job"

    def __init__(self, work: Path, name: str, only: str) -> None:
        self.plan = PLANS[name]
        parts = [load_file(work / f"{part}.windows.safetensors") for part in self.plan.sets or [name]]
        data = parts[0] if len(parts) == 1 else {key: torch.cat([p[key] for p in parts]) for key in parts[0]}
        first = (self.plan.sets or [name])[0]
        self.inputs = inputs = inputs_of(self.plan.columns or first)
        exported = inputs_of(first) if first in PROFILES else inputs
        for key, has, wanted in ("pairs", exported.pair, inputs.pair), ("units", exported.unit, inputs.unit):
            if has != wanted:
                data[key] = data[key].view(-1, len(has))[:, list(map(has.index, wanted))].flatten()
        self.kept = torch.zeros(len(inputs.pair))
        self.kept[select(inputs.pair, INPUTS[only])] = 1
        self.dropped = [
            i for i, name in enumerate(inputs.unit) if only == "encoder" and name != "layout.length"
        ]
        sample = data["pairs"].view(-1, len(inputs.pair)).mul_(self.kept)[::7]
        data["units"].view(-1, len(inputs.unit))[:, self.dropped] = 0
        self.shift, self.scale = sample.mean(0), 1 / sample.std(0).clamp(min=1e-3)
        self.groups = groups_of(data, inputs)
        for group in self.groups if self.plan.hidden else []:
            seen = data["domain"][group.index] == 1
            for column in select(inputs.pair, self.plan.hidden):
                group.pairs[seen, :, column] = self.shift[column]
            for column in select(inputs.unit, self.plan.hidden):
                group.units[seen, :, column] = 0
        self.data = {key: data[key].clone() for key in ("folds", "recipe", "domain") if key in data}
        self.start = load_file(work / f"{self.plan.start}.networks.safetensors") if self.plan.start else {}

    def network(self, member: int) -> Network:
        network = Network(self.shift, self.scale.clone(), len(self.inputs.unit), 2 + self.plan.subjects)
        if self.start:
            network.load_state_dict(unpacked(self.start, member))
            # An input that was always 0 has no scale yet.
            new = network.scale >= 999
            network.shift[new], network.scale[new] = self.shift[new], self.scale[new]
        return network

    def fit(self, member: int) -> dict[str, Tensor]:
        torch.manual_seed(member)
        network = self.network(member)
        for cycle, recipes in enumerate(self.plan.cycles, 1):
            weights = draw_weights(self.data, member, recipes)
            if self.plan.hidden:
                weights[self.data["domain"] == 0] *= WHOLE_WEIGHT
            run_cycle(network, self.groups, weights, self.plan)
            torch.manual_seed(100 * cycle + member)
        network.scale *= self.kept
        for start in (len(self.inputs.pair), len(self.inputs.pair) + len(self.inputs.unit)):
            network.first.weight.data[:, [start + column for column in self.dropped]] = 0
        state = network.state_dict()
        for name in [name for name in state if self.start and name.endswith(".weight")]:
            state[name], state[name.replace(".weight", ".step")] = quantise(state[name])
        return {f"{member}.{name}": tensor for name, tensor in state.items()}


def unpacked(file: dict[str, Tensor], member: int | str) -> dict[str, Tensor]:
    """One network of a weight file, in single precision."""
    state = {name.split(".", 1)[1]: t for name, t in file.items() if name.startswith(f"{member}.")}
    for name in [name for name in state if name.endswith(".step")]:
        weight = name.replace(".step", ".weight")
        state[weight] = state[weight] * state.pop(name)[:, None]
    return state


def fit_member(member: int) -> dict[str, Tensor]:
    return Job.current.fit(member)


def train(work: Path, names: list[str], only: str) -> None:
    torch.set_num_threads(1)
    for name in names:
        job = Job.current = Job(work, name, only)
        with multiprocessing.get_context("fork").Pool(FOLDS) as pool:
            states = pool.map(fit_member, range(job.plan.networks))
            state = {name: tensor.clone() for part in states for name, tensor in part.items()}
        save_file(state, work / f"{name}.networks.safetensors")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("names", nargs="+", choices=PLANS, metavar="plan")
    parser.add_argument("--only", choices=INPUTS, default="both", help="the model whose scores are used")
    train(**vars(parser.parse_args()))
