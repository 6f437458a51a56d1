"""Two randomised campaigns whose effect on each customer is known."""

import numpy as np
import pandas as pd

from regulars.simulation.shop import Shop

RETENTION_COSTS = {"control": 0.0, "e-mail": 0.05, "discount": 5.0}
NEWSLETTER_COSTS = {"control": 0.0, "stories": 0.05, "offers": 0.05}


def compute_true_uplift(customers: pd.DataFrame, variant: str) -> np.ndarray:
    """Discounts retain younger customers. E-mails retain older ones, and have a negative effect on paid social."""
    is_young = customers.age.to_numpy() < 38
    is_paid_social = (customers.acquisition_channel == "paid social").to_numpy()
    effects: dict[str, np.ndarray] = {
        "discount": np.where(is_young, 0.35, 0.0),
        "e-mail": np.where(is_paid_social, -0.2, np.where(is_young, 0.0, 0.2)),
        "stories": np.where(is_young, 0.0, 0.08),
        "offers": np.where(is_young, 0.1, 0.02),
    }
    return effects.get(variant, np.zeros(len(customers)))


def simulate_contacts(shop: Shop, random: np.random.Generator) -> pd.DataFrame:
    sends = [
        ("retention", RETENTION_COSTS, 0.35, 100),
        ("newsletter", NEWSLETTER_COSTS, 0.08, 45),
        ("newsletter", NEWSLETTER_COSTS, 0.08, 20),
    ]
    return pd.concat([_simulate_send(shop, *send, random) for send in sends], ignore_index=True)


def _simulate_send(
    shop: Shop, campaign: str, costs: dict[str, float], base_rate: float, days_ago: int, random: np.random.Generator
) -> pd.DataFrame:
    day = shop.calendar[-days_ago:][0]
    customers = shop.customers[shop.customers.is_contactable & (shop.customers.signed_up_at < day)]
    count = len(customers)
    arm, hour = random.choice(len(costs), count), random.choice([8, 12, 19], count)
    uplift = np.array([compute_true_uplift(customers, variant) for variant in costs])[arm, np.arange(count)]
    converted = random.random(count) < base_rate + uplift
    return pd.DataFrame(
        {
            "campaign_id": campaign,
            "customer_id": customers.customer_id,
            "variant": np.array(list(costs))[arm],
            "is_control": arm == 0,
            "converted": converted,
            "sent_at": day
            + pd.to_timedelta(24 * random.integers(0, min(days_ago, len(shop.calendar), 5), count) + hour, "h"),
            "revenue": converted * random.gamma(4, 15, count).round(2),
            "cost": np.array(list(costs.values()))[arm],
        }
    )
