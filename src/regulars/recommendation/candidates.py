"""Candidate pairs of customer and product."""

from dataclasses import dataclass

import numpy as np

from regulars.recommendation.catalog import CatalogSnapshot
from regulars.recommendation.features import CustomerProfiles, FeatureBuilder, Features
from regulars.recommendation.histories import CustomerHistories
from regulars.recommendation.ranking import get_row_indexes, rank_within_groups
from regulars.recommendation.retrieval import Retriever

REPEAT_CANDIDATE_MULTIPLIER = 8


@dataclass(frozen=True)
class Candidates:
    """Sorted by row, then product. `signals` holds each method's score divided by the customer's maximum, or 0."""

    row: np.ndarray
    product: np.ndarray
    signals: dict[str, np.ndarray]
    features: Features
    history_index: np.ndarray
    """The index of this product in the customer's history, or -1."""

    def build_feature_matrix(self, indexes: np.ndarray | slice = slice(None)) -> np.ndarray:
        features, row, product = self.features, self.row[indexes], self.product[indexes]
        shared = [*features.customer_features[:, row], *features.product_features[:, product]]
        return np.array([*(feature[indexes] for feature in features.pair_features), *shared], dtype=np.float32).T

    def compute_weighted_sum(self, weights: np.ndarray) -> np.ndarray:
        """Equals `build_feature_matrix() @ weights`, without building the matrix."""
        remaining, features = iter(weights.astype(np.float32)), self.features
        pair_sums, customer_sums, product_sums = (
            np.asarray(sum(feature * next(remaining) for feature in group))
            for group in (features.pair_features, features.customer_features, features.product_features)
        )
        return np.asarray(pair_sums + customer_sums[self.row] + product_sums[self.product], dtype=np.float64)


class CandidateFinder:
    def __init__(self, catalog: CatalogSnapshot, depth: int) -> None:
        self.catalog = catalog
        self.depth = depth
        self.retriever = Retriever(catalog, depth)
        self.feature_builder = FeatureBuilder(catalog)

    def find_candidates(self, histories: CustomerHistories) -> tuple[Candidates, Candidates]:
        """Products that are new to each customer, and products that they have bought."""
        profiles = self.feature_builder.build_profiles(histories)
        return self._find_new_candidates(histories, profiles), self._find_repeat_candidates(histories, profiles)

    def _find_new_candidates(self, histories: CustomerHistories, profiles: CustomerProfiles) -> Candidates:
        retrieved = self.retriever.retrieve_candidates(histories, profiles.ease_scores)
        rows = [get_row_indexes(matrix) for matrix in retrieved.values()]
        keys = [histories.make_keys(row, matrix.indices) for row, matrix in zip(rows, retrieved.values(), strict=True)]
        unique_keys, inverse = _find_unique_keys(np.concatenate(keys))
        row, product = np.divmod(unique_keys, histories.product_count)
        signals, features = {}, []
        inverse_by_method = np.split(inverse, np.cumsum([len(part) for part in keys])[:-1])
        for (method, matrix), method_row, indexes in zip(retrieved.items(), rows, inverse_by_method, strict=True):
            if method in ("item-based", "bought together", "similar customers"):
                features.append(np.zeros(len(row), dtype=np.float32))
                features[-1][indexes] = np.log1p(1000 * matrix.data.astype(np.float32))
            signals[method] = np.zeros(len(row), dtype=np.float32)
            signals[method][indexes] = matrix.data / np.maximum(matrix.max(axis=1).toarray().ravel(), 1e-12)[method_row]
            features.append(signals[method])
        candidate_features = self.feature_builder.build_features(profiles, row, product, features)
        return Candidates(row, product, signals, candidate_features, np.full(len(row), -1))

    def _find_repeat_candidates(self, histories: CustomerHistories, profiles: CustomerProfiles) -> Candidates:
        trend_score = histories.decayed_count * self.catalog.trend_weights[histories.product]
        frequency_score = histories.purchase_count + 1 / (2 + histories.last_age)
        is_offerable = self.catalog.product_stats["is_offerable"][histories.product] > 0
        is_selected = is_offerable & (
            (rank_within_groups(histories.row, trend_score) < REPEAT_CANDIDATE_MULTIPLIER * self.depth)
            | (rank_within_groups(histories.row, frequency_score * is_offerable) < self.depth)
            | np.isin(histories.product, self.retriever.products_by_demand[: self.depth])
        )
        row, product = histories.row[is_selected], histories.product[is_selected]
        repeat_features = self.feature_builder.build_repeat_features(histories, is_selected)
        features = self.feature_builder.build_features(profiles, row, product, repeat_features)
        signals = {"own favourites": frequency_score[is_selected] / (1 + frequency_score[is_selected])}
        return Candidates(row, product, signals, features, np.flatnonzero(is_selected))


def _find_unique_keys(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Equals `np.unique` with `return_inverse`. Packing each index into its key replaces argsort with a faster sort."""
    bits = len(keys).bit_length()
    packed = np.sort((keys << bits) + np.arange(len(keys)))
    is_first = np.diff(packed >> bits, prepend=-1) != 0
    inverse = np.empty(len(keys), dtype=np.int64)
    inverse[packed & ((1 << bits) - 1)] = is_first.cumsum() - 1
    return packed[is_first] >> bits, inverse
