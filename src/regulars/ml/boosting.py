"""Gradient boosting: LightGBM fits the trees, and NumPy scores them from LightGBM's documented model dump.

Tree traversal mispredicts a branch at every node. For shallow trees it is several times faster to evaluate each
distinct split on all rows once, pack the results as bits, and select the leaves of all trees together.
"""

from dataclasses import dataclass
from typing import Any, Self

import lightgbm
import numpy as np

from regulars.ml.serialization import storable

BLOCK_ROWS = 32_768
# NumPy sums more terms than this in a different order for a single row, so scores would depend on the batch size.
TREES_PER_SUM = 7
# Trees are padded to full depth, so memory doubles with each level.
MAX_DEPTH = 16
DEFAULT_PARAMETERS = {
    "max_bin": 63,
    "poisson_max_delta_step": 1e-3,
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "seed": 0,
    "verbosity": -1,
}


def fit_trees(x: np.ndarray, y: np.ndarray, weight: np.ndarray | None = None, **parameters: Any) -> BoostedTrees:
    """`parameters` are LightGBM's, and include `objective`, `num_iterations` and `max_depth`."""
    booster = lightgbm.train(DEFAULT_PARAMETERS | parameters, lightgbm.Dataset(x, y.astype(np.float32), weight=weight))
    return BoostedTrees.from_dump(booster.dump_model())


@storable
@dataclass(frozen=True)
class BoostedTrees:
    """Trees padded to one depth. `levels` hold, by tree and node, an index into the splits, sorted by feature."""

    features: np.ndarray
    thresholds: np.ndarray
    is_nan_right: np.ndarray
    levels: list[np.ndarray]
    leaf_values: np.ndarray
    output_count: int

    @classmethod
    def from_dump(cls, dump: dict[str, Any]) -> Self:
        nodes = [tree["tree_structure"] for tree in dump["tree_info"]]
        tree_count = len(nodes)
        level_splits: list[list[tuple[int, float, bool]]] = []
        while any("split_feature" in node for node in nodes):
            if len(level_splits) == MAX_DEPTH:
                raise ValueError(f"A boosted tree is deeper than the limit of {MAX_DEPTH} levels; lower max_depth.")
            level_splits.append([_read_split(node) for node in nodes])
            nodes = [node.get(child, node) for node in nodes for child in ("left_child", "right_child")]
        splits = sorted({split for level in level_splits for split in level})
        indexes = {split: index for index, split in enumerate(splits)}
        features, thresholds, is_nan_right = np.reshape(splits, (-1, 3)).T
        return cls(
            features.astype(int),
            thresholds.copy(),
            is_nan_right > 0,
            [np.reshape([indexes[split] for split in level], (tree_count, -1)) for level in level_splits],
            np.reshape([node["leaf_value"] for node in nodes], (tree_count, -1)).astype(np.float64),
            dump["num_tree_per_iteration"],
        )

    def predict_raw(self, x: np.ndarray) -> np.ndarray:
        """Scores before the link function: one column, or one per class for the multiclass objective."""
        scores = np.zeros((self.output_count, len(x)))
        for start in range(0, len(x), BLOCK_ROWS):
            leaves = self._find_leaves(x[start : start + BLOCK_ROWS])
            for output, totals in enumerate(scores[:, start : start + BLOCK_ROWS]):
                indexes, values = leaves[output :: self.output_count], self.leaf_values[output :: self.output_count]
                for first in range(0, len(values), TREES_PER_SUM):
                    group = values[first : first + TREES_PER_SUM]
                    offsets = np.arange(0, group.size, group.shape[1])[:, None]
                    totals += group.take(indexes[first : first + TREES_PER_SUM] + offsets, mode="clip").sum(axis=0)
        return scores.T

    def predict_stages(self, x: np.ndarray) -> np.ndarray:
        """The raw scores of a single-output model after each iteration, as one row per iteration."""
        return np.take_along_axis(self.leaf_values, self._find_leaves(x), axis=1).cumsum(axis=0)

    def _find_leaves(self, x: np.ndarray) -> np.ndarray:
        """By tree and row, the column index into `leaf_values`."""
        leaves = np.zeros((len(self.leaf_values), len(x)), dtype=np.min_scalar_type(self.leaf_values.shape[1] - 1))
        if not self.levels:
            return leaves
        split_bits = self._evaluate_splits(np.ascontiguousarray(x.T))
        path: list[np.ndarray] = []
        for level in self.levels:
            bits = split_bits[level]
            for is_right in reversed(path):
                bits = bits[:, ::2] ^ ((bits[:, ::2] ^ bits[:, 1::2]) & is_right)
            path.append(bits)
            leaves += leaves
            leaves += np.unpackbits(bits[:, 0], axis=1, count=len(x))
        return leaves

    def _evaluate_splits(self, columns: np.ndarray) -> np.ndarray:
        """By split, one packed bit per row: whether the row goes to the right child."""
        limit = float(np.finfo(columns.dtype).max)
        thresholds = self.thresholds.clip(-limit, limit).astype(columns.dtype)
        thresholds = np.where(thresholds > self.thresholds, np.nextafter(thresholds, -np.inf), thresholds)
        parts = []
        for feature in np.unique(self.features):
            is_selected = self.features == feature
            is_right = np.packbits(columns[feature] > thresholds[is_selected, None], axis=1)
            is_right[self.is_nan_right[is_selected]] |= np.packbits(np.isnan(columns[feature]))
            parts.append(is_right)
        return np.concatenate(parts)


def _read_split(node: dict[str, Any]) -> tuple[int, float, bool]:
    """The feature, the threshold and whether NaN goes right. A padded leaf takes any split: both children are equal."""
    if "split_feature" not in node:
        return 0, 0.0, False
    if node["decision_type"] != "<=" or node["missing_type"] == "Zero":
        raise ValueError("LightGBM's categorical_feature and zero_as_missing are not supported.")
    # LightGBM reads NaN as 0 in a feature that had none in training.
    is_nan_right = not node["default_left"] if node["missing_type"] == "NaN" else node["threshold"] < 0
    return node["split_feature"], node["threshold"], is_nan_right
