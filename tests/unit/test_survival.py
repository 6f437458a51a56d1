"""Survival statistics and CHAID against independent implementations and simulated truth."""

import numpy as np
import pyarrow as pa
import pytest
from scipy.stats import chi2_contingency
from statsmodels.duration.hazard_regression import PHReg

from regulars.classification.chaid import grow_tree
from regulars.ml.encoding import Encoder
from regulars.survival.cox import Cox
from regulars.survival.forecasts import Forecaster, read_spells
from regulars.survival.hazards import BOOSTED, COX, HazardModel
from regulars.survival.metrics import compute_auc_at_month, compute_concordance
from regulars.survival.terms import Terms


def censor_lifetimes(lifetimes, random):
    observed_months = random.integers(1, 36, len(lifetimes))
    return np.minimum(lifetimes, observed_months).astype(int), lifetimes <= observed_months


@pytest.mark.parametrize("seed", range(3))
def test_cox_equals_statsmodels(seed):
    random = np.random.default_rng(seed)
    x = random.normal(size=(1500, 3))
    months, has_ended = censor_lifetimes(np.ceil(random.exponential(15 * np.exp(-x @ [0.7, -0.4, 0]))), random)
    fitted, reference = Cox.fit(x, months, has_ended), PHReg(months, x, has_ended, ties="efron").fit()
    assert fitted.coefficients == pytest.approx(reference.params, abs=1e-5)
    assert fitted.standard_errors == pytest.approx(reference.bse, rel=1e-4)


def test_a_time_varying_effect_fails_the_proportionality_check():
    random = np.random.default_rng(0)
    x = random.normal(size=(4000, 2))
    hazard = 0.05 * np.exp(0.5 * x[:, :1] + np.where(np.arange(60) < 5, x[:, 1:], 0))
    months, has_ended = censor_lifetimes(
        1 + np.c_[random.random(hazard.shape) < hazard, np.ones(4000)].argmax(axis=1), random
    )
    steady, fading = Cox.fit(x, months, has_ended).proportionality_p_values
    assert steady > 0.01
    assert fading < 1e-6


def test_metrics_equal_a_count_of_pairs():
    random = np.random.default_rng(0)
    risk, lifetimes = random.integers(0, 9, 300), random.integers(1, 20, 300)
    months, has_ended = censor_lifetimes(lifetimes, random)
    is_first = has_ended[:, None] & ((months[:, None] < months) | ((months[:, None] == months) & ~has_ended))
    agrees = (np.sign(risk[:, None] - risk) + 1) / 2
    assert compute_concordance(risk, months, has_ended) == pytest.approx(agrees[is_first].mean())
    expected = agrees[lifetimes <= 6][:, lifetimes > 6].mean()
    assert compute_auc_at_month(risk, lifetimes, np.ones(300, dtype=bool), 6) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("method", [COX, BOOSTED])
def test_forecasts_match_ground_truth_with_nulls_and_a_constant_column(method):
    random = np.random.default_rng(0)
    is_risky = random.random(8000) < 0.5
    months, has_ended = censor_lifetimes(random.geometric(np.where(is_risky, 0.1, 0.02)), random)
    covariates = {
        "plan": np.where(is_risky, "trial", "full"),
        "age": pa.array(random.normal(40, 9, 8000), mask=random.random(8000) < 0.2),
        "country": ["here"] * 8000,
    }
    spells = {
        "customer_id": ["c"] * 8000,
        "billing_months": [1] * 8000,
        "tenure_months": months,
        "has_ended": has_ended,
    }
    table, labels = pa.table(covariates | spells), {name: name for name in covariates}
    encoder = Encoder.fit(table, list(labels))
    terms = Terms.fit(encoder.columns, labels, encoder.encode_values(table))
    assert [remark.split()[0] for remark in terms.remarks] == ["country", "blanks"]
    forecast = (
        Forecaster(encoder, HazardModel.fit(method, read_spells(table, encoder), terms)).forecast(table).to_pandas()
    )
    by_plan = forecast[months < 10].groupby(is_risky[months < 10])
    assert by_plan.stays_6_months.mean().tolist() == pytest.approx([0.98**6, 0.9**6], abs=0.03)
    assert by_plan.median_months_left.median()[True] == 7


def fit_tree(outcome, **columns):
    table = pa.table(columns)
    encoder = Encoder.fit(table, list(columns))
    return encoder.columns, list(grow_tree(encoder.columns, encoder.encode_values(table), outcome))


def test_chaid_merges_any_categories_but_only_neighbouring_numbers():
    random = np.random.default_rng(1)
    level = random.integers(0, 3, 6000)
    outcome = random.random(6000) < np.where(level == 1, 0.5, 0.2)
    (column,), (root, *_) = fit_tree(outcome, region=np.array(["a", "b", "c"])[level])
    assert sorted(sorted(column.bin_names[code] for code in group) for group in root.split.groups) == [
        ["a", "c"],
        ["b"],
    ]
    counts = [[(outcome & side).sum(), (~outcome & side).sum()] for side in (level == 1, level != 1)]
    test = chi2_contingency(counts, correction=False)
    assert root.split.chi_square == pytest.approx(test.statistic, rel=1e-3)
    assert root.split.log_p_value == pytest.approx(np.log(3 * test.pvalue), rel=1e-3)
    assert len(fit_tree(outcome, size=level)[1][0].split.groups) == 3


def test_chaid_false_split_rate_is_low():
    random = np.random.default_rng(0)
    trees = [
        fit_tree(random.random(800) < 0.3, number=random.random(800), letter=random.choice(list("abcdef"), 800))[1]
        for _ in range(40)
    ]
    assert sum(len(nodes) > 1 for nodes in trees) <= 4
