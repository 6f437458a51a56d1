import numpy as np
import pandas as pd
import pytest
from harness import PROJECT

from regulars.simulation import simulate_inputs, simulate_shop


@pytest.fixture(scope="module")
def shop():
    return simulate_shop(20_000, seed=3)


def test_demo_seeds_are_the_simulators_output_and_small():
    for name, table in simulate_inputs(simulate_shop()).items():
        assert (PROJECT / f"seeds/demo/demo_{name}.csv").read_text() == table.to_csv(index=False, lineterminator="\n")
    assert sum(path.stat().st_size for path in (PROJECT / "seeds/demo").iterdir()) < 3e6


def test_the_seed_determines_the_output():
    pd.testing.assert_frame_equal(simulate_shop(50, seed=1).order_lines, simulate_shop(50, seed=1).order_lines)
    assert not simulate_shop(50, seed=1).order_lines.equals(simulate_shop(50, seed=2).order_lines)


def test_retained_customers_buy_at_their_true_rate():
    shop = simulate_shop(20_000, season_strength=0, seed=3)
    orders = shop.order_lines.groupby("customer_id").agg(first=("ordered_at", "min"), count=("order_id", "nunique"))
    loyal = shop.customer_truth.set_index("customer_id").query("dropout_rate < 0.002").join(orders, how="inner")
    expected = loyal.purchase_rate * (shop.order_lines.ordered_at.max() - loyal["first"]).dt.days
    assert not loyal.empty
    assert (loyal["count"] - 1).sum() == pytest.approx(expected.sum(), rel=0.06)


def test_order_lines_reflect_preferences_refunds_and_seasonality(shop):
    lines = shop.order_lines.merge(shop.customer_truth).merge(shop.product_truth)
    sales = lines[lines.amount > 0]
    assert ((sales.collection == sales.first_taste) | (sales.collection == sales.second_taste)).mean() > 0.55
    assert (lines.amount < 0).sum() == pytest.approx(sales.refund_rate.sum(), rel=0.08)
    monthly = sales.groupby(sales.ordered_at.dt.to_period("M")).size()
    assert monthly["2024-12"] > 1.3 * np.mean([monthly["2024-09"], monthly["2025-03"]])


@pytest.mark.parametrize(("customers", "products", "days"), [(1, 1, 1), (3, 7, 30), (100, 1000, 3000)])
def test_any_size_gives_consistent_tables(customers, products, days):
    shop = simulate_shop(customers, products, days)
    assert (len(shop.customers), len(shop.products)) == (customers, products)
    assert not shop.order_lines.empty
    assert shop.order_lines.product_id.isin(shop.products.product_id).all()
    assert shop.order_lines.customer_id.dropna().isin(shop.customers.customer_id).all()
