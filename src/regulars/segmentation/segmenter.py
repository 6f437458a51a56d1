"""Assigns customers to the clusters of a fitted method."""

from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from regulars.ml.registry import load_champions
from regulars.ml.serialization import storable
from regulars.runtime.tables import Table
from regulars.segmentation.dbscan import CorePoints
from regulars.segmentation.kmeans import Centroids
from regulars.segmentation.spaces import FeatureSpace, ShapeSpace

SCHEMA = pa.schema(
    {"method": pa.string(), "customer_id": pa.string(), "cluster_number": pa.int32(), "is_primary": pa.bool_()}
)


def get_eligibility_column(method: str) -> str:
    return "has_shape" if method == "load_shape" else "is_profiled"


@storable
@dataclass(frozen=True)
class Segmenter:
    """`clusters` is None where the method found none."""

    method: str
    space: FeatureSpace | ShapeSpace
    clusters: Centroids | CorePoints | None

    def assign_customers(self, customers: pa.Table) -> pa.Table:
        customers = customers.filter(customers[get_eligibility_column(self.method)])
        if self.clusters is None or not len(customers):
            return SCHEMA.empty_table()
        row, cluster, is_primary = self.clusters.assign_clusters(self.space.transform(customers))
        columns = [pa.repeat(self.method, len(row)), customers["customer_id"].take(row), cluster, is_primary]
        return pa.table(columns, names=SCHEMA.names).cast(SCHEMA)


def assign_segments(features: Table, fits: Table) -> Any:
    segmenters = load_champions(fits, Segmenter).values()
    return features.map_batches(
        lambda batch: pa.concat_tables(
            [SCHEMA.empty_table(), *(segmenter.assign_customers(batch) for segmenter in segmenters)]
        ),
        SCHEMA,
    )
