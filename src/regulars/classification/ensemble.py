"""A feature pipeline and the estimators that are fitted on its output."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from regulars.classification.estimators import (
    BOOSTING,
    LOGISTIC,
    EstimatorSpec,
)
from regulars.classification.examples import Examples
from regulars.classification.screening import tabulate_features
from regulars.ml.boosting import BoostedTrees
from regulars.ml.encoding import BASKET_COLUMN, Column, EncodedFeatures, NumericColumn
from regulars.ml.serialization import storable

MAX_SELECTION_P_VALUE = 0.1
BASKET_FOLDS = 3


@storable
@dataclass(frozen=True)
class FeaturePipeline:
    """Feature selection and the basket signal, fitted on training rows only."""

    columns: list[Column]
    selected: list[int]
    basket_model: LogisticRegression | None

    @classmethod
    def fit(cls, columns: list[Column], examples: Examples) -> tuple[Self, np.ndarray]:
        """Also returns the training rows' values, in which the basket signal is an out-of-fold prediction."""
        values, basket_model = examples.inputs.values, None
        if examples.inputs.baskets.shape[1]:
            basket_model, signal = _fit_basket_signal(examples)
            columns, values = [*columns, NumericColumn.fit(BASKET_COLUMN, signal)], np.column_stack([values, signal])
        contingency_tables = tabulate_features(
            columns, replace(examples, inputs=replace(examples.inputs, values=values))
        )
        p_values = np.array([contingency.compute_p_value() for contingency in contingency_tables])
        selected = np.flatnonzero(p_values <= max(MAX_SELECTION_P_VALUE, p_values.min()))
        return cls(columns, selected.tolist(), basket_model), values

    def transform(self, inputs: EncodedFeatures) -> np.ndarray:
        if self.basket_model is None:
            return inputs.values
        signal = self.basket_model.decision_function(_normalise_baskets(inputs.baskets)).astype(np.float32)
        return np.column_stack([inputs.values, signal])

    def build_matrix(self, values: np.ndarray, family: str) -> np.ndarray:
        """Boosting gets all features, because univariate selection would drop those that only interact."""
        parts = []
        for index in range(len(self.columns)) if family == BOOSTING else self.selected:
            column = self.columns[index]
            parts += (
                column.encode_linear_features(values[:, index])
                if family == LOGISTIC
                else column.encode_tree_features(values[:, index])
            )
        return np.array(parts, dtype=np.float64 if family in (LOGISTIC, BOOSTING) else np.float32).T


def fit_estimator(spec: EstimatorSpec, pipeline: FeaturePipeline, values: np.ndarray, examples: Examples) -> Any:
    """Fits without sample weights; `compute_sampling_offset` corrects the log-odds afterwards."""
    return spec.fit(pipeline.build_matrix(values, spec.family), examples)


def compute_sampling_offset(examples: Examples) -> float:
    """The log-odds offset that corrects for oversampling the minority class."""
    return float(logit(np.average(examples.outcome, weights=examples.weight)) - logit(examples.outcome.mean()))


@storable
@dataclass(frozen=True)
class Ensemble:
    """One fitted estimator per family."""

    pipeline: FeaturePipeline
    estimators: dict[str, Any]
    offset: float
    min_probability: float

    @classmethod
    def fit(cls, specs: list[EstimatorSpec], columns: list[Column], examples: Examples) -> Self:
        examples = examples.drop_short_histories()
        pipeline, values = FeaturePipeline.fit(columns, examples)
        estimators = {spec.family: fit_estimator(spec, pipeline, values, examples) for spec in specs}
        return cls(pipeline, estimators, compute_sampling_offset(examples), compute_min_probability(examples))

    def select_families(self, families: list[str]) -> Ensemble:
        return replace(self, estimators={family: self.estimators[family] for family in families})

    def predict_log_odds(self, values: np.ndarray) -> dict[str, np.ndarray]:
        return {
            family: self.offset
            + predict_estimator(estimator, self.pipeline.build_matrix(values, family), self.min_probability)
            for family, estimator in self.estimators.items()
        }

    def predict_mean_log_odds(self, values: np.ndarray) -> np.ndarray:
        blended: np.ndarray = np.mean(list(self.predict_log_odds(values).values()), axis=0)
        return blended


def compute_min_probability(examples: Examples) -> float:
    """The minimum distance of a tree's probability from 0 and 1, which keeps a pure leaf's log-odds finite."""
    return examples.count_minority_rows() / len(examples) / 50


def predict_estimator(estimator: Any, matrix: np.ndarray, min_probability: float) -> np.ndarray:
    if isinstance(estimator, BoostedTrees):
        return estimator.predict_raw(matrix)[:, 0]
    if isinstance(estimator, LogisticRegression):
        return np.asarray(estimator.decision_function(matrix))
    return np.asarray(logit(estimator.predict_proba(matrix)[:, 1].clip(min_probability, 1 - min_probability)))


def _fit_basket_signal(examples: Examples) -> tuple[LogisticRegression, np.ndarray]:
    baskets, folds = _normalise_baskets(examples.inputs.baskets), examples.assign_customer_folds(BASKET_FOLDS)
    model = LogisticRegression(alpha=1 / 0.3, max_iter=300).fit(baskets, examples.outcome)
    signal = np.full(len(examples), model.intercept_[0], dtype=np.float32)
    for fold in np.unique(folds):
        if examples.count_minority_rows(folds != fold):
            fold_model = LogisticRegression(alpha=1 / 0.3, max_iter=300).fit(
                baskets[folds != fold], examples.outcome[folds != fold]
            )
            signal[folds == fold] = fold_model.decision_function(baskets[folds == fold])
    return model, signal


def _normalise_baskets(baskets: sparse.csr_matrix) -> sparse.csr_matrix:
    """Scales each row down by its product count, so that large baskets do not dominate."""
    return sparse.diags((1 + baskets.getnnz(axis=1) / 10) ** -0.5) @ baskets
