"""Writes what the Rust tests hold the prose models to. The language model's part is from transformers."""

import argparse
import json
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor
from transformers import AutoModelForCausalLM, AutoTokenizer

from grams import presence
from manifest import MANIFEST, PROFILES, inputs_of
from prose.projections import damped
from reference import logits, plain

FREQUENT = 3072
POOLED_LAYERS = 4, 8
UNITS = 5  # In the made-up window that the networks are run on.
ODD_TEXT = "It's 1,024 km  from Zürich - isn't it?\n\n'Tis   so 🙂 \t7 naïve CO2 \"quotes\"... I'd've\n"


def language_model(lines: list[str]) -> dict[str, object]:
    source = MANIFEST["language_model"]
    tokenizer = AutoTokenizer.from_pretrained(source["repository"], revision=source["revision"])
    model = AutoModelForCausalLM.from_pretrained(
        source["repository"], revision=source["revision"], dtype=torch.float32
    )

    def read(text: str) -> dict[str, object]:
        ids = torch.tensor(tokenizer(text).input_ids)
        output = model(torch.cat([torch.zeros(1, dtype=torch.long), ids])[None], output_hidden_states=True)
        scores, targets = output.logits[0, 1:-1], ids[1:]
        own, total = scores.gather(1, targets[:, None])[:, 0], scores[:, :FREQUENT].logsumexp(1)
        states = torch.stack([output.hidden_states[layer][0, 1:] for layer in POOLED_LAYERS])
        return {
            "text": text,
            "tokens": ids.tolist(),
            "log_probabilities": plain(
                own - torch.where(targets < FREQUENT, total, torch.logaddexp(total, own))
            ),
            "mean_states": plain(torch.nn.functional.rms_norm(states, [states.shape[2]]).mean(1)[:, :24]),
        }

    shortest = sorted(lines, key=len)[-4:-1]
    return {"passes": [read(text) for text in [ODD_TEXT, *shortest, *map("\n".join, pairwise(shortest))]]}


def gram_styles(sample: dict[str, Tensor], weights: dict[str, Tensor]) -> Tensor:
    grams = presence(sample["grams"].numpy(), sample["slot"].numpy())
    chatbot = grams @ (weights["chatbot.weight"][0] * weights["chatbot.step"]).numpy()
    grams.data = sample["count"].numpy()
    rates = sample["rates"].view(grams.shape[0], -1).numpy()
    words = np.exp(rates[:, :1])
    counts = np.c_[rates[:, 1:] ** 2 * words, grams[:, weights["slots"].numpy()].toarray()]
    vectors = (weights["vectors.weight"] * weights["vectors.step"][:, None]).numpy()
    return (
        torch.from_numpy(np.c_[damped(counts, weights["usual"].numpy(), words) @ vectors, chatbot])
        + weights["bias"]
    )


def network_logits(profile: str, models: Path) -> Tensor:
    inputs = inputs_of(profile)
    sizes = {"units": UNITS * len(inputs.unit), "pairs": UNITS * (UNITS - 1) // 2 * len(inputs.pair)}
    window = {name: 0.3 * torch.arange(size).sin() for name, size in sizes.items()}
    return logits(window, load_file(models / PROFILES[profile]["file"]), inputs)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("models", type=Path)
    parser.add_argument("folder", type=Path, help="it holds units.txt, and gets the outputs")
    arguments = parser.parse_args()
    torch.set_grad_enabled(False)
    styles = gram_styles(
        load_file(arguments.work / "sample.safetensors"),
        load_file(arguments.models / "prose-grams.safetensors"),
    )
    prose = [name for name, profile in PROFILES.items() if not profile["pan"]]
    outputs = {
        "language-model.json": language_model(
            (arguments.folder / "units.txt").read_text(encoding="utf-8").splitlines()
        ),
        "prose.json": {
            "gram_styles": plain(styles[:2]),
            "logits": {name: plain(network_logits(name, arguments.models)) for name in prose},
        },
    }
    for name, contents in outputs.items():
        (arguments.folder / name).write_text(json.dumps(contents) + "\n")
