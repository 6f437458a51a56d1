"""The simulated products. Each belongs to a collection, whose products have correlated purchases."""

import numpy as np
import pandas as pd

PRODUCT_TYPES = {
    "Coffee": (12.0, ["Espresso Beans", "Filter Blend", "Decaf", "Cold Brew", "Roaster's Choice"]),
    "Tea": (7.0, ["Green Tea", "Breakfast Tea", "Chai", "Oolong", "Herbal Infusion"]),
    "Pantry": (6.0, ["Honey", "Olive Oil", "Granola", "Preserve", "Biscuits"]),
    "Kitchen": (28.0, ["Chef's Knife", "Skillet", "Grinder", "Kettle", "Chopping Board"]),
    "Home": (22.0, ["Candle", "Throw", "Vase", "Cushion", "Lamp"]),
    "Garden": (15.0, ["Trowel", "Seed Kit", "Planter", "Watering Can", "Gloves"]),
    "Baby": (14.0, ["Bib", "Blanket", "Rattle", "Bottle", "Sleepsuit"]),
    "Health": (11.0, ["Vitamins", "Sleep Drops", "Balm", "Test Kit", "Supplement"]),
}
STYLES = ["Alpine", "Harbour", "Meadow", "Ember", "Nordic", "Orchard", "Saffron", "Willow"]
COLLECTION_SIZE = 5


def format_ids(prefix: str, numbers: np.ndarray, width: int) -> pd.Series:
    """Ids such as C00042."""
    return prefix + pd.Series(numbers + 1).astype("str").str.zfill(width)


def simulate_products(count: int, random: np.random.Generator) -> pd.DataFrame:
    """Products in order of collection, with the true `collection` and `popularity` of each."""
    number = np.arange(count)
    collection = number // COLLECTION_SIZE
    categories = list(PRODUCT_TYPES)
    category = [categories[index] for index in collection % len(categories)]
    names = []
    for index, name in enumerate(category):
        series, style = divmod(collection[index] // len(categories), len(STYLES))
        product_type = PRODUCT_TYPES[name][1][index % COLLECTION_SIZE]
        names.append(f"{STYLES[style]} {product_type}" + (f" {series + 1}" if series else ""))
    typical_price = np.array([PRODUCT_TYPES[name][0] for name in category])
    collection_popularity = (random.permutation(collection[-1] + 1) + 3.0) ** -0.8
    return pd.DataFrame(
        {
            "product_id": format_ids("P", number, 3),
            "product_name": names,
            "category": category,
            "price": np.ceil(typical_price * random.lognormal(0, 0.35, count)) - 0.01,
            "is_available": random.random(count) > 0.04,
            "is_sensitive": np.array(category) == "Health",
            "collection": collection,
            "popularity": collection_popularity[collection] * random.lognormal(0, 0.5, count),
        }
    )
