"""Compares a challenger with the champion on outcomes that neither was fitted on."""

import numpy as np
import pyarrow as pa

from regulars.classification.ensemble import Ensemble
from regulars.classification.examples import Examples
from regulars.classification.metrics import compute_log_loss
from regulars.classification.predictor import Predictor
from regulars.ml.learner import Comparison
from regulars.runtime.threads import map_in_threads

COMPARISON_FOLDS = 3
MIN_COMPARISON_ROWS_PER_CLASS = 10


def can_compare(table: pa.Table, is_new: np.ndarray) -> bool:
    return bool(np.bincount(table["outcome"].to_numpy()[is_new], minlength=2).min() >= MIN_COMPARISON_ROWS_PER_CLASS)


def compare_predictors(champion: Predictor, challenger: Predictor, table: pa.Table, is_new: np.ndarray) -> Comparison:
    """Compares the two on the rows whose outcomes came after the champion was fitted.

    The challenger is refitted once per customer fold, without that fold's new rows, and predicts those rows. It
    therefore trains on recent outcomes, as it would in production, and neither model is evaluated on its training rows.
    """
    encoder, model = challenger.encoder, challenger.model
    assert model is not None
    examples = Examples.from_table(table, encoder)
    folds = examples.assign_customer_folds(COMPARISON_FOLDS)
    log_odds = np.zeros(len(examples))

    def predict_fold(fold: int) -> None:
        is_held_out = is_new & (folds == fold)
        ensemble = Ensemble.fit(model.specs, encoder.columns, examples.take(~is_held_out))
        log_odds[is_held_out] = model.blend.calibrate(
            ensemble.predict_mean_log_odds(ensemble.pipeline.transform(examples.inputs.take(is_held_out)))
        )

    map_in_threads(predict_fold, np.unique(folds[is_new]))
    new_examples = examples.take(is_new)
    return Comparison(
        row_count=len(new_examples),
        challenger_log_loss=round(compute_log_loss(log_odds[is_new], new_examples), 6),
        champion_log_loss=round(compute_log_loss(champion.predict_log_odds(table.filter(is_new)), new_examples), 6),
    )
