"""Expected spend on a buyer's next purchase day: a credibility-weighted mean of their own spend and everybody's.

The weights are fitted by predicting each repeat buyer's last purchase from their earlier ones. The loss is Gamma
deviance, which depends on ratios alone, so a large account counts no more than a small one.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.optimize import minimize

from regulars.clv.histories import Histories
from regulars.ml.serialization import storable

# The time constant of `decayed_days` and `decayed_spend` in int_buyer_summaries.
DECAY_DAYS = 120
OUTLIER_QUANTILE = 0.99
# Beyond this ratio of actual to predicted spend, the loss grows logarithmically.
MAX_LINEAR_RATIO = 10
MAX_FIRST_RATIO = 100
PRIOR_SCALE = 1.5
CLIPPED_COUNT = 2
MIN_BALANCE_PURCHASES, MAX_SCALE = 200, 1.25


def clip_largest(values: np.ndarray) -> np.ndarray:
    """Lowers the CLIPPED_COUNT largest values to the next one, so that no buyer swings a mean but the tail remains."""
    return np.asarray(values.clip(0, np.sort(values)[max(len(values) - CLIPPED_COUNT - 1, len(values) // 2)]))


@dataclass(frozen=True)
class RepeatSpend:
    """Sums over each buyer's purchase days after the first. Decayed sums give the last purchase a weight of 1."""

    first: np.ndarray
    count: np.ndarray
    total: np.ndarray
    decayed_count: np.ndarray
    decayed_total: np.ndarray

    @classmethod
    def from_histories(cls, histories: Histories, outlier_spend: float) -> Self:
        """A day above `outlier_spend` counts for no more than all of the buyer's other days together."""
        spend, largest = histories.spend, histories.max_day_spend
        excess = (largest - np.maximum(spend - largest, outlier_spend)).clip(0)
        first = np.minimum(histories.first_day_spend, largest - excess)
        total, count = (spend - excess - first).clip(0), histories.repeat_days
        first_weight = np.exp(-histories.age_at_last_purchase / DECAY_DAYS)
        decayed_count = (histories.decayed_days - first_weight).clip(0) * (count > 0)
        decayed_total = (histories.decayed_spend - first_weight * histories.first_day_spend).clip(0) * (count > 0)
        decayed_total = np.where(excess > 0, decayed_count * total / count.clip(1), decayed_total)
        return cls(first, count, total, decayed_count, decayed_total)


@storable
@dataclass(frozen=True)
class SpendModel:
    outlier_spend: float
    first_weight: float
    first_ratio: float
    """Converts a first purchase to a repeat purchase, which differ where there is an introductory offer."""
    prior_weight: float
    prior_spend: float
    recency_share: float
    squared_variation: float
    """Of a purchase day's spend around the buyer's mean."""
    scale: float = 1.0

    @classmethod
    def fit(cls, histories: Histories) -> SpendModel:
        paying = histories.take(histories.spend > 0)
        if not len(paying):
            return cls(0, 1, 1, 1, 0, 0, 1)
        outlier_spend = float(np.quantile(paying.max_day_spend, OUTLIER_QUANTILE, method="lower"))
        repeaters = paying.take((paying.repeat_days > 0) & (paying.last_day_spend > 0))
        sums, last = RepeatSpend.from_histories(repeaters, np.inf), repeaters.last_day_spend
        earlier = RepeatSpend(
            sums.first,
            sums.count - 1,
            (sums.total - last).clip(0),
            (sums.decayed_count - 1).clip(0),
            (sums.decayed_total - last).clip(0),
        )
        firsts = sums.first if len(last) else paying.first_day_spend
        repeats = (sums.total / sums.count if len(last) else firsts) + 1e-9
        prior_spend = float(clip_largest(repeats).mean())
        first_ratio = prior_spend / max(float(clip_largest(firsts).mean()), prior_spend / MAX_FIRST_RATIO)
        start = np.log([0.7, 0.7, 0.5, 1])

        def make_model(weights: np.ndarray) -> SpendModel:
            first_weight, prior_weight, recency_share = map(float, weights[:3])
            return cls(outlier_spend, first_weight, first_ratio, prior_weight, prior_spend, recency_share, 1)

        def compute_loss(logs: np.ndarray) -> float:
            """The last parameter absorbs the trend and season of the last purchases, which the spend index models."""
            ratio = last / make_model(np.exp(logs)).combine(earlier) / np.exp(logs[3])
            bounded = np.minimum(
                ratio, MAX_LINEAR_RATIO * (1 + np.log(ratio.clip(MAX_LINEAR_RATIO) / MAX_LINEAR_RATIO))
            )
            penalty = np.sum((logs - start) ** 2) / (2 * PRIOR_SCALE**2)
            return float((np.sum(bounded - np.log(ratio)) + penalty) / (len(last) + 1))

        bounds = [(-8, 0), (-8, 8), (-8, 0), (-8, 8)]
        weights = np.exp(minimize(compute_loss, start, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-12}).x)
        errors = (last / make_model(weights).combine(earlier)).clip(0, MAX_LINEAR_RATIO) - 1
        variation = (errors @ errors + 1) / (np.sum(1 + 1 / sums.count) + 2)
        return replace(make_model(weights.round(3).clip(1e-3)), squared_variation=round(float(variation), 3))

    def predict(self, histories: Histories) -> np.ndarray:
        return self.scale * self.combine(RepeatSpend.from_histories(histories, self.outlier_spend))

    def balance(self, histories: Histories, purchases: np.ndarray, weight: float) -> SpendModel:
        """Scales the mean spend on the forecast `purchases` towards the past mean, by `weight` from 0 to 1.

        Large spenders tend to stay and to keep buying, which the purchase model does not see, so its purchases are
        otherwise too cheap on average.
        """
        sums = RepeatSpend.from_histories(histories, self.outlier_spend)
        decay = np.exp((histories.last_day - histories.cutoff_day) / DECAY_DAYS)
        if sums.count.sum() < MIN_BALANCE_PURCHASES:
            return self
        long_run, recent = (
            sums.total.sum() / sums.count.sum(),
            decay @ sums.decayed_total / (decay @ sums.decayed_count),
        )
        implied = np.average(self.combine(sums), weights=purchases + 1e-12) + 1e-9
        ratio = (long_run + self.recency_share * (recent - long_run)) / implied
        return replace(self, scale=float(np.clip(ratio, 1 / MAX_SCALE, MAX_SCALE) ** weight))

    def combine(self, sums: RepeatSpend) -> np.ndarray:
        recent_total = sums.count * sums.decayed_total / sums.decayed_count.clip(1e-9)
        # The weighted mean is a blend only where some decayed weight is left.
        total = sums.total + self.recency_share * (recent_total - sums.total) * (sums.decayed_count > 1e-3)
        prior_total = self.first_weight * self.first_ratio * sums.first + self.prior_weight * self.prior_spend
        return np.asarray((total + prior_total) / (sums.count + self.first_weight + self.prior_weight))
