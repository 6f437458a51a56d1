"""Customer value and churn on public data: `python benchmarks/value.py [DATA_SET:CUTOFF_DATE:DAYS ...]`."""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from harness import Build, build, load_cleaned_lines, load_cleaned_vars, select_lines_after
from sklearn.metrics import roc_auc_score

CASES = [
    "online_retail_2:2010-12-09:365",
    "online_retail_2:2010-12-09:90",
    "online_retail_2:2011-03-11:90",
    "online_retail_2:2011-06-11:180",
    "online_retail_2:2011-09-09:90",
    "service_business:2023-03-31:365",
    "service_business:2023-12-31:90",
    "software_business:2023-03-31:365",
    "software_business:2023-12-31:90",
    "cdnow:1997-09-30:273",
    "cdnow:1998-04-01:90",
    "online_retail:2011-09-09:90",
    "online_retail:2011-06-11:180",
    "complete_journey:2017-10-02:90",
]
CHURN_DAYS = 90


def evaluate_buyers(built: Build, lines: pd.DataFrame, cutoff_date: str, days: int) -> dict[str, float]:
    value = built.query("select * from customer_value").set_index("customer_id")
    purchase_days = lines[(lines.day <= cutoff_date) & (lines.amount >= 0)].groupby("customer_id").day.nunique()
    future = select_lines_after(lines, cutoff_date, days).groupby("customer_id").amount.sum()
    actual, value = future.reindex(purchase_days.index, fill_value=0), value.loc[purchase_days.index]
    is_covered = actual.between(value.revenue_low, value.revenue_high)
    return {
        "rmse": np.sqrt(((value.expected_revenue - actual) ** 2).mean()),
        "error_of_total": value.expected_revenue.sum() / actual.sum() - 1,
        "coverage": is_covered.mean(),
        "coverage_3_or_more": is_covered[purchase_days >= 3].mean(),
    }


def evaluate_business(built: Build, lines: pd.DataFrame) -> dict[str, float]:
    months = built.query("select * from revenue_forecast where source = 'total'")
    actual = pd.Series(
        lines.amount[lines.day.between(month.period_start, month.period_end)].sum() for month in months.itertuples()
    )
    return {
        "error_of_business": months.expected_revenue.sum() / actual.sum() - 1,
        "months": len(months),
        "months_covered": actual.between(months.revenue_low, months.revenue_high).sum(),
    }


def evaluate_churn(built: Build, lines: pd.DataFrame, cutoff_date: str) -> dict[str, float]:
    scores = built.query("select * from predictions where task = 'churn'").set_index("customer_id")
    purchases = lines[lines.amount >= 0]
    last_day = purchases[purchases.day <= cutoff_date].groupby("customer_id").day.max()
    recent = last_day.index[(pd.Timestamp(cutoff_date) - last_day).dt.days < 365]
    churned = ~recent.isin(select_lines_after(purchases, cutoff_date, CHURN_DAYS).customer_id)
    probability = scores.probability.loc[recent]
    return {
        "auc": roc_auc_score(churned, probability),
        "brier": ((probability - churned) ** 2).mean(),
        "mean_churn": probability.mean(),
        "actual_churn": churned.mean(),
    }


def evaluate_case(case: str, directory: Path) -> dict[str, object]:
    name, cutoff_date, days = case.split(":")
    settings = load_cleaned_vars(name, cutoff_date) | {"regulars_value_days": int(days)}
    built = build(directory, settings, "--select", "+revenue_forecast", "+customer_value", "+predictions.sql")
    lines = load_cleaned_lines(name)
    return {
        "case": case,
        **evaluate_buyers(built, lines, cutoff_date, int(days)),
        **evaluate_business(built, lines),
        **evaluate_churn(built, lines, cutoff_date),
        "seconds": built.seconds,
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as root:
        rows = [evaluate_case(case, Path(root, str(index))) for index, case in enumerate(sys.argv[1:] or CASES)]
    print(pd.DataFrame(rows).round(4).to_string(index=False))
