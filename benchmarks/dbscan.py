"""DBSCAN at p = 0.5 on 20,000 rows of six dimensions, beside scikit-learn: `python benchmarks/dbscan.py`."""

import time
import warnings

import numpy as np
from sklearn.cluster import DBSCAN
from sklearn.datasets import make_blobs

from regulars.segmentation.dbscan import Neighbourhoods

EPSILON, MIN_POINTS, P = 9.0, 12, 0.5

if __name__ == "__main__":
    warnings.simplefilter("ignore")
    points, _ = make_blobs(20_000, 6, centers=5, center_box=(-5, 5), random_state=1)
    started = time.perf_counter()
    _, is_core = Neighbourhoods.from_points(points, EPSILON, P).label_points(np.ones(len(points)), EPSILON, MIN_POINTS)
    reference_started = time.perf_counter()
    reference = DBSCAN(EPSILON, min_samples=MIN_POINTS, metric="minkowski", p=P, algorithm="brute").fit(points)
    print(f"Regulars {reference_started - started:.2f} s, scikit-learn {time.perf_counter() - reference_started:.2f} s")
    is_equal = np.array_equal(np.flatnonzero(is_core), reference.core_sample_indices_)
    print(f"{is_core.sum()} core points, the same: {is_equal}")
