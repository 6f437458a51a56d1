"""Files in any supported format stage the same rows as clean ones. Each build carries a case on several inputs."""

import gzip
import json

import numpy as np
import pandas as pd
import pytest
import yaml
from harness import PROJECT, build

ROW_COUNT = 120
CUSTOMER_IDS = ["007", "12E3", "NO", "Zoë Müller", 'it\'s; "so"', "{{ 1 }}", "a,b", "two\nlines", "=1+1", "drop table"]
DATE_FORMATS = [
    "%Y-%m-%d %H:%M",
    "%d/%m/%Y %H:%M:%S",
    "%m/%d/%y %I:%M %p",
    "%d.%m.%Y %H:%M",
    "%d-%b-%Y %H:%M",
    "%B %d, %Y %I:%M%p",
]
# Each input's columns, as {column: the generated column that fills it}. The first one orders the rows.
INPUT_COLUMNS = {
    "campaign_contacts": {
        "campaign_id": "key",
        "customer_id": "id",
        "variant": "text",
        "is_control": "flag",
        "converted": "other_flag",
        "sent_at": "timestamp",
        "revenue": "money",
    },
    "order_lines": {"order_id": "key", "customer_id": "id", "ordered_at": "date", "amount": "money"},
    "meter_readings": {"customer_id": "key", "read_at": "timestamp", "usage": "money"},
    "events": {"session_id": "key", "customer_id": "id", "event_name": "text", "occurred_at": "timestamp"},
    "products": {
        "product_id": "key",
        "product_name": "id",
        "price": "money",
        "is_available": "flag",
        "is_sensitive": "other_flag",
    },
    "labels": {"task": "key", "customer_id": "id", "outcome": "flag", "labelled_as_of": "date"},
}
# One build per row: the file extension of each input above.
EXTENSIONS = [
    ["xlsx", "csv", "tsv", "csv.gz", "csv", "jsonl"],
    ["jsonl", "csv.gz", "csv", "tsv", "tsv", "csv"],
    ["csv", "xlsx", "csv.gz", "csv", "csv.gz", "tsv"],
]


def generate_values(random, extension):
    timestamps = pd.Timestamp("2023-01-01") + pd.to_timedelta(random.integers(0, 500_000, ROW_COUNT), "min")
    # A workbook would store "=1+1" as a formula.
    ids = [value for value in CUSTOMER_IDS if extension != "xlsx" or not value.startswith("=")]
    return pd.DataFrame(
        {
            "key": np.arange(ROW_COUNT).astype(str),
            "id": random.choice(ids, ROW_COUNT),
            "text": "é",
            "flag": random.random(ROW_COUNT) < 0.5,
            "other_flag": random.random(ROW_COUNT) < 0.5,
            "timestamp": timestamps,
            "date": timestamps.normalize(),
            "money": random.normal(0, 3000, ROW_COUNT).round(2),
        }
    )


def format_values(values, random, date_format):
    """Return `values` as text, in a random format for amounts and for booleans."""
    separators = str.maketrans(",.", str(random.choice([".,", ",."])))
    true_text, false_text = random.choice([["Yes", "No"], ["1", "0"], ["TRUE", "FALSE"]])
    positive, negative = random.choice([["{}", "-{}"], ["${}", "(${})"], ["{} €", "-{} €"]])

    def format_money(amount):
        return (negative if amount < 0 else positive).format(f"{abs(amount):,.2f}".translate(separators))

    return values.assign(
        money=values.money.map(format_money),
        **{name: values[name].dt.strftime(date_format) for name in ("timestamp", "date")},
        **{name: np.where(values[name], true_text, false_text) for name in ("flag", "other_flag")},
    )


def select_columns(values, input_name):
    return pd.DataFrame({column: values[source] for column, source in INPUT_COLUMNS[input_name].items()})


def write_file(table, path, random):
    """Write `table` with a random column order, header case, delimiter and encoding, a title and a total."""
    table = table[random.permutation(table.columns)]
    table.columns = [random.choice([str.upper, str.title])(name.replace("_", " ")) for name in table.columns]
    if path.suffix == ".jsonl":
        table.to_json(path, orient="records", lines=True, date_format="iso")
    elif path.suffix == ".xlsx":
        table.to_excel(path, index=False, startrow=2, startcol=1)
    else:
        delimiter = str(random.choice(list(",;\t|")))
        body = table.to_csv(index=False, sep=delimiter, lineterminator=random.choice(["\n", "\r\n"]))
        text = f"Sends, by day{delimiter * 2}\n\n{body}{delimiter * 6}\nTotal{delimiter}12\n"
        content = text.encode(random.choice(["utf-8-sig", "utf-16", "cp1252"]))
        path.write_bytes(gzip.compress(content) if path.suffix == ".gz" else content)


@pytest.fixture(scope="module", params=range(len(EXTENSIONS)))
def round_trip(core, tmp_path_factory, request):
    """A build over four files per input, and each input's expected rows."""
    directory, random = tmp_path_factory.mktemp("round_trip"), np.random.default_rng(request.param)
    settings, expected = {}, {}
    for index, (name, extension) in enumerate(zip(INPUT_COLUMNS, EXTENSIONS[request.param], strict=True)):
        values = generate_values(random, extension)
        expected[name] = select_columns(values, name)
        if extension not in ("xlsx", "jsonl"):
            values = format_values(values, random, DATE_FORMATS[(index + request.param) % len(DATE_FORMATS)])
        for part in range(4):
            write_file(select_columns(values, name)[part::4], directory / f"{name} {part}.{extension}", random)
        settings[f"regulars_{name}"] = str(directory / f"{name}*.{extension}")
    return build(directory, settings, "--select", "+int_row_count_findings", project=core), expected


@pytest.mark.parametrize("input_name", INPUT_COLUMNS)
def test_typed_values_round_trip_through_every_file_format(round_trip, input_name):
    built, expected = round_trip
    columns = list(INPUT_COLUMNS[input_name])
    staged = built.query(
        f"select {', '.join(columns)} from main_internal.stg_{input_name}"
        f" where exclusion_reason is null order by cast({columns[0]} as int)"
    )
    pd.testing.assert_frame_equal(staged, expected[input_name], check_dtype=False)
    findings = built.query(f"select * from main_internal.int_row_count_findings where input = '{input_name}'")
    row_counts = findings.set_index("check_name").row_count
    assert row_counts["rows_read"] - row_counts.get("not_data", 0) == ROW_COUNT


@pytest.fixture(scope="module")
def exports(core, tmp_path_factory):
    directory = tmp_path_factory.mktemp("exports")
    (directory / "shopify_orders.csv").write_text(
        "Name,Email,Subtotal,Total,Created at,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku,"
        "Cancelled at,Refunded Amount\n"
        "#1,A@example.com,36.00,40.00,2024-03-01 22:00:00 -0500,1,Mug,10.00,M1,,10.00\n"
        "#1,,,,,2,Tea,15.00,,,\n"
        "#2,a@example.com,5.00,5.00,2024-03-05 10:00:00 -0500,1,Mug,5.00,M1,2024-03-06 10:00:00 -0500,5.00\n"
        "#3,a@example.com,0.00,0.00,2024-03-07 10:00:00 -0500,1,Gift,0.00,G,,0.00\n"
    )
    (directory / "stripe_subscriptions.csv").write_text(
        "id,Customer ID,Customer Email,Plan,Quantity,Interval,Amount,Status,Start Date (UTC),Ended At (UTC)\n"
        "sub_1,cus_1,a@example.com,price_1,2,month,9.50,canceled,2024-01-01 09:00,2024-03-01 09:00\n"
        "sub_2,cus_2,b@example.com,price_2,1,year,99.00,active,2024-02-01 09:00,\n"
        "sub_3,cus_3,c@example.com,price_2,1,year,99.00,incomplete_expired,2024-02-01 09:00,2024-02-02 08:00\n"
    )
    settings = {}
    for name in ("shopify_orders", "stripe_subscriptions"):
        for setting, spec in yaml.safe_load((PROJECT / f"examples/{name}.yml").read_text()).items():
            settings[setting] = spec | {"from": str(directory / f"{name}.csv")}
    rows = "".join(f"c{age},{age},\n" for age in range(20, 60))
    (directory / "customers.csv").write_text(f"customer_id,age,\n,(years),\n{rows}odd,about 50,\n")
    event = {
        "event_timestamp": 1709294400000000,
        "event_name": "purchase",
        "event_params": [{"key": "ga_session_id", "value": {"int_value": 7}}],
        "user_id": None,
        "user_pseudo_id": "visitor",
        "items": [{"item_id": "M1"}, {"item_id": "Tea"}],
        "device": {"category": "mobile"},
        "traffic_source": {"medium": "organic"},
        "geo": {"country": "France"},
    }
    (directory / "events.jsonl").write_text(json.dumps(event))
    settings["regulars_customers"] = str(directory / "customers.csv")
    settings["regulars_events"] = str(directory / "events.jsonl")
    return build(directory, settings, "--select", "+int_core_findings", project=core)


def test_shopify_export_allocates_discounts_and_refunds_to_lines(exports):
    lines = exports.query("select * from main_internal.int_order_lines order by order_id, product_id")
    assert dict(zip(lines.product_id, lines.amount, strict=True)) == {"M1": 6.75, "Tea": 20.25, "G": 0}
    assert (lines.customer_id.nunique(), "@" in lines.customer_id[0]) == (1, False)


def test_stripe_export_gives_amounts_and_billing_periods(exports):
    rows = exports.query(
        "select amount, billing_months, ended_on is null from main_internal.int_subscriptions order by customer_id"
    )
    assert rows.to_numpy().tolist() == [[19, 1, False], [99, 12, True]]


def test_nested_ga4_json_gives_one_row_per_purchased_item(exports):
    rows = exports.query("select product_id, session_id, is_further_item from main_internal.int_events order by 1")
    assert rows.to_numpy().tolist() == [["M1", "7", False], ["Tea", "7", True]]


def test_attribute_stays_numeric_despite_a_unit_row_and_one_non_numeric_value(exports):
    attributes = exports.query("select attribute, kind from customer_attributes where input = 'customers'")
    assert attributes.to_numpy().tolist() == [["age", "number"]]
    (detail,) = exports.query("select * from main_internal.int_core_findings where check_name = 'stray_values'").detail
    assert 'column age holds "about 50"' in detail
