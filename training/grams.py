"""Exported n-grams as a sparse matrix."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

VIEWS, VIEW_SLOTS = 8, 1 << 16


def presence(counts: NDArray[np.int32], slots: NDArray[np.int32], views: int = VIEWS) -> sparse.csr_array:
    """Units by slots. Each view of a unit has length 1."""
    groups = np.repeat(np.arange(len(counts), dtype=np.int32) * views, counts) + slots // VIEW_SLOTS
    values = (np.maximum(np.bincount(groups), 1).astype(np.float32) ** -0.5)[groups]
    starts = np.concatenate([[0], np.cumsum(counts)]).astype(np.int32)
    return sparse.csr_array((values, slots, starts), shape=(len(counts), views * VIEW_SLOTS))
