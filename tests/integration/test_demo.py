"""Checks one build of the demo against independent computations."""

import json
import re

import duckdb
import numpy as np
import pandas as pd
import pytest
from harness import PROJECT, build
from sklearn import metrics
from support import get_public_models, query_nonempty, sort_rows, write_inputs

from regulars.simulation import simulate_inputs, simulate_shop
from regulars.simulation.campaigns import compute_true_uplift

TASKS = ["churn", "purchase_propensity", "subscription_churn", "vip"]


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONWARNINGS", "default")
        return build(tmp_path_factory.mktemp("demo"), {})


@pytest.fixture(scope="module")
def backtest(demo):
    return query_nonempty(demo, "select * from backtest_predictions where task = 'churn'")


def test_the_build_prints_no_deprecation_warning(demo):
    assert "Completed successfully" in demo.output
    assert re.findall(r"(?i).*(?:deprecat|FutureWarning|SyntaxWarning).*", demo.output) == []


def test_every_public_table_and_column_is_described_and_tested(demo):
    nodes = json.loads((demo.directory / "target/manifest.json").read_text())["nodes"].values()
    tested = {node.get("attached_node") for node in nodes}
    models = get_public_models(demo.directory)
    assert "customer_360" in models
    columns = demo.query("select * from information_schema.columns where table_schema = 'main'")
    documentation = "".join(page.read_text() for page in (PROJECT / "docs").glob("*.md"))
    for name, model in models.items():
        assert model["description"], name
        assert model["unique_id"] in tested or model["config"]["materialized"] == "view", name
        described = {column for column, entry in model["columns"].items() if entry["description"]}
        assert described == set(columns.column_name[columns.table_name == name]) != set(), name
        assert f"`{name}`" in documentation, name


def test_lineage_matches_the_architecture_page(demo):
    page = (PROJECT / "docs/architecture.md").read_text()
    rows = re.findall(r"^\| (`.*?) \|", page.split("Within a directory")[0], re.MULTILINE)
    stages = {directory: stage for stage, row in enumerate(rows) for directory in re.findall(r"\w+", row)}
    manifest = json.loads((demo.directory / "target/manifest.json").read_text())
    directories = {name: node["fqn"][1] for name, node in manifest["nodes"].items() if node["resource_type"] == "model"}
    # Modules both feed and read these directories, so they have no position in the lineage order.
    shared_directories = {"state", "fits", "evaluation"}
    directories = {name: directory for name, directory in directories.items() if directory not in shared_directories}
    assert set(directories.values()) == stages.keys()
    for name, directory in directories.items():
        for parent in directories.keys() & manifest["parent_map"][name]:
            assert directories[parent] == directory or stages[directories[parent]] < stages[directory], (parent, name)


def test_readme_queries_give_the_output_shown(demo):
    shown = re.findall(r"```sql\n(.*?)```\s+```text\n(.*?)\n```", (PROJECT / "README.md").read_text(), re.DOTALL)
    assert len(shown) == 3
    for sql, output in shown:
        assert demo.query(sql).to_string(index=False).split() == output.split()


def test_the_report_reconciles_with_the_input(demo):
    lines = pd.read_csv(PROJECT / "seeds/demo/demo_order_lines.csv")
    report = demo.query("select * from data_report where input = 'order_lines'").set_index("check_name")
    parts = report[report.is_part_of_total]
    assert parts.row_count.sum() == report.row_count["rows_read"] == len(lines)
    assert parts.revenue.sum() == pytest.approx(lines.amount.sum())
    used = report.revenue["used"] + report.revenue["used_refunds"]
    assert demo.query("select sum(monetary) as total from customer_rfm").total[0] == pytest.approx(used)
    by_grain = demo.query("select sum(revenue) as total from cohort_retention_by_channel group by grain")
    assert by_grain.total.tolist() == pytest.approx([used] * 3)


def test_sql_metrics_match_scikit_learn(demo, backtest):
    published = demo.query("select * from model_metrics where task = 'churn'").set_index("method")
    for method, scores in [("model", backtest.probability), ("rule", backtest.rule_probability)]:
        assert published.loc[method, ["roc_auc", "pr_auc", "brier", "log_loss"]].tolist() == pytest.approx(
            [
                measure(backtest.outcome, scores)
                for measure in (
                    metrics.roc_auc_score,
                    metrics.average_precision_score,
                    metrics.brier_score_loss,
                    metrics.log_loss,
                )
            ]
        )


def test_thresholds_and_costs_follow_the_confusion_matrix(demo):
    backtest = demo.query("select * from backtest_predictions where task = 'vip'")
    served = demo.query("select served from model_grades where task = 'vip'").served[0]
    scores = backtest.probability if served == "model" else backtest.rule_probability
    thresholds = query_nonempty(demo, "select * from prediction_thresholds where task = 'vip'")
    for row in thresholds.iloc[::9].itertuples():
        flagged = scores >= row.threshold
        tn, fp, fn, tp = metrics.confusion_matrix(backtest.outcome, flagged).ravel()
        assert (row.true_negatives, row.false_positives, row.false_negatives, row.true_positives) == (tn, fp, fn, tp)
        assert row.accuracy == pytest.approx(metrics.accuracy_score(backtest.outcome, flagged))
        assert row.recall == pytest.approx(metrics.recall_score(backtest.outcome, flagged))


def test_no_sum_rests_on_a_placeholder(demo):
    for table, column in [
        ("prediction_thresholds", "cost"),
        ("prediction_savings", "saving_against_none"),
        ("customer_value", "max_retention_spend"),
        ("next_best_actions", "expected_gain"),
        ("ad_budget_split", "budget"),
    ]:
        assert query_nonempty(demo, f"select * from {table}")[column].isna().all(), table


def test_without_costs_a_risky_minority_with_most_at_stake_is_flagged(demo):
    rows = demo.query("select * from customer_360 where churn_probability is not null")
    flagged, risky = rows[rows.is_churn_flagged], rows[rows.churn_probability > rows.churn_probability.mean()]
    assert len(flagged) / len(rows) == pytest.approx(0.2, abs=0.005)
    assert set(flagged.customer_id) == set(risky.nlargest(len(flagged), "revenue_at_risk").customer_id)


def test_churn_reasons_raise_the_risk_and_discounts_skip_sure_buyers(demo):
    reasons = query_nonempty(
        demo,
        "select * from customer_360 join prediction_reasons using (customer_id)"
        " where task = 'churn' and reason = churn_reason",
    )
    assert set(reasons.query("rank == 1").direction) == {"raises"}
    discounted = query_nonempty(demo, "select * from customer_360 where next_best_action = 'discount'")
    assert discounted[["churn_probability", "subscription_churn_probability"]].max(axis=1).min() >= 0.3


def test_the_standard_error_matches_a_bootstrap_over_customers(demo, backtest):
    random = np.random.default_rng(0)
    customer, ids = pd.factorize(backtest.customer_id)
    differences = []
    for _ in range(200):
        weight = random.poisson(1, len(ids))[customer]
        model, rule = (
            metrics.roc_auc_score(backtest.outcome, backtest[column], sample_weight=weight)
            for column in ("probability", "rule_probability")
        )
        differences.append(model - rule)
    grade = demo.query("select * from model_grades where task = 'churn'").iloc[0]
    assert grade.standard_error == pytest.approx(np.std(differences), rel=0.15)
    assert (grade.grade, grade.served) == ("A", "model")


def test_lift_and_calibration_equal_pandas(demo, backtest):
    ventile = (20 * (backtest.probability.rank(method="min", ascending=False) - 1) // len(backtest)) + 1
    lift = demo.query("select lift from prediction_lift where task = 'churn' order by ventile").lift
    assert lift.tolist() == pytest.approx((backtest.groupby(ventile).outcome.mean() / backtest.outcome.mean()).tolist())
    rates = demo.query("select * from prediction_calibration where task = 'churn' order by probability_from")
    deciles = backtest.groupby(np.floor(10 * backtest.probability))
    assert rates.actual_rate.tolist() == pytest.approx(deciles.outcome.mean().tolist())


def test_churn_scores_correlate_with_ground_truth(demo):
    scored = demo.query("select * from predictions where task = 'churn'").merge(simulate_shop().customer_truth)
    true_probability = np.where(scored.is_alive, np.exp(-90 * scored.purchase_rate), 1)
    assert np.corrcoef(scored.probability, true_probability)[0, 1] > 0.7
    assert scored.probability.mean() == pytest.approx(true_probability.mean(), abs=0.05)


def test_every_customer_is_scored_or_listed_as_unscored(demo):
    covered = demo.query(
        "select task, customer_id from predictions union all select task, customer_id from unscored_customers"
    )
    assert not covered.duplicated().any()
    assert covered.groupby("task").size().to_dict() == dict.fromkeys(
        TASKS, len(demo.query("select * from customer_360"))
    )


def test_reasons_quote_the_customers_own_values(demo):
    reasons = demo.query(
        "select reason, recency_days from prediction_reasons join customer_rfm using (customer_id)"
        " where task = 'churn' and reason like 'No order for%'"
    )
    assert len(reasons) > 100
    assert (reasons.reason.str.extract(r"(\d+)")[0].astype(int) == reasons.recency_days).all()
    assert set(
        demo.query("select count(*) as n from prediction_reasons where task = 'churn' group by customer_id").n
    ) == {3}


def test_the_rule_is_served_when_it_outperforms_the_model(demo):
    grades = query_nonempty(demo, "select * from model_grades")
    lead = (grades.model_value - grades.baseline_value) * np.where(grades.metric.str.contains("rmse|error"), -1, 1)
    assert ((lead < 0) == (grades.served == "rule")).all()
    assert len(demo.query("select * from account_predictions")) > 10


def test_recommendations_are_unpurchased_eligible_and_match_preferences(demo):
    shop = simulate_shop()
    lists = query_nonempty(demo, "select * from customer_recommendations where list_name = 'discover'")
    assert lists.merge(shop.order_lines.query("amount >= 0"), on=["customer_id", "product_id"]).empty
    offered = lists.merge(shop.products)
    assert len(offered) == len(lists)
    assert offered.is_available.all()
    assert not offered.is_sensitive.any()
    assert not lists.reason.str.contains("|".join(shop.products.query("is_sensitive").product_name)).any()
    first = lists.query("rank == 1").merge(shop.product_truth).merge(shop.customer_truth, on="customer_id")
    assert ((first.collection == first.first_taste) | (first.collection == first.second_taste)).mean() > 0.4


def test_frequent_buyers_are_the_simulated_regulars(demo):
    members = demo.query("select * from customer_segments where method = 'persona'").merge(
        simulate_shop().customer_truth
    )
    is_frequent = members.segment_name.str.contains("frequent buyers").groupby(members.segment).mean()
    assert is_frequent["regular"] > 0.5  # the others signed up too recently to be frequent
    assert is_frequent["passer-by"] < 0.1


def test_cox_recovers_the_simulated_effect_of_paying_by_invoice(demo):
    term = demo.query("select * from cox_hazard_ratios where level = 'invoice' and reference = 'direct debit'").iloc[0]
    assert term.hazard_ratio_low < 1.9 / 0.6 < term.hazard_ratio_high


def test_swing_customers_have_high_true_uplift(demo):
    swing = demo.query("select * from swing_customers").merge(simulate_shop().customers)
    assert compute_true_uplift(swing.query("variant == 'discount'"), "discount").mean() > 0.25
    assert (
        compute_true_uplift(
            swing.dropna(subset="variants_to_avoid").query("'e-mail' in variants_to_avoid"), "e-mail"
        ).mean()
        < -0.1
    )


def test_every_cookbook_query_returns_rows(demo):
    queries = re.findall(r"```sql\n(.*?)```", (PROJECT / "docs/cookbook.md").read_text(), re.DOTALL)
    assert len(queries) == 20
    with duckdb.connect(demo.directory / "published/regulars.duckdb", read_only=True) as published:
        for sql in queries:
            assert published.sql(sql).fetchall(), sql


def test_every_public_table_is_published_with_a_summary(demo):
    published = demo.directory / "published"
    assert {path.stem for path in published.glob("*.parquet")} == get_public_models(demo.directory).keys()
    assert (published / "report.html").read_text().count("<div data-figure=") >= 14
    assert "Regulars: grade A: churn" in demo.output
    assert "WARNING" not in demo.output
    audience = pd.read_csv(published / "audiences/persona_1.csv")
    assert audience.merge(simulate_shop().customers).is_contactable.sum() == len(audience) > 100


def test_a_build_without_python_is_selectable(tmp_path):
    built = build(tmp_path, {}, "--selector", "sql_only")
    assert "python" not in built.output
    assert len(built.query("select * from customer_rfm")) > 1000


def test_later_rows_row_order_and_threads_change_nothing(demo, tmp_path):
    shop = simulate_shop()
    later = shop.order_lines.assign(ordered_at=shop.order_lines.ordered_at + pd.Timedelta(days=730), amount=999.0)
    later_customers = shop.customers.assign(
        customer_id="N" + shop.customers.customer_id, signed_up_at=pd.Timestamp("2025-08-01")
    )
    tables = simulate_inputs(shop) | {
        "order_lines": pd.concat([shop.order_lines, later]),
        "customers": pd.concat([shop.customers, later_customers]),
    }
    inputs = write_inputs(tmp_path, **{name: table.sample(frac=1, random_state=1) for name, table in tables.items()})
    settings = {
        "regulars_as_of": "2025-06-30",
        "regulars_retention_campaigns": ["retention"],
        "regulars_publish_dir": None,
    }
    other = build(tmp_path, inputs | settings, "--threads", "1", "--write-json", "--resource-types", "model", "seed")
    # These columns hash the input spec, which differs between the builds.
    source_columns = ["model_version", "definition_key", "signature"]
    assert get_public_models(tmp_path).keys() == get_public_models(demo.directory).keys()
    with (
        duckdb.connect(demo.database, read_only=True) as first,
        duckdb.connect(other.database, read_only=True) as second,
    ):
        for name in get_public_models(tmp_path).keys() - {"data_report"}:
            expected, actual = (
                database.sql(f"select * from {name}").df().drop(columns=source_columns, errors="ignore")
                for database in (first, second)
            )
            pd.testing.assert_frame_equal(sort_rows(expected), sort_rows(actual), check_exact=True, obj=name)
