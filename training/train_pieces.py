"""The map from a piece's masked n-grams to its style vector, which src/model/long.rs applies.

Each n-gram is scaled by how well it tells writers of one source apart. Then the directions in which one
writer's texts differ, and in which sources differ, are taken out (nuisance attribute projection).
"""

import argparse
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

FOLDS = 3
# In the order of GENRES in src/lab/books/corpus.rs.
GENRE_WEIGHTS = np.array([0.27, 0.15, 0.15, 0.08, 0.17, 0.18])
# By an n-gram's length: how many are kept, and their weight.
GRAMS = {1: (450, 2.0), 2: (1500, 1.5), 3: (1500, 1.0)}
HASH_BITS = 22
POWER = 0.4
# The pieces that are averaged into one sample.
STRETCH = 5
DIRECTIONS = 128
# How much more the differences between sources count than those inside a writer's work.
SOURCE_WEIGHT = 30
LEAST_VARIANCE = 0.01
LEAST_RATIO = 0.02


@dataclass(frozen=True)
class Samples:
    ids: np.ndarray
    values: np.ndarray
    genre: np.ndarray
    source: np.ndarray
    writer: np.ndarray
    fold: np.ndarray


def weights_of(genre: np.ndarray) -> np.ndarray:
    weights = GENRE_WEIGHTS[genre] / np.bincount(genre)[genre]
    return np.asarray(weights / weights.sum(), np.float32)


def read(arrays: dict[str, np.ndarray]) -> Samples:
    *labels, pieces = arrays["part"].reshape(-1, 5).T
    part_of = np.repeat(np.arange(len(pieces)), pieces)
    row = np.repeat(np.arange(len(part_of), dtype=np.int32), arrays["grams"])
    gram, count = arrays["gram"] >> 7, (arrays["gram"] & 127).astype(np.float32)
    usual = np.bincount(gram, weights_of(labels[0][part_of])[row])
    seen = np.flatnonzero(usual)
    seen = seen[np.argsort(-usual[seen], kind="stable")]
    ids = np.concatenate([seen[seen >> HASH_BITS == length][:most] for length, (most, _) in GRAMS.items()])
    column = np.full(len(usual), -1, np.int32)
    column[ids] = np.arange(len(ids))
    kept = column[gram] >= 0
    matrix = sparse.csr_array((count[kept] ** POWER, (row[kept], column[gram[kept]])))
    place = np.arange(len(part_of)) - (np.cumsum(pieces) - pieces)[part_of]
    first = np.flatnonzero((place % STRETCH == 0) & (place + STRETCH <= pieces[part_of]))
    values = sum((matrix[first + step] for step in range(1, STRETCH)), matrix[first]).toarray() / STRETCH
    return Samples(ids, values, *(label[part_of[first]] for label in labels))


def group_means(values: np.ndarray, groups: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each group's mean, each row's group, and each group's size."""
    _, index, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    shares = sparse.csr_array(((1 / sizes[index]).astype(np.float32), (index, np.arange(len(index)))))
    return shares @ values, index, sizes


def fit(samples: Samples, without: int | None) -> dict[str, np.ndarray]:
    # One part alone shows little of how a writer varies.
    rows = (samples.fold != without) & (np.bincount(samples.writer)[samples.writer] > 2)
    values, weights = samples.values[rows], weights_of(samples.genre[rows])
    usual = weights @ values
    writers, writer, sizes = group_means(values, samples.writer[rows])
    sources, source, _ = group_means(values, samples.source[rows])
    size = sizes[writer].astype(np.float32)
    within = (values - writers[writer]) * np.sqrt(size / (size - 1))[:, None]
    variance = weights @ within**2 + LEAST_VARIANCE
    between = weights @ (writers[writer] - sources[source]) ** 2 - (weights / size) @ within**2
    ratio = np.maximum(between, 0) / variance + LEAST_RATIO
    by_length = np.array([GRAMS[length][1] for length in samples.ids >> HASH_BITS], np.float32)
    scales = np.sqrt(np.sqrt(ratio) * by_length / variance)

    source_weights = (SOURCE_WEIGHT * np.bincount(source, weights)).astype(np.float32)
    spread = np.vstack([within, sources - usual]) * np.sqrt(np.append(weights, source_weights))[:, None]
    _, strengths, directions = randomized_svd(spread * scales, DIRECTIONS, n_iter=3, random_state=0)
    nuisance = directions * np.sqrt(1 - (0.999 * strengths[-1] / strengths) ** 2)[:, None]
    steps = np.abs(nuisance).max(1) / 127
    return {
        "ids": samples.ids.astype(np.uint32),
        "power": np.array([POWER], np.float32),
        "usual": usual.astype(np.float32),
        "scales": scales.astype(np.float32),
        "nuisance.weight": np.ascontiguousarray(np.round(nuisance / steps[:, None]), np.int8),
        "nuisance.step": steps.astype(np.float32),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("models", type=Path)
    arguments = parser.parse_args()
    exported = load_file(arguments.work / "books/pieces.safetensors")
    all_samples = read(exported)
    files = {fold: arguments.work / f"books/without-{fold}.safetensors" for fold in range(FOLDS)}
    for left_out, file in [*files.items(), (None, arguments.models / "prose-pieces.safetensors")]:
        save_file({**fit(all_samples, left_out), "schema": exported["schema"]}, file)
