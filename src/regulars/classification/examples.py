"""Labelled examples as arrays."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa

from regulars.ml.encoding import EncodedFeatures, Encoder
from regulars.ml.splits import assign_folds, hash_ids

TARGET_TRAIN_ROWS_PER_CLASS = 100


@dataclass(frozen=True)
class Examples:
    inputs: EncodedFeatures
    outcome: np.ndarray
    weight: np.ndarray
    cutoff_day: np.ndarray
    history_days: np.ndarray
    customer_hash: np.ndarray
    """A hash of `customer_id`, so that a split by customer keeps each customer's rows together."""

    @classmethod
    def from_table(cls, table: pa.Table, encoder: Encoder) -> Self:
        return cls(
            inputs=encoder.encode(table),
            outcome=table["outcome"].to_numpy().astype(bool),
            weight=table["weight"].to_numpy().astype(np.float64),
            cutoff_day=table["cutoff_date"].cast(pa.int32()).to_numpy(),
            history_days=table["history_days"].to_numpy(),
            customer_hash=hash_ids(table["customer_id"]),
        )

    def __len__(self) -> int:
        return len(self.outcome)

    def take(self, rows: np.ndarray) -> Examples:
        return Examples(
            self.inputs.take(rows),
            self.outcome[rows],
            self.weight[rows],
            self.cutoff_day[rows],
            self.history_days[rows],
            self.customer_hash[rows],
        )

    def drop_short_histories(self) -> Examples:
        """Drops rows with under half the longest history, where tenure is truncated, if enough rows remain."""
        has_long_history = 2 * self.history_days >= self.history_days.max()
        return (
            self.take(has_long_history)
            if self.count_minority_rows(has_long_history) >= TARGET_TRAIN_ROWS_PER_CLASS
            else self
        )

    def assign_customer_folds(self, fold_count: int) -> np.ndarray:
        return assign_folds(self.customer_hash, fold_count)

    def count_minority_rows(self, rows: np.ndarray | slice = slice(None)) -> int:
        """The number of `rows` in the minority class."""
        return int(np.bincount(self.outcome[rows], minlength=2).min())
