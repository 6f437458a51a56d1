"""Accuracy on sentences whose rating is withheld: `python benchmarks/sentiment.py [PRETRAINED_MODEL]`."""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from harness import DATA, build

FOLD_COUNT = 5


def measure_accuracy(model: str | None, evaluated_folds: int = FOLD_COUNT) -> float:
    sentences = pd.concat(map(pd.read_parquet, sorted((DATA / "sentiment_sentences").iterdir())), ignore_index=True)
    fold, is_correct = np.random.default_rng(0).permutation(len(sentences)) % FOLD_COUNT, []
    with tempfile.TemporaryDirectory() as directory:
        for test_fold in range(evaluated_folds):
            reviews = pd.DataFrame({"review_id": sentences.index, "review_text": sentences.sentence})
            reviews.assign(rating=(1 + 4 * sentences.score).where(fold != test_fold)).to_parquet(
                f"{directory}/reviews.parquet"
            )
            settings = {"regulars_reviews": f"{directory}/reviews.parquet", "regulars_sentiment_model": model}
            built = build(Path(directory), settings, "--select", "+review_sentiment")
            sentiment = built.query("select sentiment from review_sentiment order by cast(review_id as int)").sentiment
            is_correct.append(((sentiment > 0) == sentences.score)[fold == test_fold])
    return float(pd.concat(is_correct).mean())


if __name__ == "__main__":
    print(f"accuracy {measure_accuracy(sys.argv[1] if sys.argv[1:] else None):.4f}")
