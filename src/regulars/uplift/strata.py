"""A tree that splits contacts wherever the treated share differs by more than sampling error."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import chdtrc, xlogy

from regulars.ml.serialization import storable

# The familywise error rate of each node's tests.
SPLIT_P_VALUE = 0.005
MAX_STRATA = 64
# Neighbouring thresholds are correlated, so a numeric column counts as at most this many tests.
MAX_TESTS_PER_COLUMN = 150
MIN_INTERACTION_ROWS, MIN_INTERACTION_SHARE = 25, 0.1


@storable
@dataclass(frozen=True)
class Split:
    """Selects the rows whose value in `column` is one of `categories`, or without them exceeds `threshold`."""

    column: int
    threshold: float = 0.0
    categories: np.ndarray | None = None

    def select_rows(self, values: np.ndarray) -> np.ndarray:
        column = values[:, self.column]
        return column > self.threshold if self.categories is None else np.isin(column, self.categories)


@storable
@dataclass(frozen=True)
class Strata:
    """`splits[index]` moves rows from stratum `parents[index]` to stratum `index + 1`."""

    parents: list[int]
    splits: list[Split]

    @classmethod
    def fit(cls, values: np.ndarray, is_categorical: list[bool], is_treated: np.ndarray) -> Self:
        parents: list[int] = []
        splits: list[Split] = []
        pending = [(0, np.arange(len(values)))]
        while pending and len(splits) + 1 < MAX_STRATA:
            stratum, rows = pending.pop(0)
            node_values = values[rows]
            if split := _find_split(node_values, is_categorical, is_treated[rows]):
                parents.append(stratum)
                splits.append(split)
                is_selected = split.select_rows(node_values)
                pending += [(stratum, rows[~is_selected]), (len(splits), rows[is_selected])]
        return cls(parents, splits)

    def assign_strata(self, values: np.ndarray) -> np.ndarray:
        strata = np.zeros(len(values), dtype=np.intp)
        for index, (parent, split) in enumerate(zip(self.parents, self.splits, strict=True)):
            strata[(strata == parent) & split.select_rows(values)] = index + 1
        return strata


def _find_split(values: np.ndarray, is_categorical: list[bool], is_treated: np.ndarray) -> Split | None:
    if is_treated.all() or not is_treated.any():
        return None
    candidates = [
        candidate
        for column, has_categories in enumerate(is_categorical)
        for candidate in _test_column(column, values[:, column], has_categories, is_treated)
    ]
    significant = [(gain, split) for p_value, gain, split in candidates if p_value * len(candidates) < SPLIT_P_VALUE]
    if significant:
        return max(significant, key=lambda candidate: candidate[0])[1]
    return _find_interaction(values, is_categorical, is_treated)


def _test_column(
    column: int, values: np.ndarray, is_categorical: bool, is_treated: np.ndarray
) -> list[tuple[float, float, Split]]:
    """The best splits of one column, each with its Bonferroni-corrected p-value and its G statistic."""
    levels, codes = np.unique(values, return_inverse=True)
    if len(levels) < 2:
        return []
    sizes, treated = np.bincount(codes), np.bincount(codes, is_treated)
    order = np.argsort(treated / sizes, kind="stable") if is_categorical else np.arange(len(levels))
    gains = _compute_g_statistics(sizes[order].cumsum()[:-1], treated[order].cumsum()[:-1], is_treated)
    best, gain = int(gains.argmax()), float(gains.max())
    if not is_categorical:
        test_count = min(len(gains), MAX_TESTS_PER_COLUMN)
        return [(chdtrc(1, gain) * test_count, gain, Split(column, float(levels[best])))]
    single_gains = _compute_g_statistics(sizes, treated, is_treated)
    single, single_gain = int(single_gains.argmax()), float(single_gains.max())
    return [
        (chdtrc(len(gains), gain), gain, Split(column, categories=levels[order[best + 1 :]])),
        (chdtrc(1, single_gain) * len(gains), single_gain, Split(column, categories=levels[[single]])),
    ]


def _compute_g_statistics(sizes: np.ndarray, treated: np.ndarray, is_treated: np.ndarray) -> np.ndarray:
    """The likelihood ratio statistic of each subset, given by its row and treated counts, against the other rows."""

    def compute_log_likelihood(size: np.ndarray | int, count: np.ndarray | int) -> np.ndarray:
        return np.asarray(xlogy(count, count / size) + xlogy(size - count, 1 - count / size))

    total_size, total_treated = len(is_treated), int(is_treated.sum())
    inside = compute_log_likelihood(sizes, treated)
    outside = compute_log_likelihood(total_size - sizes, total_treated - treated)
    return np.asarray(2 * (inside + outside - compute_log_likelihood(total_size, total_treated)).clip(0))


def _find_interaction(values: np.ndarray, is_categorical: list[bool], is_treated: np.ndarray) -> Split | None:
    """One split of a pair that predicts treatment jointly, although neither does alone."""
    if np.bincount(is_treated).min() < MIN_INTERACTION_ROWS:
        return None
    splits = []
    for column, has_categories in enumerate(is_categorical):
        levels, sizes = np.unique(values[:, column], return_counts=True)
        shares = (sizes if has_categories else sizes.cumsum()) / len(values)
        distances = np.abs(shares - 0.5)
        for index in np.flatnonzero(distances <= 0.5 - MIN_INTERACTION_SHARE):
            if has_categories:
                splits.append(Split(column, categories=levels[[index]]))
            elif index == distances.argmin():
                splits.append(Split(column, float(levels[index])))
    if len(splits) < 2:
        return None
    indicators = np.column_stack([split.select_rows(values) for split in splits]).astype(np.float64)
    indicators -= indicators.mean(axis=0)
    scores = indicators.T @ (indicators * (is_treated - is_treated.mean())[:, None])
    variances = (indicators**2).T @ indicators**2 * is_treated.var()
    statistics = np.triu(scores**2 / variances, 1)
    pair_count = len(splits) * (len(splits) - 1) / 2
    is_significant = chdtrc(1, statistics.max()) * pair_count < SPLIT_P_VALUE
    return splits[int(statistics.max(axis=1).argmax())] if is_significant else None
