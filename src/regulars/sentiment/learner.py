"""Sentiment in the shared lifecycle."""

import numpy as np
import pyarrow as pa
from sklearn.metrics import log_loss

from regulars.ml.learner import NUMERIC_BACKTEST_FIELDS, Comparison, Fit, Learner, Task, make_records_type, to_records
from regulars.ml.lifecycle import Lifecycle
from regulars.ml.splits import assign_folds, hash_ids
from regulars.runtime.tables import Table
from regulars.sentiment.classifier import FOLDS, TextClassifier
from regulars.sentiment.lexicon import is_english
from regulars.sentiment.scoring import SentimentModel, read_texts

SAMPLE_ROWS = 10_000
MIN_ROWS_PER_OUTCOME = 25
MIN_COMPARISON_ROWS = 20
THIN_REASON = "Learning needs 25 reviews rated above 3 and 25 below. The rule is served."
REPORT_FIELDS = {"backtest": make_records_type(NUMERIC_BACKTEST_FIELDS)}


def fit_sentiment(lifecycle: Lifecycle, rated_reviews: Table, settings: Table) -> pa.Table:
    tasks, rows = lifecycle.get_tasks("sentiment"), settings.read_rows()
    learners = [SentimentLearner(task, rated_reviews, row["pretrained_model"]) for task in tasks for row in rows]
    return lifecycle.fit_if_due(learners, REPORT_FIELDS)


class SentimentLearner(Learner[SentimentModel]):
    predictor_type = SentimentModel

    def __init__(self, task: Task, rated_reviews: Table, pretrained_model: str | None) -> None:
        super().__init__(task, pretrained_model)
        self.rated_reviews, self.prior_model = rated_reviews, SentimentModel(pretrained_model)

    def read_examples(self) -> pa.Table:
        sample = self.rated_reviews.sample("review_id", SAMPLE_ROWS)
        return sample.filter(pa.array(map(is_english, read_texts(sample["review_text"])), pa.bool_()))

    def fit(self) -> Fit[SentimentModel]:
        pretrained_model, is_positive = self.prior_model.pretrained_model, self.examples["is_positive"].to_numpy()
        algorithm = "logistic regression on n-grams and the rule"
        rule = "the pretrained model alone" if pretrained_model else "the lexicon alone"
        if np.bincount(is_positive, minlength=2).min() < MIN_ROWS_PER_OUTCOME:
            return Fit(self.prior_model, algorithm=algorithm, rule=rule, thin_reason=THIN_REASON)
        texts, review_ids = read_texts(self.examples["review_text"]), self.examples["review_id"]
        prior, folds = self.prior_model.score_prior(texts), assign_folds(hash_ids(review_ids), FOLDS)
        classifier = TextClassifier.fit(review_ids.to_pylist(), texts, prior, is_positive, folds)
        backtest = {
            "actual": np.where(is_positive, 1.0, -1.0),
            "prediction": classifier.held_out_scores.round(4),
            "baseline_prediction": prior.round(4),
        }
        model = SentimentModel(pretrained_model, classifier)
        return Fit(model, {"backtest": to_records(backtest)}, algorithm, "held-out rows", rule)

    def has_new_outcomes(self, champion: Fit[SentimentModel]) -> bool:
        return bool(self._find_new_rows(champion).sum() >= MIN_COMPARISON_ROWS)

    def compare(self, champion: Fit[SentimentModel], challenger: Fit[SentimentModel]) -> Comparison:
        old, new, is_new = champion.predictor.classifier, challenger.predictor.classifier, self._find_new_rows(champion)
        assert old is not None
        assert new is not None
        rows = self.examples.filter(is_new)
        texts = read_texts(rows["review_text"])
        old_scores = old.score_texts(old.load_vectorizers(), texts, self.prior_model.score_prior(texts))
        losses = (
            round(log_loss(rows["is_positive"].to_numpy(), (scores + 1) / 2, labels=[False, True]), 6)
            for scores in (new.held_out_scores[is_new], old_scores)
        )
        return Comparison(len(rows), *losses)

    def _find_new_rows(self, champion: Fit[SentimentModel]) -> np.ndarray:
        assert champion.predictor.classifier is not None
        trained_ids = set(champion.predictor.classifier.review_ids)
        return np.array([name not in trained_ids for name in self.examples["review_id"].to_pylist()], dtype=bool)
