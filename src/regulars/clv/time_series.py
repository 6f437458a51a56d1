"""A Gaussian process for the logarithm of a shop's fortnightly figures: level, damped trend, season and noise.

The components' standard deviations are unknown, so the posterior is averaged over a grid of them, weighted by marginal
likelihood. A season that has not been observed keeps its prior variance, which widens the forecast's interval.
"""

import itertools
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.special import softmax

from regulars.ml.serialization import storable

DAYS_PER_YEAR = 365.25
PERIOD_DAYS = 14
# A year of whole weeks and periods.
YEAR_DAYS = 364
PERIODS_PER_YEAR = DAYS_PER_YEAR / PERIOD_DAYS
# With less than a year of periods, a season cannot be distinguished from a trend.
MIN_SEASONAL_PERIODS = 27
# The correlation lengths of the trend's slope, of a broad season, and of a short one such as a holiday closure.
TREND_PERIODS, SEASON_PERIODS, HOLIDAY_PERIODS = 13, 2.5, 0.3
LEVEL_PRIOR_VARIANCE = 4
# Limits how far the mean of a log-normal forecast may exceed its median.
MAX_LOG_VARIANCE = 0.5


def _make_grid(level_steps: list[float], slopes: list[float]) -> np.ndarray:
    """Variances by grid point and component, in the order of `_make_kernels`."""
    points = itertools.product(level_steps, slopes, [0.03, 0.12, 0.35, 0.8], [0.02, 0.07, 0.22], [0.3, 0.9])
    return np.array(
        [
            [step**2, slope**2, season**2, noise**2 * holiday_share, noise**2 * (1 - holiday_share)]
            for step, slope, season, noise, holiday_share in points
        ]
    )


STABLE_GRID = _make_grid([0.005, 0.03], [0.002])
TRENDING_GRID = _make_grid([0.015, 0.1], [0.005, 0.02])


@storable
@dataclass(frozen=True)
class Series:
    """Values of consecutive periods. Days outside them take the value of the same day in the nearest year."""

    first_day: int
    """Days since 1970-01-01, like every day number in this package."""
    values: np.ndarray

    def get_values(self, days: np.ndarray) -> np.ndarray:
        index = (days - self.first_day + 0.5) / PERIOD_DAYS - 0.5
        years = np.ceil((index + 1 - len(self.values)).clip(0) / PERIODS_PER_YEAR)
        years -= np.ceil((-1 - index).clip(0) / PERIODS_PER_YEAR)
        nearest = (index - years * PERIODS_PER_YEAR).round().astype(int)
        return np.asarray(self.values[nearest.clip(0, len(self.values) - 1)])


@dataclass(frozen=True)
class Decomposition:
    """The posterior. `trend` and `season` cover past and future periods, and the covariances only future ones."""

    trend: np.ndarray
    season: np.ndarray
    covariance: np.ndarray
    level_variance: np.ndarray
    """The part of each future period's variance that is due to the level and trend."""

    @classmethod
    def fit(cls, logs: np.ndarray, sampling_variance: np.ndarray, future_count: int, grid: np.ndarray) -> Self:
        """`logs` are by period, oldest first."""
        size, centre = len(logs), logs[-3:].mean()
        is_seasonal = size >= MIN_SEASONAL_PERIODS
        kernels = _make_kernels(size + future_count, size)
        priors = np.tensordot(grid, kernels[:, :, :size], 1) + LEVEL_PRIOR_VARIANCE
        observed, cross = priors[:, :size] + np.diag(sampling_variance), priors[:, size:]
        precisions = np.linalg.inv(observed)
        coefficients = precisions @ (logs - centre)
        weights = softmax(-(coefficients @ (logs - centre) + np.linalg.slogdet(observed)[1]) / 2)
        components = np.vecmat(grid.T * weights @ coefficients, kernels[:, :size])
        trend = centre + LEVEL_PRIOR_VARIANCE * weights @ coefficients.sum(axis=1) + components[:2].sum(axis=0)
        season = components[2:4].sum(axis=0)
        if not is_seasonal:
            trend, season = trend + season[max(size - 6, 0) : size].mean(), np.zeros(len(season))

        means = np.matvec(cross, coefficients)
        spread = means - weights @ means
        prior = np.tensordot(weights @ grid, kernels[:, size:, size:], 1) + LEVEL_PRIOR_VARIANCE
        explained = np.tensordot(weights[:, None, None] * cross @ precisions, cross, ([0, 2], [0, 2]))
        level_variance = (weights @ grid[:, :2]) @ kernels[:2, size:, size:].diagonal(axis1=1, axis2=2)
        return cls(trend, season, prior - explained + weights * spread.T @ spread, level_variance)

    @classmethod
    def fit_rates(cls, counts: np.ndarray, lengths: np.ndarray, future_count: int, grid: np.ndarray) -> Self:
        """Of Poisson counts per day. Up to half a count is added, so that an empty period has a logarithm."""
        counts = counts + 0.5 * np.minimum(lengths / PERIOD_DAYS, 1)
        fit = cls.fit(np.log(counts / lengths), 1 / counts, future_count, grid)
        if len(counts) < MIN_SEASONAL_PERIODS:
            return fit
        # The mean of logarithms understates a total, so the fitted total is scaled to the observed one.
        fitted = lengths * np.exp(fit.trend + fit.season)[: len(counts)]
        ratio = counts.sum() / fitted.sum()
        return replace(fit, trend=fit.trend + np.log(ratio))

    @property
    def future_mean(self) -> np.ndarray:
        variance = self.level_variance.clip(0, MAX_LOG_VARIANCE)
        return np.asarray(np.exp((self.trend + self.season)[-len(variance) :] + variance / 2))


def _make_kernels(period_count: int, origin: int) -> np.ndarray:
    periods = np.arange(period_count)
    distance = np.abs(periods[:, None] - periods)
    # Row i sums the steps between period `origin - 1` and period i.
    integration = np.tri(period_count) - (periods < origin)
    phase = PERIODS_PER_YEAR / np.pi * np.abs(np.sin(np.pi * distance / PERIODS_PER_YEAR))
    return np.array(
        [
            integration @ integration.T,
            integration @ np.exp(-distance / TREND_PERIODS) @ integration.T,
            np.exp(-phase / SEASON_PERIODS),
            np.exp(-phase / HOLIDAY_PERIODS),
            np.eye(period_count),
        ]
    )
