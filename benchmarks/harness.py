"""Runs `dbt build` in a subprocess, and loads the public data sets without using any code of the models."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd
import yaml

PROJECT = Path(__file__).resolve().parents[1]
DATA = PROJECT.parent / "shared" / "data"
# The row filters under which the peer libraries were measured.
CLEANING_FILTERS = {
    "online_retail": (
        "CustomerID is not null and InvoiceNo not like 'C%' and Quantity > 0 and UnitPrice > 0"
        " and regexp_matches(StockCode, '^[0-9]{5}')"
    ),
    "complete_journey": "quantity > 0 and sales_value > 0",
    "cdnow": "true",
}


@dataclass(frozen=True)
class Build:
    database: Path
    seconds: float
    peak_gigabytes: float
    is_success: bool
    output: str

    @property
    def directory(self) -> Path:
        return self.database.parent

    def query(self, sql: str) -> pd.DataFrame:
        with duckdb.connect(self.database, read_only=True) as connection:
            return connection.sql(sql).df()


def load_example_vars(name: str) -> dict[str, Any]:
    return yaml.safe_load((PROJECT / "examples" / f"{name}.yml").read_text())


def load_cleaned_vars(name: str, cutoff_date: str) -> dict[str, Any]:
    if name not in CLEANING_FILTERS:
        return {"regulars_order_lines": str(DATA / name / "orders.parquet"), "regulars_as_of": cutoff_date}
    settings = load_example_vars(name)
    settings["regulars_order_lines"]["where"] = CLEANING_FILTERS[name]
    return settings | {"regulars_as_of": cutoff_date}


def prepare_build(directory: Path, settings: dict[str, Any], *arguments: str) -> tuple[list[str], dict[str, str]]:
    """Return the command and the environment of a `dbt build` that has `settings` as vars and writes to `directory`."""
    directory.mkdir(parents=True, exist_ok=True)
    variables = json.dumps({"regulars_publish_dir": str(directory / "published")} | settings, default=str)
    command = [str(Path(sys.executable).with_name("dbt")), "build", "--vars", variables, *arguments]
    paths = {"REGULARS_DATABASE": "shop.duckdb", "DBT_TARGET_PATH": "target", "DBT_LOG_PATH": "logs"}
    return command, os.environ | {name: str(directory / path) for name, path in paths.items()} | {"DBT_USE_COLORS": "0"}


def start_build(
    directory: Path, settings: dict[str, Any], *arguments: str, project: Path = PROJECT
) -> subprocess.Popen:
    """Start `dbt build` in a subprocess. Its output goes to output.txt in `directory`."""
    command, environment = prepare_build(directory, settings, *arguments)
    with (directory / "output.txt").open("w") as output:
        return subprocess.Popen(command, cwd=project, env=environment, stdout=output, stderr=output)


def measure_process(start: Callable[[], subprocess.Popen]) -> tuple[bool, float, float]:
    """Run the process that `start` returns. Return its success, wall time in seconds and peak RSS in gigabytes."""
    started = time.perf_counter()
    process = start()
    _, process.returncode, usage = os.wait4(process.pid, 0)
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return not process.returncode, time.perf_counter() - started, usage.ru_maxrss * bytes_per_unit / 1e9


def run_build(directory: Path, settings: dict[str, Any], *arguments: str, project: Path) -> tuple[bool, float, float]:
    return measure_process(lambda: start_build(directory, settings, *arguments, project=project))


def try_build(directory: Path, settings: dict[str, Any], *arguments: str, project: Path = PROJECT) -> Build:
    is_success, seconds, gigabytes = run_build(directory, settings, *arguments, project=project)
    return Build(directory / "shop.duckdb", seconds, gigabytes, is_success, (directory / "output.txt").read_text())


def build(directory: Path, settings: dict[str, Any], *arguments: str, project: Path = PROJECT) -> Build:
    built = try_build(directory, settings, *arguments, project=project)
    if not built.is_success:
        raise RuntimeError(built.output.split("Completed with")[-1][-3000:])
    return built


def load_cleaned_lines(name: str) -> pd.DataFrame:
    """All order lines of a data set, cleaned in pandas: customer_id, day, amount and product_id."""
    if name not in CLEANING_FILTERS:
        raw = pd.read_parquet(DATA / name / "orders.parquet")
        columns = (raw.customer_id, raw.ordered_at, raw.amount, None)
    elif name == "cdnow":
        raw = pd.read_parquet(DATA / name / "master.parquet")
        columns = (raw.customer_id, pd.to_datetime(raw.date.astype(str)), raw.dollar_value, None)
    elif name == "online_retail":
        raw = pd.read_parquet(DATA / name / "transactions.parquet").dropna(subset="CustomerID")
        raw = raw[~raw.InvoiceNo.str.startswith("C") & (raw.Quantity > 0) & (raw.UnitPrice > 0)]
        raw = raw[raw.StockCode.str.match(r"\d{5}")]
        columns = (raw.CustomerID.astype(int), raw.InvoiceDate, raw.Quantity * raw.UnitPrice, raw.StockCode)
    else:
        raw = pd.read_parquet(DATA / name / "transactions.parquet").query("quantity > 0 and sales_value > 0")
        columns = (raw.household_id, raw.transaction_timestamp, raw.sales_value, raw.product_id.astype(str))
    customer, timestamp, amount, product = columns
    return pd.DataFrame(
        {
            "customer_id": customer.astype(str),
            "day": timestamp.dt.normalize(),
            "amount": amount,
            "product_id": product,
        }
    )


def select_lines_after(lines: pd.DataFrame, cutoff_date: str, days: int) -> pd.DataFrame:
    return lines[(lines.day - pd.Timestamp(cutoff_date)).dt.days.between(1, days)]
