"""The metrics for model selection. The published metrics are computed in SQL."""

import numpy as np
from sklearn.metrics import roc_auc_score

from regulars.classification.examples import Examples


def compute_log_losses(log_odds: np.ndarray, outcome: np.ndarray) -> np.ndarray:
    losses: np.ndarray = np.logaddexp(0, np.where(outcome, -log_odds, log_odds))
    return losses


def compute_log_loss(log_odds: np.ndarray, examples: Examples) -> float:
    return float(np.average(compute_log_losses(log_odds, examples.outcome), weights=examples.weight))


def compute_roc_auc(scores: np.ndarray, examples: Examples) -> float:
    return float(roc_auc_score(examples.outcome, scores, sample_weight=examples.weight))
