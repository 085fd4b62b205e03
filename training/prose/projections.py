"""Fits the two linear maps to style vectors: of n-grams, and of the language model's hidden states.

Both are linear discriminant analysis. Each is fitted once on all writers, to be shipped, and once without
each fold, so that the networks learn from vectors of writers whom the maps have not seen.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from torch import Tensor

from export_encoder import quantise
from grams import VIEW_SLOTS, presence
from prose.corpus import FOLDS
from prose.units import (
    CASED_WORDS,
    CHARACTERS,
    MASKED,
    OF_COMMON_TOKENS,
    WORD_PAIRS,
    Array,
    Units,
    codes,
    means,
)

AUTHOR_WIDTH, TEXT_WIDTH = 128, 64
COMMONEST = {MASKED: 1900, CHARACTERS: 500}  # The n-grams of each view that the vectors are made of.
CHATBOT_VIEWS = [CASED_WORDS, WORD_PAIRS, MASKED]
GENRE_WEIGHT = 1.0
PARAGRAPHS = 12_000  # Of each fold, for the variation within texts.
# For the chatbot score: how many paragraphs are drawn from a domain's people, and from its chatbots.
CHATBOT_ROWS = {"l2d_rewrites": 11_000, "essays": 3000, "web-essays": 2500, "persuasion_2026": 3000}
CHATBOT_ROWS_ELSEWHERE = 1200


def dense(rows: Array | sparse.csr_array) -> Tensor:
    return torch.from_numpy(rows.toarray() if isinstance(rows, sparse.csr_array) else np.array(rows))


def column(values: Array) -> Tensor:
    return torch.from_numpy(values.astype(np.float32))[:, None]


@dataclass
class Scatter:
    """How the features vary in one fold. The first two are sums over `counts` degrees of freedom."""

    within_writers: Tensor  # Between one writer's texts.
    within_texts: Tensor  # Between one text's paragraphs, as if each had 100 words.
    counts: Tensor
    writers: Tensor  # Rows whose covariance is that between the writers of one source.
    texts: Tensor  # The same between texts, with a part of what tells the sources apart.
    sources: Tensor  # The mean text of each source that has several writers.


def scatter(units: Units, features: Array | sparse.csr_array, fold: int) -> Scatter:
    usable = (units.fold == fold) & ~units.is_machine & (units.domain != "l2d_rewrites")
    rows = np.flatnonzero((usable[units.text] & (units.sentence == 0))[: features.shape[0]])
    texts, text = np.unique(units.text[rows], return_inverse=True)
    of_texts = dense(means(text, units.words[rows], len(texts)) @ features[rows])

    def centres(groups: Array, values: Tensor) -> Tensor:
        return dense(means(groups, np.ones(len(groups)), groups.max() + 1) @ values.numpy())

    drawn = np.random.default_rng(fold).permutation(len(rows))[:PARAGRAPHS]
    deviations = (dense(features[rows[drawn]]) - of_texts[text[drawn]]) * column(
        units.words[rows[drawn]] / 100
    ).sqrt()
    freedom = (1 - 1 / np.bincount(text)[text[drawn]]).sum()

    writer, source = codes(units.writer[texts]), codes(units.source[texts])
    counts, of_writers = np.bincount(writer), centres(writer, of_texts)
    weights = np.minimum(counts, 8)  # So that a prolific writer does not dominate.
    several, length = counts[writer] > 1, column(np.bincount(text, units.words[rows]).clip(max=400) / 400)
    drift = ((of_texts - of_writers[writer]) * (column(weights / counts)[writer] * length).sqrt())[several]
    of_sources, source_of = centres(source, of_texts), np.zeros(len(counts), int)
    source_of[writer] = source
    mean = of_sources.mean(0)
    return Scatter(
        drift.T @ drift,
        deviations.T @ deviations,
        torch.tensor([((counts - 1) * weights / counts).sum(), freedom]),
        ((of_writers - of_sources[source_of]) * column(weights).sqrt())[counts > 1],
        (of_texts - 0.6 * of_sources[source] - 0.4 * mean)[:2500],
        of_sources[np.bincount(source_of) >= 4],
    )


def discriminants(noise: Tensor, signal: Tensor, width: int) -> Tensor:
    """The directions in which the rows of `signal` vary most, against a `noise` covariance."""
    lower = torch.linalg.cholesky(noise)
    torch.manual_seed(0)
    directions, sizes, _ = torch.svd_lowrank(
        torch.linalg.solve_triangular(lower, signal.T, upper=False), width + 32, 3
    )
    found: Tensor = torch.linalg.solve_triangular(lower.T, directions * sizes.sqrt(), upper=True)
    return found[:, :width]


def projection(folds: list[Scatter], shrinkage: float) -> tuple[Tensor, Tensor]:
    """The matrix and the bias that give an author vector and a text vector."""
    counts = torch.stack([fold.counts for fold in folds]).sum(0).float()
    drift = torch.stack([fold.within_writers for fold in folds]).sum(0) / counts[0]
    chance = torch.stack([fold.within_texts for fold in folds]).sum(0) / counts[1]
    sources = torch.cat([fold.sources for fold in folds])
    # Genres count as noise too. Otherwise, any two texts of one genre would look like one writer's.
    genres = GENRE_WEIGHT * sources.T.cov()
    parts = []
    for noise, extra, signal, width in (
        (drift, genres, [fold.writers for fold in folds], AUTHOR_WIDTH),
        (chance, 0, [fold.texts for fold in folds], TEXT_WIDTH),
    ):
        part = discriminants(
            noise + extra + torch.diag(shrinkage * noise.diag() + 1e-12), torch.cat(signal), width
        )
        # A paragraph of 100 words then strays by about 1 in each direction.
        parts.append(part / (chance @ part * part).sum(0).mean().sqrt())
    matrix = torch.cat(parts, 1)
    return matrix, -sources.mean(0) @ matrix


def chatbot_rows(units: Units, count: int) -> Array:
    """Paragraphs among the first `count` units, with no domain far ahead of the others."""
    rng, text = np.random.default_rng(0), units.text[:count]
    usable, rows = (units.sentence[:count] == 0) & (units.words[:count] >= 20), []
    for domain in np.unique(units.domain):
        for is_machine in False, True:
            found = np.flatnonzero(
                usable & ((units.domain == domain) & (units.is_machine == is_machine))[text]
            )
            rows.append(rng.permutation(found)[: CHATBOT_ROWS.get(domain, CHATBOT_ROWS_ELSEWHERE)])
    return np.sort(np.concatenate(rows))


def chatbot_line(features: Array | sparse.csr_array, labels: Array, strength: float) -> tuple[Tensor, Tensor]:
    model = LogisticRegression(C=strength, class_weight="balanced", max_iter=60, tol=1e-3).fit(
        features, labels
    )
    return torch.from_numpy(model.coef_[0]).float(), torch.from_numpy(model.intercept_).float()


def damped(counts: Array, usual: Array, words: Array) -> Array:
    """Rates, except that a burst far beyond the usual count adds little."""
    knee = 1 + 4 * usual * words
    return knee * np.log1p(counts / knee) / words


def gram_rates(units: Units) -> tuple[Array, Array, sparse.csr_array]:
    """The commonest slots; the usual count in a word of each habit and slot; and each unit's rates."""
    holders = np.bincount(units.grams.indices, minlength=units.grams.shape[1]).reshape(-1, VIEW_SLOTS)
    slots = np.concatenate(
        [view * VIEW_SLOTS + np.argsort(-holders[view], kind="stable")[:n] for view, n in COMMONEST.items()]
    )
    rates = sparse.hstack([sparse.csr_array(units.habits), units.grams[:, slots]], "csr")
    usual = (rates.sum(0) / units.words.sum()).astype(np.float32)
    rates.data = damped(rates.data, usual[rates.indices], np.repeat(units.words, np.diff(rates.indptr)))
    return slots, usual, rates


def stored(name: str, matrix: Tensor) -> dict[str, Tensor]:
    levels, step = quantise(matrix.contiguous())
    return {f"{name}.weight": levels, f"{name}.step": step}


def others(folds: list[Scatter], left_out: int) -> list[Scatter]:
    return [fold for index, fold in enumerate(folds) if index != left_out]


def fit_grams(units: Units, file: Path) -> Array:
    """Writes the file. Gives each read unit's style vector, by the map that has not seen its fold."""
    (slots, usual, rates), read = gram_rates(units), len(units.states)
    folds, rows = [scatter(units, rates, fold) for fold in range(FOLDS)], chatbot_rows(units, len(units.text))

    def present(rows: Array) -> sparse.csr_array:
        grams = units.grams[rows]
        grams = presence(np.diff(grams.indptr), grams.indices)
        grams.data *= np.isin(grams.indices // VIEW_SLOTS, CHATBOT_VIEWS)
        grams.eliminate_zeros()
        return grams

    styles = np.zeros((read, AUTHOR_WIDTH + TEXT_WIDTH + 1), np.float32)
    for left_out in range(FOLDS + 1):
        matrix, bias = projection(others(folds, left_out), 2.0)
        kept = rows[units.fold[units.text[rows]] != left_out]
        line, offset = chatbot_line(present(kept), units.is_machine[units.text[kept]], 3.0)
        held = np.flatnonzero(units.fold[units.text[:read]] == left_out)
        if len(held):
            styles[held] = (
                np.c_[rates[held] @ matrix.numpy(), present(held) @ line.numpy()] + np.r_[bias, offset]
            )
    tensors = {
        "schema": units.schema,
        "rarity": units.rarity,
        "slots": slots.astype(np.int32),
        "usual": usual,
    }
    weights = {
        "bias": torch.cat([bias, offset]),
        **stored("vectors", matrix),
        **stored("chatbot", line[None]),
    }
    save_file(weights | {name: torch.from_numpy(array) for name, array in tensors.items()}, file)
    return styles


def fit_states(units: Units, file: Path) -> Array:
    """As `fit_grams`."""
    read = len(units.states)
    # The states of the other tokens show the subject so strongly that they only blur the vectors.
    common = units.states[:, OF_COMMON_TOKENS]
    folds, rows = [scatter(units, common, fold) for fold in range(FOLDS)], chatbot_rows(units, read)
    centre, spread = units.states[rows[::5]].mean(0), units.states[rows[::5]].std(0)
    styles = np.zeros((read, AUTHOR_WIDTH + TEXT_WIDTH + 1), np.float32)
    for left_out in range(FOLDS + 1):
        matrix = torch.zeros(len(OF_COMMON_TOKENS), AUTHOR_WIDTH + TEXT_WIDTH)
        matrix[OF_COMMON_TOKENS], bias = projection(others(folds, left_out), 1.0)
        kept = rows[units.fold[units.text[rows]] != left_out]
        line, offset = chatbot_line(
            (units.states[kept] - centre) / spread, units.is_machine[units.text[kept]], 0.001
        )
        line = line / torch.from_numpy(spread)
        matrix, bias = (
            torch.cat([matrix, line[:, None]], 1),
            torch.cat([bias, offset - line @ torch.from_numpy(centre)]),
        )
        held = np.flatnonzero(units.fold[units.text[:read]] == left_out)
        styles[held] = (dense(units.states[held]) @ matrix + bias).numpy()
    weights = {"style.weight": matrix.T.contiguous(), "style.bias": bias}
    save_file(weights | {"schema": torch.from_numpy(units.schema)}, file)
    return styles


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("models", type=Path)
    arguments = parser.parse_args()
    exported = Units(arguments.work / "prose")
    both = [
        fit_states(exported, arguments.models / "prose-states.safetensors"),
        fit_grams(exported, arguments.models / "prose-grams.safetensors"),
    ]
    np.save(arguments.work / "prose/styles.npy", np.concatenate(both, 1))
