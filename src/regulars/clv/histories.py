"""What SQL has summarised about each buyer and about each day, as arrays."""

from dataclasses import dataclass, fields
from datetime import date
from typing import Self

import numpy as np
import pyarrow as pa

from regulars.clv.time_series import PERIOD_DAYS, YEAR_DAYS

MAX_PERIODS = 105


def to_day_number(day: date) -> int:
    return (day - date(1970, 1, 1)).days


@dataclass(frozen=True)
class Histories:
    """Columns of `int_buyer_summaries`, for buyers at one cutoff."""

    cutoff_day: int
    repeat_days: np.ndarray
    age: np.ndarray
    age_at_last_purchase: np.ndarray
    log_gaps: np.ndarray
    spend: np.ndarray
    first_day_spend: np.ndarray
    last_day_spend: np.ndarray
    max_day_spend: np.ndarray
    decayed_days: np.ndarray
    decayed_spend: np.ndarray
    margin_rate: np.ndarray

    @classmethod
    def from_table(cls, table: pa.Table) -> Self:
        columns = (np.asarray(table[field.name], dtype=np.float64) for field in fields(cls)[1:])
        return cls(to_day_number(table["cutoff_date"][0].as_py()), *columns)

    def __len__(self) -> int:
        return len(self.age)

    def take(self, rows: np.ndarray | slice) -> Histories:
        return Histories(self.cutoff_day, *(getattr(self, field.name)[rows] for field in fields(self)[1:]))

    @property
    def first_day(self) -> np.ndarray:
        return self.cutoff_day - self.age

    @property
    def last_day(self) -> np.ndarray:
        return np.asarray(self.first_day + self.age_at_last_purchase)


@dataclass(frozen=True)
class Demand:
    """Columns of `int_daily_demand`, with an element for each day from the first purchase to a cutoff."""

    days: np.ndarray
    new_buyers: np.ndarray
    repeat_buyers: np.ndarray
    capped_repeat_spend: np.ndarray
    revenue: np.ndarray
    capped_revenue: np.ndarray

    @classmethod
    def from_table(cls, table: pa.Table, cutoff_day: int) -> Self:
        days = np.asarray(table["active_on"].cast(pa.int32()))
        first_day = min(days.min(initial=cutoff_day), cutoff_day)
        day_count = cutoff_day - first_day + 1
        columns = (
            np.bincount(days - first_day, table[field.name].to_numpy(), day_count)[:day_count]
            for field in fields(cls)[1:]
        )
        return cls(np.arange(first_day, cutoff_day + 1), *columns)

    @property
    def period_edges(self) -> np.ndarray:
        """The day before each period, and the cutoff. Periods end at the cutoff, so the first may be incomplete."""
        edges = np.arange(self.days[-1], self.days[0] - 1 - PERIOD_DAYS, -PERIOD_DAYS)
        return edges[MAX_PERIODS::-1].clip(self.days[0] - 1)

    @property
    def first_period_day(self) -> int:
        """Where the first period would start if it were complete."""
        return int(self.period_edges[1]) - PERIOD_DAYS + 1

    @property
    def buyers(self) -> np.ndarray:
        return np.asarray(self.new_buyers + self.repeat_buyers)

    def measure_growth(self, daily_values: np.ndarray, day_count: int) -> float:
        """The log ratio to a year before, over those of the last `day_count` days that have a counterpart then."""
        overlap_days = min(len(self.days) - YEAR_DAYS, day_count)
        current, earlier = (values[-overlap_days:].sum() for values in (daily_values, daily_values[:-YEAR_DAYS]))
        return float(np.log((max(current, 0) + 1) / (max(earlier, 0) + 1)))

    def sum_periods(self, daily_values: np.ndarray) -> np.ndarray:
        return np.asarray(np.diff(np.append(0, daily_values.cumsum())[self.period_edges - self.days[0] + 1]))
