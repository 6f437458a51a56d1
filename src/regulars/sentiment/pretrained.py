"""Polarity from a Hugging Face text classifier, given by model name or directory."""

import re
from functools import cache
from typing import Any

import numpy as np

LABEL_POLARITIES = {"neg": -1.0, "neu": 0.0, "pos": 1.0}


@cache
def _load_pipeline(model: str) -> Any:
    try:
        from transformers import pipeline
    except ImportError:
        raise ImportError("regulars_sentiment_model requires transformers; run pip install '.[pretrained]'.") from None
    return pipeline("text-classification", model=model, top_k=None, model_kwargs={"use_safetensors": True})


def score_pretrained_polarity(model: str, texts: list[str]) -> np.ndarray:
    order = np.argsort([len(text) for text in texts], kind="stable")  # so that a batch needs little padding
    results = _load_pipeline(model)([texts[index] for index in order], batch_size=32, truncation=True, max_length=256)
    polarities = np.zeros(len(texts))
    for index, result in zip(order, results, strict=True):
        scale = map_label_polarities([entry["label"] for entry in result])
        polarities[index] = sum(entry["score"] * scale[entry["label"]] for entry in result)
    return polarities


def map_label_polarities(labels: list[str]) -> dict[str, float]:
    """Labels must start with neg, neu or pos, or be numbered from most negative to most positive."""
    if all(label[:3].lower() in LABEL_POLARITIES for label in labels):
        return {label: LABEL_POLARITIES[label[:3].lower()] for label in labels}
    if not all(re.search(r"\d", label) for label in labels):
        raise ValueError(f"regulars_sentiment_model has the labels {labels}, which are not a scale of sentiment.")
    ordered = sorted(labels, key=lambda label: int(re.findall(r"\d+", label)[0]))
    return dict(zip(ordered, np.linspace(-1, 1, len(labels)).tolist(), strict=True))
