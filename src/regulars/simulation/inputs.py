"""Generates all input tables from a simulated shop."""

import numpy as np
import pandas as pd

from regulars.simulation.campaigns import simulate_contacts
from regulars.simulation.events import simulate_events
from regulars.simulation.meters import simulate_meters
from regulars.simulation.reviews import simulate_reviews
from regulars.simulation.shop import Shop
from regulars.simulation.subscriptions import simulate_subscriptions

METERED_SHARE = 0.03


def simulate_inputs(shop: Shop, seed: int = 0) -> dict[str, pd.DataFrame]:
    random = np.random.default_rng([seed, 1])
    metered = shop.customers.customer_id[: int(METERED_SHARE * len(shop.customers)) + 1]
    return {
        "order_lines": shop.order_lines,
        "customers": shop.customers,
        "products": shop.products,
        "marketing_spend": shop.marketing_spend,
        "subscriptions": simulate_subscriptions(shop, random),
        "events": simulate_events(shop, random),
        "campaign_contacts": simulate_contacts(shop, random),
        "reviews": simulate_reviews(shop, random),
        "meter_readings": simulate_meters(metered, shop.calendar[-7:], random)[0],
    }
