"""Univariate tests of a feature against the outcome, for feature selection and leak detection."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.stats import chi2

from regulars.classification.examples import Examples
from regulars.ml.encoding import NULL_BIN, CategoricalColumn, Column

SMOOTHING_ROWS = 10
LEAK_AUC = 0.95
SUSPECT_NAME_LEAK_AUC = 0.8


@dataclass(frozen=True)
class ContingencyTable:
    """The count of each outcome in each bin of one feature."""

    positives: np.ndarray
    negatives: np.ndarray

    @classmethod
    def from_values(
        cls, column: Column, values: np.ndarray, outcome: np.ndarray, weight: np.ndarray | float = 1.0
    ) -> Self:
        bins = column.assign_bins(values)
        return cls(
            np.bincount(bins, weight * outcome, minlength=column.bin_count),
            np.bincount(bins, weight * ~outcome, minlength=column.bin_count),
        )

    @property
    def sizes(self) -> np.ndarray:
        sizes: np.ndarray = self.positives + self.negatives
        return sizes

    @property
    def base_rate(self) -> float:
        return float((self.positives.sum() + 0.5) / (self.sizes.sum() + 1))

    def compute_rates(self) -> np.ndarray:
        rates: np.ndarray = (self.positives + SMOOTHING_ROWS * self.base_rate) / (self.sizes + SMOOTHING_ROWS)
        return rates

    def compute_chi_square(self) -> tuple[float, int]:
        """The statistic and its degrees of freedom."""
        is_populated = self.sizes > 0
        expected = self.sizes[is_populated] * self.base_rate
        statistic = ((self.positives[is_populated] - expected) ** 2 / (expected * (1 - self.base_rate))).sum()
        return float(statistic), max(int(is_populated.sum()) - 1, 1)

    def compute_p_value(self) -> float:
        return float(chi2.sf(*self.compute_chi_square()))

    def compute_auc(self) -> float:
        order = np.argsort(self.positives / np.maximum(self.sizes, 1))
        positives, negatives = self.positives[order], self.negatives[order]
        return float(positives @ (negatives.cumsum() - negatives / 2) / (positives.sum() * negatives.sum()))


def tabulate_features(columns: list[Column], examples: Examples) -> list[ContingencyTable]:
    values = examples.inputs.values
    return [
        ContingencyTable.from_values(column, values[:, index], examples.outcome) for index, column in enumerate(columns)
    ]


def detect_leak(column: Column, contingency: ContingencyTable, has_suspect_name: bool) -> str | None:
    """The evidence that a feature was recorded after the outcome, or None if there is none.

    A leak nearly determines the outcome, either overall or within one large bin.
    """
    if contingency.compute_p_value() > 1e-6:
        return None
    if contingency.compute_auc() >= (SUSPECT_NAME_LEAK_AUC if has_suspect_name else LEAK_AUC):
        return f"alone it ranks the outcome with an AUC of {contingency.compute_auc():.2f}"

    observed = np.stack([contingency.positives, contingency.negatives])
    expected = np.stack([contingency.sizes * contingency.base_rate, contingency.sizes * (1 - contingency.base_rate)])
    # The extreme bins of a predictive numeric feature are nearly pure too, so they need a stricter threshold.
    is_discrete = isinstance(column, CategoricalColumn) or (contingency.sizes > 0).sum() <= 3
    is_distinct_value = is_discrete | (np.arange(column.bin_count) == NULL_BIN)
    if has_suspect_name:
        is_pure = (expected >= 8) & (observed <= 0.05 * expected)
    else:
        is_pure = np.where(is_distinct_value, expected >= 40, observed + 2 <= 0.01 * expected)
        is_pure &= observed <= 0.01 * expected
    if is_pure.any():
        return (
            f"for {int(contingency.sizes[is_pure.any(axis=0)].sum())} customers its value all but settles the outcome"
        )
    return None
