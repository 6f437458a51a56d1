"""Internal cluster validity metrics."""

import numpy as np
import pyarrow as pa
from sklearn.metrics import calinski_harabasz_score, davies_bouldin_score, pairwise_distances, silhouette_score

SAMPLE_ROWS = 1_500
RESAMPLE_COUNT = 4
QUALITY_TYPE = pa.struct(
    {
        "segments": pa.int32(),
        "is_chosen": pa.bool_(),
        **dict.fromkeys(["silhouette", "dunn", "calinski_harabasz", "davies_bouldin", "stability"], pa.float64()),
        **dict.fromkeys(["noise_share", "minkowski_p", "epsilon"], pa.float64()),
        "min_points": pa.int32(),
    }
)


def compute_quality_metrics(points: np.ndarray, labels: np.ndarray) -> dict[str, float]:
    """Euclidean, on the first SAMPLE_ROWS points that are not noise. Empty if there is only one cluster."""
    points, labels = points[labels >= 0][:SAMPLE_ROWS], labels[labels >= 0][:SAMPLE_ROWS]
    if not 1 < len(np.unique(labels)) < len(labels):
        return {}
    distances, is_same = pairwise_distances(points), labels[:, None] == labels
    metrics = {
        "silhouette": silhouette_score(distances, labels, metric="precomputed"),
        "dunn": distances[~is_same].min() / max(distances[is_same].max(), 1e-3),
        "calinski_harabasz": min(calinski_harabasz_score(points, labels), 1e9),
        "davies_bouldin": davies_bouldin_score(points, labels),
    }
    return {name: round(float(value), 4) for name, value in metrics.items()}
