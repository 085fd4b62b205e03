"""Splices labelled documents from the corpus. All writers of one document are from one fold.

Where the labels differ, all else is kept alike: twins have the same lengths and the same nearness of
subject, and foreign paragraphs replace the host's.
"""

import argparse
import json
import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy import sparse

from grams import VIEW_SLOTS
from prose.corpus import FOLDS
from prose.units import STEMS, Array, Units, means

COUNTS = {"paragraphs": 70_000, "sentences": 24_000}
# How often a document starts from each domain.
DOMAINS = {
    "essays": 16,
    "web-essays": 11,
    "columns": 8,
    "news": 8,
    "novels": 7,
    "herbold": 2,
    "catholic-encyclopedia": 9,
    "blogs": 8,
    "opensource-com": 5,
    "proposals": 4,
    "stacks": 12,
    "elife-reviews": 6,
    "elife-articles": 3,
    "f1000-reviews": 1,
}
# The share of paragraph breaks that a document by sentence loses, and how often.
BREAKS_LOST = {1.0: 70, 0.3: 15, 0.0: 15}
STYLE_WIDTH = 193


@dataclass(frozen=True)
class Piece:
    """A paragraph in a document, or some of its sentences."""

    units: tuple[int, ...]
    styles: tuple[int, ...]
    text: int
    author: int
    words: float


Document = list[Piece]
CHATBOT = -1
TWINS = "subjects", "strangers"


class Splicer:
    def __init__(self, units: Units, styles: Array, by_sentence: bool) -> None:
        self.units, self.by_sentence, self.rng = units, by_sentence, random.Random(0)
        self.styles, self.added = styles, list[Array]()
        self.pieces: dict[int, Document] = {}
        for first in np.flatnonzero(units.sentence[: len(styles)] == 0).tolist():
            end = first + 1
            while by_sentence and units.sentence[end] > 0:
                end += 1
            own, text = tuple(range(first + by_sentence, end)), int(units.text[first])
            author = CHATBOT if units.is_machine[text] else int(units.writer[text])
            if own:
                self.pieces.setdefault(text, []).append(Piece(own, own, text, author, units.words[first]))
        self.texts = np.array(list(self.pieces))
        self.subjects = subject_vectors(units, len(styles))
        self.pools: dict[tuple[int, str, bool], Array] = {}
        self.similarities: dict[tuple[int, str, bool], Array] = {}
        self.rewrites = [self.rewrites_of(fold) for fold in range(FOLDS)]

    def pool(self, fold: int, domain: str, is_machine: bool = False) -> Array:
        if (key := (fold, domain, is_machine)) not in self.pools:
            units, texts = self.units, self.texts
            fits = (units.fold[texts] == fold) & (units.is_machine[texts] == is_machine)
            self.pools[key] = texts[fits & ((units.domain[texts] == domain) | (domain == "any"))]
        return self.pools[key]

    def nearness(self, host: int, is_machine: bool = False) -> tuple[Array, Array]:
        """The texts that `host` can be spliced with, and how near each is in subject."""
        key = int(self.units.fold[host]), str(self.units.domain[host])
        own = self.pool(*key)
        others = self.pool(key[0], "any", True) if is_machine else own
        if (*key, is_machine) not in self.similarities:
            self.similarities[*key, is_machine] = (self.subjects[own] @ self.subjects[others].T).toarray()
        return others, self.similarities[*key, is_machine][np.searchsorted(own, host)]

    def strangers(self, host: int) -> tuple[Array, Array]:
        texts, nearness = self.nearness(host)
        fits = (self.units.writer[texts] != self.units.writer[host]) & (
            self.units.source[texts] == self.units.source[host]
        )
        return texts[fits], nearness[fits] + (self.units.topic[texts[fits]] == self.units.topic[host])

    def nearest(self, candidates: tuple[Array, Array], count: int) -> list[int]:
        texts = candidates[0][np.argsort(-candidates[1])[: count + 1]].tolist()
        return self.rng.sample(texts, min(count, len(texts)))

    def stretch(self, text: int, words: float, place: float | None = None) -> Document:
        """About so many words of a text, from this share of the way through it."""
        pieces = self.pieces[text]
        left = np.cumsum([piece.words for piece in reversed(pieces)])[::-1]
        starts = max(1, int((left >= 0.8 * words).sum()))
        start = int(starts * (self.rng.random() if place is None else min(place, 0.999)))
        taken = pieces[start : start + 1]
        for piece in pieces[start + 1 :]:
            if sum(piece.words for piece in taken) + piece.words / 2 > words:
                break
            taken.append(piece)
        return taken

    def single(self, host: int) -> Document:
        """One text as written."""
        return self.pieces[host]

    def short(self, host: int) -> Document:
        """Two to four paragraphs of one text."""
        pieces, count = self.pieces[host], self.rng.randint(2, 4)
        return pieces[self.rng.randint(0, max(0, len(pieces) - count)) :][:count]

    def chatbot(self, host: int) -> Document:
        """One text by a chatbot."""
        return self.pieces[self.rng.choice(self.pool(self.units.fold[host], "any", True))]

    def own_texts(self, host: int) -> list[tuple[int, float]]:
        texts, nearness = self.nearness(host)
        own = (self.units.writer[texts] == self.units.writer[host]) & (texts != host)
        return self.rng.sample(
            list(zip(texts[own].tolist(), nearness[own].tolist(), strict=True)), int(own.sum())
        )

    def halves(self, host: int) -> Document:
        """The first half of one text, and the second of another by the same writer."""
        first = self.pieces[host]
        seconds = [self.pieces[text] for text, _ in self.own_texts(host)[:1]]
        return [p for second in seconds for p in first[: (len(first) + 1) // 2] + second[len(second) // 2 :]]

    def twins(self, host: int) -> tuple[Document, Document]:
        """One writer on two to four subjects; and other writers in their place, on equally near subjects."""
        own, (texts, nearness) = (
            self.own_texts(host)[: self.rng.choice([1, 1, 2, 2, 3])],
            self.strangers(host),
        )
        if not own or len(texts) < 4:
            return [], []
        words = self.rng.choice([400, 400, 400, 250, 150])
        single, mixed = self.stretch(host, words), list[Piece]()
        mixed += single
        for text, near in own:
            gaps = np.abs(nearness - near) + np.isin(
                self.units.writer[texts], [piece.author for piece in mixed]
            )
            other, place = int(texts[self.rng.choice(np.argsort(gaps)[:2])]), self.rng.random()
            length = min(words, *(sum(piece.words for piece in self.pieces[t]) for t in (text, other)))
            single += self.stretch(text, length, place)
            mixed += self.stretch(other, length, place)
        return single, mixed

    def replaced(self, host: Document, start: int, count: int, guest: int) -> Document:
        """The host, with paragraphs from the same place in the guest's text for `count` of its own."""
        words = sum(piece.words for piece in host[start : start + count])
        foreign = self.stretch(guest, words, start / max(1, len(host) - count))
        return host[:start] + foreign + host[start + count :]

    def span(self, length: int) -> tuple[int, int]:
        count = min(self.rng.choice([1, 1, 2, 2, 3]), max(1, length // 2))
        first = int(self.rng.random() < 0.8 and length > count)
        return self.rng.randint(first, length - count), count

    def insert(self, host: int) -> Document:
        """One to three paragraphs by another writer, on the same question or the nearest subject."""
        pieces = self.pieces[host] if self.rng.random() < 0.9 else self.short(host)
        guests = self.nearest(self.strangers(host), 1)
        return self.replaced(pieces, *self.span(len(pieces)), guests[0]) if guests and len(pieces) > 1 else []

    def blocks(self, host: int) -> Document:
        """Blocks by two to four writers on the nearest subjects. The first may return."""
        pieces, guests = self.pieces[host], self.nearest(self.strangers(host), self.rng.choice([1, 1, 2, 3]))
        cuts = sorted(
            self.rng.sample(range(1, len(pieces)), min(len(pieces) - 1, len(guests) + self.rng.randint(0, 1)))
        )
        for guest, start, end in reversed(list(zip(guests, cuts, [*cuts[1:], len(pieces)], strict=False))):
            pieces = self.replaced(pieces, start, end - start, guest)
        return pieces

    def contrast(self, host: int) -> Document:
        """A paragraph or a few from each of two or three domains."""
        domains = self.rng.sample(
            [domain for domain in DOMAINS if domain != self.units.domain[host]], self.rng.randint(1, 2)
        )
        pools = [self.pool(self.units.fold[host], domain) for domain in domains]
        texts = [host, *(int(self.rng.choice(pool)) for pool in pools if len(pool))]
        return [piece for text in texts for piece in self.stretch(text, self.rng.choice([1, 1, 1, 120, 300]))]

    def rewrites_of(self, fold: int) -> list[tuple[int, int]]:
        """Passages by people, each with a chatbot's rewrite of it."""
        originals = {self.units.topic[text]: int(text) for text in self.pool(fold, "l2d_rewrites")}
        rewrites = self.pool(fold, "l2d_rewrites", True).tolist()
        return [(originals[self.units.topic[t]], t) for t in rewrites if self.units.topic[t] in originals]

    def mean_style(self, text: int) -> Array:
        units = [unit for piece in self.pieces[text] for unit in piece.units]
        return np.average(self.styles[units], 0, self.units.words[units])

    def reworked(self, piece: Piece, fold: int) -> Piece:
        """A paragraph whose style vectors are moved as chatbots' rewrites moved others'. Its words stay, so
        nothing about its subject gives it away. No corpus has such rewrites inside whole essays."""
        pairs = self.rng.sample(self.rewrites[fold], 6)
        shift = np.mean([self.mean_style(new) - self.mean_style(old) for old, new in pairs], 0)
        donors = [
            unit for part in self.pieces[pairs[0][1]] for unit in part.units if self.units.words[unit] >= 8
        ]
        styles = []
        for unit in piece.units:
            style, donor = self.styles[unit] + shift, self.rng.choice(donors or piece.units)
            style[STYLE_WIDTH - 1 :: STYLE_WIDTH] = self.styles[donor, STYLE_WIDTH - 1 :: STYLE_WIDTH]
            styles.append(style)
        return replace(self.restyled(piece, np.array(styles)), author=CHATBOT)

    def alternating(self, fold: int) -> Document:
        """A passage by a person, in which runs of sentences are from a chatbot's rewrite of it."""
        sides = [
            [(unit, piece) for piece in self.pieces[t] for unit in piece.units]
            for t in self.rng.choice(self.rewrites[fold])
        ]
        count = min(map(len, sides))
        cuts = self.rng.sample(range(1, count), min(count // 4, self.rng.randint(1, 4))) if count >= 6 else []
        chosen = [sides[sum(cut <= at for cut in cuts) % 2][at] for at in range(count)]
        return [replace(piece, units=(unit,), styles=(unit,)) for unit, piece in chosen]

    def rewritten(self, host: int) -> Document:
        """A person's text with a chatbot's paragraphs: reworked in place, or on the nearest subject."""
        pieces, fold, draw = self.pieces[host], self.units.fold[host], self.rng.random()
        if self.by_sentence and draw > 0.75:
            return self.alternating(fold)
        if len(pieces) < 2:
            return []
        start, count = self.span(len(pieces))
        if draw < 0.4:
            return [self.reworked(p, fold) if 0 <= at - start < count else p for at, p in enumerate(pieces)]
        return self.replaced(pieces, start, count, self.nearest(self.nearness(host, True), 1)[0])

    def describe(self, recipe: str, host: int, document: Document) -> dict[str, object] | None:
        """As `lab` reads it. None if the recipe came to nothing."""
        lost = self.rng.choices(list(BREAKS_LOST), list(BREAKS_LOST.values()))[0] if self.by_sentence else 0
        places = [(piece, at) for piece in document for at in range(len(piece.units))]

        def numbered(values: list[int]) -> list[int]:
            order = list(dict.fromkeys(values))
            return [order.index(value) + 1 for value in values]

        authors = numbered([piece.author for piece, _ in places])
        is_mixed = recipe in ("strangers", "blocks", "insert", "contrast", "rewritten")
        if len(places) < (4 if self.by_sentence else 2) or (2 in authors) != is_mixed:
            return None
        return {
            "recipe": recipe,
            "domain": str(self.units.domain[host]),
            "fold": int(self.units.fold[host]),
            "units": [piece.units[at] for piece, at in places],
            "styles": [piece.styles[at] for piece, at in places],
            "authors": authors,
            "sources": numbered([piece.text for piece, _ in places]),
            "continues": [
                at > 0 or (index > 0 and self.rng.random() < lost) for index, (_, at) in enumerate(places)
            ],
        }

    def host(self) -> int:
        while True:
            pool = self.pool(
                self.rng.randrange(FOLDS), self.rng.choices(list(DOMAINS), list(DOMAINS.values()))[0]
            )
            if len(pool):
                return int(self.rng.choice(pool))

    def splices(self, count: int) -> list[dict[str, object]]:
        recipes: dict[Callable[[int], Document] | None, float] = {
            self.single: 24,
            self.short: 5,
            self.halves: 6,
            self.chatbot: 5,
            None: 19,  # A pair of twins.
            self.insert: 15,
            self.blocks: 6,
            self.contrast: 4,
            self.rewritten: 9,
        }
        made = list[dict[str, object]]()
        while len(made) < count:
            host, recipe = self.host(), self.rng.choices(list(recipes), list(recipes.values()))[0]
            documents = (
                [(recipe.__name__, recipe(host))] if recipe else zip(TWINS, self.twins(host), strict=True)
            )
            made += filter(None, [self.describe(name, host, document) for name, document in documents])
        return made

    def restyled(self, piece: Piece, styles: Array) -> Piece:
        first = len(self.styles) + len(self.added)
        self.added.extend(styles)
        return replace(piece, styles=tuple(range(first, first + len(styles))))


def subject_vectors(units: Units, count: int) -> sparse.csr_array:
    """For each text, TF-IDF of the stems in the first `count` units, at length 1."""
    rows = np.flatnonzero(units.sentence[:count] == 0)
    totals = means(units.text[rows], np.ones(len(rows)), len(units.texts)).sign()
    stems = totals @ units.grams[rows][:, STEMS * VIEW_SLOTS : (STEMS + 1) * VIEW_SLOTS]
    stems.data = (1 + np.log(stems.data)) * np.log(
        units.text[count - 1] / np.bincount(stems.indices)[stems.indices]
    )
    return sparse.csr_array(sparse.diags_array(1 / np.sqrt((stems * stems).sum(1)).clip(1e-9)) @ stems)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    folder = parser.parse_args().work / "prose"
    exported = Units(folder)
    for kind, wanted in COUNTS.items():
        splicer = Splicer(exported, np.load(folder / "styles.npy"), kind == "sentences")
        (folder / f"{kind}.json").write_text(json.dumps(splicer.splices(wanted)))
        np.concatenate([splicer.styles, splicer.added], dtype=np.float32).tofile(folder / f"{kind}.f32")
