"""Separates a file's data rows from blank rows, totals, units and repeated headers."""

from functools import reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regulars.ingestion.header import UNNAMED_PREFIX

ROW_KIND_COLUMN = "regulars_row_kind"
TOTAL_PATTERN = r"(?i)^\s*((grand|sub)[ -]?)?(totals?|sum|summe|gesamt(summe)?|totaal|totale)\s*(:|\(.*\))?\s*$"
# A blank, punctuation, a Markdown code fence, bracketed text or a unit.
ANNOTATION_PATTERN = (
    r"(?i)^\s*([^\pL\pN]*|```\w+|[(\[].*[)\]]|usd|eur|gbp|chf|kwh|kg|pcs|units?|years?|days?|months?)\s*$"
)

type TextColumns = dict[str, pa.ChunkedArray]


def mark_non_data_rows(table: pa.Table) -> pa.Table:
    """Drop blank rows. Other non-data rows are blanked and marked in ROW_KIND_COLUMN, so data_report counts them."""
    columns = {name: table[name] for name in table.column_names if table[name].type == pa.string()}
    is_filled = {name: _match_pattern(cells, r"[^\s\xa0]") for name, cells in columns.items()}
    filled_counts = sum(is_filled.values(), np.zeros(len(table), dtype=np.int16))
    has_text = filled_counts > 0
    is_non_data = (
        _find_repeated_headers(columns, is_filled, has_text)
        | _find_totals(columns, is_filled, filled_counts)
        | _find_annotations(columns, has_text)
    )
    if is_non_data.any():
        for name, cells in columns.items():
            table = table.set_column(table.column_names.index(name), name, pc.if_else(is_non_data, "", cells))
    unused_names = [name for name in columns if name.startswith(UNNAMED_PREFIX) and not is_filled[name].any()]
    has_nested_value = [table[name].is_valid().to_numpy() for name in table.column_names if name not in columns]
    row_kinds = pc.if_else(is_non_data, "not_data", pa.scalar(None, pa.string()))
    table = table.drop_columns(unused_names).append_column(ROW_KIND_COLUMN, row_kinds)
    return table.filter(reduce(np.logical_or, has_nested_value, has_text))


def _find_repeated_headers(columns: TextColumns, is_filled: dict[str, np.ndarray], has_text: np.ndarray) -> np.ndarray:
    is_header = has_text.copy()
    for name, cells in columns.items():
        is_header &= pc.equal(cells, name).to_numpy() | ~is_filled[name]
    return is_header


def _find_totals(columns: TextColumns, is_filled: dict[str, np.ndarray], filled_counts: np.ndarray) -> np.ndarray:
    """A total's first non-blank cell matches TOTAL_PATTERN, and it has a blank cell or is the last row."""
    has_label, is_pending = np.zeros(len(filled_counts), dtype=bool), filled_counts > 0
    for name, cells in columns.items():
        if is_pending.any():
            has_label |= is_pending & _match_pattern(cells, TOTAL_PATTERN)
            is_pending &= ~is_filled[name]
    is_candidate = filled_counts < len(columns)
    is_candidate[np.flatnonzero(filled_counts)[-1:]] = True
    return has_label & is_candidate


def _find_annotations(columns: TextColumns, has_text: np.ndarray) -> np.ndarray:
    """Find the rows in which every cell matches ANNOTATION_PATTERN."""
    indexes = np.flatnonzero(has_text)
    for cells in columns.values():
        indexes = indexes[_match_pattern(cells.take(indexes), ANNOTATION_PATTERN)]
    return np.isin(np.arange(len(has_text)), indexes)


def _match_pattern(cells: pa.ChunkedArray, pattern: str) -> np.ndarray:
    return np.asarray(pc.match_substring_regex(cells, pattern).to_numpy())
