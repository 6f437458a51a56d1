"""Proposes which input a file is, and how its columns map."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq
import yaml

from regulars.ingestion.errors import UnreadableFileError
from regulars.ingestion.formats import read_file
from regulars.ingestion.header import ExpectedColumns, normalize_name

# Exports whose mapping needs SQL, as {identifying column: file in examples/}.
KNOWN_EXPORTS = {"Lineitem quantity": "shopify_orders.yml", "Current Period End (UTC)": "stripe_subscriptions.yml"}


@dataclass(frozen=True)
class Proposal:
    input: str
    spec: dict[str, Any]


@cache
def _load_aliases() -> dict[str, Any]:
    text = files("regulars.cli").joinpath("column_aliases.yml").read_text(encoding="utf-8")
    return dict(yaml.safe_load(text)["inputs"])


def read_column_names(path: Path) -> list[str]:
    if path.suffix.lower() in (".parquet", ".pq"):
        return list(pq.read_schema(path).names)
    aliases = [name for entry in _load_aliases().values() for names in entry["required"].values() for name in names]
    return list(read_file(path, ExpectedColumns(aliases))[0].column_names)


def propose_input(columns: list[str], examples_directory: Path) -> Proposal:
    for marker_column, example in KNOWN_EXPORTS.items():
        if marker_column in columns:
            ((setting, spec),) = yaml.safe_load((examples_directory / example).read_text(encoding="utf-8")).items()
            return Proposal(setting.removeprefix("regulars_"), spec)
    if {"event_params", "user_pseudo_id"} <= set(columns):
        return Proposal("events", {})
    columns_by_key = {normalize_name(column): column for column in columns}

    def find_column(names: list[str]) -> str | None:
        return next((columns_by_key[name] for name in names if name in columns_by_key), None)

    for name, entry in _load_aliases().items():
        mapping = {
            field: find_column(names) for field, names in (entry["required"] | entry.get("optional", {})).items()
        }
        for field, factors in entry.get("factors", {}).items():
            # Prefer quantity times price to a total, which may be that of the whole order.
            if all(map(find_column, factors)) and normalize_name(mapping[field] or "total") in ("total", "ordertotal"):
                mapping[field] = " * ".join(_quote_identifier(find_column(names)) for names in factors)
        if all(mapping[field] for field in entry["required"]) and not find_column(entry.get("forbidden", [])):
            if "email" in normalize_name(mapping.get("customer_id") or ""):  # an address must not become a published id
                mapping["customer_id"] = f"md5(nullif(lower(trim({_quote_identifier(mapping['customer_id'])})), ''))"
            return Proposal(name, {"columns": {field: column for field, column in mapping.items() if column}})
    raise UnreadableFileError(
        f"its columns ({', '.join(columns)}) do not show which input it is. Orders need a customer, a date and an "
        "amount: name them customer_id, ordered_at and amount, or map them by hand as in docs/inputs.md."
    )


def _quote_identifier(column: str | None) -> str:
    return '"' + str(column).replace('"', '""') + '"'
