"""Five estimators of a customer's uplift from one arm and its control group.

Weights give the treatment and control groups half of the total each. The four-class score (P(TR) - P(TN)) / P(T) +
(P(CN) - P(CR)) / P(C), halved, is then P(TR) - P(TN) + P(CN) - P(CR).
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.special import softmax
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression, Ridge

from regulars.ml.boosting import BoostedTrees, fit_trees
from regulars.ml.serialization import storable

ESTIMATOR_NAMES = [
    "four_class",
    "two_model_linear",
    "two_model_boosted",
    "doubly_robust_linear",
    "doubly_robust_boosted",
]


@dataclass(frozen=True)
class FeatureMatrices:
    tree_features: np.ndarray
    linear_features: np.ndarray

    def take(self, rows: np.ndarray) -> FeatureMatrices:
        return FeatureMatrices(self.tree_features[rows], self.linear_features[rows])


@dataclass(frozen=True)
class Experiment:
    x: FeatureMatrices
    is_treated: np.ndarray
    converted: np.ndarray
    weight: np.ndarray

    def take(self, rows: np.ndarray) -> Experiment:
        return Experiment(self.x.take(rows), self.is_treated[rows], self.converted[rows], self.weight[rows])

    def compute_balanced_weights(self) -> np.ndarray:
        totals = np.bincount(self.is_treated, self.weight, 2)
        return np.asarray(self.weight * len(self.weight) / 2 / totals[self.is_treated.astype(int)])

    def compute_pseudo_outcomes(self, if_treated: np.ndarray, if_control: np.ndarray) -> np.ndarray:
        """The doubly robust pseudo-outcome: an unbiased estimate of each row's uplift."""
        residuals = np.where(self.is_treated, self.converted - if_treated, if_control - self.converted)
        return np.asarray(if_treated - if_control + 2 * self.compute_balanced_weights() * residuals)


@storable
@dataclass(frozen=True)
class BoostedClassifier:
    """`trees` is None where the training rows have one class only."""

    classes: np.ndarray
    trees: BoostedTrees | None

    @classmethod
    def fit(cls, experiment: Experiment, labels: np.ndarray, weight: np.ndarray) -> Self:
        classes, codes = np.unique(labels, return_inverse=True)
        if len(classes) == 1:
            return cls(classes, None)
        parameters: dict[str, Any] = _get_boosting_parameters(experiment) | {"objective": "binary"}
        if len(classes) > 2:
            # LightGBM multiplies multiclass Hessians by this factor, which would shorten each Newton step.
            factor = len(classes) / (len(classes) - 1)
            parameters |= {name: factor * parameters[name] for name in ("learning_rate", "lambda_l2")}
            parameters |= {"objective": "multiclass", "num_class": len(classes)}
        return cls(classes, fit_trees(experiment.x.tree_features, codes, weight, **parameters))

    def predict_probability(self, x: FeatureMatrices, labels: list[int]) -> np.ndarray:
        """The probability of any of `labels`."""
        scores = self.trees.predict_raw(x.tree_features) if self.trees else np.zeros((len(x.tree_features), 1))
        probabilities = softmax(np.hstack([0 * scores, scores]) if len(self.classes) == 2 else scores, axis=1)
        return np.asarray(probabilities[:, np.isin(self.classes, labels)].sum(axis=1))


@storable
@dataclass(frozen=True)
class ResponseModel:
    """The conversion probability in the treatment or the control group."""

    linear: Any
    boosted: BoostedClassifier

    @classmethod
    def fit(cls, group: Experiment) -> Self:
        weight = group.weight / group.weight.mean()
        linear = (
            LogisticRegression(alpha=10, solver="newton-cholesky") if np.ptp(group.converted * 1) else DummyClassifier()
        )
        linear.fit(group.x.linear_features, group.converted, sample_weight=weight)
        return cls(linear, BoostedClassifier.fit(group, group.converted, weight))

    def predict(self, x: FeatureMatrices) -> np.ndarray:
        linear = self.linear.predict_proba(x.linear_features)[:, self.linear.classes_].sum(axis=1)
        return np.array([linear, self.boosted.predict_probability(x, [True])])


@storable
@dataclass(frozen=True)
class UpliftEstimators:
    treated: ResponseModel
    control: ResponseModel
    four_class: BoostedClassifier
    robust_linear: Ridge
    robust_boosted: BoostedTrees

    @classmethod
    def fit(cls, experiment: Experiment) -> Self:
        treated = ResponseModel.fit(experiment.take(experiment.is_treated))
        control = ResponseModel.fit(experiment.take(~experiment.is_treated))
        classes = 2 * experiment.is_treated + experiment.converted
        four_class = BoostedClassifier.fit(experiment, classes, experiment.compute_balanced_weights())
        # Both response models are regularised strongly enough for their in-sample predictions to be used here.
        x = experiment.x
        effects = experiment.compute_pseudo_outcomes(treated.predict(x).mean(axis=0), control.predict(x).mean(axis=0))
        linear = Ridge(alpha=50 * x.linear_features.shape[1]).fit(x.linear_features, effects)
        parameters = _get_boosting_parameters(experiment) | {"objective": "l2", "learning_rate": 0.05}
        return cls(treated, control, four_class, linear, fit_trees(x.tree_features, effects, None, **parameters))

    def predict(self, x: FeatureMatrices) -> np.ndarray:
        """One row for each of ESTIMATOR_NAMES, and a last row with the conversion probability if treated."""
        treated = self.treated.predict(x)
        four_class = 2 * self.four_class.predict_probability(x, [0, 3]) - 1
        robust = [self.robust_linear.predict(x.linear_features), self.robust_boosted.predict_raw(x.tree_features)[:, 0]]
        return np.array([four_class, *(treated - self.control.predict(x)), *robust, treated.mean(axis=0)])


def _get_boosting_parameters(experiment: Experiment) -> dict[str, Any]:
    rows = len(experiment.converted)
    return {
        "num_iterations": 50 if rows > 3000 else 25,
        "learning_rate": 0.12,
        "max_depth": 3,
        "min_data_in_leaf": int(max(20, rows**0.5)),
        "lambda_l2": 10,
    }
