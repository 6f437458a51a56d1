"""Logistic regression on word and character n-grams and the prior polarity, fitted on rated reviews."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from regulars.ml.serialization import storable
from regulars.runtime.threads import map_in_threads
from regulars.sentiment.lexicon import get_valence, tokenize

FOLDS = 5
MIN_REVIEWS_PER_WORD = 5
PRIOR_SCALE = 0.3
VECTORIZER_PARAMETERS: list[dict[str, Any]] = [
    {"sublinear_tf": True, "tokenizer": tokenize, "token_pattern": None, "ngram_range": (1, 2)},
    {"sublinear_tf": True, "analyzer": "char_wb", "ngram_range": (2, 5), "min_df": 2},
]


@storable
@dataclass(frozen=True)
class TextClassifier:
    """Vocabularies are newline-separated text, since skops stores each entry of a dict separately.

    `held_out_scores` hold, for each of `review_ids`, the score of a model that was fitted without it.
    """

    vocabularies: list[str]
    idf_weights: list[np.ndarray]
    model: LogisticRegression
    review_ids: list[str]
    held_out_scores: np.ndarray

    @classmethod
    def fit(
        cls, review_ids: list[str], texts: list[str], prior: np.ndarray, is_positive: np.ndarray, folds: np.ndarray
    ) -> Self:
        vectorizers = [
            TfidfVectorizer(max_features=100_000, **parameters).fit(texts) for parameters in VECTORIZER_PARAMETERS
        ]
        x = _encode_texts(vectorizers, texts, prior)

        def fit_fold(fold: int) -> LogisticRegression:
            is_training = folds != fold
            return LogisticRegression(alpha=1 / 8, max_iter=300, tol=1e-6).fit(x[is_training], is_positive[is_training])

        models = map_in_threads(fit_fold, range(FOLDS + 1))
        held_out_scores = np.zeros(len(texts))
        for fold in np.unique(folds):
            held_out_scores[folds == fold] = np.tanh(models[fold].decision_function(x[folds == fold]) / 2)
        vocabularies = ["\n".join(vectorizer.get_feature_names_out()) for vectorizer in vectorizers]
        idf_weights = [vectorizer.idf_ for vectorizer in vectorizers]
        return cls(vocabularies, idf_weights, models[-1], review_ids, held_out_scores)

    def load_vectorizers(self) -> list[TfidfVectorizer]:
        vectorizers = []
        for parameters, vocabulary, idf in zip(VECTORIZER_PARAMETERS, self.vocabularies, self.idf_weights, strict=True):
            vectorizers.append(TfidfVectorizer(vocabulary=vocabulary.split("\n"), **parameters))
            vectorizers[-1].idf_ = idf
        return vectorizers

    def score_texts(self, vectorizers: list[TfidfVectorizer], texts: list[str], prior: np.ndarray) -> np.ndarray:
        return np.asarray(np.tanh(self.model.decision_function(_encode_texts(vectorizers, texts, prior)) / 2))

    def get_word_weights(self) -> dict[str, float]:
        """Unigrams in at least MIN_REVIEWS_PER_WORD reviews, which excludes most personal names."""
        max_idf = 1 + np.log((1 + len(self.review_ids)) / (1 + MIN_REVIEWS_PER_WORD))
        entries = zip(self.vocabularies[0].split("\n"), self.idf_weights[0], self.model.coef_[0], strict=False)
        return {word: weight for word, idf, weight in entries if idf <= max_idf and " " not in word}


def _encode_texts(vectorizers: list[TfidfVectorizer], texts: list[str], prior: np.ndarray) -> sparse.csr_matrix:
    valences = [np.array([0, *map(get_valence, tokenize(text))]) / 4 for text in texts]
    extremes = np.array([(values.max(), values.min(), np.tanh(values.sum())) for values in valences])
    polarity_features = PRIOR_SCALE * np.column_stack([prior, np.arctanh(prior.clip(-0.999, 0.999)), extremes])
    ngram_features = [vectorizer.transform(texts) for vectorizer in vectorizers]
    return sparse.hstack([*ngram_features, polarity_features], format="csr")
