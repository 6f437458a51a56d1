"""The mean churn probability of a coming window, for a shop whose seasons the classifier cannot anticipate.

The purchase model runs one clock for all buyers, but occasional buyers often follow the seasons more than frequent
ones. Its bias in the share of buyers who stay silent is therefore fitted as a line in the clock's log speed.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import expit, logit

from regulars.clv.clock import Clock
from regulars.clv.cutoff import Cutoff
from regulars.clv.purchases import interpolate_horizons
from regulars.clv.renewal import BuyerTypes
from regulars.clv.shop_model import ShopModel
from regulars.clv.time_series import YEAR_DAYS
from regulars.ml.serialization import storable

# Churn is predicted for buyers with a purchase in this many days.
CHURN_RECENCY_DAYS = 365
# A cutoff with this many buyers has half the weight of a very large one.
HALF_WEIGHT_BUYERS = 200
# With a shorter history than this many churn windows, a fit has biases that later fits do not share.
MIN_HISTORY_WINDOWS = 2
RIDGE_PENALTIES = (1, 0.03)
SPEEDS = np.geomspace(0.25, 4, 17)
# Standard deviations of a window's log speed over the year, at which the season's weight is 0 and 1.
SEASON_DEVIATIONS = (0.04, 0.12)


@storable
@dataclass(frozen=True)
class ChurnLevel:
    intercept: float
    slope: float

    @classmethod
    def fit(cls, cutoffs: list[Cutoff]) -> Self:
        rows = [
            _measure_bias(cutoff)
            for cutoff in cutoffs
            if cutoff.has_outcomes("churn_purchases")
            and len(cutoff.demand.days) >= MIN_HISTORY_WINDOWS * cutoff.horizon.churn_days
        ]
        bias, log_speed, weight = np.reshape(rows, (-1, 3)).T
        design = np.array([np.ones(len(rows)), log_speed])
        coefficients = np.linalg.solve(design * weight @ design.T + np.diag(RIDGE_PENALTIES), design * weight @ bias)
        return cls(*coefficients.round(6).tolist())

    def correct_probability(self, churn: np.ndarray, model: ShopModel, cutoff_day: int, days: int) -> np.ndarray:
        speed = model.purchases.clock.count_days(cutoff_day, cutoff_day + days) / days
        return np.asarray(expit(logit(churn) + self.intercept + self.slope * np.log(speed)))


def measure_season_weight(model: ShopModel, days: int) -> float:
    """From 0, where windows of `days` are equally busy all year and the classifier's own level is right, to 1."""
    starts = model.cutoff_day - days - np.arange(YEAR_DAYS)
    deviation = np.log(model.purchases.clock.count_days(starts, starts + days)).std()
    return float(np.interp(deviation, SEASON_DEVIATIONS, (0, 1)))


def _measure_bias(cutoff: Cutoff) -> tuple[float, float, float]:
    """Actual less predicted log odds of churn, the clock's log speed, and the cutoff's weight.

    The speed is that at which the model predicts the actual total of purchases, so that shocks are not read as bias.
    """

    def tabulate(types: BuyerTypes, _: Clock) -> np.ndarray:
        tables = (types.purchases, types.purchase_probability)
        return np.dstack([interpolate_horizons(table, cutoff.horizon.churn_days * SPEEDS) for table in tables])

    is_scored = cutoff.histories.cutoff_day - cutoff.histories.last_day < CHURN_RECENCY_DAYS
    actual = cutoff.read_column("churn_purchases")[is_scored]
    expectations = cutoff.forecaster.model.purchases.compute_expectations(cutoff.histories.take(is_scored), tabulate)
    purchases, buyers = np.split(expectations.sum(axis=0), 2)
    buyer_counts = np.array([np.count_nonzero(actual), np.interp(actual.sum(), purchases, buyers)])
    return (
        np.diff(logit((buyer_counts + 5) / (len(actual) + 10))).item(),
        float(np.interp(actual.sum(), purchases, np.log(SPEEDS))),
        len(actual) / (len(actual) + HALF_WEIGHT_BUYERS),
    )
