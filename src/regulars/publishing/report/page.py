"""Renders the page template with the results of the queries in contents.yml."""

import json
from importlib.resources import files
from typing import Any

import duckdb
import jinja2
import yaml
from plotly.offline import get_plotlyjs

from regulars.publishing.report.figures import FIGURE_BUILDERS

MAX_ROWS = 3000


def render_report(database: duckdb.DuckDBPyConnection) -> str:
    tables = {name for (name,) in database.sql("show tables").fetchall()}

    def fetch_items(items: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """Runs the queries of enabled modules, and drops the items with no results."""
        results = [(item, database.sql(item["sql"]).limit(MAX_ROWS)) for item in items if item["needs"] in tables]
        fetched: list[dict[str, Any]] = [
            item | {"columns": result.columns, "rows": result.fetchall()} for item, result in results
        ]
        return [item for item in fetched if item["rows"] and item["rows"][0][0] is not None]

    contents = yaml.safe_load(_read_resource("contents.yml"))
    sections = {
        title: items for title, section_items in contents["sections"].items() if (items := fetch_items(section_items))
    }
    for item in (item for items in sections.values() for item in items if item["kind"] in FIGURE_BUILDERS):
        item["figure"] = json.dumps(FIGURE_BUILDERS[item["kind"]](item["rows"], item), default=str)
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters["format_value"] = format_value
    ((as_of,),) = database.sql("select as_of from settings").fetchall()
    return environment.from_string(_read_resource("page.html")).render(
        as_of=as_of, headlines=fetch_items(contents["headlines"]), sections=sections, plotly=get_plotlyjs()
    )


def format_value(value: object) -> str:
    if isinstance(value, int | float):
        return f"{value:,.0f}" if isinstance(value, int) or abs(value) >= 100 else f"{value:.3g}"
    return "" if value is None else str(value)


def _read_resource(name: str) -> str:
    return files("regulars.publishing.report").joinpath(name).read_text(encoding="utf-8")
