"""The corpus as `lab prose-units` exports it."""

from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from scipy import sparse

from grams import VIEW_SLOTS, VIEWS
from prose import corpus

Array: TypeAlias = NDArray[Any]
CASED_WORDS, WORD_PAIRS, STEMS, CHARACTERS, MASKED = 1, 2, 3, 5, 7
# Two layers, each with the states of the other tokens, then those of the common ones.
POOLED_WIDTH = 2 * 2 * 576
OF_COMMON_TOKENS = np.arange(POOLED_WIDTH) // 576 % 2 == 1


def codes(values: list[str] | Array) -> Array:
    return np.unique(values, return_inverse=True)[1]


def means(groups: Array, weights: Array, count: int) -> sparse.csr_array:
    """The matrix that turns rows into the weighted mean of each of `count` groups."""
    shares = (weights / np.bincount(groups, weights, count)[groups]).astype(np.float32)
    return sparse.csr_array((shares, (groups, np.arange(len(groups)))), shape=(count, len(groups)))


class Units:
    """Paragraphs and sentences. Those that the language model has read come first."""

    def __init__(self, folder: Path) -> None:
        self.texts = corpus.load(folder)
        data = load_file(folder / "units.safetensors")
        self.schema, self.rarity, self.words = data["schema"], data["rarity"], data["words"]
        self.text, self.sentence = data["text"], data["sentence"]  # Sentences count from 1 in a paragraph.
        self.habits = data["habits"].reshape(len(self.words), -1)
        starts = np.concatenate([[0], np.cumsum(data["grams"])]).astype(np.int32)
        counts = (data["gram"] & 255).astype(np.float32), data["gram"] >> 8, starts
        self.grams = sparse.csr_array(counts, shape=(len(self.words), VIEWS * VIEW_SLOTS))
        self.states = np.memmap(folder / "states.f32", np.float32, "r").reshape(-1, POOLED_WIDTH)
        # These are of texts.
        self.fold = np.array([text.fold for text in self.texts])
        self.is_machine = np.array([text.is_machine for text in self.texts])
        self.domain = np.array([text.domain for text in self.texts])
        self.source = codes([text.source for text in self.texts])
        self.writer = codes([text.writer for text in self.texts])
        self.topic = codes([text.topic for text in self.texts])
