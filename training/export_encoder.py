"""Quantises the trained encoder to 8 bits and writes its weight file."""

import argparse
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import load_file
from safetensors.torch import save_file
from torch import Tensor

from encoder import HEADS, WIDTH, Encoder


def load_trained(work: Path) -> Encoder:
    state = torch.load(work / "encoder.pt")["model"]
    model = Encoder(len(state["piece.weight"]))
    model.load_state_dict(state)
    return model


def quantise(matrix: Tensor) -> tuple[Tensor, Tensor]:
    """Levels from -127 to 127, and the step of each row."""
    step = matrix.abs().amax(1).clamp(min=1e-8) / 127
    return (matrix / step[:, None]).round().to(torch.int8), step


def export(work: Path, file: Path) -> None:
    state = {name: p.detach().clone() for name, p in load_trained(work).named_parameters()}
    state["pair_out.bias"] += state.pop("offset")
    for name in list(state):
        if ".qkv." in name:
            state[name][:WIDTH] *= (WIDTH // HEADS) ** -0.5
        if state[name].dim() == 2 and name != "pair_out.weight":
            state[name], state[name.replace("weight", "step")] = quantise(state[name])
    state["vocabulary"] = torch.from_numpy(np.fromfile(work / "vocabulary.txt", np.uint8))
    state["schema"] = torch.from_numpy(load_file(work / "corpus.safetensors")["schema"])
    save_file({name: tensor.contiguous() for name, tensor in state.items()}, file)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("file", type=Path)
    export(**vars(parser.parse_args()))
