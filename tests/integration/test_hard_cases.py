"""Edge-case inputs, through full builds."""

import pandas as pd
import pytest
from harness import build, try_build
from support import get_error_text, get_findings, make_order_lines, query_nonempty, write_inputs

PRODUCTS = pd.DataFrame({"product_id": ["p0", "p1", "p2", "p1"], "category": pd.Series([None] * 4, dtype="string")})


def make_edge_case_lines():
    identical = [(f"same{number}", "2024-01-01", 10.0) for number in range(80)]
    varied = [
        (f"other{number}", pd.Timestamp("2024-01-02") + pd.Timedelta(days=number + 28 * visit), 20.0 + number)
        for number in range(20)
        for visit in range(3)
    ]
    anomalies = [(None, "2024-02-01", 500.0), ("other0", "2024-03-01", -1000.0), ("other1", "2099-03-01", 7.0)]
    lines = make_order_lines(*identical, *varied, *anomalies)
    return lines.assign(product_id=[f"p{number % 3}" for number in range(len(lines))])


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    customers = pd.DataFrame({"customer_id": ["same0", "same0", "other3"], "is_contactable": [True, True, None]})
    return write_inputs(
        tmp_path_factory.mktemp("in"), order_lines=make_edge_case_lines(), products=PRODUCTS, customers=customers
    )


@pytest.fixture(scope="module")
def built(inputs, tmp_path_factory):
    return build(tmp_path_factory.mktemp("hard"), inputs)


def test_identical_customers_share_their_scores(built):
    identical = built.query("select * exclude (customer_id) from customer_rfm where customer_id like 'same%'")
    assert (len(identical), len(identical.drop_duplicates())) == (80, 1)
    assert identical.frequency_score[0] == 1
    assert len(built.query("select distinct ventile from predictions where customer_id like 'same%'")) == 1


def test_an_order_without_customer_id_is_counted_and_unattributed(built):
    assert get_findings(built, "no_customer")[["row_count", "revenue"]].to_numpy().tolist() == [[1, 500]]
    assert len(built.query("select * from customer_360")) == 100


def test_refunds_may_exceed_purchases(built):
    customer = built.query("select * from customer_360 where customer_id = 'other0'").iloc[0]
    assert (customer.monetary, customer.frequency) == (-940, 3)
    assert 0 < customer.churn_probability < 1
    assert customer.persona_id >= 1
    assert customer.expected_revenue >= 0


def test_a_future_date_is_reported_and_does_not_change_as_of(built):
    assert built.query("select as_of from settings").as_of[0] == pd.Timestamp("2024-03-17")
    assert "2099-03-01" in get_findings(built, "future_date").detail[0]


def test_repeated_keys_do_not_double_revenue(built):
    lines = make_edge_case_lines().dropna(subset="customer_id").query("ordered_at < '2099'")
    assert built.query("select sum(monetary) as total from customer_360").total[0] == lines.amount.sum()
    assert get_findings(built, "repeated").row_count.tolist() == [1, 1]


def test_77_days_are_flagged_as_thin(built):
    assert "77 days" in get_findings(built, "thin_history").detail[0]
    assert len(get_findings(built, "thin_vip_scorecard")) == 1
    grade = built.query("select * from model_grades where task = 'churn'").iloc[0]
    assert (grade.served, "ungraded" in grade.note) == ("rule", True)
    assert not query_nonempty(built, "select * from predictions").is_flagged.any()


def test_lists_are_short_where_products_are_few(built):
    lists = built.query("select * from customer_recommendations")
    assert lists["rank"].max() == 2  # of three products, one is fully refunded
    assert not lists.duplicated(["customer_id", "list_name", "product_id"]).any()


def test_an_all_null_text_column_stays_varchar_and_null_consent_is_false(built):
    assert built.query("select typeof(category) as type from main_internal.int_products").type[0] == "VARCHAR"
    assert built.query("select * from customer_360 where is_contactable").customer_id.tolist() == ["same0"]


def test_conflicting_keys_stop_the_build_and_replace_nothing(built, inputs, tmp_path):
    before = query_nonempty(built, "select * from customer_360 order by 1")
    conflicting = write_inputs(
        tmp_path,
        order_lines=make_order_lines(("x", "2024-01-01", 1.0)),
        products=pd.DataFrame({"product_id": ["p1", "p1"], "price": [1, 2]}),
        customers=pd.DataFrame({"customer_id": ["007", "007"], "region": ["north", "south"]}),
    )
    message = get_error_text(try_build(built.directory, conflicting))
    assert 'regulars_products: conflicting rows repeat the key "p1"' in message
    assert 'regulars_customers: conflicting rows repeat the key "007"' in message
    pd.testing.assert_frame_equal(built.query("select * from customer_360 order by 1"), before)


def test_cut_points_can_be_overridden(inputs, tmp_path):
    overrides = {"regulars_rfm_cut_points": {"monetary": [5, 10, 75, 100], "recency": [1, 2, 76, 80]}}
    built = build(tmp_path, inputs | overrides, "--select", "+tag:rfm")
    rfm = built.query("select * from customer_rfm").set_index("customer_id")
    assert rfm.monetary_score[["other0", "same0", "other5", "other19"]].tolist() == [1, 3, 4, 5]
    assert rfm.recency_score[["same0", "other17", "other19"]].tolist() == [3, 4, 5]
    assert len(built.query("select * from rfm_cut_points where is_override")) == 8


def test_builds_succeed_with_one_order_and_with_products_only(tmp_path):
    built = build(tmp_path, write_inputs(tmp_path, order_lines=make_order_lines(("only", "2024-01-01", 0.0))))
    assert built.query("select * from customer_360").frequency.tolist() == [1]
    assert len(get_findings(built, "no_products")) == 1
    assert "only one persona" in " ".join(get_findings(built, "thin_segments").detail)

    built = build(tmp_path, write_inputs(tmp_path, products=PRODUCTS))
    assert built.query("select * from customer_360").empty
    assert {"customer_360", "customer_rfm"} & set(built.query("show tables").name) == {"customer_360"}
