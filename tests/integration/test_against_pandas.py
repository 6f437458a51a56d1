"""RFM, cohorts, Jaccard and the VIP scorecard on uncleaned Online Retail, recomputed without SQL."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from fork_server import ALL_DUCKDB_THREADS
from harness import DATA, build, load_example_vars
from scipy import sparse
from support import get_findings, needs_public_data

pytestmark = needs_public_data


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The published database of the unedited project that `regulars init` writes for the raw file."""
    project = tmp_path_factory.mktemp("retail")
    command = [Path(sys.executable).with_name("regulars"), "init", DATA / "online_retail/transactions.parquet"]
    subprocess.run(command, cwd=project, check=True)
    built = build(project, {}, *ALL_DUCKDB_THREADS, project=project)
    return replace(built, database=project / "published/regulars.duckdb")


@pytest.fixture(scope="module")
def lines():
    raw = pd.read_parquet(DATA / "online_retail/transactions.parquet").dropna(subset="CustomerID")
    lines = raw.assign(
        customer_id=raw.CustomerID.astype(int).astype(str),
        day=raw.InvoiceDate.dt.normalize(),
        amount=(raw.Quantity * raw.UnitPrice).round(6),
    )
    first_day = lines[lines.amount >= 0].groupby("customer_id").day.min().rename("first_day")
    return lines.join(first_day, on="customer_id", how="inner")


def test_init_proposes_the_example_mapping_and_the_build_publishes(built, lines):
    proposed = yaml.safe_load((built.directory.parent / "dbt_project.yml").read_text())["vars"]["regulars_order_lines"]
    expected = load_example_vars("online_retail")["regulars_order_lines"]
    assert (
        expected["columns"].items() <= {key: sql.replace('"', "") for key, sql in proposed["columns"].items()}.items()
    )
    assert set(built.query("select * from customer_360 where frequency > 0").customer_id) == set(lines.customer_id)
    assert "<div data-figure=" in (built.directory / "report.html").read_text()


def test_data_report_counts_every_row(built):
    assert get_findings(built, "rows_read").row_count[0] == 541_909
    assert get_findings(built, "no_customer").row_count[0] == 135_080
    assert built.peak_gigabytes < 4


def test_rfm_matches_pandas(built, lines):
    rfm = built.query("select * from customer_rfm").set_index("customer_id").sort_index()
    purchases = lines[lines.amount >= 0].groupby("customer_id")
    recency = (lines.day.max() - purchases.day.max()).dt.days
    frequency, monetary = purchases.InvoiceNo.nunique(), lines.groupby("customer_id").amount.sum().round(6)
    assert rfm.recency_days.to_dict() == recency.to_dict()
    assert rfm.frequency.to_dict() == frequency.to_dict()
    np.testing.assert_allclose(rfm.monetary, monetary, atol=1e-6)
    for measure, position in [
        ("recency", recency.rank(ascending=False) - 0.5),
        ("frequency", frequency.rank(method="min") - 1),
        ("monetary", monetary.rank() - 0.5),
    ]:
        assert rfm[f"{measure}_score"].to_dict() == (5 * position // len(rfm) + 1).to_dict()
    assert "Other" not in set(rfm.rfm_segment)


@pytest.mark.parametrize(("grain", "frequency"), [("day", "D"), ("week", "W"), ("month", "M")])
def test_cohorts_match_pandas(built, lines, grain, frequency):
    cohort = lines.first_day.dt.to_period(frequency)
    age = (lines.day.dt.to_period(frequency).astype("int64") - cohort.astype("int64")).clip(0)
    keys = [cohort.dt.start_time.rename("cohort_start"), age.rename("periods_since_start")]
    last = lines.day.max().to_period(frequency)
    spine = [(period.start_time, age) for period in sorted(set(cohort)) for age in range((last - period).n + 1)]
    active = lines.customer_id.where(lines.amount >= 0).groupby(keys).nunique().reindex(spine, fill_value=0)

    table = built.query(f"select * from cohort_retention where grain = '{grain}' order by 2, 3")
    assert list(zip(table.cohort_start, table.periods_since_start, strict=True)) == spine
    assert table.active_customers.tolist() == active.tolist()
    np.testing.assert_allclose(table.retention_rate, active / active.groupby(level=0).transform("first"))
    np.testing.assert_allclose(table.revenue, lines.amount.groupby(keys).sum().reindex(spine, fill_value=0), atol=1e-5)
    assert (table.is_complete == ((table.period_start < last.start_time) | (grain == "day"))).all()


def test_jaccard_matches_scipy(built, lines):
    bought = lines[lines.amount >= 0][["customer_id", "StockCode"]].drop_duplicates()
    (row, customers), (column, products) = pd.factorize(bought.customer_id), pd.factorize(bought.StockCode)
    matrix = sparse.csr_matrix((np.ones(len(row)), (row, column)))
    shared_counts = (matrix.T @ matrix).toarray()
    buyers = shared_counts.diagonal().copy()
    np.fill_diagonal(shared_counts, 0)
    jaccard = shared_counts / (buyers[:, None] + buyers - shared_counts)

    pairs = built.query("select * from product_pairs")
    product_index, other_index = products.get_indexer(pairs.product_id), products.get_indexer(pairs.other_product_id)
    np.testing.assert_array_equal(pairs.shared_customers, shared_counts[product_index, other_index])
    np.testing.assert_allclose(pairs.jaccard, jaccard[product_index, other_index])
    np.testing.assert_allclose(
        pairs.lift,
        shared_counts[product_index, other_index] * len(customers) / buyers[product_index] / buyers[other_index],
    )
    top_jaccard = np.zeros((len(products), 50))
    top_jaccard[product_index, pairs["rank"] - 1] = pairs.jaccard
    np.testing.assert_allclose(top_jaccard, -np.sort(-jaccard)[:, :50])


def test_vip_range_scores_match_pandas(built, lines):
    age = (lines.day - lines.first_day).dt.days
    learning = lines[age.between(0, 13)]
    purchases = learning[learning.amount >= 0].groupby("customer_id")
    customer_stats = pd.DataFrame(
        {
            "first_day": lines.groupby("customer_id").first_day.first(),
            "total": lines[age.between(0, 103)].groupby("customer_id").amount.sum().round(6),
            "spend": learning.groupby("customer_id").amount.sum().round(6),
            "orders": purchases.InvoiceNo.nunique(),
            "active_days": purchases.day.nunique(),
        }
    )
    customer_stats = customer_stats[(lines.day.max() - customer_stats.first_day).dt.days >= 103]
    amount = customer_stats.total.quantile(0.9, interpolation="higher")
    assert built.query("select * from vip_definition").vip_amount[0] == pytest.approx(amount)
    customer_stats["is_vip"] = customer_stats.total >= amount
    customer_stats["is_earlier"] = customer_stats.first_day.rank(method="min") - 1 < 0.7 * len(customer_stats)
    undecided = customer_stats[customer_stats.spend < amount]
    fitted = undecided[undecided.is_earlier]

    for attribute in ("spend", "orders", "active_days"):
        decile = 10 * (fitted[attribute].rank(method="max", ascending=False) - 1) // len(fitted)
        counts = pd.crosstab(-decile, fitted.is_vip) + 10 * fitted.is_vip.value_counts(normalize=True).sort_index()
        ratio = (counts[True] / counts[True].sum()) / (counts[False] / counts[False].sum())
        ranges = built.query(
            f"select * from vip_range_scores where attribute = '{attribute}' order by lower_bound nulls first"
        )
        np.testing.assert_allclose(ranges.ratio, ratio)
        np.testing.assert_allclose(ranges.score, 10 * ratio / ratio.max())

    scores = built.query("select * from customer_vip_scores").set_index("customer_id")
    assert not (scores.is_early_vip & scores.is_potential_vip).any()
    later = undecided[~undecided.is_earlier]
    flagged = scores.vip_score[later.index] >= 5
    row = built.query("select * from vip_thresholds where threshold = 5").iloc[0]
    assert (row.precision, row.recall) == pytest.approx((later.is_vip[flagged].mean(), flagged[later.is_vip].mean()))


def test_forecasts_flags_and_actions_are_believable_on_a_real_shop(built):
    buyers = built.query("select * from customer_360 where frequency > 0")
    assert (buyers.lifetime_value[buyers.monetary > 0] > 0).all()
    assert buyers.query("frequency >= 5 and recency_days >= 300").probability_alive.max() < 0.9
    assert buyers.expected_gain.isna().all()
    risk = buyers.groupby("is_churn_flagged").churn_probability.agg(["mean", "size"])
    assert risk["size"][True] < len(buyers) / 3
    assert risk["mean"][True] > risk["mean"][False]
    assert len(buyers.query("recency_days >= 90 and next_best_action != 'nothing'")) >= 200
    assert "discount" not in set(buyers.query("rfm_segment == 'Champions'").next_best_action)
    assert buyers.query("lifecycle_stage == 'lapsed'").next_order_on.isna().all()
