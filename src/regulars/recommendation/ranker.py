"""Predicts the probability that a candidate is bought, from the methods' scores and other features."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from regulars.ml.boosting import BoostedTrees, fit_trees
from regulars.ml.serialization import storable
from regulars.recommendation.candidates import Candidates

MAX_ROWS_PER_CLASS = 50_000
MIN_ROWS_PER_CLASS = 30
MIN_BOOSTING_POSITIVES = 500
# The maximum L2 penalty. It is lower for small training sets, whose scores would otherwise be nearly constant.
MAX_PENALTY = 500


@dataclass(frozen=True)
class TrainingSet:
    """Candidates at a past cutoff date, labelled by whether each was bought in the following window."""

    features: np.ndarray
    is_bought: np.ndarray
    weight: np.ndarray

    @classmethod
    def from_candidates(cls, candidates: Candidates, is_bought: np.ndarray) -> Self:
        # Lists are evaluated per customer, so customers with many purchases are down-weighted.
        weight = np.maximum(np.bincount(candidates.row, is_bought), 5)[candidates.row] ** -0.7
        return cls(candidates.build_feature_matrix(), is_bought, weight)

    @classmethod
    def concatenate(cls, parts: list[Self]) -> Self:
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))


@storable
@dataclass(frozen=True)
class Ranker:
    """A linear model scores all candidates. For the top ones, its log-odds are averaged with the boosted trees'."""

    coefficients: np.ndarray
    intercept: float
    trees: BoostedTrees | None
    offset: float

    @classmethod
    def fit(cls, training_set: TrainingSet) -> Self | None:
        class_rows = [np.flatnonzero(training_set.is_bought == label) for label in (True, False)]
        if min(map(len, class_rows)) < MIN_ROWS_PER_CLASS:
            return None
        random = np.random.default_rng(0)
        sampled_rows = [random.permutation(indexes)[:MAX_ROWS_PER_CLASS] for indexes in class_rows]
        offset = float(np.log(len(class_rows[0]) / len(sampled_rows[0]) * len(sampled_rows[1]) / len(class_rows[1])))
        rows = np.concatenate(sampled_rows)
        features, is_bought = training_set.features[rows].astype(np.float64), training_set.is_bought[rows]
        weight = training_set.weight[rows] / training_set.weight[rows].mean()

        scaler = StandardScaler().fit(features)
        penalty = min(MAX_PENALTY, len(sampled_rows[0]) / 10)
        regression = LogisticRegression(alpha=penalty, solver="newton-cholesky")
        regression.fit(scaler.transform(features), is_bought, weight)
        coefficients = regression.coef_[0] / scaler.scale_
        trees = None
        if len(sampled_rows[0]) >= MIN_BOOSTING_POSITIVES:
            trees = fit_trees(
                features,
                is_bought,
                weight,
                objective="binary",
                num_iterations=50,
                learning_rate=0.15,
                max_depth=4,
                min_data_in_leaf=200,
                feature_fraction_bynode=0.5,
            )
        return cls(coefficients, float(regression.intercept_[0] - coefficients @ scaler.mean_), trees, offset)

    def score_candidates(self, candidates: Candidates) -> np.ndarray:
        return np.asarray(candidates.compute_weighted_sum(self.coefficients) + self.intercept + self.offset)

    def rescore_candidates(self, features: np.ndarray, linear_scores: np.ndarray) -> np.ndarray:
        if self.trees is None or not len(features):
            return linear_scores
        return np.asarray((linear_scores + self.trees.predict_raw(features)[:, 0] + self.offset) / 2)


@storable
@dataclass(frozen=True)
class Rankers:
    """The rankers of new and of previously bought products. Each is None if it had too few training rows."""

    new: Ranker | None
    repeat: Ranker | None
