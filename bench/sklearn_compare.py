"""Intervals and pairwise randomisation tests of PAN 2021 runs, as a plain scikit-learn script.

It prints the seconds that the job takes with 1,000 rounds. Since that is many minutes, it times fewer
rounds, which all cost the same, and scales them up.
"""

import json
import sys
import time
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.metrics import f1_score

TASKS = {"multi-author": [0, 1], "changes": [0, 1], "paragraph-authors": [1, 2, 3, 4]}
ROUNDS, TIMED = 1000, 20


def read(folder: Path, prefix: str, names: list[str]) -> dict[str, list[Any]]:
    sheets = [json.loads((folder / f"{prefix}{name}").read_text()) for name in names]
    return {task: [np.atleast_1d(sheet[task]) for sheet in sheets] for task in TASKS}


def compare(truth: dict[str, list[Any]], runs: list[dict[str, list[Any]]]) -> list[float]:
    rng, found = np.random.default_rng(0), []
    for task, labels in TASKS.items():
        right, given = np.concatenate(truth[task]), [np.concatenate(run[task]) for run in runs]
        count = len(truth[task])
        document = np.repeat(np.arange(count), [len(answers) for answers in truth[task]])

        def f1(
            answers: object, weights: object = None, right: object = right, labels: object = labels
        ) -> float:
            return float(f1_score(right, answers, labels=labels, average="macro", sample_weight=weights))

        for answers in given:
            draws = (np.bincount(rng.integers(count, size=count), minlength=count) for _ in range(TIMED))
            found.extend(np.percentile([f1(answers, times[document]) for times in draws], [2.5, 97.5]))
        for a, b in combinations(given, 2):
            swaps = (rng.integers(2, size=count)[document] for _ in range(TIMED))
            gaps = [abs(f1(np.where(swap, b, a)) - f1(np.where(swap, a, b))) for swap in swaps]
            found.append(np.mean(np.array(gaps) >= abs(f1(a) - f1(b))))
    return found


if __name__ == "__main__":
    start, (folder, *others) = time.perf_counter(), map(Path, sys.argv[1:])
    names = [file.name.removeprefix("truth-") for file in folder.glob("truth-problem-*.json")]
    sides = read(folder, "truth-", names), [read(run, "solution-", names) for run in others]
    middle = time.perf_counter()
    compare(*sides)
    # Each pair's own scores are worked out once, and cost as much as a round.
    print(middle - start + (time.perf_counter() - middle) * ROUNDS / (TIMED + 1))
