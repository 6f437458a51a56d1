"""Alternatives to the purchase model's rate for a buyer who is alive: their own recent rate and long-run rate.

The purchase model assumes that a buyer's rate never changes. How much it does differs between shops, so the backtest
fits the methods' weights. Each method is a factor on the model's forecast, scaled to leave the total unchanged.
"""

import numpy as np

from regulars.clv.histories import Histories
from regulars.clv.shop_model import ShopModel
from regulars.clv.spend import DECAY_DAYS, RepeatSpend

METHODS = ("purchase model", "recent rate", "long-run rate")
DEFAULT_WEIGHTS = np.array([0.5, 0.35, 0.15])
# The share of the weight that stays with DEFAULT_WEIGHTS, because a few windows do not determine the weights.
DEFAULT_SHARE = 0.4
WEIGHT_ITERATIONS = 200
OUTLIER_QUANTILE = 0.99


def compute_rate_factors(
    model: ShopModel, histories: Histories, daily_rate: np.ndarray, periodic_share: np.ndarray
) -> np.ndarray:
    """By measure (purchases, revenue), method and buyer. `daily_rate` is the model's rate for a buyer who is alive."""
    sums, clock = RepeatSpend.from_histories(histories, model.spend.outlier_spend), model.purchases.clock
    spend, ages = model.spend.predict(histories).clip(1e-9), np.arange(histories.age.max() + 1)
    decayed_days = np.append(
        0, np.cumsum(clock.speed.get_values(histories.cutoff_day - ages) * np.exp(-ages / DECAY_DAYS))
    )
    exposure = [decayed_days[histories.age.astype(int)], clock.count_days(histories.first_day, histories.cutoff_day)]
    decay = np.exp((histories.last_day - histories.cutoff_day) / DECAY_DAYS)
    observed = np.array(
        [[decay * sums.decayed_count, sums.count], [decay * sums.decayed_total / spend, sums.total / spend]]
    )
    # One expected purchase is added to both sides, which shrinks a short history's factor towards 1.
    factors = 1 + (1 - periodic_share) * ((observed + 1) / (daily_rate * exposure + 1) - 1)
    return np.asarray(np.insert(factors, 0, 1, axis=1))


def scale_down_outliers(actual: np.ndarray, forecasts: np.ndarray) -> np.ndarray:
    """A factor per buyer that limits their largest amount to OUTLIER_QUANTILE, so that no account swings a measure."""
    sizes = np.maximum(np.abs(actual), forecasts.max(axis=0)) + 1e-9
    return np.asarray(np.minimum(np.quantile(sizes, OUTLIER_QUANTILE, method="lower") / sizes, 1))


def fit_weights(forecasts: np.ndarray, actual: np.ndarray) -> np.ndarray:
    """Weights that sum to 1 and minimise Poisson deviance. `forecasts` are by method and buyer."""
    scale = forecasts.mean() + 1e-12
    forecasts, actual, weights = forecasts / scale + 0.01, actual.clip(0) / scale + 0.01, DEFAULT_WEIGHTS
    for _ in range(WEIGHT_ITERATIONS):
        gain, cost = forecasts @ (actual / (weights @ forecasts)), forecasts.sum(axis=1)
        weights = weights * (gain + weights @ cost) / (cost + weights @ gain)
        weights /= weights.sum()
    return np.asarray((1 - DEFAULT_SHARE) * weights + DEFAULT_SHARE * DEFAULT_WEIGHTS).round(6)
