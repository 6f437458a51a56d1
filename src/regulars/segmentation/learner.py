"""Personas, density segments and load shapes in the shared lifecycle."""

from typing import Any

import numpy as np
import pyarrow as pa

from regulars.ml.learner import DRIFT_SAMPLE_ROWS, Fit, Learner, Task, make_records_type
from regulars.ml.lifecycle import Lifecycle
from regulars.runtime.tables import Table
from regulars.segmentation.density import fit_density
from regulars.segmentation.kmeans import fit_centroids
from regulars.segmentation.quality import QUALITY_TYPE
from regulars.segmentation.segmenter import Segmenter, get_eligibility_column
from regulars.segmentation.spaces import FeatureSpace, ShapeSpace

SAMPLE_ROWS = {"persona": 20_000, "density": 10_000, "load_shape": 20_000}
NO_DENSITY_NOTE = "The data has no density structure: no gaps part the customers into groups. Use the personas."
ONE_SEGMENT_NOTE = "There is only one {method} segment: customers are too few, or too much alike."
REPORT_FIELDS = {
    "note": pa.string(),
    "quality": pa.list_(QUALITY_TYPE),
    "tree": make_records_type(
        dict.fromkeys(["node_id", "parent_id", "cluster_number"], pa.int32())
        | dict.fromkeys(["height", "share_of_customers"], pa.float64())
    ),
    "loadings": make_records_type({"component": pa.int32(), "feature": pa.string(), "loading": pa.float64()}),
}


def fit_segments(lifecycle: Lifecycle, features: Table, feature_list: Table, settings: Table) -> pa.Table:
    clustered = feature_list.where(is_clustered=True).collect().sort_by("column_name").to_pylist()
    learners = [
        SegmentLearner(task, features, [] if task.task == "load_shape" else clustered, row)
        for task in lifecycle.get_tasks("segmentation")
        for row in settings.read_rows()
        if (clustered or task.task == "load_shape")
        and len(features.where(**{get_eligibility_column(task.task): True}).sample("customer_id", 1))
    ]
    return lifecycle.fit_if_due(learners, REPORT_FIELDS)


class SegmentLearner(Learner[Segmenter]):
    predictor_type = Segmenter

    def __init__(self, task: Task, features: Table, clustered: list[dict[str, Any]], settings: dict[str, Any]) -> None:
        method_settings = {name: value for name, value in settings.items() if name.startswith(task.task)}
        super().__init__(task, [clustered, method_settings])
        self.method, self.features, self.settings = task.task, features, settings
        self.labels = {row["column_name"]: row["feature"] for row in clustered}

    def read_examples(self) -> pa.Table:
        eligible = self.features.where(**{get_eligibility_column(self.method): True})
        return eligible.sample("customer_id", SAMPLE_ROWS[self.method])

    def fit(self) -> Fit[Segmenter]:
        if self.method == "load_shape":
            return self._fit_kmeans(ShapeSpace())
        space = FeatureSpace.fit(self.examples, list(self.labels))
        return self._fit_density(space) if self.method == "density" else self._fit_kmeans(space)

    def sample_scores(self, predictor: Segmenter) -> np.ndarray:
        return np.array(predictor.assign_customers(self.examples[:DRIFT_SAMPLE_ROWS])["cluster_number"], dtype=float)

    def _fit_kmeans(self, space: FeatureSpace | ShapeSpace) -> Fit[Segmenter]:
        count, previous_count = (self.settings[f"{prefix}{self.method}_count"] for prefix in ("", "previous_"))
        centroids, quality = fit_centroids(space.transform(self.examples), count, previous_count)
        segmenter = Segmenter(self.method, space, centroids)
        note = None if quality else ONE_SEGMENT_NOTE.format(method=self.method)
        return Fit(segmenter, {"note": note, "quality": quality}, "k-means", thin_reason=note)

    def _fit_density(self, space: FeatureSpace) -> Fit[Segmenter]:
        """A fit with no clusters has no `thin_reason`, so it replaces a champion that had clusters."""
        report: dict[str, Any] = {"note": NO_DENSITY_NOTE}
        if not np.ptp(space.transform(self.examples), axis=0).any():
            return Fit(Segmenter(self.method, space, None), report, "DBSCAN")
        reduced, loadings = space.reduce_dimensions(self.examples, self.settings["density_rotation"])
        report["loadings"] = [
            {"component": component, "feature": name, "loading": round(loading, 4)}
            for name, values in zip(space.get_dimension_names(self.labels), loadings, strict=True)
            for component, loading in enumerate(values, 1)
        ]
        parameters = (self.settings[f"density_{name}"] for name in ("count", "p", "epsilon"))
        if density := fit_density(reduced.transform(self.examples), *parameters):
            report |= {"note": None, "quality": [density.quality], "tree": density.tree}
        return Fit(Segmenter(self.method, reduced, density.cores if density else None), report, "DBSCAN")
