"""Cross-fits an arm's estimators and blends them by Qini. Each customer is scored out of fold."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import softmax
from scipy.stats import rankdata

from regulars.ml.serialization import storable
from regulars.runtime.threads import map_in_threads
from regulars.uplift.estimators import ESTIMATOR_NAMES, Experiment, FeatureMatrices, ResponseModel, UpliftEstimators

FOLDS = 5
MIN_ROWS_PER_GROUP, MIN_ROWS_PER_CLASS = 50, 20
SCORE_NAMES = ["blend", *ESTIMATOR_NAMES, "response"]


def compute_qini(scores: np.ndarray, effects: np.ndarray) -> tuple[float, float]:
    """The area between the Qini curve and its diagonal, per customer, with its standard error."""
    terms = (effects - effects.mean()) * (rankdata(scores) / len(scores) - 0.5)
    return float(terms.mean()), float(terms.std() / np.sqrt(len(terms)))


@storable
@dataclass(frozen=True)
class CrossFit:
    estimators: list[UpliftEstimators]
    weights: np.ndarray
    means: np.ndarray

    @classmethod
    def fit(cls, experiment: Experiment, fold: np.ndarray) -> Self:
        estimators = map_in_threads(lambda index: UpliftEstimators.fit(experiment.take(fold != index)), range(FOLDS))
        held_out = np.zeros((len(ESTIMATOR_NAMES) + 1, len(fold)))
        for fold_index in np.unique(fold):
            held_out[:, fold == fold_index] = estimators[fold_index].predict(experiment.x.take(fold == fold_index))
        uplift, response = held_out[:-1], held_out[-1]
        effects = experiment.compute_pseudo_outcomes(response, response - uplift.mean(axis=0))
        weights, means = np.zeros((2, FOLDS, len(ESTIMATOR_NAMES)))
        for fold_index in range(FOLDS):
            # A fold's weights are fitted on the other folds. Estimators within sampling error share the weight.
            is_training = fold != fold_index
            areas, errors = np.array([compute_qini(scores[is_training], effects[is_training]) for scores in uplift]).T
            weights[fold_index] = softmax(areas / (errors.mean() + 1e-12))
            # A fold's mean prediction is negatively correlated with its held-out outcomes, so it is centred.
            means[fold_index] = uplift[:, fold == fold_index].mean(axis=1) if (fold == fold_index).any() else 0
        return cls(estimators, weights, means)

    def predict(self, x: FeatureMatrices, fold: int) -> np.ndarray:
        """A row for each of SCORE_NAMES."""
        *uplift, response = self.estimators[fold].predict(x)
        centred = np.array(uplift) - self.means[fold][:, None] + self.means.mean()
        return np.array([self.weights[fold] @ centred, *centred, response])


@storable
@dataclass(frozen=True)
class ResponseOnlyModel:
    """Predicts the conversion probability only, for an arm without a control group."""

    responses: list[ResponseModel]

    def predict(self, x: FeatureMatrices, fold: int) -> np.ndarray:
        scores = np.full((len(SCORE_NAMES), len(x.tree_features)), np.nan)
        scores[-1] = self.responses[fold].predict(x).mean(axis=0)
        return scores


def fit_arm(experiment: Experiment, fold: np.ndarray) -> CrossFit | ResponseOnlyModel | None:
    """None if there are too few rows or outcomes."""
    control_count, treated_count = np.bincount(experiment.is_treated, minlength=2)
    has_balanced_folds = np.bincount(fold).max() < len(fold) / 2
    has_both_outcomes = np.bincount(experiment.converted, minlength=2).min() >= MIN_ROWS_PER_CLASS
    if treated_count < MIN_ROWS_PER_GROUP or not has_both_outcomes or not has_balanced_folds:
        return None
    if not control_count:
        return ResponseOnlyModel([ResponseModel.fit(experiment.take(fold != index)) for index in range(FOLDS)])
    return CrossFit.fit(experiment, fold) if control_count >= MIN_ROWS_PER_GROUP else None
