"""The stored predictor of a binary task."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from scipy.special import expit

from regulars.classification.ensemble import Ensemble
from regulars.classification.estimators import EstimatorSpec
from regulars.classification.explanation import Explainer
from regulars.classification.rules import Rule
from regulars.classification.selection import Blend
from regulars.ml.encoding import EncodedFeatures, Encoder
from regulars.ml.serialization import storable

DECIMALS = 6


@storable
@dataclass(frozen=True)
class Model:
    ensemble: Ensemble
    blend: Blend
    explainer: Explainer
    specs: list[EstimatorSpec]
    """The hyperparameters, from which the model can be fitted again."""

    def predict_log_odds(self, inputs: EncodedFeatures) -> np.ndarray:
        return self.blend.calibrate(self.ensemble.predict_mean_log_odds(self.ensemble.pipeline.transform(inputs)))


@storable
@dataclass(frozen=True)
class Predictor:
    """`model` is None if there were too few examples to validate one, and `rule` if too few to calibrate it."""

    encoder: Encoder
    rule: Rule | None
    model: Model | None

    def predict_log_odds(self, table: pa.Table) -> np.ndarray:
        assert self.model is not None
        return self.model.predict_log_odds(self.encoder.encode(table))


def round_probability(probability: np.ndarray) -> np.ndarray:
    """Rounds to DECIMALS, so that engines agree, and excludes 0 and 1."""
    bounded: np.ndarray = probability.astype(np.float64).round(DECIMALS).clip(10**-DECIMALS, 1 - 10**-DECIMALS)
    return bounded


def convert_to_probability(log_odds: np.ndarray) -> np.ndarray:
    return round_probability(expit(log_odds))
