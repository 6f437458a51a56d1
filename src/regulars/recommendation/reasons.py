"""Attributes each recommendation of a new product to a method and an earlier purchase."""

import numpy as np
from scipy import sparse

from regulars.recommendation.candidates import Candidates
from regulars.recommendation.catalog import CatalogSnapshot
from regulars.recommendation.histories import CustomerHistories
from regulars.recommendation.lists import POPULARITY, ScoredItems
from regulars.recommendation.ranking import get_row_indexes, keep_top_k_per_row

# Methods that cite a product get higher weights, so that they win over less specific ones.
REASON_WEIGHTS = {
    "item-based": 1.0,
    "bought together": 0.9,
    "similar customers": 0.5,
    "EASE": 0.2,
    "category": 0.4,
    "customer attributes": 0.3,
    POPULARITY: 0.2,
}
SIMILARITY_BASES = {"item-based": "customers", "bought together": "baskets"}


class ReasonFinder:
    def __init__(self, catalog: CatalogSnapshot) -> None:
        is_citable = 1 - catalog.product_stats["is_sensitive"]
        self.similarities = {
            method: sparse.diags(is_citable) @ catalog.similarities[basis] for method, basis in SIMILARITY_BASES.items()
        }
        for matrix in self.similarities.values():
            matrix.sum_duplicates()  # sorts each row, for quick look-ups

    def find_reasons(
        self, histories: CustomerHistories, new: Candidates, items: ScoredItems, served_method: str
    ) -> tuple[np.ndarray, np.ndarray]:
        """Per item, the index of its method in REASON_WEIGHTS, and the product to cite or -1."""
        strengths: list[np.ndarray] = []
        cited_products = []
        for method, weight in REASON_WEIGHTS.items():
            is_eligible = served_method not in REASON_WEIGHTS or served_method == method
            strength = weight * new.signals[method][items.candidate] * is_eligible
            strength[strength <= np.max(strengths, axis=0, initial=0)] = 0  # skips the lookup for weaker reasons
            cited_product = np.full(len(strength), -1)
            if method in self.similarities and (indexes := np.flatnonzero(strength)).size:
                contributions = histories.preferences[items.row[indexes]]
                recommended = items.product[indexes][get_row_indexes(contributions)]
                contributions.data *= self.similarities[method][contributions.indices, recommended].A1
                strongest = keep_top_k_per_row(contributions, 1)
                cited_product[indexes[get_row_indexes(strongest)]] = strongest.indices
                strength = strength * (cited_product >= 0)
            strengths.append(strength + (method == POPULARITY) * 1e-12)
            cited_products.append(cited_product)
        best = np.argmax(strengths, axis=0)
        return best, np.array(cited_products)[best, np.arange(len(best))]
