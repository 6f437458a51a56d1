"""Turns buyers' outlooks into amounts: purchases, revenue with its interval, and lifetime value."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from regulars.clv.histories import Histories
from regulars.clv.horizon import Horizon, get_month_edges
from regulars.clv.intervals import RevenueDistribution
from regulars.clv.methods import DEFAULT_WEIGHTS, METHODS, compute_rate_factors, scale_down_outliers
from regulars.clv.outlook import Outlook
from regulars.clv.shop_model import ShopModel
from regulars.clv.time_series import DAYS_PER_YEAR
from regulars.ml.serialization import storable

# A lower bound on the squared coefficient of variation of a customer's purchase rate, to allow for drift.
MIN_RATE_VARIANCE = 0.05
# A buyer who has been silent for a year and for this many of their mean gaps is lost, and no longer at risk.
LOST_GAPS = 3


@dataclass(frozen=True)
class Forecast:
    """`purchases` and `revenue` are cumulative, by buyer and `days`."""

    days: np.ndarray
    probability_alive: np.ndarray
    purchases: np.ndarray
    revenue: np.ndarray
    spend: np.ndarray
    lifetime_value: np.ndarray
    distribution: RevenueDistribution
    """Of revenue over the horizon."""

    def get_purchases(self, days: np.ndarray | int) -> np.ndarray:
        return self.purchases[:, self.days.searchsorted(days)]

    def get_revenue(self, days: np.ndarray | int) -> np.ndarray:
        return self.revenue[:, self.days.searchsorted(days)]


@storable
@dataclass(frozen=True)
class Forecaster:
    model: ShopModel
    method_scales: np.ndarray
    """By measure and method, the factor that gives the method the purchase model's total."""
    weights: np.ndarray

    @classmethod
    def fit(cls, model: ShopModel, histories: Histories, horizon: Horizon) -> Self:
        unscaled = cls(model, np.ones((2, len(METHODS))), DEFAULT_WEIGHTS)
        outlook = unscaled.predict_outlook(histories, horizon)
        purchases = outlook.mix_branches().purchases[:, outlook.days.searchsorted(horizon.window_days)]
        factors = compute_rate_factors(model, histories, outlook.daily_rate, outlook.periodic_share)
        amounts = factors * np.array([purchases, purchases * model.spend.predict(histories)])[:, None]
        totals = np.array([by_method @ scale_down_outliers(by_method[0], by_method) for by_method in amounts]) + 1e-9
        return replace(unscaled, method_scales=totals[:, :1] / totals)

    def predict_outlook(self, histories: Histories, horizon: Horizon) -> Outlook:
        months = get_month_edges(histories.cutoff_day, horizon.horizon_days) - histories.cutoff_day
        days = np.array([*months, *horizon.lifetime_days, horizon.window_days])
        return Outlook.predict(self.model.purchases, histories, horizon, days)

    def forecast(
        self, histories: Histories, outlook: Outlook, horizon: Horizon, churn_probability: np.ndarray | None = None
    ) -> Forecast:
        days, model, mixed = outlook.days, self.model, outlook.mix_branches(churn_probability)
        steps, spend = np.diff(mixed.purchases), model.spend.predict(histories)
        purchase_factors, revenue_factors = self._compute_step_factors(histories, outlook)
        amounts = steps * revenue_factors
        revenue = _accumulate(amounts)
        # A low factor must not take the count below the probability of any purchase.
        any_purchase = np.minimum(mixed.purchases, mixed.purchase_probability[:, None])
        in_window = outlook.mix_window_probability(churn_probability)[:, None] * (days >= horizon.churn_days)
        purchases = _accumulate(steps * purchase_factors)
        purchases = np.maximum(purchases, np.maximum(any_purchase, in_window))

        end = days.searchsorted(horizon.horizon_days)
        probability = mixed.purchase_probability.clip(1e-9, 1)
        count, known_count = np.maximum(purchases[:, end] / probability, 1), histories.repeat_days + 1
        rate_variance = (1 - outlook.periodic_share) * (1 / count + 1 / (known_count + 1)) + MIN_RATE_VARIANCE
        dropout_variance = np.minimum(outlook.dropout_rate * horizon.horizon_days / 3, 1)
        spend_variance = model.spend.squared_variation * (1 / count + 1 / known_count)
        variation = (1 - 1 / count) * (rate_variance + dropout_variance) + spend_variance
        return Forecast(
            days,
            mixed.alive,
            purchases,
            revenue,
            spend,
            horizon.compute_present_value(amounts, days) * histories.margin_rate.clip(0),
            RevenueDistribution(revenue[:, end], probability, variation),
        )

    def predict_losses(
        self, histories: Histories, outlook: Outlook, horizon: Horizon, forecast: Forecast
    ) -> tuple[np.ndarray, np.ndarray]:
        """How far revenue and lifetime value fall short of those expected just after the buyer's last purchase."""
        usual_purchases = self.model.purchases.predict_purchases(histories, outlook.days, is_silence_known=False)
        amounts = np.diff(usual_purchases) * self._compute_step_factors(histories, outlook)[1]
        revenue = amounts[:, outlook.days[1:] <= horizon.horizon_days].sum(axis=1)
        value = horizon.compute_present_value(amounts, outlook.days) * histories.margin_rate.clip(0)
        mean_gap = histories.age_at_last_purchase / histories.repeat_days.clip(1)
        is_at_risk = histories.cutoff_day - histories.last_day <= np.maximum(DAYS_PER_YEAR, LOST_GAPS * mean_gap)
        return (
            (revenue - forecast.distribution.mean).clip(0) * is_at_risk,
            (value - forecast.lifetime_value).clip(0) * is_at_risk,
        )

    def _compute_step_factors(self, histories: Histories, outlook: Outlook) -> tuple[np.ndarray, np.ndarray]:
        """By buyer and interval between the outlook's days: the served purchases and revenue per modelled purchase."""
        factors = compute_rate_factors(self.model, histories, outlook.daily_rate, outlook.periodic_share)
        blended = np.vecmat(self.weights * self.method_scales, factors)
        # A buyer's own rate says little about years after the first.
        purchases, revenue = np.where(outlook.days[:-1] < DAYS_PER_YEAR, blended[..., None], 1)
        spend_index = self.model.average_spend_index(histories.cutoff_day + outlook.days)
        return purchases, revenue * np.outer(self.model.spend.predict(histories), spend_index)


def _accumulate(steps: np.ndarray) -> np.ndarray:
    return np.pad(steps.cumsum(axis=1), ((0, 0), (1, 0)))
