"""Fits one network for each fold, each in a process of its own."""

import multiprocessing
from collections.abc import Callable
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from windows import FOLDS


def fit_members(fit: Callable[[int], dict[str, Tensor]], file: Path) -> None:
    """The processes are forked, so they share the windows."""
    torch.set_num_threads(1)
    parts = [file.with_suffix(f".{member}") for member in range(FOLDS)]

    def run(member: int) -> None:
        torch.manual_seed(member)
        save_file(fit(member), parts[member])

    processes = [multiprocessing.get_context("fork").Process(target=run, args=(m,)) for m in range(FOLDS)]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    save_file({name: tensor for part in parts for name, tensor in load_file(part).items()}, file)
    for part in parts:
        part.unlink()
