"""Meter readings with five known daily load shapes, at widely varying scales."""

import numpy as np
import pandas as pd

PEAKS = {"morning and evening": [7, 19], "evening": [20], "daytime": [11, 14], "night": [2], "flat": []}


def simulate_meters(
    customer_ids: pd.Series, days: pd.DatetimeIndex, random: np.random.Generator, minutes: int = 60
) -> tuple[pd.DataFrame, np.ndarray]:
    """The readings, and each customer's true shape."""
    timestamps = pd.date_range(days[0], periods=len(days) * 1440 // minutes, freq=f"{minutes}min")
    hours = timestamps.hour.to_numpy() + timestamps.minute.to_numpy() / 60
    shapes = [
        sum((np.exp(-0.5 * (((hours - peak + 12) % 24 - 12) / 1.6) ** 2) for peak in peaks), np.full(len(hours), 0.3))
        for peaks in PEAKS.values()
    ]
    shape, size = random.integers(0, len(PEAKS), len(customer_ids)), random.lognormal(0, 1, (len(customer_ids), 1))
    usage = np.array(shapes)[shape] * size * random.gamma(12, 1 / 12, (len(shape), len(hours)))
    readings = {
        "customer_id": customer_ids.array.repeat(len(hours)),
        "read_at": np.tile(timestamps, len(shape)),
        "usage": usage.ravel().round(4),
    }
    return pd.DataFrame(readings), np.array(list(PEAKS))[shape]
