"""Builds every customer's lists, and each product's audience."""

from typing import Any

import numpy as np
import pyarrow as pa

from regulars.ml.registry import load_champions
from regulars.recommendation.audiences import TopKFilter
from regulars.recommendation.candidates import CandidateFinder
from regulars.recommendation.catalog import CatalogSnapshot, RecommendationInputs
from regulars.recommendation.histories import CustomerHistories
from regulars.recommendation.learner import RecommendationModel
from regulars.recommendation.lists import NEXT_BASKET, ListBuilder, ListSettings, ScoredItems
from regulars.recommendation.ranker import Rankers
from regulars.recommendation.reasons import REASON_WEIGHTS, ReasonFinder
from regulars.runtime.tables import Table

AUDIENCE = "audience"
# Limits on customers times list depth: per vectorised chunk, and per batch that a thread returns.
CHUNK_ITEMS, BATCH_ITEMS = 20_000, 300_000
HISTORY_COLUMNS = ["purchase_count", "last_age", "first_age"]
SCHEMA = pa.schema(
    dict.fromkeys(["customer_id", "list_name", "method"], pa.string())
    | dict.fromkeys(["rank", "product", "cited_product", *HISTORY_COLUMNS], pa.int32())
    | {"score": pa.float64()}
)


class Recommender:
    def __init__(
        self, catalog: CatalogSnapshot, list_settings: ListSettings, rankers: Rankers, methods: dict[str, str]
    ) -> None:
        self.catalog = catalog
        self.list_settings = list_settings
        self.rankers = rankers
        self.methods = methods
        self.finder = CandidateFinder(catalog, list_settings.depth)
        self.reason_finder = ReasonFinder(catalog)
        self.audience_filter = TopKFilter(catalog.product_count, list_settings.audience_size)

    def recommend_batch(self, batch: pa.Table) -> pa.Table:
        """List rows, and candidate rows for each product's audience."""
        batch, chunk_rows = batch.sort_by("customer_id"), CHUNK_ITEMS // self.list_settings.depth + 1
        starts = range(0, len(batch), chunk_rows)
        chunks = [self._recommend_chunk(batch.slice(start, chunk_rows)) for start in starts]
        row = np.concatenate([start + items.row for start, (_, items) in zip(starts, chunks, strict=True)])
        product = np.concatenate([items.product for _, items in chunks])
        score = np.concatenate([items.score for _, items in chunks])
        best = self.audience_filter.filter_batch(product, score)
        audience = _make_rows(batch, row[best], AUDIENCE, product=product[best], score=score[best])
        return pa.concat_tables([*(lists for lists, _ in chunks), audience])

    def _recommend_chunk(self, table: pa.Table) -> tuple[pa.Table, ScoredItems]:
        histories = CustomerHistories.from_table(table, self.catalog.product_count)
        candidate_sets = self.finder.find_candidates(histories)
        list_builder = ListBuilder(self.catalog, self.list_settings, self.rankers, histories, candidate_sets)
        shortlists = {name: list_builder.build_shortlist(name, method) for name, method in self.methods.items()}
        parts = []
        for name, shortlist in shortlists.items():
            items, ranks = list_builder.build_final_list(shortlist)
            is_new = items.history_index < 0
            new, repeat = items.take(is_new), items.take(~is_new)
            method, cited_product = self.reason_finder.find_reasons(
                histories, list_builder.new, new, self.methods[name]
            )
            explained = {"method": pa.array(list(REASON_WEIGHTS)).take(method), "cited_product": cited_product}
            history = {column: getattr(histories, column)[repeat.history_index] for column in HISTORY_COLUMNS}
            for part, rank, details in [(new, ranks[is_new], explained), (repeat, ranks[~is_new], history)]:
                parts.append(
                    _make_rows(table, part.row, name, rank=rank, product=part.product, score=part.score, **details)
                )
        # Sorted by customer, so that audience ties are broken identically for any batch size.
        audience_items = shortlists[NEXT_BASKET]
        return pa.concat_tables(parts), audience_items.take(np.argsort(audience_items.row, kind="stable"))


def recommend_products(inputs: RecommendationInputs, fits: Table, grades: Table, settings: Table) -> Any:
    methods = {row["list_name"]: row["algorithm" if row["served"] == "model" else "rule"] for row in grades.read_rows()}
    if not methods:
        return SCHEMA.empty_table()
    (list_settings,) = settings.read_records(ListSettings)
    model = load_champions(fits, RecommendationModel)["recommendations"]
    catalog = CatalogSnapshot.from_inputs(inputs, 0, model.ease.to_ease(inputs.read_product_ids()))
    recommender = Recommender(catalog, list_settings, model.rankers, methods)
    return inputs.histories.where(cutoff_index=0).map_batches(
        recommender.recommend_batch, SCHEMA, BATCH_ITEMS // list_settings.depth + 1
    )


def _make_rows(histories: pa.Table, row: np.ndarray, list_name: str, **columns: Any) -> pa.Table:
    columns |= {"customer_id": histories["customer_id"].take(row), "list_name": pa.repeat(list_name, len(row))}
    return pa.table({name: columns.get(name, pa.nulls(len(row))) for name in SCHEMA.names}).cast(SCHEMA)
