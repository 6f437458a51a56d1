"""Customers' purchase histories as sparse matrices."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse


@dataclass(frozen=True)
class CustomerHistories:
    """Each array has one entry per customer and purchased product, sorted by row, then product."""

    table: pa.Table
    product_count: int
    row: np.ndarray
    product: np.ndarray
    purchase_count: np.ndarray
    last_age: np.ndarray
    first_age: np.ndarray
    decayed_count: np.ndarray

    @classmethod
    def from_table(cls, table: pa.Table, product_count: int) -> Self:
        row, history = flatten_lists(table["history"])
        product = history.field("product").to_numpy()
        order = np.argsort(row * product_count + product)
        fields = ("purchase_count", "last_age", "first_age", "decayed_count")
        values = (history.field(name).to_numpy()[order].astype(np.float64) for name in fields)
        return cls(table, product_count, row[order], product[order], *values)

    def __len__(self) -> int:
        return len(self.table)

    def make_keys(self, row: np.ndarray, product: np.ndarray) -> np.ndarray:
        return np.asarray(row.astype(np.int64) * self.product_count + product)

    def build_matrix(self, values: np.ndarray) -> sparse.csr_matrix:
        starts = np.searchsorted(self.row, np.arange(len(self) + 1))
        return sparse.csr_matrix((values, self.product, starts), shape=(len(self), self.product_count))

    def sum_by_customer(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.row, values, minlength=len(self))

    @cached_property
    def interest(self) -> np.ndarray:
        """The log of the time-decayed purchase count, so that repeat purchases have diminishing weight."""
        return np.asarray(np.log2(1 + self.decayed_count))

    @cached_property
    def purchased(self) -> sparse.csr_matrix:
        return self.build_matrix(np.ones(len(self.row)))

    @cached_property
    def preferences(self) -> sparse.csr_matrix:
        """`interest`, normalised to sum to 1 per customer."""
        return self.build_matrix(self.interest / self.sum_by_customer(self.interest)[self.row])

    def encode_traits(self, vocabulary: list[str]) -> sparse.csr_matrix:
        row, levels = flatten_lists(self.table["attribute_levels"])
        index = pc.index_in(levels, pa.array(vocabulary, levels.type)).fill_null(-1).to_numpy()
        is_known = index >= 0
        return sparse.csr_matrix(
            (np.ones(is_known.sum()), (row[is_known], index[is_known])), shape=(len(self), len(vocabulary))
        )

    def read_next_purchase_keys(self) -> np.ndarray:
        row, products = flatten_lists(self.table["bought_next"])
        return self.make_keys(row, products.to_numpy())


def flatten_lists(lists: pa.ChunkedArray) -> tuple[np.ndarray, pa.Array]:
    """The row index and the value of every element of a list column."""
    joined = lists.combine_chunks()
    lengths = pc.list_value_length(joined).fill_null(0).to_numpy()
    return np.repeat(np.arange(len(joined)), lengths), joined.flatten()
