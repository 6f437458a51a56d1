"""k-means over a range of k, for personas and load shapes."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score, pairwise_distances_argmin

from regulars.ml.serialization import storable
from regulars.runtime.threads import map_in_threads
from regulars.segmentation.quality import RESAMPLE_COUNT, compute_quality_metrics

CANDIDATE_COUNTS, DEFAULT_COUNTS = range(2, 11), range(3, 7)
MIN_CUSTOMERS_PER_CLUSTER = 10
WELL_SEPARATED_SILHOUETTE = 0.55
# Added to the silhouette of the previous fit's k, so that k is stable between fits.
PREVIOUS_COUNT_BONUS = 0.02
SEARCH_ROWS = 5_000


@storable
@dataclass(frozen=True)
class Centroids:
    centroids: np.ndarray

    def assign_clusters(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The row, the cluster and whether it is the row's primary one."""
        clusters = pairwise_distances_argmin(points, self.centroids)
        return np.arange(len(points)), clusters, np.ones(len(points), dtype=bool)


def fit_centroids(
    points: np.ndarray, cluster_count: int | None, previous_count: int = 0
) -> tuple[Centroids, list[dict[str, Any]]]:
    """The centroids by descending cluster size, and the quality metrics of each k."""
    search_points = points[:SEARCH_ROWS]
    max_count = min(len(np.unique(search_points, axis=0)), len(search_points) // MIN_CUSTOMERS_PER_CLUSTER)
    if max_count < 2:
        return Centroids(points.mean(axis=0, keepdims=True)), []
    counts = sorted({min(k, max_count) for k in [*CANDIDATE_COUNTS, cluster_count or 2]})
    fits = dict(zip(counts, map_in_threads(lambda k: _fit_kmeans(search_points, k), counts), strict=True))
    quality: dict[int, dict[str, Any]] = {
        k: compute_quality_metrics(search_points, fit.labels_) for k, fit in fits.items()
    }
    silhouettes = {k: quality[k].get("silhouette", -1) + PREVIOUS_COUNT_BONUS * (k == previous_count) for k in counts}
    # Without well-separated clusters the silhouette favours k = 2, so k is restricted to DEFAULT_COUNTS.
    is_well_separated = max(silhouettes.values()) > WELL_SEPARATED_SILHOUETTE
    eligible = [k for k in counts if is_well_separated or k in DEFAULT_COUNTS] or counts
    selected_count = min(cluster_count, max_count) if cluster_count else max(eligible, key=lambda k: silhouettes[k])

    final = KMeans(selected_count, init=fits[selected_count].cluster_centers_, n_init=1).fit(points)
    samples = np.random.default_rng(0).integers(0, len(points), (RESAMPLE_COUNT, len(search_points)))
    agreements = map_in_threads(
        lambda rows: adjusted_rand_score(final.labels_, _fit_kmeans(points[rows], selected_count).predict(points)),
        samples,
    )
    quality[selected_count] |= {"stability": round(float(np.mean(agreements)), 4)}
    order = np.argsort(-np.bincount(final.labels_, minlength=selected_count), kind="stable")
    quality_rows = [{"segments": k, "is_chosen": k == selected_count} | quality[k] for k in counts]
    return Centroids(final.cluster_centers_[order]), quality_rows


def _fit_kmeans(points: np.ndarray, cluster_count: int) -> KMeans:
    return KMeans(min(cluster_count, len(np.unique(points, axis=0))), n_init=4, random_state=0).fit(points)
