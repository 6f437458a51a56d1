"""Forecasts from past cutoffs, to calibrate the served forecast and to evaluate it."""

from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regulars.clv.business import forecast_months, predict_by_rule
from regulars.clv.cutoff import Cutoff
from regulars.clv.horizon import get_month_edges
from regulars.clv.methods import METHODS, fit_weights, scale_down_outliers
from regulars.clv.next_order import compute_median_gap, predict_gaps
from regulars.ml.learner import to_records
from regulars.ml.splits import assign_folds, hash_ids


def fit_method_weights(cutoffs: list[Cutoff], fold: int | None = None) -> np.ndarray:
    """From all of `cutoffs`, and with `fold`, from that half of the customers only."""
    forecasts, actuals = [], []
    for cutoff in cutoffs:
        actual = cutoff.read_column("actual_revenue")
        scale = scale_down_outliers(actual, cutoff.method_revenue)
        rows = slice(None) if fold is None else _assign_halves(cutoff) == fold
        forecasts.append((cutoff.method_revenue * scale)[:, rows])
        actuals.append((actual * scale)[rows])
    return fit_weights(np.hstack(forecasts), np.hstack(actuals))


def evaluate_buyers(cutoffs: list[Cutoff], outcomes: pa.Table) -> tuple[dict[str, Any], float, int]:
    """The report on the last of `cutoffs`, the dispersion of the intervals, and the index of the better rule."""
    cutoff, window_days = cutoffs[-1], cutoffs[-1].horizon.window_days
    actual, halves = cutoff.read_column("actual_revenue"), _assign_halves(cutoff)
    window = replace(cutoff, horizon=replace(cutoff.horizon, horizon_days=window_days))
    # Each half of the customers is forecast with the weights of the other half, to avoid selection bias.
    first, second = (window.forecast(fit_method_weights(cutoffs, fold)) for fold in (1, 0))
    revenue = np.where(halves, second.get_revenue(window_days), first.get_revenue(window_days))
    purchases = np.where(halves, second.get_purchases(window_days), first.get_purchases(window_days))
    distribution = replace(first.distribution, mean=revenue)
    dispersion = distribution.fit_dispersion(actual)
    low, high = distribution.compute_interval(dispersion)
    scale = scale_down_outliers(actual, cutoff.method_revenue)
    rule_index = 1 + int(np.argmin((((cutoff.method_revenue[1:] - actual) * scale) ** 2).sum(axis=1)))
    measures = {
        "actual": actual * scale,
        "prediction": revenue * scale,
        "baseline_prediction": cutoff.method_revenue[rule_index] * scale,
        "actual_revenue": actual,
        "predicted_revenue": revenue,
        "actual_purchases": cutoff.read_column("actual_purchases"),
        "predicted_purchases": purchases,
        "revenue_low": low,
        "revenue_high": high,
    }
    keys = {name: cutoff.examples[name] for name in ("customer_id", "repeat_days")}
    week_ends = np.arange(0, window_days + 1, 7)
    weekly = cutoff.forecaster.model.purchases.predict_purchases(cutoff.histories, week_ends).sum(axis=0)
    weeks = {
        "week": week_ends[1:] // 7,
        "predicted_purchases": np.diff(weekly).round(6),
        "actual_purchases": _sum_outcomes(
            outcomes, cutoff, "existing_purchases", cutoff.histories.cutoff_day + week_ends
        ),
    }
    methods = {
        "method": METHODS,
        "weight": fit_method_weights(cutoffs),
        "rmse": np.sqrt(((cutoff.method_revenue - actual) ** 2).mean(axis=1)).round(6),
        "error_of_total": pa.array(
            (cutoff.method_revenue.sum(axis=1) / (actual.sum() if actual.sum() > 0 else np.nan) - 1).round(6),
            from_pandas=True,
        ),
    }
    report = {
        "backtest": to_records(keys | {name: values.round(6) for name, values in measures.items()}),
        "weeks": to_records(weeks),
        "methods": to_records(methods),
        "next_orders": to_records(_evaluate_next_orders(cutoff)),
    }
    return report, dispersion, rule_index


def evaluate_months(cutoff: Cutoff, outcomes: pa.Table, last_day: int) -> pa.Table:
    """The forecast by source and month from `cutoff`, beside the outcome, for the months that ended by `last_day`."""
    start = cutoff.histories.cutoff_day
    edges = get_month_edges(start, cutoff.horizon.horizon_days)
    edges = edges[edges <= last_day]
    if len(edges) < 2:
        return pa.table({})
    forecast = cutoff.forecast(cutoff.forecaster.weights)
    revenue = np.diff(forecast.get_revenue(edges - start)) * cutoff.sampling_factor
    model = cutoff.forecaster.model
    columns = forecast_months(
        model, edges, revenue.sum(axis=0), model.predict_new_revenue(edges), forecast.spend @ revenue
    )
    existing, new = (_sum_outcomes(outcomes, cutoff, f"{source}_revenue", edges) for source in ("existing", "new"))
    rule = np.append(np.full(2 * len(new), np.nan), predict_by_rule(cutoff.demand, edges))
    return pa.table(
        columns
        | {
            "cutoff_date": np.full(len(rule), start, "datetime64[D]"),
            "actual_revenue": (np.concatenate([existing, new, existing + new]) * cutoff.sampling_factor).round(6),
            "rule_revenue": pa.array(rule.round(6), from_pandas=True),
        }
    )


def _evaluate_next_orders(cutoff: Cutoff) -> dict[str, np.ndarray]:
    """Days from the cutoff to the next order, for the buyers who placed one within the window."""
    actual = cutoff.read_column("days_to_next_order")
    histories = cutoff.histories.take(~np.isnan(actual))
    gaps = predict_gaps(cutoff.forecaster.model.purchases, histories), compute_median_gap(cutoff.histories)
    prediction, baseline = ((histories.last_day + gap - histories.cutoff_day).clip(1) for gap in gaps)
    return {"actual": actual[~np.isnan(actual)], "prediction": prediction, "baseline_prediction": baseline}


def _sum_outcomes(outcomes: pa.Table, cutoff: Cutoff, column: str, edges: np.ndarray) -> np.ndarray:
    """A column of `int_value_outcomes`, by interval between the day numbers in `edges`."""
    rows = outcomes.filter(pc.field("cutoff_date") == cutoff.examples["cutoff_date"][0]).sort_by("active_on")
    cumulative = np.append(0, np.asarray(rows[column], dtype=np.float64).cumsum())
    return np.asarray(np.diff(cumulative[np.searchsorted(rows["active_on"].cast(pa.int32()), edges, side="right")]))


def _assign_halves(cutoff: Cutoff) -> np.ndarray:
    return assign_folds(hash_ids(cutoff.examples["customer_id"]), 2)
