"""The examples in docs/new-module.md, built from another project that has Regulars as a package."""

import re

import numpy as np
import pandas as pd
import pytest
import yaml
from harness import PROJECT, build
from support import copy_project, query_nonempty, write_inputs

from regulars.simulation import simulate_shop


def read_documented_files():
    """Return the feature example's files and the module example's, each as {path: text}."""
    sections = (PROJECT / "docs/new-module.md").read_text().split("\n## ")[1:3]
    return [dict(re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)```", text, re.DOTALL | re.MULTILINE)) for text in sections]


def append_text(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as file:
        file.write(text)


@pytest.fixture(scope="module")
def shop():
    return simulate_shop(800, seed=7)


@pytest.fixture(scope="module")
def points(shop):
    """A booking at sign-up that reflects the true purchase rate, and a large one on a random later date."""
    customers, random = shop.customers.merge(shop.customer_truth), np.random.default_rng(0)
    first = pd.DataFrame({"customer_id": customers.customer_id, "booked_on": customers.signed_up_at})
    later_dates = first.booked_on + pd.to_timedelta(random.integers(1, 3000, len(first)), "D")
    keenness = (100 * (np.log(customers.purchase_rate) - 4 * customers.dropout_rate)).round()
    return pd.concat([first.assign(points=keenness), first.assign(booked_on=later_dates, points=5000.0)])


@pytest.fixture(scope="module")
def built(shop, points, tmp_path_factory):
    directory = tmp_path_factory.mktemp("new_module")
    feature_files, module_files = read_documented_files()
    package = copy_project(directory / "host/dbt_packages/regulars")
    for path, text in module_files.items():
        append_text(package / path, text)

    inputs = write_inputs(directory, order_lines=shop.order_lines.drop(columns="product_id"), points=points)
    table = {"name": "loyalty_points", "config": {"meta": {"external_location": f"'{inputs.pop('regulars_points')}'"}}}
    project = {"name": "host", "profile": "regulars", "flags": {"send_anonymous_usage_stats": False}}
    host_files = {
        "dbt_project.yml": yaml.dump(project),
        "packages.yml": yaml.dump({"packages": [{"local": "dbt_packages/regulars"}]}),
        "profiles.yml": (PROJECT / "profiles.yml").read_text(),
        "models/sources.yml": yaml.dump({"sources": [{"name": "crm", "tables": [table]}]}),
    }
    for path, text in [*host_files.items(), *feature_files.items()]:
        append_text(directory / "host" / path, text)
    return build(directory, inputs, project=directory / "host")


def test_module_takes_five_files_and_is_stored_graded_and_published(built, shop):
    assert len(read_documented_files()[1]) == 5
    (version,) = built.query("select * from main_regulars.model_registry where task = 'order_size'").model_version
    grade = built.query("select * from main_regulars.model_grades where task = 'order_size'").iloc[0]
    assert (grade.model_version, grade.served, grade.metric) == (version, "model", "rmse")
    assert grade.model_value < grade.baseline_value
    published = pd.read_parquet(built.database.parent / "published/customer_order_size.parquet").merge(
        shop.customer_truth
    )
    assert len(published) == len(built.query("select * from main_regulars.customer_rfm"))
    spend = published.groupby("segment").expected_spend.mean()
    assert spend["trade"] > 2 * spend["passer-by"]


def test_dated_feature_is_read_as_of_each_cutoff(built, points):
    rows = query_nonempty(built, "select * from main_regulars_internal.int_example_features where task = 'churn'")
    bookings = rows[["customer_id", "cutoff_date"]].merge(points).query("booked_on <= cutoff_date")
    expected = bookings.groupby(["customer_id", "cutoff_date"]).points.sum()
    assert rows.set_index(["customer_id", "cutoff_date"]).loyalty__balance.to_dict() == expected.to_dict()
    assert 0 < (expected > 2000).mean() < 0.5


def test_dated_feature_is_used_and_explained(built):
    importance = built.query("select * from main_regulars.feature_importance where task = 'churn'").set_index("feature")
    assert importance["rank"]["loyalty"] <= 2
    query_nonempty(built, "select * from main_regulars.prediction_reasons where reason like 'loyalty balance is -%'")
