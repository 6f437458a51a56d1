"""Sentiment scoring, without dbt."""

import pytest

from regulars.sentiment.pretrained import map_label_polarities


def test_pretrained_labels_map_to_polarity():
    assert map_label_polarities(["POSITIVE", "NEGATIVE"]) == {"POSITIVE": 1, "NEGATIVE": -1}
    assert map_label_polarities(["3 stars", "1 star", "2 stars"]) == {"1 star": -1, "2 stars": 0, "3 stars": 1}
    assert map_label_polarities(["10 stars", "2 stars"]) == {"2 stars": -1, "10 stars": 1}
    with pytest.raises(ValueError, match="not a scale"):
        map_label_polarities(["joy", "anger"])
