"""Tunes each family's hyperparameters, selects the families to blend, and calibrates the blend."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.optimize import minimize_scalar

from regulars.classification.ensemble import (
    FeaturePipeline,
    compute_min_probability,
    compute_sampling_offset,
    fit_estimator,
    predict_estimator,
)
from regulars.classification.estimators import BOOSTING, CANDIDATE_SPECS, FOREST, LOGISTIC, TREE, EstimatorSpec
from regulars.classification.examples import Examples
from regulars.classification.metrics import compute_log_loss, compute_log_losses
from regulars.ml.encoding import Column
from regulars.ml.serialization import storable
from regulars.runtime.threads import map_in_threads

# The first is the default. Another is selected only if its log loss is lower by two standard errors.
BLENDS = [[LOGISTIC, FOREST, BOOSTING], [LOGISTIC, BOOSTING], [LOGISTIC], [TREE], [FOREST], [BOOSTING]]
DEFAULT_SPECS = [
    EstimatorSpec(LOGISTIC, 0.03),
    EstimatorSpec(TREE, 3),
    EstimatorSpec(FOREST, 5),
    EstimatorSpec(BOOSTING, 2, rounds=40),
]
TUNING_ROWS = 20_000
MIN_TUNING_ROWS_PER_CLASS = 10
MIN_BOOSTING_ROUNDS = 40
# The weight of the quadratic penalty that shrinks the calibration slope to 1, relative to the summed log loss.
SLOPE_PENALTY = 4.0


def tune_estimators(columns: list[Column], examples: Examples) -> list[EstimatorSpec]:
    """The best hyperparameters of each family, by log loss on a held-out quarter of the customers."""
    examples = examples.take(np.arange(0, len(examples), max(1, round(len(examples) / TUNING_ROWS))))
    is_held_out = examples.assign_customer_folds(4 * 7) < 7
    if (
        min(examples.count_minority_rows(is_held_out), examples.count_minority_rows(~is_held_out))
        < MIN_TUNING_ROWS_PER_CLASS
    ):
        return DEFAULT_SPECS
    train, test = examples.take(~is_held_out), examples.take(is_held_out)
    pipeline, values = FeaturePipeline.fit(columns, train)
    test_values, offset = pipeline.transform(test.inputs), compute_sampling_offset(train)

    def evaluate_spec(spec: EstimatorSpec) -> tuple[float, EstimatorSpec]:
        estimator = fit_estimator(spec, pipeline, values, train)
        matrix = pipeline.build_matrix(test_values, spec.family)
        if spec.family != BOOSTING:
            return compute_log_loss(
                offset + predict_estimator(estimator, matrix, compute_min_probability(train)), test
            ), spec
        losses = [compute_log_loss(offset + stage, test) for stage in estimator.predict_stages(matrix)]
        # LightGBM stops early if no leaf can be split, so there may be fewer stages than MIN_BOOSTING_ROUNDS.
        first_stage = min(MIN_BOOSTING_ROUNDS, len(losses)) - 1
        best_stage = first_stage + int(np.argmin(losses[first_stage:]))
        return losses[best_stage], replace(spec, rounds=max(best_stage + 1, MIN_BOOSTING_ROUNDS))

    results = map_in_threads(evaluate_spec, CANDIDATE_SPECS)
    return [
        min((pair for pair in results if pair[1].family == default.family), key=lambda pair: pair[0])[1]
        for default in DEFAULT_SPECS
    ]


def average_log_odds(log_odds: dict[str, np.ndarray], families: list[str]) -> np.ndarray:
    mean: np.ndarray = np.mean([log_odds[family] for family in families], axis=0)
    return mean


@storable
@dataclass(frozen=True)
class Blend:
    """Families whose log-odds are averaged, and a slope that corrects over- or under-confidence.

    The slope is applied about `pivot` and preserves the mean, because a test window's base rate is mostly seasonal.
    """

    families: list[str]
    slope: float
    pivot: float

    @classmethod
    def fit(cls, log_odds: dict[str, np.ndarray], examples: Examples) -> Self:
        """`log_odds` holds each family's out-of-sample predictions."""
        if examples.count_minority_rows() < MIN_TUNING_ROWS_PER_CLASS:
            return cls(BLENDS[0], 1.0, 0.0)
        losses = [
            examples.weight * compute_log_losses(average_log_odds(log_odds, blend), examples.outcome)
            for blend in BLENDS
        ]
        gain_lower_bounds = [
            (losses[0] - loss).mean() - 2 * (losses[0] - loss).std() / len(loss) ** 0.5 for loss in losses
        ]
        families = BLENDS[int(np.argmax(gain_lower_bounds))]

        blended = average_log_odds(log_odds, families)
        pivot = _compute_pivot(blended, examples.weight)
        intercept = minimize_scalar(lambda offset: compute_log_loss(blended + offset, examples), bounds=(-5, 5)).x
        slope = minimize_scalar(
            lambda slope: (
                len(examples) * compute_log_loss(pivot + intercept + slope * (blended - pivot), examples)
                + SLOPE_PENALTY * (slope - 1) ** 2
            ),
            bounds=(0.05, 1.5),
        ).x
        return cls(families, round(float(slope), 3), pivot)

    def calibrate(self, blended: np.ndarray) -> np.ndarray:
        calibrated: np.ndarray = self.pivot + self.slope * (blended - self.pivot)
        return calibrated


def _compute_pivot(log_odds: np.ndarray, weight: np.ndarray) -> float:
    """The log-odds about which a small change of slope preserves the mean probability."""
    sensitivity = weight / (2 + 2 * np.cosh(log_odds.clip(-30, 30)))
    return round(float(np.average(log_odds, weights=sensitivity)), 6)
