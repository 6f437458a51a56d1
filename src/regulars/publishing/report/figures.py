"""Plotly figures from query results. Each builder reads its columns by position."""

from html import escape
from typing import Any

type Rows = list[tuple[Any, ...]]
type Figure = dict[str, Any]
COLOURS = ["#1f6f8b", "#e07a3f", "#5b9a5b", "#b5446e", "#7a68b3", "#c9a227", "#4aa8b8", "#8a6f5a", "#69788a", "#d46a6a"]
COLOUR_SCALE = [[0, "#f1f6f9"], [0.35, "#8fc0d1"], [1, "#12485c"]]
MAX_LABEL_LENGTH = 46
DIAGONAL_LINE = {"color": "#9aa5ad", "dash": "dot", "width": 1.5}


def format_label(value: object) -> str:
    """Truncates and escapes `value`, because Plotly interprets some HTML tags in labels."""
    text = str(value)
    return escape(text if len(text) <= MAX_LABEL_LENGTH else text[: MAX_LABEL_LENGTH - 1] + "…", quote=False)


def build_line_chart(rows: Rows, chart: dict[str, Any]) -> Figure:
    """The columns are series, x and y."""
    traces: list[dict[str, Any]] = [
        {"mode": "lines" if len(x) > 12 else "lines+markers", "name": name, "x": x, "y": y, "marker": {"size": 5}}
        | {"line": {"shape": chart.get("shape", "linear"), "width": 2.2}}
        for name, (x, y) in _group_series(rows).items()
    ]
    layout = _build_layout(chart, len(traces) > 1)
    if chart.get("has_diagonal"):
        diagonal = {"mode": "lines", "x": [0, 1], "y": [0, 1], "line": DIAGONAL_LINE}
        traces.append(diagonal | {"showlegend": False, "hoverinfo": "skip"})
    layout["yaxis"]["rangemode"] = "tozero"
    return {"data": traces, "layout": layout}


def build_bar_chart(rows: Rows, chart: dict[str, Any]) -> Figure:
    """The columns are series, category and value. The first category is at the top."""
    traces = [
        {"type": "bar", "orientation": "h", "name": name, "y": list(map(format_label, categories)), "x": values}
        for name, (categories, values) in _group_series(rows).items()
    ]
    layout = _build_layout(chart, False)
    layout["barmode"] = "overlay"
    layout["yaxis"] |= {"autorange": "reversed", "type": "category", "showgrid": False, "dtick": 1, "ticksuffix": " "}
    return {"data": traces, "layout": layout | {"height": max(350, 70 + 20 * len(rows))}}


def build_heat_map(rows: Rows, chart: dict[str, Any]) -> Figure:
    """The columns are x, y and value."""
    cells = {(x, y): value for x, y, value in rows}
    xs, ys = (sorted({key[axis] for key in cells}) for axis in (0, 1))
    number_format = chart.get("z_format", ",.3~r")
    trace = {
        "type": "heatmap",
        "x": list(map(format_label, xs)),
        "y": list(map(format_label, ys)),
        "z": [[cells.get((x, y)) for x in xs] for y in ys],
        "colorscale": COLOUR_SCALE,
        "xgap": 1,
        "ygap": 1,
        "zhoverformat": number_format,
        "hoverongaps": False,
        "name": "",
        "colorbar": {"thickness": 10, "tickformat": number_format, "outlinewidth": 0},
        "texttemplate": f"%{{z:{number_format}}}" if len(cells) <= 80 else "",
    }
    layout = _build_layout(chart, False)
    layout["xaxis"] |= {"type": "category", "showgrid": False, "nticks": 13}
    layout["yaxis"] |= {"type": "category", "showgrid": False, "nticks": 13, "autorange": chart.get("y_order", True)}
    return {"data": [trace], "layout": layout}


def build_tree_chart(rows: Rows, chart: dict[str, Any]) -> Figure:
    """The columns are node, parent, label and share."""
    nodes, parents, labels, shares = zip(*rows, strict=True)
    trace = {
        "type": "icicle",
        "ids": list(map(str, nodes)),
        "parents": [str(parent or "") for parent in parents],
        "labels": list(map(format_label, labels)),
        "values": [0 if node in parents else share for node, share in zip(nodes, shares, strict=True)],
        "texttemplate": "%{label}<br>%{percentRoot:.0%}",
        "hoverinfo": "label",
        "root": {"color": "#e6ebee"},
    }
    return {"data": [trace], "layout": _build_layout(chart, False)}


FIGURE_BUILDERS = {
    "lines": build_line_chart,
    "bars": build_bar_chart,
    "heat_map": build_heat_map,
    "tree": build_tree_chart,
}


def _group_series(rows: Rows) -> dict[str, tuple[list[Any], list[Any]]]:
    series: dict[str, tuple[list[Any], list[Any]]] = {}
    for name, x, y in rows:
        xs, ys = series.setdefault(format_label(name), ([], []))
        xs.append(x)
        ys.append(y)
    return series


def _build_layout(chart: dict[str, Any], has_legend: bool) -> dict[str, Any]:
    axes = {
        f"{axis}axis": {
            "title": {"text": chart.get(f"{axis}_title", ""), "standoff": 8},
            "tickformat": chart.get(f"{axis}_format", ""),
            "automargin": True,
            "gridcolor": "#edf0f2",
            "zerolinecolor": "#c9d1d6",
        }
        for axis in "xy"
    }
    return axes | {
        "height": 350,
        "margin": {"l": 10, "r": 10, "t": 10, "b": 10},
        "font": {"family": "system-ui, sans-serif", "size": 12, "color": "#33414a"},
        "colorway": COLOURS,
        "showlegend": has_legend,
        "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom", "x": 0},
    }
