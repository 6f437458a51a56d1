"""EASE (Steck, 2019): a ridge regression of each product on all the others, in closed form.

With P = (X'X + penalty I)^-1, the weight of product i on product j is -P[i, j] / P[j, j]. Unlike a pairwise similarity,
it divides the weight among correlated products.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import linalg, sparse

from regulars.ml.serialization import storable

MAX_PRODUCTS = 3000
MIN_BUYERS = 3
PENALTY = 250.0


@dataclass(frozen=True)
class Ease:
    products: np.ndarray
    weights: np.ndarray

    @classmethod
    def fit(cls, interest: sparse.csr_matrix, priority: np.ndarray) -> Self:
        """Fits on the MAX_PRODUCTS products with the highest `priority`, because the cost is cubic in their number."""
        eligible = np.flatnonzero(interest.getnnz(axis=0) >= MIN_BUYERS)
        products = np.sort(eligible[np.argsort(-priority[eligible], kind="stable")[:MAX_PRODUCTS]])
        if not len(products):
            return cls(products, np.zeros((0, 0), dtype=np.float32))
        selected = interest[:, products]
        gram = (selected.T @ selected).toarray()
        gram[np.diag_indices_from(gram)] += PENALTY
        inverse = linalg.inv(gram, overwrite_a=True, assume_a="pos")
        weights = (inverse / -inverse.diagonal()).round(7).astype(np.float32, order="C")
        np.fill_diagonal(weights, 0)
        return cls(products, weights)

    def predict_scores(self, interest: sparse.csr_matrix) -> np.ndarray:
        """A row per customer and a column per entry of `products`."""
        return np.asarray(interest[:, self.products].astype(np.float32) @ self.weights)


@storable
@dataclass(frozen=True)
class StoredEase:
    """Keyed by product id, because product indexes change with the catalogue. Half precision halves the size."""

    product_ids: list[str]
    weights: np.ndarray

    @classmethod
    def from_ease(cls, ease: Ease, catalogue_ids: pa.ChunkedArray) -> Self:
        return cls(catalogue_ids.take(ease.products).to_pylist(), ease.weights.astype(np.float16))

    def to_ease(self, catalogue_ids: pa.ChunkedArray) -> Ease:
        """Products that have left the catalogue are dropped."""
        indexes = pc.index_in(pa.array(self.product_ids, catalogue_ids.type), catalogue_ids).fill_null(-1).to_numpy()
        is_listed = indexes >= 0
        return Ease(indexes[is_listed], self.weights[np.ix_(is_listed, is_listed)].astype(np.float32))
