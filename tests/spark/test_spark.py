"""The same project on a Spark cluster gives the same tables as on DuckDB."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import duckdb
import pandas as pd
import pytest
from harness import PROJECT, build, try_build
from spark_cluster import SPARK_TARGET, configure_cluster
from support import copy_project, get_public_models, sort_rows

# The tolerance applies to floating-point columns. All others must be equal.
TOLERANCE = {"rtol": 1e-6, "atol": 1e-6}
EVERY_TASK = {
    "regulars_upsell": ["Coffee"],
    "regulars_life_events": {"baby's": {"markers": ["Baby"]}},
    "regulars_propensity_products": ["P130"],
    "regulars_experiments": {"spring": {"variants": ["a", "b"]}},
    "regulars_action_budget": 1500,
    "regulars_bandit": "thompson",
}


def run_on_spark(run, directory, settings, *arguments, project=PROJECT):
    with patch.dict(os.environ, configure_cluster(directory)):
        return run(directory, settings, *SPARK_TARGET, *arguments, project=project)


def export_relations(directory, relations):
    output_directory = directory / "exported"
    shutil.rmtree(output_directory, ignore_errors=True)
    output_directory.mkdir()
    command = [sys.executable, Path(__file__).with_name("export_tables.py"), directory, output_directory, *relations]
    subprocess.run(command, check=True, cwd=directory, env=os.environ | {"SPARK_LOCAL_IP": "127.0.0.1"})
    return {path.stem: duckdb.read_parquet(str(path)).df() for path in output_directory.iterdir()}


def assert_tables_equal(on_duckdb, from_spark, name):
    exact = [column for column in on_duckdb if on_duckdb[column].dtype != float]
    order = [*exact, *on_duckdb.columns.difference(exact)]
    assert list(from_spark.columns) == list(on_duckdb.columns), name
    pd.testing.assert_frame_equal(sort_rows(from_spark[order]), sort_rows(on_duckdb[order]), obj=name, **TOLERANCE)


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    directory = tmp_path_factory.mktemp("spark")
    run_on_spark(build, directory, EVERY_TASK)
    return directory, export_relations(
        directory, [model["relation_name"] for model in get_public_models(directory).values()]
    )


def test_every_public_table_matches_duckdb(demo, tmp_path):
    _, tables = demo
    reference = build(tmp_path, EVERY_TASK)
    assert tables.keys() == get_public_models(tmp_path).keys()
    differences = []
    for name, table in tables.items():
        try:
            assert_tables_equal(reference.query(f"select * from {name}"), table, name)
        except AssertionError as difference:
            differences.append(str(difference)[:600])
    assert not differences, "\n".join(differences)


def test_seeds_keep_apostrophes_and_nulls(demo):
    _, tables = demo
    assert "Can't lose" in set(tables["customer_rfm"].rfm_segment)
    seeded = pd.read_csv(PROJECT / "seeds/demo/demo_customers.csv")
    assert tables["customer_360"].account_id.count() == seeded.account_id.count() < len(seeded)


def test_a_failed_build_leaves_tables_and_registry_unchanged(demo, tmp_path):
    directory, before = demo
    project = copy_project(tmp_path / "project")
    (project / "models/rfm/rfm_cut_points.sql").write_text("select cast(raise_error('on an executor') as int) as score")
    fits = project / "python_models/fits/int_classification_fits.py"
    fits.write_text(fits.read_text().replace("    return ", "    assert not lifecycle\n    return "))
    selection = ("--full-refresh", "--select", "int_classification_fits")
    failed = run_on_spark(try_build, directory, EVERY_TASK, *selection, "rfm_cut_points", project=project)
    assert "ERROR=2" in failed.output

    run_on_spark(build, directory, EVERY_TASK, *selection, "model_store", "model_registry", "prediction_store")
    after = export_relations(
        directory, ["regulars.rfm_cut_points", "regulars.model_registry", "regulars.prediction_history"]
    )
    assert len(after) == 3
    for name, table in after.items():
        assert not table.empty, name
        assert_tables_equal(before[name], table, name)


def test_files_are_parsed_as_on_duckdb(tmp_path):
    (tmp_path / "lines.csv").write_text(
        'Customer ID,Day,Units,Unit Price\n007,13/02/2024,2,"1,000.50"\n17850.0,1 Mar 24,1,(3)\n'
        '"it\'s ""\\n""",2024-02-14T03:00:00Z,1,$4\n,20240213,1,5\n'
    )
    pd.DataFrame(
        {
            "customer_id": [7.0, 17850.0],
            "signed_up_at": pd.to_datetime(["2024-01-01 02:00Z", None]),
            "it's `odd` ${x}": ["a\\b", "c"],
        }
    ).to_parquet(tmp_path / "customers.parquet")
    settings = {
        "regulars_order_lines": {
            "from": str(tmp_path / "lines.csv"),
            "columns": {"ordered_at": "Day", "amount": "Unit Price", "quantity": "Units * 2"},
        },
        "regulars_customers": str(tmp_path / "customers.parquet"),
        "regulars_time_zone": "America/New_York",
    }
    selection = ("--select", "+int_attribute_values", "--indirect-selection", "empty")
    reference = build(tmp_path / "duckdb", settings, *selection)
    run_on_spark(build, tmp_path / "spark", settings, *selection)
    names = ["stg_order_lines", "int_customers", "int_attribute_values"]
    for name, table in export_relations(tmp_path / "spark", [f"regulars_internal.{name}" for name in names]).items():
        assert not table.empty, name
        assert_tables_equal(reference.query(f"select * from main_internal.{name}"), table, name)
