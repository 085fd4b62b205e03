"""Batches of units for the encoder, drawn from the corpus that `lab corpus` exports."""

from collections import defaultdict
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.numpy import load_file

ROWS, ROW = 32, 128  # A batch is ROWS rows of ROW tokens; a chunk is at most one row.
MASK = 3  # The id of [MASK].
COMMON_PIECES = 700  # Pieces are ordered by use; later ones mostly name the subject.


class Kind(IntEnum):
    """As `Kind` in src/lab/sources.rs."""

    PAN21 = 0
    FORUM_PARAGRAPHS = 1
    FORUM_SENTENCES = 2
    REDDIT_PARAGRAPHS = 3
    REDDIT_SENTENCES = 4
    PROSE = 5
    TECHNICAL = 6

    @property
    def is_prose(self) -> bool:
        return self >= Kind.PROSE

    @property
    def head(self) -> int:
        """Which of the pair head's outputs this kind trains: forum, Reddit or prose."""
        return 2 if self.is_prose else int(self >= Kind.REDDIT_PARAGRAPHS)


@dataclass
class Batch:
    """Units packed into rows, and what is known of each pair of them."""

    kind: Kind
    piece: torch.Tensor
    shape: torch.Tensor
    position: torch.Tensor
    unit: torch.Tensor  # For each token; padding has the number of units.
    same_writer: torch.Tensor
    same_document: torch.Tensor
    known: torch.Tensor


class Corpus:
    """One part of the split. Documents are drawn without replacement, pass after pass."""

    def __init__(self, work: Path, held: bool, seed: int) -> None:
        self.data = data = load_file(work / "corpus.safetensors")
        self.rng = np.random.default_rng(seed)
        self.held = held
        self.first_unit = np.concatenate([[0], np.cumsum(data["units"])])
        self.first_token = np.concatenate([[0], np.cumsum(data["tokens"])])
        self.neighbours = data["neighbours"].reshape(len(data["units"]), -1)
        self.documents = {
            kind: np.flatnonzero((data["kind"] == kind) & (data["held"] == held)) for kind in Kind
        }
        self.by_writer: dict[int, list[int]] = defaultdict(list)
        self.by_domain: dict[int, list[int]] = defaultdict(list)
        for kind in (Kind.PAN21, Kind.PROSE, Kind.TECHNICAL):
            for document in self.documents[kind]:
                self.by_domain[data["domain"][document]].append(document)
                for writer in set(data["writer"][self.units(document)]):
                    self.by_writer[writer].append(document)
        self.draws = np.zeros(len(data["units"]))

    def units(self, document: int) -> NDArray[np.int64]:
        return np.arange(self.first_unit[document], self.first_unit[document + 1])

    def writer(self, document: int) -> int:
        return int(self.data["writer"][self.first_unit[document]])

    def least_drawn(self, documents: list[int] | NDArray[np.int64]) -> int:
        choices = np.asarray(documents)
        document = choices[np.argmin(self.draws[choices] + self.rng.random(len(choices)))]
        self.draws[document] += 1
        return int(document)

    def stretch(self, document: int, most: int) -> list[tuple[int, int]]:
        units = self.units(document)
        start = self.rng.integers(max(1, len(units) - most + 1))
        return [(document, unit) for unit in units[start : start + most]]

    def pan_group(self, kind: Kind) -> list[tuple[int, int]]:
        """A document and, if its writers have ids, another that one of them wrote in."""
        document = self.least_drawn(self.documents[kind])
        group = self.stretch(document, 10 if kind == Kind.PAN21 else 16)
        if kind == Kind.PAN21:
            writers = self.data["writer"][[unit for _, unit in group]]
            others = [d for w in set(writers) for d in self.by_writer[w]]
            others = [d for d in others if self.draws[d] < self.draws[document]]
            if others:
                group += self.stretch(self.least_drawn(others), 10)
        return group

    def prose_group(self, domain: int) -> list[tuple[int, int]]:
        """Two writers on one subject, and each of them on another."""
        first = self.least_drawn(self.by_domain[domain])
        near = [d for d in self.neighbours[first] if d >= 0]
        group = []
        for document in [first] + ([self.least_drawn(near)] if near else []):
            others = [d for d in self.by_writer[self.writer(document)] if d != document]
            for text in [document] + ([self.least_drawn(others)] if others else []):
                units = self.rng.permutation(self.units(text))[:2]
                group += [(text, unit) for unit in units]
        return group

    def prose_domain(self, kind: Kind) -> int:
        """Domains count by their texts, but a few prolific writers do not make a large one."""
        documents = self.documents[kind]
        texts = np.array([len(self.by_writer[self.writer(d)]) for d in documents])
        weights = np.minimum(1, 12 / texts) ** 0.6
        return int(self.data["domain"][self.rng.choice(documents, p=weights / weights.sum())])

    def batch(self, kind: Kind) -> Batch:
        members: dict[int, int] = {}
        domains = [self.prose_domain(kind) for _ in range(2)] if kind.is_prose else []
        while np.minimum(self.data["tokens"][list(members)], ROW).sum() < ROWS * ROW - ROW:
            group = self.prose_group(domains[self.rng.integers(2)]) if domains else self.pan_group(kind)
            members |= {unit: document for document, unit in group}
        return self.pack(kind, members)

    def tokens(self, unit: int, kind: Kind) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
        """At most one row of the unit. In training, some words of its subject are masked."""
        length = min(ROW, self.data["tokens"][unit])
        start = self.first_token[unit] + self.rng.integers(self.data["tokens"][unit] - length + 1)
        piece = self.data["piece"][start : start + length]
        if not self.held:
            rate = self.rng.random() ** 2 * (0.7 if kind.is_prose else 0.3)
            hidden = (piece >= COMMON_PIECES) & (self.rng.random(length) < rate)
            piece = np.where(hidden, MASK, piece)
        return piece, self.data["shape"][start : start + length]

    def pack(self, kind: Kind, members: dict[int, int]) -> Batch:
        """Longest first into the first row with room; the last units drawn go if any has none."""
        units = list(members)
        while (places := first_fit(np.minimum(self.data["tokens"][units], ROW))) is None:
            units.pop()
        piece, shape, position = (np.zeros((ROWS, ROW), np.int64) for _ in range(3))
        owner = np.full((ROWS, ROW), len(units))
        for index, (unit, (row, start)) in enumerate(zip(units, places, strict=True)):
            pieces, shapes = self.tokens(unit, kind)
            at = np.s_[row, start : start + len(pieces)]
            piece[at], shape[at], position[at], owner[at] = pieces, shapes, range(len(pieces)), index

        documents = np.array([members[unit] for unit in units])
        writers = self.data["writer"][units]
        same_document = documents[:, None] == documents
        known = ~np.eye(len(units), dtype=bool)
        if not (kind.is_prose or kind == Kind.PAN21):
            near = abs(writers[:, None] - writers) <= 1
            known &= same_document & (near | (self.data["complete"][documents] == 1))
        arrays = (piece, shape, position, owner, writers[:, None] == writers, same_document, known)
        return Batch(kind, *map(torch.from_numpy, arrays))


def first_fit(lengths: NDArray[np.int32]) -> list[tuple[int, int]] | None:
    """The row and column of each length, or None if they do not all fit."""
    used = np.zeros(ROWS, np.int64)
    places = [(0, 0)] * len(lengths)
    for index in np.argsort(-lengths):
        row = int(np.argmax(used + lengths[index] <= ROW))
        if used[row] + lengths[index] > ROW:
            return None
        places[index] = (row, int(used[row]))
        used[row] += lengths[index]
    return places
