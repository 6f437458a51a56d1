"""One database through a series of builds: the registry and the history must lose no rows."""

import time

import pandas as pd
import pytest
from fork_server import start_build
from harness import build
from sklearn.metrics import brier_score_loss, roc_auc_score
from support import get_running_models, kill_when, query_nonempty, sort_rows, write_inputs

from regulars.simulation import simulate_shop

FIRST_DAY = "2025-02-01"
KILL_DELAY_SECONDS = 0.3  # dbt logs a model's start before it compiles and runs it
SELECTION = ("--select", "+predictions.sql", "+model_registry", "+prediction_history", "+realised_accuracy")


def read_state(built):
    queries = ["select * exclude (is_champion) from model_registry", "select * from prediction_history"]
    return [sort_rows(query_nonempty(built, query)) for query in queries]


def assert_state_retained(before, built):
    for old, new in zip(before, read_state(built), strict=True):
        assert len(old.merge(new)) == len(old) > 0


def kill_during_fit(directory, settings):
    process = start_build(directory, settings, *SELECTION)

    def is_fitting():
        if "int_classification_fits" not in get_running_models(directory):
            return False
        time.sleep(KILL_DELAY_SECONDS)
        return True

    kill_when(process, is_fitting)
    assert "int_classification_fits" in get_running_models(directory)


def test_state_persists_and_matured_predictions_are_evaluated(tmp_path):
    lines = simulate_shop(1200, seed=2).order_lines.drop(columns="product_id")

    def write_inputs_until(day):
        """The last order sets the as-of date. The vars stay constant, so dbt reuses its parsed project."""
        return write_inputs(tmp_path, order_lines=lines[lines.ordered_at.dt.normalize() <= day])

    first = build(tmp_path, write_inputs_until(FIRST_DAY), *SELECTION)
    before, first_predictions = (
        read_state(first),
        query_nonempty(first, "select * from predictions where task = 'churn'"),
    )

    next_day = build(tmp_path, write_inputs_until("2025-02-02"), "--full-refresh", *SELECTION)
    pd.testing.assert_frame_equal(read_state(next_day)[0], before[0])
    assert set(next_day.query("select * from predictions where task = 'churn'").model_version) == set(
        first_predictions.model_version
    )
    assert next_day.query("select * from prediction_history").predicted_as_of.nunique() == 2
    before = read_state(next_day)

    assert_state_retained(before, build(tmp_path, write_inputs_until("2025-02-02"), "--empty"))
    kill_during_fit(tmp_path, write_inputs_until("2025-06-15"))
    assert_state_retained(before, next_day)

    later = build(tmp_path, write_inputs_until("2025-06-15"), *SELECTION)
    assert_state_retained(before, later)
    challenger = later.query("select * from model_registry where task = 'churn' and fit_number = 2").iloc[0]
    assert challenger.fit_reason == "schedule"
    assert challenger.is_champion == (challenger.challenger_log_loss < challenger.champion_log_loss)

    elapsed_days = (lines.ordered_at - pd.Timestamp(FIRST_DAY)).dt.days
    new_orders = lines[elapsed_days.between(1, 90) & (lines.amount >= 0)]
    churned = ~first_predictions.customer_id.isin(new_orders.customer_id)
    realised = later.query(f"select * from realised_accuracy where task = 'churn' and predicted_as_of = '{FIRST_DAY}'")
    assert realised.roc_auc[0] == pytest.approx(roc_auc_score(churned, first_predictions.probability))
    assert realised.brier[0] == pytest.approx(brier_score_loss(churned, first_predictions.probability))

    earlier = build(tmp_path, write_inputs_until("2024-12-01"), *SELECTION)
    assert set(earlier.query("select * from model_registry where is_champion").trained_as_of) == {
        pd.Timestamp("2024-12-01")
    }

    path = write_inputs_until("2025-06-15")["regulars_order_lines"]
    remapped = {"regulars_order_lines": {"from": path, "columns": {"amount": "amount + 0"}}}
    champions = build(tmp_path, remapped, *SELECTION).query("select * from model_registry where is_champion")
    assert set(champions.fit_reason) == {"source, features or definition changed"}
