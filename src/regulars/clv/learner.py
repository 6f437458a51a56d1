"""Customer value in the shared lifecycle."""

from dataclasses import dataclass, replace
from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regulars.clv.backtest import evaluate_buyers, evaluate_months, fit_method_weights
from regulars.clv.churn_level import ChurnLevel
from regulars.clv.curves import summarise_base, tabulate_distributions, tabulate_heat_map
from regulars.clv.cutoff import Cutoff
from regulars.clv.forecaster import Forecaster
from regulars.clv.histories import Demand, Histories, to_day_number
from regulars.clv.horizon import Horizon
from regulars.clv.methods import DEFAULT_WEIGHTS, METHODS
from regulars.clv.next_order import compute_median_gap
from regulars.clv.shop_model import ShopModel
from regulars.clv.textbook import list_parameters
from regulars.ml.learner import (
    DRIFT_SAMPLE_ROWS,
    NUMERIC_BACKTEST_FIELDS,
    Fit,
    Learner,
    Task,
    make_records_type,
    to_records,
)
from regulars.ml.lifecycle import Lifecycle
from regulars.ml.serialization import storable
from regulars.runtime.tables import Table
from regulars.runtime.threads import map_in_threads

THIN_REASON = "The history is too thin for a backtest, which needs 21 days, and 50 customers of whom 10 come back."


def _make_report_type(keys: dict[str, pa.DataType], *measures: str) -> pa.DataType:
    return make_records_type(keys | dict.fromkeys(measures, pa.float64()))


REPORT_FIELDS = {
    "backtest": _make_report_type(
        {"customer_id": pa.string(), "repeat_days": pa.int32(), **NUMERIC_BACKTEST_FIELDS},
        *("actual_revenue", "predicted_revenue", "actual_purchases", "predicted_purchases"),
        *("revenue_low", "revenue_high"),
    ),
    "months": _make_report_type(
        {"source": pa.string(), **dict.fromkeys(["period_start", "period_end", "cutoff_date"], pa.date32())},
        *("expected_revenue", "revenue_low", "revenue_high", "actual_revenue", "rule_revenue"),
    ),
    "next_orders": make_records_type(NUMERIC_BACKTEST_FIELDS),
    "methods": _make_report_type({"method": pa.string()}, "weight", "rmse", "error_of_total"),
    "weeks": _make_report_type({"week": pa.int32(), "actual_purchases": pa.int64()}, "predicted_purchases"),
    "parameters": _make_report_type({"model": pa.string(), "parameter": pa.string()}, "value"),
    "heat_map": _make_report_type(
        dict.fromkeys(["repeat_days", "days_since_last_purchase"], pa.int32()),
        "expected_purchases",
        "probability_alive",
    ),
    "distributions": _make_report_type({"quantity": pa.string()}, "share_of_customers", "value"),
    "trend": _make_report_type({"valued_on": pa.date32(), "buyers": pa.int64()}, "buyers_alive", "lifetime_value"),
    "has_seasons": pa.bool_(),
}


@storable
@dataclass(frozen=True)
class ValueModel:
    """What is stored for the task `value`. `forecasters` are in order of their cutoffs, and the last is served."""

    forecasters: list[Forecaster]
    churn_level: ChurnLevel
    median_gap: int
    dispersion: float = 1.0
    rule_index: int = 0

    def get_forecaster(self, cutoff_day: int) -> Forecaster | None:
        """The latest fit at or before `cutoff_day`. A later fit would leak future purchases."""
        return next((fit for fit in reversed(self.forecasters) if fit.model.cutoff_day <= cutoff_day), None)


def fit_value(lifecycle: Lifecycle, examples: Table, outcomes: Table, demand: Table, settings: Table) -> pa.Table:
    horizons = settings.read_records(Horizon)
    learners = [
        ValueLearner(task, examples, outcomes, demand, horizon)
        for task in lifecycle.get_tasks("value")
        for horizon in horizons
    ]
    return lifecycle.fit_if_due(learners, REPORT_FIELDS)


class ValueLearner(Learner[ValueModel]):
    predictor_type = ValueModel

    def __init__(self, task: Task, rows: Table, outcomes: Table, demand: Table, horizon: Horizon) -> None:
        super().__init__(task, [horizon.churn_days, horizon.lead_days, horizon.lifetime_years, horizon.discount_rate])
        self.rows, self.outcomes, self.demand, self.horizon = rows, outcomes, demand, horizon

    def read_examples(self) -> pa.Table:
        return self.rows.collect().sort_by([("cutoff_date", "ascending"), ("customer_id", "ascending")])

    def fit(self) -> Fit[ValueModel]:
        demand, outcomes = self.demand.collect(), self.outcomes.collect()
        cutoff_dates = pc.unique(self.examples["cutoff_date"]).to_pylist()
        cutoffs = map_in_threads(lambda cutoff_date: self._fit_cutoff(cutoff_date, demand), cutoff_dates)
        *past, current = cutoffs
        graded = [cutoff for cutoff in past if cutoff.has_outcomes("actual_purchases")]
        weights = fit_method_weights(graded) if graded else DEFAULT_WEIGHTS
        model = ValueModel(
            [*(cutoff.forecaster for cutoff in past), replace(current.forecaster, weights=weights)],
            ChurnLevel.fit(past),
            compute_median_gap(current.histories),
        )
        months = [evaluate_months(cutoff, outcomes, current.histories.cutoff_day) for cutoff in graded and past]
        report = {
            "parameters": list_parameters(current.examples),
            "heat_map": to_records(tabulate_heat_map(current)),
            "distributions": to_records(tabulate_distributions(current)),
            "trend": [summarise_base(cutoff, weights) for cutoff in past],
            "months": [row for table in months for row in table.to_pylist()],
            "has_seasons": current.forecaster.model.has_seasons,
        }
        if not graded:
            return Fit(model, report, rule="the purchase model, ungraded", thin_reason=THIN_REASON)
        backtest, dispersion, rule_index = evaluate_buyers(graded, outcomes)
        blend = " + ".join(f"{weight:.2f} {method}" for method, weight in zip(METHODS, weights, strict=True))
        return Fit(
            replace(model, dispersion=dispersion, rule_index=rule_index),
            report | backtest,
            algorithm=blend + (", with seasons" if report["has_seasons"] else ""),
            validation="later windows",
            rule=f"{METHODS[rule_index]} of spend",
            last_cutoff_date=graded[-1].examples["cutoff_date"][0].as_py(),
        )

    def sample_scores(self, predictor: ValueModel) -> np.ndarray:
        sample = self.rows.where(cutoff_index=0).sample("customer_id", DRIFT_SAMPLE_ROWS)
        histories, forecaster = Histories.from_table(sample), predictor.forecasters[-1]
        outlook = forecaster.predict_outlook(histories, self.horizon)
        return forecaster.forecast(histories, outlook, self.horizon).distribution.mean

    def _fit_cutoff(self, cutoff_date: date, daily_demand: pa.Table) -> Cutoff:
        examples = self.examples.filter(pc.field("cutoff_date") == cutoff_date)
        histories, demand = Histories.from_table(examples), Demand.from_table(daily_demand, to_day_number(cutoff_date))
        model = ShopModel.fit(histories, demand, self.horizon.horizon_days)
        return Cutoff(examples, histories, demand, Forecaster.fit(model, histories, self.horizon), self.horizon)
