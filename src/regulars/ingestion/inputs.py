"""Combines files into one table per input, and inputs into the one table that a dbt model can return."""

import json
from collections.abc import Iterable, Mapping, Sequence
from glob import escape, glob
from pathlib import Path

import pyarrow as pa

from regulars.ingestion.errors import READ_ERRORS, UnreadableFileError
from regulars.ingestion.formats import read_file
from regulars.ingestion.header import ExpectedColumns, normalize_name
from regulars.ingestion.rows import mark_non_data_rows

EXCEL_LOCK_PREFIX = "~$"


def read_inputs(inputs: Iterable[Mapping[str, str]]) -> pa.Table:
    """Turn the rows of int_input_files into those of int_file_rows.

    An error is returned as a row, so that dbt reports every input's error, and without a traceback.
    """
    tables = [pa.schema({"input": pa.string(), "read_error": pa.string()}).empty_table()]
    for row in inputs:
        name = row["input"]
        try:
            table = read_files(**json.loads(row["options"]))
        except READ_ERRORS as error:
            tables.append(pa.table({"input": [name], "read_error": [str(error)]}))
        else:
            tables.append(pa.table({"input": pa.repeat(name, len(table)), name: table.to_struct_array()}))
    return pa.concat_tables(tables, promote_options="default")


def read_files(
    location: str,
    column_names: Sequence[str],
    required_names: Sequence[str] = (),
    encoding: str | None = None,
    sheets: Sequence[str] = (),
) -> pa.Table:
    """Concatenate the files that match `location`, aligning their columns by normalized name.

    `column_names` identify each header. A column in `required_names` must be in all of the files or in none.
    """
    expected = ExpectedColumns(column_names)
    first_names: dict[str, str] = {}
    tables: list[tuple[Path, pa.Table]] = []
    for path in _find_paths(location):
        try:
            for table in map(mark_non_data_rows, read_file(path, expected, encoding, sheets)):
                names = [first_names.setdefault(normalize_name(name), name) for name in table.column_names]
                tables.append((path, table.rename_columns(names)))
        except READ_ERRORS as error:
            raise UnreadableFileError(f"cannot read {path}: {error}") from error
    required = {first_names[key] for key in map(normalize_name, required_names) if key in first_names}
    for path, table in tables:
        if missing := required.difference(table.column_names):
            raise UnreadableFileError(f"{path} lacks the column {min(missing)}, which other files have. Add it.")
    return pa.concat_tables([table for _, table in tables], promote_options="permissive")


def _find_paths(location: str) -> list[Path]:
    pattern = escape(location) if Path(location).is_file() else location
    matches = map(Path, glob(pattern, recursive=True))  # noqa: PTH207 (Path.glob takes no absolute pattern)
    if paths := sorted(path for path in matches if not path.name.startswith(EXCEL_LOCK_PREFIX)):
        return paths
    raise UnreadableFileError(f"no file matches {location}. Paths are relative to dbt's working directory.")
