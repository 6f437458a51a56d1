"""Everything that is fitted at one cutoff: purchases, spend and acquisition, reconciled with the shop's totals."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from regulars.clv.clock import Clock
from regulars.clv.histories import Demand, Histories
from regulars.clv.purchases import COHORT_START_DAYS, RECENT_COHORT_DAYS, PurchaseModel
from regulars.clv.reconciliation import reconcile_purchases, reconcile_revenue
from regulars.clv.seasons import SeasonalFit
from regulars.clv.spend import DECAY_DAYS, SpendModel, clip_largest
from regulars.clv.time_series import (
    MIN_SEASONAL_PERIODS,
    PERIOD_DAYS,
    STABLE_GRID,
    TRENDING_GRID,
    YEAR_DAYS,
    Decomposition,
    Series,
)
from regulars.ml.serialization import storable

# A year, and a margin for the days on which a stored model is reused.
MIN_FUTURE_PERIODS = 31
MIN_ACQUISITION_PERIODS = 13
MIN_RECENT_BUYERS = 50
BALANCE_PERIODS = 6


@storable
@dataclass(frozen=True)
class Acquisition:
    """Future customers: how many arrive per day, and their spend on the first purchase day and on later ones."""

    daily_buyers: Series
    first_spend: float
    repeat_spend: float
    margin_rate: float
    log_covariance: np.ndarray


@storable
@dataclass(frozen=True)
class ShopModel:
    cutoff_day: int
    history_days: int
    purchases: PurchaseModel
    spend: SpendModel
    spend_index: Series
    """Spend per purchase day, relative to the past spend that SpendModel reads."""
    acquisition: Acquisition
    log_covariance: np.ndarray
    """Of the shocks to revenue that all buyers share, by future period."""
    has_seasons: bool

    @classmethod
    def fit(cls, histories: Histories, demand: Demand, horizon_days: int) -> Self:
        """`histories` is a sample of the buyers that `demand` counts."""
        future_count = MIN_FUTURE_PERIODS + max(horizon_days - YEAR_DAYS, 0) // PERIOD_DAYS
        cutoff_day, size = histories.cutoff_day, len(demand.period_edges) - 1
        seasonal, spend = SeasonalFit.fit(histories, demand, future_count), SpendModel.fit(histories)
        purchases, speed = seasonal.purchases, seasonal.purchases.clock.speed
        arrivals = _fit_arrivals(demand, speed.values[:size], future_count)
        daily_buyers = (arrivals.future_mean - 0.5 / PERIOD_DAYS).clip(0) * speed.values[size:]

        edges = cutoff_day + PERIOD_DAYS * np.arange(future_count + 1)
        by_buyer = purchases.predict_purchases(histories, edges - cutoff_day)
        sampling_factor = demand.new_buyers.sum() / len(histories)
        existing = np.diff(by_buyer.sum(axis=0)) * sampling_factor
        repeats = daily_buyers.repeat(PERIOD_DAYS) @ purchases.predict_repeats(
            np.arange(edges[0], edges[-1]) + 1, edges
        )
        new = PERIOD_DAYS * daily_buyers + np.diff(repeats)
        existing_factor, new_factor = reconcile_purchases(existing, new, arrivals, seasonal, demand)
        clock = Clock(replace(speed, values=speed.values * np.append(np.ones(size), existing_factor)))

        is_recent = histories.age <= max(RECENT_COHORT_DAYS, np.sort(histories.age)[:MIN_RECENT_BUYERS].max())
        recent = histories.take(is_recent)
        acquisition = Acquisition(
            Series(cutoff_day + 1, daily_buyers * new_factor),
            float(clip_largest(recent.first_day_spend).mean()),
            float(np.average(clip_largest(spend.predict(recent)), weights=by_buyer[is_recent, -1] + 1e-9)),
            float(recent.margin_rate.clip(0).mean()),
            arrivals.covariance,
        )
        # The mix of periodic buyers' purchases is known from their rhythms, and needs no balancing.
        alive, irregular = purchases.compute_expectations(
            histories, lambda types, _: types.alive[..., None] * [1, not types.is_periodic]
        ).T
        soon = by_buyer[:, BALANCE_PERIODS]
        spend = spend.balance(histories, soon, np.average(irregular / alive.clip(1e-300), weights=soon + 1e-12))
        spend_index, spend_covariance = _fit_spend_index(demand, spend, future_count)
        model = cls(
            cutoff_day,
            len(demand.days),
            replace(purchases, clock=clock),
            spend,
            Series(cutoff_day + 1, spend_index),
            acquisition,
            seasonal.residuals.covariance + spend_covariance,
            size >= MIN_SEASONAL_PERIODS,
        )
        existing_revenue = np.diff(spend.predict(histories) @ by_buyer) * sampling_factor * existing_factor
        revenue = existing_revenue * spend_index + model.predict_new_revenue(edges)
        factor = reconcile_revenue(revenue, demand) ** seasonal.steadiness
        return replace(model, spend_index=Series(cutoff_day + 1, spend_index * factor))

    def average_spend_index(self, edges: np.ndarray) -> np.ndarray:
        """The mean over each interval between consecutive day numbers in `edges`."""
        return np.asarray(Clock(self.spend_index).count_days(edges[:-1], edges[1:]) / np.diff(edges))

    def predict_new_revenue(self, edges: np.ndarray) -> np.ndarray:
        """Revenue in each interval between `edges`, from buyers who first buy after `edges[0]`."""
        days = np.arange(edges[0], edges[-1]) + 1
        buyers = self.acquisition.daily_buyers.get_values(days)
        cumulative = buyers @ (
            self.acquisition.first_spend * (days[:, None] <= edges)
            + self.acquisition.repeat_spend * self.purchases.predict_repeats(days, edges)
        )
        return np.asarray(np.diff(cumulative).clip(0) * self.average_spend_index(edges))


def _fit_arrivals(demand: Demand, speed: np.ndarray, future_count: int) -> Decomposition:
    """New buyers per effective day. The data's first weeks are skipped, because older customers look new in them."""
    edges = demand.period_edges
    early_count = np.count_nonzero(edges[:-1] < demand.days[0] + COHORT_START_DAYS[-1])
    first = min(int(early_count), max(len(speed) - MIN_ACQUISITION_PERIODS, len(speed) // 2))
    counts, lengths = demand.sum_periods(demand.new_buyers), np.diff(edges) * speed
    return Decomposition.fit_rates(counts[first:], lengths[first:], future_count, TRENDING_GRID)


def _fit_spend_index(demand: Demand, spend: SpendModel, future_count: int) -> tuple[np.ndarray, np.ndarray]:
    """The index by future period, and the covariance of its logarithm."""
    amounts = demand.sum_periods(demand.capped_repeat_spend).clip(0) + 1e-9
    counts = demand.sum_periods(demand.repeat_buyers) + 1
    means = (amounts + amounts.sum() / counts.sum()) / counts
    basket = Decomposition.fit(np.log(means), 1 / counts, future_count, STABLE_GRID)
    recency = np.exp((demand.period_edges[1:] - demand.days[-1]) / DECAY_DAYS)
    long_run, recent = np.average(means, weights=counts), np.average(means, weights=counts * recency)
    past_mean = long_run + spend.recency_share * (recent - long_run)
    return np.exp(basket.trend + basket.season)[-future_count:] / past_mean, basket.covariance
