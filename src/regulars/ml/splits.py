"""The split by customer. The split by time comes from the cutoff calendar in SQL."""

from zlib import crc32

import numpy as np
import pyarrow as pa


def hash_ids(ids: pa.ChunkedArray) -> np.ndarray:
    return np.array([crc32(name.encode()) for name in ids.to_pylist()], dtype=np.int64)


def assign_folds(id_hashes: np.ndarray, fold_count: int) -> np.ndarray:
    """An id is in the same fold in every build, so a stored model can keep scoring it out of fold."""
    # CRC is linear in its input, so sequential ids need mixing before they spread evenly over folds.
    folds: np.ndarray = (id_hashes.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(33)) % fold_count
    return folds.astype(np.int64)
