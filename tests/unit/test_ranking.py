"""The top-k selections match a full sort, ties included."""

import numpy as np
import pandas as pd
import pytest

from regulars.recommendation.audiences import TopKFilter
from regulars.recommendation.ranking import rank_within_groups, select_top_k


def make_entries(seed):
    random = np.random.default_rng(seed)
    size = random.integers(0, 3000)
    # Many ties, and near ties that a sort key of limited precision would merge.
    score = random.integers(0, 30, size) / 30 + random.integers(0, 3, size) * 1e-15
    return pd.DataFrame({"group": random.integers(0, 40, size) ** 2, "score": score})


def compute_expected_ranks(rows):
    return rows.groupby("group").score.rank(method="first", ascending=False) - 1


@pytest.mark.parametrize("seed", range(20))
def test_ranks_and_top_k_match_pandas(seed):
    rows = make_entries(seed)
    group, score = rows.group.to_numpy(), rows.score.to_numpy()
    assert rank_within_groups(group, score).tolist() == compute_expected_ranks(rows).tolist()
    assert select_top_k(group, score, 7).tolist() == rows.index[compute_expected_ranks(rows) < 7].tolist()


@pytest.mark.parametrize("seed", range(20))
def test_the_top_k_filter_retains_the_top_rows_in_any_batch_order(seed):
    rows, top_k_filter = make_entries(seed), TopKFilter(40**2, 3)
    batches = [batch for _, batch in rows.groupby(rows.index // 500)][::-1]
    retained = [
        row
        for batch in batches
        for row in batch.index[top_k_filter.filter_batch(batch.group.to_numpy(), batch.score.to_numpy())]
    ]
    assert retained
    assert set(rows.index[compute_expected_ranks(rows) < 3]) <= set(retained)
    assert len(retained) <= 3 * 40 * len(batches)
