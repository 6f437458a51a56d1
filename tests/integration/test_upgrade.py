"""A database that release 0.1.0 built keeps its stored state under the current project.

Only that release's columns and rows are compared, so later releases may add both. tests/upgrade holds the fixture.
"""

import lzma

import pandas as pd
import pytest
import yaml
from harness import PROJECT, Build, build
from sklearn.metrics import brier_score_loss, roc_auc_score
from support import query_nonempty

FIXTURE_DIRECTORY = PROJECT / "tests/upgrade"
FIRST_AS_OF, LAST_AS_OF, UPGRADE_AS_OF = "2024-11-01", "2025-03-01", "2025-06-30"
APPEND_ONLY_TABLES = [
    "model_registry",
    "prediction_history",
    "realised_accuracy",
    "segment_moves",
    "experiment_assignments",
]


def extract_database(directory):
    database = directory / "shop.duckdb"
    database.write_bytes(lzma.decompress((FIXTURE_DIRECTORY / "shop.duckdb.xz").read_bytes()))
    return database


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    database = extract_database(tmp_path_factory.mktemp("original"))
    return Build(database, seconds=0, peak_gigabytes=0, is_success=True, output="")


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    directory = extract_database(tmp_path_factory.mktemp("upgraded")).parent
    settings = yaml.safe_load((FIXTURE_DIRECTORY / "vars.yml").read_text())
    return build(directory, settings | {"regulars_as_of": UPGRADE_AS_OF})


@pytest.mark.parametrize("table", APPEND_ONLY_TABLES)
def test_every_stored_row_is_retained_exactly_once(original, upgraded, table):
    # is_champion is derived at each build, and is not stored.
    expected = query_nonempty(original, f"select * from {table}").drop(columns="is_champion", errors="ignore")
    actual = upgraded.query(f"select * from {table}")[expected.columns]
    matched = expected.merge(actual, how="left", indicator=True, validate="one_to_many")
    assert matched["_merge"].tolist() == ["both"] * len(expected)


def test_new_predictions_are_appended_and_published(upgraded):
    history = upgraded.query("select distinct predicted_as_of from prediction_history where task = 'churn' order by 1")
    assert history.predicted_as_of.astype(str).tolist() == [FIRST_AS_OF, LAST_AS_OF, UPGRADE_AS_OF]
    assert len(pd.read_parquet(upgraded.directory / "published/customer_360.parquet")) == 500


def test_assigned_customers_get_no_second_assignment(upgraded):
    assignments = query_nonempty(upgraded, "select * from experiment_assignments")
    assert not assignments.duplicated(["experiment", "customer_id"]).any()


def test_stored_predictions_are_evaluated_once_when_they_mature(original, upgraded):
    evaluated = query_nonempty(original, "select * from realised_accuracy")
    assert set(evaluated.predicted_as_of.astype(str)) == {FIRST_AS_OF}
    versions = query_nonempty(original, "select distinct task, model_version, predicted_as_of from prediction_history")
    versions = versions[versions.task.isin(evaluated.task)]
    assert len(versions) == 2 * len(evaluated)
    realised = upgraded.query("select * from realised_accuracy").merge(versions, validate="one_to_one")
    assert len(realised) == len(versions)


def test_realised_accuracy_of_stored_churn_predictions_matches_scikit_learn(original, upgraded):
    condition = f"task = 'churn' and predicted_as_of = '{LAST_AS_OF}'"
    predictions = query_nonempty(original, f"select * from prediction_history where {condition}")
    lines = pd.read_parquet(FIXTURE_DIRECTORY / "order_lines.parquet")
    is_in_window = (lines.ordered_at - pd.Timestamp(LAST_AS_OF)).dt.days.between(1, 90)
    has_churned = ~predictions.subject_id.isin(lines[is_in_window & (lines.amount >= 0)].customer_id)
    (realised,) = upgraded.query(f"select * from realised_accuracy where {condition}").itertuples()
    assert realised.examples == len(predictions)
    assert realised.roc_auc == pytest.approx(roc_auc_score(has_churned, predictions.probability))
    assert realised.brier == pytest.approx(brier_score_loss(has_churned, predictions.probability))


def test_segment_ids_continue_and_moves_start_from_the_stored_segments(original, upgraded):
    sql = "select customer_id, segment_id from customer_segments where method = 'persona' and is_primary"
    before, after = (query_nonempty(built, sql).set_index("customer_id").segment_id for built in (original, upgraded))
    overlap = pd.crosstab(before.rename("before"), after.rename("after"))
    mutual_matches = {old: new for old, new in overlap.idxmax(axis=1).items() if overlap[new].idxmax() == old}
    assert len(mutual_matches) >= 2
    assert list(mutual_matches) == list(mutual_matches.values())

    moves = upgraded.query(f"select * from segment_moves where method = 'persona' and moved_as_of = '{UPGRADE_AS_OF}'")
    moves = moves.set_index("customer_id")
    assert set(moves.run_number) == {3}
    assert moves.to_segment_id.to_dict() == after[after != before.reindex(after.index)].to_dict()
    assert moves.from_segment_id.dropna().to_dict() == before[before.index.isin(moves.index)].to_dict()


def test_relations_of_removed_models_are_dropped(original, upgraded):
    sql = "select table_name from information_schema.tables where table_schema = 'main_internal'"
    assert "champions" in set(original.query(sql).table_name)
    assert "champions" not in set(query_nonempty(upgraded, sql).table_name)
