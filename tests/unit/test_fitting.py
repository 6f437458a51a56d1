"""The engine's statistics on simulated truth, without dbt."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from panels import CHURN, FEATURES, LABELS, concatenate_snapshots, simulate_snapshot
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from regulars.classification.examples import Examples
from regulars.classification.fitting import find_leaks, fit_task
from regulars.classification.level import align_by_cutoff
from regulars.classification.scoring import Scorer
from regulars.classification.task import Feature
from regulars.classification.validation import plan_validation
from regulars.ml.encoding import Encoder


def predict_probability(fit, rows):
    return expit(fit.predictor.predict_log_odds(concatenate_snapshots(rows)))


@pytest.mark.parametrize("seed", range(8))
def test_no_training_outcome_overlaps_its_test(seed):
    random = np.random.default_rng(seed)
    outcome_days, base = int(random.integers(1, 100)), random.uniform(-3, 0)
    rows = concatenate_snapshots(
        *(simulate_snapshot(month, lambda x, y: base + x, 200, seed) for month in range(random.integers(7, 15)))
    )
    examples = Examples.from_table(rows, Encoder.fit(rows, []))
    folds = plan_validation(examples, outcome_days, has_own_dates=False).folds
    for fold in folds:
        assert examples.cutoff_day[fold.train].max() + outcome_days <= examples.cutoff_day[fold.test].min()
    assert np.sum([fold.test for fold in folds], axis=0).max() == 1


def test_probabilities_recover_a_known_law():
    fit = fit_task(
        CHURN,
        concatenate_snapshots(*(simulate_snapshot(month, lambda x, y: 1.5 * x - 1, 1500) for month in range(4))),
        FEATURES,
    )
    fresh = simulate_snapshot(9, lambda x, y: x, 3000)
    assert np.abs(predict_probability(fit, fresh) - expit(1.5 * fresh.attribute__x - 1)).mean() < 0.025
    importance = {entry["topic"]: entry["auc_drop"] for entry in fit.report["importance"]}
    assert importance["attribute__x"] > 0.2 > 0.01 > importance["attribute__y"]

    scored = Scorer(CHURN, fit.predictor, serves_model=True).score_rows(concatenate_snapshots(fresh)).to_pandas()
    clear = fresh.attribute__x.abs() > 0.5
    assert (scored.topic_1[clear] == "attribute__x").all()
    assert (np.sign(scored.effect_1) == np.sign(fresh.attribute__x))[clear].all()


def test_features_that_matter_only_together_are_found():
    def compute_log_odds(x, y):
        return 2.5 * np.sign(x * y)

    fit = fit_task(
        CHURN,
        concatenate_snapshots(*(simulate_snapshot(month, compute_log_odds, 1500) for month in range(4))),
        FEATURES,
    )
    fresh = simulate_snapshot(9, compute_log_odds, 2000)
    assert roc_auc_score(fresh.outcome.astype(bool), predict_probability(fit, fresh)) > 0.88


def test_an_oversampled_rare_outcome_keeps_its_true_rate():
    everything = pd.concat(simulate_snapshot(month, lambda x, y: x - 5, 30_000) for month in range(4))
    drawn = everything[everything.outcome | (everything.index % 10 == 0)]
    fit = fit_task(CHURN, concatenate_snapshots(drawn.assign(weight=np.where(drawn.outcome, 1, 10))), FEATURES)
    assert predict_probability(fit, everything[:20_000]).mean() == pytest.approx(everything.outcome.mean(), rel=0.15)


@pytest.mark.parametrize("seed", range(4))
def test_noise_looks_like_noise_out_of_sample(seed):
    """Selection and tuning among many useless features must not flatter the backtest."""
    random = np.random.default_rng(seed)
    noise = {f"attribute__{number}": random.normal(size=400) for number in range(30)}
    rows = simulate_snapshot(0, lambda x, y: 0 * x, 400, seed).assign(**noise)
    fit = fit_task(LABELS, concatenate_snapshots(rows), [Feature(name, name, "number", False, False) for name in noise])
    backtest = pd.DataFrame(fit.report["backtest"].to_pylist())
    assert roc_auc_score(backtest.outcome, backtest.probability) < 0.58


@pytest.mark.parametrize("rows", [0, 5, 40, 200])
@pytest.mark.parametrize("base", [-20, 0, 20])
def test_thin_or_one_sided_data_gives_a_reason_or_a_model(rows, base):
    examples = simulate_snapshot(0, lambda x, y: base + x, 200).assign(attribute__y=np.nan, attribute__z=1.0)
    fit = fit_task(LABELS, concatenate_snapshots(examples).slice(0, rows), FEATURES)
    assert (fit.predictor.model is None) == (fit.thin_reason is not None)
    if fit.predictor.rule:
        probability = (
            Scorer(LABELS, fit.predictor, serves_model=True)
            .score_rows(concatenate_snapshots(examples))["probability"]
            .to_numpy()
        )
        assert ((probability > 0) & (probability < 1)).all()
        assert probability.mean() == pytest.approx(expit(base), abs=0.15)


@pytest.mark.parametrize("seed", range(5))
def test_a_strong_attribute_stays_and_a_settling_one_goes(seed):
    rows = simulate_snapshot(0, lambda x, y: 2 * x - 1, 4000, seed)
    assert roc_auc_score(rows.outcome.astype(bool), rows.attribute__x) > 0.84
    is_set = rows.outcome.astype(bool) & (rows.index % 4 == 0)
    rows = rows.assign(attribute__y=is_set.astype(float), attribute__z=rows.attribute__z + 4 * rows.outcome.astype(int))
    assert set(find_leaks(LABELS, concatenate_snapshots(rows), FEATURES)) == {"attribute__y", "attribute__z"}


def test_the_seasonal_level_shifts_each_cutoff_and_keeps_the_order():
    probability = np.tile([0.1, 0.3, 0.5], 3)
    rows = pa.table(
        {
            "cutoff_date": np.repeat([1, 2, 3], 3),
            "weight": np.ones(9),
            "seasonal_churn": np.repeat([0.7, 0.7, np.nan], 3),
            "season_weight": np.repeat([1, 0, np.nan], 3),
        }
    )
    seasonal, steady, unknown = align_by_cutoff(probability, rows).reshape(3, 3)
    assert seasonal.mean() == pytest.approx(0.7, abs=1e-5)
    assert (np.diff(seasonal) > 0).all()
    assert steady.tolist() == unknown.tolist() == [0.1, 0.3, 0.5]
