"""Product statistics and similarities at one cutoff date. Their size is independent of the customer count."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from regulars.recommendation.ease import Ease
from regulars.recommendation.histories import CustomerHistories, flatten_lists
from regulars.recommendation.neighbours import NeighbourIndex
from regulars.recommendation.ranking import keep_top_k_per_row
from regulars.runtime.tables import Table

SAMPLE_CUSTOMERS = 20_000
PRODUCTS_PER_TRAIT = 100
MIN_CUSTOMERS_PER_TRAIT = 20
TRAIT_SMOOTHING = 50


@dataclass(frozen=True)
class RecommendationInputs:
    """The input relations, each with rows for every cutoff date."""

    product_snapshots: Table
    similarities: Table
    histories: Table

    def read_product_ids(self) -> pa.ChunkedArray:
        """In order of product index."""
        return self.product_snapshots.where(cutoff_index=0).collect().sort_by("product")["product_id"]


@dataclass(frozen=True)
class CatalogSnapshot:
    product_stats: dict[str, np.ndarray]
    similarities: dict[str, sparse.csr_matrix]
    ease: Ease
    neighbours: NeighbourIndex
    trait_names: list[str]
    trait_products: sparse.csr_matrix
    categories: sparse.csr_matrix

    @classmethod
    def from_inputs(cls, inputs: RecommendationInputs, cutoff_index: int, ease: Ease | None = None) -> Self:
        """Fits EASE on the customers at this cutoff, unless `ease` is given."""
        product_stats = read_product_stats(inputs.product_snapshots.where(cutoff_index=cutoff_index).collect())
        product_count = len(product_stats["sales"])
        similarities = {}
        for basis in ("customers", "baskets"):
            pairs = inputs.similarities.where(cutoff_index=cutoff_index, basis=basis)
            product, other, jaccard = map(np.array, pairs.select(["product", "other_product", "jaccard"]).collect())
            similarities[basis] = sparse.csr_matrix((jaccard, (product, other)), shape=(product_count, product_count))
        sample = sample_histories(inputs.histories, cutoff_index, product_count)
        category = product_stats["category_number"].astype(int)
        return cls(
            product_stats,
            similarities,
            ease or fit_ease(sample, product_stats),
            NeighbourIndex.fit(sample),
            *_rank_products_by_trait(sample),
            categories=sparse.csr_matrix((category > 0, (np.arange(product_count), category)), dtype=np.float64),
        )

    @property
    def product_count(self) -> int:
        return len(self.product_stats["sales"])

    @property
    def trend_weights(self) -> np.ndarray:
        """The multiplier for similarities: the square root of the trend, or 0 if the product is not offerable."""
        return np.asarray(self.product_stats["is_offerable"] * np.sqrt(self.product_stats["trend"]))


def fit_ease(sample: CustomerHistories, product_stats: dict[str, np.ndarray]) -> Ease:
    return Ease.fit(sample.build_matrix(np.minimum(sample.interest, 1)), product_stats["demand"])


def sample_histories(histories: Table, cutoff_index: int, product_count: int) -> CustomerHistories:
    sample = histories.where(cutoff_index=cutoff_index, has_history=True).sample("customer_id", SAMPLE_CUSTOMERS)
    return CustomerHistories.from_table(sample, product_count)


def read_product_stats(table: pa.Table) -> dict[str, np.ndarray]:
    table = table.drop_columns("product_id").sort_by("product")
    product_stats = {name: table[name].cast(pa.float64()).to_numpy() for name in table.column_names}
    sales, recent = product_stats["sales"], product_stats["sales_21"]
    # Both are normalised by total sales, so that they are comparable between cutoff dates.
    product_stats["trend"] = (recent + 1) / (sales * (recent.sum() + 1) / (sales.sum() + 1) + 1)
    demand = recent + product_stats["sales_60"] / 2 + sales / 50 + 0.1
    product_stats["demand"] = demand / demand.sum()
    return product_stats


def _rank_products_by_trait(sample: CustomerHistories) -> tuple[list[str], sparse.csr_matrix]:
    """For each frequent trait, the products with the largest excess purchase rate among its customers."""
    counts = pa.Table.from_struct_array(pc.value_counts(flatten_lists(sample.table["attribute_levels"])[1]))
    names = sorted(counts.filter(pc.field("counts") >= MIN_CUSTOMERS_PER_TRAIT)["values"].to_pylist())
    members = sample.encode_traits(names)
    sizes, rate = members.getnnz(axis=0), sample.purchased.getnnz(axis=0) / max(len(sample), 1)
    bought = (members.T @ sample.purchased).tocoo()
    bought.data = (bought.data - sizes[bought.row] * rate[bought.col]) / (sizes[bought.row] + TRAIT_SMOOTHING)
    return names, keep_top_k_per_row(bought, PRODUCTS_PER_TRAIT)
