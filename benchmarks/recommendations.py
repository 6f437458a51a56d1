"""Recall@10 on public data, beside `implicit`: `python benchmarks/recommendations.py [DATA_SET:CUTOFF_DATE ...]`."""

import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import implicit
import numpy as np
import pandas as pd
from harness import build, load_cleaned_lines, load_cleaned_vars, select_lines_after
from scipy import sparse

CASES = ["online_retail:2011-09-09", "online_retail:2011-06-11", "complete_journey:2017-10-02"]
PAIR = ["customer_id", "product_id"]


def compute_recall(lists: pd.DataFrame, past: pd.DataFrame, future: pd.DataFrame) -> dict[str, float]:
    bought = future.loc[future.customer_id.isin(past.customer_id), PAIR].drop_duplicates()
    is_new = ~pd.MultiIndex.from_frame(bought).isin(pd.MultiIndex.from_frame(past[PAIR]))
    recalls = {}
    for name, relevant in {"discover": bought[is_new], "next_basket": bought}.items():
        hits = lists[lists.list_name == name].merge(relevant).groupby("customer_id").size()
        max_hits = relevant.groupby("customer_id").size().clip(upper=10)
        recalls[name] = (hits.reindex(max_hits.index, fill_value=0) / max_hits).mean()
    return recalls


def recommend_with_implicit(past: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame, float]]:
    (row, customers), (column, products) = pd.factorize(past.customer_id), pd.factorize(past.product_id)
    counts = sparse.csr_matrix((np.ones(len(row)), (row, column)))
    models = {
        "implicit cosine": (implicit.nearest_neighbours.CosineRecommender(K=100), counts.sign()),
        "implicit BM25": (implicit.nearest_neighbours.BM25Recommender(K=100), counts.sign()),
        "implicit ALS": (implicit.als.AlternatingLeastSquares(64, regularization=10, random_state=0), counts.log1p()),
    }
    for name, (model, matrix) in models.items():
        started = time.perf_counter()
        model.fit(matrix, show_progress=False)
        lists = []
        for list_name in ("discover", "next_basket"):
            top, _ = model.recommend(np.arange(len(customers)), matrix, 10, list_name == "discover")
            listed = {"customer_id": customers.repeat(10), "product_id": products[top.ravel()], "list_name": list_name}
            lists.append(pd.DataFrame(listed)[top.ravel() >= 0])
        yield name, pd.concat(lists), time.perf_counter() - started


def evaluate_case(name: str, cutoff_date: str) -> Iterator[dict[str, object]]:
    lines = load_cleaned_lines(name)
    past, future = lines[lines.day <= cutoff_date], select_lines_after(lines, cutoff_date, 90)
    with tempfile.TemporaryDirectory() as directory:
        built = build(Path(directory), load_cleaned_vars(name, cutoff_date), "--select", "+customer_recommendations")
        regulars_result = ("Regulars", built.query("select * from customer_recommendations"), built.seconds)
    for tool, lists, seconds in [regulars_result, *recommend_with_implicit(past)]:
        yield {
            "data": name,
            "cutoff_date": cutoff_date,
            "tool": tool,
            **compute_recall(lists, past, future),
            "seconds": seconds,
        }


if __name__ == "__main__":
    rows = [row for case in sys.argv[1:] or CASES for row in evaluate_case(*case.split(":"))]
    print(pd.DataFrame(rows).round(4).to_string(index=False))
