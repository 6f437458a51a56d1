"""DBSCAN (Ester, Kriegel, Sander and Xu, 1996). A border point belongs to every cluster with a core point in range."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from regulars.ml.serialization import storable
from regulars.segmentation.minkowski import compute_distances, find_pairs_within

NOISE = -1
CANDIDATE_CORE_COUNT = 2
CHUNK_ROWS = 20_000


@dataclass(frozen=True)
class Neighbourhoods:
    """All pairs of points within a radius, which suffice to cluster at any smaller radius."""

    first: np.ndarray
    second: np.ndarray
    distance: np.ndarray

    @classmethod
    def from_points(cls, points: np.ndarray, radius: float, p: float) -> Self:
        return cls(*find_pairs_within(points, None, radius, p))

    def label_points(self, row_counts: np.ndarray, epsilon: float, min_points: float) -> tuple[np.ndarray, np.ndarray]:
        """Each point's primary cluster, and whether it is a core point. `row_counts` weights the points."""
        is_near, point_count = self.distance <= epsilon, len(row_counts)
        first, second, distance = self.first[is_near], self.second[is_near], self.distance[is_near]
        neighbours = row_counts + np.bincount(first, row_counts[second], point_count)
        neighbours = neighbours + np.bincount(second, row_counts[first], point_count)
        is_core = (neighbours >= min_points) & (row_counts > 0)
        is_core_pair = is_core[first] & is_core[second]
        core_pairs = (first[is_core_pair], second[is_core_pair])
        graph = sparse.coo_matrix((np.ones(is_core_pair.sum(), dtype=bool), core_pairs), (point_count, point_count))
        labels = np.where(is_core, connected_components(graph, directed=False)[1], NOISE)
        edges = np.flatnonzero(is_core[first] != is_core[second])
        edges = edges[np.argsort(distance[edges], kind="stable")]
        core, border = np.where(is_core[first[edges]], [first[edges], second[edges]], [second[edges], first[edges]])
        border, nearest = np.unique(border, return_index=True)
        labels[border] = labels[core[nearest]]
        return labels, is_core


@storable
@dataclass(frozen=True)
class CorePoints:
    """The core points of a sample, which assign new points to clusters."""

    points: np.ndarray
    clusters: np.ndarray
    epsilon: float
    p: float

    def assign_clusters(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The row, the cluster and whether it is the row's primary one. Noise has no entry."""
        clusters = np.unique(self.clusters)
        core_distances = np.column_stack(
            [self._compute_core_distances(points, self.points[self.clusters == cluster]) for cluster in clusters]
        )
        row, column = np.nonzero(core_distances <= self.epsilon)
        return row, clusters[column], core_distances.argmin(axis=1)[row] == column

    def _compute_core_distances(self, points: np.ndarray, cores: np.ndarray) -> np.ndarray:
        """The distance to a nearby core point. It is at most epsilon if and only if the minimum distance is."""
        core_distances = np.full(len(points), np.inf)
        box_distances = compute_distances(points, points.clip(cores.min(axis=0), cores.max(axis=0)), self.p)
        rows = np.flatnonzero(box_distances <= self.epsilon)
        # The k-d tree finds candidates by a metric with p >= 1, which is a lower bound on the true distance.
        bounds, candidates = KDTree(cores).query(
            points[rows], [*range(1, min(CANDIDATE_CORE_COUNT, len(cores)) + 1)], p=max(self.p, 1), workers=-1
        )
        candidate_distances = compute_distances(points[rows, None], cores[candidates], self.p)
        core_distances[rows] = candidate_distances.min(axis=1, initial=np.inf)
        unresolved = rows[(core_distances[rows] > self.epsilon) & (bounds[:, -1] <= self.epsilon)]
        for start in range(0, len(unresolved), CHUNK_ROWS):
            chunk = unresolved[start : start + CHUNK_ROWS]
            row, _, distance = find_pairs_within(points[chunk], cores, self.epsilon, self.p)
            np.minimum.at(core_distances, chunk[row], distance)
        return core_distances
