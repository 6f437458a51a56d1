"""Arrow tables on DuckDB and Spark, batching, threads and progress logging."""
