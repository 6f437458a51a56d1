"""Drift between two samples of scores."""

import numpy as np

BIN_COUNT = 10


def compute_stability_index(before: np.ndarray, after: np.ndarray) -> float:
    """The population stability index, less its expected value under sampling noise alone."""
    if not len(before) or not len(after):
        return 0.0
    edges = np.unique(np.quantile(before, np.arange(1, BIN_COUNT) / BIN_COUNT))
    counts = [np.bincount(np.searchsorted(edges, scores), minlength=len(edges) + 1) + 0.5 for scores in (before, after)]
    old_shares, new_shares = (count / count.sum() for count in counts)
    noise = len(edges) * (1 / len(before) + 1 / len(after))
    return float((new_shares - old_shares) @ np.log(new_shares / old_shares) - noise)
