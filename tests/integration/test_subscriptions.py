"""Subscriptions through `dbt build`, against published figures and precomputed cases."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from harness import build, load_example_vars, try_build
from support import get_error_text, get_findings, needs_public_data, query_nonempty, write_inputs

SQL_AND_FITS = (
    "--select",
    "+survival_curves",
    "+int_subscription_findings",
    "+subscription_base_value",
    "+value_parameters",
)
TOMORROW = pd.Timestamp("2008-01-01")


def make_cohort(name, survivors, months):
    """Subscribers whose next renewal is tomorrow; `survivors` counts those in each period so far."""
    start = TOMORROW - pd.DateOffset(months=months * len(survivors))
    ends = [start + pd.DateOffset(months=months * period) for period in range(1, len(survivors))] + [pd.NaT]
    ended_at = np.repeat(pd.DatetimeIndex(ends), [now - later for now, later in pairwise([*survivors, 0])])
    rows = pd.DataFrame({"started_at": start, "ended_at": ended_at, "amount": 1.0, "billing_months": months})
    return rows.assign(customer_id=name + rows.index.astype(str))


def make_subscriptions(*rows):
    table = pd.DataFrame(rows, columns=["customer_id", "started_at", "ended_at", "amount"])
    return table.assign(started_at=pd.to_datetime(table.started_at), ended_at=pd.to_datetime(table.ended_at))


def test_fader_and_hardies_figures_are_reproduced(tmp_path):
    yearly = [make_cohort(f"y{age}-", [10000, 8000, 6480, 5307, 4391][:age], 12) for age in range(1, 6)]
    regular = make_cohort("r", [1000, 631, 468, 382, 326, 289, 262, 241], 1)
    high_end = make_cohort("h", [1000, 869, 743, 653, 593, 551, 517, 491], 3)
    inputs = write_inputs(tmp_path, subscriptions=pd.concat([*yearly, regular, high_end]))
    built = build(tmp_path, inputs | {"regulars_as_of": "2007-12-31"}, *SQL_AND_FITS, "+subscription_retention")
    fitted = built.query("select * from value_parameters order by model, parameter")
    assert fitted.model.unique().tolist() == ["sbg", "sbg:1", "sbg:3"]
    assert fitted.value.tolist() == pytest.approx([3.80, 15.20, 0.704, 1.182, 0.668, 3.806], rel=0.005)
    derl = built.query(
        "select distinct periods_active, derl from subscription_value where billing_months = 12 order by 1"
    ).derl
    assert derl.round(2).tolist() == [3.31, 3.45, 3.59, 3.72, 3.84]
    base = built.query("select * from subscription_base_value where billing_months = 12").iloc[0]
    assert base.residual_value == pytest.approx(120_543, rel=0.0005)
    assert base.value_at_constant_retention < base.residual_value
    observed = built.query("select * from subscription_retention where billing_months = 1 order by renewal")
    assert observed.survival.tolist() == [0.631, 0.468, 0.382, 0.326, 0.289, 0.262, 0.241]


@needs_public_data
def test_telco_survival_matches_reference_values(tmp_path):
    built = build(
        tmp_path, load_example_vars("telco_subscriptions"), *SQL_AND_FITS, "+survival_metrics", "+churn_rules"
    )
    curve = built.query("select * from survival_curves where group_name = 'all'").set_index("tenure_months").survival
    assert curve[[12, 24, 72]].tolist() == pytest.approx([0.843200, 0.788736, 0.592790], abs=1e-6)
    assert built.query("select concordance from survival_metrics where method = 'Cox'").concordance[0] >= 0.86
    assert built.query("select split_on from churn_rules where depth = 0").split_on.tolist() == ["Contract"]
    assert built.query("select attribute from customer_attributes where status = 'leak'").attribute.tolist() == [
        "TotalCharges"
    ]


def test_plan_changes_grace_win_backs_and_end_dates(tmp_path):
    rows = make_subscriptions(
        ("upgrades", "2024-01-10", "2024-03-10", 10),
        ("upgrades", "2024-03-10", None, 25),
        ("pays late", "2024-01-25", "2024-02-25", 10),
        ("pays late", "2024-03-03", None, 10),
        ("comes back", "2024-01-31", "2024-02-29", 10),
        ("comes back", "2024-05-01", None, 10),
        ("has two", "2024-01-01", "2024-04-01", 5),
        ("has two", "2024-02-01", "2024-03-01", 7),
        ("ends today", "2024-01-15", "2024-06-15", 10),
        ("ends tomorrow", "2024-01-16", "2024-06-16", 10),
    )
    settings = write_inputs(tmp_path, subscriptions=rows) | {"regulars_as_of": "2024-06-15"}
    built = build(tmp_path, settings, "--select", "+recurring_revenue", "+subscription_spells")
    spells = built.query(
        "select customer_id, has_ended, is_win_back, tenure_months from subscription_spells order by 1, 3"
    )
    assert spells.to_numpy().tolist() == [
        ["comes back", True, False, 1],
        ["comes back", False, True, 1],
        ["ends today", True, False, 5],
        ["ends tomorrow", False, False, 4],
        ["has two", True, False, 3],
        ["pays late", False, False, 4],
        ["upgrades", False, False, 5],
    ]
    monthly = built.query("select * from recurring_revenue order by month_start")
    assert monthly.recurring_revenue.tolist() == [55, 52, 60, 55, 65, 55]
    assert monthly.lost_subscribers.tolist() == [0, 1, 0, 1, 0, 1]
    assert monthly.won_back_revenue.tolist() == [0, 0, 0, 0, 10, 0]
    assert monthly.expansion_revenue.tolist() == [0, 7, 15, 0, 0, 0]


def test_survival_without_cancellations(tmp_path):
    rows = make_subscriptions(*[(f"c{number}", "2024-01-01", None, 10) for number in range(50)])
    built = build(tmp_path, write_inputs(tmp_path, subscriptions=rows) | {"regulars_as_of": "2024-06-15"})
    assert query_nonempty(built, "select * from survival_curves").survival.eq(1).all()
    assert built.query("select * from customer_360").stays_12_months.between(0.9, 1).sum() == 50
    assert len(get_findings(built, "no_cancellations")) == 1


def test_an_end_date_before_the_start_date_fails_the_build(core, tmp_path):
    inputs = write_inputs(tmp_path, subscriptions=make_subscriptions(("007", "2024-03-01", "2024-02-01", 10)))
    message = get_error_text(try_build(tmp_path, inputs, "--select", "+settings", project=core))
    assert "customer 007 ends on 2024-02-01, before its start on 2024-03-01" in message
