"""Binary tasks in the shared lifecycle."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regulars.classification.churn_rules import NODE_FIELDS, find_churn_rules
from regulars.classification.comparison import can_compare, compare_predictors
from regulars.classification.fitting import find_leaks, fit_task
from regulars.classification.predictor import Predictor
from regulars.classification.task import BinaryTask, Feature
from regulars.ml.learner import DRIFT_SAMPLE_ROWS, Comparison, Fit, Learner, Task, hash_table, make_records_type
from regulars.ml.lifecycle import Lifecycle
from regulars.runtime.tables import Table

REPORT_FIELDS = {
    "is_calibrated": pa.bool_(),
    "training_auc": pa.float64(),
    "leaks": make_records_type(dict.fromkeys(["feature", "reason"], pa.string())),
    "candidates": make_records_type(
        {"candidate": pa.string(), "log_loss": pa.float64(), "roc_auc": pa.float64(), "is_chosen": pa.bool_()}
    ),
    "importance": make_records_type({"topic": pa.string(), "auc_drop": pa.float64()}),
    "churn_rules": make_records_type(NODE_FIELDS),
    "backtest": make_records_type(
        {"customer_id": pa.string(), "cutoff_date": pa.date32(), "outcome": pa.bool_(), "weight": pa.int32()}
        | dict.fromkeys(["value_at_stake", "probability", "rule_probability"], pa.float64())
    ),
}


def fit_classifiers(lifecycle: Lifecycle, binary_tasks: Table, features: Table, examples: Table) -> pa.Table:
    definitions = {task.task: task for task in binary_tasks.read_records(BinaryTask)}
    feature_list = features.read_records(Feature)

    @cache
    def get_churn_leaks() -> dict[str, str]:
        """An attribute that leaks churn is updated after the outcome, so it is excluded from every dated task."""
        churn = definitions.get("churn")
        if churn is None or churn.kind != "churn":
            return {}
        return dict.fromkeys(
            find_leaks(churn, _read_training_rows(examples, churn), feature_list), "it gives churn away"
        )

    tasks = lifecycle.get_tasks(*(task.kind for task in definitions.values()))
    learners = [BinaryLearner(task, definitions[task.task], feature_list, examples, get_churn_leaks) for task in tasks]
    return lifecycle.fit_if_due(learners, REPORT_FIELDS)


class BinaryLearner(Learner[Predictor]):
    predictor_type = Predictor

    def __init__(
        self,
        task: Task,
        definition: BinaryTask,
        features: list[Feature],
        rows: Table,
        get_churn_leaks: Callable[[], dict[str, str]],
    ) -> None:
        self.definition, self.features, self.rows, self.get_churn_leaks = definition, features, rows, get_churn_leaks
        # Undated labels produce no later outcomes, so any change to them invalidates the champion.
        labels = hash_table(self.examples.select(["customer_id", "outcome"])) if definition.is_undated else None
        super().__init__(replace(task, definition_key=definition.definition_key), [definition.signature, labels])
        self.history_keys.append("order_lines")

    def read_examples(self) -> pa.Table:
        return _read_training_rows(self.rows, self.definition)

    def hash_examples(self) -> str:
        """Ignores `cutoff_date` for undated labels, where it is always the as-of date."""
        return hash_table(self.examples.drop_columns(["cutoff_date"] if self.definition.is_undated else []))

    def fit(self) -> Fit[Predictor]:
        leaks = find_leaks(self.definition, self.examples, self.features)
        if not self.definition.is_undated:
            leaks = self.get_churn_leaks() | leaks
        fit = fit_task(
            self.definition, self.examples, [feature for feature in self.features if feature.feature not in leaks]
        )
        report = {
            "is_calibrated": fit.predictor.rule is not None,
            "leaks": [{"feature": feature, "reason": reason} for feature, reason in leaks.items()],
            "churn_rules": find_churn_rules(self.definition, self.examples, self.features),
        }
        return replace(fit, report=fit.report | report, last_cutoff_date=pc.max(self.examples["cutoff_date"]).as_py())

    def sample_scores(self, predictor: Predictor) -> np.ndarray:
        sample = self.rows.where(task=self.task.task, is_open=True).sample("customer_id", DRIFT_SAMPLE_ROWS)
        return predictor.predict_log_odds(sample) if predictor.model and len(sample) else np.empty(0)

    def has_new_outcomes(self, champion: Fit[Predictor]) -> bool:
        return self.definition.is_undated or can_compare(self.examples, self._find_new_rows(champion))

    def compare(self, champion: Fit[Predictor], challenger: Fit[Predictor]) -> Comparison | None:
        if self.definition.is_undated:
            return None
        return compare_predictors(
            champion.predictor, challenger.predictor, self.examples, self._find_new_rows(champion)
        )

    def _find_new_rows(self, champion: Fit[Predictor]) -> np.ndarray:
        return np.asarray(pc.greater(self.examples["cutoff_date"], champion.last_cutoff_date))


def _read_training_rows(examples: Table, task: BinaryTask) -> pa.Table:
    table = examples.where(task=task.task, is_open=False).collect()
    return table.sort_by([("cutoff_date", "ascending"), ("customer_id", "ascending"), ("outcome", "ascending")])
