"""Revenue of the whole business by calendar month, from existing and from future customers."""

import numpy as np
from scipy.special import ndtri

from regulars.clv.histories import Demand
from regulars.clv.intervals import TAIL_PROBABILITY
from regulars.clv.shop_model import ShopModel
from regulars.clv.time_series import PERIOD_DAYS, YEAR_DAYS

SOURCES = ("existing", "new", "total")
# The standard deviations of log revenue: of the models' own error, and for a time of year that the data does not cover.
LEVEL_ERROR, UNKNOWN_SEASON_ERROR = 0.06, 0.5
SOURCE_CORRELATION = 0.5
MAX_LOG_DEVIATION = 1.2
RULE_DAYS = 91


def forecast_months(
    model: ShopModel, edges: np.ndarray, existing: np.ndarray, new: np.ndarray, weighted_spend: np.ndarray
) -> dict[str, np.ndarray]:
    """Columns by source and month, for the months between the day numbers in `edges`.

    `existing` is the sum of the buyers' forecasts, and `weighted_spend` that of each forecast times the buyer's spend
    per purchase, which gives the variance of a sum of independent buyers.
    """
    days = np.arange(edges[0], edges[-1]) + 1
    in_month = (edges[:-1, None] < days) & (days <= edges[1:, None])
    up_to_month = days <= edges[1:, None]
    periods = np.eye(len(model.log_covariance))[
        ((days - model.cutoff_day - 1) // PERIOD_DAYS).clip(0, len(model.log_covariance) - 1)
    ]
    own, cumulative = (
        is_included @ periods / is_included.sum(axis=1, keepdims=True) for is_included in (in_month, up_to_month)
    )
    is_unseen = (model.cutoff_day - days) % YEAR_DAYS >= model.history_days
    common = np.vecdot(own @ model.log_covariance, own) + LEVEL_ERROR**2
    common += UNKNOWN_SEASON_ERROR**2 * (in_month @ is_unseen.astype(float)) / np.diff(edges)

    # New customers' revenue in a month depends on that month's arrivals and on all earlier ones.
    arrivals, acquisition = (own + cumulative) / 2, model.acquisition
    purchase_variation = 1 + model.spend.squared_variation
    existing_variance = existing**2 * common + purchase_variation * weighted_spend
    new_variance = new**2 * (common + np.vecdot(arrivals @ acquisition.log_covariance, arrivals))
    new_variance += purchase_variation * new * acquisition.first_spend
    covariance = SOURCE_CORRELATION * np.sqrt(existing_variance * new_variance)
    means = np.array([existing, new, existing + new])
    variances = np.array([existing_variance, new_variance, existing_variance + new_variance + 2 * covariance])
    deviations = np.sqrt(np.log1p(variances / (means**2 + 1e-12))).clip(0, MAX_LOG_DEVIATION)
    low, high = (
        means * np.exp(ndtri(level) * deviations - deviations**2 / 2)
        for level in (TAIL_PROBABILITY, 1 - TAIL_PROBABILITY)
    )
    return {
        "source": np.repeat(SOURCES, len(new)),
        "period_start": np.tile(edges[:-1] + 1, len(SOURCES)).astype("datetime64[D]"),
        "period_end": np.tile(edges[1:], len(SOURCES)).astype("datetime64[D]"),
        "expected_revenue": means.ravel().round(6),
        "revenue_low": low.ravel().round(6),
        "revenue_high": high.ravel().round(6),
    }


def predict_by_rule(demand: Demand, edges: np.ndarray) -> np.ndarray:
    """The total of the same days a year before, or without a year of history, the last RULE_DAYS' daily mean."""
    has_year = len(demand.days) >= YEAR_DAYS
    pattern = demand.revenue[-YEAR_DAYS:] if has_year else demand.revenue[-RULE_DAYS:].mean(keepdims=True)
    cumulative = np.append(0, np.resize(pattern, edges[-1] - edges[0]).cumsum())
    return np.asarray(np.diff(cumulative[edges - edges[0]]).clip(0))
