"""Tasks beyond churn, and attributes that must not reach a model, on simulated data with injected signals."""

import re

import numpy as np
import pandas as pd
import pytest
import yaml
from harness import PROJECT, build, load_example_vars
from sklearn.metrics import roc_auc_score
from support import copy_project, get_findings, needs_public_data, query_nonempty, write_inputs

from regulars.simulation import simulate_shop

SPECIAL_CHARACTER_NAME = 'it\'s "odd" {{ 1 }}\nselect'
SIGNAL_DAYS = 100


def inject_life_event(shop, random):
    """A tenth of the buyers buy a cot once, and most of those buy a pram about 100 days later."""
    sales = shop.order_lines.dropna(subset="customer_id").query("amount > 0")
    cots = sales.sample(frac=1, random_state=random).drop_duplicates("customer_id").sample(300, random_state=random)
    delays = pd.to_timedelta(SIGNAL_DAYS + random.integers(-10, 11, len(cots)), "D")
    prams = cots.assign(product_id="pram", order_id=None, ordered_at=cots.ordered_at + delays).iloc[:240]
    lines = pd.concat([shop.order_lines, cots.assign(product_id="cot"), prams])
    return lines[lines.ordered_at <= shop.order_lines.ordered_at.max()]


def inject_attributes(shop, lines, random):
    ids, truth = shop.customers.customer_id, shop.customer_truth
    last_day = ids.map(lines.query("amount >= 0").groupby("customer_id").ordered_at.max())
    return shop.customers.drop(columns="account_id").assign(
        **{
            "email": ids + "@example.com",
            "Contact": "+44 20 7946 " + ids.str[2:],
            "first_name": random.choice(["A", "B", "C"], len(ids)),
            "Gender": random.choice(["f", "m"], len(ids)),
            "points": ids.map(lines.groupby("customer_id").amount.sum()),
            "flag_7": ((lines.ordered_at.max() - last_day).dt.days > 90) & (random.random(len(ids)) < 0.5),
            "keenness": np.log(truth.purchase_rate) - 3 * truth.dropout_rate,
            SPECIAL_CHARACTER_NAME: np.where(truth.segment == "regular", "'; drop table x; --", "{{ 2 }}"),
        }
    )


def read_documented_task():
    """Return the SQL model and the YAML vars that docs/new-task.md shows."""
    page = (PROJECT / "docs/new-task.md").read_text()
    return [re.search(rf"```{language}\n(.*?)```", page, re.DOTALL)[1] for language in ("sql", "yaml")]


@pytest.fixture(scope="module")
def scenario(tmp_path_factory):
    random = np.random.default_rng(0)
    shop = simulate_shop(3000, seed=5)
    lines = inject_life_event(shop, random)
    customers = inject_attributes(shop, lines, random)
    opens = random.random(len(customers)) < np.where(customers.region == "north", 0.7, 0.2)
    label = pd.DataFrame({"customer_id": customers.customer_id, "task": "opens", "outcome": opens})
    labels = pd.concat(
        [
            label.iloc[:2000],
            label.assign(task="shuffled", outcome=random.permutation(opens)).iloc[:600],
            label.assign(task="dated", labelled_as_of=customers.signed_up_at),
        ]
    )
    directory = tmp_path_factory.mktemp("tasks")
    inputs = write_inputs(directory, order_lines=lines, customers=customers, products=shop.products, labels=labels)
    settings = {
        "regulars_upsell": ["Coffee", "Health", "no such thing"],
        "regulars_life_events": {"baby": {"markers": ["pram"], "lead_days": 30, "days": 90}},
        "regulars_exclude_attributes": ["Age", "refunds"],
        "regulars_task_costs": {
            "opens": {"loss_cost": 10, "action_cost": 2, "action_success_rate": 0.5},
            "churn": {"action_cost": 100, "action_success_rate": 1},
        },
        "regulars_training_rows": 8000,
    }
    project, (task_sql, task_yaml) = copy_project(directory / "project"), read_documented_task()
    (project / "models/big_day_examples.sql").write_text(task_sql)
    return build(directory, inputs | settings | yaml.safe_load(task_yaml), project=project), lines, label


@pytest.fixture(scope="module")
def built(scenario):
    return scenario[0]


@pytest.fixture(scope="module")
def grades(built):
    return built.query("select * from model_grades").set_index("task")


def test_identifiers_protected_attributes_and_leaks_are_excluded_and_reported(built):
    status = built.query("select * from customer_attributes").set_index("attribute").status
    assert set(status[["email", "Contact", "first_name"]]) == {"identifier"}
    assert status[["Gender", "points", "age"]].tolist() == ["protected", "leak", "excluded"]
    assert sorted(detail.split()[0] for detail in get_findings(built, "possible_leak").detail) == ["flag_7", "points"]
    used = set(built.query("select * from feature_importance where task = 'churn'").feature)
    assert {"keenness", SPECIAL_CHARACTER_NAME} <= used
    assert not used & {"email", "Contact", "first_name", "Gender", "points", "flag_7", "age", "refunds"}


def test_special_characters_in_names_and_values_are_escaped(built):
    assert f"{SPECIAL_CHARACTER_NAME} is '; drop table x; --" in set(
        built.query("select distinct reason from prediction_reasons").reason
    )


def test_upsell_scores_only_non_buyers(built, scenario, grades):
    coffee = simulate_shop(3000, seed=5).products.query("category == 'Coffee'").product_id
    buyers = set(scenario[1][scenario[1].product_id.isin(coffee)].query("amount >= 0").customer_id)
    scored = set(built.query("select * from predictions where task = 'upsell:Coffee'").customer_id)
    assert scored
    assert buyers
    assert not scored & buyers
    assert grades.model_value["upsell:Coffee"] > 0.65
    assert "no such thing" in get_findings(built, "unknown_target").detail[0]


def test_life_event_signal_and_lead_time_are_recovered(built, scenario, grades):
    assert grades.grade["life_event:baby"] == "A"
    signal = built.query("select * from product_signals where task = 'life_event:baby' and rank = 1").iloc[0]
    assert signal.product_id == "cot"
    assert signal.median_days_ahead == pytest.approx(SIGNAL_DAYS, abs=5)
    lines = scenario[1]
    recent = lines[(lines.product_id == "cot") & (lines.ordered_at > lines.ordered_at.max() - pd.Timedelta(days=50))]
    expecting = built.query("select * from life_events").merge(recent, on="customer_id")
    assert expecting.probability.mean() > 0.2
    assert ((expecting.expected_on - expecting.ordered_at).dt.days - SIGNAL_DAYS).abs().max() <= 5


def test_sensitive_tasks_are_excluded_from_customer_360(built):
    sensitive = built.query("select * from predictions where is_sensitive")
    assert set(sensitive.task) == {"life_event:baby", "upsell:Health"}
    assert sensitive.is_flagged.any()
    assert not re.search("baby|Health|Bought cot", query_nonempty(built, "select * from customer_360").to_csv())


def test_undated_labels_score_every_customer_out_of_fold(built, scenario, grades):
    assert grades.validation["opens"] == "10-fold cross-validation"
    scored = built.query("select * from predictions where task = 'opens'").merge(scenario[2]).sort_values("customer_id")
    assert len(scored) == 3000
    labelled, unlabelled = (roc_auc_score(part.outcome, part.probability) for part in (scored[:2000], scored[2000:]))
    assert labelled == pytest.approx(max(grades.model_value["opens"], grades.baseline_value["opens"]))
    assert unlabelled > 0.65
    assert built.query("select * from feature_importance where task = 'opens' and rank = 1").feature[0] == "region"


def test_dated_labels_are_tested_on_later_ones(built, grades):
    assert grades.validation["dated"] == "later windows"
    assert built.query("select * from backtest_predictions where task = 'dated'").snapshot_on.min() > pd.Timestamp(
        "2024-10-01"
    )


def test_shuffled_labels_are_not_graded_a(grades):
    assert grades.grade["shuffled"] != "A"


def test_task_costs_override_the_defaults(built):
    rows = query_nonempty(built, "select * from prediction_thresholds where task = 'opens'")
    flagged = rows.true_positives + rows.false_positives
    np.testing.assert_allclose(rows.cost, 10 * (rows.false_negatives + rows.true_positives / 2) + 2 * flagged)
    saving = built.query("select * from prediction_savings where task = 'opens'").iloc[0]
    assert saving.cost == rows.cost.min()
    assert saving.saving_against_all == rows.cost[rows.threshold == 0].item() - saving.cost
    assert saving.saving_against_none == 10 * (rows.true_positives + rows.false_negatives).iloc[0] - saving.cost
    predictions = query_nonempty(built, "select * from predictions where task = 'opens'")
    assert (predictions.is_flagged == (predictions.probability >= saving.threshold)).all()


def test_churn_is_flagged_by_each_customers_own_value(built):
    rows = built.query("select * from predictions join customer_value using (customer_id) where task = 'churn'")
    assert (rows.is_flagged == (rows.probability * rows.lifetime_value > 100)).all()
    assert 0 < rows.is_flagged.mean() < 0.5


def test_the_documented_new_task_runs(built):
    assert "".join(read_documented_task()).count("\n") < 20
    assert built.query("select * from model_grades where task = 'big_day'").grade[0] == "A"
    assert len(built.query("select * from predictions where task = 'big_day'")) > 1000


@needs_public_data
def test_telco_through_labels(tmp_path):
    built = build(tmp_path, load_example_vars("telco"))
    assert built.query("select * from model_grades").model_value[0] >= 0.845
    assert "possible_leak" not in set(query_nonempty(built, "select * from data_report").check_name)


@needs_public_data
def test_call_duration_is_flagged_and_ranks_first_when_included(tmp_path):
    settings = load_example_vars("bank_marketing")
    excluded = build(tmp_path, settings, "--select", "+data_report")
    assert get_findings(excluded, "possible_leak").detail[0].startswith("duration is left out")
    settings |= {"regulars_include_attributes": ["duration"], "regulars_training_rows": 10_000}
    included = build(tmp_path, settings, "--select", "+feature_importance")
    assert included.query("select * from feature_importance where rank = 1").feature[0] == "duration"
