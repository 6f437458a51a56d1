"""Prefilters each product's top-scoring customers batch by batch. SQL ranks the remaining rows."""

import numpy as np

from regulars.recommendation.ranking import rank_within_groups


class TopKFilter:
    """Threads may overwrite each other's updates, which only lets more rows pass the filter."""

    def __init__(self, product_count: int, k: int) -> None:
        self.k = k
        self._thresholds = np.zeros(product_count)
        self._top_entries = (np.zeros(0, dtype=np.int64), np.zeros(0))

    def filter_batch(self, product: np.ndarray, score: np.ndarray) -> np.ndarray:
        """The indexes that may be in their product's top k. Within a call, the earlier entry wins a tie."""
        indexes = np.flatnonzero(score >= self._thresholds[product])
        indexes = indexes[rank_within_groups(product[indexes], score[indexes]) < self.k]
        products, scores = map(np.concatenate, zip(self._top_entries, (product[indexes], score[indexes]), strict=True))
        ranks = rank_within_groups(products, scores)
        self._top_entries = (products[ranks < self.k], scores[ranks < self.k])
        self._thresholds[products[ranks == self.k - 1]] = scores[ranks == self.k - 1]
        return indexes
