"""The published copy is replaced atomically, and user text is escaped in it."""

import csv
import re

import duckdb
import pandas as pd
from fork_server import start_build
from harness import build, try_build
from support import copy_project, get_running_models, kill_when, write_inputs

from regulars.simulation import simulate_shop

MARKUP = "</script><img src=x onerror=alert(1)>{{ 7 * 7 }}"


def get_published_as_of(published):
    """Return the as-of date, on which the published database and the Parquet files must agree."""
    with duckdb.connect(published / "regulars.duckdb", read_only=True) as database:
        days = database.sql(
            f"select as_of from settings union select as_of from '{published}/settings.parquet'"
        ).fetchall()
    ((day,),) = days
    return str(day)


def test_the_published_copy_survives_a_kill_failed_builds_and_an_open_reader(tmp_path):
    shop, published, project = simulate_shop(200, 20), tmp_path / "published", copy_project(tmp_path / "project")
    lines = shop.order_lines.assign(customer_id="=" + shop.order_lines.customer_id)
    products = shop.products.assign(product_name=MARKUP)

    def write_inputs_until(day):
        """The last order sets the as-of date. The vars stay constant, so dbt reuses its parsed project."""
        last_order = lines.query("amount > 0").dropna().tail(1).assign(ordered_at=pd.Timestamp(day), order_id=None)
        order_lines = pd.concat([lines[lines.ordered_at < day], last_order])
        return write_inputs(tmp_path, order_lines=order_lines, products=products) | {
            "regulars_sensitive_tasks": ["vip"]
        }

    first = build(tmp_path, write_inputs_until("2025-06-01"), "--selector", "daily", project=project)
    report = (published / "report.html").read_text()
    assert "&lt;/script&gt;&lt;img" in report
    assert "<img src=x" not in report
    with (published / "audiences/persona_1.csv").open() as file:
        assert {row["customer_id"][:3] for row in csv.DictReader(file)} == {"'=C"}
    assert len(first.query("select * from predictions where task = 'vip'")) > 0
    for name in ("predictions", "model_grades", "prediction_history", "backtest_predictions"):
        assert duckdb.sql(
            f"select distinct task from '{published}/{name}.parquet' where task in ('vip', 'churn')"
        ).fetchall() == [("churn",)]

    def list_staged_files():
        return list(published.glob(".builds/*/customer_rfm.parquet"))

    process = start_build(tmp_path, write_inputs_until("2025-06-02"), "--selector", "daily", project=project)
    kill_when(process, lambda: len(list_staged_files()) == 2)
    assert get_running_models(tmp_path) == {"publication"}
    assert len(list(published.glob(".builds/*/report.html"))) == 1
    assert get_published_as_of(published) == "2025-06-01"

    partial = build(tmp_path, write_inputs_until("2025-06-03"), "--select", "+settings", "publication", project=project)
    assert "nothing was published" in partial.output
    model = project / "models/cohorts/cohort_retention.sql"
    original_sql = model.read_text()
    model.write_text(f"select * replace (2.0::double as retention_rate) from ({original_sql})")
    failed = try_build(tmp_path, write_inputs_until("2025-06-04"), "--selector", "daily", project=project)
    assert re.search(r"FAIL \d+ \S*cohort_retention", failed.output)
    assert get_published_as_of(published) == "2025-06-01"
    model.write_text(original_sql)

    with duckdb.connect(published / "regulars.duckdb", read_only=True) as reader:
        build(tmp_path, write_inputs_until("2025-06-05"), "--selector", "retrain", project=project)
        assert str(reader.sql("select as_of from settings").fetchall()[0][0]) == "2025-06-01"
    assert get_published_as_of(published) == "2025-06-05"
    assert len(list(published.glob(".builds/*"))) == 2
