"""The action loop on simulated shops: `python benchmarks/actions.py`.

A shop responds to the assigned actions for a year of builds, once with default settings and once without hold-outs,
which is the fixed playbook. Histories without any effect are then read with the compiled SQL of `action_results`.
"""

import re
import tempfile
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
from harness import Build, build

START_DATE = pd.Timestamp("2022-01-01")
HISTORY_DAYS, STEP_DAYS, STEP_COUNT = 540, 30, 12
SELECTION = ("--select", "+next_best_actions", "+action_history")
# An action adds a purchase with this probability or, if negative, cancels each purchase with it.
EFFECTS = {"welcome": 0.1, "second purchase": 0.1, "win-back": 0.08, "reorder reminder": -0.5, "recognition": -0.3}


def simulate_purchases(random: np.random.Generator, customer_count: int, day_count: int) -> pd.DataFrame:
    """Purchases without any action, from Pareto/NBD. `mean_amount` is the customer's expected amount."""
    first_day, mean_amount = random.uniform(0, day_count, customer_count), random.gamma(6, 8, customer_count)
    active_days = np.minimum(random.exponential(600, customer_count), day_count - first_day)
    repeats = np.repeat(
        np.arange(customer_count), random.poisson(random.gamma(1, 1 / 45, customer_count) * active_days)
    )
    customers = np.append(np.arange(customer_count), repeats)
    days = np.append(first_day, first_day[repeats] + random.uniform(0, active_days[repeats]))
    return pd.DataFrame(
        {
            "customer_id": customers.astype(str),
            "day": days.astype(int),
            "amount": random.gamma(5, mean_amount[customers] / 5).round(2),
            "mean_amount": mean_amount[customers],
        }
    )


def apply_actions(
    purchases: pd.DataFrame, assignments: pd.DataFrame, day: int, effects: dict[str, float], random: np.random.Generator
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The purchases after the responses in the STEP_DAYS after `day`, and the assignments with their `true_gain`."""
    rows = assignments.set_index("customer_id")
    effect, is_in_window = rows.action.map(effects).fillna(0), purchases.day.between(day + 1, day + STEP_DAYS)
    mean_amount = purchases.groupby("customer_id").mean_amount.first().reindex(rows.index)
    revenue = purchases[is_in_window].groupby("customer_id").amount.sum().reindex(rows.index, fill_value=0)
    applied = effect * ~rows.is_holdout
    is_cancelled = is_in_window & (random.random(len(purchases)) < -purchases.customer_id.map(applied))
    added = mean_amount[random.random(len(rows)) < applied].reset_index()
    added = added.assign(day=day + random.integers(1, STEP_DAYS + 1, len(added)), amount=added.mean_amount.round(2))
    true_gain = effect * np.where(effect > 0, mean_amount, revenue)
    return pd.concat([purchases[~is_cancelled], added], ignore_index=True), rows.assign(true_gain=true_gain)


def build_until(directory: Path, purchases: pd.DataFrame, day: int, settings: dict[str, object]) -> Build:
    past = purchases[purchases.day <= day]
    directory.mkdir(exist_ok=True)
    lines = past[["customer_id", "amount"]].assign(ordered_at=START_DATE + pd.to_timedelta(past.day, "D"))
    lines.to_parquet(directory / "lines.parquet", index=False)
    return build(directory, settings | {"regulars_order_lines": str(directory / "lines.parquet")}, *SELECTION)


def run_year(directory: Path, settings: dict[str, object]) -> tuple[Build, pd.DataFrame]:
    random, history = np.random.default_rng(7), []
    purchases = simulate_purchases(random, 20_000, HISTORY_DAYS + STEP_DAYS * STEP_COUNT + 1)
    for day in range(HISTORY_DAYS, HISTORY_DAYS + STEP_DAYS * STEP_COUNT, STEP_DAYS):
        built = build_until(directory, purchases, day, settings)
        assignments = built.query("select * from action_history where assigned_on = (select as_of from settings)")
        purchases, assignments = apply_actions(purchases, assignments, day, EFFECTS, random)
        history.append(assignments)
    return build_until(directory, purchases, day + STEP_DAYS, settings), pd.concat(history)


def measure_false_positives(built: Build, history_count: int, look_count: int) -> float:
    """The share of histories without an effect in which any of six actions is ever significant."""
    (path,) = (built.directory / "target/compiled").rglob("action_results.sql")
    sql, random, hit_count = re.sub(r'"\w+"\."\w+"\."(\w+)"', r"\1", path.read_text()), np.random.default_rng(0), 0
    with duckdb.connect(config={"threads": 1}) as connection:
        for _ in range(history_count):
            row_count = random.choice([3000, 12_000])
            size, look = random.lognormal(3, random.choice([0.5, 1.5]), row_count), np.arange(row_count) % look_count
            probability = random.choice([0.95, 0.5], look_count, p=[0.8, 0.2])[look]
            outcomes = pd.DataFrame(
                {
                    "action": random.integers(0, 6, row_count),
                    "assigned_on": (START_DATE + pd.to_timedelta(look * (360 // look_count), "D")).date,
                    "outcome_days": np.int32(STEP_DAYS),
                    "elapsed_days": STEP_DAYS,
                    "treatment": (random.random(row_count) < probability).astype(int),
                    "treatment_probability": probability,
                    "send_count": 0,
                    "revenue": size * random.poisson(random.gamma(2, 0.15, look_count)[look]),
                    "earlier_revenue": size * random.poisson(2, row_count),
                }
            )
            for last_look in range(look_count):
                for name in ("int_action_outcomes", "int_past_actions"):
                    connection.register(name, outcomes[look <= last_look])
                if connection.sql(sql).df().is_significant.any():
                    hit_count += 1
                    break
    return hit_count / history_count


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as root:
        built, learned = run_year(Path(root, "learned"), {})
        results = built.query("select * from action_results").set_index("action")
        weights = learned.holdout_probability * (1 - learned.holdout_probability)
        results["true_gain"] = (learned.true_gain * weights).groupby(learned.action).sum() / weights.groupby(
            learned.action
        ).sum()
        print(results.round(2).to_string(), flush=True)
        print(f"Histories with a false positive: {measure_false_positives(built, 200, 24):.1%}", flush=True)
        _, fixed = run_year(Path(root, "fixed"), {"regulars_holdout_share": 0})
    gain, fixed_gain, best_gain = (
        learned.true_gain[~learned.is_holdout].sum(),
        fixed.true_gain.sum(),
        fixed.true_gain.clip(0).sum(),
    )
    print(f"Gain {gain:,.0f}; fixed playbook {fixed_gain:,.0f}; best {best_gain:,.0f}; share {gain / best_gain:.0%}")
