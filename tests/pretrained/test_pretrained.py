"""Downloads a model, so `make test` excludes it."""

from sentiment import measure_accuracy
from support import needs_public_data


@needs_public_data
def test_pretrained_accuracy_exceeds_90_percent():
    assert measure_accuracy("distilbert/distilbert-base-uncased-finetuned-sst-2-english", evaluated_folds=1) > 0.9
