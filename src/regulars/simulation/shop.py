"""Combines simulated products, customers and orders into input tables."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from regulars.simulation.catalogue import format_ids, simulate_products
from regulars.simulation.customers import compute_cumulative_demand, simulate_customers, simulate_orders

PREFERRED_COLLECTION_COUNT = 2
PREFERRED_LINE_SHARE = 0.65
GUEST_SHARE = 0.01
COST_PER_CUSTOMER = {"paid social": 60.0, "paid search": 45.0, "referral": 15.0}


@dataclass(frozen=True)
class Shop:
    """The input tables, and the ground truth that generated them."""

    order_lines: pd.DataFrame
    customers: pd.DataFrame
    products: pd.DataFrame
    marketing_spend: pd.DataFrame
    customer_truth: pd.DataFrame
    product_truth: pd.DataFrame
    calendar: pd.DatetimeIndex


def simulate_shop(
    customer_count: int = 2000,
    product_count: int = 160,
    days: int = 730,
    last_day: date = date(2025, 6, 30),
    season_strength: float = 0.8,
    seed: int = 0,
) -> Shop:
    """`season_strength` is the extra demand at the December peak, relative to off-peak demand."""
    random = np.random.default_rng(seed)
    calendar = pd.date_range(end=last_day, periods=days)
    products = simulate_products(product_count, random)
    customers = simulate_customers(customer_count, random)
    orders, is_alive = simulate_orders(customers, compute_cumulative_demand(calendar, season_strength), random)
    shares = products.popularity / products.popularity.sum()
    preferred_products = random.choice(product_count, (customer_count, PREFERRED_COLLECTION_COUNT), p=shares)
    preferred_collections = products.collection.to_numpy()[preferred_products]
    lines = _simulate_lines(orders, customers, products, preferred_collections, random)
    lines = pd.concat([lines, _simulate_refunds(lines, customers, days, random)]).sort_values("day", kind="stable")

    first_day = orders.groupby("customer").day.min().to_numpy()
    customers["signed_up_at"] = calendar[first_day] - pd.to_timedelta(random.poisson(1, customer_count), "D")
    attribute_columns = ["account_id", "signed_up_at", "acquisition_channel", "is_contactable", "region", "age"]
    return Shop(
        order_lines=_format_order_lines(lines, customers, products, calendar, random),
        customers=customers[["customer_id", *attribute_columns]],
        products=products.drop(columns=["collection", "popularity"]),
        marketing_spend=_compute_marketing_spend(customers.acquisition_channel, calendar[first_day]),
        customer_truth=customers[["customer_id", "segment", "purchase_rate", "dropout_rate", "refund_rate"]].assign(
            is_alive=is_alive, first_taste=preferred_collections[:, 0], second_taste=preferred_collections[:, 1]
        ),
        product_truth=products[["product_id", "collection", "popularity"]],
        calendar=calendar,
    )


def _compute_marketing_spend(channel: pd.Series, acquired_on: pd.DatetimeIndex) -> pd.DataFrame:
    acquisitions = pd.DataFrame({"acquisition_channel": channel, "spent_on": acquired_on.to_period("M").start_time})
    costs = acquisitions.assign(amount=channel.map(COST_PER_CUSTOMER)).dropna()
    return costs.groupby(["acquisition_channel", "spent_on"], as_index=False).sum()


def _simulate_lines(
    orders: pd.DataFrame,
    customers: pd.DataFrame,
    products: pd.DataFrame,
    preferred_collections: np.ndarray,
    random: np.random.Generator,
) -> pd.DataFrame:
    """Samples each line's product by popularity, from a preferred collection or from the whole catalogue."""
    line_counts = 1 + random.poisson(customers.extra_lines.to_numpy()[orders.customer])
    lines = orders.loc[orders.index.repeat(line_counts)].rename_axis("order").reset_index()
    cumulative_popularity = products.popularity.cumsum().to_numpy()
    edges = np.append(0, pd.Series(cumulative_popularity).groupby(products.collection).max())
    preference = random.integers(0, PREFERRED_COLLECTION_COUNT, len(lines))
    preferred_collection = preferred_collections[lines.customer, preference]
    is_preferred = random.random(len(lines)) < PREFERRED_LINE_SHARE
    low = np.where(is_preferred, edges[preferred_collection], 0)
    high = np.where(is_preferred, edges[preferred_collection + 1], edges[-1])
    lines["product"] = np.searchsorted(cumulative_popularity, random.uniform(low, high))
    lines["quantity"] = 1 + random.poisson(customers.units.to_numpy()[lines.customer] - 0.9)
    return lines.drop_duplicates(["order", "product"])


def _simulate_refunds(
    lines: pd.DataFrame, customers: pd.DataFrame, days: int, random: np.random.Generator
) -> pd.DataFrame:
    returned = lines[random.random(len(lines)) < customers.refund_rate.to_numpy()[lines.customer]]
    refunds = returned.assign(day=returned.day + random.integers(3, 22, len(returned)), quantity=-returned.quantity)
    return refunds[refunds.day < days]


def _format_order_lines(
    lines: pd.DataFrame,
    customers: pd.DataFrame,
    products: pd.DataFrame,
    calendar: pd.DatetimeIndex,
    random: np.random.Generator,
) -> pd.DataFrame:
    order_count = lines.order.max() + 1
    is_guest = (random.random(order_count) < GUEST_SHARE)[lines.order]
    amount = (lines.quantity.to_numpy() * products.price.to_numpy()[lines["product"]]).round(2)
    cost_share = random.uniform(0.45, 0.7, len(products))[lines["product"]]
    return pd.DataFrame(
        {
            "order_id": format_ids("O", np.arange(order_count), 5).array.take(lines.order),
            "customer_id": customers.customer_id.array.take(np.where(is_guest, -1, lines.customer), allow_fill=True),
            "ordered_at": calendar[lines.day],
            "product_id": products.product_id.array.take(lines["product"]),
            "quantity": lines.quantity.to_numpy(),
            "amount": amount,
            "cost": (amount * cost_share).round(2),
        }
    )
