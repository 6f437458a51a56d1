"""Each buyer's predictive distribution, split by whether they buy before the end of the churn window.

The churn classifier reads more than the purchase model does, so it may give that event another probability. The two
conditional forecasts are then mixed with the classifier's probability (Jeffrey's rule of conditioning). Every figure
remains an expectation under one distribution, so none can contradict the churn probability.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from regulars.clv.clock import Clock
from regulars.clv.histories import Histories
from regulars.clv.horizon import Horizon
from regulars.clv.purchases import PurchaseModel, correct_dropout, interpolate_horizons
from regulars.clv.renewal import SILENCE_DAYS, BuyerTypes, find_silence_index

MIN_PURCHASE_PROBABILITY = 1e-4
# Where a purchase in the churn window is less likely than this, its sequel is assumed to be that of a new customer.
RETURN_PRIOR_PROBABILITY = 0.02
MIN_WINDOW_SHARE = 0.05


@dataclass(frozen=True)
class Branch:
    """Expectations given one outcome of the churn window. `purchases` are cumulative, by buyer and `Outlook.days`."""

    alive: np.ndarray
    purchase_probability: np.ndarray
    purchases: np.ndarray


@dataclass(frozen=True)
class Outlook:
    days: np.ndarray
    """Days after the cutoff, ascending from 0."""
    silence_probability: np.ndarray
    window_share: np.ndarray
    """The share of the purchases up to the end of the churn window that fall after the lead days."""
    if_buying: Branch
    if_silent: Branch
    daily_rate: np.ndarray
    dropout_rate: np.ndarray
    periodic_share: np.ndarray

    @classmethod
    def predict(cls, model: PurchaseModel, histories: Histories, horizon: Horizon, days: np.ndarray) -> Self:
        start, window = histories.cutoff_day, horizon.churn_days
        days = np.unique([0, *days, horizon.lead_days, window, horizon.horizon_days])

        def tabulate(types: BuyerTypes, clock: Clock) -> np.ndarray:
            elapsed = clock.count_days(start, start + days)
            window_end, horizon_end = (elapsed[days == day] for day in (window, horizon.horizon_days))
            buys = interpolate_horizons(types.purchase_probability, np.append(window_end, horizon_end))
            later = interpolate_horizons(types.purchases, elapsed - window_end)
            later = later[find_silence_index(SILENCE_DAYS + window_end)] * (1 - buys[..., :1]).clip(0)
            traits = [np.ones(len(types.mean_gap)), 1 / types.mean_gap, types.dropout_rate, types.is_periodic]
            alive = types.alive[..., None] * np.transpose(np.broadcast_arrays(*traits))
            counts = np.stack([interpolate_horizons(types.purchases, elapsed), later])
            return np.dstack([alive, buys, *correct_dropout(counts, types.dropout_rate[:, None], days - elapsed)])

        expectations = model.compute_expectations(histories, tabulate)
        alive, rate, dropout, periodic, in_window, in_horizon = expectations[:, :6].T
        purchases, later_purchases = np.hsplit(expectations[:, 6:], 2)
        silent = (1 - in_window).clip(1e-9, 1)
        if_silent = Branch(
            ((alive - in_window) / silent).clip(0, 1),
            ((in_horizon - in_window) / silent).clip(0, 1),
            later_purchases / silent[:, None],
        )
        returning = np.minimum(days / window, 1) + model.predict_repeats(np.array([start + window // 2]), start + days)
        weight = in_window + RETURN_PRIOR_PROBABILITY * silent
        return_share = RETURN_PRIOR_PROBABILITY * silent / weight
        buying = (purchases - later_purchases).clip(0) / weight[:, None] + return_share[:, None] * returning
        if_buying = Branch(
            np.ones(len(alive)),
            np.minimum(in_window, in_horizon) / weight + return_share * min(horizon.horizon_days / window, 1),
            np.maximum.accumulate(np.maximum(buying, days >= window), axis=1),
        )
        lead_purchases, window_purchases = (
            if_buying.purchases[:, days.searchsorted(day)] for day in (horizon.lead_days, window)
        )
        return cls(
            days,
            silent.clip(max=1 - MIN_PURCHASE_PROBABILITY),
            (1 - lead_purchases / window_purchases).clip(MIN_WINDOW_SHARE),
            if_buying,
            if_silent,
            *(trait / alive.clip(1e-300) for trait in (rate, dropout, periodic)),
        )

    @property
    def churn_probability(self) -> np.ndarray:
        return np.asarray(self.silence_probability**self.window_share)

    def mix_window_probability(self, churn_probability: np.ndarray | None) -> np.ndarray:
        """The probability of a purchase by the end of the churn window, given `churn_probability` unless it is NaN."""
        silent = self.silence_probability
        if churn_probability is not None:
            silent = np.where(np.isnan(churn_probability), silent, churn_probability ** (1 / self.window_share))
        return np.asarray((1 - silent).clip(MIN_PURCHASE_PROBABILITY))

    def mix_branches(self, churn_probability: np.ndarray | None = None) -> Branch:
        silent = 1 - self.mix_window_probability(churn_probability)
        pairs = zip(vars(self.if_buying).values(), vars(self.if_silent).values(), strict=True)
        return Branch(*(((1 - silent) * buying.T + silent * silence.T).T for buying, silence in pairs))
