"""Fits the networks that turn the terms of attribution into log-odds, and the thresholds of the check."""

import argparse
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from torch import Tensor

# The share of unknown texts that the probabilities take to be by none of the candidates. With less, small
# training lineups name more than 15% of strangers.
STRANGERS = 0.4
# Two terms of a lineup: the logarithm of a usual candidate's words, and of the unknown text's.
KNOWN_WORDS, UNKNOWN_WORDS = 1, 12
SEEDS = 5  # Networks whose log-odds are averaged.
# The shares of a writer's own texts that may be called inconsistent, and of other people's consistent.
ERRORS = 0.02, 0.05
UNLIKE = 0.05  # The share of a writer's own texts that may be less alike than any inconsistent one.
LARGE = 400  # Checks from which a source has its own say in a threshold.

Network = dict[str, Tensor]
Loss = Callable[[Callable[[Tensor], Tensor]], Tensor]


def log_odds(network: Network, terms: Tensor) -> Tensor:
    """As `Network::log_odds` in Rust."""
    bounded = terms[..., : len(network["ranges"])].clamp(*network["ranges"].T)
    inputs = torch.nn.functional.pad(bounded, (0, 1), value=1.0)
    return inputs @ network["linear"] + (inputs @ network["hidden"].T).relu() @ network["output"]


def fit(terms: Tensor, loss: Loss, width: int, steps: int, decay: float, seeds: int = SEEDS) -> Network:
    """`loss` is given a function from indices of rows to their log-odds, and gives the loss of one batch."""
    some = terms[:: 1 + len(terms) // 50_000]
    ranges = some.quantile(torch.tensor([0.0005, 0.9995]), 0).T
    mean, spread = some.mean(0), some.std(0) + 1e-6
    inputs = torch.nn.functional.pad((terms.clamp(*ranges.T) - mean) / spread, (0, 1), value=1.0)

    def one(seed: int) -> list[Tensor]:
        torch.manual_seed(seed)
        size = inputs.shape[1]
        weights = [torch.zeros(size), torch.randn(width, size) / size**0.5, torch.zeros(width)]
        linear, hidden, output = (weight.requires_grad_() for weight in weights)
        optimiser = torch.optim.AdamW(weights, weight_decay=decay)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.02, total_steps=steps, pct_start=0.1)
        for _ in range(steps):
            optimiser.zero_grad()
            loss(lambda rows: inputs[rows] @ linear + (inputs[rows] @ hidden.T).relu() @ output).backward()
            optimiser.step()
            schedule.step()
        return [weight.detach() for weight in weights]

    def on_raw_terms(weights: Tensor) -> Tensor:
        scaled = weights[..., :-1] / spread
        return torch.cat([scaled, (weights[..., -1] - scaled @ mean)[..., None]], -1)

    linear, hidden, output = zip(*map(one, range(seeds)), strict=True)
    return {
        "ranges": ranges,
        "linear": on_raw_terms(torch.stack(linear).mean(0)),
        "hidden": on_raw_terms(torch.cat(hidden)),
        "output": torch.cat(output) / seeds,
    }


@dataclass
class Lineups:
    """`terms` has a row for each candidate of each unknown text. The others have one for each text."""

    terms: Tensor
    candidates: Tensor
    author: Tensor  # -1 for a stranger.
    english: Tensor
    lineup: Tensor  # The kind of source, the seed, and the source.
    english_terms: int  # The last terms of a row, which hold only in English.

    @staticmethod
    def read(work: Path) -> "Lineups":
        file = load_file(work / "attribution-lineups.safetensors")
        candidates = file["candidates"].long()
        terms = file["terms"].view(int(candidates.sum()), -1)
        return Lineups(
            terms,
            candidates,
            file["author"].long(),
            file["english"].bool(),
            file["lineup"].view(-1, 3),
            int(file["english_terms"]),
        )

    def __post_init__(self) -> None:
        self.starts = self.candidates.cumsum(0) - self.candidates
        # In each lineup, strangers get their share of the weight.
        group = 2 * self.lineup.unique(dim=0, return_inverse=True)[1] + (self.author < 0)
        self.weights = torch.where(self.author < 0, STRANGERS, 1 - STRANGERS) / group.bincount()[group]

    def logits(self, texts: Tensor, of_rows: Callable[[Tensor], Tensor]) -> Tensor:
        """A row for each of `texts`: "none of these", and then each candidate."""
        places = torch.arange(int(self.candidates.max()))
        is_real = places < self.candidates[texts, None]
        found = of_rows((self.starts[texts, None] + places)[is_real])
        return torch.nn.functional.pad(torch.full(is_real.shape, -1e4).masked_scatter(is_real, found), (1, 0))

    def fit(
        self,
        weights: Tensor,
        size: int,
        width: int = 20,
        steps: int = 1600,
        decay: float = 0.2,
        seeds: int = SEEDS,
    ) -> Network:
        """On the first `size` terms of texts that are drawn by their `weights`."""
        batches = iter(torch.multinomial(weights * self.weights, seeds * steps * 256, True).split(256))

        def loss(of_rows: Callable[[Tensor], Tensor]) -> Tensor:
            texts = next(batches)
            return torch.nn.functional.cross_entropy(self.logits(texts, of_rows), self.author[texts] + 1)

        return fit(self.terms[:, :size], loss, width, steps, decay, seeds)


def verifier(terms: Tensor, source: Tensor) -> dict[str, Any]:
    """`terms` has four rows for each check: any text of the candidate's, the furthest in subject, any text of
    another writer's, and the nearest in subject."""
    rows, weights = terms.flatten(0, 1), torch.tensor([1, 1, 1.6, 0.4])

    def loss(of_rows: Callable[[Tensor], Tensor]) -> Tensor:
        drawn = torch.randint(len(rows), (512,))
        is_own = (drawn % 4 < 2).float()
        return torch.nn.functional.binary_cross_entropy_with_logits(
            of_rows(drawn), is_own, weights[drawn % 4]
        )

    network = fit(rows, loss, 8, 600, 0.2)
    odds = log_odds(network, terms)
    # An accusation does most harm, so its limit holds in every large source, for the furthest subject.
    large = [source == one for one in source.unique() if (source == one).sum() >= LARGE]
    lower = min(float(odds[chosen, 1].quantile(ERRORS[0])) for chosen in large)
    thresholds = [lower, float(odds[:, 2].quantile(1 - ERRORS[1]))]
    likeness = min(float(terms[chosen, 1, 0].quantile(UNLIKE)) for chosen in large)
    # `lab attribution` measures the rates.
    return {
        "network": as_lists(network),
        "thresholds": thresholds,
        "likeness": likeness,
        "rates": [[0, 0, 0]] * 2,
    }


def as_lists(network: Network) -> dict[str, Any]:
    return {
        name: json.loads(json.dumps(values.tolist()), parse_float=rounded) for name, values in network.items()
    }


def rounded(number: str) -> float:
    return float(f"{float(number):.6g}")


def main(work: Path, file: Path) -> None:
    torch.manual_seed(0)
    lineups, checks = Lineups.read(work), load_file(work / "attribution-checks.safetensors")
    size, is_fiction = lineups.terms.shape[1], lineups.lineup[:, 0] == 1
    # Few drawn lineups have as much text as real cases do, so those count thrice.
    first = lineups.terms[lineups.starts]
    weights = 1.0 + 2 * ((first[:, KNOWN_WORDS].exp() > 3600) & (first[:, UNKNOWN_WORDS].exp() > 550))
    fitted = {
        "english": as_lists(lineups.fit(weights * lineups.english * (1 + is_fiction), size)),
        # Fan fiction is the only source that has other languages.
        "any_language": as_lists(lineups.fit(1.0 + 3 * is_fiction, size - lineups.english_terms)),
        "light_check": verifier(checks["terms"].view(len(checks["writer"]), 4, -1), checks["writer"] >> 16),
    }
    file.write_text(json.dumps(fitted, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("models", type=Path)
    arguments = parser.parse_args()
    main(arguments.work, arguments.models / "attribution.json")
