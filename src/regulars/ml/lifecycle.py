"""The one rule for reusing, retraining and promoting models, whatever their kind."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from operator import itemgetter
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regulars.ml import registry
from regulars.ml.drift import compute_stability_index
from regulars.ml.learner import Fit, Learner, Task, make_records_type
from regulars.ml.registry import Version
from regulars.ml.serialization import deserialize_model, serialize_model
from regulars.runtime.progress import log_progress
from regulars.runtime.tables import Table
from regulars.runtime.threads import OUTER_THREAD_COUNT, map_in_threads

# The interval between fits that drift or a thin champion may trigger.
MIN_RETRAIN_DAYS = 7
# Late rows and corrections move past totals a little. A larger relative change means that the history was replaced.
HISTORY_TOLERANCE = 0.05
HISTORY_GROWTH_FACTOR = 2
TOTALS = ("row_count", "amount")
# In every report. A learner sets `test_rows` only where a backtest row stands for several customers.
REPORT_FIELDS = {
    "test_rows": pa.int64(),
    "score_sample": pa.list_(pa.float64()),
    "history_totals": make_records_type(dict.fromkeys(TOTALS, pa.float64())),
}
STATUS_FIELDS = dict.fromkeys(["is_new", "is_champion"], pa.bool_())


@dataclass(frozen=True)
class Schedule:
    as_of: date
    retrain_days: int
    drift_limit: float


@dataclass(frozen=True)
class Candidate:
    """A version with its content loaded."""

    version: Version
    fit: Fit[Any]
    report: pa.Table
    is_new: bool


class Lifecycle:
    def __init__(self, tasks: Table, daily_totals: Table, model_store: Table) -> None:
        self._tasks = tasks.read_records(Task)
        self._schedules = tasks.read_records(Schedule)
        self._daily_totals = daily_totals.collect().sort_by("activity_date")
        self._model_store = model_store
        self._versions = model_store.select(list(registry.METADATA_FIELDS)).read_rows()

    @property
    def schedule(self) -> Schedule:
        return self._schedules[0]

    def get_tasks(self, *kinds: str) -> list[Task]:
        return [task for task in self._tasks if task.kind in kinds]

    def fit_if_due(self, learners: Sequence[Learner[Any]], report_fields: dict[str, pa.DataType]) -> pa.Table:
        """One row per learner's champion, and one per rejected challenger, with `report_fields` as columns.

        A post-hook appends the rows that are marked `is_new` to `model_store`.
        """
        version_schema = pa.schema(registry.METADATA_FIELDS | registry.CONTENT_FIELDS | STATUS_FIELDS)
        report_schema = pa.schema(report_fields | REPORT_FIELDS)
        rows, reports = [], [report_schema.empty_table()]
        for candidates in map_in_threads(
            lambda learner: self._update_task(learner, report_schema), learners, OUTER_THREAD_COUNT
        ):
            for index, candidate in enumerate(candidates):
                rows.append(candidate.version | {"is_new": candidate.is_new, "is_champion": index == 0})
                reports.append(candidate.report)
        versions = pa.Table.from_pylist(rows, version_schema)
        details = pa.concat_tables(reports).drop_columns(["score_sample", "history_totals"])
        return pa.table([*versions.columns, *details.columns], names=[*version_schema.names, *details.column_names])

    def _update_task(self, learner: Learner[Any], schema: pa.Schema) -> list[Candidate]:
        """The champion, followed by the challenger if one was fitted and rejected."""
        try:
            champion, reason = self._load_champion(learner, schema)
            if champion is None:
                return [self._fit_candidate(learner, schema, reason)]
            if challenge_reason := self._get_challenge_reason(learner, champion):
                challenger = self._fit_candidate(learner, schema, challenge_reason, champion.fit)
                return [challenger] if challenger.version["is_accepted"] else [champion, challenger]
            return [champion]
        finally:
            vars(learner).pop("examples", None)  # frees the cached rows before the next task reads its own

    def _load_champion(self, learner: Learner[Any], schema: pa.Schema) -> tuple[Candidate | None, str]:
        """The stored champion, or None and the reason why none can be used."""
        accepted = [version for version in self._get_attempts(learner) if version["is_accepted"]]
        if not accepted:
            return None, self._explain_missing_champion(learner)
        version = accepted[-1]
        if not _is_current_format(version):
            return None, "library upgrade"
        stored = self._model_store.where(model_version=version["model_version"])
        content = stored.select(list(registry.CONTENT_FIELDS)).read_rows()[0]
        try:
            predictor = deserialize_model(content["predictor"], learner.predictor_type)
            report = registry.deserialize_report(content["report"]).cast(schema)
        except Exception:  # any fault in stored content is repaired by a new fit
            return None, "stored model unreadable"

        current_totals = self._sum_history(learner, version["trained_as_of"])
        for old, new in zip(report["history_totals"][0].as_py(), current_totals, strict=True):
            if any(abs(new[name] - old[name]) > HISTORY_TOLERANCE * abs(old[name]) for name in TOTALS):
                return None, "data changed"
        if version["trained_as_of"] == self.schedule.as_of and version["examples_digest"] != learner.hash_examples():
            return None, "data changed"
        fit = Fit(predictor, thin_reason=version["thin_reason"], last_cutoff_date=version["last_snapshot_on"])
        return Candidate(version | {"predictor": content["predictor"]}, fit, report, is_new=False), ""

    def _explain_missing_champion(self, learner: Learner[Any]) -> str:
        earlier = [version for version in self._versions if version["task"] == learner.task.task]
        if not earlier:
            return "first fit"
        if any(version["signature"] == learner.signature for version in earlier):
            return "champion is later than the as-of date"
        return "source, features or definition changed" if any(map(_is_current_format, earlier)) else "library upgrade"

    def _get_challenge_reason(self, learner: Learner[Any], champion: Candidate) -> str | None:
        last_attempt = self._get_attempts(learner)[-1]
        elapsed_days = (self.schedule.as_of - last_attempt["trained_as_of"]).days
        old_rows, new_rows = (
            self._sum_history(learner, day)[0]["row_count"]
            for day in (last_attempt["trained_as_of"], self.schedule.as_of)
        )
        if elapsed_days >= self.schedule.retrain_days:
            reason = "schedule"
        elif new_rows > HISTORY_GROWTH_FACTOR * old_rows:
            reason = "history doubled"
        elif elapsed_days >= MIN_RETRAIN_DAYS and champion.fit.thin_reason:
            reason = "thin champion"
        elif elapsed_days >= MIN_RETRAIN_DAYS and self._has_drifted(learner, champion):
            reason = "drift"
        else:
            return None
        is_unchanged = learner.hash_examples() == last_attempt["examples_digest"]
        return (
            reason
            if not is_unchanged and (champion.fit.thin_reason or learner.has_new_outcomes(champion.fit))
            else None
        )

    def _has_drifted(self, learner: Learner[Any], champion: Candidate) -> bool:
        old_scores = np.array(champion.report["score_sample"][0].as_py())
        new_scores = learner.sample_scores(champion.fit.predictor).round(4)
        return compute_stability_index(old_scores, new_scores) > self.schedule.drift_limit

    def _fit_candidate(
        self, learner: Learner[Any], schema: pa.Schema, reason: str, champion: Fit[Any] | None = None
    ) -> Candidate:
        task, as_of = learner.task, self.schedule.as_of
        with log_progress(f"fitting {task.task}"):
            fit = learner.fit()
        fit_number = 1 + sum(version["task"] == task.task for version in self._versions)
        version = {
            "format_version": registry.FORMAT_VERSION,
            "libraries": registry.get_library_versions(),
            "task": task.task,
            "model_version": f"{as_of}.{fit_number}.{learner.signature[:8]}",
            "fit_number": fit_number,
            "fit_reason": reason,
            "definition_key": task.definition_key,
            "signature": learner.signature,
            "trained_as_of": as_of,
            "last_snapshot_on": fit.last_cutoff_date,
            "examples_digest": learner.hash_examples(),
            "algorithm": fit.algorithm,
            "validation": fit.validation,
            "rule": fit.rule,
            "thin_reason": fit.thin_reason,
            "training_rows": fit.training_rows or len(learner.examples),
            **_evaluate_challenger(learner, champion, fit),
        }
        if not version["is_accepted"]:
            return Candidate(version, fit, pa.Table.from_pylist([{}], schema), is_new=True)
        tracking = {
            "score_sample": learner.sample_scores(fit.predictor).round(4).tolist(),
            "history_totals": self._sum_history(learner, as_of),
        }
        report = pa.table(
            [_make_cell((fit.report | tracking).get(field.name), field.type) for field in schema], schema=schema
        )
        content = {"predictor": serialize_model(fit.predictor), "report": registry.serialize_report(report)}
        return Candidate(version | content, fit, report, is_new=True)

    def _get_attempts(self, learner: Learner[Any]) -> list[Version]:
        """Oldest first by as-of date, so that a later fit on an earlier date does not displace the champion."""
        return [
            version
            for version in sorted(self._versions, key=itemgetter("trained_as_of", "fit_number"))
            if version["signature"] == learner.signature and version["trained_as_of"] <= self.schedule.as_of
        ]

    def _sum_history(self, learner: Learner[Any], last_date: date) -> list[dict[str, float]]:
        days = self._daily_totals.filter(pc.field("activity_date") <= last_date)
        histories = [days.filter(pc.field("history_key") == key) for key in learner.history_keys]
        return [{name: float(history[name].to_numpy().sum()) for name in TOTALS} for history in histories]


def _evaluate_challenger(learner: Learner[Any], champion: Fit[Any] | None, challenger: Fit[Any]) -> Version:
    """A challenger is promoted unless it is thin where the champion is not, or loses on held-out outcomes."""
    if champion is None or champion.thin_reason:
        return {"is_accepted": True}
    if challenger.thin_reason:
        return {"is_accepted": False}
    comparison = learner.compare(champion, challenger)
    if comparison is None:
        return {"is_accepted": True}
    return {
        "contest_rows": comparison.row_count,
        "challenger_log_loss": comparison.challenger_log_loss,
        "champion_log_loss": comparison.champion_log_loss,
        "is_accepted": comparison.challenger_log_loss < comparison.champion_log_loss,
    }


def _is_current_format(version: Version) -> bool:
    return (version["format_version"], version["libraries"]) == (
        registry.FORMAT_VERSION,
        registry.get_library_versions(),
    )


def _make_cell(value: Any, data_type: pa.DataType) -> pa.Array:
    """A one-element array. An Arrow array becomes its list value without a copy through Python objects."""
    if isinstance(value, pa.Array):
        return pa.ListArray.from_arrays([0, len(value)], value).cast(data_type)
    return pa.array([value], data_type)
