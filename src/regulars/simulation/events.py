"""Web events: a session per order, some earlier browsing sessions, and sessions without a purchase."""

import numpy as np
import pandas as pd

from regulars.simulation.catalogue import format_ids
from regulars.simulation.shop import Shop

HISTORY_DAYS = 150
FUNNEL_STEPS = np.array(["page_view", "view_item", "add_to_cart", "begin_checkout", "purchase"])


def simulate_events(shop: Shop, random: np.random.Generator) -> pd.DataFrame:
    lines, days = shop.order_lines, shop.calendar[-HISTORY_DAYS:]
    orders = lines[(lines.ordered_at >= days[0]) & (lines.amount > 0)].dropna().drop_duplicates("order_id")
    purchase_sessions = orders[["customer_id", "ordered_at", "product_id"]].assign(depth=len(FUNNEL_STEPS))
    browsing_sessions = purchase_sessions[random.random(len(purchase_sessions)) < 0.5]
    browsing_sessions = browsing_sessions.assign(
        ordered_at=browsing_sessions.ordered_at - pd.to_timedelta(random.geometric(0.15, len(browsing_sessions)), "D"),
        depth=random.choice([2, 3], len(browsing_sessions)),
    )
    count = len(shop.customers)
    bounce_sessions = pd.DataFrame(
        {
            "customer_id": shop.customers.customer_id.where(random.random(count) < 0.4),
            "ordered_at": random.choice(days, count),
            "product_id": random.choice(shop.products.product_id.to_numpy(), count),
            "depth": random.choice([1, 2, 3, 4], count, p=[0.55, 0.35, 0.07, 0.03]),
        }
    )
    sessions = pd.concat([purchase_sessions, browsing_sessions, bounce_sessions], ignore_index=True)
    sessions = sessions[sessions.ordered_at >= days[0]].reset_index(drop=True)
    visitor_ids = format_ids("V", np.arange(len(sessions)), 5)
    sessions["anonymous_id"] = ("B" + sessions.customer_id.str[1:]).fillna(visitor_ids)
    sessions["second"] = random.integers(7 * 3600, 23 * 3600, len(sessions))
    sessions["device"] = random.choice(["mobile", "desktop", "tablet"], len(sessions), p=[0.55, 0.4, 0.05])

    events = sessions.loc[sessions.index.repeat(sessions.depth)]
    step = events.groupby(level=0).cumcount().to_numpy()
    return pd.DataFrame(
        {
            "customer_id": events.customer_id.where(step >= 3),  # customers log in at checkout
            "anonymous_id": events.anonymous_id,
            "occurred_at": events.ordered_at + pd.to_timedelta(events.second + 50 * step, "s"),
            "event_name": FUNNEL_STEPS[step],
            "product_id": events.product_id.where(step > 0),
            "device": events.device,
        }
    ).reset_index(drop=True)
