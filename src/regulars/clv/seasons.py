"""Fits the purchase model together with its seasonal clock.

Repeat purchases are compared with those that the acquired customers would make without seasons, so that growth is not
mistaken for a season. That comparison is weak where the data starts in mid-life. A shop that is as busy as a year
before is therefore also read directly: whatever its total purchases did in between was seasonal.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from regulars.clv.clock import Clock
from regulars.clv.closures import compute_open_shares
from regulars.clv.histories import Demand, Histories
from regulars.clv.purchases import PurchaseModel
from regulars.clv.time_series import (
    MIN_SEASONAL_PERIODS,
    PERIOD_DAYS,
    STABLE_GRID,
    YEAR_DAYS,
    Decomposition,
    Series,
)

# The logarithm of year-on-year growth at which `steadiness` has fallen to 1/e.
STEADY_LOG_GROWTH = 0.3
SEASON_ITERATIONS = 2


@dataclass(frozen=True)
class SeasonalFit:
    purchases: PurchaseModel
    open_shares: np.ndarray
    steadiness: float
    """From 0 for a shop that is new or has changed much within a year, to 1 for one that has not changed."""
    totals: Decomposition
    """Purchase days of all buyers per open day, assuming a steady shop."""
    residuals: Decomposition
    """The ratio of repeat purchases to those expected without seasons."""

    @classmethod
    def fit(cls, histories: Histories, demand: Demand, future_count: int) -> Self:
        edges, repeats = demand.period_edges, demand.sum_periods(demand.repeat_buyers)
        open_shares, steadiness = compute_open_shares(demand, future_count), _measure_steadiness(demand)
        lengths, pseudo_count = np.diff(edges) * open_shares[:-future_count], open_shares[:-future_count] / 2
        totals = Decomposition.fit_rates(demand.sum_periods(demand.buyers), lengths, future_count, STABLE_GRID)

        def make_clock(log_speed: np.ndarray) -> Clock:
            speed = np.exp(log_speed) * open_shares
            next_year = speed[len(lengths) :][: YEAR_DAYS // PERIOD_DAYS]
            return Clock(Series(demand.first_period_day, speed / next_year.mean()))

        clock = make_clock(steadiness * totals.season)
        for _ in range(SEASON_ITERATIONS if len(lengths) >= MIN_SEASONAL_PERIODS else 1):
            purchases = PurchaseModel.fit(histories, clock, demand.days[0])
            expected = np.diff(demand.new_buyers @ purchases.predict_repeats(demand.days, edges))
            expected *= lengths / clock.count_days(edges[:-1], edges[1:])
            residuals = Decomposition.fit(
                np.log((repeats + pseudo_count) / (expected + pseudo_count)),
                1 / ((repeats + expected) / 2 + pseudo_count),
                future_count,
                STABLE_GRID,
            )
            clock = make_clock(steadiness * totals.season + (1 - steadiness) * residuals.season)
        return cls(replace(purchases, clock=clock), open_shares, steadiness, totals, residuals)


def _measure_steadiness(demand: Demand) -> float:
    if len(demand.days) <= YEAR_DAYS:
        return 0
    return float(np.exp(-((demand.measure_growth(demand.buyers, YEAR_DAYS) / STEADY_LOG_GROWTH) ** 2)))
