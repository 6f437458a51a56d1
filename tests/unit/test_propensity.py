"""Calibration of the campaign adjustment, on simulated campaigns whose effect is known."""

import numpy as np
import pyarrow as pa
import pytest
from scipy.special import expit

from regulars.runtime.threads import limit_native_threads
from regulars.uplift.propensity import Sample, fit_assignment

COVARIATES = ["send", "day", "tier", "spend", "age"]
# The probability of treatment and the conversion rate without it.
SCENARIOS = {
    "random": lambda x: (0.5, 0.1 + 0.3 * x["is_premium"]),
    "send": lambda x: (0.1 + 0.07 * x["day"], 0.4 - 0.03 * x["day"]),
    "category": lambda x: (0.3 + 0.5 * x["is_premium"], 0.1 + 0.3 * x["is_premium"]),
    "weak": lambda x: (0.47 + 0.1 * x["is_premium"], 0.1 + 0.3 * x["is_premium"]),
    "numeric": lambda x: (expit(1.5 * x["log_spend"]), 0.7 * expit(1.5 * x["log_spend"] - 1)),
    "u_shape": lambda x: (expit(x["age"] ** 2 - 1), 0.6 * expit(x["age"] ** 2 - 2)),
    "several": lambda x: (
        expit(x["log_spend"] + x["is_premium"] - 0.2 * x["day"] + 0.5 * x["age"]),
        0.7 * expit(x["log_spend"] + x["is_premium"] - 0.2 * x["day"] + 0.5 * x["age"] - 0.5),
    ),
    "interaction": lambda x: (
        0.25 + 0.5 * ((x["age"] > 0) ^ (x["day"] > 4)),
        0.1 + 0.3 * ((x["age"] > 0) ^ (x["day"] > 4)),
    ),
    "partial_overlap": lambda x: (np.where(x["log_spend"] > 0.5, 1, 0.4), 0.7 * expit(1.5 * x["log_spend"] - 1)),
    "threshold": lambda x: (x["log_spend"] > 0.5, 0.7 * expit(x["log_spend"])),
    "linear_rule": lambda x: (x["log_spend"] + x["age"] > 0.5, 0.7 * expit(x["log_spend"] + x["age"])),
}


def simulate_sample(scenario, row_count, effect, seed, has_probabilities=False):
    random = np.random.default_rng(seed)
    x = {"day": random.integers(0, 10, row_count), "is_premium": random.random(row_count) < 0.3}
    x |= {"log_spend": random.normal(size=row_count), "age": random.normal(size=row_count)}
    propensity, base_rate = SCENARIOS[scenario](x)
    is_treated = random.random(row_count) < propensity
    converted = random.random(row_count) < base_rate + effect * is_treated
    columns = {
        "send": x["day"].astype(str),
        "day": x["day"],
        "tier": np.where(x["is_premium"], "premium", "basic"),
        "spend": np.exp(x["log_spend"]),
        "age": x["age"],
        "converted": converted,
        "revenue": 10.0 * converted,
        "weight": 1 / np.where(is_treated, propensity, 1 - propensity) if has_probabilities else np.ones(row_count),
    }
    return Sample.from_table(pa.table(columns), COVARIATES, is_treated)


def compute_z_score(sample, effect):
    """The error of the estimate in standard errors, by the formula of the macro `compare_groups`."""
    assignment, weight, expected = fit_assignment(sample), sample.weight, 0
    if assignment.method == "no overlap":
        return np.nan
    if assignment.adjustment:
        weight, expected, _ = assignment.adjustment.predict(sample.values, sample.is_treated)
    group, residuals = sample.is_treated.astype(int), sample.converted - expected
    shares = weight / np.bincount(group, weight)[group]
    means = np.bincount(group, shares * residuals)
    variance = assignment.variance_factor * ((shares * (residuals - means[group])) ** 2).sum()
    return (means[1] - means[0] - effect) / np.sqrt(variance)


@pytest.fixture(autouse=True)
def use_one_thread():
    with limit_native_threads():
        yield


@pytest.mark.parametrize(("row_count", "effect"), [(300, 0), (2000, 0), (2000, 0.1)])
def test_intervals_cover_the_true_effect_in_95_percent_of_confounded_campaigns(row_count, effect):
    scenarios = ["send", "category", "weak", "numeric", "u_shape", "several", "interaction", "partial_overlap"]
    z_scores = np.array(
        [
            compute_z_score(simulate_sample(scenario, row_count, effect, [row_count, index, seed]), effect)
            for index, scenario in enumerate(scenarios)
            for seed in range(12)
        ]
    )
    assert (np.abs(z_scores) > 1.96).mean() < 0.11
    assert z_scores.mean() == pytest.approx(0, abs=0.35)
    assert z_scores.std() == pytest.approx(1, abs=0.2)


def test_randomised_campaigns_are_unadjusted():
    methods = [fit_assignment(simulate_sample("random", 1000, 0.05, seed)).method for seed in range(60)]
    assert methods.count("unadjusted") >= 56


def test_supplied_probabilities_are_kept_only_if_they_balance_the_groups():
    sample = simulate_sample("category", 2000, 0, 0, has_probabilities=True)
    assert fit_assignment(sample).method == "unadjusted"
    sample.weight[:] = np.where(sample.is_treated, 2.5, 1.6)
    assert fit_assignment(sample).method == "adjusted"


@pytest.mark.parametrize("row_count", [40, 3000])
def test_assignment_by_a_threshold_has_no_overlap(row_count):
    assignment = fit_assignment(simulate_sample("threshold", row_count, 0, 0))
    assert (assignment.method, assignment.confounders) == ("no overlap", ("spend",))


def test_assignment_by_a_linear_rule_has_no_overlap():
    assert fit_assignment(simulate_sample("linear_rule", 3000, 0, 0)).method == "no overlap"


@pytest.mark.parametrize("row_count", [1, 2, 5, 12])
def test_tiny_campaigns_are_unadjusted(row_count):
    assert fit_assignment(simulate_sample("random", row_count, 0, 0)).method == "unadjusted"
