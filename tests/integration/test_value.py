"""Customer value through dbt, against simulated ground truth."""

import numpy as np
import pandas as pd
import pytest
from harness import build
from support import make_order_lines, write_inputs

from regulars.simulation import simulate_shop

END = pd.Timestamp("2024-12-31")
CUTOFF_DATE = pd.Timestamp("2025-01-01")


@pytest.fixture(scope="module")
def periodic(tmp_path_factory):
    """Weekly and monthly buyers who never leave. They pay 1 at first and then 10, at a margin of 40%."""
    rows = [
        (f"{gap}-{number}", END - pd.Timedelta(days=day), 10.0 if day + gap < 900 else 1.0)
        for gap in (7, 30)
        for number in range(60)
        for day in range(number % gap, 900, gap)
    ]
    others = [("long ago", END - pd.Timedelta(days=890), 10.0), ("loss", END - pd.Timedelta(days=20), 100.0)]
    lines = make_order_lines(*rows, *others)
    lines["cost"] = lines.amount * np.where(lines.customer_id == "loss", 1.5, 0.6)
    directory = tmp_path_factory.mktemp("periodic")
    return build(
        directory, write_inputs(directory, order_lines=lines), "--select", "+base_value", "+customer_next_order"
    )


def test_value_of_periodic_buyers_with_constant_spend_and_no_dropout(periodic):
    value = periodic.query("select * from customer_value").set_index("customer_id")
    assert value.expected_revenue[["7-3", "30-3"]].tolist() == pytest.approx([521, 122], rel=0.1)
    assert value.probability_alive["30-3"] > 0.95
    assert value.probability_alive["long ago"] < 0.5


def test_past_value_is_the_buyers_own_margin(periodic):
    value = periodic.query("select * from customer_value").set_index("customer_id")
    assert value.past_value[["loss", "30-3"]].tolist() == pytest.approx([-50, 0.4 * 291])
    assert value.lifetime_value["loss"] == 0


def test_next_orders_follow_the_rhythm_and_omit_lapsed_buyers(periodic):
    due = periodic.query("select * from customer_next_order").set_index("customer_id")
    assert (due.expected_on[["7-3", "30-3"]] - END).dt.days.tolist() == pytest.approx([4, 27], abs=1)
    assert "long ago" not in due.index


@pytest.fixture(scope="module")
def shop():
    return simulate_shop(4000, days=1100, seed=5)


def build_forecasts(directory, shop, lines):
    lines = lines.drop(columns="product_id")
    inputs = write_inputs(directory, order_lines=lines, customers=shop.customers, marketing_spend=shop.marketing_spend)
    settings = {"regulars_as_of": str(CUTOFF_DATE.date()), "regulars_value_days": 180}
    return build(directory, inputs | settings, "--select", "+revenue_forecast", "+int_value_findings")


@pytest.fixture(scope="module")
def built(tmp_path_factory, shop):
    return build_forecasts(tmp_path_factory.mktemp("shop"), shop, shop.order_lines)


def test_forecasts_match_held_out_simulated_revenue(built, shop):
    value = built.query("select * from customer_value").set_index("customer_id")
    later = shop.order_lines[(shop.order_lines.ordered_at - CUTOFF_DATE).dt.days.between(1, 180)]
    actual = later.groupby("customer_id").amount.sum().reindex(value.index, fill_value=0)
    assert value.expected_revenue.sum() == pytest.approx(actual.sum(), rel=0.15)
    assert actual.between(value.revenue_low, value.revenue_high).mean() > 0.78
    months = built.query("select * from revenue_forecast where source = 'total' order by period_start")
    assert (months.period_start.iloc[0] - CUTOFF_DATE).days == 1
    assert (months.period_end.iloc[-1] - CUTOFF_DATE).days == 180
    assert months.expected_revenue.sum() == pytest.approx(later.amount.sum(), rel=0.15)
    channels = built.query("select * from channel_returns").set_index("acquisition_channel")
    assert channels.acquisition_cost[["paid social", "referral"]].tolist() == pytest.approx([60, 15], rel=0.08)
    assert channels.payback_days["referral"] < channels.payback_days["paid social"]


def test_dominant_accounts_are_reported_and_move_nobody_else(built, shop, tmp_path):
    lines = shop.order_lines
    shared = lines.sample(frac=0.4, random_state=0).assign(customer_id="C77", order_id=lambda rows: "x" + rows.order_id)
    bulk = lines.head(1).assign(customer_id="C78", order_id="y", amount=lines.amount.sum() / 2)
    with_giants = build_forecasts(tmp_path, shop, pd.concat([lines, shared, bulk]))
    before, after = (
        result.query("select * from customer_value").set_index("customer_id").expected_revenue
        for result in (built, with_giants)
    )
    assert (after[before.index] - before).abs().sum() < 0.02 * before.sum()
    assert after["C77"] > 0.2 * before.sum()
    findings = with_giants.query("select * from main_internal.int_value_findings where check_name = 'dominant_account'")
    assert sorted(findings.detail.str.split().str[1]) == ["C77", "C78"]
