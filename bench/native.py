"""Times the command line against its peers, and checks its scores against the official ones."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import onnxruntime

SEAMLINE, LAB = "target/release/seamline", "target/release/lab"


def output(*command: str | Path, threads: int = 0) -> str:
    environment = os.environ | {"RAYON_NUM_THREADS": str(threads), "OMP_NUM_THREADS": str(threads or "")}
    return subprocess.run(command, check=True, capture_output=True, text=True, env=environment).stdout


def least_seconds(work: Callable[[], object], rounds: int = 5) -> float:
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def check_official_scores(data: Path) -> None:
    cases = json.loads((data / "runs/expected.json").read_text())
    for case in cases:
        found = output(SEAMLINE, "score", "-t", data / case["truth"], "-p", data / case["run"], "--json")
        measures = json.loads(found)["measures"]
        if any(abs(measures[key] - value) > 1e-9 for key, value in case["measures"].items()):
            raise SystemExit(f"{case['run']}: {measures} is not {case['measures']}")
    print(f"Scores equal the official ones to 1e-9 in all {len(cases)} cases.\n")


def peer_encoder_seconds(model: Path, chunks: list[list[int]]) -> float:
    """On one thread, with whichever batch size suits it best."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model, options)
    chunks = sorted(chunks, key=len)

    def seconds(size: int) -> float:
        feeds = []
        for batch in (chunks[start : start + size] for start in range(0, len(chunks), size)):
            ids = np.array([chunk + [0] * (len(batch[-1]) - len(chunk)) for chunk in batch])
            feeds.append({"input_ids": ids, "attention_mask": np.sign(ids), "token_type_ids": 0 * ids})
        return least_seconds(lambda: [session.run(None, feed) for feed in feeds])

    return min(map(seconds, (1, 4, 16)))


def seconds_and_memory(*arguments: str | Path) -> tuple[float, float]:
    """Of one run of the command. The memory is its peak, in MB."""
    start = time.perf_counter()
    command = ["time", "--format=%M", SEAMLINE, *arguments]
    log = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    return time.perf_counter() - start, int(log.split()[-1]) / 1000


def growth(inputs: Path) -> None:
    """Each feature on a usual input, and on ten times that. `#` stands for the size."""
    print("| Command line | Size | Time | Memory | Ten times the size | Time | Memory |\n|" + "---|" * 7)
    for label, size, unit, line in (
        ("A book, light", 20_000, "words", "detect --profile prose-light @/book-#.txt"),
        (
            "One paragraph, by sentence, light",
            100_000,
            "characters",
            "detect --profile prose-light @/wall-#.txt",
        ),
        ("A folder of essays, light", 30, "essays", "detect --profile prose-light @/essays-#"),
        ("A dataset", 240, "documents", "detect -i @/set-# -o @/out/run-#"),
        ("Singh et al. on it", 240, "documents", "detect -i @/set-# -o @/out/singh-# --method singh"),
        ("Ten runs, compared and exported", 240, "documents", "score -t @/set-# -p @/runs-# --export @/out"),
        ("Thirty candidates", 10_000, "words each", "attribute -i @/authors-#"),
        ("Building a dataset", 600, "texts", "build -i @/sources-#.jsonl -o @/out/#.zip --documents #"),
    ):
        small, large = (
            seconds_and_memory(
                *(word.replace("#", str(n)).replace("@", str(inputs)) for word in line.split())
            )
            for n in (size, 10 * size)
        )
        cells = f"{small[0]:.2f} s | {small[1]:.0f} MB | {10 * size:,} | {large[0]:.2f} s | {large[1]:.0f} MB"
        print(f"| {label} | {size:,} {unit} | {cells} |")
    print()


def row(label: str, ours: float, theirs: float) -> None:
    print(f"| {label} | {ours:.3f} s | {theirs:.3g} s | {theirs / ours:,.1f}x |")


def language_model(data: Path, inputs: Path) -> None:
    for size in 100, 450:
        file, tokens = (
            inputs / f"{size}-tokens.txt",
            sum(map(len, json.loads((inputs / f"{size}-tokens.json").read_text()))),
        )
        ours = tokens / float(output(LAB, "--data", data, "speed", "--language-model", file, threads=1))
        options = ["-p", str(size), "-n", "0", "-t", "1", "-fa", "0,1", "-o", "json"]
        runs = json.loads(output("llama-bench", "-m", inputs / "smollm2.gguf", *options))
        theirs = max(speed for run in runs for speed in run["samples_ts"])
        label = f"Language model on one thread, {size} tokens, against llama.cpp"
        print(f"| {label} | {ours:,.0f} tokens/s | {theirs:,.0f} | {ours / theirs:.2f}x |")


def main(data: Path, inputs: Path) -> None:
    check_official_scores(data)
    shutil.rmtree(inputs / "out", ignore_errors=True)
    for size, seed in ((size, seed) for size in (240, 2400) for seed in range(10)):
        into = inputs / f"runs-{size}/{seed}"
        output(
            SEAMLINE, "detect", "-i", inputs / f"set-{size}", "-o", into, "--method=random", f"--seed={seed}"
        )
    growth(inputs)
    validation, runs, collection = inputs / "set-2400", inputs / "runs-2400", data / "attribution18"
    print("| Command line | Seamline | Peer | Ratio |\n|---|---|---|---|")
    row(
        "Score one run of 2,400 documents, with intervals, against scikit-learn without",
        least_seconds(partial(output, SEAMLINE, "score", "-t", validation, "-p", runs / "0")),
        least_seconds(partial(output, sys.executable, "bench/sklearn_score.py", validation, runs / "0")),
    )
    row(
        "Ten such runs, with intervals and all pairwise tests, against scikit-learn",
        least_seconds(partial(output, SEAMLINE, "score", "-t", validation, "-p", runs)),
        float(output(sys.executable, "bench/sklearn_compare.py", validation, *runs.iterdir())),
    )
    row(
        "Attribute PAN 2018's collection on one thread, against the baseline alone in scikit-learn",
        least_seconds(
            partial(output, SEAMLINE, "attribute", "-i", collection, "-o", inputs / "out", threads=1), 3
        ),
        least_seconds(
            partial(output, sys.executable, "bench/sklearn_attribute.py", collection, threads=1), 2
        ),
    )
    for name in ("short", "long"):
        chunks = json.loads((inputs / f"{name}.json").read_text())
        tokens = sum(map(len, chunks))
        ours = tokens / float(output(LAB, "--data", data, "speed", inputs / f"{name}.txt", threads=1))
        theirs = tokens / peer_encoder_seconds(inputs / "same.onnx", chunks)
        label = f"Encoder on one thread, {name} paragraphs, against onnxruntime"
        print(f"| {label} | {ours:,.0f} tokens/s | {theirs:,.0f} | {ours / theirs:.2f}x |")
    language_model(data, inputs)
    print()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("inputs", type=Path)
    main(**vars(parser.parse_args()))
