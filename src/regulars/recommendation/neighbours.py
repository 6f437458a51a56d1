"""Nearest-neighbour customers, found through an inverted index of products instead of by comparing all pairs."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse
from sklearn.preprocessing import normalize

from regulars.recommendation.histories import CustomerHistories
from regulars.recommendation.ranking import TopKMultiplier, keep_top_k_per_row

NEIGHBOUR_COUNT = 40
BUYERS_PER_PRODUCT = 100
PRODUCTS_PER_NEIGHBOUR = 200


@dataclass(frozen=True)
class NeighbourIndex:
    """A sample of customers. Each product indexes only its BUYERS_PER_PRODUCT highest-weighted buyers."""

    ids: pa.Array
    idf: np.ndarray
    buyers: TopKMultiplier
    baskets: sparse.csr_matrix

    @classmethod
    def fit(cls, sample: CustomerHistories) -> Self:
        idf = np.log((len(sample) + 1) / (sample.purchased.getnnz(axis=0) + 0.5))
        buyers = TopKMultiplier(keep_top_k_per_row(_build_profiles(sample, idf).T, BUYERS_PER_PRODUCT))
        baskets = keep_top_k_per_row(sample.build_matrix(sample.interest), PRODUCTS_PER_NEIGHBOUR)
        return cls(sample.table["customer_id"].combine_chunks(), idf, buyers, baskets)

    def find_neighbours(self, histories: CustomerHistories, count: int = NEIGHBOUR_COUNT) -> sparse.csr_matrix:
        """Cosine similarity to the `count` nearest customers in the index, excluding the customer itself."""
        self_index = pc.index_in(histories.table["customer_id"], self.ids).fill_null(-1).to_numpy()
        rows = np.flatnonzero(self_index >= 0)
        self_matches = sparse.csr_matrix(
            (np.ones(len(rows)), (rows, self_index[rows])), shape=(len(histories), len(self.ids))
        )
        return self.buyers.multiply_top_k(_build_profiles(histories, self.idf), count, excluded=self_matches)


def _build_profiles(histories: CustomerHistories, idf: np.ndarray) -> sparse.csr_matrix:
    profiles = histories.build_matrix(histories.interest * idf[histories.product])
    return normalize(profiles) if profiles.nnz else profiles
