"""Writes the outputs that the Rust tests are held to, for the units that `lab sample` exported."""

import argparse
import json
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor

from boundary import BoundaryModel
from embed import embed
from export_encoder import load_trained
from grams import VIEWS, presence
from habits import HabitNetwork
from manifest import Inputs, inputs_of
from network import loaded, unpacked
from windows import FOLDS


def feature_scores(sample: dict[str, Tensor], weights: dict[str, Tensor], a: Tensor, b: Tensor) -> Tensor:
    # A column for each n-gram, and not for each slot: two that only share a slot do not match.
    ids, columns = sample["id"].unique(return_inverse=True)
    slots = torch.zeros_like(ids).scatter(0, columns, sample["slot"].long())
    by_slot = presence(sample["grams"].numpy(), sample["slot"].numpy())
    x = torch.zeros(len(sample["grams"]), len(ids))
    x[torch.repeat_interleave(sample["grams"]), columns] = torch.from_numpy(by_slot.data)
    shared_step, own_step, bias = weights["steps"].T
    grams = (x[a] * x[b]) @ (weights["shared"][slots] * shared_step)
    grams += (x[a] ** 2 + x[b] ** 2) @ (weights["own"][slots] * own_step) + bias
    state = unpacked(weights, "habits")
    by_slot = by_slot[:, state.pop("slots").numpy()].tocsr()
    network = HabitNetwork(by_slot.shape[1], state["shift"], state["scale"]).eval()
    network.load_state_dict(state)
    return torch.cat([grams, network(by_slot, sample["rates"].view(len(x), -1), a, b)], 1)


def boundary_scores(sample: dict[str, Tensor], weights: dict[str, Tensor], a: Tensor, b: Tensor) -> Tensor:
    """By the head of PAN 2018."""
    state = unpacked(weights, "turns")
    grams = presence(sample["grams"].numpy(), sample["slot"].numpy(), VIEWS + 1)[
        :, state.pop("slots").numpy()
    ]
    model = BoundaryModel(grams.shape[1], state["shift"], state["scale"]).eval()
    model.load_state_dict(state)
    of_units, of_pairs = model(model.vectors(grams.tocsr(), sample["rates"].view(grams.shape[0], -1)), a, b)
    changes = torch.cat([torch.zeros(1), of_pairs[a - b == 1, 1, 1]])
    return torch.cat([torch.cat([of_units[:, 1], changes[:, None]], 1).flatten(), of_pairs[:, 1, 0]])


def logits(sample: dict[str, Tensor], weights: dict[str, Tensor], inputs: Inputs) -> Tensor:
    window = sample["units"].view(1, -1, len(inputs.unit)), sample["pairs"].view(1, -1, len(inputs.pair))
    outputs = [[part.flatten() for part in loaded(weights, member)(*window)] for member in range(FOLDS)]
    return torch.stack([torch.cat(parts) for parts in outputs]).mean(0)


@torch.no_grad()
def plain(tensor: Tensor) -> object:
    return tensor.double().round(decimals=5).tolist()


def write(work: Path, models: Path, file: Path) -> None:
    sample, model = load_file(work / "sample.safetensors"), load_trained(work)
    vectors = embed(model, sample)
    a, b = torch.tril_indices(len(vectors), len(vectors), -1)
    cosines = (vectors[a] * vectors[b]).sum(2)
    features, edges = (
        load_file(models / "features.safetensors"),
        load_file(work / "sample.boundaries.safetensors"),
    )

    outputs = {
        "embeddings": plain(vectors.flatten(1)),
        "encoder_scores": plain(torch.cat([cosines, model.pairs(vectors[a], vectors[b])], 1)),
        "feature_scores": plain(feature_scores(sample, features, a, b)),
        "boundary_scores": plain(boundary_scores(edges, load_file(models / "boundaries.safetensors"), a, b)),
        "logits": plain(logits(sample, load_file(models / "pan.safetensors"), inputs_of("pan18"))),
    }
    file.write_text(json.dumps(outputs) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("work", "models", "file"):
        parser.add_argument(name, type=Path)
    write(**vars(parser.parse_args()))
