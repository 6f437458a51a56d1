"""The four classifier families and their hyperparameter grid."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

from regulars.classification.examples import Examples
from regulars.ml.boosting import fit_trees
from regulars.ml.serialization import storable

LOGISTIC = "logistic regression"
TREE = "decision tree"
FOREST = "random forest"
BOOSTING = "gradient boosting"
FOREST_TREES = 48
FOREST_ROWS_PER_TREE = 6000


@storable
@dataclass(frozen=True)
class EstimatorSpec:
    """`complexity` is the maximum depth of trees, or the inverse regularisation strength of logistic regression."""

    family: str
    complexity: float
    rounds: int = 0

    def __str__(self) -> str:
        return f"{self.family} ({'C' if self.family == LOGISTIC else 'depth'} {self.complexity:g})"

    def fit(self, matrix: np.ndarray, examples: Examples) -> Any:
        if self.family == LOGISTIC:
            return LogisticRegression(alpha=1 / self.complexity, solver="newton-cholesky").fit(matrix, examples.outcome)
        # Each leaf must hold several minority rows, so that its rate can be estimated.
        row_count, depth = len(examples), int(self.complexity)
        leaf_rows = int(
            max(min(5 * row_count / max(examples.count_minority_rows(), 1), row_count / 20), row_count**0.5 / 2, 5)
        )
        if self.family == TREE:
            tree = DecisionTreeClassifier(max_depth=depth, min_samples_leaf=2 * leaf_rows, random_state=0)
            return tree.fit(matrix, examples.outcome)
        if self.family == FOREST:
            forest = RandomForestClassifier(
                FOREST_TREES,
                max_depth=depth,
                min_samples_leaf=max(5, leaf_rows // 3),
                max_samples=min(row_count, FOREST_ROWS_PER_TREE),
                random_state=0,
            )
            return forest.fit(matrix, examples.outcome)
        return fit_trees(
            matrix,
            examples.outcome,
            objective="binary",
            num_iterations=self.rounds,
            learning_rate=0.08,
            max_depth=depth,
            min_data_in_leaf=leaf_rows,
            feature_fraction_bynode=0.5,
            lambda_l2=5,
        )


CANDIDATE_SPECS = [
    *(EstimatorSpec(LOGISTIC, inverse_penalty) for inverse_penalty in (0.003, 0.03, 0.3)),
    *(EstimatorSpec(TREE, depth) for depth in (3, 6)),
    *(EstimatorSpec(FOREST, depth) for depth in (5, 9)),
    *(EstimatorSpec(BOOSTING, depth, rounds=150) for depth in (2, 3, 5)),
]
