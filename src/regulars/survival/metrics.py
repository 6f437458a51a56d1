"""Risk sets and ranking metrics for right-censored data."""

import numpy as np
from sklearn.metrics import roc_auc_score


def sum_risk_sets(by_month: np.ndarray) -> np.ndarray:
    """Each month's total over the spells that last at least that long."""
    return np.cumsum(by_month[::-1], axis=0)[::-1]


def compute_concordance(risk: np.ndarray, months: np.ndarray, has_ended: np.ndarray) -> float:
    """Harrell's C: the share of comparable pairs in which the earlier event has the higher `risk`."""
    order = np.argsort(risk)
    risk, months, has_ended = risk[order], months[order], has_ended[order]
    concordant_count = pair_count = 0.0
    for month in np.unique(months[has_ended]):
        events, survivors = risk[has_ended & (months == month)], risk[months + ~has_ended > month]
        concordant_count += (
            np.searchsorted(survivors, events) + np.searchsorted(survivors, events, side="right")
        ).sum() / 2
        pair_count += len(events) * len(survivors)
    return concordant_count / pair_count if pair_count else 0.5


def compute_auc_at_month(risk: np.ndarray, months: np.ndarray, has_ended: np.ndarray, month: int) -> float | None:
    """The cumulative/dynamic AUC at `month`, with inverse probability of censoring weights."""
    events, survivors = has_ended & (months <= month), months > month
    if not events.any() or not survivors.any():
        return None
    at_risk = sum_risk_sets(np.bincount(months))
    uncensored_probability = np.cumprod(np.r_[1, 1 - np.bincount(months, ~has_ended) / at_risk])
    weight = np.where(events, 1 / uncensored_probability[months], 1)
    is_known = events | survivors
    return round(float(roc_auc_score(events[is_known], risk[is_known], sample_weight=weight[is_known])), 6)
