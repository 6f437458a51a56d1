"""Writes the published copy and the build summary."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
from dbt_common.invocation import get_invocation_id

from regulars.publishing.audiences import export_audiences
from regulars.publishing.output_directory import replace_directory
from regulars.publishing.report import render_report
from regulars.runtime.progress import log_progress
from regulars.runtime.tables import STREAMING_CONFIG, Table

SUMMARY_SCHEMA = pa.schema({"line_number": pa.int32(), "line": pa.string()})
DATABASE_FILE, REPORT_FILE = "regulars.duckdb", "report.html"


def publish_tables(plan: Table, read_table: Callable[[str], Table]) -> pa.Table:
    plan_rows = plan.read_rows()
    if not plan_rows or not plan_rows[0]["output_directory"]:
        return SUMMARY_SCHEMA.empty_table()
    options = plan_rows[0]
    # A plan from an earlier invocation may be stale, so `build_id` must match this one.
    if options["is_whole_build"] and options["build_id"] == get_invocation_id():
        with log_progress("publishing"):
            lines = _write_tables({row["table_name"]: read_table(row["relation_name"]) for row in plan_rows}, options)
    else:
        lines = ["nothing was published, as only a whole `dbt build` publishes. Any earlier copy stays."]
    return pa.table([range(len(lines)), lines], schema=SUMMARY_SCHEMA)


def _write_tables(tables: dict[str, Table], options: dict[str, Any]) -> list[str]:
    output_directory = Path(options["output_directory"])
    sensitive_tasks = [row["task"] for row in tables["prediction_tasks"].read_rows() if row["is_sensitive"]]
    with (
        replace_directory(output_directory, options["build_id"]) as staging_directory,
        duckdb.connect(staging_directory / DATABASE_FILE, config=STREAMING_CONFIG) as database,
    ):
        for name, table in tables.items():
            path = staging_directory / f"{name}.parquet"
            visible_rows = table if options["shows_sensitive_tasks"] else _drop_sensitive_rows(table, sensitive_tasks)
            visible_rows.write_parquet(path)
            database.read_parquet(str(path)).create(name)
        export_audiences(database, staging_directory / "audiences")
        (staging_directory / REPORT_FILE).write_text(render_report(database), encoding="utf-8")
        lines = _summarise_build(database)
    return [*lines, f"the report is {output_directory / REPORT_FILE}, beside {len(tables)} tables and {DATABASE_FILE}"]


def _drop_sensitive_rows(table: Table, sensitive_tasks: list[str]) -> Table:
    # The `is_sensitive` column also covers the history of tasks that are no longer configured.
    if "is_sensitive" in table.columns:
        table = table.where(is_sensitive=False)
    for task in sensitive_tasks if "task" in table.columns else []:
        table = table.where_not("task", task)
    return table


def _summarise_build(database: duckdb.DuckDBPyConnection) -> list[str]:
    ((customers, scored, as_of, warnings),) = database.sql(
        "select (select count(*) from customer_360), (select count(distinct customer_id) from predictions), as_of,"
        " (select count(*) from data_report where severity = 'warning') from settings"
    ).fetchall()
    grades = database.sql("select grade, string_agg(task, ', ' order by task) from model_grades group by 1 order by 1")
    return [
        f"{customers:,} customers as of {as_of}, {scored:,} of them scored",
        *(f"grade {grade}: {tasks}" for grade, tasks in grades.fetchall()),
        f"{warnings} warning{'' if warnings == 1 else 's'} in data_report",
    ]
