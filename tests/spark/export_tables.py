"""Copies Spark tables and views to Parquet: `export_tables.py SPARK_DIR OUT_DIR RELATION...`.

A process of its own, because the embedded catalog admits one JVM at a time.
"""

import sys

import pyarrow.parquet as pq
from pyspark.sql import SparkSession

spark_dir, out_dir, *relations = sys.argv[1:]
settings = {
    "spark.hadoop.javax.jdo.option.ConnectionURL": f"jdbc:derby:{spark_dir}/catalog",
    "spark.sql.warehouse.dir": f"{spark_dir}/warehouse",
    "spark.sql.session.timeZone": "UTC",
    "spark.ui.enabled": "false",
    "spark.log.level": "ERROR",
}
session = SparkSession.builder.master("local[2]").config(map=settings).enableHiveSupport().getOrCreate()
for relation in relations:
    pq.write_table(session.table(relation).toArrow(), f"{out_dir}/{relation.split('.')[-1]}.parquet")
session.stop()
