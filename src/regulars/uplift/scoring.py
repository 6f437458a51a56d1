"""Scores each contact as of its send date, and every customer at the as-of date."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regulars.ml.encoding import Encoder, NumericColumn
from regulars.ml.registry import load_champions
from regulars.ml.serialization import storable
from regulars.ml.splits import assign_folds, hash_ids
from regulars.runtime.tables import Table
from regulars.uplift.crossfit import FOLDS, SCORE_NAMES, CrossFit, ResponseOnlyModel
from regulars.uplift.estimators import FeatureMatrices

KEY_COLUMNS = ["customer_id", "example_key", "is_today"]
SCHEMA = pa.schema(
    dict.fromkeys(["campaign_id", "variant", "customer_id", "example_key"], pa.string())
    | {"is_today": pa.bool_()}
    | dict.fromkeys(SCORE_NAMES, pa.float64())
)


@storable
@dataclass(frozen=True)
class ArmModel:
    """`model` is None where the arm has too few outcomes or features."""

    campaign_id: str
    variant: str
    encoder: Encoder
    model: CrossFit | ResponseOnlyModel | None

    def score_batch(self, batch: pa.Table) -> pa.Table:
        rows = batch.filter(pc.field("is_today") | (pc.field("campaign_id") == self.campaign_id))
        scores = np.full((len(SCORE_NAMES), len(rows)), np.nan)
        if self.model:
            folds = get_folds(rows)
            for fold in np.unique(folds):
                x = encode_matrices(self.encoder, rows.filter(folds == fold))
                scores[:, folds == fold] = self.model.predict(x, fold)
        names = [pa.repeat(name, len(rows)) for name in (self.campaign_id, self.variant)]
        columns = [pa.array(score.round(6), from_pandas=True) for score in scores]
        return pa.table([*names, *rows.select(KEY_COLUMNS).columns, *columns], names=SCHEMA.names).cast(SCHEMA)


def score_uplift(examples: Table, fits: Table) -> Any:
    arms = load_champions(fits, ArmModel).values()
    return examples.map_batches(
        lambda batch: pa.concat_tables([SCHEMA.empty_table(), *(arm.score_batch(batch) for arm in arms)]), SCHEMA
    )


def get_folds(table: pa.Table) -> np.ndarray:
    return assign_folds(hash_ids(table["customer_id"]), FOLDS)


def encode_matrices(encoder: Encoder, table: pa.Table) -> FeatureMatrices:
    tree_features, linear_features = [], []
    for column, values in zip(encoder.columns, encoder.encode_values(table).T, strict=True):
        # Imputes the median where training had no nulls, as for a campaign attribute of a non-recipient.
        if isinstance(column, NumericColumn) and not column.has_nulls:
            values = np.nan_to_num(values, nan=np.median(column.edges))
        tree_features += column.encode_tree_features(values)
        linear_features += column.encode_linear_features(values)
    return FeatureMatrices(np.array(tree_features, dtype=np.float32).T, np.array(linear_features, dtype=np.float64).T)
