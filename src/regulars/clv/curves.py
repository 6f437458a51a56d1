"""The fitted models as curves and heat maps, for charts."""

from typing import Any

import numpy as np
from scipy.special import digamma

from regulars.clv.cutoff import Cutoff
from regulars.clv.histories import Histories
from regulars.clv.outlook import Outlook
from regulars.clv.renewal import get_buyer_types
from regulars.clv.time_series import DAYS_PER_YEAR

HEAT_MAP_STEPS = 30
PERCENTILES = np.arange(1, 100) / 100


def tabulate_heat_map(cutoff: Cutoff) -> dict[str, np.ndarray]:
    """By repeat purchases and days since the last purchase, for an irregular buyer of the maximum age."""
    age, max_repeats = cutoff.histories.age.max(), np.quantile(cutoff.histories.repeat_days, 0.99)
    axes = (np.unique(np.linspace(0, maximum, HEAT_MAP_STEPS).round()) for maximum in (max_repeats, age))
    repeats, recency = (axis.ravel() for axis in np.meshgrid(*axes))
    is_possible = np.where(repeats == 0, recency == age, repeats <= age - recency)
    repeats, recency = repeats[is_possible], recency[is_possible]
    # The expected sum of log gaps, for purchases that fall uniformly between the first and the last.
    log_gaps = repeats * (np.log((age - recency).clip(1)) + digamma(1) - digamma(repeats.clip(1))).clip(0)
    ones = np.ones(len(repeats))
    histories = Histories(cutoff.histories.cutoff_day, repeats, age * ones, age - recency, log_gaps, *[ones] * 7)
    outlook = Outlook.predict(cutoff.forecaster.model.purchases, histories, cutoff.horizon, np.zeros(1, int))
    mixed = outlook.mix_branches()
    return {
        "repeat_days": repeats,
        "days_since_last_purchase": recency,
        "expected_purchases": mixed.purchases[:, outlook.days.searchsorted(cutoff.horizon.horizon_days)].round(6),
        "probability_alive": mixed.alive.round(6),
    }


def tabulate_distributions(cutoff: Cutoff) -> dict[str, np.ndarray]:
    """Percentiles over the buyer types, weighted by their shares among all buyers."""
    model = cutoff.forecaster.model.purchases
    shares = model.shares[model.find_cohorts(cutoff.histories.first_day)].mean(axis=0)
    rate = 1 / np.concatenate([types.mean_gap for types in get_buyer_types()])
    dropout = np.concatenate([types.dropout_rate for types in get_buyer_types()])
    quantities = {"purchases_per_year": rate * DAYS_PER_YEAR, "dropout_per_purchase": dropout / (dropout + rate)}
    values = [np.quantile(value, PERCENTILES, weights=shares, method="inverted_cdf") for value in quantities.values()]
    return {
        "quantity": np.repeat(list(quantities), len(PERCENTILES)),
        "share_of_customers": np.tile(PERCENTILES, len(quantities)),
        "value": np.concatenate(values).round(6),
    }


def summarise_base(cutoff: Cutoff, weights: np.ndarray) -> dict[str, Any]:
    """A past point of `base_value_trend`."""
    forecast = cutoff.forecast(weights)
    return {
        "valued_on": cutoff.examples["cutoff_date"][0].as_py(),
        "buyers": int(cutoff.demand.new_buyers.sum()),
        "buyers_alive": round(forecast.probability_alive.sum() * cutoff.sampling_factor, 6),
        "lifetime_value": round(forecast.lifetime_value.sum() * cutoff.sampling_factor, 6),
    }
