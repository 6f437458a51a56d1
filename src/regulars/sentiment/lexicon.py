"""Language detection, tokenization and polarity from VADER's lexicon. None of these needs training data."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

TOKEN_PATTERN = re.compile(r"[^\W_]+(?:'[^\W_]+)?|[.,!?;:]")
NEGATION_PATTERN = re.compile(
    r"not|no|never|nothing|none|without|hardly|cannot|\w+n't|(do|did|does|is|was|ca|wo|would|could)nt"
)
NEGATION_WINDOW = 4
NEGATION_PREFIX = "not_"


class _Analyzer(SentimentIntensityAnalyzer):  # type: ignore[misc]
    """VADER's analyzer without its constructor, which calls the deprecated `codecs.open`."""

    def __init__(self) -> None:
        package = files("vaderSentiment")
        # Despite their names, VADER parses these two attributes as file contents.
        self.lexicon_full_filepath = (package / "vader_lexicon.txt").read_text(encoding="utf-8")
        self.emoji_full_filepath = (package / "emoji_utf8_lexicon.txt").read_text(encoding="utf-8")
        self.lexicon, self.emojis = self.make_lex_dict(), self.make_emoji_dict()


_load_analyzer = cache(_Analyzer)


@cache
def _load_language_identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def tokenize(text: str) -> list[str]:
    """Lowercase tokens, with NEGATION_PREFIX on those that follow a negation in the same clause."""
    tokens, remaining_window = [], 0
    for word in TOKEN_PATTERN.findall(text.lower().replace("\u2019", "'")):
        remaining_window = 0 if word in ".,!?;:" or word == "but" else remaining_window
        tokens.append(NEGATION_PREFIX + word if remaining_window else word)
        remaining_window = NEGATION_WINDOW if NEGATION_PATTERN.fullmatch(word) else max(remaining_window - 1, 0)
    return tokens


def get_valence(word: str) -> float:
    valence = float(_load_analyzer().lexicon.get(word.removeprefix(NEGATION_PREFIX), 0))
    return -0.75 * valence if word.startswith(NEGATION_PREFIX) else valence


def score_polarity(texts: list[str]) -> np.ndarray:
    return np.array([_load_analyzer().polarity_scores(text)["compound"] for text in texts])


def is_english(text: str) -> bool:
    """Language detection is unreliable on short texts, so it runs only if few tokens are common English words."""
    words = re.findall(r"[^\W\d_]+", text.lower())
    english_count = sum(word in ENGLISH_STOP_WORDS or word in _load_analyzer().lexicon for word in words)
    if not words or 3 * english_count > len(words):
        return True
    probabilities = dict(_load_language_identifier().rank(text))
    return bool(probabilities["en"] > 0.03 * max(probabilities.values()))
