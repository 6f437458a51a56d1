"""Converts calendar days to effective days, which pass faster when the shop is busy."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from regulars.clv.time_series import Series
from regulars.ml.serialization import storable


@storable
@dataclass(frozen=True)
class Clock:
    speed: Series

    @classmethod
    def make_uniform(cls) -> Self:
        return cls(Series(0, np.ones(1)))

    def count_days(self, start: np.ndarray | float, end: np.ndarray | float) -> np.ndarray:
        """The effective days after `start`, up to and including `end`. Negative where `end` is earlier."""
        days = np.arange(int(min(np.min(start), np.min(end))), int(max(np.max(start), np.max(end))) + 2)
        cumulative = self.speed.get_values(days).cumsum()
        return np.asarray(np.interp(end, days, cumulative) - np.interp(start, days, cumulative))
