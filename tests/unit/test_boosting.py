"""Scores from the model dump equal LightGBM's own."""

import lightgbm
import numpy as np
import pytest

from regulars.ml.boosting import MAX_DEPTH, BoostedTrees, fit_trees


def simulate_rows(row_count, dtype=np.float64):
    random = np.random.default_rng(0)
    x = np.where(
        random.random((row_count, 4)) < [0.05, 0.05, 0, 0], np.nan, random.normal(size=(row_count, 4)).round(2)
    )
    return x.astype(dtype), np.nan_to_num(x[:, 0] * x[:, 1], nan=2) + x[:, 2] + random.normal(size=row_count)


def train_booster(x, y, **parameters):
    return lightgbm.train(
        {"num_iterations": 12, "num_threads": 1, "verbosity": -1} | parameters, lightgbm.Dataset(x, y)
    )


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("depth", [1, 5, 9, 11])
def test_scores_equal_lightgbm_at_any_depth(dtype, depth):
    x, y = simulate_rows(40_000 if depth < 8 else 6000, dtype)
    booster = train_booster(x, y, max_depth=depth, num_leaves=300, min_data_in_leaf=2)
    trees = BoostedTrees.from_dump(booster.dump_model())
    assert len(trees.levels) == depth
    x[::7, 2] = np.nan  # a feature without NaN in training
    np.testing.assert_allclose(trees.predict_raw(x)[:, 0], booster.predict(x), atol=1e-12)
    np.testing.assert_allclose(trees.predict_stages(x)[4], booster.predict(x, num_iteration=5), atol=1e-12)


def test_multiclass_scores_equal_lightgbm():
    x, y = simulate_rows(3000)
    booster = train_booster(x, np.digitize(y, [0, 1]), objective="multiclass", num_class=3, max_depth=3)
    scores = BoostedTrees.from_dump(booster.dump_model()).predict_raw(x)
    np.testing.assert_allclose(scores, booster.predict(x, raw_score=True), atol=1e-12)


def test_tree_past_the_depth_limit_is_refused():
    node = {"leaf_value": 0.0}
    for _ in range(MAX_DEPTH + 1):
        split = {"split_feature": 0, "threshold": 0.0, "decision_type": "<=", "missing_type": "None"}
        node = split | {"left_child": node, "right_child": {"leaf_value": 1.0}}
    with pytest.raises(ValueError, match="deeper than the limit of 16"):
        BoostedTrees.from_dump({"tree_info": [{"tree_structure": node}], "num_tree_per_iteration": 1})


def test_score_does_not_depend_on_its_batch():
    x, y = simulate_rows(500)
    trees = fit_trees(x, y, objective="l2", num_iterations=25, max_depth=4)
    assert np.array_equal(np.vstack([trees.predict_raw(part) for part in np.split(x, [0, 1, 8])]), trees.predict_raw(x))


def test_trees_without_a_split_score_the_mean():
    x, y = np.ones((50, 2)), np.arange(50.0)
    assert fit_trees(x, y, objective="l2", num_iterations=3, max_depth=3).predict_raw(x) == pytest.approx(24.5)
