"""Writes the outputs that the Rust tests are held to, for the units that `lab sample` exported."""

import argparse
import json
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn.functional import linear

from embed import embed
from export_encoder import load_trained
from network import PAIR_INPUTS, UNIT_INPUTS, Network
from train_features import presence
from train_networks import FOLDS, PLANS


def feature_scores(sample: dict[str, Tensor], weights: dict[str, Tensor], a: Tensor, b: Tensor) -> Tensor:
    # A column for each n-gram, and not for each slot: two that only share a slot do not match.
    ids, columns = sample["id"].unique(return_inverse=True)
    slots = torch.zeros_like(ids).scatter(0, columns, sample["slot"].long())
    values = presence({name: tensor.numpy() for name, tensor in sample.items()}).data
    x = torch.zeros(len(sample["grams"]), len(ids))
    x[torch.repeat_interleave(sample["grams"]), columns] = torch.from_numpy(values)
    shared_step, own_step, bias = weights["steps"].T
    grams = (x[a] * x[b]) @ (weights["shared"][slots] * shared_step)
    grams += (x[a] ** 2 + x[b] ** 2) @ (weights["own"][slots] * own_step) + bias
    rates = sample["rates"].view(len(x), -1)
    inputs = torch.cat([rates[a] + rates[b], (rates[a] - rates[b]).abs()], 1)
    hidden = linear(inputs, weights["hidden.weight"], weights["hidden.bias"]).relu()
    return torch.cat([grams, linear(hidden, weights["out.weight"], weights["out.bias"])], 1)


def odds(sample: dict[str, Tensor], weights: dict[str, Tensor]) -> Tensor:
    outputs = []
    for fold in range(FOLDS):
        network = Network(torch.zeros(PAIR_INPUTS), torch.zeros(PAIR_INPUTS))
        network.load_state_dict({name: weights[f"{fold}.{name}"] for name in network.state_dict()})
        window = sample["units"].view(1, -1, UNIT_INPUTS), sample["pairs"].view(1, -1, PAIR_INPUTS)
        outputs.append(torch.cat([part.flatten() for part in network(*window)]))
    return torch.stack(outputs).mean(0)


@torch.no_grad()
def write(work: Path, models: Path, file: Path) -> None:
    sample, model = load_file(work / "sample.safetensors"), load_trained(work)
    vectors = embed(model, sample)
    a, b = torch.tril_indices(len(vectors), len(vectors), -1)
    cosines = (vectors[a] * vectors[b]).sum(2)
    features = load_file(models / "features.safetensors")

    def plain(tensor: Tensor) -> object:
        return tensor.double().round(decimals=5).tolist()

    outputs = {
        "embeddings": plain(vectors.flatten(1)),
        "encoder_scores": plain(torch.cat([cosines, model.pairs(vectors[a], vectors[b])], 1)),
        "feature_scores": plain(feature_scores(sample, features, a, b)),
        "odds": {p: plain(odds(sample, load_file(models / f"{p}.safetensors"))) for p in PLANS},
    }
    file.write_text(json.dumps(outputs) + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("work", "models", "file"):
        parser.add_argument(name, type=Path)
    write(**vars(parser.parse_args()))
