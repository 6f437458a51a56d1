"""Reuse, retraining and promotion, on a registry held in memory."""

import os
from dataclasses import asdict, replace

import duckdb
import pyarrow as pa
import pytest
import skops.io
from panels import CHURN, FEATURES, LABELS, concatenate_snapshots, get_cutoff_date, simulate_snapshot
from sklearn.preprocessing import FunctionTransformer
from skops.io.exceptions import UntrustedTypesFoundException

from regulars.classification.learner import fit_classifiers
from regulars.classification.predictor import Predictor
from regulars.ml import registry
from regulars.ml.lifecycle import Lifecycle
from regulars.runtime.tables import Table

STORE_SCHEMA = pa.schema(registry.METADATA_FIELDS | registry.CONTENT_FIELDS)
EMPTY_STORE = STORE_SCHEMA.empty_table()


def log_odds_by_x(x, y):
    return 1.5 * x


def log_odds_by_y(x, y):
    return 1.5 * y


def to_table(rows):
    return Table(duckdb.connect().from_arrow(rows if isinstance(rows, pa.Table) else pa.Table.from_pylist(rows)))


def simulate_months(months, log_odds=log_odds_by_x, **options):
    return [simulate_snapshot(month, log_odds, **options) for month in months]


def run_lifecycle(stored, snapshots, month, task=CHURN, retrain_days=30, x_mean=0.0, amount=100.0, later_rows=0.0):
    """The rows that the post-hook would append to the registry."""
    schedule = {
        "history_key": "order_lines",
        "as_of": get_cutoff_date(month),
        "retrain_days": retrain_days,
        "drift_limit": 0.25,
    }
    totals = [
        {"history_key": "order_lines", "activity_date": get_cutoff_date(0), "row_count": 10.0, "amount": amount},
        {"history_key": "order_lines", "activity_date": get_cutoff_date(month), "row_count": later_rows, "amount": 0.0},
    ]
    open_rows = simulate_snapshot(month, log_odds_by_x, x_mean=x_mean, is_open=True, task=task.task)
    fits = fit_classifiers(
        Lifecycle(to_table([asdict(task) | schedule]), to_table(totals), to_table(stored)),
        to_table([asdict(task)]),
        to_table([asdict(feature) for feature in FEATURES]),
        to_table(concatenate_snapshots(*snapshots, open_rows)),
    )
    assert fits["is_champion"].to_pylist().count(True) == 1
    return fits.filter(fits["is_new"]).select(STORE_SCHEMA.names)


def get_decisions(versions):
    return [(version["fit_reason"], version["is_accepted"]) for version in versions.to_pylist()]


def replace_values(stored, **values):
    return pa.Table.from_pylist([row | values for row in stored.to_pylist()], STORE_SCHEMA)


@pytest.fixture(scope="module")
def champion():
    return run_lifecycle(EMPTY_STORE, simulate_months(range(4)), month=4)


def test_champion_is_reused_until_due(champion):
    assert get_decisions(champion) == [("first fit", True)]
    assert get_decisions(run_lifecycle(champion, simulate_months(range(4)), month=4)) == []
    assert get_decisions(run_lifecycle(champion, simulate_months(range(5)), month=5, retrain_days=31)) == []


def test_better_challenger_is_promoted(champion):
    snapshots = simulate_months(range(4)) + simulate_months([4, 5], log_odds_by_y)
    (challenger,) = run_lifecycle(champion, snapshots, month=6).to_pylist()
    assert (challenger["fit_reason"], challenger["is_accepted"], challenger["contest_rows"]) == ("schedule", True, 1200)
    assert challenger["challenger_log_loss"] < challenger["champion_log_loss"]


def test_worse_challenger_is_rejected_and_not_retried_at_once(champion):
    snapshots = simulate_months(range(4), lambda x, y: 0 * x) + simulate_months([4])
    rejected = run_lifecycle(champion, snapshots, month=5)
    assert get_decisions(rejected) == [("schedule", False)]
    assert rejected["predictor"].null_count == 1
    assert get_decisions(run_lifecycle(pa.concat_tables([champion, rejected]), snapshots, month=5)) == []


def test_thin_challenger_does_not_replace_a_model(champion):
    assert get_decisions(run_lifecycle(champion, simulate_months([4]), month=5)) == [("schedule", False)]


@pytest.mark.parametrize(("change", "reason"), [({"x_mean": 1.5}, "drift"), ({"later_rows": 11.0}, "history doubled")])
def test_drift_and_growth_trigger_a_challenger_early(champion, change, reason):
    versions = run_lifecycle(champion, simulate_months(range(5)), month=5, retrain_days=365, **change)
    assert versions["fit_reason"].to_pylist() == [reason]


def test_thin_champion_is_replaced_before_the_schedule():
    thin = run_lifecycle(EMPTY_STORE, simulate_months([0]), month=1)
    assert thin["thin_reason"].null_count == 0
    versions = run_lifecycle(thin, simulate_months(range(3)), month=3, retrain_days=365)
    assert get_decisions(versions) == [("thin champion", True)]


def test_no_challenger_without_new_outcomes(champion):
    assert get_decisions(run_lifecycle(champion, simulate_months(range(4)), month=9)) == []
    assert get_decisions(run_lifecycle(champion, simulate_months(range(4), seed=1), month=9)) == []


def test_changed_undated_labels_retire_the_champion():
    labels = simulate_snapshot(0, log_odds_by_x, 200, task=LABELS.task)
    stored = run_lifecycle(EMPTY_STORE, [labels], 0, LABELS)
    assert get_decisions(run_lifecycle(stored, [labels.assign(cutoff_date=get_cutoff_date(1))], 1, LABELS)) == []
    labels.loc[0, "outcome"] = not labels.outcome[0]
    assert run_lifecycle(stored, [labels], 1, LABELS, retrain_days=365)["is_accepted"].to_pylist() == [True]


def test_champion_that_does_not_match_the_build_is_retired(champion):
    past = simulate_months(range(4))
    assert get_decisions(run_lifecycle(champion, past[:3], month=3)) == [
        ("champion is later than the as-of date", True)
    ]
    other_task = replace(CHURN, signature="another")
    assert get_decisions(run_lifecycle(champion, past, 4, other_task)) == [
        ("source, features or definition changed", True)
    ]
    assert get_decisions(run_lifecycle(champion, simulate_months(range(4), log_odds_by_y), month=4)) == [
        ("data changed", True)
    ]
    assert get_decisions(run_lifecycle(champion, past, month=5, amount=500.0)) == [("data changed", True)]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"libraries": "scikit-learn 0.1"}, "library upgrade"),
        ({"format_version": 1}, "library upgrade"),
        ({"predictor": b"damaged"}, "stored model unreadable"),
        ({"report": b"damaged"}, "stored model unreadable"),
    ],
)
def test_unusable_stored_model_is_fitted_again(champion, change, reason):
    versions = run_lifecycle(replace_values(champion, **change), simulate_months(range(4)), month=4)
    assert get_decisions(versions) == [(reason, True)]


def test_stored_model_cannot_name_code_to_run():
    fits = to_table(
        [{"task": "churn", "is_champion": True, "predictor": skops.io.dumps(FunctionTransformer(os.getcwd))}]
    )
    with pytest.raises(UntrustedTypesFoundException):
        registry.load_champions(fits, Predictor)


def test_fit_on_an_earlier_date_does_not_displace_the_champion(champion):
    past = simulate_months(range(4))
    stored = pa.concat_tables([champion, run_lifecycle(champion, past[:3], month=3)])
    assert len(stored) == 2
    assert get_decisions(run_lifecycle(stored, past, month=4)) == []
