"""Backtests on two past windows: rankers are trained on the earlier, and all methods are evaluated on the later."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from regulars.recommendation.candidates import CandidateFinder, Candidates
from regulars.recommendation.catalog import CatalogSnapshot, RecommendationInputs
from regulars.recommendation.histories import CustomerHistories
from regulars.recommendation.lists import LEARNED, METHODS, ListBuilder, ListSettings
from regulars.recommendation.ranker import Ranker, Rankers, TrainingSet
from regulars.runtime.threads import map_in_threads

# The limit on customers times list depth, which bounds memory use.
MAX_BACKTEST_ITEMS = 40_000
NEW_CUSTOMER_SHARE = 0.1
LIST_FIELDS = {
    **dict.fromkeys(["list_name", "method", "customer_id"], pa.string()),
    "rank": pa.int32(),
    "product_id": pa.string(),
}


@dataclass(frozen=True)
class Window:
    catalog: CatalogSnapshot
    histories: CustomerHistories
    candidate_sets: tuple[Candidates, Candidates]

    def build_training_set(self, set_index: int) -> TrainingSet:
        candidates = self.candidate_sets[set_index]
        keys = self.histories.make_keys(candidates.row, candidates.product)
        return TrainingSet.from_candidates(candidates, np.isin(keys, self.histories.read_next_purchase_keys()))


def fit_rankers(inputs: RecommendationInputs, list_settings: ListSettings) -> tuple[Rankers, pa.Table | None]:
    """The rankers to serve, fitted on both windows, and each method's lists for the later window."""
    later, earlier = (_load_window(inputs, cutoff_index, list_settings) for cutoff_index in (1, 2))
    if later is None:
        return Rankers(None, None), None
    training_sets = [
        [window.build_training_set(set_index) for window in (earlier, later) if window] for set_index in (0, 1)
    ]
    fitted = map_in_threads(
        lambda parts: Ranker.fit(TrainingSet.concatenate(parts)) if parts else None,
        [*(parts[:-1] for parts in training_sets), *training_sets],
    )
    backtest_rankers, serving_rankers = Rankers(*fitted[:2]), Rankers(*fitted[2:])

    list_builder = ListBuilder(later.catalog, list_settings, backtest_rankers, later.histories, later.candidate_sets)
    product_ids = inputs.read_product_ids()
    lists = [
        _list_products(list_builder, product_ids, list_name, method)
        for list_name, methods in METHODS.items()
        for method in methods
        if method != LEARNED or backtest_rankers.new
    ]
    return serving_rankers, pa.concat_tables(lists)


def _load_window(inputs: RecommendationInputs, cutoff_index: int, list_settings: ListSettings) -> Window | None:
    """Samples only customers with a purchase in the window, since all lists score 0 for the others."""
    buyers = inputs.histories.where(cutoff_index=cutoff_index, has_bought_next=True)
    customer_count = MAX_BACKTEST_ITEMS // list_settings.depth + 1
    existing_customers = buyers.where(has_history=True).sample("customer_id", customer_count)
    if not len(existing_customers):
        return None
    new_count = int(NEW_CUSTOMER_SHARE * len(existing_customers))
    customers = pa.concat_tables([existing_customers, buyers.where(has_history=False).sample("customer_id", new_count)])
    catalog = CatalogSnapshot.from_inputs(inputs, cutoff_index)
    histories = CustomerHistories.from_table(customers, catalog.product_count)
    return Window(catalog, histories, CandidateFinder(catalog, list_settings.depth).find_candidates(histories))


def _list_products(list_builder: ListBuilder, product_ids: pa.ChunkedArray, list_name: str, method: str) -> pa.Table:
    items, ranks = list_builder.build_final_list(list_builder.build_shortlist(list_name, method))
    labels = [pa.repeat(label, len(ranks)) for label in (list_name, method)]
    customer_ids = list_builder.histories.table["customer_id"].take(items.row)
    return pa.table([*labels, customer_ids, ranks, product_ids.take(items.product)], schema=pa.schema(LIST_FIELDS))
