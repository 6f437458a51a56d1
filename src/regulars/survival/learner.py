"""The hazard model and the renewal model in the shared lifecycle."""

from typing import Any

import numpy as np
import pyarrow as pa

from regulars.ml.encoding import Encoder
from regulars.ml.learner import DRIFT_SAMPLE_ROWS, NUMERIC_BACKTEST_FIELDS, Fit, Learner, Task, make_records_type
from regulars.ml.lifecycle import Lifecycle
from regulars.ml.splits import assign_folds, hash_ids
from regulars.runtime.tables import Table
from regulars.survival.backtest import FOLDS, METRIC_NAMES, compare_methods
from regulars.survival.forecasts import Forecaster, read_spells
from regulars.survival.hazards import COX, RULE, HazardModel
from regulars.survival.renewals import CYCLE_FIELDS, RenewalLearner
from regulars.survival.terms import TERM_STATISTICS, Terms

SAMPLE_ROWS = 50_000
MIN_CANCELLATIONS = 20
THIN_REASON = (
    f"A survival model needs {MIN_CANCELLATIONS} cancellations, and a plan or attribute that varies. "
    "The rule is served."
)
REPORT_FIELDS = {
    "backtest": make_records_type(NUMERIC_BACKTEST_FIELDS),
    "terms": make_records_type(
        dict.fromkeys(["covariate", "level", "reference"], pa.string())
        | dict.fromkeys(TERM_STATISTICS, pa.float64())
        | {"is_proportional": pa.bool_()}
    ),
    "metrics": make_records_type({"method": pa.string(), **dict.fromkeys(METRIC_NAMES, pa.float64())}),
    "remarks": make_records_type({"remark": pa.string()}),
    "cycles": make_records_type(CYCLE_FIELDS),
}


def fit_subscriptions(lifecycle: Lifecycle, spells: Table, covariates: Table, renewals: Table) -> pa.Table:
    learners: list[Learner[Any]] = []
    if len(spells.sample("row_key", 1)):
        learners += [SurvivalLearner(task, spells, covariates) for task in lifecycle.get_tasks("survival")]
    learners += [RenewalLearner(task, renewals) for task in lifecycle.get_tasks("subscription_value")]
    return lifecycle.fit_if_due(learners, REPORT_FIELDS)


class SurvivalLearner(Learner[Forecaster]):
    predictor_type = Forecaster

    def __init__(self, task: Task, spells: Table, covariates: Table) -> None:
        rows = sorted(covariates.read_rows(), key=lambda row: (row["preference"], row["column_name"]))
        super().__init__(task, rows)
        self.spells, self.labels = spells, {row["column_name"]: row["label"] for row in rows}

    def read_examples(self) -> pa.Table:
        return self.spells.where(is_current=False).sample("row_key", SAMPLE_ROWS)

    def fit(self) -> Fit[Forecaster]:
        encoder = Encoder.fit(self.examples, list(self.labels))
        spells = read_spells(self.examples, encoder)
        if spells.has_ended.sum() < MIN_CANCELLATIONS or not np.ptp(np.nan_to_num(spells.values), axis=0).any():
            return Fit(Forecaster(encoder, HazardModel.fit(RULE, spells, None)), rule=RULE, thin_reason=THIN_REASON)
        terms = Terms.fit(encoder.columns, self.labels, spells.values)
        folds = assign_folds(hash_ids(self.examples["customer_id"]), FOLDS)
        best_method, beats_rule, report = compare_methods(spells, terms, folds)
        cox_model = HazardModel.fit(COX, spells, terms)
        assert cox_model.cox is not None
        report |= {
            "terms": terms.tabulate_hazard_ratios(cox_model.cox),
            "remarks": [{"remark": text} for text in terms.remarks],
        }
        served_method = best_method if beats_rule else RULE
        model = cox_model if served_method == COX else HazardModel.fit(served_method, spells, terms)
        return Fit(Forecaster(encoder, model), report, best_method, "held-out rows", RULE)

    def sample_scores(self, predictor: Forecaster) -> np.ndarray:
        sample = self.spells.where(is_current=True).sample("row_key", DRIFT_SAMPLE_ROWS)
        return np.asarray(predictor.forecast(sample)["stays_12_months"]) if len(sample) else np.empty(0)
