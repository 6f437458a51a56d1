"""A Spark cluster of two executor processes on loopback, for tests and benchmarks."""

import sys
import sysconfig
from pathlib import Path

import pyspark

SPARK_TARGET = ("--profiles-dir", "profiles", "--target", "spark")


def configure_cluster(directory: Path, executor_megabytes: int = 1024, partitions: int = 2) -> dict[str, str]:
    """The executors' Python sees the installed packages but not this checkout, as if on other machines."""
    directory.mkdir(parents=True, exist_ok=True)
    python = directory / "executor-python"
    packages = sysconfig.get_path("purelib")
    python.write_text(f'#!/bin/sh\nPYTHONPATH="$PYTHONPATH:{packages}" exec "{sys.executable}" -S "$@"\n')
    python.chmod(0o755)
    (directory / "spark-defaults.conf").write_text(
        f"spark.executor.memory {executor_megabytes}m\nspark.driver.extraJavaOptions -Dderby.system.home={directory}\n"
    )
    return {
        "REGULARS_SPARK_MASTER": f"local-cluster[2,1,{executor_megabytes}]",
        "REGULARS_SPARK_DIR": str(directory),
        "REGULARS_SPARK_DRIVER_MEMORY": "1g",
        "REGULARS_SPARK_PARTITIONS": str(partitions),
        "SPARK_HOME": str(Path(pyspark.__file__).parent),
        "SPARK_CONF_DIR": str(directory),
        "SPARK_SCALA_VERSION": "2.13",
        "SPARK_LOCAL_IP": "127.0.0.1",
        "PYSPARK_PYTHON": str(python),
    }
