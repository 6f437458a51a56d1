"""Recommendations in the shared lifecycle. Similarities and trends are aggregates, which every build recomputes."""

from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from regulars.ml.learner import Fit, Learner, Task, make_records_type, to_records
from regulars.ml.lifecycle import Lifecycle
from regulars.ml.serialization import storable
from regulars.recommendation.backtest import LIST_FIELDS, fit_rankers
from regulars.recommendation.catalog import RecommendationInputs, fit_ease, read_product_stats, sample_histories
from regulars.recommendation.ease import StoredEase
from regulars.recommendation.lists import ListSettings
from regulars.recommendation.ranker import Rankers
from regulars.runtime.tables import Table

THIN_REASON = "Too few purchases followed the backtest's cutoff to fit a ranker."
REPORT_FIELDS = {
    "backtest": make_records_type(LIST_FIELDS),
    **dict.fromkeys(["window_days", "list_length", "offerable_products"], pa.int32()),
}


@storable
@dataclass(frozen=True)
class RecommendationModel:
    rankers: Rankers
    ease: StoredEase


def fit_recommendations(lifecycle: Lifecycle, inputs: RecommendationInputs, settings: Table) -> pa.Table:
    tasks, rows = lifecycle.get_tasks("recommendations"), settings.read_records(ListSettings)
    learners = [RecommendationLearner(task, inputs, row) for task in tasks for row in rows]
    return lifecycle.fit_if_due(learners, REPORT_FIELDS)


class RecommendationLearner(Learner[RecommendationModel]):
    predictor_type = RecommendationModel

    def __init__(self, task: Task, inputs: RecommendationInputs, list_settings: ListSettings) -> None:
        super().__init__(task, [list_settings.list_length, list_settings.category_cap, list_settings.repeat_damping])
        self.inputs, self.list_settings = inputs, list_settings

    def read_examples(self) -> pa.Table:
        """Each product's sales as of today, which change with any purchase."""
        return self.inputs.product_snapshots.where(cutoff_index=0).collect().sort_by("product")

    def fit(self) -> Fit[RecommendationModel]:
        rankers, lists = fit_rankers(self.inputs, self.list_settings)
        sample = sample_histories(self.inputs.histories, 0, len(self.examples))
        ease = fit_ease(sample, read_product_stats(self.examples))
        offerable = self.inputs.product_snapshots.where(cutoff_index=1).collect()["is_offerable"]
        report = {
            "backtest": to_records(lists) if lists else None,
            "window_days": self.list_settings.window_days,
            "list_length": self.list_settings.list_length,
            "offerable_products": pc.sum(offerable).as_py(),
        }
        return Fit(
            RecommendationModel(rankers, StoredEase.from_ease(ease, self.examples["product_id"])),
            report,
            algorithm="EASE, and linear and boosted rankers",
            validation="later windows",
            thin_reason=None if rankers.new or rankers.repeat else THIN_REASON,
            training_rows=len(sample),
            last_cutoff_date=self.list_settings.cutoff_date,
        )
