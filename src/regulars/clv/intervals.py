"""80% prediction intervals for revenue, from a zero-inflated Gamma distribution."""

from dataclasses import dataclass

import numpy as np
from scipy.special import gammaincinv

TAIL_PROBABILITY = 0.1
DISPERSIONS = np.array([0.5, 0.7, 1.0, 1.4, 2.0, 2.8])


@dataclass(frozen=True)
class RevenueDistribution:
    """Each customer's revenue distribution, before its dispersion is calibrated on the backtest."""

    mean: np.ndarray
    purchase_probability: np.ndarray
    squared_variation: np.ndarray
    """The squared coefficient of variation of revenue, given at least one purchase."""

    def compute_interval(self, dispersion: float) -> tuple[np.ndarray, np.ndarray]:
        """Widened to include the mean, which exceeds the 90th percentile if a purchase is improbable."""
        shape = 1 / (dispersion * self.squared_variation).clip(1e-3, 20)
        bounds = []
        for level in (TAIL_PROBABILITY, 1 - TAIL_PROBABILITY):
            conditional_level = 1 - (1 - level) / self.purchase_probability
            bound, is_positive = np.zeros(len(shape)), conditional_level > 0
            bound[is_positive] = gammaincinv(shape[is_positive], conditional_level[is_positive]) / shape[is_positive]
            bounds.append(bound * self.mean / self.purchase_probability)
        return np.minimum(bounds[0], self.mean), np.maximum(bounds[1], self.mean)

    def fit_dispersion(self, actual: np.ndarray) -> float:
        """Minimises the interval score, scaled by each customer's mean so that outliers do not dominate."""
        scale = self.mean + self.mean.mean() + 1e-9
        scores = [
            (compute_interval_score(*self.compute_interval(dispersion), actual) / scale).mean()
            for dispersion in DISPERSIONS
        ]
        return float(DISPERSIONS[np.argmin(scores)])


def compute_interval_score(low: np.ndarray, high: np.ndarray, actual: np.ndarray) -> np.ndarray:
    score: np.ndarray = high - low + ((low - actual).clip(0) + (actual - high).clip(0)) / TAIL_PROBABILITY
    return score
