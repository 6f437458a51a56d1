"""Regulars beside the Python stack that it replaces: `python benchmarks/speed.py SHOP... [--modules NAME...]`.

A shop is a number of simulated customers, or a public data set. The last 90 days are held out to measure quality.
`daily` repeats `whole` a day later, with the stored champions.
"""

import argparse
import shutil
import subprocess
import tempfile
from datetime import date, timedelta
from pathlib import Path

import duckdb
import pandas as pd
from harness import CLEANING_FILTERS, PROJECT, build, load_cleaned_lines, measure_process
from shops import write_simulated_inputs
from sklearn.metrics import roc_auc_score

from regulars.simulation.campaigns import compute_true_uplift

# The tables that the peers also make, and the inputs that they need.
MODULES = {
    "rfm": (["customer_rfm"], ["order_lines"]),
    "cohorts": (["cohort_retention"], ["order_lines"]),
    "value": (["customer_value"], ["order_lines"]),
    "recommendations": (["customer_recommendations"], ["order_lines"]),
    "predictions": (["predictions"], ["order_lines"]),
    "segments": (["customer_segments"], ["order_lines"]),
    "subscriptions": (["subscriber_survival", "survival_curves", "cox_hazard_ratios"], ["subscriptions"]),
    "campaigns": (["customer_uplift"], ["campaign_contacts", "customers"]),
}
BENCHMARKS = [*MODULES, "whole", "daily"]
CAPPED = ("--profiles-dir", "profiles", "--target", "capped")


def measure_quality(module: str, table: str, database: Path | str, directory: Path, as_of: str) -> float | None:
    """Revenue RMSE, `discover` recall at 10, churn or cancellation AUC, or correlation with the true uplift."""
    with duckdb.connect(database, read_only=database != ":memory:") as connection:
        lines = f"(from '{directory}/order_lines.parquet' where ordered_at > '{as_of}')"
        later = f"(select customer_id, sum(amount) as spent, max(amount) >= 0 as is_back from {lines} group by 1)"
        if module == "value":
            error = "sqrt(avg((expected_revenue - coalesce(spent, 0)) ^ 2) filter (isfinite(expected_revenue)))"
            return connection.sql(f"select {error} from {table} left join {later} using (customer_id)").fetchall()[0][0]
        if module == "recommendations":
            return connection.sql(f"""
                with past as (from '{directory}/order_lines.parquet' where ordered_at <= '{as_of}'),
                new as (select distinct customer_id, product_id from {lines}
                    anti join past using (customer_id, product_id) semi join past using (customer_id) where amount >= 0)
                select avg(recall) from (select count(list_name) / least(count(*), 10) as recall from new
                    left join (from {table} where list_name = 'discover') using (customer_id, product_id)
                    group by customer_id)
            """).fetchall()[0][0]
        if module == "predictions":
            rows = connection.sql(
                f"select is_back is not true, probability from {table} left join {later} using (customer_id)"
            )
            return roc_auc_score(*rows.df().to_numpy(float).T)
        if module == "subscriptions":
            subscriptions = f"'{directory}/subscriptions.parquet'"
            stayed = f"(select customer_id, bool_or(ended_at is null) as stayed from {subscriptions} group by 1)"
            return roc_auc_score(
                *connection.sql(f"select stayed, stays_3_months from {table} join {stayed} using (customer_id)")
                .df()
                .to_numpy(float)
                .T
            )
        if module == "campaigns":
            rows = connection.sql(
                f"from {table} join '{directory}/customers.parquet' using (customer_id) where variant = 'e-mail'"
            ).df()
            return rows.uplift.corr(pd.Series(compute_true_uplift(rows, "e-mail")))
    return None


def make_settings(modules: list[str], inputs: dict[str, str], as_of: str) -> dict[str, object]:
    required_vars = {f"regulars_{input_name}" for module in modules for input_name in MODULES[module][1]}
    return {setting: inputs[setting] for setting in required_vars} | {
        "regulars_as_of": as_of,
        "regulars_value_days": 90,
    }


def run_benchmark(
    name: str, modules: list[str], directory: Path, inputs: dict[str, str], as_of: str
) -> dict[str, object]:
    selection = [] if name == "whole" else ["--select", *(f"+{table}" for table in MODULES[name][0])]
    regulars_build = build(directory / "regulars", make_settings(modules, inputs, as_of), *CAPPED, *selection)
    peer_command = [
        PROJECT / ".peers/bin/python",
        "-W",
        "ignore",
        PROJECT / "benchmarks/peers/stack.py",
        directory,
        as_of,
        *modules,
    ]
    is_success, seconds, gigabytes = measure_process(lambda: subprocess.Popen(peer_command, stdout=subprocess.DEVNULL))
    table = "(from predictions where task = 'churn')" if name == "predictions" else MODULES[modules[0]][0][0]
    row = {
        "module": name,
        "seconds": regulars_build.seconds,
        "gigabytes": regulars_build.peak_gigabytes,
        "quality": measure_quality(name, table, regulars_build.database, directory, as_of),
    }
    if is_success:
        peer_quality = measure_quality(name, f"'{directory}/peers/{name}.parquet'", ":memory:", directory, as_of)
        row |= {
            "peer_seconds": seconds,
            "peer_gigabytes": gigabytes,
            "peer_quality": peer_quality,
            "times_as_fast": seconds / regulars_build.seconds,
        }
    return row


def time_queries(published: Path) -> dict[str, object]:
    milliseconds: dict[str, object] = {}
    with duckdb.connect(published / "regulars.duckdb", read_only=True) as connection:
        ((customer,),) = connection.sql("select max(customer_id) from customer_rfm where frequency = 2").fetchall()
        queries = {
            "customer_ms": f"from customer_360 where customer_id = '{customer}'",
            "their_lists_ms": f"from customer_recommendations where customer_id = '{customer}'",
            "audience_ms": "select customer_id from audience_members where audience = 'rfm Champions'",
            "cohorts_ms": "from cohort_retention where grain = 'month'",
        }
        for name, sql in queries.items():
            started = pd.Timestamp.now()
            connection.sql(sql).to_arrow_table()
            milliseconds[name] = round((pd.Timestamp.now() - started) / pd.Timedelta("1ms"))
    return milliseconds


def print_row(shop: str, row: dict[str, object]) -> None:
    cells = (f"{key}={value:.4g}" if isinstance(value, float) else f"{key}={value}" for key, value in row.items())
    print(shop, *cells, flush=True)


def main(shop: str, requested_modules: list[str], seed: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        if shop in CLEANING_FILTERS:
            lines = load_cleaned_lines(shop).rename(columns={"day": "ordered_at"})
            lines.assign(order_id=lines.groupby(["customer_id", "ordered_at"]).ngroup()).to_parquet(
                directory / "order_lines.parquet"
            )
            inputs = {"regulars_order_lines": str(directory / "order_lines.parquet")}
        else:
            inputs = write_simulated_inputs(directory, int(shop), seed)
        as_of = str(
            duckdb.sql(f"select max(ordered_at)::date - 90 from '{directory}/order_lines.parquet'").fetchall()[0][0]
        )
        available_modules = [
            module
            for module, (_, input_names) in MODULES.items()
            if all(f"regulars_{input_name}" in inputs for input_name in input_names)
        ]
        for module in (module for module in requested_modules if module in [*available_modules, "whole"]):
            print_row(
                shop,
                run_benchmark(module, available_modules if module == "whole" else [module], directory, inputs, as_of),
            )
            if module == "whole":
                print_row(shop, time_queries(directory / "regulars/published"))
            if module == "whole" and "daily" in requested_modules:
                next_day = make_settings(available_modules, inputs, str(date.fromisoformat(as_of) + timedelta(1)))
                daily = build(directory / "regulars", next_day, *CAPPED, "--selector", "daily")
                print_row(shop, {"module": "daily", "seconds": daily.seconds, "gigabytes": daily.peak_gigabytes})
            shutil.rmtree(directory / "regulars")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("shops", nargs="+")
    parser.add_argument("--modules", nargs="+", default=BENCHMARKS, choices=BENCHMARKS)
    parser.add_argument("--seed", type=int, default=11)
    options = parser.parse_args()
    for shop in options.shops:
        main(shop, options.modules, options.seed)
