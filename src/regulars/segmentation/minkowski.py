"""Exact neighbours under a Minkowski distance with any p.

For p < 1 the triangle inequality fails, so a spatial tree cannot prune. The distance still bounds the difference in
each coordinate, so points sorted on one coordinate need only be compared within a band.
"""

import numpy as np
from scipy.stats import skew

from regulars.runtime.threads import map_in_threads

EXPONENTS = [0.5, 0.75, 1.0, 2.0]
HUBNESS_ROWS, HUBNESS_NEIGHBOURS = 1_000, 10
BLOCK_ROWS, BLOCK_COLUMNS = 64, 2048  # a block stays in the processor's cache
FLOAT32_TOLERANCE_FACTOR = 1.01


def compute_distances(first: np.ndarray, second: np.ndarray, p: float) -> np.ndarray:
    """The distance between corresponding rows of `first` and `second`."""
    return np.asarray((np.abs(first - second) ** p).sum(axis=-1) ** (1 / p))


def compute_powered_distances(rows: np.ndarray, columns: np.ndarray, p: float) -> np.ndarray:
    """All distances to the power p, in single precision. Both arguments have a row per coordinate."""
    total = np.zeros((rows.shape[1], columns.shape[1]), dtype=np.float32)
    term = np.empty_like(total)
    for row, column in zip(rows, columns, strict=True):
        np.abs(np.subtract(row[:, None], column, out=term), out=term)
        term **= p
        total += term
    return total


def transpose_points(points: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(points.T, dtype=np.float32)


def find_pairs_within(
    first: np.ndarray, second: np.ndarray | None, radius: float, p: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The row indexes and distance of each pair. If `second` is None, pairs distinct rows of `first`, once each."""
    other = first if second is None else second
    first_order, other_order = (np.argsort(points[:, 0], kind="stable") for points in (first, other))
    rows, columns = transpose_points(first[first_order]), transpose_points(other[other_order])
    search_radius = radius * FLOAT32_TOLERANCE_FACTOR + 1e-5

    def search_block(start: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        block = rows[:, start : start + BLOCK_ROWS]
        low, high = np.searchsorted(columns[0], [block[0, 0] - search_radius, block[0, -1] + search_radius]).tolist()
        pairs = [np.empty((2, 0), dtype=np.intp)]
        for left in range(start if second is None else low, high, BLOCK_COLUMNS):
            right = min(left + BLOCK_COLUMNS, high)
            is_near = compute_powered_distances(block, columns[:, left:right], p) <= search_radius**p
            pairs.append(np.divmod(np.flatnonzero(is_near), is_near.shape[1]) + np.array([[start], [left]]))
        row, column = np.concatenate(pairs, axis=1)
        if second is None:
            row, column = row[row < column], column[row < column]
        row, column = first_order[row], other_order[column]
        exact = compute_distances(first[row], other[column], p)
        return row[exact <= radius], column[exact <= radius], exact[exact <= radius]

    blocks = map_in_threads(search_block, range(0, len(first), BLOCK_ROWS))
    row, column, distance = map(np.concatenate, zip(*blocks, strict=True))
    return row, column, distance


def select_exponent(points: np.ndarray) -> float:
    """The exponent with the lowest hubness: the skewness of how often each point is a nearest neighbour."""
    sample = transpose_points(points[:HUBNESS_ROWS])

    def compute_hubness(p: float) -> float:
        order = np.argsort(compute_powered_distances(sample, sample, p), axis=1, kind="stable")
        counts = np.bincount(order[:, 1 : HUBNESS_NEIGHBOURS + 1].ravel(), minlength=sample.shape[1])
        return round(abs(float(skew(counts))), 3) if np.ptp(counts) else 0.0

    return EXPONENTS[int(np.argmin(map_in_threads(compute_hubness, EXPONENTS)))]
