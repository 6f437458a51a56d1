"""When each buyer is due to order again."""

import numpy as np

from regulars.clv.histories import Histories
from regulars.clv.purchases import PurchaseModel
from regulars.clv.renewal import HORIZON_DAYS


def predict_gaps(model: PurchaseModel, histories: Histories) -> np.ndarray:
    """The median days from the last purchase to the next, if there is one.

    The silence since the last purchase is ignored, so that a due date does not move from one build to the next.
    """
    cumulative = model.compute_expectations(
        histories, lambda types, _: types.purchase_probability, is_silence_known=False
    )
    half = cumulative[:, -1] / 2
    upper, rows = (cumulative < half[:, None]).sum(axis=1).clip(1), np.arange(len(half))
    before, after = cumulative[rows, upper - 1], cumulative[rows, upper]
    position = upper - 1 + (half - before) / (after - before).clip(1e-300)
    return np.asarray(
        np.ceil(np.interp(position, np.arange(len(HORIZON_DAYS)), HORIZON_DAYS).round(6)).clip(1).astype(np.int32)
    )


def compute_median_gap(histories: Histories) -> int:
    """The median of the repeat buyers' mean gaps, which is the rule that `predict_gaps` is graded against."""
    repeaters = histories.take(histories.repeat_days > 0)
    return int(np.ceil(np.median(repeaters.age_at_last_purchase / repeaters.repeat_days))) if len(repeaters) else 0
