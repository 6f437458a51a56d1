"""Scores each passage with the prior and the classifier, and extracts its highest-weighted words."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from regulars.ml.registry import load_champions
from regulars.ml.serialization import storable
from regulars.runtime.tables import Table
from regulars.sentiment.classifier import TextClassifier
from regulars.sentiment.lexicon import NEGATION_PREFIX, get_valence, is_english, score_polarity, tokenize
from regulars.sentiment.pretrained import score_pretrained_polarity

BATCH_ROWS = 5_000
MIN_KEYWORD_WEIGHT = 1.0
# VADER's running time is quadratic in the text length.
MAX_TEXT_LENGTH = 3000
SCHEMA = pa.schema(
    dict.fromkeys(["review_id", "aspect"], pa.string())
    | dict.fromkeys(["prior", "learned"], pa.float64())
    | dict.fromkeys(["positive_word", "negative_word", "reason"], pa.string())
)


@storable
@dataclass(frozen=True)
class SentimentModel:
    """`classifier` is None where too few reviews are rated."""

    pretrained_model: str | None
    classifier: TextClassifier | None = None

    def score_prior(self, texts: list[str]) -> np.ndarray:
        return (
            score_pretrained_polarity(self.pretrained_model, texts) if self.pretrained_model else score_polarity(texts)
        )


class Scorer:
    def __init__(self, model: SentimentModel) -> None:
        self.model, classifier = model, model.classifier
        self.vectorizers = classifier.load_vectorizers() if classifier else []
        self.weights = classifier.get_word_weights() if classifier else {}
        self.held_out = dict(zip(classifier.review_ids, classifier.held_out_scores, strict=True)) if classifier else {}

    def score_batch(self, passages: pa.Table) -> pa.Table:
        distinct, text_index = np.unique(np.array(read_texts(passages["passage"]), dtype=object), return_inverse=True)
        texts, is_whole = distinct.tolist(), passages["is_whole"].to_numpy()
        reasons = [None if is_english(text) else "The language is not English." for text in texts]
        reason = np.where(distinct == "", "The text is empty.", np.array(reasons, dtype=object))[text_index]
        prior, classifier = self.model.score_prior(texts), self.model.classifier
        learned = classifier.score_texts(self.vectorizers, texts, prior) if classifier else np.full(len(texts), np.nan)
        held_out = np.array([self.held_out.get(review_id, np.nan) for review_id in passages["review_id"].to_pylist()])
        learned = np.where(is_whole & ~np.isnan(held_out), held_out, learned[text_index])
        is_unscored = is_whole & reason.astype(bool)
        scores = [
            pa.array(score.round(4), mask=is_unscored | np.isnan(score)) for score in (prior[text_index], learned)
        ]
        keywords = np.array([self._extract_keywords(text) for text in texts], dtype=object)[text_index]
        return pa.table([passages["review_id"], passages["aspect"], *scores, *keywords.T, reason], schema=SCHEMA)

    def _extract_keywords(self, text: str) -> list[str | None]:
        """The most positive and the most negative word, among lexicon words and frequent learned words."""
        weighted_words = sorted(
            (round(get_valence(word) + self.weights.get(word, 0), 3), word.replace(NEGATION_PREFIX, "not "))
            for word in tokenize(text)
            if (base_word := word.removeprefix(NEGATION_PREFIX)).isalpha() and base_word not in ENGLISH_STOP_WORDS
        ) or [(0.0, "")]
        (min_weight, negative_word), (max_weight, positive_word) = weighted_words[0], weighted_words[-1]
        return [
            positive_word if max_weight > MIN_KEYWORD_WEIGHT else None,
            negative_word if min_weight < -MIN_KEYWORD_WEIGHT else None,
        ]


def score_passages(passages: Table, fits: Table) -> Any:
    for model in load_champions(fits, SentimentModel).values():
        return passages.map_batches(Scorer(model).score_batch, SCHEMA, BATCH_ROWS, is_thread_safe=False)
    return SCHEMA.empty_table()


def read_texts(column: pa.ChunkedArray) -> list[str]:
    return [(text or "").strip()[:MAX_TEXT_LENGTH] for text in column.to_pylist()]
