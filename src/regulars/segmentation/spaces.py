"""The vector spaces in which customers are clustered."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pyarrow as pa
from sklearn.decomposition import PCA

from regulars.ml.encoding import CategoricalColumn, Encoder
from regulars.ml.serialization import storable

# Clip z-scores to ±MAX_Z_SCORE so that outliers do not form clusters.
MAX_Z_SCORE = 3.0
EXPLAINED_VARIANCE = 0.85


@storable
@dataclass(frozen=True)
class FeatureSpace:
    """Standardised features, log-transformed if skewed. `projection` maps them to principal components."""

    encoder: Encoder
    projection: np.ndarray | None = None

    @classmethod
    def fit(cls, table: pa.Table, columns: list[str]) -> Self:
        return cls(Encoder.fit(table, columns))

    def transform(self, table: pa.Table) -> np.ndarray:
        columns = zip(self.encoder.columns, self.encoder.encode_values(table).T, strict=True)
        parts = [part for column, values in columns for part in column.encode_linear_features(values)]
        scaled = np.array(parts or [np.zeros(len(table))], dtype=np.float64).T.clip(-MAX_Z_SCORE, MAX_Z_SCORE)
        return np.asarray(scaled if self.projection is None else scaled @ self.projection).round(5)

    def get_dimension_names(self, labels: dict[str, str]) -> list[str]:
        names = []
        for column in self.encoder.columns:
            levels = (
                column.bin_names if isinstance(column, CategoricalColumn) else ["", "(blank)"][: 1 + column.has_nulls]
            )
            names += [f"{labels[column.name]} {level}".strip() for level in levels]
        return names

    def reduce_dimensions(self, table: pa.Table, is_rotated: bool) -> tuple[FeatureSpace, np.ndarray]:
        """The space projected on its principal components, and the loadings with one row per input dimension."""
        pca = PCA(EXPLAINED_VARIANCE, svd_solver="full").fit(self.transform(table))
        standard_deviations = np.sqrt(pca.explained_variance_)
        projection, loadings = pca.components_.T, pca.components_.T * standard_deviations
        if is_rotated and len(standard_deviations) > 1:
            from statsmodels.multivariate.factor_rotation import rotate_factors  # slow to import, and seldom needed

            loadings, rotation = rotate_factors(loadings, "quartimin")
            projection = projection / standard_deviations @ rotation
        return replace(self, projection=projection), loadings


@storable
@dataclass(frozen=True)
class ShapeSpace:
    """Square roots of the hourly shares, so that a single peak does not dominate the distance."""

    def transform(self, table: pa.Table) -> np.ndarray:
        shares = np.column_stack([table[f"hour_{hour}"].to_numpy() for hour in range(24)])
        return np.asarray(np.sqrt(shares).round(6))
