"""The file reader: encodings, sheets, globs and malformed files."""

import gzip
import json
import re

import pandas as pd
import pytest
from harness import PROJECT

from regulars.ingestion import read_inputs
from regulars.ingestion.errors import UnreadableFileError
from regulars.ingestion.header import normalize_name
from regulars.ingestion.inputs import read_files

COLUMNS = ["customer_id", "ordered_at", "amount"]
HEADER = "customer_id,ordered_at,amount\n"
LINES = pd.DataFrame({"customer_id": ["Łukasz"], "ordered_at": ["2024-01-01"], "amount": [1.234]})


def read_lines(path, **options):
    return read_files(str(path), COLUMNS, COLUMNS, **options).to_pandas()


@pytest.mark.parametrize("value", ["Mug™", "Zoë", "€5", "Â£", "naïve \N{EN DASH} “x”", "Łukasz", "茶", "🙂"])
@pytest.mark.parametrize("preceding_row_count", [0, 20_000])
def test_valid_utf8_is_always_read_as_utf8(tmp_path, value, preceding_row_count):
    text = HEADER + "a,2024-01-01,1\n" * preceding_row_count + f"{value},2024-01-01,1\n"
    (tmp_path / "lines.csv").write_bytes(text.encode())
    assert read_lines(tmp_path / "lines.csv").customer_id.iloc[-1] == value


@pytest.mark.parametrize(
    ("codec", "prefix", "encoding", "value"),
    [
        ("cp1252", "", None, "Mug™ é €"),
        ("utf-8", "\ufeff", None, "Mug™ Ł"),
        ("utf-16-le", "\ufeff", None, "Mug™ Ł"),
        ("utf-16-be", "\ufeff", None, "Mug™ Ł"),
        ("utf-16-be", "\ufeff", "utf-16", "Mug™ Ł"),
        ("utf-16-le", "", "UTF-16LE", "Mug"),
        ("cp1250", "", "windows-1250", "Łukasz"),
        ("latin-1", "", "latin1", "Zoë"),
        ("shift_jis", "", "Shift-JIS", "お茶"),
    ],
)
def test_supported_encodings_are_decoded(tmp_path, codec, prefix, encoding, value):
    (tmp_path / "lines.csv").write_bytes(f"{prefix}{HEADER}{value},2024-01-01,1\n".encode(codec))
    assert read_lines(tmp_path / "lines.csv", encoding=encoding).customer_id.tolist() == [value]


@pytest.mark.parametrize(
    ("content", "encoding", "expected"),
    [
        (HEADER.encode("utf-16-le"), None, "Set its `encoding`"),
        (f"{HEADER}ť,2024-01-01,1\n".encode("cp1250"), None, "Set its `encoding`"),
        (f"{HEADER}é,2024-01-01,1\n".encode("cp1252"), "utf-8", "not valid utf-8"),
        (HEADER.encode(), "utf-9", "unknown encoding: utf-9"),
    ],
    ids=["no byte order mark", "undefined in cp1252", "wrong encoding", "unknown encoding"],
)
def test_an_encoding_is_never_guessed(tmp_path, content, encoding, expected):
    (tmp_path / "lines.csv").write_bytes(content)
    with pytest.raises(UnreadableFileError, match=expected):
        read_lines(tmp_path / "lines.csv", encoding=encoding)


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("empty.csv", b"", "it is empty"),
        ("long_row.csv", b"customer_id,ordered_at,amount\na,2024-01-01,1,50\n", "4 values under 3 column names"),
        ("repeated.csv", b"customer_id,ordered_at,amount,Amount\na,2024-01-01,1,2\n", 'two columns are named "Amount"'),
        ("open_quote.csv", b'customer_id,ordered_at,amount\n"a,2024-01-01,1\nb,2024-01-01,1\n', "quotation mark"),
        ("wide.csv", b",".join([b"x"] * 2001), "the limit is 2000"),
        ("array.jsonl", b'{"amount": 1}\n[1]\n', "line 2 is not a JSON object"),
        ("truncated.csv.gz", gzip.compress(HEADER.encode())[:-9], "cannot read"),
        ("orders.dat", HEADER.encode(), "unsupported file extension '.dat'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_file_raises_an_error_with_the_cause(tmp_path, name, content, expected):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(UnreadableFileError, match=expected):
        read_lines(tmp_path / name)


def test_equally_matching_sheets_must_be_named(tmp_path):
    with pd.ExcelWriter(tmp_path / "book.xlsx") as workbook:
        pd.DataFrame({"About": ["notes"]}).to_excel(workbook, sheet_name="Notes", index=False)
        for year in ("2023", "2024"):
            LINES.to_excel(workbook, sheet_name=year, index=False)
    with pytest.raises(UnreadableFileError, match="ambiguous which sheet to read: 2023, 2024"):
        read_lines(tmp_path / "book.xlsx")
    assert read_lines(tmp_path / "book.xlsx", sheets=["2023", "2024"]).amount.tolist() == ["1.2340"] * 2


def test_every_file_in_a_glob_needs_the_required_columns(tmp_path):
    LINES.to_csv(tmp_path / "1.csv", index=False, encoding="cp1250")
    LINES.drop(columns="amount").to_csv(tmp_path / "2.csv", index=False, encoding="cp1250")
    with pytest.raises(UnreadableFileError, match=r"2\.csv lacks the column amount"):
        read_lines(tmp_path / "*.csv", encoding="cp1250")


def test_an_unreadable_input_does_not_affect_the_others(tmp_path):
    (tmp_path / "customers.csv").write_text("customer_id\n007\n")
    unreadable, customer = read_inputs(
        {"input": name, "options": json.dumps({"location": str(tmp_path / f"{name}.csv"), "column_names": COLUMNS})}
        for name in ("labels", "customers")
    ).to_pylist()
    assert unreadable["read_error"].startswith("no file matches")
    assert (customer["read_error"], customer["customers"]["customer_id"]) == (None, "007")


def test_python_and_sql_normalize_names_alike():
    macros = (PROJECT / "macros/inputs/column_mapping.sql").read_text()
    (pattern,) = re.findall(r"macro normalize_name.*\n.*re\.sub\('(.*)', '', name \| lower\)", macros)
    name = "Preis_je-Stück (€) №1"
    assert normalize_name(name) == re.sub(pattern.replace("\\\\", "\\"), "", name.lower())
