"""Density segments: selects DBSCAN's exponent and radius, and merges its clusters hierarchically."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import squareform
from sklearn.metrics import adjusted_rand_score

from regulars.segmentation.dbscan import NOISE, CorePoints, Neighbourhoods
from regulars.segmentation.minkowski import compute_powered_distances, select_exponent, transpose_points
from regulars.segmentation.quality import RESAMPLE_COUNT, compute_quality_metrics

PROBE_ROWS = 500
# Each candidate radius makes about this share of the points core points.
CORE_SHARES = [0.3, 0.45, 0.6, 0.75, 0.85, 0.93, 0.97, 0.99]
MAX_MEAN_NEIGHBOURS = 600
MIN_CLUSTER_SHARE, MIN_SECOND_CLUSTER_SHARE = 0.005, 0.03
MIN_AGREEMENT = 0.85
RESAMPLED_SHARE = 0.8
CORES_PER_LINK = 100


@dataclass(frozen=True)
class DensityFit:
    cores: CorePoints
    quality: dict[str, Any]
    tree: list[dict[str, Any]]


def fit_density(
    points: np.ndarray, max_segments: int, p: float | None = None, epsilon: float | None = None
) -> DensityFit | None:
    """None if no radius gives stable clusters."""
    min_points = max(2 * points.shape[1], int(np.ceil(np.log(len(points)))))
    distinct, first_rows, point_index, row_counts = np.unique(points, True, True, True, axis=0)
    if len(points) < 10 * min_points or len(distinct) < 2:
        return None
    p = p or select_exponent(points[np.sort(first_rows)])
    radii = [epsilon] if epsilon else _find_candidate_radii(points, distinct, min_points, p)
    neighbourhoods = Neighbourhoods.from_points(distinct, radii[-1], p)

    def cluster_at_radius(radius: float, counts: np.ndarray, min_weight: float) -> tuple[np.ndarray, np.ndarray]:
        labels, is_core = neighbourhoods.label_points(counts, radius, min_weight)
        return _relabel_by_size(labels, counts), is_core

    clusterings = [cluster_at_radius(radius, row_counts, min_points) for radius in radii]
    radius_index = 0 if epsilon else _select_stable_radius([labels[point_index] for labels, _ in clusterings])
    if radius_index is None or clusterings[radius_index][0].max() == NOISE:
        return None
    labels, is_core = clusterings[radius_index]
    is_core &= labels != NOISE
    radius, random = radii[radius_index], np.random.default_rng(0)
    resampled_counts = [random.binomial(row_counts, RESAMPLED_SHARE) for _ in range(RESAMPLE_COUNT)]
    resampled = [cluster_at_radius(radius, counts, RESAMPLED_SHARE * min_points)[0] for counts in resampled_counts]
    agreements = [_compute_agreement(labels[point_index], other[point_index]) for other in resampled]
    shares = np.bincount(labels + 1, row_counts)[1:] / len(points)
    segment_by_cluster, tree = _merge_clusters(
        [distinct[is_core & (labels == label)] for label in range(len(shares))], shares, max_segments, p
    )
    quality = compute_quality_metrics(points, np.append(segment_by_cluster, NOISE)[labels[point_index]]) | {
        "segments": segment_by_cluster.max() + 1,
        "is_chosen": True,
        "stability": round(float(np.mean(agreements)), 4),
        "noise_share": round(1 - shares.sum(), 6),
        "minkowski_p": p,
        "epsilon": radius,
        "min_points": min_points,
    }
    return DensityFit(CorePoints(distinct[is_core], segment_by_cluster[labels[is_core]], radius, p), quality, tree)


def _find_candidate_radii(points: np.ndarray, distinct: np.ndarray, min_points: int, p: float) -> list[float]:
    probes = transpose_points(points[:PROBE_ROWS])
    powered = compute_powered_distances(probes, transpose_points(points), p)
    kth_distances = np.partition(powered, min_points - 1, axis=1)[:, min_points - 1]
    limits = np.quantile(kth_distances, CORE_SHARES).clip(1e-6**p)
    feasible_limits = [limit for limit in limits if (powered <= limit).mean() * len(distinct) <= MAX_MEAN_NEIGHBOURS]
    radii = [float(f"{limit ** (1 / p):.4g}") for limit in feasible_limits or limits[:1]]
    return radii + [round(1.3 * radii[-1], 9)] * (len(feasible_limits) == len(limits))


def _relabel_by_size(labels: np.ndarray, row_counts: np.ndarray) -> np.ndarray:
    """Numbers the clusters by descending size. Clusters below MIN_CLUSTER_SHARE become noise."""
    sizes = np.bincount(labels + 1, row_counts)[1:]
    ranks = np.argsort(np.argsort(-sizes, kind="stable"))
    return np.asarray(np.append(np.where(sizes >= MIN_CLUSTER_SHARE * row_counts.sum(), ranks, NOISE), NOISE)[labels])


def _compute_agreement(first: np.ndarray, second: np.ndarray) -> float:
    is_clustered = (first != NOISE) & (second != NOISE)
    return float(adjusted_rand_score(first[is_clustered], second[is_clustered])) if is_clustered.any() else 0.0


def _select_stable_radius(labelings: list[np.ndarray]) -> int | None:
    """The index of the radius that clusters the most points while agreeing with the next smaller radius."""
    best, best_score = None, 0.0
    for index, labels in enumerate(labelings[1:], 1):
        agreement = _compute_agreement(labelings[index - 1], labels)
        score = agreement * np.mean(labels != NOISE) * min(np.mean(labels > 0) / 0.2, 1)
        if np.mean(labels == 1) >= MIN_SECOND_CLUSTER_SHARE and agreement >= MIN_AGREEMENT and score > best_score:
            best, best_score = index, score
    return best


def _merge_clusters(
    cores: list[np.ndarray], shares: np.ndarray, max_segments: int, p: float
) -> tuple[np.ndarray, list[dict[str, Any]]]:
    """Average linkage on the clusters' core points. Returns each cluster's segment, and the dendrogram's nodes."""
    nodes = [{"node_id": index + 1, "height": 0.0, "share_of_customers": share} for index, share in enumerate(shares)]
    segment_by_cluster, merges = np.zeros(1, dtype=int), np.empty((0, 4))
    if len(cores) > 1:
        samples = [transpose_points(points[:: len(points) // CORES_PER_LINK + 1]) for points in cores]
        mean_distances = [
            [(compute_powered_distances(a, b, p) ** (1 / p)).mean(dtype=float) for b in samples] for a in samples
        ]
        merges = linkage(squareform(np.round(mean_distances, 4), checks=False), "average")
        segment_by_cluster = cut_tree(merges, min(max_segments, len(cores)))[:, 0]
    for node, segment in zip(nodes, segment_by_cluster, strict=True):
        node["cluster_number"] = segment
    for left, right, height, _ in merges:
        children = [nodes[int(left)], nodes[int(right)]]
        segments = {child["cluster_number"] for child in children}
        parent = {
            "node_id": len(nodes) + 1,
            "height": round(height, 4),
            "share_of_customers": min(sum(child["share_of_customers"] for child in children), 1),
            "cluster_number": segments.pop() if len(segments) == 1 else None,
        }
        children[0]["parent_id"] = children[1]["parent_id"] = parent["node_id"]
        nodes.append(parent)
    return segment_by_cluster, nodes
