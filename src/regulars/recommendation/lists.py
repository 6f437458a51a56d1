"""Builds lists from candidates: scores them by one method, and applies the business rules."""

from dataclasses import dataclass, fields, replace
from datetime import date
from typing import Self

import numpy as np
from scipy.special import expit

from regulars.recommendation.candidates import Candidates
from regulars.recommendation.catalog import CatalogSnapshot
from regulars.recommendation.histories import CustomerHistories
from regulars.recommendation.ranker import Ranker, Rankers
from regulars.recommendation.ranking import rank_within_groups, select_top_k
from regulars.recommendation.retrieval import CANDIDATE_MULTIPLIERS

DISCOVER, NEXT_BASKET = "discover", "next_basket"
LEARNED, FIXED, POPULARITY, FAVOURITES = "learned blend", "fixed blend", "popularity", "own favourites"
METHODS = {DISCOVER: [LEARNED, FIXED, *CANDIDATE_MULTIPLIERS], NEXT_BASKET: [LEARNED, FIXED, FAVOURITES, POPULARITY]}
SHORTLIST_MULTIPLIER = 2
NEUTRAL_BETWEEN_SENSITIVE = 2


@dataclass(frozen=True)
class ListSettings:
    """The one row of the `int_recommendation_settings` model. The window is that of the backtest."""

    list_length: int
    audience_size: int
    category_cap: int | None
    repeat_damping: float | None
    cutoff_date: date | None = None
    window_days: int | None = None

    @property
    def depth(self) -> int:
        return max(self.list_length, 10)


@dataclass(frozen=True)
class ScoredItems:
    """`candidate` indexes the new or repeat candidates. `history_index` indexes the history, or is -1 if new."""

    row: np.ndarray
    product: np.ndarray
    score: np.ndarray
    candidate: np.ndarray
    history_index: np.ndarray

    @classmethod
    def from_candidates(cls, candidates: Candidates, indexes: np.ndarray, score: np.ndarray) -> Self:
        return cls(
            candidates.row[indexes], candidates.product[indexes], score, indexes, candidates.history_index[indexes]
        )

    def take(self, indexes: np.ndarray) -> ScoredItems:
        return ScoredItems(*(getattr(self, field.name)[indexes] for field in fields(self)))

    def __add__(self, other: ScoredItems) -> ScoredItems:
        return ScoredItems(*(np.concatenate([getattr(self, f.name), getattr(other, f.name)]) for f in fields(self)))


class ListBuilder:
    """Builds lists for one set of customers. Each method's shortlist is cached, and used for both lists."""

    def __init__(
        self,
        catalog: CatalogSnapshot,
        list_settings: ListSettings,
        rankers: Rankers,
        histories: CustomerHistories,
        candidate_sets: tuple[Candidates, Candidates],
    ) -> None:
        self.product_stats = catalog.product_stats
        self.list_settings = list_settings
        self.rankers = rankers
        self.histories = histories
        self.new, self.repeat = candidate_sets
        self._new_shortlists: dict[str, ScoredItems] = {}

    def build_shortlist(self, list_name: str, method: str) -> ScoredItems:
        if list_name == DISCOVER:
            return self._get_new_shortlist(method)
        if method == LEARNED and self.rankers.new and self.rankers.repeat:
            return self._select_by_ranker(self.repeat, self.rankers.repeat) + self._get_new_shortlist(method)
        get_new, favourites = self._get_new_shortlist, self.repeat.signals[FAVOURITES]
        if method == POPULARITY:
            return self._select_by_score(self.repeat, self._compute_popularity(self.repeat)) + get_new(method)
        if method == LEARNED and self.rankers.new:
            # There is no repeat ranker if repeat purchases are rare, so repeat candidates get low scores.
            return self._select_by_score(self.repeat, favourites / 1e4) + get_new(method)
        repeat_rates = np.nan_to_num(self.product_stats["later_repeat_rate"], nan=0.5)[self.repeat.product]
        repeat_score = (0.5 + favourites / 2) * (1 if method == FAVOURITES else repeat_rates**0.5)
        fallback = get_new(POPULARITY if method == FAVOURITES else FIXED)
        return self._select_by_score(self.repeat, repeat_score) + replace(fallback, score=fallback.score / 2)

    def build_final_list(self, shortlist: ScoredItems) -> tuple[ScoredItems, np.ndarray]:
        """The items of the final list, and their 1-based ranks."""
        items = shortlist.take(self._apply_category_cap(shortlist.row, shortlist.product, shortlist.score))
        is_sensitive = self.product_stats["is_sensitive"][items.product] > 0
        rank = _space_sensitive_products(items.row, rank_within_groups(items.row, items.score), is_sensitive)
        is_listed = (rank >= 0) & (rank < self.list_settings.list_length)
        return items.take(is_listed), rank[is_listed] + 1

    def _get_new_shortlist(self, method: str) -> ScoredItems:
        if method not in self._new_shortlists:
            if method == LEARNED and self.rankers.new:
                items = self._select_by_ranker(self.new, self.rankers.new)
            elif method == POPULARITY:
                items = self._select_by_score(self.new, self._compute_popularity(self.new))
            else:
                personal = [self.new.signals[name] for name in CANDIDATE_MULTIPLIERS if name != POPULARITY]
                signal = self.new.signals[method] if method in CANDIDATE_MULTIPLIERS else np.mean(personal, axis=0)
                # Popularity breaks ties, and fills the list if the method has too few candidates.
                score = 0.999 * signal.astype(float) + 0.001 * self._compute_popularity(self.new)
                items = self._select_by_score(self.new, score)
            self._new_shortlists[method] = items
        return self._new_shortlists[method]

    def _compute_popularity(self, candidates: Candidates) -> np.ndarray:
        return np.asarray(self.product_stats["demand"][candidates.product] / self.product_stats["demand"].max())

    def _select_by_score(self, candidates: Candidates, score: np.ndarray) -> ScoredItems:
        score = (score * self._compute_damping(candidates)).round(9)
        indexes = self._select_top(candidates, score)
        return ScoredItems.from_candidates(candidates, indexes, score[indexes])

    def _select_by_ranker(self, candidates: Candidates, ranker: Ranker) -> ScoredItems:
        linear_scores, damping = ranker.score_candidates(candidates), self._compute_damping(candidates)
        indexes = self._select_top(candidates, expit(linear_scores) * damping)
        log_odds = ranker.rescore_candidates(candidates.build_feature_matrix(indexes), linear_scores[indexes])
        return ScoredItems.from_candidates(candidates, indexes, (expit(log_odds) * damping[indexes]).round(9))

    def _compute_damping(self, candidates: Candidates) -> np.ndarray:
        if self.list_settings.repeat_damping is None or candidates is self.new:
            return np.ones(len(candidates.row))
        return np.asarray(self.list_settings.repeat_damping ** self.histories.purchase_count[candidates.history_index])

    def _select_top(self, candidates: Candidates, score: np.ndarray) -> np.ndarray:
        kept = self._apply_category_cap(candidates.row, candidates.product, score)
        # Sensitive products are ranked in a separate group, so that enough neutral products remain to separate them.
        group = 2 * candidates.row[kept] + (self.product_stats["is_sensitive"][candidates.product[kept]] > 0)
        return np.asarray(kept[select_top_k(group, score[kept], SHORTLIST_MULTIPLIER * self.list_settings.depth)])

    def _apply_category_cap(self, row: np.ndarray, product: np.ndarray, score: np.ndarray) -> np.ndarray:
        if self.list_settings.category_cap is None:
            return np.arange(len(row))
        category = self.product_stats["category_number"].astype(np.int64)[product]
        category_rank = rank_within_groups(row * (category.max(initial=0) + 1) + category, score)
        return np.flatnonzero((category_rank < self.list_settings.category_cap) | (category == 0))


def _space_sensitive_products(row: np.ndarray, rank: np.ndarray, is_sensitive: np.ndarray) -> np.ndarray:
    """Demotes each sensitive product until two neutral ones precede it. The rank is -1 if there are too few."""
    if not is_sensitive.any():
        return rank
    group_rank = rank_within_groups(2 * row + is_sensitive, -rank)
    neutral_before = group_rank.astype(np.float64)
    indexes = np.flatnonzero(is_sensitive)
    indexes = indexes[np.lexsort((rank[indexes], row[indexes]))]
    spacing = NEUTRAL_BETWEEN_SENSITIVE * (group_rank[indexes] + 1)
    # A running maximum that restarts with each customer.
    row_offset = row[indexes] * (rank.max() + 1)
    lag = np.maximum.accumulate((rank[indexes] - group_rank[indexes] - spacing).clip(0) + row_offset) - row_offset
    neutral_before[indexes] = spacing + lag - 0.5
    is_dropped = neutral_before > np.bincount(row, ~is_sensitive)[row]
    return np.where(is_dropped, -1, rank_within_groups(row, -neutral_before))
