"""The simulated shop's customers and the days on which they buy."""

import numpy as np
import pandas as pd

from regulars.simulation.catalogue import format_ids

SEGMENTS = pd.DataFrame(
    [
        ("passer-by", 0.40, 1.5, 0.45, 1.0, 1.0, 0.04),
        ("occasional", 0.33, 4.0, 0.14, 1.5, 1.1, 0.03),
        ("regular", 0.22, 12.0, 0.05, 2.0, 1.2, 0.02),
        ("trade", 0.05, 10.0, 0.04, 3.5, 4.0, 0.06),
    ],
    columns=["segment", "share", "yearly_rate", "dropout", "extra_lines", "units", "refund_rate"],
)
CHANNELS = ["paid social", "paid search", "organic", "referral"]
CHANNEL_SHARES_BY_SEGMENT = np.array(
    [[0.45, 0.30, 0.20, 0.05], [0.20, 0.35, 0.35, 0.10], [0.08, 0.17, 0.45, 0.30], [0.02, 0.28, 0.30, 0.40]]
)


def compute_cumulative_demand(calendar: pd.DatetimeIndex, strength: float) -> np.ndarray:
    """Cumulative demand at the start of each day, and at the end of the last. An average day adds 1."""
    days_from_peak = (calendar.day_of_year.to_numpy() - 340 + 182) % 365 - 182
    demand = 1 + strength * np.exp(-0.5 * (days_from_peak / 18) ** 2)
    return np.concatenate([[0], np.cumsum(demand / demand.mean())])


def simulate_customers(count: int, random: np.random.Generator) -> pd.DataFrame:
    """Customers with their true segment, daily purchase rate and dropout probability per purchase."""
    segment = random.choice(len(SEGMENTS), count, p=SEGMENTS.share)
    traits = SEGMENTS.iloc[segment].reset_index(drop=True)
    channel = (random.random((count, 1)) > CHANNEL_SHARES_BY_SEGMENT.cumsum(axis=1)[segment, :-1]).sum(axis=1)
    is_trade = traits.segment == "trade"
    return pd.DataFrame(
        {
            "customer_id": format_ids("C", np.arange(count), 5),
            "account_id": format_ids("A", random.integers(0, count // 50 + 1, count), 3).where(is_trade),
            "acquisition_channel": np.array(CHANNELS)[channel],
            "is_contactable": random.random(count) < 0.85,
            "region": random.choice(["north", "south", "east", "west"], count),
            "age": random.normal(36 + 4 * segment, 11).clip(18, 90).astype(int),
            "segment": traits.segment,
            "purchase_rate": random.gamma(4, traits.yearly_rate / 365 / 4),
            "dropout_rate": random.beta(12 * traits.dropout, 12 * (1 - traits.dropout)).clip(1e-4),
            "extra_lines": traits.extra_lines,
            "units": traits.units,
            "refund_rate": traits.refund_rate,
        }
    )


def simulate_orders(
    customers: pd.DataFrame, cumulative_demand: np.ndarray, random: np.random.Generator
) -> tuple[pd.DataFrame, np.ndarray]:
    """Orders as (customer, day) in time order, and whether each customer is alive at the end.

    After the first order, a customer buys as a Poisson process in cumulative demand, and may drop out after each
    purchase.
    """
    customer = np.arange(len(customers))
    time = random.uniform(0, cumulative_demand[-1], len(customers))
    is_alive = np.ones(len(customers), dtype=bool)
    rate, dropout = customers.purchase_rate.to_numpy(), customers.dropout_rate.to_numpy()
    rounds = []
    while len(customer):
        rounds.append(pd.DataFrame({"customer": customer, "time": time}))
        is_alive[customer] = random.random(len(customer)) > dropout[customer]
        time = time + random.exponential(1 / rate[customer])
        buys_again = is_alive[customer] & (time < cumulative_demand[-1])
        customer, time = customer[buys_again], time[buys_again]
    orders = pd.concat(rounds).sort_values("time", ignore_index=True)
    orders["day"] = np.searchsorted(cumulative_demand, orders.time, side="right") - 1
    return orders[["customer", "day"]], is_alive
