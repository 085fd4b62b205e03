"""Times the command line against its peers, and checks its scores against the official ones."""

import argparse
import json
import os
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
    environment = os.environ | {"RAYON_NUM_THREADS": str(threads)}
    return subprocess.run(command, check=True, capture_output=True, text=True, env=environment).stdout


def least_seconds(work: Callable[[], object], rounds: int = 5) -> float:
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def check_official_scores(data: Path) -> None:
    cases = [c for c in json.loads((data / "runs/expected.json").read_text()) if c["edition"] == "2021"]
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


def main(data: Path, inputs: Path) -> None:
    check_official_scores(data)
    validation, run = data / "pan21/validation", inputs / "run"
    print("| Command line | Seamline | Peer | Ratio |\n|---|---|---|---|")
    seconds = least_seconds(partial(output, SEAMLINE, "detect", "-i", validation, "-o", run), 1)
    print(f"| Detect on PAN 2021's validation set, {os.cpu_count()} cores | {seconds:.1f} s | | |")
    ours = least_seconds(partial(output, SEAMLINE, "score", "-t", validation, "-p", run))
    theirs = least_seconds(partial(output, sys.executable, "bench/sklearn_score.py", validation, run))
    print(f"| Score that run, against scikit-learn | {ours:.3f} s | {theirs:.3f} s | {theirs / ours:.1f}x |")
    for name, words in (("paste", "5,000"), ("tenfold", "50,000")):
        seconds = least_seconds(partial(output, SEAMLINE, "detect", inputs / f"{name}.txt"), 3)
        print(f"| Detect on {words} words | {seconds:.2f} s | | |")
    for name in ("short", "long"):
        chunks = json.loads((inputs / f"{name}.json").read_text())
        tokens = sum(map(len, chunks))
        ours = tokens / float(output(LAB, "--data", data, "speed", inputs / f"{name}.txt", threads=1))
        theirs = tokens / peer_encoder_seconds(inputs / "same.onnx", chunks)
        label = f"Encoder on one thread, {name} paragraphs, against onnxruntime"
        print(f"| {label} | {ours:,.0f} tokens/s | {theirs:,.0f} | {ours / theirs:.2f}x |")
    print()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("inputs", type=Path)
    main(**vars(parser.parse_args()))
