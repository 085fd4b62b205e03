"""The texts that the prose profiles learn from, and the part of them that the language model reads."""

import argparse
import json
import random
import zlib
from collections import Counter, defaultdict
from dataclasses import asdict, dataclass, replace
from pathlib import Path

FOLDS = 3
# For each domain, what the language model reads: how many writers, and how many texts of each.
SAMPLE = {
    "essays": (62, 14),
    "web-essays": (349, 1),
    "columns": (17, 20),
    "news": (29, 16),
    "novels": (17, 16),
    "catholic-encyclopedia": (300, 3),
    "opensource-com": (220, 3),
    "blogs": (330, 3),
    "proposals": (220, 3),
    "stacks": (1300, 3),
    "elife-reviews": (0, 1),
    "elife-articles": (110, 2),
    "f1000-reviews": (97, 1),
}
# And how many subjects, with how many texts on each.
SUBJECTS = {
    "stacks": (350, 3),
    "elife-reviews": (170, 3),
    "l2d_rewrites": (2200, 2),
    "herbold": (90, 3),
    "persuasion_2026": (30, 20),
    "argugpt": (170, 1),
    "eqbench_creative": (32, 4),
    "arena_hard": (40, 1),
    "llm-essays": (170, 1),
}
# How many texts of that sample are read. Each thousand takes about two minutes on one core.
MOST_READ = 10_400
# The share of those texts that are also read by sentence.
BY_SENTENCE = {"essays": 0.55, "web-essays": 0.45, "columns": 0.6, "news": 0.5, "novels": 0.5, "herbold": 1.0}
BY_SENTENCE_ELSEWHERE = 0.17
BLOGS = "18f bssw cc-blog dev-opera digitalgov fedora-magazine go-blog ropensci carpentries chrome-blog"
DOMAIN_OF = {
    **dict.fromkeys([*BLOGS.split(), "cds-canada", "rust-blog"], "blogs"),
    **dict.fromkeys(["eips", "peps", "swift-proposals"], "proposals"),
    **dict.fromkeys(["closed-stacks", "stack-dumps"], "stacks"),
}


@dataclass(frozen=True)
class Text:
    domain: str
    source: str  # One person can have an id in two sources, so writers are told apart only inside one.
    writer: str
    topic: str
    is_machine: bool
    paragraphs: tuple[str, ...]
    read: bool = False  # The language model reads its paragraphs.
    by_sentence: bool = False  # And its sentences.

    @property
    def fold(self) -> int:
        """A text and its rewrites share a fold, as do a writer's texts."""
        by_topic = self.domain in ("l2d_rewrites", "herbold", "elife-reviews")
        return zlib.crc32((self.topic if by_topic else self.writer).encode()) % FOLDS


def read(data: Path) -> list[Text]:
    texts, seen = [], set()
    files = [*sorted(data.glob("prose/*.jsonl")), *sorted(data.glob("writers/*.jsonl"))]
    for file in [*files, data / "machine/train.jsonl"]:
        for number, line in enumerate(file.read_text(encoding="utf-8").split("\n")[:-1]):
            row = json.loads(line)
            source, paragraphs = row["domain"], tuple(row["paragraphs"])
            # These posts are in two files, with other ids for the same writers.
            if (file.name, source) == ("more.jsonl", "opensource-com") or paragraphs in seen:
                continue
            seen.add(paragraphs)
            is_machine = row.get("model") is not None or source == "llm-essays"
            writer = f"{source}/{row.get('author', number)}"
            topic = f"{source}/{row.get('topic') or number}"
            texts.append(Text(DOMAIN_OF.get(source, source), source, writer, topic, is_machine, paragraphs))
    return texts


def words(paragraphs: tuple[str, ...]) -> int:
    return sum(paragraph.count(" ") + 1 for paragraph in paragraphs)


def shortened(text: Text, most: int, rng: random.Random) -> Text:
    """A stretch of about `most` words, which is the opening half of the time."""
    rest = text.paragraphs
    if words(rest) <= 1.3 * most:
        return text
    starts = [start for start in range(len(rest)) if words(rest[start : start + 60]) >= most] or [0]
    rest = rest[rng.choice(starts) if rng.random() < 0.5 else 0 :]
    end = next((end for end in range(1, len(rest)) if words(rest[:end]) >= most), len(rest))
    return replace(text, paragraphs=rest[:end])


def sample(texts: list[Text]) -> list[Text]:
    """In an order in which any first part is a fair sample too."""
    rng = random.Random(0)
    by_writer: dict[str, dict[str, list[Text]]] = defaultdict(lambda: defaultdict(list))
    by_topic: dict[str, dict[str, list[Text]]] = defaultdict(lambda: defaultdict(list))
    for text in texts:
        by_writer[text.domain][text.writer].append(text)
        by_topic[text.domain][text.topic].append(text)
    groups = []
    for table, sizes in (by_writer, SAMPLE), (by_topic, SUBJECTS):
        for domain, (count, each) in sizes.items():
            found = [rng.sample(group, len(group)) for group in table[domain].values()]
            rng.shuffle(found)
            found.sort(key=lambda group: len(group) < min(each, 2))
            for group in found[:count]:
                group.sort(key=lambda text: text.is_machine)
                groups += [group[start : min(start + 4, each)] for start in range(0, each, 4)]
    rng.shuffle(groups)

    def length(text: Text) -> int:
        if "essays" in text.domain:
            return 650
        return 1400 if rng.random() < 0.06 and not text.is_machine else 380

    return [shortened(text, length(text), rng) for text in dict.fromkeys(t for g in groups for t in g)]


def corpus(data: Path) -> list[Text]:
    """First the texts that the language model reads, then more for the n-grams alone."""
    texts = read(data)
    chosen = sample(texts)[:MOST_READ]
    taken = {paragraph for text in chosen for paragraph in text.paragraphs}
    rng, counts, rest = random.Random(1), Counter[str](), []
    for text in texts:
        counts[text.writer] += 1
        if taken.isdisjoint(text.paragraphs) and counts[text.writer] <= 24:
            rest.append(shortened(text, 450, rng))

    def flagged(index: int, text: Text) -> Text:
        by_sentence = index < len(chosen) * BY_SENTENCE.get(text.domain, BY_SENTENCE_ELSEWHERE)
        return replace(text, read=True, by_sentence=by_sentence)

    return [flagged(index, text) for index, text in enumerate(chosen)] + rest


def load(folder: Path) -> list[Text]:
    return [Text(**row) for row in json.loads((folder / "texts.json").read_bytes())]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    (arguments.work / "prose").mkdir(exist_ok=True)
    (arguments.work / "prose/texts.json").write_text(json.dumps(list(map(asdict, corpus(arguments.data)))))
