"""The style encoder: the first layers of a pretrained MiniLM, two style vectors and a pair head."""

from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from corpus import ROW

PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
LAYERS, WIDTH, HEADS, INNER = 3, 384, 12, 1536
SHAPES = 12
VECTOR = 128  # The length of each of the two vectors.
EPSILON = 1e-12


class Layer(nn.Module):
    """A BERT layer."""

    def __init__(self) -> None:
        super().__init__()
        self.qkv = nn.Linear(WIDTH, 3 * WIDTH)
        self.mix = nn.Linear(WIDTH, WIDTH)
        self.mix_norm = nn.LayerNorm(WIDTH, EPSILON)
        self.up = nn.Linear(WIDTH, INNER)
        self.down = nn.Linear(INNER, WIDTH)
        self.down_norm = nn.LayerNorm(WIDTH, EPSILON)

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        q, k, v = self.qkv(x).unflatten(-1, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        # Written out, since the fused kernel's backward pass is several times slower on a CPU.
        scores = (q * (WIDTH // HEADS) ** -0.5) @ k.transpose(2, 3)
        attended = (scores + mask).softmax(3).to(v.dtype) @ v
        x = self.mix_norm(x + self.mix(attended.transpose(1, 2).flatten(2)))
        out: Tensor = self.down_norm(x + self.down(functional.gelu(self.up(x))))
        return out


class Body(nn.Module):
    """Embeddings to the outputs of all layers, side by side. Tokens attend within their unit."""

    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH, EPSILON)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))

    def forward(self, x: Tensor, unit: Tensor) -> list[Tensor]:
        mask = torch.where(unit[:, :, None] == unit[:, None, :], 0.0, -50.0)[:, None]
        outputs = [self.norm(x)]
        for layer in self.layers:
            outputs.append(layer(outputs[-1], mask))
        return outputs[1:]


class Encoder(nn.Module):
    """A unit becomes two vectors: `author` holds across texts, `voice` inside one document."""

    def __init__(self, pieces: int) -> None:
        super().__init__()
        self.piece = nn.Embedding(pieces, WIDTH)
        self.shape = nn.Embedding(SHAPES, WIDTH)
        self.position = nn.Embedding(ROW, WIDTH)
        self.body = Body()
        self.project = nn.Linear(LAYERS * WIDTH, 2 * VECTOR)
        self.pair_hidden = nn.Linear(4 * VECTOR, 48)
        self.pair_out = nn.Linear(48, 3)
        # For each output of the pair head, the slope and offset that make a cosine log-odds.
        self.slope = nn.Parameter(torch.full((3,), 4.0))
        self.offset = nn.Parameter(torch.full((3,), -2.0))

    def forward(self, piece: Tensor, shape: Tensor, position: Tensor, unit: Tensor, units: int) -> Tensor:
        """The two vectors of each unit, each of length 1: units x 2 x VECTOR."""
        x = self.piece(piece) + self.shape(shape) + self.position(position)
        outputs = self.body(x, unit)
        with torch.autocast("cpu", enabled=False):
            members = (unit.flatten() == torch.arange(units)[:, None]).float()
            members /= members.sum(1, keepdim=True)
            means = torch.cat([members @ output.flatten(0, 1).float() for output in outputs], 1)
            return functional.normalize(self.project(means).unflatten(1, (2, VECTOR)), dim=2)

    def pairs(self, a: Tensor, b: Tensor) -> Tensor:
        """Same-author log-odds of pairs of units, as a forum, Reddit and prose would have it."""
        cosine = (a[:, 1] * b[:, 1]).sum(1, keepdim=True)
        a, b = a.flatten(1) * VECTOR**0.5, b.flatten(1) * VECTOR**0.5
        hidden = self.pair_hidden(torch.cat([a * b, (a - b).abs()], 1)).relu()
        out: Tensor = self.pair_out(hidden) + self.slope * cosine + self.offset
        return out


def pretrained_vocabulary() -> Path:
    return Path(hf_hub_download(PRETRAINED, "vocab.txt"))


def from_pretrained(pieces: list[str]) -> Encoder:
    source = load_file(hf_hub_download(PRETRAINED, "model.safetensors"))
    ids = {piece: i for i, piece in enumerate(pretrained_vocabulary().read_text().split("\n"))}
    state = {
        "piece.weight": source["embeddings.word_embeddings.weight"][[ids[p] for p in pieces]],
        "position.weight": source["embeddings.position_embeddings.weight"][:ROW]
        + source["embeddings.token_type_embeddings.weight"][0],
        "shape.weight": torch.randn(SHAPES, WIDTH) * 0.01,
    }
    names = {
        "mix": "attention.output.dense",
        "mix_norm": "attention.output.LayerNorm",
        "up": "intermediate.dense",
        "down": "output.dense",
        "down_norm": "output.LayerNorm",
    }
    for part in ("weight", "bias"):
        state[f"body.norm.{part}"] = source[f"embeddings.LayerNorm.{part}"]
        for i in range(LAYERS):
            ours, theirs = f"body.layers.{i}", f"encoder.layer.{i}"
            qkv = [source[f"{theirs}.attention.self.{n}.{part}"] for n in ("query", "key", "value")]
            state[f"{ours}.qkv.{part}"] = torch.cat(qkv)
            state |= {f"{ours}.{a}.{part}": source[f"{theirs}.{b}.{part}"] for a, b in names.items()}
    model = Encoder(len(pieces))
    model.load_state_dict(state, strict=False)
    return model
