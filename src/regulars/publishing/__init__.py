"""The copy that dashboards read: Parquet, a DuckDB file, audiences and a report."""

from regulars.publishing.publication import publish_tables

__all__ = ["publish_tables"]
