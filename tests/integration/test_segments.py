"""Segments through dbt: synthetic clusters are recovered, and segment ids are stable across builds."""

import numpy as np
import pandas as pd
from harness import build
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score
from support import write_inputs

from regulars.simulation.meters import simulate_meters

SELECTION = ("--select", "+tag:segments")


def make_irregular_readings(ids, random):
    """15-minute readings across a DST transition, with gaps, a day of zeros and some 2-hour intervals."""
    readings, shapes = simulate_meters(ids, pd.date_range("2024-10-21", periods=10), random, minutes=15)
    zoned = readings.read_at.dt.tz_localize("Europe/Zurich", ambiguous=random.random(len(readings)) < 0.5)
    is_coarse = readings.customer_id.isin(ids[:15]) & (
        (readings.read_at.dt.hour % 2 > 0) | (readings.read_at.dt.minute != 45)
    )
    readings = readings.assign(read_at=zoned, usage=readings.usage.mask(zoned.dt.day == 23, 0))
    daily = pd.DataFrame({"customer_id": "daily", "read_at": zoned[:960:96], "usage": 5.0})
    return pd.concat([readings[~is_coarse & (random.random(len(readings)) > 0.1)], daily]), shapes


def test_segment_ids_are_stable_and_moves_are_recorded(tmp_path):
    points, truth = make_blobs([700, 600, 500], centers=[[0, 0], [9, 0], [4, 9]], random_state=0)
    customers = pd.DataFrame({"x": points[:, 0], "y": points[:, 1], "club": np.where(truth == 2, "gold", "none")})
    customers["customer_id"] = "c" + customers.index.astype(str)
    readings, shapes = make_irregular_readings(customers.customer_id[:150], np.random.default_rng(0))

    def write_settings():
        inputs = write_inputs(tmp_path, customers=customers, meter_readings=readings)
        return inputs | {"regulars_time_zone": "Europe/Zurich"}

    built = build(tmp_path, write_settings(), *SELECTION)
    query = "select * from customer_segments where is_primary"
    before = built.query(query).pivot_table("segment_id", "customer_id", "method").reindex(customers.customer_id)
    for method in ("persona", "density"):
        assert adjusted_rand_score(truth, before[method].fillna(-1)) > 0.9
    named = built.query(f"{query} and method = 'load_shape'").set_index("customer_id").segment_name
    assert (named[customers.customer_id[:150]] == shapes).mean() > 0.95
    assert (
        built.query("select * from main_internal.int_segment_findings where check_name = 'no_load_shape'").row_count[0]
        == 1
    )
    assert "club gold" in " ".join(built.query("select * from segment_profiles where method = 'persona'").sets_apart)

    # The largest group shrinks to the smallest, which would renumber them all.
    moved_indices = customers.index[truth == 0][:400]
    customers.loc[moved_indices, "x"] += 9
    built = build(tmp_path, write_settings(), "--full-refresh", *SELECTION)
    after = built.query(f"{query} and method = 'persona'").set_index("customer_id").segment_id[customers.customer_id]
    assert np.flatnonzero(after != before.persona).tolist() == moved_indices.tolist()
    moves = built.query("select * from segment_moves where method = 'persona'")
    assert set(moves.customer_id) == set(customers.customer_id[moved_indices])
