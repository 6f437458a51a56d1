"""The interface between a kind of model and the lifecycle that decides when to fit it."""

import hashlib
import json
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

DRIFT_SAMPLE_ROWS = 2000
# The fields that SQL reads from a report's `backtest` to grade a numeric target. A learner may add its own.
NUMERIC_BACKTEST_FIELDS = dict.fromkeys(["actual", "prediction", "baseline_prediction"], pa.float64())


def make_records_type(fields: dict[str, pa.DataType]) -> pa.DataType:
    return pa.list_(pa.struct(fields))


def to_records(columns: dict[str, Any] | pa.Table) -> pa.Array:
    """Columns as the value of a report field of `make_records_type`."""
    return pa.table(columns).to_struct_array().combine_chunks()


@dataclass(frozen=True)
class Task:
    """A row of `int_tasks`. `history_key` selects the rows of `int_daily_totals` that the task learns from."""

    task: str
    kind: str
    definition_key: str
    history_key: str


@dataclass(frozen=True)
class Fit[Predictor]:
    """`report` holds the fields of the module's report schema. `thin_reason` says why no model could be graded."""

    predictor: Predictor
    report: dict[str, Any] = field(default_factory=dict)
    algorithm: str | None = None
    validation: str | None = None
    rule: str | None = None
    thin_reason: str | None = None
    last_cutoff_date: date | None = None
    training_rows: int | None = None
    """Needed only where a row of the examples stands for several."""


@dataclass(frozen=True)
class Comparison:
    """Losses on outcomes that neither the champion nor the challenger was fitted on."""

    row_count: int
    challenger_log_loss: float
    champion_log_loss: float


class Learner[Predictor](ABC):
    """Fits one task. Only `read_examples` and `fit` are required."""

    predictor_type: type[Predictor]

    def __init__(self, task: Task, settings: object = None) -> None:
        """`settings` is whatever else retires the champion when it changes, such as feature names; JSON values only."""
        self.task = task
        self.history_keys = [task.history_key]
        self.signature = hashlib.md5((task.definition_key + json.dumps(settings, sort_keys=True)).encode()).hexdigest()

    @abstractmethod
    def read_examples(self) -> pa.Table:
        """The training rows: bounded in number, and in an order that does not depend on the engine."""

    @abstractmethod
    def fit(self) -> Fit[Predictor]:
        """Fits on `self.examples`, and backtests."""

    def sample_scores(self, predictor: Predictor) -> np.ndarray:
        """Scores of up to DRIFT_SAMPLE_ROWS subjects as of today, from which drift is measured."""
        return np.empty(0)

    def has_new_outcomes(self, champion: Fit[Predictor]) -> bool:
        """False postpones a challenger that `compare` could not evaluate yet."""
        return True

    def compare(self, champion: Fit[Predictor], challenger: Fit[Predictor]) -> Comparison | None:
        """None where no outcome can be held out from both models."""
        return None

    def hash_examples(self) -> str:
        return hash_table(self.examples)

    @cached_property
    def examples(self) -> pa.Table:
        return self.read_examples()


def hash_table(table: pa.Table) -> str:
    """Changes with any value. List columns are skipped, because their elements have no fixed order."""
    frame = table.select([column.name for column in table.schema if not pa.types.is_nested(column.type)]).to_pandas()
    return hashlib.sha256(pd.util.hash_pandas_object(frame, index=False).to_numpy().tobytes()).hexdigest()
