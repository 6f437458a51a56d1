"""Sets the level of churn from the purchase model, which knows the season ahead, and keeps the classifier's order.

The classifier learns from past windows in other seasons, so its mean probability can be far from the coming window's.
"""

import numpy as np
import pyarrow as pa
from scipy.optimize import brentq
from scipy.special import expit, logit

from regulars.classification.predictor import convert_to_probability

MAX_SHIFT = 30


def find_shift(probability: np.ndarray, rows: pa.Table) -> float:
    """The change in log odds that gives `probability` the mean of `seasonal_churn`, times `season_weight`."""
    reference, season_weight = (np.asarray(rows[name], np.float64) for name in ("seasonal_churn", "season_weight"))
    is_seasonal = season_weight > 0
    if not is_seasonal.any():
        return 0
    weight, log_odds = rows["weight"].to_numpy()[is_seasonal], logit(probability[is_seasonal])
    target = weight @ reference[is_seasonal].clip(1e-6, 1 - 1e-6)
    shift = brentq(lambda shift: weight @ expit(log_odds + shift) - target, -MAX_SHIFT, MAX_SHIFT)
    return round(float(shift * season_weight[is_seasonal].mean()), 6)


def apply_shift(probability: np.ndarray, shift: float) -> np.ndarray:
    return convert_to_probability(logit(probability) + shift) if shift else probability


def align_by_cutoff(probability: np.ndarray, rows: pa.Table) -> np.ndarray:
    """Shifts the rows of each cutoff date as they would have been when served."""
    aligned, days = probability.copy(), rows["cutoff_date"].to_numpy()
    for day in np.unique(days[np.asarray(rows["seasonal_churn"].is_valid())]):
        is_selected = days == day
        shift = find_shift(probability[is_selected], rows.filter(is_selected))
        aligned[is_selected] = apply_shift(probability[is_selected], shift)
    return aligned
