"""Uplift in the shared lifecycle: one task per variant of a campaign."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
import pyarrow as pa

from regulars.classification.screening import ContingencyTable, detect_leak
from regulars.ml.encoding import Encoder
from regulars.ml.learner import DRIFT_SAMPLE_ROWS, Fit, Learner, Task, make_records_type
from regulars.ml.lifecycle import Lifecycle
from regulars.runtime.tables import Table
from regulars.uplift.crossfit import fit_arm
from regulars.uplift.estimators import Experiment
from regulars.uplift.scoring import ArmModel, encode_matrices, get_folds

SAMPLE_ROWS = 75_000
MIN_SCREENING_ROWS = 10
THIN_REASON = "Too few outcomes or features for a model. Everybody gets the average uplift."
REPORT_FIELDS = {"leaks": make_records_type(dict.fromkeys(["column_name", "label", "reason"], pa.string()))}
type Rows = list[dict[str, Any]]


def fit_uplift(lifecycle: Lifecycle, examples: Table, arm_examples: Table, arms: Table, features: Table) -> pa.Table:
    arm_rows = sorted(arms.read_rows(), key=lambda arm: (arm["campaign_id"], arm["variant"]))
    feature_rows = sorted(features.read_rows(), key=lambda feature: feature["column_name"])
    get_leaks = cache(lambda: _find_all_leaks(examples, sorted({arm["campaign_id"] for arm in arm_rows}), feature_rows))
    learners = [
        UpliftLearner(task, arm, examples, arm_examples, feature_rows, get_leaks)
        for task in lifecycle.get_tasks("uplift")
        for arm in arm_rows
    ]
    return lifecycle.fit_if_due(learners, REPORT_FIELDS)


class UpliftLearner(Learner[ArmModel]):
    predictor_type = ArmModel

    def __init__(
        self,
        task: Task,
        arm: dict[str, Any],
        rows: Table,
        arm_rows: Table,
        features: Rows,
        get_leaks: Callable[[], Rows],
    ) -> None:
        self.campaign_id, self.variant = arm["campaign_id"], arm["variant"]
        name, history_key = f"uplift:{self.campaign_id}:{self.variant}", f"{task.history_key}:{self.campaign_id}"
        settings = [self.campaign_id, self.variant, arm["has_control"], features]
        if arm["is_adjusted"]:
            # Retires a champion that was fitted without overlap weights.
            settings.append("adjusted")
        super().__init__(replace(task, task=name, history_key=history_key), settings)
        self.rows, self.arm_rows, self.features, self.get_leaks = rows, arm_rows, features, get_leaks

    def read_examples(self) -> pa.Table:
        contacts = self.arm_rows.where(campaign_id=self.campaign_id, arm_variant=self.variant)
        table = contacts.sample("example_key", SAMPLE_ROWS)
        return table.drop_columns(["weight", "arm_variant"]).rename_columns({"arm_weight": "weight"})

    def fit(self) -> Fit[ArmModel]:
        leaks, table, model = self.get_leaks(), self.examples, None
        usable = {feature["column_name"] for feature in self.features} - {leak["column_name"] for leak in leaks}
        encoder = Encoder.fit(table, sorted(usable))
        if encoder.columns:
            is_control, converted, weight = (table[name].to_numpy() for name in ("is_control", "converted", "weight"))
            experiment = Experiment(encode_matrices(encoder, table), ~is_control, converted, weight)
            model = fit_arm(experiment, get_folds(table))
        return Fit(
            ArmModel(self.campaign_id, self.variant, encoder, model),
            {"leaks": leaks},
            algorithm="blend of four-class, two-model and doubly robust learners",
            validation="held-out rows",
            thin_reason=None if model else THIN_REASON,
        )

    def sample_scores(self, predictor: ArmModel) -> np.ndarray:
        sample = self.rows.where(is_today=True).sample("customer_id", DRIFT_SAMPLE_ROWS)
        return np.asarray(predictor.score_batch(sample)["response"].drop_null())


def find_leaks(contacts: pa.Table, features: Rows) -> dict[str, dict[str, str]]:
    """The attributes that leak the outcome of one campaign's contacts, by column name."""
    untrusted = {feature["column_name"]: feature for feature in features if not feature["is_trusted"]}
    converted = contacts["converted"].to_numpy()
    if np.bincount(converted, minlength=2).min() < MIN_SCREENING_ROWS:
        return {}
    encoder, leaks = Encoder.fit(contacts, list(untrusted)), {}
    for column, values in zip(encoder.columns, encoder.encode_values(contacts).T, strict=True):
        feature, counts = untrusted[column.name], ContingencyTable.from_values(column, values, converted)
        if reason := detect_leak(column, counts, feature["has_suspect_name"]):
            leaks[column.name] = {"column_name": column.name, "label": feature["label"], "reason": reason}
    return leaks


def _find_all_leaks(examples: Table, campaign_ids: list[str], features: Rows) -> Rows:
    leaks: dict[str, dict[str, str]] = {}
    for campaign_id in campaign_ids:
        contacts = examples.where(campaign_id=campaign_id, is_known=True).sample("example_key", SAMPLE_ROWS)
        leaks |= find_leaks(contacts, features)
    return list(leaks.values())
