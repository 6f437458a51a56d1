"""Every kind of model is stored, reused until it is due, retrained by a daily build, and evaluated."""

import numpy as np
import pandas as pd
import pytest
from harness import build
from support import query_nonempty, sort_rows, write_inputs

from regulars.simulation import simulate_inputs, simulate_shop

FIRST_DAY, NEXT_DAY, LAST_DAY = "2025-05-25", "2025-05-26", "2025-06-30"
HORIZON_DAYS = 30
GRADED_TASKS = ["churn", "value", "recommendations", "survival", "subscription_value", "sentiment"]
TASKS = [*GRADED_TASKS, "persona", "density", "load_shape", "uplift:newsletter:offers"]
TABLES = ["model_registry", "model_grades", "value_parameters", "cox_hazard_ratios", "segment_quality", "churn_rules"]


@pytest.fixture(scope="module")
def inputs():
    tables = simulate_inputs(simulate_shop(1000, 60, seed=4))
    readings = tables["meter_readings"]
    tables["meter_readings"] = pd.concat(
        [readings.assign(read_at=readings.read_at - pd.Timedelta(days=60)), readings[::2]]
    )
    tables["reviews"] = pd.concat(
        tables["reviews"].assign(review_id=tables["reviews"].review_id + copy) for copy in "abc"
    )
    return {name: table for name, table in tables.items() if name != "events"}


@pytest.fixture(scope="module")
def builds(inputs, tmp_path_factory):
    """The tables of three daily builds on one database, by as-of date."""
    directory, tables = tmp_path_factory.mktemp("contract"), {}
    settings = write_inputs(directory, **inputs) | {"regulars_publish_dir": None}
    settings |= {"regulars_value_days": HORIZON_DAYS, "regulars_recommendation_days": HORIZON_DAYS}
    for day in (FIRST_DAY, NEXT_DAY, LAST_DAY):
        built = build(
            directory, settings | {"regulars_as_of": day}, "--selector", "daily", "--exclude-resource-type", "test"
        )
        names = [*TABLES, "customer_value", "customer_recommendations"]
        tables[day] = {name: sort_rows(query_nonempty(built, f"select * from {name}")) for name in names}
        tables[day]["realised_accuracy"] = built.query("select * from realised_accuracy")
    return tables


def get_versions(builds, day, task):
    return builds[day]["model_registry"].query("task == @task").sort_values("fit_number")


def get_window_lines(inputs):
    lines = inputs["order_lines"]
    return lines[(lines.ordered_at - pd.Timestamp(FIRST_DAY)).dt.days.between(1, HORIZON_DAYS)]


def get_realised(builds, task):
    return builds[LAST_DAY]["realised_accuracy"].set_index(["task", "predicted_as_of"]).loc[task].loc[FIRST_DAY]


@pytest.mark.parametrize("task", TASKS)
def test_first_fit_is_stored_as_champion(builds, task):
    (version,) = get_versions(builds, FIRST_DAY, task).itertuples()
    assert (version.fit_reason, version.is_champion, version.trained_as_of) == (
        "first fit",
        True,
        pd.Timestamp(FIRST_DAY),
    )
    assert version.training_rows > 0


@pytest.mark.parametrize("name", TABLES)
def test_next_day_fits_nothing_and_moves_no_parameter_or_grade(builds, name):
    before, after = (builds[day][name] for day in (FIRST_DAY, NEXT_DAY))
    if name == "model_grades":  # next_order has no fit: SQL computes it from each day's purchases
        before, after = (grades[grades.task != "next_order"] for grades in (before, after))
    pd.testing.assert_frame_equal(after, before)


def test_next_day_scores_use_the_new_rows(builds):
    before, after = (builds[day]["customer_value"].set_index("customer_id") for day in (FIRST_DAY, NEXT_DAY))
    change = (after.expected_revenue - before.expected_revenue).dropna()
    assert (change != 0).mean() > 0.9
    assert abs(change.sum()) < 0.03 * before.expected_revenue.sum()


@pytest.mark.parametrize("task", TASKS)
def test_daily_build_retrains_when_due(builds, task):
    first, challenger = get_versions(builds, LAST_DAY, task).itertuples()
    assert (challenger.fit_reason, challenger.trained_as_of) == ("schedule", pd.Timestamp(LAST_DAY))
    is_promoted = not challenger.challenger_log_loss >= challenger.champion_log_loss
    assert (first.is_champion, challenger.is_champion) == (not is_promoted, is_promoted)
    assert pd.notna(challenger.contest_rows) == (task in ("churn", "sentiment"))


@pytest.mark.parametrize("task", [*GRADED_TASKS, "uplift:newsletter:offers"])
def test_grade_belongs_to_the_champion(builds, task):
    grades = builds[LAST_DAY]["model_grades"]
    grades = grades[(grades.task == task) | grades.task.str.startswith(f"{task}:")]
    assert set(grades.model_version) == set(get_versions(builds, LAST_DAY, task).query("is_champion").model_version)
    assert grades.model_value.notna().all()


def test_realised_accuracy_of_value_equals_pandas(builds, inputs):
    forecast = builds[FIRST_DAY]["customer_value"].set_index("customer_id").expected_revenue
    actual = get_window_lines(inputs).groupby("customer_id").amount.sum().reindex(forecast.index, fill_value=0)
    realised = get_realised(builds, "value")
    assert (realised.metric, realised.examples) == ("rmse", len(forecast))
    assert [realised.metric_value, realised.predicted_total, realised.actual_total] == pytest.approx(
        [np.sqrt(((forecast - actual) ** 2).mean()), forecast.sum(), actual.sum()]
    )


@pytest.mark.parametrize("list_name", ["discover", "next_basket"])
def test_realised_accuracy_of_recommendations_equals_pandas(builds, inputs, list_name):
    neutral_ids = inputs["products"].query("not is_sensitive").product_id
    past, later = (
        lines[(lines.amount >= 0) & lines.product_id.isin(neutral_ids)].groupby("customer_id").product_id.agg(set)
        for lines in (inputs["order_lines"].query("ordered_at <= @FIRST_DAY"), get_window_lines(inputs))
    )
    lists = builds[FIRST_DAY]["customer_recommendations"].query("list_name == @list_name")
    listed = lists.groupby("customer_id").product_id.agg(set)
    relevant = {
        name: later[name] - (past[name] if list_name == "discover" else set())
        for name in later.index.intersection(past.index)
    }
    recalls = [len(products & listed[name]) / min(len(products), 10) for name, products in relevant.items() if products]
    realised = get_realised(builds, f"recommendations:{list_name}")
    assert (realised.metric, realised.examples) == ("recall_at_10", len(recalls))
    assert realised.metric_value == pytest.approx(np.mean(recalls))
