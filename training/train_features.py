"""Fits the feature model on the learning part: n-gram rarity and weights, and the habit network."""

import argparse
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

import habits
from corpus import Corpus, Kind
from grams import VIEW_SLOTS, VIEWS, presence

MACHINE = 0  # The writer of all the chatbot's essays.
FORUM_PAIRS, PROSE_PAIRS = 150_000, 130_000
PENALTIES = (40.0, 40.0)  # On the n-gram weights: for forums, for prose.

Array: TypeAlias = NDArray[Any]


def forum_pairs(corpus: Corpus) -> Iterator[tuple[int, int]]:
    """Pairs inside threads, a long thread giving no more for each paragraph than a short one."""
    for document in corpus.documents[Kind.PAN21]:
        units = corpus.units(document)
        yield from (p for p in combinations(units, 2) if corpus.rng.random() < 8 / len(units))


def prose_pairs(corpus: Corpus) -> Iterator[tuple[int, int]]:
    """Pairs from small groups: two writers on one subject, and each of them on another."""
    domains = [corpus.prose_domain(kind) for kind in (Kind.PROSE, Kind.TECHNICAL) * 400]
    for domain in domains * 16:
        units = [unit for _, unit in corpus.prose_group(domain)]
        yield from (p for p in combinations(units, 2) if corpus.rng.random() < 0.45)


def fit_grams(x: sparse.csr_array, pairs: Array, same: Array, penalty: float) -> tuple[Array, Array, float]:
    """Logistic regression on what two units share, and on what each has."""
    a, b = pairs.T
    blocks = np.array_split(pairs, 20)
    shared = sparse.vstack([x[block[:, 0]].multiply(x[block[:, 1]]) for block in blocks]).tocsr()
    own, slots = x.power(2), x.shape[1]
    # Each view also has one weight for all of its slots, free of the penalty.
    views = np.arange(slots) // VIEW_SLOTS

    def unpack(w: Array) -> tuple[Array, Array, float]:
        by_view = w[2 * slots : -1] * 0.3
        return 10 * w[:slots] + by_view[views], 5 * w[slots : 2 * slots], float(w[-1]) * 0.03

    def objective(w: Array) -> tuple[float, Array]:
        on_shared, on_own, bias = unpack(w.astype(np.float32))
        alone = own @ on_own
        logits = shared @ on_shared + alone[a] + alone[b] + bias
        error = (expit(logits) - same).astype(np.float32)
        by_unit = np.bincount(a, error, len(alone)) + np.bincount(b, error, len(alone))
        by_shared = error @ shared
        by_view = np.bincount(views, by_shared) * 0.3
        by_own = by_unit.astype(np.float32) @ own
        gradient = np.concatenate([10 * by_shared, 5 * by_own, by_view, [error.sum() * 0.03]])
        gradient[: 2 * slots] += penalty * w[: 2 * slots]
        loss = np.logaddexp(0, np.where(same, -logits, logits)).sum(dtype=np.float64)
        return loss + penalty / 2 * (w[: 2 * slots] ** 2).sum(), gradient

    start = np.zeros(2 * slots + VIEWS + 1)
    return unpack(minimize(objective, start, jac=True, method="L-BFGS-B", options={"maxiter": 60}).x)


def fit_register(x: sparse.csr_array, corpus: Corpus) -> dict[str, Array]:
    """Logistic regression that tells the chatbot's paragraphs from people's, each domain counting alike."""
    kinds = (Kind.PROSE, Kind.TECHNICAL, Kind.PAN21)
    groups: dict[int, list[int]] = {}
    for document in np.concatenate([corpus.documents[kind] for kind in kinds]):
        kind = corpus.data["kind"][document]
        group = corpus.data["domain"][document] if kind == Kind.PROSE else kind
        groups.setdefault(int(group), []).extend(corpus.units(document))
    samples = [corpus.rng.permutation(units)[:5000] for units in groups.values()]
    units = np.concatenate(samples)
    weights = np.concatenate([np.full(len(sample), 2500 / len(sample)) for sample in samples])
    model = LogisticRegression(C=2.0, max_iter=60)
    model.fit(x[units], corpus.data["writer"][units] == MACHINE, weights)
    step = abs(model.coef_).max() / 127
    return {
        "register": np.round(model.coef_[0] / step).astype(np.int8),
        "register_line": np.array([step, model.intercept_[0] + 3], np.float32),
    }


def train(work: Path, file: Path) -> None:
    torch.manual_seed(0)
    corpus, data = Corpus(work, held=False, seed=0), load_file(work / "grams.safetensors")
    forum = corpus.rng.permutation(list(forum_pairs(corpus)))[:FORUM_PAIRS]
    prose = corpus.rng.permutation(list(prose_pairs(corpus)))[:PROSE_PAIRS]
    # Prose has few writers, so it learns from some of the forums' too.
    pairs = [forum, np.concatenate([prose, forum[: FORUM_PAIRS // 4]])]
    same = [np.equal(*corpus.data["writer"][p.T]) for p in pairs]

    x = presence(data["grams"], data["slot"])
    fits = [fit_grams(x, *kind) for kind in zip(pairs, same, PENALTIES, strict=True)]
    state, steps = {}, []
    for index, name in enumerate(("shared", "own")):
        table = np.stack([np.asarray(fit[index]) for fit in fits], 1)
        steps.append(abs(table).max(0) / 127)
        state[name] = np.round(table / steps[-1]).astype(np.int8)
    state["steps"] = np.stack([*steps, [fit[2] for fit in fits]], 1).astype(np.float32)
    units_with = np.bincount(data["slot"], minlength=x.shape[1])
    rarity = 1 + np.log((1 + (data["grams"] > 0).sum()) / (1 + units_with))
    state["rarity"] = np.round(16 * rarity).clip(1, 255).astype(np.uint8)
    state |= fit_register(x, corpus)
    rates = torch.from_numpy(data["rates"]).view(len(data["grams"]), -1)
    state |= {name: tensor.numpy() for name, tensor in habits.fit(x, rates, corpus, VIEW_SLOTS).items()}
    save_file(state | {"schema": data["schema"], "seen": np.unique(data["seen"])}, file)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("file", type=Path)
    train(**vars(parser.parse_args()))
