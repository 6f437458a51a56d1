"""Global and per-customer feature attributions. Related features are grouped into a topic."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from regulars.classification.ensemble import Ensemble
from regulars.classification.examples import Examples
from regulars.classification.metrics import compute_roc_auc
from regulars.ml.encoding import Column
from regulars.ml.serialization import storable

REASON_COUNT = 3
IMPORTANCE_ROWS = 6000
RIDGE_PENALTY = 20
# Log-odds effects below this are not reported.
MIN_EFFECT = 1e-3
MIN_RISK_EFFECT = 0.1


def get_topic(feature: str) -> str:
    return feature if feature.startswith("attribute__") else feature.split("__")[0]


def group_by_topic(columns: list[Column]) -> dict[str, list[int]]:
    topics: dict[str, list[int]] = {}
    for index, column in enumerate(columns):
        topics.setdefault(get_topic(column.name), []).append(index)
    return topics


def compute_permutation_importance(
    ensembles: list[Ensemble], examples: Examples, folds: np.ndarray
) -> dict[str, float]:
    """The AUC lost when a topic is shuffled among test rows. `folds` indexes the ensemble that held out each row."""
    random = np.random.default_rng(0)
    is_sampled = np.zeros(len(examples), dtype=bool)
    for outcome in (True, False):
        is_sampled[random.permutation(np.flatnonzero(examples.outcome == outcome))[: IMPORTANCE_ROWS // 2]] = True
    examples, folds = examples.take(is_sampled), folds[is_sampled]
    topics = group_by_topic(ensembles[0].pipeline.columns)
    scores = np.empty((len(topics) + 1, len(examples)))
    for fold in np.unique(folds):
        ensemble, rows = ensembles[fold], folds == fold
        values = ensemble.pipeline.transform(examples.inputs.take(rows))
        # Several topics are scored in one call, because each call has a fixed overhead.
        variants = [[], *topics.values()]
        step = max(1, 5 * IMPORTANCE_ROWS // len(values))
        for start in range(0, len(variants), step):
            shuffled = [_shuffle_columns(values, indexes, random) for indexes in variants[start : start + step]]
            scores[start : start + step, rows] = ensemble.predict_mean_log_odds(np.vstack(shuffled)).reshape(
                len(shuffled), -1
            )
    baseline_auc, *permuted_aucs = (compute_roc_auc(score, examples) for score in scores)
    return {topic: round(baseline_auc - auc, 6) for topic, auc in zip(topics, permuted_aucs, strict=True)}


def _shuffle_columns(values: np.ndarray, indexes: list[int], random: np.random.Generator) -> np.ndarray:
    shuffled = values.copy()
    shuffled[:, indexes] = values[:, indexes][random.permutation(len(values))]
    return shuffled


@storable
@dataclass(frozen=True)
class Explainer:
    """An additive surrogate of the model: one log-odds effect per bin of each feature.

    An explanation then costs one lookup per feature, instead of one prediction per topic.
    """

    columns: list[Column]
    effects: list[np.ndarray]

    @classmethod
    def fit(cls, columns: list[Column], values: np.ndarray, log_odds: np.ndarray) -> Self:
        starts = np.cumsum([0, *(column.bin_count for column in columns)])
        bins = np.column_stack([column.assign_bins(values[:, index]) for index, column in enumerate(columns)])
        row_starts = np.arange(len(values) + 1) * len(columns)
        indicators = sparse.csr_matrix(
            (np.ones(bins.size), (bins + starts[:-1]).ravel(), row_starts), shape=(len(values), starts[-1])
        )
        gram = (indicators.T @ indicators).toarray() + RIDGE_PENALTY * np.eye(starts[-1])
        effects = np.split(np.linalg.solve(gram, indicators.T @ (log_odds - log_odds.mean())), starts[1:-1])
        return cls(
            columns,
            [(effect - effect[bins[:, index]].mean()).round(6) for index, effect in enumerate(effects)],
        )

    def find_top_topics(self, values: np.ndarray, is_risk: bool) -> tuple[np.ndarray, np.ndarray]:
        """Per row, the topics with the largest effects in the direction of the total effect, and those effects.

        With `is_risk`, the topics that clearly raise the score come first, even where the total effect is negative.
        """
        topics = group_by_topic(self.columns)
        effects = np.zeros((len(values), len(topics) + REASON_COUNT))
        for topic_index, indexes in enumerate(topics.values()):
            for index in indexes:
                effects[:, topic_index] += self.effects[index][self.columns[index].assign_bins(values[:, index])]
        aligned_effects = effects * np.where(effects.sum(axis=1, keepdims=True) < 0, -1, 1)
        if is_risk:
            aligned_effects = np.where(effects > MIN_RISK_EFFECT, effects + np.abs(effects).max() * 2, aligned_effects)
        aligned_effects[np.abs(effects) < MIN_EFFECT] = -np.inf
        top = np.argsort(-aligned_effects, axis=1, kind="stable")[:, :REASON_COUNT]
        top_effects = np.take_along_axis(effects, top, axis=1)
        names = np.array([*topics, *[None] * REASON_COUNT], dtype=object)
        return names[np.where(np.abs(top_effects) < MIN_EFFECT, -1, top)], top_effects
