"""Days on which the shop was closed, which say nothing about its customers or about the demand on other days."""

import numpy as np

from regulars.clv.histories import Demand
from regulars.clv.time_series import PERIOD_DAYS, YEAR_DAYS

MIN_CLOSURE_DAYS, MAX_CLOSURE_DAYS = 5, 62
# Days without a purchase are a closure where the NEIGHBOUR_DAYS on each side would predict this many purchases.
MIN_MISSING_PURCHASES, NEIGHBOUR_DAYS = 12, 28
# Keeps the logarithm of a closed period finite.
MIN_OPEN_SHARE = 0.01


def compute_open_shares(demand: Demand, future_count: int) -> np.ndarray:
    """By past and future period. A future day is closed as often as the same day was in earlier years."""
    buyers, is_open = demand.buyers, np.ones(len(demand.days))
    for start, end in np.flatnonzero(np.diff(buyers == 0, prepend=False, append=False)).reshape(-1, 2):
        if MIN_CLOSURE_DAYS <= end - start <= MAX_CLOSURE_DAYS:
            sides = buyers[max(start - NEIGHBOUR_DAYS, 0) : start], buyers[end : end + NEIGHBOUR_DAYS]
            rate = min(side.mean() for side in sides if len(side))
            is_open[start:end] = rate * (end - start) < MIN_MISSING_PURCHASES
    typical_year = np.ones(YEAR_DAYS)
    if len(is_open) >= YEAR_DAYS:
        day_of_year = np.arange(-len(is_open), 0) % YEAR_DAYS
        typical_year = np.bincount(day_of_year, is_open) / np.bincount(day_of_year)
    future = np.resize(typical_year, (future_count, PERIOD_DAYS)).mean(axis=1)
    return np.append(demand.sum_periods(is_open) / np.diff(demand.period_edges), future).clip(MIN_OPEN_SHARE)
