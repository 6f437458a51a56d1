"""Fits one task: screens for leaks, backtests the candidates, and refits the selected blend on all examples."""

from typing import Any

import numpy as np
import pyarrow as pa

from regulars.classification.ensemble import Ensemble
from regulars.classification.estimators import EstimatorSpec
from regulars.classification.examples import Examples
from regulars.classification.explanation import Explainer, compute_permutation_importance
from regulars.classification.level import align_by_cutoff
from regulars.classification.metrics import compute_log_loss, compute_roc_auc
from regulars.classification.predictor import Model, Predictor, convert_to_probability, round_probability
from regulars.classification.rules import FeatureRule, fit_rule
from regulars.classification.screening import detect_leak, tabulate_features
from regulars.classification.selection import BLENDS, Blend, average_log_odds, tune_estimators
from regulars.classification.task import BinaryTask, Feature
from regulars.classification.validation import (
    MIN_TEST_ROWS_PER_CLASS,
    MIN_TRAIN_ROWS_PER_CLASS,
    Fold,
    Validation,
    plan_validation,
)
from regulars.ml.encoding import Encoder
from regulars.ml.learner import Fit, to_records
from regulars.runtime.threads import map_in_threads

MIN_CALIBRATION_ROWS = 10
MIN_SCREENING_ROWS_PER_CLASS = 10
DIAGNOSTIC_ROWS = 15_000


def find_leaks(task: BinaryTask, table: pa.Table, features: list[Feature]) -> dict[str, str]:
    """Maps each feature with target leakage to the reason.

    Attributes hold current values, so leakage is strongest at the latest cutoff date. Behavioural features are
    point-in-time, and can leak only if the labels are undated.
    """
    untrusted = {
        feature.feature: feature
        for feature in features
        if not feature.is_trusted and (feature.kind != "behaviour" or task.is_undated)
    }
    encoder = Encoder.fit(table, list(untrusted))
    examples = Examples.from_table(table, encoder)
    leaks: dict[str, str] = {}
    if not len(examples):
        return leaks
    is_latest = examples.cutoff_day == examples.cutoff_day.max()
    is_panel = (
        len(np.unique(examples.customer_hash)) < len(examples)
        and examples.count_minority_rows(is_latest) >= MIN_SCREENING_ROWS_PER_CLASS
    )
    screened = examples.take(is_latest) if is_panel else examples
    if screened.count_minority_rows() >= MIN_SCREENING_ROWS_PER_CLASS:
        for column, contingency in zip(encoder.columns, tabulate_features(encoder.columns, screened), strict=True):
            if reason := detect_leak(column, contingency, untrusted[column.name].has_suspect_name):
                leaks[column.name] = reason
    return leaks


def fit_task(task: BinaryTask, table: pa.Table, features: list[Feature]) -> Fit[Predictor]:
    encoder = Encoder.fit(table, [feature.feature for feature in features])
    examples = Examples.from_table(table, encoder)
    if len(examples) < MIN_CALIBRATION_ROWS:
        fallback_note = (
            "The purchase model's estimate is served, ungraded." if task.kind == "churn" else "Nobody is scored."
        )
        reason = f"Only {len(examples)} past cases have a known outcome. {fallback_note}"
        return Fit(Predictor(encoder, None, None), thin_reason=reason)

    rule = fit_rule(encoder.columns, examples)
    labels = {
        feature.feature: feature.feature if feature.kind == "behaviour" else feature.label for feature in features
    }
    rule_name = f"past rate by {labels[rule.column.name]}" if isinstance(rule, FeatureRule) else "overall rate"
    validation = plan_validation(examples, task.outcome_days, task.has_own_dates)
    if validation is None or not encoder.columns:
        return Fit(Predictor(encoder, rule, None), rule=rule_name, thin_reason=_explain_thin_data(examples, encoder))

    # Hyperparameters are tuned on the earliest training set, which precedes every test window.
    specs = tune_estimators(encoder.columns, examples.take(validation.folds[-1].train))
    blend, report = _run_backtest(table, encoder, examples, validation, specs)
    selected_specs = [spec for spec in specs if spec.family in blend.families]
    ensemble = Ensemble.fit(selected_specs, encoder.columns, examples)
    values = ensemble.pipeline.transform(_sample_by_class(examples).inputs)
    explainer = Explainer.fit(
        ensemble.pipeline.columns, values, blend.calibrate(ensemble.predict_mean_log_odds(values))
    )
    predictor = Predictor(encoder, rule, Model(ensemble, blend, explainer, selected_specs))
    return Fit(
        predictor, report, algorithm=" + ".join(map(str, selected_specs)), validation=validation.name, rule=rule_name
    )


def _run_backtest(
    table: pa.Table, encoder: Encoder, examples: Examples, validation: Validation, specs: list[EstimatorSpec]
) -> tuple[Blend, dict[str, Any]]:
    def evaluate_fold(fold: Fold) -> tuple[Ensemble, dict[str, np.ndarray], np.ndarray]:
        train, test = examples.take(fold.train), examples.inputs.take(fold.test)
        ensemble = Ensemble.fit(specs, encoder.columns, train)
        return (
            ensemble,
            ensemble.predict_log_odds(ensemble.pipeline.transform(test)),
            fit_rule(encoder.columns, train).predict(test),
        )

    ensembles, fold_log_odds, rule_probabilities = zip(*map_in_threads(evaluate_fold, validation.folds), strict=True)
    rows = np.concatenate([np.flatnonzero(fold.test) for fold in validation.folds])
    test_examples = examples.take(rows)
    log_odds = {family: np.concatenate([fold[family] for fold in fold_log_odds]) for family in fold_log_odds[0]}
    blend = Blend.fit(log_odds, test_examples)

    selected_ensembles = [ensemble.select_families(blend.families) for ensemble in ensembles]
    folds = np.repeat(np.arange(len(selected_ensembles)), [fold.test.sum() for fold in validation.folds])
    train_examples = _sample_by_class(examples.take(validation.folds[0].train))
    probabilities = {
        "probability": convert_to_probability(_cross_fit_blend(log_odds, test_examples)),
        "rule_probability": round_probability(np.concatenate(rule_probabilities)),
    }
    backtest = table.select(["customer_id", "cutoff_date", "outcome", "weight", "value_at_stake"]).take(rows)
    levels = table.select(["cutoff_date", "weight", "seasonal_churn", "season_weight"]).take(rows)
    for name, probability in probabilities.items():
        backtest = backtest.append_column(name, [align_by_cutoff(probability, levels)])
    names = {spec.family: str(spec) for spec in specs}
    return blend, {
        "backtest": to_records(backtest),
        "training_auc": round(
            compute_roc_auc(
                selected_ensembles[0].predict_mean_log_odds(
                    selected_ensembles[0].pipeline.transform(train_examples.inputs)
                ),
                train_examples,
            ),
            6,
        ),
        "candidates": [
            {
                "candidate": " + ".join(names[family] for family in families),
                "log_loss": round(compute_log_loss(average_log_odds(log_odds, families), test_examples), 6),
                "roc_auc": round(compute_roc_auc(average_log_odds(log_odds, families), test_examples), 6),
                "is_chosen": families == blend.families,
            }
            for families in BLENDS
        ],
        "importance": [
            {"topic": topic, "auc_drop": drop}
            for topic, drop in compute_permutation_importance(selected_ensembles, test_examples, folds).items()
        ],
    }


def _cross_fit_blend(log_odds: dict[str, np.ndarray], test_examples: Examples) -> np.ndarray:
    """Scores each half of the customers with the blend selected on the other half, to avoid selection bias."""
    result = np.empty(len(test_examples))
    is_first_half = test_examples.assign_customer_folds(2 * 11) < 11
    for half in (is_first_half, ~is_first_half):
        blend = Blend.fit({family: values[~half] for family, values in log_odds.items()}, test_examples.take(~half))
        result[half] = blend.calibrate(average_log_odds(log_odds, blend.families)[half])
    return result


def _sample_by_class(examples: Examples) -> Examples:
    """A systematic sample of each class, so that the minority class is always represented."""
    step = -(-len(examples) // DIAGNOSTIC_ROWS)
    return examples.take(
        np.concatenate([np.flatnonzero(examples.outcome == outcome)[::step] for outcome in (True, False)])
    )


def _explain_thin_data(examples: Examples, encoder: Encoder) -> str:
    min_rows = MIN_TRAIN_ROWS_PER_CLASS + MIN_TEST_ROWS_PER_CLASS
    if not encoder.columns:
        cause = "No feature varies between customers."
    elif examples.count_minority_rows() < min_rows:
        cause = f"The rarer outcome has {examples.count_minority_rows()} cases, and a model needs {min_rows}."
    else:
        cause = "The history is too short to fit on one period and test on a later one."
    return f"{cause} The rule is served."
