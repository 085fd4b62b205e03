"""Inputs for each feature, of a usual size and of ten times that."""

import json
import shutil
from collections import defaultdict
from itertools import islice
from pathlib import Path


def write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


def first_words(paragraphs: list[str], words: int) -> list[str]:
    """The first paragraphs, until they have this many words."""
    taken = []
    for paragraph in paragraphs:
        taken.append(paragraph)
        if (words := words - len(paragraph.split())) <= 0:
            break
    return taken


def paragraphs(folder: Path) -> list[str]:
    return [line for file in sorted(folder.glob("problem-*.txt")) for line in file.read_text().splitlines()]


def documents(data: Path, out: Path) -> None:
    long = paragraphs(data / "prose/check/long")
    for words in (20_000, 200_000):
        write(out / f"book-{words}.txt", "\n".join(first_words(long, words)))
    # Neither shares a paragraph with the other, or with what the page has read before.
    write(out / "thesis.txt", "\n".join(first_words(long[400:], 20_000)))
    write(out / "paper.txt", "\n".join(first_words(long[1400:], 5000)[:-1]))
    for size in (100_000, 1_000_000):
        write(out / f"wall-{size}.txt", " ".join(long)[:size])
    for count in (30, 300):
        for file in sorted((data / "prose/check/single").glob("problem-*.txt"))[::3][:count]:
            write(out / f"essays-{count}" / file.name.replace("problem", "essay"), file.read_text())


def authors(data: Path, out: Path) -> None:
    lines = (data / "prose/train.jsonl").read_text().splitlines()
    for count in (600, 6000):
        write(out / f"sources-{count}.jsonl", "\n".join(lines[:: len(lines) // count][:count]))
    by_author = defaultdict(list)
    for text in map(json.loads, lines):
        if text["domain"] == "news":
            by_author[text["author"]].extend(text["paragraphs"])
    # Nobody here wrote a novel's worth, so each one's articles are repeated to that length.
    for words in (10_000, 100_000):
        for name, own in islice(by_author.items(), 30):
            write(
                out / f"authors-{words}" / name / "novel.txt", "\n".join(first_words(own[20:] * 100, words))
            )
            write(out / f"authors-{words}/unknown/{name}.txt", "\n".join(own[:20]))


def datasets(data: Path, out: Path) -> None:
    for count in (240, 2400):
        files = (data / "pan21/validation").glob("problem-*.txt")
        for file in sorted(files)[:count]:
            write(out / f"set-{count}" / file.name, file.read_text())
            shutil.copy(file.with_name(f"truth-{file.stem}.json"), out / f"set-{count}")
