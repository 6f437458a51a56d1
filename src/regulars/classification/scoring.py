"""Scores unlabelled rows with each task's served model or rule."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regulars.classification.explanation import REASON_COUNT, get_topic
from regulars.classification.level import apply_shift, find_shift
from regulars.classification.predictor import Predictor, convert_to_probability, round_probability
from regulars.classification.rules import FeatureRule
from regulars.classification.task import BinaryTask
from regulars.ml.registry import load_champions
from regulars.runtime.tables import Table

LEVEL_SAMPLE_ROWS = 10_000
KEY_COLUMNS = ["task", "customer_id", "cutoff_date"]
SCHEMA = pa.schema(
    {
        "task": pa.string(),
        "customer_id": pa.string(),
        "cutoff_date": pa.date32(),
        "probability": pa.float64(),
        **{f"topic_{rank + 1}": pa.string() for rank in range(REASON_COUNT)},
        **{f"effect_{rank + 1}": pa.float64() for rank in range(REASON_COUNT)},
    }
)


@dataclass(frozen=True)
class Scorer:
    task: BinaryTask
    predictor: Predictor
    serves_model: bool
    shift: float = 0

    def score_rows(self, rows: pa.Table) -> pa.Table:
        inputs = self.predictor.encoder.encode(rows)
        model, rule = self.predictor.model, self.predictor.rule
        if self.serves_model and model:
            probability = convert_to_probability(model.predict_log_odds(inputs))
            topics, effects = model.explainer.find_top_topics(
                model.ensemble.pipeline.transform(inputs), is_risk=self.task.kind.endswith("churn")
            )
        else:
            probability = rule.predict(inputs) if rule else inputs.baseline
            if model is None:  # churn without a backtest takes the purchase model's estimate
                estimate = np.asarray(rows["outlook__chance_of_silence"], dtype=np.float64)
                probability = np.where(np.isnan(estimate), probability, estimate)
            probability = round_probability(probability)
            topics, effects = np.full((len(rows), REASON_COUNT), None), np.zeros((len(rows), REASON_COUNT))
            topics[:, 0] = get_topic(rule.column.name) if isinstance(rule, FeatureRule) else self.task.rule_topic
            effects[:, 0] = probability - (rule.default_probability if rule else 0.5)
        probability = apply_shift(probability, self.shift)
        reasons = [pa.array(column, pa.string()) for column in topics.T]
        return pa.table(
            [*rows.select(KEY_COLUMNS).columns, probability, *reasons, *effects.T], names=SCHEMA.names
        ).cast(SCHEMA)


def score_examples(examples: Table, tasks: Table, grades: Table, fits: Table) -> Any:
    grades_by_task = {row["task"]: row for row in grades.read_rows()}
    predictors, scorers = load_champions(fits, Predictor), []
    for task in tasks.read_records(BinaryTask):
        predictor = predictors[task.task]
        # Only the churn baseline is a probability without calibration.
        if predictor.rule or task.kind == "churn":
            scorers.append(Scorer(task, predictor, grades_by_task[task.task]["served"] == "model"))

    open_rows = examples.where(is_open=True)
    for scorer in [scorer for scorer in scorers if (scorer.task.task, scorer.task.kind) == ("churn", "churn")]:
        if len(sample := open_rows.where(task="churn").sample("customer_id", LEVEL_SAMPLE_ROWS)):
            shift = find_shift(scorer.score_rows(sample)["probability"].to_numpy(), sample)
            # Accounts are in the same season as their customers.
            scorers = [replace(other, shift=shift) if other.task.kind == "churn" else other for other in scorers]

    def score_batch(batch: pa.Table) -> pa.Table:
        parts = [(scorer, batch.filter(pc.field("task") == scorer.task.task)) for scorer in scorers]
        return pa.concat_tables(
            [SCHEMA.empty_table(), *(scorer.score_rows(rows) for scorer, rows in parts if len(rows))]
        )

    return open_rows.map_batches(score_batch, SCHEMA)
