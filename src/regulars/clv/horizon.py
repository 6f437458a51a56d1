"""Forecast horizons, calendar months and discounting."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from regulars.clv.time_series import DAYS_PER_YEAR

LIFETIME_STEPS = 8


@dataclass(frozen=True)
class Horizon:
    """The one row of `int_value_settings`. `churn_days` includes `lead_days`."""

    as_of: date
    horizon_days: int
    window_days: int
    churn_days: int
    lead_days: int
    lifetime_years: float
    discount_rate: float

    @property
    def lifetime_days(self) -> np.ndarray:
        """0, and the end of each integration step. Steps grow quadratically, because early days hold most value."""
        shares = np.linspace(0, 1, LIFETIME_STEPS + 1) ** 2
        return np.unique(np.ceil(self.lifetime_years * DAYS_PER_YEAR * shares).astype(int))

    def compute_present_value(self, amounts: np.ndarray, days: np.ndarray) -> np.ndarray:
        """`amounts` are by interval between `days`. Each within the lifetime is discounted from its midpoint."""
        factors = (1 + self.discount_rate) ** -((days[1:] + days[:-1]) / 2 / DAYS_PER_YEAR)
        return np.asarray(amounts @ (factors * (days[1:] <= self.lifetime_days[-1])))


def get_month_edges(cutoff_day: int, day_count: int) -> np.ndarray:
    """The day numbers of the cutoff, of each month end after it, and of the last of `day_count` days."""
    days = np.arange(cutoff_day, cutoff_day + day_count + 2)
    is_month_end = np.diff(days.astype("datetime64[D]").astype("datetime64[M]")).astype(bool)
    return np.unique([cutoff_day, *days[:-1][is_month_end], cutoff_day + day_count])
