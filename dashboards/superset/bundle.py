"""Turns dashboard.yml into the archive that Superset imports: `python bundle.py DATABASE ARCHIVE`."""

import sys
import uuid
import zipfile
from pathlib import Path
from typing import Any

import duckdb
import yaml


def make_uuid(name: str) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, f"regulars {name}"))


def build_chart_parameters(chart: dict[str, Any]) -> dict[str, Any]:
    def make_metric(sql: str) -> dict[str, Any]:
        return {"expressionType": "SQL", "sqlExpression": sql, "label": sql}

    parameters = {key: value for key, value in chart.items() if key not in ("name", "table", "width")}
    if "metric" in chart:
        parameters["metric"] = make_metric(chart["metric"])
    return parameters | {"metrics": list(map(make_metric, chart.get("metrics", []))), "row_limit": 1000}


def build_layout(rows: list[list[dict[str, Any]]]) -> dict[str, Any]:
    row_ids = [f"ROW-{number}" for number in range(len(rows))]
    position: dict[str, Any] = {
        "DASHBOARD_VERSION_KEY": "v2",
        "ROOT_ID": {"type": "ROOT", "id": "ROOT_ID", "children": ["GRID_ID"]},
        "GRID_ID": {"type": "GRID", "id": "GRID_ID", "children": row_ids},
    }
    for row_id, row in zip(row_ids, rows, strict=True):
        position[row_id] = {
            "type": "ROW",
            "id": row_id,
            "children": [],
            "meta": {"background": "BACKGROUND_TRANSPARENT"},
        }
        for chart in row:
            number = len(position)
            size = {"width": chart["width"], "height": 20 if "metric" in chart else 52}
            meta = size | {"chartId": number, "sliceName": chart["name"], "uuid": make_uuid(chart["name"])}
            position[f"CHART-{number}"] = {"type": "CHART", "id": f"CHART-{number}", "children": [], "meta": meta}
            position[row_id]["children"].append(f"CHART-{number}")
    return position


def write_bundle(database: Path, archive: Path) -> None:
    dashboard = yaml.safe_load(Path(__file__).with_name("dashboard.yml").read_text())
    charts = [chart for row in dashboard["rows"] for chart in row]
    entries: dict[str, dict[str, Any]] = {
        "databases/regulars": {
            "database_name": "Regulars",
            "sqlalchemy_uri": f"duckdb:///{database.absolute()}",
            "extra": {"engine_params": {"connect_args": {"read_only": True}}},
        },
        "dashboards/regulars": {
            "dashboard_title": dashboard["title"],
            "slug": "regulars",
            "published": True,
            "position": build_layout(dashboard["rows"]),
            "metadata": {},
        },
    }
    with duckdb.connect(database, read_only=True) as published:
        for table in {chart["table"] for chart in charts}:
            columns = published.sql(f"select column_name, column_type from (describe {table})").fetchall()
            entries[f"datasets/{table}"] = {
                "table_name": table,
                "database_uuid": make_uuid("databases/regulars"),
                "columns": [{"column_name": name, "type": column_type} for name, column_type in columns],
                "metrics": [],
            }
    for number, chart in enumerate(charts):
        entries[f"charts/{number}"] = {
            "slice_name": chart["name"],
            "viz_type": chart["viz_type"],
            "params": build_chart_parameters(chart),
            "dataset_uuid": make_uuid(f"datasets/{chart['table']}"),
            "uuid": make_uuid(chart["name"]),
        }
    with zipfile.ZipFile(archive, "w") as bundle:
        bundle.writestr("regulars/metadata.yaml", yaml.safe_dump({"version": "1.0.0", "type": "Dashboard"}))
        for name, entry in entries.items():
            bundle.writestr(
                f"regulars/{name}.yaml", yaml.safe_dump({"version": "1.0.0", "uuid": make_uuid(name)} | entry)
            )


if __name__ == "__main__":
    write_bundle(Path(sys.argv[1]), Path(sys.argv[2]))
