"""Helpers for tests that feed rows to real dbt."""

import json
import re
import shutil
import signal
import time

import pandas as pd
import pytest
from harness import DATA, PROJECT

needs_public_data = pytest.mark.skipif(not DATA.exists(), reason=f"the public data sets are not in {DATA}")


def write_inputs(directory, **tables):
    """Write `tables` to `directory` as Parquet, and return the vars that reference the files."""
    directory.mkdir(parents=True, exist_ok=True)
    for name, table in tables.items():
        table.to_parquet(directory / f"{name}.parquet", index=False)
    return {f"regulars_{name}": str(directory / f"{name}.parquet") for name in tables}


def make_order_lines(*rows):
    """Return order lines from (customer_id, ordered_at, amount) tuples."""
    lines = pd.DataFrame(rows, columns=["customer_id", "ordered_at", "amount"])
    return lines.assign(ordered_at=pd.to_datetime(lines.ordered_at))


def copy_project(destination):
    ignored = shutil.ignore_patterns(".*", "target", "logs", "published", "*.duckdb", "__pycache__", "dist", "spark")
    return shutil.copytree(PROJECT, destination, ignore=ignored)


def get_public_models(directory):
    nodes = json.loads((directory / "target" / "manifest.json").read_text())["nodes"].values()
    return {node["name"]: node for node in nodes if node["resource_type"] == "model" and node["access"] == "public"}


def query_nonempty(built, sql):
    """Return the result of `sql`, asserting that it has rows, so that assertions on all rows cannot hold vacuously."""
    rows = built.query(sql)
    assert not rows.empty, f"The query returned no rows: {sql}"
    return rows


def kill_when(process, condition, timeout_seconds=600):
    """Send SIGKILL to `process` once `condition()` is true, and assert that it was still running."""
    deadline = time.monotonic() + timeout_seconds
    try:
        while not condition():
            assert process.poll() is None, f"The build exited with {process.poll()} before the condition held."
            assert time.monotonic() < deadline, f"The condition did not hold within {timeout_seconds} s."
            time.sleep(0.01)
    finally:
        process.kill()
        process.wait()
    assert process.poll() == -signal.SIGKILL


def get_running_models(directory):
    """Return the models that dbt's output in `directory` shows as started and not as finished."""
    output = (directory / "output.txt").read_text()
    started, finished = (
        set(re.findall(rf"{status} \w+ \w+ model \w+\.(\w+)", output))
        for status in ("START", "(?:OK created|ERROR creating)")
    )
    return started - finished


def sort_rows(table):
    return table.sort_values(list(table.columns), ignore_index=True)


def get_findings(built, check_name):
    return built.query(f"select * from data_report where check_name = '{check_name}'")


def get_error_text(built):
    """Assert that the build failed without a traceback, and return its output on one line."""
    assert not built.is_success
    assert "Traceback" not in built.output
    return " ".join(built.output.split())
