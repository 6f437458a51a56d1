"""Reviews generated from fixed phrases. The rating depends on the phrases, and is null for 20% of reviews."""

import numpy as np
import pandas as pd

from regulars.simulation.catalogue import format_ids
from regulars.simulation.shop import Shop

REVIEWED_SHARE = 0.04
# Per aspect: the probability of a positive phrase, the negative phrases and the positive phrases.
PHRASES = [
    (0.85, ["Poor quality", "It broke within a week", "Feels flimsy"], ["Lovely quality", "Well made", "Very sturdy"]),
    (
        0.45,
        ["Delivery took weeks", "It arrived damaged", "Awful courier"],
        ["It arrived a day early", "Great delivery", "Shipping was quick"],
    ),
    (0.65, ["Overpriced", "Not worth the money", "Too expensive"], ["Good value", "A fair price", "A real bargain"]),
    (
        0.75,
        ["Rude staff", "Support never replied", "Slow service"],
        ["Friendly staff", "Helpful support", "Excellent service"],
    ),
]


def simulate_reviews(shop: Shop, random: np.random.Generator) -> pd.DataFrame:
    lines = shop.order_lines[(shop.order_lines.amount > 0) & (random.random(len(shop.order_lines)) < REVIEWED_SHARE)]
    count = len(lines)
    aspects = (random.integers(0, 4, count) + np.array([np.zeros(count, int), random.integers(1, 4, count)])) % 4
    is_positive = random.random((2, count)) < np.array([aspect[0] for aspect in PHRASES])[aspects]
    phrases = np.array([aspect[1:] for aspect in PHRASES], dtype=object)
    first, second = phrases[aspects, is_positive.astype(int), random.integers(0, 3, (2, count))]
    rating = (1.4 + 1.6 * is_positive.sum(axis=0) + random.normal(0, 0.5, count)).round().clip(1, 5)
    return pd.DataFrame(
        {
            "review_id": format_ids("R", np.arange(count), 4),
            "customer_id": lines.customer_id.to_numpy(),
            "product_id": lines.product_id.to_numpy(),
            "written_at": np.minimum(lines.ordered_at + pd.Timedelta(days=9), shop.calendar[-1]).to_numpy(),
            "rating": pd.Series(rating, dtype="Int64").where(random.random(count) < 0.8),
            "review_text": first + ". " + second + ".",
        }
    )
