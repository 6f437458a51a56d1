"""Recommendations: business rules, repeat buying, and extreme data shapes."""

import numpy as np
import pandas as pd
import pytest
from fork_server import ALL_DUCKDB_THREADS
from harness import build
from support import query_nonempty, write_inputs

from regulars.simulation import simulate_shop

SELECTION = ("--select", "+path:models/recommendations")


@pytest.fixture(scope="module")
def shop():
    return simulate_shop(1500, days=400, seed=3)


@pytest.fixture(scope="module")
def built(shop, tmp_path_factory):
    directory = tmp_path_factory.mktemp("built")
    new_product = pd.DataFrame([{"product_id": "new", "product_name": "Fresh", "category": "Tea", "price": 7.0}])
    refunded = shop.order_lines.query("product_id == 'P002' and amount > 0")
    inputs = write_inputs(
        directory,
        order_lines=pd.concat([shop.order_lines, refunded.assign(amount=-refunded.amount)]),
        products=pd.concat([shop.products, new_product]),
        customers=pd.concat([shop.customers, pd.DataFrame([{"customer_id": "newcomer", "region": "north"}])]),
    )
    rules = {
        "regulars_excluded_products": ["garden", "P001"],
        "regulars_category_cap": 2,
        "regulars_allow_sensitive_products": True,
        "regulars_repeat_damping": 0,
    }
    return build(directory, inputs | rules, *SELECTION)


def test_business_rules_hold(built, shop):
    lists = built.query("select * from customer_recommendations").merge(shop.products)
    assert not {"P001", "P002"} & set(lists.product_id)
    assert "Garden" not in set(lists.category)
    assert lists.is_available.all()
    assert lists.groupby(["customer_id", "list_name", "category"]).size().max() == 2
    sensitive = lists[lists.is_sensitive].sort_values("rank")
    assert sensitive["rank"].min() == 3
    assert sensitive.groupby(["customer_id", "list_name"])["rank"].diff().min() >= 3


def test_zero_damping_excludes_purchased_products_from_top_ranks(built, shop):
    first = query_nonempty(
        built, "select * from customer_recommendations where list_name = 'next_basket' and rank <= 3"
    )
    assert first.merge(shop.order_lines, on=["customer_id", "product_id"]).empty


def test_new_customers_and_new_products_get_results(built):
    assert len(built.query("select * from customer_recommendations where customer_id = 'newcomer'")) == 20
    assert len(built.query("select * from product_audiences where product_id = 'new'")) == 20


def test_lookalikes_share_preferences_and_any_pair_can_be_scored(built, shop):
    truth = shop.customer_truth.set_index("customer_id")[["first_taste", "second_taste"]]
    pairs = built.query("select * from customer_lookalikes where rank = 1")
    own, other = truth.loc[pairs.customer_id].to_numpy(), truth.loc[pairs.other_customer_id].to_numpy()
    assert (own[:, :, None] == other[:, None, :]).any(axis=(1, 2)).mean() > 0.6
    affinity = built.query(
        "select avg(product_affinity(customer_id, product_id)) as best,"
        " avg(product_affinity(customer_id, 'P150')) as any"
        " from customer_recommendations where list_name = 'discover' and rank = 1"
    )
    assert affinity.best[0] > 2 * affinity["any"][0]


def test_consumables_are_recommended_again_and_durables_are_not(tmp_path):
    random, start = np.random.default_rng(0), pd.Timestamp("2024-01-01")
    rows = []
    for customer in range(600):
        rows += [(customer, f"coffee{customer % 5}", day) for day in range(random.integers(30), 480, 30)]
        rows += [(customer, f"sofa{sofa}", random.integers(480)) for sofa in random.choice(15, 3, replace=False)]
    lines = pd.DataFrame(rows, columns=["customer_id", "product_id", "day"]).assign(amount=5.0)
    lines["ordered_at"] = start + pd.to_timedelta(lines.day, "D")
    built = build(tmp_path, write_inputs(tmp_path, order_lines=lines), *SELECTION)
    basket = built.query("select * from customer_recommendations where list_name = 'next_basket' and rank <= 3")
    assert (basket["rank"] == 1).sum() == 600
    assert basket.query("rank == 1").reason.str.contains("about every 30 days").all()
    assert not basket.reason.str.startswith("Bought once").any()


def test_recommendations_outperform_popularity_on_a_short_sparse_history(tmp_path):
    shop, cutoff_date = simulate_shop(6000, 1500, days=210, seed=4), "2025-04-01"
    inputs = write_inputs(tmp_path, order_lines=shop.order_lines)
    built = build(tmp_path, inputs | {"regulars_as_of": cutoff_date}, "--select", "+customer_recommendations")
    lines = shop.order_lines.dropna().query("amount > 0").drop_duplicates(["customer_id", "product_id"])
    past = lines[lines.ordered_at <= cutoff_date]
    new = lines[(lines.ordered_at > cutoff_date) & lines.customer_id.isin(past.customer_id)]
    lists = built.query("select * from customer_recommendations where list_name = 'discover'")
    popular_hits = new.product_id.isin(past.product_id.value_counts().index[:10]).sum()
    assert len(lists.merge(new, on=["customer_id", "product_id"])) > 1.5 * popular_hits > 0


def test_memory_is_bounded_with_skewed_customers_and_a_large_catalog(tmp_path):
    random = np.random.default_rng(0)
    customers = np.r_[np.zeros(10_000, int), np.arange(2000), random.integers(1, 2000, 20_000)]
    products = np.r_[np.arange(10_000), np.zeros(2000, int), random.integers(0, 100_000, 20_000)]
    days = pd.Timestamp("2024-01-01") + pd.to_timedelta(random.integers(0, 360, len(customers)), "D")
    lines = pd.DataFrame({"customer_id": customers, "product_id": products, "ordered_at": days, "amount": 1.0})
    inputs = write_inputs(tmp_path, order_lines=lines, products=pd.DataFrame({"product_id": np.arange(100_000)}))
    built = build(tmp_path, inputs, *SELECTION, *ALL_DUCKDB_THREADS)
    assert len(built.query("select * from customer_recommendations where list_name = 'discover'")) == 20_000
    assert built.peak_gigabytes < 4
    # Customer 0's pairs are computed in about 12 batches, and each product must be in exactly one.
    pairs = built.query("select product_id, count(*) as neighbours from product_pairs group by 1").set_index(
        "product_id"
    )
    assert set(pairs.neighbours[[str(product) for product in range(10_000)]]) == {50}
