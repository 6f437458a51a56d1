"""Each method's top products among those that a customer has not bought."""

import numpy as np
from scipy import sparse

from regulars.recommendation.catalog import CatalogSnapshot
from regulars.recommendation.histories import CustomerHistories
from regulars.recommendation.ranking import TopKMultiplier, keep_top_k_per_row

# The number of candidates per method, as a multiple of the list depth.
CANDIDATE_MULTIPLIERS = {
    "item-based": 4,
    "bought together": 2,
    "EASE": 5,
    "similar customers": 3,
    "category": 1,
    "customer attributes": 1,
    "popularity": 3,
}
PRODUCTS_PER_CATEGORY = 30


class Retriever:
    def __init__(self, catalog: CatalogSnapshot, depth: int) -> None:
        self.catalog = catalog
        self.counts = {method: multiplier * depth for method, multiplier in CANDIDATE_MULTIPLIERS.items()}
        trend_weights = sparse.diags(catalog.trend_weights)
        demand = catalog.product_stats["demand"] * catalog.product_stats["is_offerable"]
        by_category = catalog.categories.T.multiply(demand).tocsr()
        category_demand = np.maximum(catalog.categories.T @ catalog.product_stats["demand"], 1e-12)
        sources = {
            "item-based": catalog.similarities["customers"] @ trend_weights,
            "bought together": catalog.similarities["baskets"] @ trend_weights,
            "similar customers": catalog.neighbours.baskets @ trend_weights,
            "category": keep_top_k_per_row(sparse.diags(category_demand**-0.5) @ by_category, PRODUCTS_PER_CATEGORY),
            "customer attributes": catalog.trait_products @ trend_weights,
        }
        self.multipliers = {method: TopKMultiplier(matrix) for method, matrix in sources.items()}
        self.products_by_demand = np.argsort(-demand, kind="stable")[: np.count_nonzero(demand)]

    def retrieve_candidates(
        self, histories: CustomerHistories, ease_scores: np.ndarray
    ) -> dict[str, sparse.csr_matrix]:
        catalog = self.catalog
        profiles = {
            "item-based": histories.preferences,
            "bought together": histories.preferences,
            "similar customers": catalog.neighbours.find_neighbours(histories),
            "category": histories.preferences @ catalog.categories,
            "customer attributes": histories.encode_traits(catalog.trait_names),
        }
        retrieved = {
            method: self.multipliers[method].multiply_top_k(profile, self.counts[method], excluded=histories.purchased)
            for method, profile in profiles.items()
        }
        return retrieved | {
            "EASE": self._retrieve_by_ease(histories, ease_scores),
            "popularity": self._retrieve_by_demand(histories),
        }

    def _retrieve_by_ease(self, histories: CustomerHistories, scores: np.ndarray) -> sparse.csr_matrix:
        products = self.catalog.ease.products
        count = min(self.counts["EASE"], len(products))
        scores = scores * self.catalog.trend_weights[products].astype(np.float32)
        scores[histories.purchased[:, products].nonzero()] = 0
        # The threshold is exclusive, so that products tied at it are all dropped and the result is deterministic.
        threshold = np.partition(scores, -count - 1, axis=1)[:, [-count - 1]].clip(0) if count < len(products) else 0
        row, column = np.divmod(np.flatnonzero(scores > threshold), max(len(products), 1))
        starts = np.searchsorted(row, np.arange(len(histories) + 1))
        return sparse.csr_matrix((scores[row, column], products[column], starts), shape=histories.purchased.shape)

    def _retrieve_by_demand(self, histories: CustomerHistories) -> sparse.csr_matrix:
        """Reads one extra best seller per product already bought, so that a list can always be filled."""
        purchased, count = histories.purchased, self.counts["popularity"]
        lengths = np.minimum(count + purchased.getnnz(axis=1), len(self.products_by_demand))
        starts = np.concatenate([[0], lengths.cumsum()])
        product = self.products_by_demand[np.arange(starts[-1]) - np.repeat(starts[:-1], lengths)]
        popular = sparse.csr_matrix((self.catalog.product_stats["demand"][product], product, starts), purchased.shape)
        return keep_top_k_per_row(popular - popular.multiply(purchased), count)
