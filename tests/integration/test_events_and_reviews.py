"""Event logs, GA4's export and reviews, on cases with precomputed results."""

import json

import numpy as np
import pandas as pd
import pytest
from harness import DATA, build, load_example_vars
from sentiment import measure_accuracy
from support import get_findings, needs_public_data, write_inputs


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    random, start = np.random.default_rng(0), pd.Timestamp("2024-03-01")
    rows = [
        (None, "browser", "2024-03-02 10:00", "view_item"),
        (None, "browser", "2024-03-02 10:29", "add_to_cart"),
        (None, "browser", "2024-03-02 11:00", "View_Item"),
        ("ann", "browser", "2024-04-09 09:00", "purchase"),
    ]
    for number in range(900):
        first, views = start + pd.Timedelta(days=random.integers(40)), random.integers(1, 6)
        rows += [(f"v{number}", None, first + pd.Timedelta(minutes=view), "view_item") for view in range(views)]
        if random.random() < views / 8:
            rows += [(f"v{number}", None, first + pd.Timedelta(days=3), "add_to_cart")]
    events = pd.DataFrame(rows, columns=["customer_id", "anonymous_id", "occurred_at", "event_name"])
    texts = [
        "Wonderful quality, but the delivery was terrible.",
        "I do not like it.",
        "  ",
        "Die Lieferung war leider viel zu spät und alles kaputt.",
        "<b>Great</b> value {{ 1 }}",
    ]
    reviews = pd.DataFrame(
        {"review_id": range(5), "review_text": texts, "customer_id": "v1", "written_at": "2024-03-20"}
    )
    directory = tmp_path_factory.mktemp("events")
    events["occurred_at"] = pd.to_datetime(events.occurred_at)
    inputs = write_inputs(directory, events=events.assign(product_id="mug"), reviews=reviews)
    return build(directory, inputs | {"regulars_as_of": "2024-04-10", "regulars_propensity_products": ["mug"]})


def test_events_are_sessionized_and_anonymous_ids_resolve_at_login(built):
    sessions = built.query(
        "select count(*) as n from main_internal.int_session_events where customer_id = 'ann' group by session_key"
    )
    assert sorted(sessions.n) == [1, 1, 2]
    customers = built.query("select * from customer_360 where customer_id in ('ann', 'browser')")
    assert customers.customer_id.tolist() == ["ann"]
    known = built.query("select * from main_internal.int_example_features where customer_id in ('ann', 'browser')")
    assert known.groupby("customer_id").is_open.agg(set).to_dict() == {"ann": {True}, "browser": {False}}
    assert set(known.query("customer_id == 'ann'").activity__sessions) == {3}


def test_rare_purchases_and_a_short_history_are_reported(built):
    assert len(get_findings(built, "learned_from_cart")) == 2
    assert "10 days ahead" in get_findings(built, "short_window").detail[0]
    assert built.query("select * from model_grades where task = 'purchase_propensity:mug'").model_value[0] > 0.8


def test_funnel_tiers_and_retention(built):
    funnel = built.query("select * from event_funnel order by step")
    assert funnel.visitors[[0, 1, 3, 4]].tolist() == [901, 901, 0, 1]
    assert funnel.visitors_through[4] == 0
    tiers = built.query("select * from propensity_tiers").set_index("customer_id").tier
    assert (tiers["ann"], set(tiers)) == ("cold", {"hot", "warm", "cold"})
    retention = built.query(
        "select sum(active_visitors) / sum(cohort_size) as rate from activity_retention"
        " group by days_later order by days_later"
    )
    assert retention.rate[:4].tolist() == pytest.approx([1, 0, 0, 3 / 8], abs=0.05)


def test_sentiment_aspects_and_reasons(built):
    reviews = built.query("select * from review_sentiment order by review_id")
    assert np.sign(reviews.sentiment[[1, 4]]).tolist() == [-1, 1]
    assert reviews.reason[reviews.sentiment.isna()].tolist() == ["The text is empty.", "The language is not English."]
    aspects = built.query("select * from review_aspect_sentiment where review_id = '0' order by aspect")
    assert dict(zip(aspects.aspect, np.sign(aspects.sentiment), strict=True)) == {"delivery": -1, "quality": 1}
    features = built.query("select * from main_internal.int_example_features where reviews__count > 0")
    assert features.cutoff_date.min() >= pd.Timestamp("2024-03-20")


def test_ga4s_export_as_json_lines(tmp_path):
    def make_event(name, items):
        return {
            "event_timestamp": "1704103200000000",
            "event_name": name,
            "event_params": [
                {"key": key, "value": {"int_value": value}} for key, value in [("x", "1"), ("ga_session_id", "77")]
            ],
            "user_id": None,
            "user_pseudo_id": "1000223163.80",
            "device": {"category": "mobile"},
            "geo": {"country": "Peru"},
            "traffic_source": {"medium": "cpc"},
            "items": [{"item_id": item} for item in items],
        }

    events = [make_event("page_view", ""), make_event("view_item", "ab"), make_event("purchase", "ac")]
    (tmp_path / "events.jsonl").write_text("\n".join(map(json.dumps, events)))
    built = build(tmp_path, {"regulars_events": str(tmp_path / "events.jsonl")}, "--select", "+int_row_count_findings")
    rows = built.query("select * from main_internal.int_events order by event_name, product_id")
    assert rows.product_id.fillna("").tolist() == ["", "a", "c", "a"]
    assert set(zip(rows.customer_id, rows.session_id, strict=True)) == {("1000223163.80", "77")}
    assert built.query("select * from main_internal.int_row_count_findings").row_count.tolist() == [3, 3]


@needs_public_data
def test_ga4s_nested_export_needs_no_mapping(tmp_path):
    funnel = build(tmp_path, load_example_vars("ga4_export"), "--select", "+event_funnel").query(
        "from event_funnel order by step"
    )
    raw = pd.read_parquet(DATA / "ga4_export_nested/events.parquet", columns=["event_name", "user_pseudo_id"])
    assert funnel.visitors[4] == raw[raw.event_name == "purchase"].user_pseudo_id.nunique()


@needs_public_data
def test_a_model_trained_on_ratings_classifies_unrated_sentences():
    assert measure_accuracy(None, evaluated_folds=1) > 0.84
