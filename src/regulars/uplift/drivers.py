"""Feature importance for each arm's uplift."""

import numpy as np
import pyarrow as pa

from regulars.ml.encoding import Encoder, NumericColumn
from regulars.runtime.tables import Table

SCHEMA = pa.schema(
    dict.fromkeys(["campaign_id", "variant", "feature"], pa.string())
    | dict.fromkeys(["share_explained", "direction"], pa.float64())
)
SAMPLE_ROWS = 10_000


def find_drivers(examples: Table, served: Table, grades: Table, features: Table, leaks: Table) -> pa.Table:
    """The share of the variance in served uplift that each feature's bins explain."""
    leaked_columns = {row["column_name"] for row in leaks.read_rows()}
    labels = {
        row["column_name"]: row["label"] for row in features.read_rows() if row["column_name"] not in leaked_columns
    }
    rows = []
    for arm in (arm for arm in grades.read_rows() if arm["note"] is None):
        key = {name: arm[name] for name in ("campaign_id", "variant")}
        # Both samples are drawn by the same key from the same contacts.
        table = examples.where(campaign_id=arm["campaign_id"]).sample("example_key", SAMPLE_ROWS)
        uplift = served.where(**key, is_today=False).sample("example_key", SAMPLE_ROWS)["uplift"].to_numpy()
        encoder, centred_uplift = Encoder.fit(table, sorted(labels)), uplift - uplift.mean()
        for column, values in zip(encoder.columns, encoder.encode_values(table).T, strict=True):
            bins = column.assign_bins(values)
            between_bins = (np.bincount(bins, centred_uplift) ** 2 / np.bincount(bins).clip(1)).sum()
            share = round(between_bins / max(centred_uplift @ centred_uplift, 1e-18), 4)
            direction = float(np.sign(centred_uplift @ bins)) if isinstance(column, NumericColumn) else None
            rows.append(key | {"feature": labels[column.name], "share_explained": share, "direction": direction})
    return pa.Table.from_pylist(rows, SCHEMA)
