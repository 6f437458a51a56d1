"""One reader per file format. Each returns tables of text whose column names come from the file's header."""

import csv
import io
import json
from collections.abc import Sequence
from itertools import islice, zip_longest
from pathlib import Path

import pyarrow as pa
import pyarrow.csv
from python_calamine import CalamineWorkbook

from regulars.ingestion.decoding import read_as_utf8
from regulars.ingestion.errors import EmptyFileError, UnreadableFileError
from regulars.ingestion.header import HEADER_SEARCH_ROWS, ExpectedColumns

DELIMITERS = ",;\t|"
MAX_ROW_BYTES = 2**24
csv.field_size_limit(MAX_ROW_BYTES)


def read_file(
    path: Path, expected: ExpectedColumns, encoding: str | None = None, sheets: Sequence[str] = ()
) -> list[pa.Table]:
    """Return one table per selected sheet of a workbook, or one table for a text file."""
    match Path(path.name.lower().removesuffix(".gz")).suffix:
        case ".xlsx" | ".xlsm" | ".xls" | ".ods":
            return _read_workbook(path, expected, sheets)
        case ".jsonl" | ".ndjson" | ".json":
            return [_read_json_lines(read_as_utf8(path, encoding), expected)]
        case ".csv" | ".tsv" | ".txt" | ".tab":
            return [_read_delimited(read_as_utf8(path, encoding), expected)]
        case extension:
            raise UnreadableFileError(
                f"unsupported file extension '{extension}'; expected .csv, .tsv or .jsonl (each also with .gz), "
                ".xlsx or .parquet."
            )


def _read_delimited(content: bytes, expected: ExpectedColumns) -> pa.Table:
    """The header and the delimiter are chosen together, because a title above the header misleads a sniffer."""
    candidates = []
    for delimiter in DELIMITERS:
        lines = io.TextIOWrapper(io.BytesIO(content[:MAX_ROW_BYTES]), "utf-8", "ignore", newline="")
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        candidates += [(row, delimiter, reader.line_num) for row in islice(reader, HEADER_SEARCH_ROWS)]
    header, delimiter, header_end_line = candidates[expected.find_header_index([row for row, *_ in candidates])]
    names, ragged_lines = expected.get_column_names(header), []

    def defer_ragged_row(row: pyarrow.csv.InvalidRow) -> str:
        ragged_lines.append(row.text)
        return "skip"

    table = pyarrow.csv.read_csv(
        pa.py_buffer(content + b"\n"),
        pyarrow.csv.ReadOptions(
            column_names=names, skip_rows=header_end_line, block_size=MAX_ROW_BYTES, use_threads=False
        ),
        pyarrow.csv.ParseOptions(delimiter=delimiter, newlines_in_values=True, invalid_row_handler=defer_ragged_row),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
    )
    try:
        ragged_rows = list(csv.reader(ragged_lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise UnreadableFileError("a row has an unclosed quotation mark. Close or remove it.") from error
    return pa.concat_tables([table, _build_table(names, ragged_rows)])


def _read_workbook(path: Path, expected: ExpectedColumns, sheets: Sequence[str]) -> list[pa.Table]:
    workbook, sheet_rows = CalamineWorkbook.from_path(path), {}
    for sheet in sheets or workbook.sheet_names:
        if sheet not in workbook.sheet_names:
            raise UnreadableFileError(f'it has no sheet "{sheet}", only {", ".join(workbook.sheet_names)}.')
        cells = workbook.get_sheet_by_name(sheet, load_merged_cells=False).to_python()
        if rows := [list(map(_format_cell, row)) for row in cells]:
            sheet_rows[sheet] = rows[expected.find_header_index(rows[:HEADER_SEARCH_ROWS]) :]
    if not sheet_rows:
        raise EmptyFileError
    match_counts = {sheet: expected.count_matches(rows[0]) for sheet, rows in sheet_rows.items()}
    selected = [sheet for sheet in sheet_rows if sheets or match_counts[sheet] == max(match_counts.values())]
    if len(selected) > 1 and not sheets:
        raise UnreadableFileError(
            f"it is ambiguous which sheet to read: {', '.join(selected)}. Name one, or list several, under `sheet`."
        )
    return [_build_table(expected.get_column_names(sheet_rows[sheet][0]), sheet_rows[sheet][1:]) for sheet in selected]


def _read_json_lines(content: bytes, expected: ExpectedColumns) -> pa.Table:
    """Objects and arrays keep their structure; other values become text."""
    records = []
    for line_number, line in enumerate(content.splitlines(), 1):
        try:
            records.append(dict(json.loads(line).items()) if line.strip() else {})
        except (ValueError, AttributeError) as error:
            raise UnreadableFileError(f"line {line_number} is not a JSON object. Write one object per line.") from error
    columns = {}
    for key in dict.fromkeys(key for record in records for key in record):
        cells = [record.get(key) for record in records]
        is_nested = any(isinstance(cell, dict | list) for cell in cells)
        columns[key] = pa.array(cells if is_nested else list(map(_format_cell, cells)))
    if not columns:
        raise EmptyFileError
    return pa.table(list(columns.values()), names=expected.get_column_names(list(columns)))


def _format_cell(cell: object) -> str:
    """Format a typed cell as unambiguous text: 1.234 becomes 1.2340, where the point cannot separate thousands."""
    if not isinstance(cell, float):
        return "" if cell is None else str(cell)
    text = str(int(cell)) if cell.is_integer() else repr(cell)
    return text + "0" if text[-4:-3] == "." else text


def _build_table(names: list[str], rows: list[list[str]]) -> pa.Table:
    """Pad short rows with blanks. A non-blank cell beyond the last column is an error."""
    for row in rows:
        if "".join(row[len(names) :]).strip():
            raise UnreadableFileError(
                f"the row {row[:12]} has {len(row)} values under {len(names)} column names. "
                "Put quotes around any value that contains the delimiter."
            )
    columns = zip_longest(names, *rows, fillvalue="")
    return pa.table({name: pa.array(cells, pa.string()) for name, *cells in islice(columns, len(names))})
