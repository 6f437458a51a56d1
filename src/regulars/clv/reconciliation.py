"""Reconciles the sum of all buyers' forecasts with forecasts of the shop's totals, which need no customer model."""

import numpy as np
from scipy.ndimage import gaussian_filter1d

from regulars.clv.histories import Demand
from regulars.clv.seasons import STEADY_LOG_GROWTH, SeasonalFit
from regulars.clv.time_series import PERIOD_DAYS, TRENDING_GRID, YEAR_DAYS, Decomposition

# The relative error of the purchase model's total that is not explained by common shocks.
MODEL_ERROR = 0.12
# Year-on-year growth in revenue is measured over this many days, and half of it is carried forward.
GROWTH_DAYS = 91
# The weight of last year's revenue in the forecast of a steady shop, and the periods over which it is smoothed.
LAST_YEAR_WEIGHT, SMOOTHING_PERIODS = 0.5, 2


def reconcile_purchases(
    existing: np.ndarray, new: np.ndarray, arrivals: Decomposition, seasonal: SeasonalFit, demand: Demand
) -> tuple[np.ndarray, np.ndarray]:
    """Factors by period on the purchases of existing and of new buyers.

    Their sum differs from a direct forecast of the shop's total. The difference is shared among the three in
    proportion to their error variances, as in minimum trace reconciliation (Wickramasuriya et al., 2019).
    """
    lengths = np.diff(demand.period_edges) * seasonal.open_shares[: -len(new)]
    trending = Decomposition.fit_rates(demand.sum_periods(demand.buyers), lengths, len(new), TRENDING_GRID)
    forecasts = (seasonal.totals, trending)
    weights = np.array([[seasonal.steadiness], [1 - seasonal.steadiness]])
    precisions = weights / [fit.level_variance for fit in forecasts]
    total_variance = 1 / precisions.sum(axis=0)
    log_total = total_variance * (precisions * np.log([fit.future_mean for fit in forecasts])).sum(axis=0)
    future_shares = seasonal.open_shares[-len(new) :]
    total = PERIOD_DAYS * future_shares * np.exp(log_total)  # with the half count that `fit_rates` adds
    shares = np.array([existing, new]) / (existing + new + 1e-9)
    variances = np.array([MODEL_ERROR**2 + seasonal.residuals.level_variance, arrivals.level_variance])
    gains = shares * variances / ((shares**2 * variances).sum(axis=0) + total_variance)
    existing_factor, new_factor = (total / (existing + new + future_shares / 2)) ** gains.clip(0, 1)
    return existing_factor, new_factor


def reconcile_revenue(revenue: np.ndarray, demand: Demand) -> np.ndarray:
    """Factors by future period that move `revenue` towards last year's, unless the shop has since changed."""
    if len(demand.days) <= YEAR_DAYS:
        return np.ones(len(revenue))
    confidence = min(len(demand.days) - YEAR_DAYS, GROWTH_DAYS) / GROWTH_DAYS
    growth = confidence * demand.measure_growth(demand.capped_revenue, GROWTH_DAYS)
    last_year = demand.sum_periods(demand.capped_revenue)[-(YEAR_DAYS // PERIOD_DAYS) :]
    expected = np.resize(last_year, len(revenue)).clip(0) * np.exp(growth / 2)
    expected, revenue = (gaussian_filter1d(amounts + 1e-9, SMOOTHING_PERIODS) for amounts in (expected, revenue))
    weight = LAST_YEAR_WEIGHT * np.exp(-((growth / STEADY_LOG_GROWTH) ** 2))
    return np.asarray((expected / revenue).clip(0.5, 2) ** weight)
