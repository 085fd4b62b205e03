"""Fits the style vectors of attribution, and places the cohort of outsiders."""

import argparse
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import load_file
from safetensors.torch import save_file
from torch import Tensor

from prose.projections import stored

RANK = 96
OF_SOURCE = 150  # The most outsiders from one source.
TEXTS_EACH = 4  # The texts that an outsider's place is the mean of.


def centres(rows: Tensor, groups: Tensor) -> Tensor:
    """The mean row of each group."""
    sums = torch.zeros(int(groups.max()) + 1, rows.shape[1]).index_add_(0, groups, rows)
    return sums / groups.bincount()[:, None]


def fit(work: Path, file: Path) -> None:
    exported = load_file(work / "attribution-rates.safetensors")
    roots = torch.from_numpy(exported["roots"]).view(-1, len(exported["ids"]))
    counts, ids = torch.from_numpy(exported["texts"]).long(), torch.from_numpy(exported["writer"])
    writer, source = (
        torch.arange(len(counts)).repeat_interleave(counts),
        (ids >> 16).unique(return_inverse=True)[1],
    )
    centre, of_writers, several = roots.mean(0), centres(roots, writer), counts > 2

    # An n-gram counts for more if the writers of one source differ in it, beyond how one writer's texts do.
    drift, freedom = roots - of_writers[writer], float((counts - 1).sum())
    within = drift.square().sum(0) / freedom + 1e-12
    between = (of_writers - centres(of_writers, source)[source])[several].square().mean(0)
    ratio = (between / within - (1 / counts[several]).mean()).clamp(min=0.005)
    weights = (ratio / (1 + ratio) / within).sqrt()
    texts, drift = (roots - centre) * weights, drift * weights

    # Within the main directions, one writer's variation is whitened.
    torch.manual_seed(0)
    main = torch.svd_lowrank(texts, RANK + 24, 2)[2][:, :RANK]
    inside = drift @ main
    variances, rotation = torch.linalg.eigh(inside.T @ inside / freedom)
    directions, shrinkage = main @ rotation, (variances.quantile(0.05) / variances).sqrt().clamp(max=1)

    # The writers of a source come in order of their number of texts.
    rank = torch.arange(len(counts)) - torch.tensor([int((source == s).int().argmax()) for s in source])
    members = rank < OF_SOURCE
    is_used = torch.arange(len(writer)) - (counts.cumsum(0) - counts)[writer] < TEXTS_EACH
    means = centres(texts[is_used], writer[is_used])[members]
    places = means @ directions
    squares = means.square().sum(1) - places.square().sum(1) + (places * shrinkage).square().sum(1)
    outsiders = places * shrinkage / squares.sqrt()[:, None]
    arrays = {
        "schema": exported["schema"],
        "ids": exported["ids"],
        "writers": ids[members].numpy().astype(np.int32),
    }
    tensors = {"centre": centre, "weights": weights, "shrinkage": shrinkage}
    matrices = stored("directions", directions.T) | stored("outsiders", outsiders)
    save_file({name: torch.from_numpy(array) for name, array in arrays.items()} | tensors | matrices, file)
    print(f"{len(roots)} texts by {len(counts)} writers; {len(outsiders)} outsiders")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("models", type=Path)
    arguments = parser.parse_args()
    fit(arguments.work, arguments.models / "attribution.cohort")
