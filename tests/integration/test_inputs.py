"""Column mapping, value parsing and input errors. Each build carries a different case on each input."""

import pandas as pd
import pytest
from harness import build, try_build
from support import get_error_text, make_order_lines, write_inputs

SELECT_INPUTS = ("--select", "+settings")
IDS = ["007", "7", "12E3", "NO", "17850.0", "1000223163.80", "it's {{ 1 }}"]
DATES_AND_AMOUNTS = [
    ("2024-02-13", "1234.5"),
    ("2024-02-13 23:59:59.5", "1,234.50"),
    ("2024/2/13", "$1,234.50"),
    ("20240213", " 1234.50 "),
    ("13/02/2024 9:05", "1.2345e3"),
    ("13.2.24", "+1234.5"),
    ("13-Feb-24", "1 234.50 €"),
    ("February 13, 2024 1:00 PM", "1'234.50"),
    ("Tue, 13 Feb 2024", "USD 1234.5"),
    ("2024-02-14T03:00:00Z", "(1,234.50)"),
    ("2024-02-14 09:00:00 +0530", "-$1234.5"),
]
# {input: (CSV text, options, fragments of the expected message)}. These stop the input's own staging model.
STAGING_ERRORS = {
    "products": ("product_id\n", {}, ["is empty"]),
    "events": (
        "customer_id,event_name\na,view\n",
        {},
        ["required column occurred_at is missing", "customer_id, event_name", "columns:"],
    ),
    "labels": (
        "task,customer_id,outcome\nt,a,1\n",
        {"columns": {"outcome": "Total"}},
        ['column "Total", which is missing'],
    ),
    "reviews": (
        "review_id,review_text,written_at\na,x,01/02/2024\nb,x,03/02/2024\n",
        {},
        ["ambiguous", "01/02/2024", "date_order"],
    ),
    "subscriptions": ("customer_id,started_at,ended_at\na,24/01/13,\nb,24/01/28,\n", {}, ["ambiguous", "date_order"]),
    "meter_readings": (
        "customer_id,read_at,usage\na,2024-01-01,1.234\nb,2024-01-01,15\n",
        {},
        ["ambiguous", "1.234", "decimal_mark"],
    ),
    "customers": (
        "customer_id" + "".join(f",a{index}" for index in range(301)) + "\n1" + ",1" * 301,
        {},
        ["301 attribute columns; the limit is 300"],
    ),
    "order_lines": ("", {"from": "nowhere.csv"}, ["regulars_order_lines: no file matches nowhere.csv"]),
    "marketing_spend": ("", {}, ["cannot read", "marketing_spend.csv: it is empty"]),
}
# The same, for errors that int_input_errors reports once every input is staged.
ROW_ERRORS = {
    "order_lines": (
        "customer_id,ordered_at,amount\na,2024-01-01,1\n",
        {"where": "amount > 5"},
        ["empty once unusable rows are left out"],
    ),
    "marketing_spend": (
        "acquisition_channel,spent_on,amount\na,2024-01-01,ten\nb,2024-01-01,2\n",
        {},
        ['column amount holds "ten"', "1 such row"],
    ),
    "customers": (
        "customer_id,signed_up_at\na,2024-02-30\n",
        {},
        ['column signed_up_at holds "2024-02-30", which is not a date'],
    ),
    "events": ("customer_id,occurred_at,event_name\na,13 Mrz 2024,view\n", {}, ['holds "13 Mrz 2024"']),
    "subscriptions": (
        "customer_id,started_at,ended_at\na,2024-02-01,2024-01-01\n",
        {},
        ["customer a ends on 2024-01-01, before its start on 2024-02-01"],
    ),
    "reviews": ("review_id,review_text,rating\na,x,7\n", {}, ["rating holds 7, which is not from 1 to 5"]),
    "meter_readings": ("customer_id,read_at,usage\na,1949-12-31,1\n", {}, ["1949-12-31, before the limit of 1950"]),
    "labels": (
        "task,customer_id,outcome,labelled_as_of\nt,a,1,2024-01-01\nt,a,0,2024-01-01\n",
        {},
        ['repeat the key "t / a / 2024-01-01"'],
    ),
}


def write_csv(directory, input_name, text, **options):
    path = directory / f"{input_name}.csv"
    path.write_text(text, encoding="utf-8")
    return {f"regulars_{input_name}": {"from": str(path), **options}}


def get_staged_rows(built, input_name, columns):
    rows = built.query(f"select {columns} from main_internal.stg_{input_name} where exclusion_reason is null")
    return sorted(rows.itertuples(index=False, name=None))


@pytest.fixture(scope="module")
def valid_settings(core, tmp_path_factory):
    directory = tmp_path_factory.mktemp("valid_inputs")
    id_rows = "".join(f"{value},2024-01-31,view\n" for value in [*IDS, "NULL"])
    category_rows = "a,Search,north\nA,search,North\nb,search,NORTH\nc,,North\nd,TV,South\n"
    order_rows = "".join(f'a,"{date}","{amount}"\n' for date, amount in DATES_AND_AMOUNTS)
    subscriptions = pd.DataFrame(
        {
            "customer_id": [17850.0, float("nan")],
            "started_at": pd.to_datetime(["2024-07-01 02:30+00:00", "2024-06-30 00:00+00:00"]),
            "ended_at": pd.NaT,
        }
    )
    (core / "models/ephemeral_labels.sql").write_text(
        "{{ config(materialized='ephemeral', access='protected') }}"
        " select 't' as task, 7 as customer_id, 'y' as outcome"
    )
    return (
        {"regulars_time_zone": "America/New_York", "regulars_labels": "ref('ephemeral_labels')"}
        | write_inputs(directory, subscriptions=subscriptions)
        | write_csv(directory, "events", "Customer ID, OCCURRED-AT ,Event_Name\n" + id_rows)
        | write_csv(directory, "customers", "customer_id,acquisition_channel,region\n" + category_rows)
        | write_csv(directory, "order_lines", "customer_id,ordered_at,amount\n" + order_rows)
        | write_csv(
            directory,
            "meter_readings",
            "Kunde;Tag;Menge;Preis je Stück\n01;01/02/2024;2;1.000,5\n02;01/13/2024;3;2,5\n03;01/20/2024;1;oops\n",
            columns={"customer_id": "Kunde", "read_at": "Tag", "usage": 'Menge * "Preis je Stück"'},
            where="Tag < '2024-01-15'",
        )
        | write_csv(
            directory,
            "marketing_spend",
            "acquisition_channel,spent_on,amount\na,01/02/03,1.234\n",
            date_order="ymd",
            decimal_mark=",",
        )
        | write_csv(
            directory,
            "products",
            "Code,Net,Net Price,Buyer's Name\n007,01,2.5,Mug™\n",
            columns={
                "product_id": "Code || '-' || Net",
                "price": 'round("Net Price") * 2',
                "product_name": """trim("Buyer's Name") || ' - Code'""",
            },
        )
    )


@pytest.fixture(scope="module")
def valid(core, tmp_path_factory, valid_settings):
    return build(tmp_path_factory.mktemp("valid"), valid_settings, *SELECT_INPUTS, project=core)


def test_ids_stay_text_and_headers_match_by_normalized_name(valid):
    expected = sorted((value.replace("17850.0", "17850"),) for value in IDS)
    assert get_staged_rows(valid, "events", "customer_id") == expected


def test_categories_ignore_letter_case_and_ids_do_not(valid):
    assert get_staged_rows(valid, "customers", "customer_id, coalesce(acquisition_channel, ''), columns('region')") == [
        ("A", "search", "North"),
        ("a", "search", "North"),
        ("b", "search", "North"),
        ("c", "", "North"),
        ("d", "TV", "South"),
    ]


def test_common_date_and_number_formats_are_parsed(valid):
    rows = get_staged_rows(valid, "order_lines", "customer_id, ordered_at::string, amount")
    assert rows == [("a", "2024-02-13", -1234.5)] * 2 + [("a", "2024-02-13", 1234.5)] * 9


def test_sql_mappings_receive_parsed_numbers_and_dates(valid):
    rows = get_staged_rows(valid, "meter_readings", "customer_id, read_at::date::string, usage")
    assert rows == [("01", "2024-01-02", 2001), ("02", "2024-01-13", 7.5)]


def test_a_name_inside_a_literal_or_a_longer_name_is_not_an_operand(valid):
    assert get_staged_rows(valid, "products", "product_id, price, product_name") == [("007-01", 6, "Mug™ - Code")]


def test_date_order_and_decimal_mark_resolve_ambiguity(valid):
    rows = get_staged_rows(valid, "marketing_spend", "acquisition_channel, spent_on::string, amount")
    assert rows == [("a", "2001-02-03", 1234)]


def test_parquet_timestamps_move_to_the_time_zone_and_float_ids_become_integers(valid):
    assert get_staged_rows(valid, "subscriptions", "customer_id, started_at::string") == [("17850", "2024-06-30")]


def test_an_ephemeral_model_can_be_an_input(valid):
    assert get_staged_rows(valid, "labels", "task, customer_id, outcome") == [("t", "7", True)]


def test_empty_build_accepts_file_inputs(core, tmp_path, valid_settings):
    built = build(tmp_path, valid_settings | {"regulars_labels": None}, *SELECT_INPUTS, "--empty", project=core)
    assert built.query("select * from main_internal.stg_order_lines").empty


@pytest.mark.parametrize("cases", [STAGING_ERRORS, ROW_ERRORS], ids=["staging", "rows"])
def test_each_input_error_names_its_cause(core, tmp_path, subtests, cases):
    settings = {}
    for name, (text, options, _) in cases.items():
        settings |= write_csv(tmp_path, name, text, **options)
    built = try_build(tmp_path, settings, *SELECT_INPUTS, project=core)
    get_error_text(built)
    lines = [line.strip() for line in built.output.splitlines()]
    for name, (*_, fragments) in cases.items():
        with subtests.test(name):
            message = " ".join(line for line in lines if line.startswith(f"regulars_{name}"))
            assert [fragment for fragment in fragments if fragment not in message] == [], message


def test_invalid_settings_are_reported_together_before_any_model(core, tmp_path):
    settings = {
        "regulars_order_line": "orders.csv",
        "regulars_churn_days": 0,
        "regulars_as_of": "2024-13-01",
        "regulars_products": {"from": "a.csv", "columns": {"prize": "x"}},
    }
    built = try_build(tmp_path, settings, project=core)
    message = get_error_text(built)
    assert "Did you mean regulars_order_lines?" in message
    assert "regulars_churn_days must be a whole number from 1 to 3650" in message
    assert "regulars_as_of must be a date" in message
    assert "Did you mean price?" in message
    assert built.query("show all tables").empty


def test_an_unknown_excluded_attribute_stops_the_build(tmp_path):
    customers = pd.DataFrame({"customer_id": ["a", "b"], "region": ["north", "south"], "age": [30, 40]})
    inputs = write_inputs(tmp_path, customers=customers, order_lines=make_order_lines(("a", "2024-01-01", 1.0)))
    built = try_build(tmp_path, inputs | {"regulars_exclude_attributes": ["regoin"]}, "--select", "+prediction_tasks")
    assert "Did you mean region?" in get_error_text(built)
