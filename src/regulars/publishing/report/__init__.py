"""One self-contained HTML page of aggregates, drawn by Plotly from the published tables."""

from regulars.publishing.report.page import render_report

__all__ = ["render_report"]
