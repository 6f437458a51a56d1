"""Example tables with a known law, in the shape that SQL hands to the engine."""

from datetime import date, timedelta

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.special import expit

from regulars.classification.task import BinaryTask, Feature

START = date(2024, 1, 1)
CHURN = BinaryTask("churn", "churn", 30, "recency", "definition", "signature")
LABELS = BinaryTask("own", "undated_labels", 30, None, "definition", "signature")
FEATURES = [Feature(f"attribute__{name}", name, "number", False, False) for name in "xyz"]


def get_cutoff_date(month):
    return START + timedelta(days=30 * month)


def simulate_snapshot(month, log_odds, rows=600, seed=0, x_mean=0.0, is_open=False, task="churn"):
    random = np.random.default_rng([seed, month])
    x, y, z = random.normal(size=(3, rows))
    x = x + x_mean
    outcome = random.random(rows) < expit(log_odds(x, y))
    return pd.DataFrame(
        {
            "task": task,
            "customer_id": [f"c{number}" for number in range(rows)],
            "cutoff_date": get_cutoff_date(month),
            "outcome": pd.array([None] * rows if is_open else outcome, dtype="boolean"),
            "is_open": is_open,
            "weight": 1,
            **dict.fromkeys(
                ["value_at_stake", "seasonal_churn", "season_weight", "outlook__chance_of_silence"], np.nan
            ),
            "history_days": 730,
            "baseline_score": z,
            "attribute__x": x,
            "attribute__y": y,
            "attribute__z": z,
            "basket__products": None,
        }
    )


def concatenate_snapshots(*snapshots):
    return pa.Table.from_pandas(pd.concat(snapshots), preserve_index=False)
