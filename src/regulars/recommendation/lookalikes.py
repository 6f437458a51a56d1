"""Each customer's most similar customers."""

from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from regulars.recommendation.catalog import sample_histories
from regulars.recommendation.histories import CustomerHistories
from regulars.recommendation.neighbours import NeighbourIndex
from regulars.recommendation.ranking import get_row_indexes, rank_within_groups
from regulars.runtime.tables import Table

LOOKALIKE_COUNT = 10
SCHEMA = pa.schema(
    {"customer_id": pa.string(), "rank": pa.int32(), "other_customer_id": pa.string(), "similarity": pa.float64()}
)


def find_lookalikes(histories: Table, catalogue: Table) -> Any:
    product_count = len(catalogue.select(["product"]).collect())
    sample = sample_histories(histories, 0, product_count)
    if not len(sample):
        return SCHEMA.empty_table()
    neighbours = NeighbourIndex.fit(sample)
    id_order = pc.sort_indices(neighbours.ids).to_numpy()

    def find_batch_lookalikes(batch: pa.Table) -> pa.Table:
        similarities = neighbours.find_neighbours(CustomerHistories.from_table(batch, product_count), LOOKALIKE_COUNT)
        similarities = similarities[:, id_order].sorted_indices()  # sorted by id, which breaks ties
        row, similarity = get_row_indexes(similarities), similarities.data.round(9)
        other_ids = neighbours.ids.take(id_order[similarities.indices])
        columns = [batch["customer_id"].take(row), 1 + rank_within_groups(row, similarity), other_ids, similarity]
        return pa.table(columns, names=SCHEMA.names)

    return histories.where(cutoff_index=0, has_history=True).map_batches(find_batch_lookalikes, SCHEMA)
