"""The rankers' features for each pair of customer and product."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from regulars.recommendation.catalog import CatalogSnapshot
from regulars.recommendation.histories import CustomerHistories


@dataclass(frozen=True)
class Features:
    """Stored per pair, customer and product, because most pairs are filtered out before a matrix is needed."""

    pair_features: list[np.ndarray]
    customer_features: np.ndarray
    product_features: np.ndarray


@dataclass(frozen=True)
class CustomerProfiles:
    """Per-customer values that the new and the repeat candidates share."""

    ease_scores: np.ndarray
    category_preferences: sparse.csr_matrix
    total_interest: np.ndarray
    mean_log_price: np.ndarray
    features: np.ndarray


class FeatureBuilder:
    def __init__(self, catalog: CatalogSnapshot) -> None:
        self.catalog = catalog
        self.ease_column = np.full(catalog.product_count, -1)
        self.ease_column[catalog.ease.products] = np.arange(len(catalog.ease.products))
        price = np.log(np.where(catalog.product_stats["price"] > 0, catalog.product_stats["price"], np.nan))
        log_price = np.nan_to_num(price - np.nanmedian(price)) if np.isfinite(price).any() else np.zeros(len(price))
        self.log_price = log_price.astype(np.float32)
        self.product_features = _build_product_features(catalog, log_price)
        self.category = catalog.product_stats["category_number"].astype(int)
        self.category_demand = (catalog.categories.T @ catalog.product_stats["demand"]).astype(np.float32)

    def build_profiles(self, histories: CustomerHistories) -> CustomerProfiles:
        return CustomerProfiles(
            ease_scores=self.catalog.ease.predict_scores(histories.preferences),
            category_preferences=(histories.preferences @ self.catalog.categories).astype(np.float32).sorted_indices(),
            total_interest=histories.sum_by_customer(histories.interest).astype(np.float32),
            mean_log_price=(histories.preferences @ self.log_price).astype(np.float32),
            features=_build_customer_features(histories),
        )

    def build_features(
        self, profiles: CustomerProfiles, row: np.ndarray, product: np.ndarray, extra_features: list[np.ndarray]
    ) -> Features:
        """`extra_features` are specific to new or to repeat candidates."""
        column, category, ease_scores = self.ease_column[product], self.category[product], profiles.ease_scores
        ease = ease_scores[row, column] * (column >= 0) if ease_scores.size else np.zeros(len(row), dtype=np.float32)
        in_category = np.asarray(profiles.category_preferences[row, category]).ravel() if len(row) else ease
        pair_features = [
            *extra_features,
            np.arcsinh(1000 * ease),
            np.arcsinh(20 * ease * profiles.total_interest[row]),
            column >= 0,
            np.log(1 + 100 * in_category),
            np.log(1 + in_category / (self.category_demand[category] + 1e-3)),
            np.abs(self.log_price[product] - profiles.mean_log_price[row]).clip(max=3),
        ]
        return Features(pair_features, profiles.features, self.product_features)

    def build_repeat_features(self, histories: CustomerHistories, is_selected: np.ndarray) -> list[np.ndarray]:
        """Features of the history entries that the mask `is_selected` selects."""
        product_stats = self.catalog.product_stats
        row = histories.row[is_selected]
        product = histories.product[is_selected]
        purchase_count = histories.purchase_count[is_selected]
        last_age = histories.last_age[is_selected]
        first_age = histories.first_age[is_selected]
        decayed_count = histories.decayed_count[is_selected]
        product_gap = np.nan_to_num(product_stats["gap_days"], nan=60)[product]
        mean_gap = (first_age - last_age + product_gap) / purchase_count
        max_decayed_count = histories.build_matrix(histories.decayed_count).max(axis=1).toarray().ravel()
        repeat_rate = np.where(
            purchase_count > 1, product_stats["later_repeat_rate"][product], product_stats["first_repeat_rate"][product]
        )
        features = [
            np.log(purchase_count),
            purchase_count > 1,
            np.log(decayed_count + 0.05),
            np.log(decayed_count / max_decayed_count[row] + 0.01),
            np.log1p(last_age),
            np.log1p(last_age - _compute_recency(histories)[row]),
            np.log1p(first_age),
            np.log(mean_gap),
            np.log1p(last_age / mean_gap),
            np.log((purchase_count - 0.5) / (first_age + 30)),
            np.log(np.nan_to_num(repeat_rate, nan=0.3) + 0.01),
        ]
        return [feature.astype(np.float32) for feature in features]


def _build_customer_features(histories: CustomerHistories) -> np.ndarray:
    product_count = histories.purchased.getnnz(axis=1)
    columns = [
        np.log1p(product_count),
        np.log1p(histories.sum_by_customer(histories.interest)),
        np.log((histories.sum_by_customer(histories.purchase_count) + 1) / (product_count + 1)),
        np.log1p(_compute_recency(histories)),
    ]
    return np.array(columns, dtype=np.float32)


def _compute_recency(histories: CustomerHistories) -> np.ndarray:
    recency = np.full(len(histories), 1000.0)
    np.minimum.at(recency, histories.row, histories.last_age)
    return recency


def _build_product_features(catalog: CatalogSnapshot, log_price: np.ndarray) -> np.ndarray:
    product_stats = catalog.product_stats
    sales = [product_stats[name] for name in ("sales", "sales_7", "sales_21", "sales_60")]
    first_age, repeat_rate = np.nan_to_num(product_stats["first_age"]), product_stats["first_repeat_rate"]
    # Product age is truncated at the start of the data, so it is scaled by the length of the history.
    established_age = min(120, first_age.max() / 2)
    mean_rate = np.nansum(repeat_rate) / max(np.isfinite(repeat_rate).sum(), 1)
    columns = [
        log_price.clip(-3, 3),
        *np.log([(counts + 0.5) / (counts.sum() + 1) for counts in sales]),
        np.log(product_stats["trend"]),
        np.log1p(np.nan_to_num(product_stats["last_age"])),
        np.log((first_age.clip(max=established_age) + 1) / (established_age + 1)),
        np.log((np.nan_to_num(repeat_rate, nan=mean_rate) + 0.02) / (mean_rate + 0.02)),
    ]
    return np.array(columns, dtype=np.float32)
