import os
import shutil
import sys
import tempfile
import traceback
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

from dbt.adapters.base.meta import available
from dbt.adapters.contracts.connection import AdapterResponse
from dbt.adapters.spark.connections import SparkConnectionManager, SparkCredentials
from dbt.adapters.spark.impl import SparkAdapter
from dbt_common.exceptions import DbtRuntimeError
from pyspark.sql import SparkSession

import regulars

# Spark reads this once at startup. On a cluster, set it to the executors' Python.
os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
REQUIRED_SETTINGS = {
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.variable.substitute": "false",  # or ${...} in users' text would be replaced
}
_UPLOAD_LOCK = Lock()
_APPEND_LOCK = Lock()


@dataclass
class OpenSparkCredentials(SparkCredentials):
    def __post_init__(self) -> None:
        super().__post_init__()
        self.server_side_parameters |= REQUIRED_SETTINGS

    @property
    def type(self) -> str:
        return "openspark"


class OpenSparkConnections(SparkConnectionManager):
    TYPE = "openspark"


class OpenSparkAdapter(SparkAdapter):
    ConnectionManager = OpenSparkConnections

    def submit_python_job(self, parsed_model: dict[str, Any], compiled_code: str) -> AdapterResponse:
        session = self._get_session()
        with _UPLOAD_LOCK:
            _upload_library(session)
        try:
            exec(compile(compiled_code.lstrip(), parsed_model["original_file_path"], "exec"), {"spark": session})
        except Exception as error:
            raise DbtRuntimeError(f"Python model failed:\n{traceback.format_exc()}") from error
        return AdapterResponse(_message="OK")

    @available
    def list_relations_with_prefix(self, prefix: str, sibling: Any) -> list[Any]:
        relations = self.list_relations(sibling.database, sibling.schema)
        return [relation for relation in relations if (relation.identifier or "").startswith(prefix)]

    @available
    def execute_append(self, sql: str) -> str:
        """Concurrent inserts into one Parquet table share a temporary directory, and lose each other's files."""
        with _APPEND_LOCK:
            self.execute(sql)
        return ""

    @available
    def insert_seed(self, relation: Any, seed: Any) -> str:
        """Inserts through a DataFrame. dbt-spark inlines values in SQL, which fails on apostrophes and nulls."""
        session = self._get_session()
        columns = session.table(str(relation)).schema
        rows = [[None if value is None else str(value) for value in row] for row in seed.rows]
        texts = session.createDataFrame(rows, ", ".join(f"column_{index} string" for index in range(len(columns))))
        typed = texts.select([texts[index].cast(column.dataType) for index, column in enumerate(columns)])
        typed.write.insertInto(str(relation))
        return ""

    def _get_session(self) -> SparkSession:
        self.execute("select 1")  # dbt-spark starts the session with the first statement
        return SparkSession.builder.getOrCreate()


@cache
def _upload_library(session: SparkSession) -> tempfile.TemporaryDirectory[str]:
    """Sends the library to the executors. The cache keeps the temporary archive alive while they may fetch it."""
    directory = tempfile.TemporaryDirectory()
    package = Path(regulars.__file__).parent
    session.sparkContext.addPyFile(
        shutil.make_archive(f"{directory.name}/regulars", "zip", package.parent, package.name)
    )
    return directory
