"""k-means and DBSCAN against synthetic clusters and scikit-learn."""

import numpy as np
import pyarrow as pa
import pytest
from sklearn.cluster import DBSCAN
from sklearn.datasets import make_blobs, make_circles
from sklearn.metrics import adjusted_rand_score

from regulars.segmentation.dbscan import CorePoints, Neighbourhoods
from regulars.segmentation.density import fit_density
from regulars.segmentation.kmeans import fit_centroids
from regulars.segmentation.minkowski import compute_distances
from regulars.segmentation.spaces import FeatureSpace


def get_primary_labels(clusters, points):
    row, cluster, is_primary = clusters.assign_clusters(points)
    labels = np.full(len(points), -1)
    labels[row[is_primary]] = cluster[is_primary]
    return labels


@pytest.mark.parametrize("count", [2, 5, 8])
def test_synthetic_blobs_are_recovered_by_both_methods(count):
    points, truth = make_blobs(3000, centers=8 * np.eye(8)[:count, :8], random_state=count)
    assert adjusted_rand_score(truth, get_primary_labels(fit_centroids(points, None)[0], points)) > 0.95
    assert adjusted_rand_score(truth, get_primary_labels(fit_density(points, 12).cores, points)) > 0.9


def test_outliers_form_no_cluster_and_the_cluster_count_can_be_set():
    spend = np.random.default_rng(0).lognormal(4, 1, (2000, 2))
    spend[:3] *= 1e5
    table = pa.table({"a": spend[:, 0], "b": spend[:, 1]})
    points = FeatureSpace.fit(table, ["a", "b"]).transform(table)
    sizes = np.bincount(get_primary_labels(fit_centroids(points, 7)[0], points))
    assert len(sizes) == 7
    assert sizes.min() > 50


@pytest.mark.parametrize("seed", range(4))
def test_rings_are_recovered_and_noise_has_no_structure(seed):
    points, truth = make_circles(2000, noise=0.04, factor=0.4, random_state=seed)
    assert adjusted_rand_score(truth, get_primary_labels(fit_density(points, 12).cores, points)) > 0.9
    random = np.random.default_rng(seed)
    assert fit_density(random.normal(size=(3000, 3)), 12) is None
    assert fit_density(random.random((3000, 2)), 12) is None


@pytest.mark.filterwarnings("ignore:Mind that for 0 < p < 1")
@pytest.mark.parametrize(("p", "epsilon"), [(0.5, 2.2), (0.75, 1.1), (2, 0.5)])
def test_core_points_match_scikit_learn_and_assignment_is_exact(p, epsilon):
    points, _ = make_blobs(1500, 4, centers=5, center_box=(-3, 3), cluster_std=0.7, random_state=0)
    labels, is_core = Neighbourhoods.from_points(points, 1.5 * epsilon, p).label_points(np.ones(1500), epsilon, 8)
    reference = DBSCAN(epsilon, min_samples=8, metric="minkowski", p=p, algorithm="brute").fit(points)
    assert np.flatnonzero(is_core).tolist() == reference.core_sample_indices_.tolist() != []
    assert adjusted_rand_score(labels[is_core], reference.labels_[is_core]) == 1
    row, cluster, _ = CorePoints(points[is_core], labels[is_core], epsilon, p).assign_clusters(points)
    near_row, core = np.nonzero(compute_distances(points[:, None], points[is_core], p) <= epsilon)
    assert set(zip(row, cluster, strict=True)) == set(zip(near_row, labels[is_core][core], strict=True))


def test_a_border_point_is_in_both_clusters():
    points = np.array([-2, -1.8, -1.5, -1, 0.05, 1, 1.5, 1.8, 2])[:, None]
    labels, is_core = Neighbourhoods.from_points(points, 1.1, 0.5).label_points(np.ones(9), 1.1, 4)
    row, cluster, is_primary = CorePoints(points[is_core], labels[is_core], 1.1, 0.5).assign_clusters(points)
    assert cluster[row == 4].tolist() == [labels[0], labels[8]]
    assert is_primary[row == 4].tolist() == [False, True]


def test_many_clusters_are_merged_and_rotation_keeps_the_groups():
    centres = np.array([[x, y, x + y] for x in (0, 9, 60, 69) for y in (0, 60)])
    points, truth = make_blobs(4000, centers=centres, cluster_std=0.5, random_state=0)
    fit = fit_density(points, 4)
    assert adjusted_rand_score(truth // 4 * 2 + truth % 2, get_primary_labels(fit.cores, points)) > 0.9
    assert len(fit.tree) == 15
    table = pa.table(dict(zip("abc", points.T, strict=True)))
    rotated, loadings = FeatureSpace.fit(table, list("abc")).reduce_dimensions(table, is_rotated=True)
    assert np.abs(loadings[:2]).min(axis=1).max() < 0.15
    assert (
        adjusted_rand_score(
            truth, get_primary_labels(fit_density(rotated.transform(table), 12).cores, rotated.transform(table))
        )
        > 0.9
    )
