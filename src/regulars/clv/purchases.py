"""The purchase model: each buyer is one of the types in renewal.py, with prior shares that are fitted by EM.

Alive, silent, purchase count and next order date are all expectations under one posterior, so they cannot disagree.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np

from regulars.clv.clock import Clock
from regulars.clv.histories import Histories
from regulars.clv.renewal import HORIZON_DAYS, BuyerTypes, find_silence_index, get_buyer_types
from regulars.ml.serialization import storable

# Buyers first seen early in the data are mostly older customers, so these cohorts have type shares of their own.
COHORT_START_DAYS = np.array([28, 91])
# So have the latest buyers, on whom the forecast of future customers is based.
RECENT_COHORT_DAYS = 182
SHAPE_PRIOR = (0.2, 0.55, 0.15, 0.05, 0.05)
# Pseudo-counts that shrink the overall shares towards SHAPE_PRIOR, and each cohort's towards the overall shares.
PRIOR_BUYERS, COHORT_PRIOR_BUYERS = 20, 100
# EM is stopped early, which keeps the shares smooth where the data does not determine them.
EM_ITERATIONS = 60
BLOCK_ROWS = 16_384
MAX_LOG_CORRECTION = 2
MIN_LOG_RATIO = -80
type Tabulator = Callable[[BuyerTypes, Clock], np.ndarray]


@storable
@dataclass(frozen=True)
class PurchaseModel:
    cohort_starts: np.ndarray
    shares: np.ndarray
    """By cohort and type. The last cohort is the latest buyers'."""
    clock: Clock

    @classmethod
    def fit(cls, histories: Histories, clock: Clock, data_start_day: int) -> Self:
        likelihoods = _normalise(_compute_log_likelihoods(histories, clock, is_silence_known=True)[0])
        cohort_starts = data_start_day + COHORT_START_DAYS
        cohort_starts = np.append(cohort_starts, max(int(cohort_starts[-1]), histories.cutoff_day - RECENT_COHORT_DAYS))
        cohorts, prior = cohort_starts.searchsorted(histories.first_day, "right"), _get_prior_shares()
        parts = [likelihoods[cohorts == cohort] for cohort in range(len(cohort_starts) + 1)]
        shares = np.tile(prior, (len(parts), 1))
        for _ in range(EM_ITERATIONS):
            counts = shares * [1 / (part @ row) @ part for part, row in zip(parts, shares, strict=True)]
            overall = counts.sum(axis=0) + PRIOR_BUYERS * prior
            shares = counts + COHORT_PRIOR_BUYERS * overall / overall.sum()
            shares /= shares.sum(axis=1, keepdims=True)
        return cls(cohort_starts, shares, clock)

    def find_cohorts(self, first_days: np.ndarray) -> np.ndarray:
        return np.asarray(self.cohort_starts.searchsorted(first_days, "right"))

    def compute_expectations(
        self, histories: Histories, tabulate: Tabulator, is_silence_known: bool = True
    ) -> np.ndarray:
        """Each buyer's posterior mean of the quantities that `tabulate` gives by silence, type and quantity."""
        tables = [tabulate(types, clock) for types, clock in _pair_with_clocks(self.clock)]
        result = np.zeros((len(histories), tables[0].shape[2]))
        # Blocks of buyers with similar silences read few rows of each table.
        order = np.argsort(histories.last_day, kind="stable")
        for start in range(0, len(order), BLOCK_ROWS):
            rows = order[start : start + BLOCK_ROWS]
            block = histories.take(rows)
            log_likelihoods, silences = _compute_log_likelihoods(block, self.clock, is_silence_known)
            log_likelihoods += np.log(self.shares)[self.find_cohorts(block.first_day)]
            boundaries = np.cumsum([table.shape[1] for table in tables])[:-1]
            posteriors = np.hsplit(_normalise(log_likelihoods), boundaries)
            totals = result[rows]
            for table, posterior, silence in zip(tables, posteriors, silences, strict=True):
                starts = np.flatnonzero(np.diff(silence, prepend=-1))
                for first, end in zip(starts, [*starts[1:], len(rows)], strict=True):
                    totals[first:end] += posterior[first:end] @ table[silence[first]]
            result[rows] = totals
        return result

    def predict_purchases(self, histories: Histories, days: np.ndarray, is_silence_known: bool = True) -> np.ndarray:
        """Expected purchase days, by buyer and by each of `days` after the cutoff."""
        start = histories.cutoff_day

        def tabulate(types: BuyerTypes, clock: Clock) -> np.ndarray:
            elapsed = clock.count_days(start, start + days)
            return correct_dropout(
                interpolate_horizons(types.purchases, elapsed), types.dropout_rate[:, None], days - elapsed
            )

        return self.compute_expectations(histories, tabulate, is_silence_known)

    def predict_repeats(self, first_days: np.ndarray, end_days: np.ndarray) -> np.ndarray:
        """The prior mean of repeat purchase days, by day of the first purchase and by each of `end_days`."""
        all_types = get_buyer_types()
        curves = self.shares[..., None] * np.vstack([types.purchases[0] for types in all_types])
        dropout_rates = np.concatenate([types.dropout_rate for types in all_types])
        is_periodic = np.concatenate([np.full(len(types.mean_gap), types.is_periodic) for types in all_types])
        ages = (end_days - first_days[:, None]).clip(0)
        effective_ages = self.clock.count_days(first_days[:, None], end_days).clip(0)
        cohorts, repeats = self.find_cohorts(first_days), np.zeros(ages.shape)
        for cohort in np.unique(cohorts):
            rows = cohorts == cohort
            repeats[rows] = np.interp(ages[rows], HORIZON_DAYS, curves[cohort, is_periodic].sum(axis=0))
            for rate in np.unique(dropout_rates):
                curve = curves[cohort, ~is_periodic & (dropout_rates == rate)].sum(axis=0)
                cumulative = np.interp(effective_ages[rows], HORIZON_DAYS, curve)
                repeats[rows] += correct_dropout(cumulative, rate, ages[rows] - effective_ages[rows])
        return repeats


def correct_dropout(purchases: np.ndarray, dropout_rate: np.ndarray | float, lag_days: np.ndarray) -> np.ndarray:
    """Makes buyers leave in calendar time, given cumulative `purchases` for which they leave in effective time.

    `lag_days` are the calendar days less the effective days at each horizon, which is the last axis.
    """
    midpoint_lags = lag_days - np.diff(lag_days, prepend=0) / 2
    survival_ratio = np.exp((-dropout_rate * midpoint_lags).clip(-MAX_LOG_CORRECTION, MAX_LOG_CORRECTION))
    return np.asarray((np.diff(purchases, prepend=0) * survival_ratio).cumsum(axis=-1))


def interpolate_horizons(table: np.ndarray, days: np.ndarray) -> np.ndarray:
    """Replaces the last axis of `table`, which is HORIZON_DAYS, by `days`."""
    position = np.interp(days, HORIZON_DAYS, np.arange(len(HORIZON_DAYS)))
    return np.tensordot(table, (1 - np.abs(np.arange(len(HORIZON_DAYS))[:, None] - position)).clip(0), 1)


def _pair_with_clocks(clock: Clock) -> Iterator[tuple[BuyerTypes, Clock]]:
    return ((types, Clock.make_uniform() if types.is_periodic else clock) for types in get_buyer_types())


def _compute_log_likelihoods(
    histories: Histories, seasonal_clock: Clock, is_silence_known: bool
) -> tuple[np.ndarray, list[np.ndarray]]:
    """By buyer and type, and each shape's silence indexes. Gaps are scaled by the mean speed of the clock over them."""
    parts, silences, repeats = [], [], histories.repeat_days
    for types, clock in _pair_with_clocks(seasonal_clock):
        span = clock.count_days(histories.first_day, histories.last_day)
        log_speed = np.log((span + 1e-9) / (histories.age_at_last_purchase + 1e-9))
        silence_days = clock.count_days(histories.last_day, histories.cutoff_day)
        silences.append(find_silence_index(silence_days * is_silence_known))
        shape_term = (types.shape - 1) * histories.log_gaps + types.shape * repeats * log_speed
        # Buyers leave at the same rate in any season, so survival up to the last purchase is in calendar days.
        statistics = [repeats, -span, -histories.age_at_last_purchase, shape_term]
        coefficients = [types.log_gap_constant, types.shape / types.mean_gap, types.dropout_rate, types.mean_gap**0]
        parts.append(np.transpose(statistics) @ coefficients + types.log_silence[silences[-1]])
    return np.hstack(parts), silences


def _normalise(log_values: np.ndarray) -> np.ndarray:
    """The softmax of each row, in place. The floor avoids subnormal numbers, which are slow."""
    log_values -= log_values.max(axis=1, keepdims=True)
    values: np.ndarray = np.exp(log_values.clip(MIN_LOG_RATIO, out=log_values), out=log_values)
    values /= values.sum(axis=1, keepdims=True)
    return values


@cache
def _get_prior_shares() -> np.ndarray:
    sizes = [len(types.mean_gap) for types in get_buyer_types()]
    return np.repeat(np.divide(SHAPE_PRIOR, sizes), sizes)
