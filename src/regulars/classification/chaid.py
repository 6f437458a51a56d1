"""CHAID (Kass, 1980) for a binary outcome.

At each node, each feature's most similar categories are merged until all pairs differ significantly. An ordinal feature
merges only adjacent categories. The feature with the lowest p-value splits the node, after a Bonferroni correction for
the number of possible merges and the number of features.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import comb, log

import numpy as np
from scipy.special import stirling2
from scipy.stats import chi2

from regulars.classification.screening import ContingencyTable
from regulars.ml.encoding import NULL_BIN, CategoricalColumn, Column

SIGNIFICANCE_LEVEL = 0.05
MERGE_THRESHOLD = chi2.isf(SIGNIFICANCE_LEVEL, 1)
MAX_DEPTH = 3
MIN_LEAF_ROWS, MIN_LEAF_SHARE = 30, 0.01


@dataclass(frozen=True)
class Split:
    column: int
    groups: list[list[int]]
    chi_square: float
    log_p_value: float


@dataclass(frozen=True)
class Node:
    """`path` holds a column index and its bins for each edge from the root."""

    path: tuple[tuple[int, list[int]], ...]
    rows: np.ndarray
    split: Split | None


def grow_tree(columns: list[Column], values: np.ndarray, outcome: np.ndarray) -> Iterator[Node]:
    """Yields the nodes in pre-order."""
    min_rows = max(MIN_LEAF_ROWS, MIN_LEAF_SHARE * len(outcome))

    def grow_subtree(path: tuple[tuple[int, list[int]], ...], rows: np.ndarray) -> Iterator[Node]:
        splits = [
            find_best_split(
                index, column, ContingencyTable.from_values(column, values[rows, index], outcome[rows]), min_rows
            )
            for index, column in enumerate(columns if len(path) < MAX_DEPTH else [])
        ]
        split = min(filter(None, splits), key=lambda split: round(split.log_p_value, 6), default=None)
        if split is None or split.log_p_value > log(SIGNIFICANCE_LEVEL / len(columns)):
            yield Node(path, rows, None)
            return
        yield Node(path, rows, split)
        bins = columns[split.column].assign_bins(values[rows, split.column])
        for group in split.groups:
            yield from grow_subtree((*path, (split.column, group)), rows[np.isin(bins, group)])

    return grow_subtree((), np.arange(len(outcome)))


def find_best_split(index: int, column: Column, contingency: ContingencyTable, min_rows: float) -> Split | None:
    groups = [[code] for code in np.flatnonzero(contingency.sizes).tolist()]
    category_count, is_ordered = len(groups), not isinstance(column, CategoricalColumn)
    has_nulls = is_ordered and contingency.sizes[NULL_BIN] > 0
    while len(groups) > 1:
        positives, size = (
            np.array([counts[group].sum() for group in groups]) for counts in (contingency.positives, contingency.sizes)
        )
        first, second = np.triu_indices(len(groups), 1)
        # The null bin is unordered, so it may merge with any range.
        is_mergeable = (second == first + 1) | (not is_ordered) | ((first == 0) & (groups[0] == [NULL_BIN]))
        if size.min() < min_rows:
            is_mergeable &= (first == size.argmin()) | (second == size.argmin())
        first, second = first[is_mergeable], second[is_mergeable]
        rate = (positives[first] + positives[second]) / (size[first] + size[second])
        variance = (rate * (1 - rate)).clip(1e-12) * (1 / size[first] + 1 / size[second])
        difference = (positives[first] / size[first] - positives[second] / size[second]) ** 2 / variance
        if size.min() >= min_rows and difference.min() > MERGE_THRESHOLD:
            statistic, degrees_of_freedom = ContingencyTable(positives, size - positives).compute_chi_square()
            merge_count = _count_merges(category_count, len(groups), is_ordered, has_nulls)
            return Split(
                index, groups, statistic, min(_compute_log_p_value(statistic, degrees_of_freedom) + log(merge_count), 0)
            )
        groups[second[difference.argmin()]] += groups[first[difference.argmin()]]
        del groups[first[difference.argmin()]]
    return None


def _count_merges(categories: int, groups: int, is_ordered: bool, has_nulls: bool) -> int:
    if not is_ordered:
        return int(stirling2(categories, groups, exact=True))
    if has_nulls:
        return comb(categories - 2, groups - 2) + groups * comb(categories - 2, groups - 1)
    return comb(categories - 1, groups - 1)


def _compute_log_p_value(statistic: float, degrees_of_freedom: int) -> float:
    """For a large `statistic` the p-value underflows, and is approximated by twice the density."""
    return float(
        chi2.logsf(statistic, degrees_of_freedom)
        if statistic < 1000
        else chi2.logpdf(statistic, degrees_of_freedom) + log(2)
    )
