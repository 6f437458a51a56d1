"""Purchase propensity on Google's GA4 sample: `python benchmarks/propensity.py [CUTOFF_DATE ...]`."""

import sys
import tempfile
from pathlib import Path

import pandas as pd
from harness import DATA, build, load_example_vars

CUTOFF_DATES = ["2021-01-10", "2021-01-17", "2021-01-24"]


def compute_top_lift(score: pd.Series, bought: pd.Series) -> float:
    return float(bought[score.sample(frac=1, random_state=0).nlargest(len(score) // 20).index].mean() / bought.mean())


def evaluate_case(cutoff_date: str) -> dict[str, object]:
    windows = {"regulars_as_of": cutoff_date, "regulars_propensity_history_days": 28, "regulars_propensity_days": 7}
    with tempfile.TemporaryDirectory() as directory:
        built = build(Path(directory), load_example_vars("ga4_events") | windows, "--select", "+predictions")
        scores = built.query("select * from predictions where task = 'purchase_propensity'").set_index("customer_id")
        grade = built.query("select grade from main_internal.int_binary_grades").grade[0]
    events = pd.read_parquet(DATA / "ga4_events/events.parquet", columns=["event_date", "event_name", "user_pseudo_id"])
    events["age"] = (pd.Timestamp(cutoff_date) - pd.to_datetime(events.event_date.astype(str))).dt.days
    past = events[events.age.between(0, 27)].assign(is_view=lambda rows: rows.event_name == "view_item")
    visitors = past.groupby("user_pseudo_id").agg(views=("is_view", "sum"), recency=("age", "min"))
    buyers = events[events.age.between(-7, -1) & (events.event_name == "purchase")].user_pseudo_id
    bought = visitors.index.to_series().isin(buyers)
    return {
        "cutoff_date": cutoff_date,
        "lift": compute_top_lift(scores.probability.loc[visitors.index], bought),
        "rule_lift": compute_top_lift(visitors.views / (visitors.recency + 1), bought),
        "buyers": bought.sum(),
        "expected": scores.probability.sum(),
        "grade": grade,
        "seconds": built.seconds,
        "gigabytes": built.peak_gigabytes,
    }


if __name__ == "__main__":
    results = pd.DataFrame(map(evaluate_case, sys.argv[1:] or CUTOFF_DATES))
    print(results.round(2).to_string(index=False), f"\nmean lift {results.lift.mean():.2f}")
