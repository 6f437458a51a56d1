"""Applies the stored value model: to churn's examples, to each buyer, and to the whole business."""

from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regulars.clv.business import forecast_months, predict_by_rule
from regulars.clv.churn_level import measure_season_weight
from regulars.clv.histories import Demand, Histories, to_day_number
from regulars.clv.horizon import Horizon, get_month_edges
from regulars.clv.learner import ValueModel
from regulars.clv.methods import METHODS
from regulars.clv.next_order import predict_gaps
from regulars.ml.learner import make_records_type, to_records
from regulars.ml.registry import load_champions
from regulars.runtime.tables import Table

OUTLOOK_KEYS = {"task": pa.string(), "customer_id": pa.string(), "cutoff_date": pa.date32()}
OUTLOOK_MEASURES = ["probability_alive", "chance_of_silence", "expected_purchases", "lifetime_value"]
OUTLOOK_SCHEMA = pa.schema(
    OUTLOOK_KEYS | dict.fromkeys([*OUTLOOK_MEASURES, "seasonal_churn", "season_weight"], pa.float64())
)
BUYER_MEASURES = ["probability_alive", "expected_purchases", "expected_revenue", "revenue_low", "revenue_high"]
BUYER_SCHEMA = pa.schema(
    {"customer_id": pa.string()}
    | dict.fromkeys(
        [*BUYER_MEASURES, "lifetime_value", "revenue_at_risk", "value_at_risk", "spend_per_purchase"], pa.float64()
    )
    | {"months": make_records_type({"period_end": pa.date32(), "revenue": pa.float64()})}
)
GAP_SCHEMA = pa.schema({"customer_id": pa.string(), "gap_days": pa.int32(), "rule_gap_days": pa.int32()})
BUSINESS_MEASURES = ["expected_revenue", "revenue_low", "revenue_high"]
BUSINESS_SCHEMA = pa.schema(
    {"source": pa.string(), "period_start": pa.date32(), "period_end": pa.date32()}
    | dict.fromkeys([*BUSINESS_MEASURES, "new_customer_value", "future_customer_value"], pa.float64())
)
DECIMALS = 6


def predict_churn_features(summaries: Table, fits: Table, settings: Table) -> Any:
    """`seasonal_churn` and `season_weight` are not features: they set the level of the churn classifier."""
    models, horizons = load_champions(fits, ValueModel), settings.read_records(Horizon)

    def predict_batch(batch: pa.Table) -> pa.Table:
        parts, model = [OUTLOOK_SCHEMA.empty_table()], models["value"]
        horizon = replace(horizons[0], horizon_days=1, window_days=1)  # only churn's and the lifetime's days are read
        days = horizon.churn_days
        for day in pc.unique(batch["cutoff_date"]).to_pylist():
            if forecaster := model.get_forecaster(to_day_number(day)):
                rows = batch.filter(pc.field("cutoff_date") == day)
                histories = Histories.from_table(rows)
                outlook = forecaster.predict_outlook(histories, horizon)
                forecast, churn = forecaster.forecast(histories, outlook, horizon), outlook.churn_probability
                measures = [
                    forecast.probability_alive,
                    churn,
                    forecast.get_purchases(days),
                    forecast.lifetime_value,
                    model.churn_level.correct_probability(churn, forecaster.model, histories.cutoff_day, days),
                    np.full(len(rows), measure_season_weight(forecaster.model, days)),
                ]
                columns = [measure.round(DECIMALS) for measure in measures]
                parts.append(pa.table([*rows.select(list(OUTLOOK_KEYS)).columns, *columns], schema=OUTLOOK_SCHEMA))
        return pa.concat_tables(parts)

    return summaries.map_batches(predict_batch, OUTLOOK_SCHEMA)


def forecast_buyers(buyers: Table, fits: Table, settings: Table) -> Any:
    model = load_champions(fits, ValueModel).get("value")
    if model is None:
        return BUYER_SCHEMA.empty_table()
    (horizon,) = settings.read_records(Horizon)
    blend, start = model.forecasters[-1], to_day_number(horizon.as_of)
    rule, edges = (
        replace(blend, weights=np.eye(len(METHODS))[model.rule_index]),
        get_month_edges(start, horizon.horizon_days),
    )

    def forecast_batch(batch: pa.Table) -> pa.Table:
        forecaster, histories = rule if batch["is_rule_served"][0].as_py() else blend, Histories.from_table(batch)
        outlook = forecaster.predict_outlook(histories, horizon)
        forecast = forecaster.forecast(histories, outlook, horizon, np.asarray(batch["churn_probability"], np.float64))
        measures = [
            forecast.probability_alive,
            forecast.get_purchases(horizon.horizon_days),
            forecast.distribution.mean,
            *forecast.distribution.compute_interval(model.dispersion),
            np.maximum(forecast.lifetime_value, (forecast.lifetime_value > 0) * 10**-DECIMALS),
            *forecaster.predict_losses(histories, outlook, horizon, forecast),
            forecast.spend,
        ]
        months = {
            "period_end": np.tile(edges[1:], len(batch)).astype("datetime64[D]"),
            "revenue": np.diff(forecast.get_revenue(edges - start).round(DECIMALS)).ravel(),
        }
        return pa.table(
            [
                batch["customer_id"],
                *(measure.round(DECIMALS) for measure in measures),
                pa.ListArray.from_arrays(np.arange(len(batch) + 1) * (len(edges) - 1), to_records(months)),
            ],
            names=BUYER_SCHEMA.names,
        )

    return buyers.map_batches(forecast_batch, BUYER_SCHEMA)


def forecast_gaps(buyers: Table, fits: Table) -> Any:
    model = load_champions(fits, ValueModel).get("value")
    if model is None or not model.median_gap:
        return GAP_SCHEMA.empty_table()

    def forecast_batch(batch: pa.Table) -> pa.Table:
        gaps = predict_gaps(model.forecasters[-1].model.purchases, Histories.from_table(batch))
        return pa.table([batch["customer_id"], gaps, np.full(len(batch), model.median_gap)], names=GAP_SCHEMA.names)

    return buyers.map_batches(forecast_batch, GAP_SCHEMA)


def forecast_business(monthly_totals: Table, demand: Table, fits: Table, settings: Table) -> pa.Table:
    """One row per source and month. The two values of future customers are the same in every row."""
    value_model = load_champions(fits, ValueModel).get("value")
    if value_model is None:
        return BUSINESS_SCHEMA.empty_table()
    (horizon,) = settings.read_records(Horizon)
    model, start = value_model.forecasters[-1].model, to_day_number(horizon.as_of)
    edges, totals = get_month_edges(start, horizon.horizon_days), monthly_totals.collect().sort_by("period_end")
    existing = totals["revenue"].to_numpy()
    new = modelled = model.predict_new_revenue(edges)
    if totals["is_rule_served"][0].as_py():
        new = (predict_by_rule(Demand.from_table(demand.collect(), start), edges) - existing).clip(0)
    columns = forecast_months(model, edges, existing, new, totals["weighted_spend"].to_numpy())

    days, acquisition = horizon.lifetime_days, model.acquisition
    repeats = np.diff(model.purchases.predict_repeats(np.array([start]), start + days)[0])
    amounts = {
        "new_customer_value": acquisition.margin_rate
        * (acquisition.first_spend + acquisition.repeat_spend * horizon.compute_present_value(repeats, days)),
        "future_customer_value": acquisition.margin_rate
        * new.sum()
        / (modelled.sum() + 1e-9)
        * horizon.compute_present_value(model.predict_new_revenue(start + days), days),
    }
    rounded = {name: np.resize(amount, len(columns["source"])).round(DECIMALS) for name, amount in amounts.items()}
    return pa.table(columns | rounded).cast(BUSINESS_SCHEMA)
