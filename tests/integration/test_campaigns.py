"""Campaign results, uplift, bandits and actions, against simulated ground truth."""

import numpy as np
import pandas as pd
import pytest
from harness import build
from support import copy_project, query_nonempty, write_inputs

from regulars.simulation import simulate_shop
from regulars.simulation.campaigns import compute_true_uplift, simulate_contacts


@pytest.fixture(scope="module")
def trials(tmp_path_factory):
    random, count = np.random.default_rng(0), 6000
    loyalty, is_young = random.random(count), random.random(count) < 0.5

    def make_campaign(name, variant, conversion_rate, **columns):
        converted = pd.array(random.random(count) < conversion_rate, "boolean")
        converted[:100] = None
        shared = {"customer_id": range(count), "loyalty": loyalty, "is_young": is_young, "opened": converted}
        rows = {"campaign_id": name, "variant": variant, "is_control": variant == "control", "converted": converted}
        return pd.DataFrame(rows | shared | columns)

    even_variants = random.choice(["control", "offer"], count)
    skewed_variants = np.where(random.random(count) < np.where(is_young, 0.8, 0.2), "offer", "control")
    probability = np.where((skewed_variants == "offer") == is_young, 0.8, 0.2)
    contacts = [
        make_campaign("a/a", random.choice(["control", "same", "alike"], count), 0.1 + 0.3 * loyalty),
        make_campaign(
            "mixed", even_variants, 0.3 + 0.2 * loyalty + (even_variants == "offer") * np.where(is_young, 0.2, -0.2)
        ),
        make_campaign("weighted", skewed_variants, 0.1 + 0.4 * is_young, assignment_probability=probability),
        make_campaign("unweighted", skewed_variants, 0.1 + 0.4 * is_young),
        make_campaign("no control", np.full(count, "offer"), 0.7 + 0.3 * loyalty),
    ]
    contacts += [make_campaign(f"z{repeat}", even_variants, 0.25)[100:500] for repeat in range(100)]
    directory = tmp_path_factory.mktemp("trials")
    outsider = pd.DataFrame({"customer_id": ["outsider"]})
    return build(directory, write_inputs(directory, campaign_contacts=pd.concat(contacts), customers=outsider))


def test_a_a_tests_have_the_nominal_false_positive_rate(trials):
    repeats = trials.query("select * from campaign_results where campaign_id like 'z%' and not is_control")
    assert repeats.is_significant.count() == 100
    assert repeats.is_significant.sum() <= 11  # of 100; at 5%, more would happen under once in 200 runs
    errors = (repeats.conversion_uplift_high - repeats.conversion_uplift) / 1.96
    assert (repeats.conversion_uplift / errors).std() == pytest.approx(1, abs=0.2)
    grades = trials.query("select * from model_grades where task like 'uplift:a/a:%'")
    assert "A" not in set(grades.grade)
    assert grades.note.str.contains("No difference").tolist() == [True, True]
    assert (
        trials.query("select stddev(uplift) as spread from customer_uplift where campaign_id = 'a/a'").spread[0] < 0.01
    )


def test_positive_and_negative_uplift_are_recovered_and_every_customer_is_scored(trials):
    quartiles = trials.query(
        "select * from uplift_quantiles where campaign_id = 'mixed' and split = 'quartile' order by bin"
    )
    assert quartiles.actual_uplift[[0, 3]].tolist() == pytest.approx([0.2, -0.2], abs=0.06)
    assert quartiles.predicted_uplift[[0, 3]].tolist() == pytest.approx([0.2, -0.2], abs=0.08)
    assert len(trials.query("select * from customer_uplift where campaign_id = 'mixed'")) == 6001
    drivers = trials.query("select * from uplift_drivers where campaign_id = 'mixed' order by share_explained desc")
    assert drivers.feature[0] == "is_young"
    assert "opened" in trials.query("select detail from data_report where check_name = 'possible_leak'").detail[0]


def test_weights_correct_uneven_assignment_and_imbalance_is_reported(trials):
    results = trials.query("select * from campaign_results where not is_control").set_index("campaign_id")
    assert results.conversion_uplift_low["weighted"] < 0 < results.conversion_uplift_high["weighted"]
    assert results.unadjusted_uplift["unweighted"] > 0.2
    assert results.conversion_uplift_low["unweighted"] < 0 < results.conversion_uplift_high["unweighted"]
    unbalanced = trials.query("select campaign_id, dimension from campaign_balance where not is_balanced")
    assert unbalanced.to_numpy().tolist() == [["unweighted", "is_young"]]


def test_uplift_is_null_without_a_control_group(trials):
    results = query_nonempty(trials, "select * from campaign_results where campaign_id = 'no control'")
    assert results.conversion_uplift.isna().all()
    assert "no control" not in set(query_nonempty(trials, "select campaign_id from customer_uplift").campaign_id)
    priorities = trials.query("select * from targeting_priorities order by priority")
    assert set(priorities.strategy) == {"lowest probability"}
    assert priorities.probability.is_monotonic_increasing


@pytest.mark.parametrize(("bandit", "rounds"), [("epsilon", 4), ("thompson", 2)])
def test_bandit_regret_is_under_half_of_uniform_assignment(tmp_path, bandit, rounds):
    random, variants = np.random.default_rng(0), ["a", "b", "c"]
    rates = pd.DataFrame([[0.16, 0.08, 0.08], [0.06, 0.09, 0.15]], ["north", "south"], variants).stack()
    customers = pd.DataFrame(
        {"customer_id": np.arange(3000).astype(str), "segment": random.choice(["north", "south"], 3000)}
    )
    sends = customers.assign(variant=random.choice(variants, 3000), assignment_probability=1 / 3)
    history, regrets = [], []
    for number in range(rounds + 1):
        rate = rates[list(zip(sends.segment, sends.variant, strict=True))].to_numpy()
        regrets.append((rates.groupby(level=0).max()[sends.segment].to_numpy() - rate).mean())
        sent = sends[["customer_id", "variant", "assignment_probability"]].assign(
            converted=random.random(len(rate)) < rate
        )
        history.append(sent.assign(campaign_id="mail", is_control=False, sent_at=pd.Timestamp(2024, 1, 1 + number)))
        if number < rounds:
            inputs = write_inputs(tmp_path, customers=customers, campaign_contacts=pd.concat(history))
            built = build(tmp_path, inputs | {"regulars_bandit": bandit}, "--select", "+bandit_assignments")
            sends = built.query("select * from bandit_assignments order by customer_id")
    assert len(sends) / len(customers) == pytest.approx(0.95, abs=0.015)  # regulars_holdout_share is 0.05
    assert np.mean(regrets) < regrets[0] / 2
    logged = sends.groupby(["segment", "variant"]).assignment_probability.agg(["first", "size"])
    assert (logged["size"] / logged["size"].groupby("segment").transform("sum")).tolist() == pytest.approx(
        logged["first"].tolist(), abs=0.02
    )


def test_actions_outperform_churn_ranking_within_budget_and_assignments_persist(tmp_path):
    shop, budget = simulate_shop(5000, seed=6), 2000
    contacts = simulate_contacts(shop, np.random.default_rng(6)).query("campaign_id == 'retention'")
    lines = shop.order_lines.drop(columns="product_id")
    inputs = write_inputs(tmp_path, order_lines=lines, customers=shop.customers, campaign_contacts=contacts)
    experiment = {
        "variants": ["a", "b"],
        "holdout_share": 0.2,
        "segment": "Champions",
        "base_rate": 0.1,
        "smallest_uplift": 0.05,
    }
    settings = inputs | {"regulars_action_budget": budget, "regulars_experiments": {"spring": experiment}}
    settings["regulars_retention_campaigns"] = ["retention"]
    project = copy_project(tmp_path / "project")
    (project / "seeds/actions.csv").write_text(  # in the format of release 0.1.0
        "action,cost,capacity,assumed_effect,campaign_id,variant\n"
        "call,15,50,0.25,,\ndiscount,5,,0.1,,\ne-mail,0.05,,0.01,,\nnothing,0,,0,,\n"
    )
    built = build(tmp_path, settings, "--select", "+next_best_actions", "+experiment_plans", project=project)
    rows = built.query(
        "select * from next_best_actions join main_internal.int_customer_value_at_risk using (customer_id)"
    )
    rows = rows.merge(shop.customers.drop(columns="is_contactable"))
    assert len(rows) == shop.customers.is_contactable.sum()
    assert 0.95 * budget < rows.cost.sum() <= budget
    assert 0 < (rows.action == "call").sum() <= 50
    assert set(rows[rows.is_held_out].action) == {"nothing"}

    def compute_net_gain(chosen, action, cost):
        return (np.minimum(compute_true_uplift(chosen, action), chosen.churn_risk) * chosen.customer_value - cost).sum()

    net_gain = sum(compute_net_gain(group, action, group.cost) for action, group in rows.groupby("action"))
    by_risk, by_value_at_risk = (rows.nlargest(budget // 5, column) for column in ("churn_risk", "value_at_risk"))
    assert net_gain > 2 * compute_net_gain(by_risk, "discount", 5)
    assert net_gain > compute_net_gain(by_value_at_risk, "discount", 5)

    before = built.query("select * from experiment_assignments order by customer_id")
    assert before.variant.value_counts(normalize=True).sort_index().tolist() == pytest.approx([0.4, 0.4, 0.2], abs=0.06)
    assert set(before[before.is_control].merge(rows).action) == {"nothing"}
    sample_sizes = built.query("select * from experiment_plans order by variant").customers_needed
    assert sample_sizes.tolist() == [966, 966, 483]  # 2.8016^2 (.09 / .2 + .1275 / .4) / .05^2 in all
    experiment["holdout_share"] = 0.5
    rebuilt = build(
        tmp_path, settings, "--full-refresh", "--select", "int_experiment_arms", "assignment_store", project=project
    )
    pd.testing.assert_frame_equal(rebuilt.query("select * from experiment_assignments order by customer_id"), before)
