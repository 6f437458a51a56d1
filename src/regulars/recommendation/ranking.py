"""Vectorised top-k selection per group or matrix row."""

import numpy as np
from scipy import sparse
from sparse_dot_topn import sp_matmul_topn

from regulars.runtime.threads import THREAD_COUNT

# Larger than any score, so that subtracting it excludes a product.
EXCLUSION_PENALTY = 1e9


def rank_within_groups(group: np.ndarray, score: np.ndarray) -> np.ndarray:
    """0-based ranks by descending score. The earlier entry wins a tie."""
    # Complex numbers sort lexicographically, which is fast if `group` is already sorted.
    order = np.argsort(group - 1j * score, kind="stable")
    indexes = np.arange(len(group))
    is_first = np.diff(group[order], prepend=-1) != 0
    ranks = np.empty(len(group), dtype=np.int64)
    ranks[order] = indexes - np.maximum.accumulate(np.where(is_first, indexes, 0))
    return ranks


def select_top_k(group: np.ndarray, score: np.ndarray, count: int) -> np.ndarray:
    """The indexes where `rank_within_groups` is below `count`, found without ranking most other entries."""
    sizes = np.bincount(group)
    if sizes.max(initial=0) <= count:
        return np.arange(len(group))
    # Sort is much faster than argsort. These keys preserve the order, but may merge near ties.
    keys = group - (score - score.min()) / (2 * np.ptp(score) or 1)
    thresholds = np.sort(keys)[(sizes.cumsum() - sizes + np.minimum(sizes, count) - 1).clip(0)]
    candidates = np.flatnonzero(keys <= thresholds[group])
    return np.asarray(candidates[rank_within_groups(group[candidates], score[candidates]) < count])


class TopKMultiplier:
    """Multiplies profiles by a fixed matrix, and keeps the top k entries of each row of the result."""

    def __init__(self, matrix: sparse.spmatrix) -> None:
        penalties = -EXCLUSION_PENALTY * sparse.identity(matrix.shape[1])
        self._augmented_matrix = sparse.vstack([matrix, penalties], format="csr").sorted_indices()

    def multiply_top_k(self, profiles: sparse.csr_matrix, count: int, excluded: sparse.csr_matrix) -> sparse.csr_matrix:
        """The `count` largest positive entries of each row, except the entries of `excluded`."""
        augmented_profiles = sparse.hstack([profiles, excluded], format="csr").sorted_indices()
        return _multiply_top_k(augmented_profiles, self._augmented_matrix, count)


def keep_top_k_per_row(matrix: sparse.spmatrix, count: int) -> sparse.csr_matrix:
    return _multiply_top_k(sparse.identity(matrix.shape[0], format="csr"), matrix.tocsr().sorted_indices(), count)


def get_row_indexes(matrix: sparse.csr_matrix) -> np.ndarray:
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def _multiply_top_k(left: sparse.csr_matrix, right: sparse.csr_matrix, count: int) -> sparse.csr_matrix:
    """Entry order determines ties and rounding, so both matrices must have sorted indices."""
    if not left.nnz or not right.nnz:
        return sparse.csr_matrix((left.shape[0], right.shape[1]))
    # This call holds the GIL and blocks the other threads, so it uses all cores itself.
    return sp_matmul_topn(left, right, count, threshold=0.0, n_threads=THREAD_COUNT)
