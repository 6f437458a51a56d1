"""dbt-spark with Python models on open-source Spark: they run in the session that runs the SQL."""

from pathlib import Path

from dbt.adapters.base.plugin import AdapterPlugin

from dbt.adapters.openspark.adapter import OpenSparkAdapter, OpenSparkCredentials

Plugin = AdapterPlugin(
    adapter=OpenSparkAdapter,  # type: ignore[arg-type]
    credentials=OpenSparkCredentials,
    include_path=str(Path(__file__).parents[2] / "include" / "openspark"),
    dependencies=["spark"],
)
