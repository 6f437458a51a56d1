"""Simulated purchase days, and their summaries computed in pandas as `int_buyer_summaries` does in SQL."""

from datetime import date

import numpy as np
import pandas as pd

from regulars.clv.forecaster import Forecaster
from regulars.clv.histories import Demand, Histories
from regulars.clv.horizon import Horizon
from regulars.clv.shop_model import ShopModel


def make_horizon(days=365, churn_days=90, lead_days=0):
    return Horizon(date(2024, 1, 1), days, min(days, 90), churn_days + lead_days, lead_days, 5, 0.1)


def simulate_purchases(seed, day_count, arrivals, peak_day=None, mean_gap=45, lifetime=600, period=None, age=0):
    """Return customer, day and amount. `arrivals` maps days to new buyers. The shop is `age` days old on day 0."""
    random, days = np.random.default_rng(seed), np.arange(-age, day_count)
    speed = np.ones(len(days)) if peak_day is None else 1 + 2 * np.exp(-(((days % 365.25 - peak_day) / 30) ** 2))
    speed *= random.lognormal(0, 0.05, len(days) // 14 + 1).repeat(14)[: len(days)] / speed.mean()
    first = np.repeat(np.arange(len(days)), random.poisson(arrivals(days) * speed))
    gap = np.full(len(first), period) if period else mean_gap / random.gamma(1, 1, len(first))
    last = first + random.exponential(lifetime * random.lognormal(0, 0.7, len(first)))
    mean_amount, clock = random.lognormal(4, 0.7, len(first)), np.cumsum(speed if period is None else speed**0)
    customers, time, parts = np.arange(len(first)), clock[first], []
    while len(customers):
        index = clock.searchsorted(time)
        is_active = (index < len(days)) & (index <= last[customers])
        customers, time, index = customers[is_active], time[is_active], index[is_active]
        amount = random.gamma(4, mean_amount[customers] / 4)
        parts.append(pd.DataFrame({"customer": customers, "day": days[index], "amount": amount}))
        shape = 100 if period else 1
        time = time + random.gamma(shape, gap[customers] / shape)
    return pd.concat(parts).query("day >= 0").groupby(["customer", "day"], as_index=False).amount.sum()


def summarise_purchases(purchases, cutoff_day):
    """Return the customers known at `cutoff_day`, their Histories and the shop's Demand."""
    past = purchases[purchases.day <= cutoff_day].sort_values(["customer", "day"])
    weight = np.exp((past.day - past.groupby("customer").day.transform("max")) / 120)
    rows = past.assign(log_gap=np.log(past.groupby("customer").day.diff()), weight=weight, decayed=weight * past.amount)
    groups = rows.groupby("customer")
    first_day, amounts = groups.day.min(), groups.amount
    columns = [groups.size() - 1, cutoff_day - first_day, groups.day.max() - first_day, groups.log_gap.sum()]
    columns += [
        amounts.sum(),
        amounts.first(),
        amounts.last(),
        amounts.max(),
        groups.weight.sum(),
        groups.decayed.sum(),
    ]
    histories = Histories(cutoff_day, *(column.to_numpy(float) for column in columns), np.ones(len(first_day)))
    is_repeat, start = past.duplicated("customer"), past.day.min()
    totals = (~is_repeat, is_repeat, past.amount * is_repeat, past.amount, past.amount)
    daily = (np.bincount(past.day - start, total, cutoff_day - start + 1) for total in totals)
    return first_day.index, histories, Demand(np.arange(start, cutoff_day + 1), *daily)


def fit_shop(purchases, cutoff_day, horizon):
    customers, histories, demand = summarise_purchases(purchases, cutoff_day)
    forecaster = Forecaster.fit(ShopModel.fit(histories, demand, horizon.horizon_days), histories, horizon)
    return customers, histories, forecaster, forecaster.predict_outlook(histories, horizon)
