"""PAN 2021's measures as a plain scikit-learn script: the peer of `seamline score`."""

import json
import sys
from pathlib import Path

from sklearn.metrics import f1_score


def score(truth: Path, run: Path) -> dict[str, float]:
    names = [file.name.removeprefix("truth-") for file in truth.glob("truth-problem-*.json")]
    right = [json.loads((truth / f"truth-{name}").read_text()) for name in names]
    given = [json.loads((run / f"solution-{name}").read_text()) for name in names]

    def pooled(key: str, labels: list[int]) -> float:
        sides = ([label for sheet in side for label in sheet[key]] for side in (right, given))
        return float(f1_score(*sides, labels=labels, average="macro", zero_division=0))

    verdicts = ([sheet["multi-author"] for sheet in side] for side in (right, given))
    return {
        "task1_score": float(f1_score(*verdicts, average="macro")),
        "task2_score": pooled("changes", [0, 1]),
        "task3_score": pooled("paragraph-authors", [1, 2, 3, 4]),
    }


if __name__ == "__main__":
    print(json.dumps(score(Path(sys.argv[1]), Path(sys.argv[2]))))
