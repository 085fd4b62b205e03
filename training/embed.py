"""Encodes exported tokens with the unquantised checkpoint, and prints the vectors as raw floats."""

import sys
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor

from corpus import ROW
from encoder import Encoder
from export_encoder import load_trained


@torch.no_grad()
def embed(model: Encoder, data: dict[str, Tensor]) -> Tensor:
    """Each unit whole, in chunks of equal length."""
    lengths = data["tokens"].tolist()
    vectors = []
    for piece, shape in zip(data["piece"].split(lengths), data["shape"].split(lengths), strict=True):
        rows = -(-len(piece) // ROW)
        size = -(-len(piece) // rows)
        padding = (0, rows * size - len(piece))
        piece, shape = (torch.nn.functional.pad(x.long(), padding) for x in (piece, shape))
        unit = (torch.arange(rows * size) >= rows * size - padding[1]).long()
        piece, shape, unit = (x.view(rows, size) for x in (piece, shape, unit))
        vectors.append(model(piece, shape, torch.arange(size), unit, 1))
    return torch.cat(vectors)


if __name__ == "__main__":
    work = Path(sys.argv[1])
    torch.set_flush_denormal(True)
    embedded = embed(load_trained(work), load_file(work / "tokens.safetensors"))
    sys.stdout.buffer.write(embedded.numpy().tobytes())
