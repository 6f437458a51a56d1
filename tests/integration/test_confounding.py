"""Campaigns whose treated share depends on the send, on attributes or on order history, in one build."""

import numpy as np
import pandas as pd
import pytest
from harness import build
from support import query_nonempty, write_inputs

CUSTOMER_COUNT = 4000
SELECTED_MODELS = ["+int_campaign_findings", "+campaign_breakdown", "+bandit_allocation", "+customer_uplift"]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    random, ids = np.random.default_rng(1), np.arange(CUSTOMER_COUNT)
    is_gold, is_recent, is_late, is_even = random.random((4, CUSTOMER_COUNT)) < [[0.3], [0.4], [0.5], [0.5]]
    customers = pd.DataFrame({"customer_id": ids, "tier": np.where(is_gold, "gold", "basic")})
    ordered_at = pd.Timestamp("2024-02-20") - pd.to_timedelta(random.integers(0, 40, len(ids)) + 99 * ~is_recent, "D")
    lines = pd.DataFrame({"customer_id": ids, "ordered_at": ordered_at, "amount": 20.0})

    def make_campaign(name, treated_share, base_rate, effect=0.0, variant="offer", sent_at="2024-03-01"):
        is_treated = random.random(CUSTOMER_COUNT) < treated_share
        converted = random.random(CUSTOMER_COUNT) < base_rate + effect * is_treated
        columns = {"campaign_id": name, "customer_id": ids, "variant": np.where(is_treated, variant, "control")}
        columns |= {"is_control": ~is_treated, "converted": converted, "revenue": 30.0 * converted, "sent_at": sent_at}
        return pd.DataFrame(columns)

    two_sends, latest_sends = (np.where(is_late, f"2024-0{month}-08", f"2024-0{month}-01") for month in (3, 4))
    tier_rate, send_rate = 0.1 + 0.3 * is_gold, np.where(is_late, 0.1, 0.35)
    randomised = make_campaign("randomised", 0.5, tier_rate, 0.1)
    undated = make_campaign("undated controls", 0.3 + 0.4 * is_recent, 0.1 + 0.3 * is_recent)
    variants = np.where(random.random(CUSTOMER_COUNT) < np.where(is_late, 0.85, 0.15), "better", "worse")
    contacts = [
        make_campaign("by send", np.where(is_late, 0.6, 0.15), send_rate, sent_at=two_sends),
        make_campaign("by tier", 0.3 + 0.5 * is_gold, tier_rate, sent_at="2024-04-01"),
        make_campaign("by recency", 0.2 + 0.6 * is_recent, 0.1 + 0.3 * is_recent, 0.1),
        make_campaign("partial", np.where(is_gold, 1, 0.5), tier_rate, 0.1),
        make_campaign("disjoint", is_gold, tier_rate, sent_at="2024-04-01"),
        make_campaign("variants", 0.8, send_rate, 0.1 * (variants == "better"), variants, latest_sends),
        make_campaign("tiny", ids % 2, 0, 1)[:4],
        randomised.assign(clicked=is_even & ~randomised.is_control),
        undated.assign(sent_at=undated.sent_at.mask(undated.is_control)),
    ]
    directory = tmp_path_factory.mktemp("confounding")
    inputs = write_inputs(directory, campaign_contacts=pd.concat(contacts), customers=customers, order_lines=lines)
    settings = inputs | {"regulars_as_of": "2024-04-30", "regulars_modelled_campaigns": 3}
    return build(directory, settings, "--select", *SELECTED_MODELS, "+uplift_quantiles", "+uplift_curves")


def get_result(built, campaign_id, variant="offer"):
    sql = f"select * from campaign_results where campaign_id = '{campaign_id}' and variant = '{variant}'"
    return query_nonempty(built, sql).iloc[0]


def get_finding(built, check_name):
    sql = f"select * from main_internal.int_campaign_findings where check_name = '{check_name}'"
    (finding,) = built.query(sql).itertuples()
    return finding


@pytest.mark.parametrize(
    ("campaign_id", "variant", "effect", "confounder"),
    [
        ("by send", "offer", 0, "send date"),
        ("by tier", "offer", 0, "tier"),
        ("by recency", "offer", 0.1, "purchase"),
        ("undated controls", "offer", 0, "purchase"),
        ("partial", "offer", 0.1, "tier"),
        ("variants", "better", 0.1, "send date"),
        ("variants", "worse", 0, "send date"),
    ],
)
def test_adjusted_interval_covers_the_true_effect(built, campaign_id, variant, effect, confounder):
    result = get_result(built, campaign_id, variant)
    assert confounder in result.adjusted_for
    assert abs(result.unadjusted_uplift - effect) > 0.05
    assert result.conversion_uplift_low < effect < result.conversion_uplift_high
    assert result.is_significant == (effect > 0)
    assert result.revenue_uplift_per_contact == pytest.approx(30 * result.conversion_uplift, abs=0.01)


def test_randomised_campaign_keeps_the_plain_difference_despite_a_post_send_attribute(built):
    result, control = get_result(built, "randomised"), get_result(built, "randomised", "control")
    rates, sizes = np.array([[arm.conversions / arm.contacts, arm.contacts] for arm in (result, control)]).T
    assert result.conversion_uplift == pytest.approx(rates[0] - rates[1])
    margin = 1.959964 * np.sqrt((rates * (1 - rates) / sizes).sum())
    assert result.conversion_uplift_high - result.conversion_uplift == pytest.approx(margin)
    assert result[["adjusted_for", "note"]].isna().all()
    assert "clicked" in get_finding(built, "post_send_attributes").detail
    clicks = query_nonempty(built, "from campaign_breakdown where campaign_id = 'randomised' and dimension = 'clicked'")
    assert clicks.conversion_uplift.isna().all()


def test_two_contacts_per_group_are_not_significant(built):
    result = get_result(built, "tiny")
    assert (result.conversion_uplift, result.is_significant) == (1, False)


def test_partial_overlap_counts_the_contacts_left_out(built):
    result = get_result(built, "partial")
    gold_count = get_result(built, "disjoint").contacts
    assert result.contacts - result.compared_contacts == gold_count == get_finding(built, "partial_overlap").row_count
    assert f"leaves out {gold_count} of {result.contacts} treated" in result.note
    assert result.order_uplift == pytest.approx(result.conversion_uplift * result.compared_contacts)


def test_no_overlap_gives_a_reason_and_no_estimate(built):
    result = get_result(built, "disjoint")
    assert result[["conversion_uplift", "is_significant", "order_uplift", "measured_revenue_uplift"]].isna().all()
    assert "do not overlap in tier" in result.note
    assert result.note in get_finding(built, "no_overlap").detail
    breakdown = query_nonempty(built, "select * from campaign_breakdown where campaign_id = 'disjoint'")
    assert breakdown.conversion_uplift.isna().all()
    assert set(built.query("select campaign_id from customer_uplift").campaign_id) == {"by tier", "variants"}


def test_breakdown_and_uplift_models_find_no_effect_where_there_is_none(built):
    for table, column in [("campaign_breakdown", "conversion_uplift"), ("uplift_quantiles", "actual_uplift")]:
        rows = query_nonempty(built, f"select * from {table} where campaign_id = 'by tier'")
        assert (rows[column] / rows.standard_error).abs().max() < 3.3
    assert query_nonempty(built, "from customer_uplift where campaign_id = 'by tier'").uplift.abs().max() < 0.04
    curves = query_nonempty(built, "select * from uplift_curves where campaign_id = 'by tier'")
    assert curves.conversions_gained_per_customer.abs().max() < 0.04


def test_bandit_prefers_the_better_variant_although_it_was_sent_in_the_worse_week(built):
    observed = built.query("select * from segment_content where campaign_id = 'variants'").set_index("variant")
    assert observed.conversion_rate["better"].mean() < observed.conversion_rate["worse"].mean()
    assert observed.adjusted_rate["better"].mean() - observed.adjusted_rate["worse"].mean() == pytest.approx(
        0.1, abs=0.05
    )
    shares = built.query("select * from bandit_allocation").groupby("variant").assignment_probability.min()
    assert shares["better"] > 0.8
