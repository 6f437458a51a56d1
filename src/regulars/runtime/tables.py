"""The only module that depends on the engine that runs a Python model. All other modules use Arrow tables."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any
from uuid import uuid4

import pyarrow as pa
import pyarrow.fs

# dbt starts Python models in parallel threads, where scikit-learn's circular imports could deadlock. Every model
# imports this module first, so the others wait here until it is loaded.
import sklearn.ensemble  # noqa: F401

from regulars.runtime.threads import stream_in_threads

BATCH_ROWS = 50_000
STREAMING_CONFIG: dict[str, Any] = {"memory_limit": "1GB", "preserve_insertion_order": False}
# The DuckDB relations of one model share a connection, which runs one query at a time, and fits run in threads.
_CONNECTION_LOCK = Lock()


class Table:
    """A lazy wrapper of the DuckDB relation or Spark DataFrame that dbt passes to a Python model."""

    def __init__(self, relation: Any) -> None:
        self._relation = relation
        self._is_spark = type(relation).__module__.startswith("pyspark")

    def where(self, **values: str | int) -> Table:
        relation = self._relation
        for column, value in values.items():
            name, constant = self._make_expressions(column, value)
            with _CONNECTION_LOCK:
                relation = relation.filter(name == constant)
        return Table(relation)

    def where_not(self, column: str, value: str) -> Table:
        name, constant = self._make_expressions(column, value)
        return Table(self._relation.filter(name != constant))

    def _make_expressions(self, column: str, value: str | int) -> tuple[Any, Any]:
        if self._is_spark:
            return self._relation[column], value
        from duckdb import ColumnExpression, ConstantExpression

        return ColumnExpression(column), ConstantExpression(value)

    @property
    def columns(self) -> list[str]:
        return list(self._relation.columns)

    def select(self, columns: list[str]) -> Table:
        with _CONNECTION_LOCK:
            return Table(self._relation.select(*columns))

    def sample(self, key: str, row_count: int) -> pa.Table:
        """The first `row_count` rows by the MD5 hash of `key`, so independent of the engine and the storage order."""
        if self._is_spark:
            from pyspark.sql.functions import md5

            return Table(self._relation.orderBy(md5(key)).limit(row_count)).collect()
        with _CONNECTION_LOCK:
            return self._relation.order(f"md5({key})").limit(row_count).to_arrow_table()

    def collect(self) -> pa.Table:
        """Loads all rows on the driver. Use it only for aggregates and for tables whose size SQL has bounded."""
        if self._is_spark:
            return self._relation.toArrow()
        with _CONNECTION_LOCK:
            return self._relation.to_arrow_table()

    def read_rows(self) -> list[dict[str, Any]]:
        return list(self.collect().to_pylist())

    def read_records[Record](self, record_type: type[Record]) -> list[Record]:
        """The rows as dataclasses, with fields matched by column name, sorted by the first field."""
        dataclass_type: Any = record_type
        columns = self.select([field.name for field in fields(dataclass_type)]).collect()
        return [record_type(**row) for row in columns.sort_by(columns.column_names[0]).to_pylist()]

    def map_batches(
        self,
        function: Callable[[pa.Table], pa.Table],
        schema: pa.Schema,
        batch_rows: int = BATCH_ROWS,
        is_thread_safe: bool = True,
    ) -> Any:
        """Applies `function` to each batch, on the executors under Spark, so that memory use is bounded."""
        # Spark sets its own batch size, and runs one task per core.
        map_function: Any = stream_in_threads if is_thread_safe and not self._is_spark else map

        def transform_batches(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
            for result in map_function(function, (pa.table(batch) for batch in batches if len(batch))):
                yield from result.cast(schema).to_batches()

        if self._is_spark:
            from pyspark.sql.pandas.types import from_arrow_schema

            return self._relation.mapInArrow(transform_batches, from_arrow_schema(schema))
        return pa.RecordBatchReader.from_batches(schema, transform_batches(self._relation.to_arrow_reader(batch_rows)))

    def write_parquet(self, path: Path) -> None:
        """Writes to `path` on the driver. Spark's executors write to the warehouse, and the parts are then merged."""
        if not self._is_spark:
            self._relation.to_parquet(str(path))
            return
        import duckdb

        warehouse = self._relation.sparkSession.conf.get("spark.sql.warehouse.dir")
        parts_uri = f"{warehouse}/_publishing_{uuid4().hex}"
        self._relation.write.parquet(parts_uri)
        file_system, parts_path = pyarrow.fs.FileSystem.from_uri(parts_uri)
        with TemporaryDirectory(dir=path.parent) as directory, duckdb.connect(config=STREAMING_CONFIG) as connection:
            pyarrow.fs.copy_files(parts_path, str(Path(directory).absolute()), source_filesystem=file_system)
            file_system.delete_dir(parts_path)
            connection.read_parquet(f"{directory}/*.parquet").to_parquet(str(path))
