"""Simulated subscriptions. Each has a constant churn probability per renewal, drawn from a beta distribution."""

import numpy as np
import pandas as pd

from regulars.simulation.shop import Shop

SUBSCRIBER_SHARE = 0.5
PLANS = {"taster": (12.0, 1.8), "classic": (20.0, 1.0), "connoisseur": (34.0, 0.6)}
"""The monthly price, and the multiplier on the churn probability."""
PAYMENTS = {"card": 1.0, "invoice": 1.9, "direct debit": 0.6}


def simulate_subscriptions(shop: Shop, random: np.random.Generator) -> pd.DataFrame:
    subscribers = shop.customers[random.random(len(shop.customers)) < SUBSCRIBER_SHARE]
    first = _simulate_spells(subscribers.customer_id, subscribers.signed_up_at, random)
    returning = first[random.random(len(first)) < 0.12]
    reactivations = _simulate_spells(returning.customer_id, returning.ended_at + pd.Timedelta(days=75), random)
    # Some subscribers upgrade after six months, which ends one row and starts another.
    upgraded_at = _add_months(first.started_at, 6)
    is_upgraded = (first.billing_months == 1) & (first.ended_at > upgraded_at) & (random.random(len(first)) < 0.2)
    upgraded = first.assign(started_at=upgraded_at, plan="connoisseur", amount=PLANS["connoisseur"][0])[is_upgraded]
    rows = pd.concat([first.assign(ended_at=first.ended_at.mask(is_upgraded, upgraded_at)), upgraded, reactivations])
    rows = rows[rows.started_at <= shop.calendar[-1]].sort_values(["customer_id", "started_at"], ignore_index=True)
    return rows.assign(ended_at=rows.ended_at.where(rows.ended_at <= shop.calendar[-1]))


def _simulate_spells(customer_id: pd.Series, started_at: pd.Series, random: np.random.Generator) -> pd.DataFrame:
    count = len(customer_id)
    plan, payment = random.choice(len(PLANS), count, p=[0.35, 0.45, 0.2]), random.choice(len(PAYMENTS), count)
    price, plan_factor = np.array(list(PLANS.values()))[plan].T
    months = np.where(random.random(count) < 0.25, 12, 1)
    payment_factor = np.array(list(PAYMENTS.values()))[payment]
    churn_probability = random.beta(2, np.where(months == 12, 6, 22)) * plan_factor * payment_factor
    periods = random.geometric(churn_probability.clip(1e-3, 0.95)).clip(max=100)
    return pd.DataFrame(
        {
            "customer_id": customer_id,
            "started_at": started_at,
            "ended_at": _add_months(started_at, periods * months),
            "plan": np.array(list(PLANS))[plan],
            "amount": price * np.where(months == 12, 10, 1),
            "billing_months": months,
            "payment": np.array(list(PAYMENTS))[payment],
        }
    )


def _add_months(days: pd.Series, months: np.ndarray | int) -> pd.Series:
    month = days.dt.to_period("M") + months
    return month.dt.start_time + pd.to_timedelta(np.minimum(days.dt.day, month.dt.days_in_month) - 1, "D")
