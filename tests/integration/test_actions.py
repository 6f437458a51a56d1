"""The playbook, its history and its results through dbt, on a shop that responds to the actions."""

import numpy as np
import pandas as pd
import pytest
from actions import START_DATE, apply_actions, build_until, measure_false_positives, simulate_purchases
from harness import build

FIRST_DAY = 300
EFFECTS = {"second purchase": 0.5, "recognition": -0.9}
TABLES = ["next_best_actions", "action_history", "action_results"]


@pytest.fixture(scope="module")
def scenario(tmp_path_factory):
    """The tables of builds on FIRST_DAY and 3 and 30 days later, the true gains, and the last build."""
    directory, random, tables = tmp_path_factory.mktemp("actions"), np.random.default_rng(0), {}
    purchases = simulate_purchases(random, 5000, FIRST_DAY + 31)
    sends = pd.DataFrame({"customer_id": np.arange(0, 5000, 2).astype(str), "campaign_id": "Second purchase"})
    sent_at = START_DATE + pd.Timedelta(days=FIRST_DAY + 1)
    settings = {"regulars_holdout_share": 0.3, "regulars_retrain_days": 90}
    for day in (0, 3, 30):
        built = build_until(directory, purchases, FIRST_DAY + day, settings)
        tables[day] = {name: built.query(f"select * from {name}") for name in TABLES}
        if day == 0:
            purchases, truth = apply_actions(purchases, tables[0]["action_history"], FIRST_DAY, EFFECTS, random)
    sends = sends[~sends.customer_id.isin(truth.index[truth.is_holdout])]
    sends.assign(variant="mail", is_control=False, converted=False, sent_at=sent_at).to_parquet(
        directory / "sends.parquet"
    )
    return tables, truth, built


def test_the_playbook_invents_no_money_and_reaches_lapsed_buyers(scenario):
    actions = scenario[0][0]["next_best_actions"].sort_values("priority")
    assert actions[["expected_gain", "cost"]].isna().all(axis=None)
    listed = actions[actions.action != "nothing"]
    assert set(listed.action) == {
        "welcome",
        "second purchase",
        "reorder reminder",
        "check-in",
        "win-back",
        "recognition",
    }
    assert listed.value_at_risk.is_monotonic_decreasing


def test_history_has_the_intended_action_of_those_held_out(scenario):
    actions, history = scenario[0][0]["next_best_actions"], scenario[0][0]["action_history"]
    assert history.is_holdout.mean() == pytest.approx(0.3, abs=0.03)
    assert set(history.customer_id[history.is_holdout]) == set(actions.customer_id[actions.is_held_out])
    assert set(history.customer_id[~history.is_holdout]) == set(actions.customer_id[actions.action != "nothing"])


def test_an_action_stays_listed_but_is_not_assigned_again(scenario):
    first, later = (scenario[0][day]["next_best_actions"].set_index("customer_id") for day in (0, 3))
    listed = first[first.action != "nothing"]
    assert 0.7 < (later.action[listed.index] == listed.action).mean() < 1
    history = scenario[0][30]["action_history"].sort_values("assigned_on")
    assert history.groupby("customer_id").assigned_on.diff().min().days == 30


def test_hold_outs_rotate(scenario):
    arms = scenario[0][30]["action_history"].sort_values("assigned_on").groupby("customer_id").is_holdout.agg(tuple)
    repeated = pd.DataFrame(arms[arms.str.len() == 2].tolist())
    assert 0.1 < repeated[repeated[0]][1].mean() < 0.6


def test_results_recover_the_effects_and_stop_what_harms(scenario):
    tables, truth, _ = scenario
    assert set(tables[3]["action_results"].verdict) == {"too early"}
    results = tables[30]["action_results"].set_index("action")
    assert truth.groupby("action").true_gain.mean()[results.index].between(results.gain_low, results.gain_high).all()
    assert results.verdict[results.is_significant].to_dict() == {"second purchase": "works", "recognition": "harms"}
    assert (results.days_to_verdict[~results.is_significant] > 0).all()
    history = tables[30]["action_history"]
    latest = history[history.assigned_on == history.assigned_on.max()]
    assert "recognition" not in set(latest.action)
    assert set(latest.holdout_probability[latest.action == "second purchase"]) == {0.15}


def test_repeated_looks_without_an_effect_are_rarely_significant(scenario):
    assert measure_false_positives(scenario[2], history_count=20, look_count=6) <= 0.1


def test_confirmed_sends_give_the_gain_per_send_and_a_rebuild_adds_no_history(scenario):
    tables, _, built = scenario
    settings = {
        "regulars_order_lines": str(built.directory / "lines.parquet"),
        "regulars_campaign_contacts": str(built.directory / "sends.parquet"),
        "regulars_holdout_share": 0.3,
    }
    rebuilt = build(
        built.directory, settings, "--select", "+int_contacts", "int_action_outcomes", "action_results", "action_store"
    )
    result = rebuilt.query("select * from action_results where action = 'second purchase'").iloc[0]
    assert result.sent_count == pytest.approx(result.treated_count / 2, rel=0.15)
    assert result.gain_per_send == pytest.approx(2 * result.gain_per_customer, rel=0.15)
    assert rebuilt.query("select max(revision) as revision from main_state.action_store").revision[0] == 3
    assert len(rebuilt.query("select * from action_history")) == len(tables[30]["action_history"])
