"""Encodes feature columns as numbers. No outcome is read, so one encoder is fitted for all folds."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse
from scipy.stats import skew

from regulars.ml.serialization import storable

BASKET_COLUMN = "basket__products"
MAX_CATEGORIES = 30
MIN_ROWS_PER_CATEGORY = 20
MAX_PRODUCTS = 5000
MIN_ROWS_PER_PRODUCT = 10
# Reserved bin indexes. Numeric columns have only NULL_BIN.
NULL_BIN, OTHER_BIN = 0, 1


@storable
@dataclass(frozen=True)
class NumericColumn:
    name: str
    edges: np.ndarray
    low: float
    high: float
    log_unit: float
    center: float
    scale: float
    has_nulls: bool

    @classmethod
    def fit(cls, name: str, values: np.ndarray) -> Self:
        non_null = values[~np.isnan(values)].astype(np.float64)
        low, high = np.quantile(non_null, [0.001, 0.999])
        non_null = non_null.clip(low, high)
        # Amounts and counts are long-tailed, so they are log-transformed for linear models.
        is_skewed = high > low and abs(skew((non_null - low) / (high - low))) > 1
        log_unit = float(np.quantile(np.abs(non_null[non_null != 0]), 0.1)) if is_skewed else 0.0
        transformed = _apply_signed_log(non_null, log_unit)
        edges = np.unique(np.quantile(non_null, np.linspace(0, 0.9, 10)[1:], method="lower"))
        center, scale = float(transformed.mean()), float(transformed.std()) or 1.0
        return cls(name, edges, float(low), float(high), log_unit, center, scale, has_nulls=len(non_null) < len(values))

    @property
    def bin_count(self) -> int:
        return len(self.edges) + 2

    def read_values(self, column: pa.ChunkedArray) -> np.ndarray:
        return read_numbers(column)

    def assign_bins(self, values: np.ndarray) -> np.ndarray:
        return np.where(np.isnan(values), NULL_BIN, 1 + np.searchsorted(self.edges, values))

    def encode_tree_features(self, values: np.ndarray) -> list[np.ndarray]:
        """Encodes nulls below the minimum: trees can still split on them, and forests fit twice as fast."""
        return [np.where(np.isnan(values), self.low - max(1.0, abs(self.low)), values.clip(self.low))]

    def encode_linear_features(self, values: np.ndarray) -> list[np.ndarray]:
        scaled = (_apply_signed_log(values.clip(self.low, self.high), self.log_unit) - self.center) / self.scale
        return [np.nan_to_num(scaled), *([np.isnan(values)] if self.has_nulls else [])]


@storable
@dataclass(frozen=True)
class CategoricalColumn:
    name: str
    categories: list[str]

    @classmethod
    def fit(cls, name: str, column: pa.ChunkedArray) -> Self:
        return cls(name, find_frequent_values(column, MIN_ROWS_PER_CATEGORY, MAX_CATEGORIES))

    @property
    def bin_count(self) -> int:
        return len(self.categories) + 2

    @property
    def bin_names(self) -> list[str]:
        return ["(blank)", "(other)", *self.categories]

    def read_values(self, column: pa.ChunkedArray) -> np.ndarray:
        codes = pc.index_in(column, pa.array(self.categories, column.type)).fill_null(OTHER_BIN - 2).to_numpy() + 2
        return np.asarray(np.where(column.is_null().to_numpy(), NULL_BIN, codes), dtype=np.float32)

    def assign_bins(self, values: np.ndarray) -> np.ndarray:
        return values.astype(np.intp)

    def encode_tree_features(self, values: np.ndarray) -> list[np.ndarray]:
        return [values == code for code in range(self.bin_count)]

    encode_linear_features = encode_tree_features


type Column = NumericColumn | CategoricalColumn


@dataclass(frozen=True)
class EncodedFeatures:
    """The encoded features of a set of rows, without outcomes."""

    values: np.ndarray
    baskets: sparse.csr_matrix
    baseline: np.ndarray

    def __len__(self) -> int:
        return len(self.values)

    def take(self, rows: np.ndarray) -> EncodedFeatures:
        return EncodedFeatures(self.values[rows], self.baskets[rows], self.baseline[rows])


@storable
@dataclass(frozen=True)
class Encoder:
    columns: list[Column]
    products: list[str]

    @classmethod
    def fit(cls, table: pa.Table, features: list[str]) -> Self:
        """Drops constant features, and all but the first of identical features."""
        columns: dict[bytes, Column] = {}
        for name in features:
            if name == BASKET_COLUMN or pc.count_distinct(table[name], mode="all").as_py() < 2:
                continue
            if table[name].type in (pa.string(), pa.large_string()):
                column: Column = CategoricalColumn.fit(name, table[name])
            else:
                column = NumericColumn.fit(name, read_numbers(table[name]))
            columns.setdefault(column.read_values(table[name]).tobytes(), column)
        product_ids = (
            pc.list_flatten(table[BASKET_COLUMN]) if BASKET_COLUMN in features else pa.chunked_array([], pa.string())
        )
        return cls(list(columns.values()), find_frequent_values(product_ids, MIN_ROWS_PER_PRODUCT, MAX_PRODUCTS))

    def encode(self, table: pa.Table) -> EncodedFeatures:
        return EncodedFeatures(
            self.encode_values(table), self._encode_baskets(table), read_numbers(table["baseline_score"])
        )

    def encode_values(self, table: pa.Table) -> np.ndarray:
        values = np.empty((len(table), len(self.columns)), dtype=np.float32, order="F")
        for index, column in enumerate(self.columns):
            values[:, index] = column.read_values(table[column.name])
        return values

    def _encode_baskets(self, table: pa.Table) -> sparse.csr_matrix:
        shape = (len(table), len(self.products))
        if not self.products:
            return sparse.csr_matrix(shape)
        baskets = table[BASKET_COLUMN].combine_chunks()
        product_ids = pc.list_flatten(baskets)
        product = pc.index_in(product_ids, pa.array(self.products, product_ids.type)).fill_null(-1).to_numpy()
        row = pc.list_parent_indices(baskets).to_numpy()[product >= 0]
        return sparse.csr_matrix((np.ones(len(row)), (row, product[product >= 0])), shape=shape)


def read_numbers(column: pa.ChunkedArray) -> np.ndarray:
    """Casts to float32, which also removes last-digit differences between engines."""
    return np.asarray(column.cast(pa.float64(), safe=False).to_numpy().clip(-1e30, 1e30), dtype=np.float32)


def _apply_signed_log(values: np.ndarray, unit: float) -> np.ndarray:
    return np.sign(values) * np.log1p(np.abs(values) / unit) if unit else values


def find_frequent_values(column: pa.ChunkedArray, min_rows: int, max_values: int) -> list[str]:
    counts = pa.Table.from_struct_array(pc.value_counts(column.drop_null()))
    ranked = counts.sort_by([("counts", "descending"), ("values", "ascending")])
    return list(ranked.filter(pc.field("counts") >= min_rows)["values"][:max_values].to_pylist())
